apiVersion: controllermanager.config.example.com/v1beta2
kind: ControllerManagerConfiguration
shared:
  resyncPeriod: -1s
controllers:
  job:
    resyncPeriod: 1m
