apiVersion: kubelet.config.example.com/v1beta1
kind: KubeletConfiguration
pod-manifest-path: /etc/pods
anonymous-auth: false
