"": >-
  The settings of the admission plugins MutatingAdmissionWebhook and ValidatingAdmissionWebhook, each of which needs its own
  entry.
kubeConfigFile: >-
  The absolute path of a kubeconfig with the credentials that the API server shows to admission webhooks. Only its users
  matter, each named after a webhook's host, such as hook.team.svc; one named "*" goes to every other webhook.
staticManifestsDir: >-
  The absolute path of a folder of webhook configurations that hold from the API server's start, and can't be changed or
  deleted through the API. It needs the feature gate ManifestBasedAdmissionControlConfig.
