apiVersion: kubelet.config.example.com/v1beta1
kind: KubeletConfiguration
imageMaximumGCAge: 7d
