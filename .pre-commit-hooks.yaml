- id: config-lint
  name: config-lint
  description: Checks the config files of Kubernetes components.
  entry: config-lint check --discover
  language: golang
  files: (?i)\.(ya?ml|json|conf|service|env|patch|bu|ign|mime|j2|jinja2?|tpl|tmpl|tftpl|gotmpl|template)$|(^|/)(default|sysconfig)/kube(let|-proxy|-scheduler|-apiserver|-controller-manager)$|(^|/)(user[-_]?data|cloud[-_]?(init|config))(\.(sh|txt|cfg|b64))?$|user[-_]?data[^/]*\.sh$
  # pre-commit runs "go install ./...", which stops at a nested module.
  additional_dependencies: [./cmd/config-lint]
