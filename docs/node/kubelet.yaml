apiVersion: kubelet.config.example.com/v1beta1
kind: KubeletConfiguration
maxPods: 110
tlsCertFile: /etc/node.crt # rotated yearly
tlsPrivateKeyFile: /etc/node.key
