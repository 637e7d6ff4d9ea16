"": The settings of the kubelet, which runs the pods of one node. It reads them only when it starts, and its flags win over them.

# The server
enableServer: >-
  Runs the kubelet's HTTPS API. Without it, kubectl logs, exec and port-forward fail for this node, and nothing can scrape its
  metrics over HTTPS.
address: >-
  The IP address, with no port, on which both the HTTPS API and the read-only port listen. 0.0.0.0 means every interface; it
  doesn't choose the address that the Node reports, which --node-ip does.
port: >-
  The TCP port of the HTTPS API. The Node publishes it, so the API server follows a change, but firewalls and scrapers may
  not; in a file, 0 stands for the default.
readOnlyPort: >-
  A plain HTTP port on which anyone who can reach the node reads its pods' specs and its metrics, with no credentials. 0 keeps
  it closed.
healthzPort: >-
  The port of a plain HTTP server that answers only /healthz. 0 closes it, which breaks installers and watchdogs that wait for
  it, such as kubeadm.
healthzBindAddress: The IP address, with no port, on which the /healthz server listens. It asks for no credentials.
enableDebuggingHandlers: >-
  Serves container logs, exec, attach and port-forward. Despite the name, turning it off breaks those everyday kubectl
  commands on this node, and also removes /configz, /logs and the profiler.
enableProfilingHandler: Serves Go's profiler under /debug/pprof on the HTTPS port, as long as enableDebuggingHandlers is on.
enableContentionProfiling: >-
  Records where the kubelet's goroutines block, which costs some CPU. It works only while enableDebuggingHandlers and
  enableProfilingHandler are both on.
enableDebugFlagsHandler: >-
  Lets an authorized caller change the verbosity of the running kubelet through /debug/flags/v, as long as
  enableDebuggingHandlers is on.
enableSystemLogHandler: >-
  Lets an authorized caller read any file in the node's /var/log through /logs, as long as enableDebuggingHandlers is on.
enableSystemLogQuery: >-
  Lets callers of /logs also search the logs of the node's services, in the journal or in Windows' event log. It needs
  enableSystemLogHandler.
streamingConnectionIdleTimeout: Has no effect. The container runtime decides when an idle exec or port-forward session ends.

# Certificates
tlsCertFile: >-
  A PEM file with the certificate that the HTTPS API presents, followed by any intermediates; it needs tlsPrivateKeyFile. With
  neither, and no serverTLSBootstrap, the kubelet signs its own, which clients such as metrics-server won't trust.
tlsPrivateKeyFile: A PEM file with the key of tlsCertFile. Set both or neither.
tlsMinVersion: The oldest version of TLS that clients of the HTTPS API may use. Empty means TLS 1.2.
tlsCipherSuites: >-
  The ciphers that the HTTPS API offers up to TLS 1.2, by Go's names, such as TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256. Empty
  leaves the choice to Go, as TLS 1.3 always does.
tlsCurvePreferences: >-
  The key exchanges that the HTTPS API accepts, by their numbers in TLS, such as 29 for X25519. Their order doesn't matter,
  and empty leaves the choice to Go.
rotateCertificates: >-
  Renews the client certificate with which the kubelet signs in to the API server, before it expires. It doesn't cover the
  serving certificate, which serverTLSBootstrap does.
serverTLSBootstrap: >-
  Asks the cluster to sign the HTTPS API's certificate, and to renew it, in place of using tlsCertFile. Nothing in Kubernetes
  approves these requests, and until something does, kubectl logs and exec fail on the node.

# Who may call
authentication: How the kubelet learns who is calling its HTTPS API.
authentication.anonymous: What happens to callers that show no credentials.
authentication.anonymous.enabled: >-
  Lets callers with no credentials in, as the user system:anonymous. Along with the authorization mode AlwaysAllow, anyone who
  reaches the port can run commands in any container.
authentication.webhook: Sign-in with a bearer token, such as a service account's.
authentication.webhook.enabled: >-
  Accepts bearer tokens, and asks the API server whose they are. A kubelet that has no kubeconfig won't start with it on.
authentication.webhook.cacheTTL: >-
  How long the API server's answer about a token is remembered, and so how long a revoked token may still work. In a file, 0s
  stands for the default.
