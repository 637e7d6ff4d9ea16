apiVersion: kubelet.config.example.com/v1beta1
kind: KubeletConfiguration
maxPods: 10
clusterDomain: a.example
maxPods: 20
