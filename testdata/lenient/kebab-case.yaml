apiVersion: kubelet.config.example.com/v1beta1
kind: KubeletConfiguration
fail-swap-on: false
