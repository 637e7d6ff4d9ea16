apiVersion: kubelet.config.example.com/v1beta1
kind: KubeletConfiguration
cluster_domain: corp.example
