apiVersion: kubelet.config.example.com/v1beta2
kind: KubeletConfiguration
authentication:
  clientCAFile: /etc/ca.crt
