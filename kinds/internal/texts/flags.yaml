# One sentence for each flag that sets no field, by component. A component's own text wins over a shared one.

shared:
  help: Prints the flags and exits.
  version: Prints the version and exits.
  master: The API server's URL, which wins over the one in the kubeconfig.
  kubeconfig: The file that says where the API server is and how to sign in.
  kube-api-qps: How many requests a second each of its clients may send to the API server, on average.
  kube-api-burst: How many requests may go to the API server in a rush before --kube-api-qps slows them down.
  kube-api-content-type: The encoding in which objects are sent to the API server.
  feature-gates: Turns features on or off for this component alone, as in Name=true,Other=false.
  emulated-version: >-
    Makes it behave as an earlier minor release did, in its APIs and feature gates, so that an upgrade can go in two steps.
  min-compatibility-version: >-
    The oldest release of the control plane with which it must still work, and to which you can roll back.
  cloud-config: The settings file of a built-in cloud provider, which an external provider doesn't read.
  cloud-provider-gce-lb-src-cidrs: >-
    The ranges that the built-in GCE provider opens in the firewall for layer 4 load balancers and their health checks.

  # Serving
  bind-address: >-
    The IP address on which the HTTPS port listens, where 0.0.0.0 or :: means all of them.
  secure-port: The HTTPS port for health checks and metrics, which 0 closes.
  cert-dir: The folder in which a self-signed certificate is kept if there is no --tls-cert-file.
  tls-cert-file: A PEM file with the certificate that the HTTPS port presents, followed by any intermediates.
  tls-private-key-file: A PEM file with the key of --tls-cert-file.
  tls-sni-cert-key: A further certificate for clients that ask for certain host names, written as CERT,KEY or CERT,KEY:NAME,NAME.
  tls-min-version: The oldest version of TLS that clients may use, such as VersionTLS13.
  tls-cipher-suites: The ciphers on offer up to TLS 1.2, by Go's names; those of TLS 1.3 can't be chosen.
  tls-curve-preferences: The key exchanges that are accepted, by their numbers in TLS, in any order.
  disable-http2-serving: Serves only HTTP/1.1, so that each watch needs a connection of its own.
  http2-max-streams-per-connection: How many requests, watches included, one HTTP/2 connection may have open at once.
  permit-address-sharing: Opens the port with SO_REUSEADDR, so that a restart needn't wait for old connections to time out.
  permit-port-sharing: Opens the port with SO_REUSEPORT, so that several processes can listen on it at once.
  profiling: Serves Go's profiler under /debug/pprof, to callers that are authorized for that path.
  contention-profiling: Also records where goroutines block, while --profiling is on.

  # Who may call
  client-ca-file: A PEM file of the authorities whose client certificates sign a caller in, with the common name as the user.
  authentication-kubeconfig: >-
    The kubeconfig through which callers' tokens are checked, without which those callers count as anonymous.
  authentication-skip-lookup: >-
    Doesn't fetch the client authorities that the cluster publishes in the ConfigMap extension-apiserver-authentication.
  authentication-tolerate-lookup-failure: >-
    Starts even if the cluster's client authorities can't be fetched, so that callers may count as anonymous.
  authentication-token-webhook-cache-ttl: >-
    How long the answer about a bearer token is remembered, and so how long a revoked one may still work.
  authorization-kubeconfig: >-
    The kubeconfig through which callers' permissions are checked, without which most requests are refused.
  authorization-always-allow-paths: Paths that anyone may call without a check of permissions, such as /healthz.
  authorization-webhook-cache-authorized-ttl: >-
    How long a remote authorizer's "yes" is remembered, and so how long a withdrawn permission may still work.
  authorization-webhook-cache-unauthorized-ttl: >-
    How long a remote authorizer's "no" is remembered, and so how long a new permission may take to work.
  requestheader-client-ca-file: >-
    The authorities of proxies that may name any user in a header, which shouldn't be those of --client-ca-file.
  requestheader-allowed-names: >-
    The common names of the proxies that may name a user in a header, where empty trusts all that their authority has signed.
  requestheader-username-headers: The headers in which a trusted proxy names the user, usually X-Remote-User.
  requestheader-uid-headers: The headers in which a trusted proxy gives the user's ID, usually X-Remote-Uid.
  requestheader-group-headers: The headers in which a trusted proxy lists the user's groups, usually X-Remote-Group.
  requestheader-extra-headers-prefix: >-
    How the headers begin in which a trusted proxy passes further facts about the user, usually X-Remote-Extra-.

  # Leader election
  leader-elect: Makes it win a Lease before it starts work, so that only one of several copies is active.
  leader-elect-lease-duration: How long the other copies wait after the leader's last renewal before one takes over.
  leader-elect-renew-deadline: How long the leader keeps trying to renew its Lease before it gives up and exits.
  leader-elect-retry-period: The pause between tries to win or renew the Lease.
  leader-elect-resource-lock: The sort of object that serves as the lock, which can only be leases.
  leader-elect-resource-name: The name of the Lease, which all copies that stand in for each other must share.
  leader-elect-resource-namespace: The namespace in which the Lease is kept.

  # Logs and metrics
  v: How much detail is logged, where 2 is usual and 4 or more is for debugging.
  vmodule: Raises the verbosity for chosen source files, as in name=4,other*=6, in the text format only.
  logging-format: Whether each log entry is a line of text or a JSON object.
  log-flush-frequency: The longest that a buffered log entry waits to be written.
  log-text-split-stream: Sends the text format's informational entries to standard output, and only errors to standard error.
  log-text-info-buffer-size: How many bytes of informational entries are gathered before a write, with --log-text-split-stream.
  log-json-split-stream: Sends the JSON format's informational entries to standard output, and only errors to standard error.
  log-json-info-buffer-size: How many bytes of informational entries are gathered before a write, with --log-json-split-stream.
  disabled-metrics: Metrics to leave out, by their full names.
  allow-metric-labels: Limits a metric's label to the values listed, so that it can't grow into too many series.
  allow-metric-labels-manifest: A YAML file that limits metrics' labels to listed values, as --allow-metric-labels does.
  show-hidden-metrics-for-version: >-
    Brings back the deprecated metrics that this release hides, and must name the minor release before it.

  # Leftovers of cAdvisor
  boot-id-file: The files in which cAdvisor's code looks for the ID of the current boot.
  machine-id-file: The files in which cAdvisor's code looks for the machine's ID.
  windows-service: Reports to Windows' service manager, which it must if it is started as a service.

