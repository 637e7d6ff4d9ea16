apiVersion: controllermanager.config.example.com/v1beta2
kind: ControllerManagerConfiguration
controllers:
  token-cleaner:
    maxAge: 1h
  garbagecollector:
    workers: 2
