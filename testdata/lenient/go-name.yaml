apiVersion: kubelet.config.example.com/v1beta1
kind: KubeletConfiguration
resolverConfig: /etc/upstream.conf
