apiVersion: controllermanager.config.example.com/v1beta2
kind: ControllerManagerConfiguration
generic:
  maxWorkers: 8
