- id: config-lint
  name: config-lint
  description: Checks the config files of Kubernetes components.
  entry: config-lint check --discover
  language: golang
  files: \.(ya?ml|json|conf)$
