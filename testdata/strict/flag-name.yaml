apiVersion: kubelet.config.example.com/v1beta2
kind: KubeletConfiguration
pod-manifest-path: /etc/pods
anonymous-auth: false