authentication.x509: Sign-in with a client certificate, which is how the API server usually calls the kubelet.
authentication.x509.clientCAFile: >-
  A PEM file of the authorities whose client certificates are accepted. If it is empty, the API server's certificate counts
  for nothing, and kubectl logs and exec are usually refused.
authorization: How the kubelet decides what a caller of its HTTPS API may do.
authorization.mode: >-
  Webhook asks the API server about each request, so that RBAC on the node's subresources applies. AlwaysAllow gives everyone
  who is let in full control of the node's containers.
authorization.webhook: How long the API server's decisions are remembered in Webhook mode.
authorization.webhook.cacheAuthorizedTTL: >-
  How long a "yes" from the API server is remembered, and so how long a withdrawn permission may still work. In a file, 0s
  stands for the default.
authorization.webhook.cacheUnauthorizedTTL: >-
  How long a "no" from the API server is remembered, and so how long a new permission may take to work. In a file, 0s stands
  for the default.

# Talking to the API server
contentType: >-
  The encoding in which the kubelet sends objects to the API server. application/json is easier to inspect than protobuf, and
  costs more CPU and traffic.
kubeAPIQPS: >-
  How many requests a second the kubelet may send to the API server, on average; events and heartbeats are counted apart. 0
  gives the client library's limit of 5, and doesn't lift the limit.
kubeAPIBurst: >-
  How many requests may go to the API server in a rush before kubeAPIQPS slows them down. In a file, 0 stands for the default.
eventRecordQPS: >-
  How many events a second the kubelet may send, on average. 0 gives the client library's limit of 5, and doesn't lift the
  limit.
eventBurst: How many events may be sent in a rush before eventRecordQPS slows them down. In a file, 0 stands for the default.
configMapAndSecretChangeDetectionStrategy: >-
  How the kubelet keeps its pods' ConfigMaps and Secrets fresh. Watch holds a watch open for each, Cache fetches one again
  when its copy expires, and Get fetches it on every use, which loads the API server most.

# The Node object
registerNode: >-
  Makes the kubelet create its own Node object. If it is off, the node gets no pods until something else creates one of that
  name.
registerWithTaints: >-
  Taints that the Node has from the moment when the kubelet creates it. A Node that already exists doesn't get them, so a
  later change needs kubectl taint.
registerWithTaints.key: The name that a pod's toleration has to match, written like a label's key, such as example.com/gpu.
registerWithTaints.value: An optional value that a toleration with the operator Equal has to match too.
registerWithTaints.effect: >-
  What happens to pods that don't tolerate the taint. NoSchedule keeps new ones away, PreferNoSchedule only tries to, and
  NoExecute also evicts those that are running.
registerWithTaints.timeAdded: Leave it out. The kubelet won't start with a taint that has a time.
providerID: >-
  The cloud's name for this machine, which goes into the Node's spec for cloud controllers and autoscalers. It differs on each
  node, and a Node that has one can't be given another.
nodeStatusUpdateFrequency: >-
  How often the kubelet works out the node's status, which it sends only if something changed. Setting it also makes it the
  default of nodeStatusReportFrequency, which can multiply the writes to the API server.
nodeStatusReportFrequency: >-
  How often the node's status is sent even though nothing in it has changed. The heartbeat is the node's Lease, so this can be
  long.
nodeLeaseDurationSeconds: >-
  The lifetime, in seconds, of the Lease that is the node's heartbeat, which is renewed four times in that span. When a silent
  node counts as lost is up to the controller manager's --node-monitor-grace-period, so keep renewals well within that.
nodeStatusMaxImages: >-
  How many of the node's images, largest first, its status lists; the scheduler uses them to favour nodes that already have a
  pod's image. -1 lists all, and 0 none.

# Pods
maxPods: >-
  The most pods that the node takes, counting static, DaemonSet and host-network pods. Keep it within the addresses that the
  node's network can hand out; in a file, 0 stands for the default.
podsPerCore: >-
  Caps the node's pods at this many for each logical CPU, where that comes to less than maxPods. 0 leaves maxPods as the only
  cap.
podPidsLimit: >-
  The most processes and threads that each pod may have, which contains a fork bomb. With 0 or less, one pod can use up all
  that the node has.
syncFrequency: >-
  How often each pod is gone over even though nothing has happened to it. A change in a mounted ConfigMap or Secret can take
  about this long to show; in a file, 0s stands for the default.
