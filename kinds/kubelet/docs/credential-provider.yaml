"": The programs from which the kubelet gets credentials for image registries. --image-credential-provider-config names the file.
providers: >-
  The programs that the kubelet runs to get credentials for pulling images. All that match an image are asked, and where their
  answers overlap, the earlier one's is tried first.
providers.name: >-
  The program's file name in the folder that --image-credential-provider-bin-dir names. The kubelet won't start if there is no
  such file.
providers.matchImages: >-
  The registries that this program is asked about, each a host with an optional port and the start of a path. A star works
  only in the host and never spans a dot, so *.example.com doesn't cover a.b.example.com.
providers.defaultCacheDuration: >-
  How long credentials are reused when the program's answer doesn't say. It must be written, and 0s runs the program again for
  every pull.
providers.apiVersion: >-
  The version of the request that the program reads, in which it must also answer. It is independent of the file's own
  apiVersion.
providers.args: The words that follow the program's name when it is run, one for each item. No shell reads them.
providers.env: Variables that the program gets on top of the kubelet's own environment.
providers.env.name: The variable's name. It replaces one of the same name in the kubelet's environment.
providers.env.value: >-
  The variable's value, exactly as written. Anyone who can read the file sees it, so guard the file if it is a key.
providers.tokenAttributes: >-
  Hands the program a token of the pod's service account, so that pulls can rest on the workload's identity and not the
  node's. The provider's apiVersion must be the v1 one.
providers.tokenAttributes.serviceAccountTokenAudience: >-
  Whom the token is made out to, which is what the registry or its token service expects. The API server must allow nodes to
  ask for this audience.
providers.tokenAttributes.cacheType: >-
  Whether credentials are reused for all pods of a service account, or only along with the same token. Choose Token if they
  expire with it, or depend on the pod.
providers.tokenAttributes.requireServiceAccount: >-
  Skips the program for pods that have no service account, such as static pods. If it is false, the program is run for those
  too, without a token.
providers.tokenAttributes.requiredServiceAccountAnnotationKeys: >-
  Annotations of the service account that are passed to the program, which isn't run if one is missing. They need
  requireServiceAccount to be true.
providers.tokenAttributes.optionalServiceAccountAnnotationKeys: >-
  Annotations that are passed to the program if the service account has them. A key can't be both here and among the required
  ones.
