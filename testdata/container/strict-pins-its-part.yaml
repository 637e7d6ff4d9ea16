apiVersion: controllermanager.config.example.com/v1beta2
kind: ControllerManagerConfiguration
controllers:
  deployment:
    ConcurrentSyncs: 3
  jobs: {}
