apiVersion: controllermanager.config.example.com/v1beta2
kind: ControllerManagerConfiguration
generic:
  controllers: [-job]