kubelet:
  config: The KubeletConfiguration file, which flags win over, and whose defaults are safer than those that hold without it.
  config-dir: A folder of drop-ins, which are the .conf files that are laid over --config in the order of their names.
  kubeconfig: The file that says where the API server is and how to sign in, without which the kubelet runs only static pods.
  bootstrap-kubeconfig: >-
    Credentials for asking the cluster for a client certificate, which are used only while --kubeconfig has no valid one.
  cert-dir: The folder for the certificates and keys that the kubelet makes or has signed, which should outlast a reboot.
  root-dir: The folder for pods' volumes, plugins' sockets and the kubelet's state, whose usual place many CSI drivers assume.
  hostname-override: The name under which the node registers, which its client certificate and kube-proxy must agree with.
  node-ip: The address that the Node reports as its own, or one of each IP family with a comma between.
  node-labels: Labels for the Node when the kubelet first creates it, among which those of node-role.kubernetes.io are refused.
  cloud-provider: With external, the node stays tainted until a cloud controller manager has set it up.
  register-schedulable: With false, the Node is created cordoned.
  seccomp-default: >-
    Runs containers that name no seccomp profile under the runtime's own, even if the file's seccompDefault is false.
  image-credential-provider-config: >-
    The CredentialProviderConfig file, or from 1.34 a folder of them, which needs --image-credential-provider-bin-dir.
  image-credential-provider-bin-dir: The folder that holds the programs which the CredentialProviderConfig names.
  pod-infra-container-image: Doesn't choose the pause image, which the container runtime's own config does.
  runtime-cgroups: The cgroup in which the container runtime runs, so that the kubelet can report what it uses.
  lock-file: A file that the kubelet locks at its start, waiting for as long as another process holds it.
  exit-on-lock-contention: Makes the kubelet exit when another process opens --lock-file.
  experimental-allocatable-ignore-eviction: Doesn't take the hard eviction thresholds off what the node offers to pods.
  experimental-mounter-path: A program that mounts some network file systems, such as NFS, in place of the system's mount.
  keep-terminated-pod-volumes: Leaves the volumes of finished pods mounted, for debugging.
  maximum-dead-containers: How many exited containers the node keeps in all, where a negative number sets no limit.
  maximum-dead-containers-per-container: >-
    How many exited runs of each container are kept, of which kubectl logs --previous needs one.
  minimum-container-ttl-duration: How old an exited container must be before it may be removed.
  windows-priorityclass: The priority of the kubelet's process on Windows, such as ABOVE_NORMAL_PRIORITY_CLASS.

  # cAdvisor, which measures containers inside the kubelet
  housekeeping-interval: How often cAdvisor measures each container, which trades CPU for fresher metrics.
  global-housekeeping-interval: How often cAdvisor looks for containers that it has missed.
  containerd: The socket at which cAdvisor asks containerd about containers, which --container-runtime-endpoint doesn't set.
  containerd-namespace: The namespace of containerd in which cAdvisor looks for containers.
  container-hints: A file that tells cAdvisor about the mounts and interfaces of containers that no runtime describes.
  enable-load-reader: Has cAdvisor measure each container's load average.
  application-metrics-count-limit: How many of an application's own metrics cAdvisor keeps for each container.
  event-storage-age-limit: How long cAdvisor keeps its own events, which aren't the cluster's Events.
  event-storage-event-limit: How many of its own events cAdvisor keeps, which aren't the cluster's Events.
  log-cadvisor-usage: Logs the CPU and memory that cAdvisor's own container uses.
  storage-driver-buffer-duration: &storageDriver Has no effect, since the kubelet never sends cAdvisor's figures to a database.
  storage-driver-db: *storageDriver
  storage-driver-host: *storageDriver
  storage-driver-password: *storageDriver
  storage-driver-secure: *storageDriver
  storage-driver-table: *storageDriver
  storage-driver-user: *storageDriver

