"": The settings of the admission plugin PodSecurity, which holds pods to the Pod Security Standards.
defaults: >-
  The Pod Security Standards for namespaces that don't choose their own with pod-security.kubernetes.io labels. A label wins
  even if it is laxer, so these are no minimum.
defaults.enforce: >-
  The standard that a new pod must meet, or be refused; running pods stay. It holds for kube-system too unless that is exempt
  or labelled, and a Deployment is accepted even though its pods then aren't.
defaults.enforce-version: >-
  The release whose wording of the standard is enforced, such as v1.33. With latest, an upgrade can start to refuse pods that
  passed before.
defaults.audit: The standard whose breaches are noted in the audit log, if that records the request. Nothing is refused.
defaults.audit-version: >-
  The release whose wording of the standard is used for the audit log, such as v1.33. latest follows the API server's own.
defaults.warn: >-
  The standard whose breaches are shown as warnings to whoever applies a pod or a workload. Nothing is refused, so it is a
  safe way to try a stricter one.
defaults.warn-version: >-
  The release whose wording of the standard is used for warnings, such as v1.33. latest follows the API server's own.
exemptions: What is never checked, warned of or noted, whatever a namespace's labels say.
exemptions.namespaces: Namespaces in which any pod is allowed, by their exact names, with no wildcards.
exemptions.usernames: >-
  Users whose own requests aren't checked, by their exact names. Most pods are created by a controller, so listing a person
  doesn't cover their Deployments, and listing a controller covers everyone's.
exemptions.runtimeClasses: >-
  Pods with one of these as their runtimeClassName aren't checked. Anyone can name a class, so list only those that are real
  sandboxes.
