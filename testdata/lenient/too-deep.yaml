apiVersion: kubelet.config.example.com/v1beta1
kind: KubeletConfiguration
authentication:
  anonymous:
    enabled: false
  maxPods: 20
