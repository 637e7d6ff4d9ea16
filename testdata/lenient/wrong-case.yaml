apiVersion: kubelet.config.example.com/v1beta1
kind: KubeletConfiguration
MaxPods: 250