kube-proxy:
  config: The KubeProxyConfiguration file, with which nearly all flags that set a field are ignored.
  write-config-to: Writes a config to this file and exits, without proxying anything.
  cleanup: Removes the rules that kube-proxy has made on this machine, and exits.
  init-only: Does only the set-up that needs full privileges, such as sysctls, and exits, as in an init container.
  healthz-port: An older way to give the port of --healthz-bind-address.
  metrics-port: An older way to give the port of --metrics-bind-address.

kube-scheduler:
  config: The KubeSchedulerConfiguration file, with which --kubeconfig, the --kube-api flags and those for profiling are ignored.
  write-config-to: Writes the config in effect, with its defaults, to this file and exits.
  pod-max-in-unschedulable-pods-duration: >-
    How long a pod that fits nowhere waits for a helpful change before it is tried again anyway.

kube-apiserver:
  "": The server of the Kubernetes API, which checks every request and keeps the cluster's objects in etcd.

  # Serving
  secure-port: The HTTPS port of the API, which can't be 0.
  advertise-address: >-
    The IP address that goes into the endpoints of the kubernetes Service, which pods on every node must be able to reach.
  external-hostname: The host name in URLs that the API server gives out about itself, such as that of its token keys.
  endpoint-reconciler-type: >-
    How the API servers keep the endpoints of the kubernetes Service current, where none leaves that to you.
  apiserver-count: How many API servers there are, which only the endpoint reconciler master-count reads.
  kubernetes-service-node-port: Also exposes the kubernetes Service on this NodePort, unless it is 0.
  cors-allowed-origins: >-
    Regular expressions for the web origins whose pages may call the API, which should be anchored at both ends.
  strict-transport-security-directives: What to send in the Strict-Transport-Security header, such as max-age=31536000.
  goaway-chance: >-
    The share of HTTP/2 requests, up to 0.02, after which the client is told to reconnect, which spreads clients over API
    servers.
  debug-socket-path: A Unix socket that serves the profiler to anyone who can open it.
  enable-logs-handler: Serves the files in the API server's own /var/log under /logs.
  tracing-config-file: The TracingConfiguration file, without which no traces are sent.
  egress-selector-config-file: The EgressSelectorConfiguration file, which routes the API server's own outgoing connections.

  # Load and timeouts
  enable-priority-and-fairness: Queues requests by FlowSchema when the server is busy, so that one client can't starve the others.
  max-requests-inflight: How many reads may run at once, or under priority and fairness, one part of a total for all requests.
  max-mutating-requests-inflight: >-
    How many writes may run at once, or under priority and fairness, one part of a total for all requests.
  max-connection-bytes-per-sec: Caps the bytes a second of each exec, attach or port-forward stream, unless it is 0.
  request-timeout: How long a request may run before it is cut off, apart from watches and other streams.
  min-request-timeout: >-
    The seconds after which a watch without a timeout of its own is closed, stretched at random up to twice that.
  livez-grace-period: How long after the start /livez passes although start-up hasn't finished.
  shutdown-delay-duration: >-
    How long it keeps serving after it is told to stop, with /readyz failing, so that load balancers can drop it.
  shutdown-send-retry-after: Answers new requests with status 429 while the last ones drain, in place of refusing connections.
  shutdown-watch-termination-grace-period: >-
    The time over which open watches are closed at shutdown, so that their clients don't all come back at once.

  # APIs
  runtime-config: Turns built-in API versions on or off, as in resource.k8s.io/v1beta2=true or api/alpha=false.
  emulation-forward-compatible: Under --emulated-version, also serves the newer and more stable versions of the APIs that are on.
  runtime-config-emulation-forward-compatible: Lets --runtime-config turn on APIs that are newer than --emulated-version.
  allow-privileged: Accepts pods with privileged containers, which most network and storage plugins need.
  enable-garbage-collector: >-
    Honours the ways of deleting an object's dependents, and must agree with the controller manager's flag of this name.
  event-ttl: How long an Event is kept after its last change.
  service-cluster-ip-range: >-
    The range of Services' cluster IPs, or one of each IP family, which must not overlap those of pods or nodes.
  service-node-port-range: >-
    The ports that NodePort Services may get, as in 30000-32767, which should stay clear of the nodes' ephemeral ports.
  cloud-provider: The built-in cloud provider, which a cluster with a cloud controller manager doesn't need here.
  cloud-provider-gce-l7lb-src-cidrs: >-
    The ranges that the built-in GCE provider opens in the firewall for layer 7 load balancers and their health checks.
  coordinated-leadership-lease-duration: >-
    How long the API servers wait for the one that coordinates leader elections before another takes over.
  coordinated-leadership-renew-deadline: >-
    How long the API server that coordinates leader elections keeps trying to renew its Lease.
  coordinated-leadership-retry-period: >-
    The pause between an API server's tries to become, or stay, the coordinator of leader elections.

  # Admission
  enable-admission-plugins: Admission plugins to run on top of the default ones, in an order that the list doesn't affect.
  disable-admission-plugins: Default admission plugins to turn off.
  admission-control: The whole list of admission plugins, which drops every default one that it doesn't name.
  admission-control-config-file: The AdmissionConfiguration file, which holds plugins' settings and turns none of them on.
  default-not-ready-toleration-seconds: >-
    How many seconds a new pod may stay on a node that isn't ready, unless it has its own toleration for that.
  default-unreachable-toleration-seconds: >-
    How many seconds a new pod may stay on a node that has gone silent, unless it has its own toleration for that.

  # Authentication
  anonymous-auth: Lets requests with no credentials in as system:anonymous, which health probes often rely on.
  authentication-config: The AuthenticationConfiguration file, which takes the place of the --oidc flags.
  authentication-token-webhook-config-file: A kubeconfig for a service of yours that says whose a bearer token is.
  authentication-token-webhook-version: The version of TokenReview that the token webhook reads and writes.
  enable-bootstrap-token-auth: Accepts the bootstrap tokens that are kept as Secrets in kube-system, with which new nodes join.
  token-auth-file: A CSV file of fixed bearer tokens, which never expire and are read only at the start.
  oidc-issuer-url: The https URL of an OpenID Connect provider, which must equal its tokens' iss claim to the letter.
  oidc-client-id: Whom the provider's tokens must be made out to, in their aud claim.
  oidc-ca-file: A PEM file of the authorities that vouch for the provider's server, in place of the system's.
  oidc-username-claim: The claim that becomes the user's name, which users shouldn't be able to change.
  oidc-username-prefix: >-
    Text to put before users' names, where "-" means none, and empty means the issuer's URL unless the claim is email.
  oidc-groups-claim: The claim that lists the user's groups.
  oidc-groups-prefix: Text to put before each group, without which the provider can put users into system:masters.
  oidc-required-claim: A claim and the value that it must have, as in hd=example.com, once for each claim.
  oidc-signing-algs: The algorithms with which the provider's tokens may be signed, such as RS256.

  # Service accounts
  service-account-issuer: >-
    The iss claim of service account tokens, where the first one given goes into new tokens and all are accepted.
  service-account-signing-key-file: >-
    The private key that signs new service account tokens, whose public half must be in a --service-account-key-file.
  service-account-key-file: >-
    A PEM file of keys whose service account tokens are accepted, which may be given again to keep an old key during a
    rotation.
  service-account-signing-endpoint: >-
    The socket of an outside service that signs service account tokens, in place of the two flags for key files.
  service-account-jwks-uri: >-
    The public URL of the token keys that the discovery document gives out, if it isn't the API server's own.
  service-account-lookup: Refuses a token of the older sort once its Secret or service account has been deleted.
  service-account-max-token-expiration: The longest life of a requested token, to which longer requests are cut.
  service-account-extend-token-expiration: >-
    Makes the tokens that pods get by default valid for up to a year, for clients that never read them again.
  api-audiences: The audiences of which a token needs one to be accepted here, where empty means the service account issuers.

  # Authorization
  authorization-mode: >-
    The authorizers to ask in order, usually Node,RBAC; with neither this nor --authorization-config, everything is allowed.
  authorization-config: >-
    The AuthorizationConfiguration file, which can't be used along with --authorization-mode or the webhook's flags.
  authorization-policy-file: The rules of the ABAC authorizer, one JSON object on each line.
  authorization-webhook-config-file: A kubeconfig for the service that the Webhook authorizer asks.
  authorization-webhook-version: The version of SubjectAccessReview that the authorization webhook reads and writes.

  # Calling kubelets, extensions and peers
  kubelet-certificate-authority: >-
    A PEM file of the authorities of kubelets' serving certificates, without which those aren't checked at all.
  kubelet-client-certificate: The certificate with which the API server signs in to kubelets, for logs and exec.
  kubelet-client-key: The key of --kubelet-client-certificate.
  kubelet-preferred-address-types: >-
    Which of a Node's addresses to call its kubelet at, such as InternalIP, where the first that it has is used.
  kubelet-port: The port at which to call a kubelet whose Node doesn't publish one.
  kubelet-read-only-port: Has no effect, since the API server doesn't call that port.
  kubelet-timeout: Has no effect, since no call to a kubelet uses it.
  proxy-client-cert-file: >-
    The certificate that the API server shows to aggregated API servers, signed by an authority in
    --requestheader-client-ca-file.
  proxy-client-key-file: The key of --proxy-client-cert-file.
  enable-aggregator-routing: >-
    Calls aggregated APIs and webhooks at their pods' addresses, for a control plane that can't reach cluster IPs.
  aggregator-reject-forwarding-redirect: >-
    Keeps an aggregated API's redirects from reaching clients, which might follow them with their credentials.
  peer-ca-file: The authorities that vouch for the other API servers, to which requests for APIs that this one lacks are passed.
  peer-advertise-ip: The IP address at which the other API servers pass requests on to this one.
  peer-advertise-port: The port at which the other API servers pass requests on to this one.

  # Storage
  etcd-servers: The URLs of etcd's members, with commas between them.
  etcd-servers-overrides: >-
    Keeps a built-in resource in another etcd, as in /events#https://a:2379;https://b:2379, and moves none of its data.
  etcd-cafile: A PEM file of the authorities that vouch for etcd's servers.
  etcd-certfile: The client certificate with which the API server signs in to etcd.
  etcd-keyfile: The key of --etcd-certfile.
  etcd-prefix: The start of every key in etcd, so that changing it makes the cluster look empty.
  etcd-compaction-interval: How often etcd is told to drop old revisions, where 0 leaves that to etcd's own settings.
  etcd-count-metric-poll-period: >-
    How often each resource's objects are counted, for a metric and for estimating what lists cost, where 0 is never.
  etcd-db-metric-poll-interval: >-
    How often etcd is asked for its database's size, for an old metric that the newest releases no longer have.
  etcd-healthcheck-timeout: How long /healthz and /livez wait for etcd.
  etcd-readycheck-timeout: How long /readyz waits for etcd.
  storage-backend: The sort of store, which can only be etcd3.
  storage-media-type: The encoding in which built-in objects are written to etcd from now on.
  storage-initialization-timeout: How long readiness waits for every resource's storage to be set up, before it stops waiting.
  lease-reuse-duration-seconds: For how many seconds objects that expire, such as Events, share one lease in etcd.
  delete-collection-workers: How many objects of a collection are deleted at the same time, which speeds up deleting namespaces.
  encryption-provider-config: The EncryptionConfiguration file, without which Secrets are stored in etcd in the clear.
  encryption-provider-config-automatic-reload: >-
    Picks up changes to the EncryptionConfiguration without a restart, and merges the KMS plugins' health checks into one.
  watch-cache: Serves watches and many lists from memory, without which they all load etcd.
  watch-cache-sizes: Turns the cache off for a built-in resource, as in secrets#0, while any other size has no effect.
  default-watch-cache-size: Doesn't size anything, since the caches grow and shrink by themselves.

  # Auditing
  audit-policy-file: The audit Policy file, without which nothing is recorded.
  audit-log-path: The file to which audit events are written, or "-" for standard output.
  audit-log-format: Whether each audit event in the log is a JSON object, or a line of the older text.
  audit-log-version: The API version in which audit events are written to the log.
  audit-log-maxsize: The megabytes at which the audit log is set aside and a new file begun.
  audit-log-maxbackup: How many old audit logs are kept, where 0 keeps all.
  audit-log-maxage: For how many days old audit logs are kept, where 0 sets no limit.
  audit-log-compress: Shrinks old audit logs with gzip.
  audit-webhook-config-file: A kubeconfig for a service to which audit events are sent.
  audit-webhook-version: The API version in which audit events are sent to the webhook.
  audit-webhook-initial-backoff: The first pause before audit events that couldn't be sent are tried again.
  audit-webhook-batch-initial-backoff: An older name of --audit-webhook-initial-backoff.
  audit-log-mode: >-
    Whether requests wait for the audit log: batch doesn't and may lose events, and blocking-strict even fails them along with
    it.
  audit-log-batch-buffer-size: How many events may wait for the audit log in batch mode, before further ones are dropped.
  audit-log-batch-max-size: The most events that go to the audit log in one batch.
  audit-log-batch-max-wait: How long a batch that isn't full waits before it goes to the audit log anyway.
  audit-log-batch-throttle-enable: Limits how fast batches go to the audit log.
  audit-log-batch-throttle-qps: How many batches a second may go to the audit log while it is throttled.
  audit-log-batch-throttle-burst: How many batches may go to the audit log in a rush while it is throttled.
  audit-log-truncate-enabled: Holds the events and batches for the audit log to their size limits.
  audit-log-truncate-max-event-size: >-
    The bytes above which an event for the audit log loses its bodies, or is dropped if that isn't enough.
  audit-log-truncate-max-batch-size: The bytes above which a batch for the audit log is split.
  audit-webhook-mode: >-
    Whether requests wait for the audit webhook: batch doesn't and may lose events, and blocking-strict even fails them along
    with it.
  audit-webhook-batch-buffer-size: How many events may wait for the audit webhook in batch mode, before further ones are dropped.
  audit-webhook-batch-max-size: The most events that go to the audit webhook in one batch.
  audit-webhook-batch-max-wait: How long a batch that isn't full waits before it goes to the audit webhook anyway.
  audit-webhook-batch-throttle-enable: Limits how fast batches go to the audit webhook.
  audit-webhook-batch-throttle-qps: How many batches a second may go to the audit webhook while it is throttled.
  audit-webhook-batch-throttle-burst: How many batches may go to the audit webhook in a rush while it is throttled.
  audit-webhook-truncate-enabled: Holds the events and batches for the audit webhook to their size limits.
  audit-webhook-truncate-max-event-size: >-
    The bytes above which an event for the audit webhook loses its bodies, or is dropped if that isn't enough.
  audit-webhook-truncate-max-batch-size: The bytes above which a batch for the audit webhook is split.

