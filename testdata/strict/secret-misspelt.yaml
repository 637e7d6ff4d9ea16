apiVersion: kubelet.config.example.com/v1beta2
kind: KubeletConfiguration
staticPodUrlHeaders:
  Authorization: [Bearer hunter2]
