"": Who decides what a user of the API server may do. --authorization-config names the file, in place of --authorization-mode.
authorizers: >-
  Who is asked about each request, in order, until one allows or denies it; if none does, it is refused. Webhooks can be
  changed without a restart, but adding or removing Node or RBAC needs one.
authorizers.type: >-
  What decides: RBAC goes by roles, Node by what a kubelet's own pods need, and Webhook asks a service of yours. Only Webhook
  may appear twice, and nothing after AlwaysAllow is ever asked.
authorizers.name: >-
  A unique name, in the form of a DNS name, for metrics and logs. For any type but Webhook it must be the type in lower case,
  such as rbac.
authorizers.webhook: How to ask the service. The type Webhook needs it, and the other types refuse it.
authorizers.webhook.timeout: >-
  How long to wait for an answer before failurePolicy applies; it must be written, and be at most 30s. The request that is
  being judged waits as long.
authorizers.webhook.failurePolicy: >-
  What happens when the service or a match condition fails. NoOpinion goes on to the next authorizer, which bypasses a webhook
  that is there to deny, while Deny can lock everyone out during an outage.
authorizers.webhook.authorizedTTL: >-
  How long a "yes" is remembered, and so how long a withdrawn permission may still work. 0s brings back the default, and
  doesn't turn the cache off.
authorizers.webhook.unauthorizedTTL: >-
  How long any answer but "yes" is remembered, and so how long a new permission may take to work. 0s brings back the default,
  and doesn't turn the cache off.
authorizers.webhook.cacheAuthorizedRequests: >-
  Remembers each "yes" for authorizedTTL. Without it, a withdrawn permission ends at once, and every allowed request costs a
  call.
authorizers.webhook.cacheUnauthorizedRequests: >-
  Remembers each answer but "yes" for unauthorizedTTL. Without it, a new permission works at once, and every such request
  costs a call.
authorizers.webhook.subjectAccessReviewVersion: >-
  The version of SubjectAccessReview that the service reads and writes, which must be given. The caller's groups are under
  group in v1beta1, and under groups in v1.
authorizers.webhook.matchConditionSubjectAccessReviewVersion: >-
  The version in which matchConditions see a request, whichever the service gets. It must be written if there are conditions.
authorizers.webhook.matchConditions: >-
  Up to 64 tests that must all be true for the service to be asked; otherwise the next authorizer is. Empty asks it about
  everything, including what the control plane itself does.
authorizers.webhook.matchConditions.expression: >-
  A CEL test of the variable request, such as !("system:nodes" in request.groups). Check has(request.resourceAttributes)
  before reading that, since paths such as /healthz have none.
authorizers.webhook.connectionInfo: Where the service is, and how the API server signs in to it.
authorizers.webhook.connectionInfo.type: >-
  Write KubeConfigFile. InClusterConfig is for other API servers, and kube-apiserver can't use it.
authorizers.webhook.connectionInfo.kubeConfigFile: >-
  The absolute path of a kubeconfig, whose cluster is the service and whose user is the API server. It must exist when the API
  server starts.
