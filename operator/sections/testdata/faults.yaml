apiVersion: example.com/v1
kind: Config
leaderElection:
  retryPeriod: 9s
  resourceLock: configmapsleases
metrics:
  bindAddress: :8081
health:
  livenessEndpointName: healthz
tls:
  minVersion: TLS13
  cipherSuites: [TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA265]
controller:
  groupKindConcurrency:
    apps/Deployment: 5
  cacheSyncTimeout: 300
