apiVersion: kubelet.config.example.com/v1beta2
kind: KubeletConfiguration
imageMaximumGCAge: 7d
