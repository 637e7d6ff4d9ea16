apiVersion: controllermanager.config.example.com/v1beta2
kind: ControllerManagerConfiguration
controllers:
  job:
    concurrentSyncs: many
  backup:
    passphrase: [hunter2]
