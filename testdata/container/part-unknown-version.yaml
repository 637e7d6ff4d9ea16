apiVersion: controllermanager.config.example.com/v1beta2
kind: ControllerManagerConfiguration
controllers:
  job:
    apiVersion: job.controllers.example.com/v9
    kind: JobControllerConfiguration
