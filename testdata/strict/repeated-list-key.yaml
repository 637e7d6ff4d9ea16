apiVersion: kubelet.config.example.com/v1beta2
kind: KubeletConfiguration
listeners:
- port: 80
- port: 80
  protocol: TCP
