apiVersion: controllermanager.config.example.com/v1beta2
kind: ControllerManagerConfiguration
---
apiVersion: job.controllers.example.com/v1beta1
kind: JobControllerConfiguration
terminationGracePeriod: 5s
gracePeriod: -1s
