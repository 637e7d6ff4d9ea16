apiVersion: operator.config.example.com/v1beta2
kind: OperatorConfiguration
leaderElection: {leaderElect: true, leaseDuration: 15s, renewDeadline: 10s, retryPeriod: 2s}
metrics: {bindAddress: "127.0.0.1:8080"}
health: {healthProbeBindAddress: "127.0.0.1:8081"}
webhook: {port: 9443}
clientConnection: {qps: 50, burst: 100}
logging: {format: json, verbosity: 2}
featureGates: {FastSync: true}
greeting: good morning
