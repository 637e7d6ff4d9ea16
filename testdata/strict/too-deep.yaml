apiVersion: kubelet.config.example.com/v1beta2
kind: KubeletConfiguration
authentication:
  anonymous:
    enabled: false
  maxPods: 20
