apiVersion: kubelet.config.example.com/v1beta1
kind: KubeletConfiguration
authorization:
	mode: Webhook
