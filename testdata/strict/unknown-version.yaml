apiVersion: kubelet.config.example.com/v2
kind: KubeletConfiguration
