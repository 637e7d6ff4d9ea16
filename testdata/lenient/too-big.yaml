apiVersion: kubelet.config.example.com/v1beta1
kind: KubeletConfiguration
maxPods: 4294967296
