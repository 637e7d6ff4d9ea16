apiVersion: kubelet.config.example.com/v1beta1
kind: KubeletConfiguration
maxPods: 50
tlsCertFile: /etc/node.crt
tlsPrivateKeyFile: /etc/node.key
