apiVersion: kubelet.config.example.com/v1beta1
kind: KubeletConfiguration
listeners:
- port: 80
tls:
  certFile: a.crt
