```yaml
apiVersion: kubelet.config.example.com/v1beta2
kind: KubeletConfiguration
```