crashLoopBackOff: The pause before a container that keeps exiting is started again.
crashLoopBackOff.maxContainerRestartPeriod: >-
  The longest that the doubling pause between a container's restarts can get, from 1s to 5m. A short one recovers sooner, and
  lets crashing pods load the node and the API server more.
seccompDefault: >-
  Runs containers that name no seccomp profile under the runtime's own, and not unconfined. Programs that need a system call
  which it blocks then fail.
allowedUnsafeSysctls: >-
  Kernel settings, beyond the safe ones, that pods on this node may set, as names or as prefixes such as net.core.*. The
  scheduler doesn't know of the list, so a pod that needs one fails on a node that lacks it.
defaultPodSysctls: >-
  Kernel settings that every new pod gets unless its own securityContext has another value. One is skipped for a pod that
  shares that namespace with the host, as net.* is with hostNetwork.
userNamespaces: How the host's user and group IDs are shared out among pods that turn hostUsers off.
userNamespaces.idsPerPod: >-
  How many user IDs, and as many group IDs, each pod with its own user namespace gets, in multiples of 65536. Drain the node
  before changing it, since existing pods keep ranges of the old size.
runOnce: Made the kubelet start its static pods and then exit. From 1.32 on, it won't start with this on.

# Static pods
staticPodPath: >-
  A folder of pod manifests, or a single one, that the kubelet runs without the API server; empty means none. Every file whose
  name doesn't start with a dot is read, so a backup left there can take the place of the real one.
fileCheckFrequency: >-
  How often staticPodPath is read again. On Linux a change is usually noticed at once anyway; in a file, 0s stands for the
  default.
staticPodURL: >-
  A URL from which the kubelet fetches pods to run without the API server; empty means none. Whoever controls the answer can
  run anything on the node.
staticPodURLHeader: >-
  HTTP headers to send when fetching staticPodURL, each with a list of values. They often hold credentials, so guard the file.
httpCheckFrequency: How often staticPodURL is fetched again. In a file, 0s stands for the default.

# The container runtime
containerRuntimeEndpoint: >-
  The socket of the container runtime, as a unix:// URL, or on Windows an npipe:// or tcp:// one. The kubelet exits if nothing
  answers there.
imageServiceEndpoint: >-
  The socket of a separate service that pulls and stores images. Empty leaves that to the runtime at containerRuntimeEndpoint.
runtimeRequestTimeout: >-
  How long the kubelet waits for the container runtime to answer an ordinary call, such as one to create a container. It
  doesn't limit image pulls or streams, and in a file, 0s stands for the default.

# Images
serializeImagePulls: >-
  Lets only one pull run at a time, so that a large or stuck image holds up every other pod that needs a pull. Left out, it
  turns off when maxParallelImagePulls is above 1.
maxParallelImagePulls: >-
  How many images may be downloading at once; above 1, serializeImagePulls must not be true. Left out while that is false,
  there is no cap.
registryPullQPS: >-
  How many image pulls a second may start, on average; 0 lifts the limit. A pull over the limit doesn't wait, but fails with
  "pull QPS exceeded" and is tried again later.
registryBurst: How many image pulls may start in a rush before registryPullQPS applies. In a file, 0 stands for the default.
imagePullCredentialsVerificationPolicy: >-
  Decides when a pod must prove that it could pull an image that is already on the node. NeverVerify lets any pod run
  another's private image, while AlwaysVerify also covers preloaded images, which then need a registry that can be reached.
