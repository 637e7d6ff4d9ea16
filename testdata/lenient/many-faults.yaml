apiVersion: kubelet.config.example.com/v1beta1
kind: KubeletConfiguration
maxPod: 1
failSwapOn: "no"
port: 70000
syncFrequency: 60
