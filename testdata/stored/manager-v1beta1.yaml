apiVersion: controllermanager.config.example.com/v1beta1
kind: ControllerManagerConfiguration
shared:
  resyncPeriod: 30s
controllers:
  job:
    gracePeriod: 5s
