apiVersion: controllermanager.config.example.com/v1beta1
kind: ControllerManagerConfiguration
controllers:
  deployment:
    ConcurrentSyncs: 3
  jobs: {}
