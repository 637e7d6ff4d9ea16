apiVersion: kubelet.config.example.com/v1beta1
kind: KubeletConfiguration
maxPods: 10
---
maxPods: 20