kube-controller-manager:
  "": The program that runs the built-in controllers, which bring the cluster into the state that its objects ask for.
  controllers: >-
    Which controllers run, where * is the usual ones and -name leaves one out, so that a list without * turns off all the
    rest.
  controller-start-interval: The pause between starting one controller and the next.
  controller-shutdown-timeout: How long the controllers get to stop before the process exits anyway.
  min-resync-period: How often controllers go over all their cached objects again, stretched at random up to twice that.
  use-service-account-credentials: Gives each controller its own service account, and so only the permissions that it needs.
  enable-leader-migration: >-
    Runs the cloud's controllers under a second lock, to hand them over to a cloud controller manager without a gap.
  leader-migration-config: A file that says which controllers move under --enable-leader-migration, and under which lock.
  cluster-name: The name that a built-in cloud provider puts on what it creates, such as routes.

  # Clouds
  cloud-provider: >-
    With external, the cloud's controllers are left to a cloud controller manager; built-in providers are gone from 1.31 on.
  external-cloud-volume-plugin: The built-in cloud provider that still handles volumes while --cloud-provider is external.
  allow-untagged-cloud: Lets a built-in cloud provider start although its machines carry no cluster ID.
  configure-cloud-routes: Has a built-in cloud provider make a route to each node's pod range.
  route-reconciliation-period: How often a built-in cloud provider's routes are compared with the nodes.
  concurrent-service-syncs: How many LoadBalancer Services a built-in cloud provider works on at the same time.

  # Nodes' ranges
  allocate-node-cidrs: Gives each Node a range for its pods out of --cluster-cidr, which some network plugins rely on.
  cidr-allocator-type: Whether nodes' pod ranges are cut from --cluster-cidr, or come from the cloud.
  cluster-cidr: The range of all pods' addresses, or one of each IP family, which counts only along with --allocate-node-cidrs.
  service-cluster-ip-range: The range of Services, which is kept out of nodes' pod ranges under --allocate-node-cidrs.
  node-cidr-mask-size: >-
    The prefix length of each node's pod range in a single-stack cluster, which caps both pods on a node and nodes.
  node-cidr-mask-size-ipv4: The prefix length of each node's IPv4 range for pods.
  node-cidr-mask-size-ipv6: >-
    The prefix length of each node's IPv6 range for pods, at most 16 more than that of the cluster's range.

  # Nodes' health
  node-monitor-period: How often the nodes' heartbeats are looked at.
  node-monitor-grace-period: How long a node may be silent before it counts as unreachable, which should span several heartbeats.
  node-startup-grace-period: How long a new node may be silent before it counts as unreachable.
  node-eviction-rate: How many failed nodes a second are tainted so that their pods are evicted, while their zone is healthy.
  secondary-node-eviction-rate: How many failed nodes a second are tainted for eviction in a large zone that is unhealthy.
  unhealthy-zone-threshold: >-
    The share of a zone's nodes, and at least three, that must be down for evictions there to slow or stop.
  large-cluster-size-threshold: >-
    The most nodes with which an unhealthy zone stops evictions altogether, where a larger one only slows them.
  node-sync-period: &ignored Has no effect.

  # Certificates and tokens
  cluster-signing-cert-file: >-
    The certificate of the authority that signs for all built-in signers, which rules out their own flags.
  cluster-signing-key-file: The key of --cluster-signing-cert-file.
  cluster-signing-duration: The longest life of a certificate that is signed, such as a kubelet's.
  cluster-signing-kube-apiserver-client-cert-file: >-
    The certificate of the authority that signs users' client certificates for the API server.
  cluster-signing-kube-apiserver-client-key-file: >-
    The key of the authority that signs users' client certificates for the API server.
  cluster-signing-kubelet-client-cert-file: The certificate of the authority that signs kubelets' client certificates.
  cluster-signing-kubelet-client-key-file: The key of the authority that signs kubelets' client certificates.
  cluster-signing-kubelet-serving-cert-file: The certificate of the authority that signs kubelets' serving certificates.
  cluster-signing-kubelet-serving-key-file: The key of the authority that signs kubelets' serving certificates.
  cluster-signing-legacy-unknown-cert-file: The certificate of the authority behind the signer kubernetes.io/legacy-unknown.
  cluster-signing-legacy-unknown-key-file: The key of the authority behind the signer kubernetes.io/legacy-unknown.
  root-ca-file: The authorities with which pods check the API server, which are published in each namespace as kube-root-ca.crt.
  service-account-private-key-file: The key that signs tokens kept in Secrets, whose public half the API server must accept.
  legacy-service-account-token-clean-up-period: >-
    How long an automatically made token Secret may go unused before it is invalidated, and then again before it is deleted.

  # Autoscaling
  horizontal-pod-autoscaler-sync-period: How often each HorizontalPodAutoscaler works out its replicas.
  horizontal-pod-autoscaler-tolerance: How far a metric may be off its target before anything is scaled, where 0.1 is ten percent.
  horizontal-pod-autoscaler-downscale-stabilization: >-
    How long the load must stay low before replicas are removed, unless an autoscaler sets its own window.
  horizontal-pod-autoscaler-cpu-initialization-period: >-
    How long after its start a pod's CPU use counts only if it was measured while the pod was ready.
  horizontal-pod-autoscaler-initial-readiness-delay: >-
    How soon after its start a pod that turns unready is taken never to have been ready.
  horizontal-pod-autoscaler-downscale-delay: *ignored
  horizontal-pod-autoscaler-upscale-delay: *ignored

  # Endpoints
  max-endpoints-per-slice: How many endpoints go into one EndpointSlice, all of which is sent to every node on each change.
  endpoint-updates-batch-period: >-
    How long changes to pods are gathered before Endpoints are updated, which saves writes and delays traffic's move.
  endpointslice-updates-batch-period: >-
    How long changes to pods are gathered before EndpointSlices are updated, which saves writes and delays traffic's move.
  mirroring-endpointslice-updates-batch-period: >-
    How long changes to hand-made Endpoints are gathered before they are copied into EndpointSlices.
  mirroring-max-endpoints-per-subset: >-
    How many addresses of each subset of hand-made Endpoints are copied into EndpointSlices, beyond which they are left out.

  # Cleaning up
  enable-garbage-collector: Deletes objects whose owners are gone, and must agree with the API server's flag of this name.
  terminated-pod-gc-threshold: How many finished pods the cluster keeps before it starts to delete them, where 0 keeps all.
  namespace-sync-period: How often all namespaces are gone over again, to find deletions that have stalled.
  resource-quota-sync-period: How often the usage of every ResourceQuota is counted afresh.

  # Volumes
  attach-detach-reconcile-sync-period: How often volumes that should be attached are checked to still be so.
  disable-attach-detach-reconcile-sync: >-
    Stops checking that attached volumes still are, so that one detached from outside goes unnoticed.
  disable-force-detach-on-timeout: >-
    Never pulls a volume from an unhealthy node that hasn't unmounted it, until you taint that node as out of service.
  pvclaimbinder-sync-period: How often all claims and volumes are gone over again, to bind those that still wait.
  enable-dynamic-provisioning: Lets built-in volume plugins create volumes for claims.
  enable-hostpath-provisioner: >-
    Creates volumes as folders on the controller manager's own machine, which is only for tests on one node.
  flex-volume-plugin-dir: The folder that is searched for FlexVolume drivers.
  pv-recycler-pod-template-filepath-nfs: A manifest of the pod that wipes an NFS volume whose reclaim policy is Recycle.
  pv-recycler-minimum-timeout-nfs: The fewest seconds that the pod which wipes an NFS volume is given.
  pv-recycler-increment-timeout-nfs: The seconds for each GiB that the pod which wipes an NFS volume is given.
  pv-recycler-pod-template-filepath-hostpath: A manifest of the pod that wipes a hostPath volume whose reclaim policy is Recycle.
  pv-recycler-minimum-timeout-hostpath: The fewest seconds that the pod which wipes a hostPath volume is given.
  pv-recycler-timeout-increment-hostpath: The seconds for each GiB that the pod which wipes a hostPath volume is given.
  volume-host-allow-local-loopback: *ignored
  volume-host-cidr-denylist: *ignored

  # Workers. More of them help only as far as --kube-api-qps allows.
  concurrent-cron-job-syncs: How many CronJobs are worked on at the same time.
  concurrent-daemonset-syncs: How many DaemonSets are worked on at the same time.
  concurrent-deployment-syncs: How many Deployments are worked on at the same time.
  concurrent-device-taint-eviction-syncs: >-
    How many evictions and status updates for tainted devices are worked on at the same time.
  concurrent-disruption-syncs: How many PodDisruptionBudgets are worked on at the same time.
  concurrent-endpoint-syncs: How many Services have their Endpoints updated at the same time, which doesn't cover EndpointSlices.
  concurrent-service-endpoint-syncs: How many Services have their EndpointSlices updated at the same time.
  mirroring-concurrent-service-endpoint-syncs: How many hand-made Endpoints are copied into EndpointSlices at the same time.
  concurrent-ephemeralvolume-syncs: How many pods have the claims for their ephemeral volumes made at the same time.
  concurrent-gc-syncs: How many objects the garbage collector works on at the same time.
  concurrent-horizontal-pod-autoscaler-syncs: How many HorizontalPodAutoscalers are worked on at the same time.
  concurrent-job-syncs: How many Jobs are worked on at the same time.
  concurrent-namespace-syncs: How many deleted namespaces are emptied at the same time.
  concurrent-rc-syncs: How many ReplicationControllers are worked on at the same time.
  concurrent-replicaset-syncs: How many ReplicaSets are worked on at the same time.
  concurrent-resource-quota-syncs: How many ResourceQuotas are counted at the same time.
  concurrent-resourceclaim-syncs: How many ResourceClaims are created or cleaned up at the same time.
  concurrent-serviceaccount-token-syncs: How many service accounts and token Secrets are worked on at the same time.
  concurrent-statefulset-syncs: How many StatefulSets are worked on at the same time.
  concurrent-ttl-after-finished-syncs: How many finished Jobs are checked for expiry, and deleted, at the same time.
  concurrent-validating-admission-policy-status-syncs: How many ValidatingAdmissionPolicies are type-checked at the same time.