preloadedImagesVerificationAllowlist: >-
  Preloaded images that any pod may run under the policy NeverVerifyAllowlistedImages, and that no other policy allows you to
  list. Write names without a tag or digest, or a prefix that ends in /*.
imageGCHighThresholdPercent: >-
  How full the images' disk may get, in percent, before unused images are deleted; 100 turns that off. Keep it below the level
  at which evictionHard starts to evict pods.
imageGCLowThresholdPercent: >-
  How full the images' disk may still be, in percent, when a round of deleting unused images stops. It must be below
  imageGCHighThresholdPercent.
imageMinimumGCAge: >-
  How long an image is safe from being deleted for space, counted from when the kubelet first saw it. In a file, 0s stands for
  the default.
imageMaximumGCAge: >-
  Deletes an image that has gone unused for this long, however much space is free; 0s never does. The count starts again when
  the kubelet restarts, and days must be written as hours, such as 168h.

# Containers' logs
podLogsDir: >-
  The folder in which containers' output is kept. Log collectors mostly expect the usual place, and on another disk than the
  kubelet's own folder, the logs can fill it without causing an eviction.
containerLogMaxSize: >-
  The size, such as 50Mi, at which a container's log is set aside and a new file begun. kubectl logs shows only the current
  file, and a busy one overshoots between checks.
containerLogMaxFiles: How many log files are kept for each container, counting the one being written. The oldest are deleted.
containerLogMaxWorkers: >-
  How many containers' logs can be rotated at the same time. Raise it if logs on a busy node grow far past
  containerLogMaxSize.
containerLogMonitorInterval: >-
  How often the logs' sizes are compared with containerLogMaxSize; at least 3s. A log grows freely between two checks.

# Networking
clusterDNS: >-
  The name servers that pods with the usual DNS policy get, normally the IP address of the cluster's DNS Service. If there are
  none, pods get the node's own and can't resolve Services; running pods keep what they have.
clusterDomain: >-
  The suffix of Services' names, usually cluster.local, from which pods' DNS search paths are built. It must be what the
  cluster's DNS server serves, and if it is empty, short names of Services don't resolve.
resolvConf: >-
  The file from which pods inherit search domains, and under the DNS policy Default name servers too; an empty text inherits
  nothing. With systemd-resolved, name /run/systemd/resolve/resolv.conf, or CoreDNS forwards queries to itself.
podCIDR: >-
  The range of pods' addresses that is passed to the runtime on a kubelet with no API server. In a cluster, the range in the
  Node's spec replaces it.
hairpinMode: >-
  Has no effect, although its value is still checked. Whether a pod can reach itself through its own Service is up to the
  network plugin.
makeIPTablesUtilChains: >-
  Creates the chain KUBE-IPTABLES-HINT, from which other programs tell whether the node uses legacy or nft iptables. It also
  adds a rule that keeps other machines from reaching 127.0.0.0/8.
iptablesMasqueradeBit: Has no effect, though it must still be in range. The mark for masquerading is set in kube-proxy's config.
iptablesDropBit: Has no effect, though it must still be in range. The kubelet no longer marks packets to be dropped.

# Volumes
enableControllerAttachDetach: >-
  Leaves attaching and detaching this node's volumes to the controller manager. The kubelet can't attach CSI volumes itself,
  so they need this on.
volumePluginDir: >-
  The folder that is searched for FlexVolume drivers; CSI drivers don't use it. The kubelet tries to create it, so move it if
  /usr is read-only.
volumeStatsAggPeriod: >-
  How often the space that each pod's volumes use is measured, for metrics and for emptyDir limits. A negative time stops the
  measuring, and in a file, 0s stands for the default.
localStorageCapacityIsolation: >-
  Reports the node's ephemeral storage, and evicts pods that go over their limit for it or an emptyDir's sizeLimit. If it is
  off, pods that request ephemeral-storage don't fit on the node.

# Eviction
evictionHard: >-
  The levels, as amounts or percentages, below which pods are killed at once to save the node, by signal, such as
  memory.available. Listing one signal drops the defaults of all the others, unless mergeDefaultEvictionSettings is on; 0%
  turns a signal off.
evictionHard.*: eviction-signals
mergeDefaultEvictionSettings: >-
  Keeps the default thresholds for the signals that evictionHard leaves out. It works only in the main file, and not in a
  drop-in.
evictionSoft: >-
  The levels, as amounts or percentages, below which pods are evicted if the shortage lasts, by signal. Each needs an entry in
  evictionSoftGracePeriod, or the kubelet won't start.
evictionSoft.*: eviction-signals
evictionSoftGracePeriod: >-
  How long each signal must stay below its level in evictionSoft before a pod is evicted, such as 1m30s. The time that the pod
  then gets to stop is evictionMaxPodGracePeriod.
evictionSoftGracePeriod.*: eviction-signals
evictionMaxPodGracePeriod: >-
  The most seconds that a pod gets to stop when a soft threshold evicts it. 0 gives it next to no time, whatever its own
  terminationGracePeriodSeconds says.
evictionMinimumReclaim: >-
  How far past its threshold each signal must recover before evicting stops, as an amount or a percentage. It keeps a node
  that hovers at the limit from evicting again and again.
evictionMinimumReclaim.*: eviction-signals
evictionPressureTransitionPeriod: >-
  How long a shortage must be over before the node drops its pressure condition, and takes all pods again. In a file, 0s
  stands for the default.
kernelMemcgNotification: >-
  Has the kernel tell the kubelet when memory crosses an eviction threshold. Otherwise it looks only every ten seconds, and a
  sudden spike may meet the OOM killer first.

# Reserved resources
kubeReserved: >-
  The cpu, memory, ephemeral-storage and pid that are held back from pods for the kubelet and the container runtime. It lowers
  what the node offers, and caps those daemons only if enforceNodeAllocatable says so.
kubeReserved.*: reserved-resources
systemReserved: >-
  The cpu, memory, ephemeral-storage and pid that are held back from pods for the operating system and its daemons. It lowers
  what the node offers, and caps those daemons only if enforceNodeAllocatable says so.
systemReserved.*: reserved-resources
reservedSystemCPUs: >-
  The CPUs to keep for the system and Kubernetes' daemons, by number, as in 0-1,8; their count replaces cpu in kubeReserved
  and systemReserved. Only the static CPU policy keeps any pods off them, and nothing here moves the daemons onto them.
enforceNodeAllocatable: >-
  Which shares of the node become real cgroup limits: that of all pods together, or the reservations, each of which then needs
  its cgroup named. Enforcing a memory reservation can get the system's own daemons killed; write [none] to enforce nothing.
kubeReservedCgroup: >-
  The cgroup that is capped at kubeReserved if enforceNodeAllocatable asks for it. It must exist already, with the kubelet and
  the runtime in it.
systemReservedCgroup: >-
  The cgroup, such as /system.slice, that is capped at systemReserved if enforceNodeAllocatable asks for it. It must exist
  already.
qosReserved: >-
  How much of the memory that higher QoS classes request is put out of the reach of lower ones, as a percentage under the key
  memory. It does nothing without the feature gate QOSReserved.

# Cgroups
cgroupDriver: >-
  Whether cgroups are made through systemd or written directly, which must agree with the container runtime, or pods fail or
  keep restarting. From 1.31 on, a runtime that reports its own driver overrules it.
cgroupRoot: >-
  The cgroup under which those of all pods are made, which must exist already. Empty means the top of the tree; drain the node
  before changing it.
cgroupsPerQOS: >-
  Gives each pod a cgroup, grouped by QoS class, on which the limits for whole pods and for all pods together rest. Turning it
  off needs an enforceNodeAllocatable that enforces nothing, and a drained node.
kubeletCgroups: >-
  A cgroup into which the kubelet moves its own process. Empty leaves it where it was started, which suits a systemd unit.
systemCgroups: >-
  A cgroup into which the kubelet sweeps the processes that it finds in the root cgroup, apart from the kernel's and init. It
  needs cgroupRoot; empty moves nothing, and doesn't move anything back.
failCgroupV1: >-
  Makes the kubelet refuse to start on a machine that still runs cgroup v1. Its default turned on in 1.35, so such machines
  need an explicit false from then on.

# CPUs
cpuCFSQuota: >-
  Throttles containers that reach their CPU limit. If it is off, CPU limits are ignored on this node, and only requests share
  out the time.
cpuCFSQuotaPeriod: >-
  The window, from 1ms to 1s, over which a container's CPU limit is counted; a shorter one makes each stall shorter. Any value
  but 100ms needs the feature gate CustomCPUCFSQuotaPeriod.
cpuManagerPolicy: >-
  With static, containers of Guaranteed pods that request whole CPUs get those to themselves, and some CPU must be reserved.
  To change it, drain the node and delete cpu_manager_state in the kubelet's folder, or the kubelet won't start.
cpuManagerPolicyOptions: >-
  Switches that refine how the static policy picks CPUs, such as full-pcpus-only, each with "true" or "false" in quotes. The
  newer ones need a feature gate, and the policy none takes none.
cpuManagerReconcilePeriod: >-
  How often the static policy brings running containers' CPU sets into line with what it has handed out. Until then, others
  may still run on a CPU that was just made exclusive; in a file, 0s stands for the default.
topologyManagerPolicy: >-
  How hard the kubelet tries to take a pod's exclusive CPUs, memory and devices from the same NUMA node. restricted and
  single-numa-node fail a pod that can't be lined up, and the scheduler doesn't foresee that.
topologyManagerScope: >-
  Whether NUMA alignment is worked out for each container by itself, or for all of a pod's containers together.
topologyManagerPolicyOptions: >-
  Settings that refine NUMA alignment, such as prefer-closest-numa-nodes, with their values in quotes. They do nothing while
  topologyManagerPolicy is none.

# Memory
memoryManagerPolicy: >-
  Static ties the memory and huge pages of Guaranteed pods to as few NUMA nodes as it can, and needs reservedMemory. To change
  it, drain the node and delete memory_manager_state in the kubelet's folder.
reservedMemory: >-
  Says on which NUMA nodes the memory lies that is held back from pods. Under the Static memory policy, it must add up exactly
  to the memory in kubeReserved and systemReserved plus the hard threshold for memory.available.
reservedMemory.numaNode: The number of a NUMA node that the machine has, counted from 0.
reservedMemory.limits: >-
  How much to hold back on that NUMA node, by resource, such as 1Gi of memory. Zero is refused, so leave a resource out
  instead.
memoryThrottlingFactor: >-
  How far from its memory request towards its limit a container gets before the kernel slows it down to reclaim memory, above
  0 and up to 1. It works only with the feature gate MemoryQoS, on cgroup v2.
memoryReservationPolicy: >-
  TieredReservation shields the memory that pods request from the kernel's reclaim, wholly for Guaranteed pods and as far as
  it can for Burstable ones. That needs the feature gate MemoryQoS and cgroup v2.
singleProcessOOMKill: >-
  Makes a container that runs out of memory lose only the process that the kernel picks, where cgroup v2 would kill all of
  them. It can't be false on cgroup v1, or be set at all on Windows.
failSwapOn: >-
  Makes the kubelet refuse to start on a machine that has swap turned on. Turning it off doesn't yet let pods swap, which
  memorySwap does.
memorySwap: Whether pods may use the machine's swap. It matters only with failSwapOn off.
memorySwap.swapBehavior: >-
  LimitedSwap gives containers of Burstable pods a share of swap that follows their memory request, and needs cgroup v2. Empty
  is the same as NoSwap, under which only processes outside pods can swap.

# Shutdown
shutdownGracePeriod: >-
  How long the kubelet holds up the machine's shutdown so that pods can stop cleanly, including the time for critical pods. On
  Linux it relies on systemd-logind; with 0s it holds up nothing.
shutdownGracePeriodCriticalPods: >-
  The last part of shutdownGracePeriod, which is kept for pods of the system-critical priority classes. It is taken out of
  that time and not added to it, so other pods get only the rest.
shutdownGracePeriodByPodPriority: >-
  Stops pods in stages when the machine shuts down, lowest priority first, each stage with its own time. It can't be used
  along with shutdownGracePeriod.
shutdownGracePeriodByPodPriority.priority: >-
  The lowest pod priority in this stage, which reaches up to that of the next. Pods that are below every stage join the
  lowest.
shutdownGracePeriodByPodPriority.shutdownGracePeriodSeconds: >-
  The most seconds that this stage's pods get to stop. A pod whose own grace period is shorter gets only that.

# The kubelet's own process
featureGates: >-
  Turns features on or off by name, for this kubelet alone; the other components have their own lists. An unknown name stops
  the kubelet, as does one that an upgrade has removed.
oomScoreAdj: >-
  How readily the kernel kills the kubelet itself when the machine runs out of memory. The lower it is, the safer the kubelet,
  and -1000 means never.
maxOpenFiles: >-
  The limit on open files that the kubelet sets for its own process; containers get theirs from the runtime. In a file, 0
  stands for the default.
protectKernelDefaults: >-
  Makes the kubelet refuse to start when a kernel setting that it depends on, such as vm.overcommit_memory or kernel.panic,
  has another value. Otherwise it overwrites them, so set them on the machine before turning this on.
showHiddenMetricsForVersion: >-
  Brings back the deprecated metrics that this release hides. Only the minor release before the running one is accepted, so a
  value left here stops the kubelet at the next upgrade.
logging: The kubelet's own log. Containers' logs have other settings, such as containerLogMaxSize.
logging.*: logging
tracing: >-
  Sends OpenTelemetry traces of the kubelet's work, such as its calls to the runtime, to a collector. Left out, nothing is
  traced.
tracing.*: tracing
