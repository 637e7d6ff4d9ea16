apiVersion: controllermanager.config.example.com/v1beta1
kind: ControllerManagerConfiguration
shared:
  resyncperiod: 1m
controllers:
  job:
    apiVersion: job.controllers.example.com/v1beta1
    kind: JobControllerConfiguration
    concurrentSync: 3
    resyncPeriod: 1m
    resyncPeriod: 2m
