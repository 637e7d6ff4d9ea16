# What each feature gate does while it is on. Leave a gate out until you have found that in Kubernetes' source.
APIListChunking: lets clients fetch a long list in pages
APIPriorityAndFairness: queues API requests by priority, so that one client can't starve the others
APIResponseCompression: gzips large answers to reads, for clients that accept it
APIServerIdentity: gives each API server a Lease in kube-system that identifies it
APIServerTracing: lets the API server send OpenTelemetry traces
APIServerWebhookAuthenticationToken: >-
  issues service account tokens that are bound to an admission webhook, for API servers to sign in to it
APIServingWithRoutine: serves each watch from a goroutine of its own
AdmissionWebhookMatchConditions: lets an admission webhook narrow down its requests with CEL
AggregatedDiscoveryEndpoint: serves the list of all API resources in one document
AggregatedDiscoveryRemoveBetaType: stops serving the v2beta1 form of aggregated discovery
AllowDNSOnlyNodeCSR: lets a kubelet ask for a serving certificate while its node has names but no IP address
AllowInsecureKubeletCertificateSigningRequests: >-
  stops NodeRestriction from checking that a kubelet asks for certificates only in its own name
AllowOverwriteTerminationGracePeriodSeconds: >-
  gives softly evicted pods all of evictionMaxPodGracePeriod, even if they ask for less; the newest release ignores it
AllowParsingUserUIDFromCertAuth: takes a user's ID from their client certificate
AllowServiceExternalIPs: has kube-proxy route the externalIPs of Services
AllowServiceLBStatusOnNonLB: accepts a load balancer's status on a Service that isn't of that type
AllowUnsafeMalformedObjectDeletion: lets an administrator delete stored objects that can no longer be decrypted or decoded
AnonymousAuthConfigurableEndpoints: lets the AuthenticationConfiguration limit anonymous requests to chosen paths
AnyVolumeDataSource: lets a claim be filled from any sort of object, through dataSourceRef
AppArmor: lets containers run under AppArmor profiles
AppArmorFields: lets a securityContext name an AppArmor profile, in place of an annotation
AtomicFIFO: has informers apply a fresh list as one step, and not object by object
AtomicWriteVolumeUserFields: lets a pod choose which user owns the files of Secret, ConfigMap and projected volumes
AuthorizeNodeWithSelectors: limits a kubelet's lists and watches to its own Node and pods
AuthorizePodWebsocketUpgradeCreatePermission: requires the verb create for exec, attach and port-forward over WebSockets too
AuthorizeWithSelectors: shows authorizers the field and label selectors of a request
BtreeWatchCache: keeps the watch cache in a B-tree, which makes lists from it cheaper
CBORServingAndStorage: lets the API server speak CBOR, and store custom resources in it
CPUManager: lets the kubelet give containers CPUs of their own
CPUManagerPolicyAlphaOptions: allows those cpuManagerPolicyOptions that are still alpha
CPUManagerPolicyBetaOptions: allows those cpuManagerPolicyOptions that are still beta
CPUManagerPolicyOptions: allows cpuManagerPolicyOptions in the kubelet's config
CRDObservedGenerationTracking: records in a CustomResourceDefinition's status which generation it reflects
CRDValidationRatcheting: accepts an update of a custom resource whose invalid parts stay unchanged
CRIListStreaming: has the kubelet read the runtime's lists as streams, and not as single messages
CSIMigrationPortworx: hands Portworx volumes to their CSI driver, in place of the built-in one
CSIMigrationRBD: hands Ceph RBD volumes to their CSI driver, in place of the built-in one
CSINodeExpandSecret: passes a Secret to a CSI driver when it grows a volume on the node
CSIServiceAccountTokenSecrets: lets a CSI driver get service account tokens among a mount's secrets, and not in its volume context
CSIVolumeHealth: reports what CSI drivers say about the health of volumes
ChangeContainerStatusOnKubeletRestart: >-
  brings back the old way, in which a kubelet's restart marks running containers unready until they are probed
ClearingNominatedNodeNameAfterBinding: empties a pod's nominatedNodeName once it has a node
ClientsAllowCARotation: has API clients read their CA file again when it changes
ClientsAllowCBOR: lets API clients use CBOR where they are set to, and not fall back to JSON
ClientsAllowTLSCacheGC: lets API clients free the cached TLS transports that nothing uses
ClientsPreferCBOR: has API clients send CBOR where they would send JSON by default
CloudControllerManagerWatchBasedRoutesReconciliation: updates a cloud's routes when nodes change, and not on a short timer
CloudControllerManagerWebhook: lets a cloud controller manager serve webhooks
CloudDualStackNodeIPs: allows two addresses in --node-ip along with an external cloud provider
ClusterTrustBundle: adds ClusterTrustBundles, which publish certificate authorities to the whole cluster
ClusterTrustBundleProjection: lets pods mount ClusterTrustBundles in a projected volume
ComponentFlagz: serves a component's flags under /flagz
ComponentSLIs: serves the results of a component's health checks under /metrics/slis
ComponentStatusz: serves a component's version and uptime under /statusz
CompositePodGroup: lets groups of pods be nested in a parent group for scheduling
ConcurrentWatchObjectDecode: decodes a watch's events from etcd in parallel, which helps where conversion webhooks are slow
ConsistentHTTPGetHandlers: makes lifecycle hooks' HTTP requests follow the same rules as probes'
ConsistentListFromCache: answers lists that must be up to date from the watch cache, and not from etcd
ConsistentListFromCacheSkipTimeoutFallback: >-
  tells a client to retry when the watch cache lags, and doesn't send its list on to etcd
ConstrainedImpersonation: lets the right to impersonate be limited to certain requests
ContainerCheckpoint: lets the kubelet's API save a running container's state to disk
ContainerRestartRules: gives each container a restart policy of its own, with rules by exit code
ContainerStopSignals: lets a container's spec choose the signal that stops it
ContextualLogging: adds the names and values of the work at hand to log entries
ControllerManagerReleaseLeaderElectionLockOnExit: >-
  has the controller manager give up its Lease when it exits, so that another takes over sooner
CoordinatedLeaderElection: lets the API server choose a component's leader among its candidates
CronJobsScheduledAnnotation: notes on each Job of a CronJob when it was due
CrossNamespaceVolumeDataSource: lets a claim be filled from a source in another namespace
CustomCPUCFSQuotaPeriod: allows a cpuCFSQuotaPeriod other than 100ms
CustomResourceFieldSelectors: lets custom resources be listed by the fields that their definition picks
CustomResourceValidationExpressions: lets a CustomResourceDefinition validate with CEL
DRAAdminAccess: lets a ResourceClaim reach devices that others are using, for monitoring and upkeep
DRAConsumableCapacity: lets several ResourceClaims share a device, each taking part of its capacity
DRAControlPlaneController: lets a driver's own controller allocate devices, in place of the scheduler
DRADerivedAttributes: lets a request for devices define attributes of its own that are worked out from theirs
DRADeviceBindingConditions: holds a pod back from its node until its devices report that they are ready
DRADeviceCompatibilityGroups: lets drivers say which partitions of one device can be in use together
DRADeviceTaintRules: adds DeviceTaintRules, with which administrators taint devices
DRADeviceTaints: lets devices have taints, which keep pods off them or evict those that use them
DRAExtendedResource: meets pods' requests for extended resources with devices from DRA drivers
DRAFractionalCapacityRange: allows fractions in the range of capacity that can be requested from a device
DRAListTypeAttributes: lets a device's attribute be a list
DRANodeAllocatableResources: counts the CPU and memory that DRA drivers hand out against what the node offers
DRAOptionalNodeOperations: lets devices do without being prepared and cleaned up on the node
DRAPartitionableDevices: lets drivers offer overlapping slices of one device, which share its capacity
DRAPartitionableDevicesType: lets a pool's status sum up its partitions by type
DRAPrioritizedList: lets a ResourceClaim list alternatives, of which it gets the first that is free
DRAResourceClaimDeviceStatus: lets drivers report on each device in a ResourceClaim's status
DRAResourceClaimGranularStatusAuthorization: requires separate permissions for the different parts of a ResourceClaim's status
DRAResourcePoolStatus: adds an API for asking how many of a pool's devices are free
DRASchedulerFilterTimeout: limits how long the scheduler searches one node for devices
DRAWorkloadResourceClaims: lets a whole group of pods share ResourceClaims
DeclarativeValidation: compares the API's generated validation with the hand-written one, and counts where they differ
DeclarativeValidationBeta: lets the generated validation rules that are in beta refuse requests
DeclarativeValidationTakeover: >-
  returns the errors of generated validation, in place of the hand-written one's; the newest release ignores it
DefaultHostNetworkHostPortsInPodTemplates: fills in hostPort in workloads' templates that use hostNetwork, and not only in pods
DefaultPodSysctls: allows defaultPodSysctls in the kubelet's config
DeploymentReplicaSetTerminatingReplicas: counts the pods that are still stopping in the status of Deployments and ReplicaSets
DetectCacheInconsistency: compares the watch cache with etcd from time to time
DevicePluginCDIDevices: lets device plugins name their devices in CDI's form
DisableAllocatorDualWrite: stops recording cluster IPs in the old allocator as well as in IPAddress objects
DisableCPUQuotaWithExclusiveCPUs: doesn't throttle containers that have CPUs of their own
DisableCloudProviders: refuses the built-in cloud providers in --cloud-provider
DisableKubeletCloudCredentialProviders: turns off the kubelet's built-in sign-in to the clouds' registries
DisableNodeKubeProxyVersion: leaves kubeProxyVersion empty in a Node's status, where it was only the kubelet's version
DynamicResourceAllocation: lets pods ask for devices such as GPUs through ResourceClaims
EfficientWatchResumption: keeps the watch cache current with etcd's progress reports, so that watches can resume after a restart
ElasticIndexedJob: lets an indexed Job be resized, by changing completions and parallelism together
EmptyDirVolumeMode: lets a pod choose the permissions of an emptyDir
EnvFiles: lets a container take variables from a file that an init container wrote to an emptyDir
EtcdRangeStream: reads lists from etcd as a stream, where etcd can do that
EventedPLEG: has the kubelet learn of containers' changes from the runtime's events, and poll it less
EvictionRequestAPI: adds EvictionRequests, through which a pod's own controllers take part in evicting it
ExcludeAdmissionWebhookVirtualResources: keeps reviews that are never stored, such as TokenReviews, away from admission webhooks
ExecProbeTimeout: holds exec probes to their timeoutSeconds
ExtendWebSocketsToKubelet: carries the WebSockets of exec and attach all the way to kubelets that support it
ExternalServiceAccountTokenSigner: lets an outside service sign service account tokens
GRPCContainerProbeTLS: lets gRPC probes use TLS
GangScheduling: places a group of pods only if enough of them fit at once
GenericWorkload: adds the API that gathers pods into groups for scheduling
GitRepoVolumeDriver: brings back gitRepo volumes, which run git as root on the node
GracefulNodeShutdown: lets the kubelet hold up a machine's shutdown while its pods stop
GracefulNodeShutdownBasedOnPodPriority: allows shutdownGracePeriodByPodPriority in the kubelet's config
H2CContainerProbe: lets HTTP probes use HTTP/2 without TLS
HPAConfigurableTolerance: lets each HorizontalPodAutoscaler set how far off target is close enough
HPAContainerMetrics: lets a HorizontalPodAutoscaler go by one container's usage, and not the whole pod's
HPAGeneration: counts changes to a HorizontalPodAutoscaler's spec in its generation
HPAOptimizedSelectorStore: finds HorizontalPodAutoscalers that cover the same pods more cheaply
HPAScaleToZero: allows a minReplicas of 0 in a HorizontalPodAutoscaler with an object or external metric
HonorPVReclaimPolicy: deletes a volume's storage as its policy says, even if the PersistentVolume is deleted before its claim
HostnameOverride: lets a pod choose its whole host name, with hostnameOverride
HugepageAwareEviction: doesn't count huge pages as available memory when deciding on evictions
ImageMaximumGCAge: allows imageMaximumGCAge in the kubelet's config
ImageVolume: lets a pod mount an OCI image as a volume
ImageVolumeWithDigest: shows in a pod's status which digest each image volume has
InOrderInformers: has informers hand over events in the order in which they arrived, across all objects
InOrderInformersBatchProcess: lets informers work through waiting events in batches
InPlacePodLevelResourcesVerticalScaling: lets the CPU and memory of a running pod as a whole be changed
InPlacePodVerticalScaling: lets a running container's CPU and memory be changed without a new pod
InPlacePodVerticalScalingAllocatedStatus: >-
  shows allocatedResources in a container's status, until later releases stopped heeding it
InPlacePodVerticalScalingExclusiveCPUs: allows resizing containers that have CPUs of their own under the static CPU policy
InPlacePodVerticalScalingExclusiveMemory: allows resizing Guaranteed pods' memory under the Static memory policy
InPlacePodVerticalScalingInitContainers: allows resizing ordinary init containers while they run
InPlacePodVerticalScalingMemoryBackedVolumes: allows changing the sizeLimit of a running pod's emptyDir in memory
InPlacePodVerticalScalingSchedulerPreemption: lets the scheduler evict other pods to make room for a resize that is waiting
InTreePluginAWSUnregister: leaves out the built-in driver for AWS EBS volumes
InTreePluginAzureDiskUnregister: leaves out the built-in driver for Azure Disk volumes
InTreePluginAzureFileUnregister: leaves out the built-in driver for Azure File volumes
InTreePluginGCEUnregister: leaves out the built-in driver for GCE persistent disks
InTreePluginOpenStackUnregister: leaves out the built-in driver for OpenStack Cinder volumes
InTreePluginPortworxUnregister: leaves out the built-in driver for Portworx volumes
InTreePluginRBDUnregister: leaves out the built-in driver for Ceph RBD volumes
InTreePluginvSphereUnregister: leaves out the built-in driver for vSphere volumes
InformerResourceVersion: lets informers tell which resource version they have reached, which storage migration needs
InterPodAffinityHostnameFastPath: speeds up scheduling for pod affinity whose topology is the single node
JobBackoffLimitPerIndex: lets an indexed Job limit the retries of each index by itself
JobManagedBy: lets a Job name another controller that runs it
JobPodFailurePolicy: lets a Job decide by exit code or condition whether a failed pod is retried
JobPodReplacementPolicy: lets a Job wait until a pod has fully stopped before replacing it
JobReadyPods: counts a Job's ready pods in its status
JobSuccessPolicy: lets an indexed Job succeed once certain of its indexes have
KMSv1: allows encryption providers that speak the old KMS v1
KMSv2: allows encryption providers that speak KMS v2
KMSv2KDF: derives a fresh key for each write under KMS v2
KubeProxyDrainingTerminatingNodes: fails kube-proxy's /healthz on a node that is being removed, so that load balancers drain it
KubeProxyIPVS: allows kube-proxy's ipvs mode
KubeProxyNFTablesLocalhostNodePorts: lets the nftables mode serve TCP NodePorts on loopback, through a proxy in kube-proxy itself
KubeletAllocatedPodsEndpoint: serves the pods, with the resources that the kubelet has granted them, on the kubelet's API
KubeletCgroupDriverFromCRI: takes the cgroup driver from the container runtime, if that tells, and ignores cgroupDriver
KubeletCrashLoopBackOffMax: allows crashLoopBackOff.maxContainerRestartPeriod in the kubelet's config
KubeletEnsureSecretPulledImages: makes a pod prove that it may pull a private image that is already on the node
KubeletFineGrainedAuthz: lets RBAC grant the kubelet's /pods, /healthz and /configz without all of nodes/proxy
KubeletInUserNamespace: lets the kubelet run without real root, by passing over the settings that it then can't make
KubeletPSI: reports how long containers stall on CPU, memory and I/O, from the kernel's pressure figures
KubeletPodResourcesDynamicResources: includes DRA's devices in the kubelet's pod resources API
KubeletPodResourcesGet: lets the kubelet's pod resources API be asked about a single pod
KubeletPodResourcesListUseActivePods: leaves finished pods out of the kubelet's pod resources API
KubeletRegistrationGetOnExistsOnly: >-
  brings back the old way, in which a kubelet that may not create its Node doesn't look for an existing one
KubeletSeparateDiskGC: lets images and containers' writable layers be on different disks, each cleaned up by itself
KubeletServiceAccountTokenForCredentialProviders: lets credential providers get a token of the pod's service account
KubeletTracing: lets the kubelet send OpenTelemetry traces
LegacyServiceAccountTokenCleanUp: invalidates, and later deletes, automatically made token Secrets that go unused
LegacySidecarContainers: brings back the kubelet's way of running init containers from before there were sidecars
ListFromCacheSnapshot: answers paged lists, and those at an earlier version, from snapshots of the watch cache
LoadBalancerIPMode: lets a load balancer tell kube-proxy not to short-cut traffic to its address
LocalStorageCapacityIsolationFSQuotaMonitoring: >-
  measures emptyDirs with the file system's project quotas, and not by walking their files
LogarithmicScaleDown: treats pods of roughly the same age as equals when a ReplicaSet shrinks
LoggingAlphaOptions: allows the settings for logs that are still alpha, such as split streams
LoggingBetaOptions: allows the settings for logs that are still beta, such as the json format
ManifestBasedAdmissionControlConfig: lets the API server load admission webhooks and policies from files
MatchLabelKeysInPodAffinity: lets pod affinity match on the pod's own values of chosen labels
MatchLabelKeysInPodTopologySpread: lets a spread constraint count only pods that share the pod's values of chosen labels
MatchLabelKeysInPodTopologySpreadSelectorMerge: >-
  writes a spread constraint's matchLabelKeys into its selector when the pod is created
MaxUnavailableStatefulSet: lets a StatefulSet update several pods at a time
MemoryManager: lets the kubelet tie Guaranteed pods' memory to NUMA nodes
MemoryQoS: lets the kubelet protect and throttle containers' memory through cgroup v2
MinDomainsInPodTopologySpread: lets a spread constraint ask for a least number of domains
MultiCIDRServiceAllocator: lets ranges for cluster IPs be added to a running cluster, as ServiceCIDR objects
MutableCSINodeAllocatableCount: lets a CSI driver revise how many volumes a node can take
MutablePVNodeAffinity: lets a PersistentVolume's node affinity be changed
MutablePodResourcesForSuspendedJobs: lets a suspended Job's requests and limits be changed
MutableSchedulingDirectivesForSuspendedJobs: >-
  lets a suspended Job's node selector, affinity and tolerations be changed even after it has run
MutatingAdmissionPolicy: adds policies that change objects with CEL, with no webhook
NFTablesNetlink: lets kube-proxy talk to nftables through netlink, and not only through the nft program
NFTablesProxyMode: allows kube-proxy's nftables mode
NativeHistograms: also exposes histograms in Prometheus' native form
NewVolumeManagerReconstruction: has a restarted kubelet rebuild its picture of mounted volumes from the disk first
NodeControllerLeaseCircuitBreaker: >-
  makes sure that a node's Lease is really out of date, and not only its cached copy, before marking the node down
NodeDeclaredFeatures: has kubelets list their features in the Node, so that pods which need one are placed where it is
NodeInclusionPolicyInPodTopologySpread: lets a spread constraint say whether node affinity and taints narrow its domains
NodeLogQuery: allows enableSystemLogQuery, for searching the logs of a node's services through the kubelet
NodeOutOfServiceVolumeDetach: frees the pods and volumes of a dead node once it is tainted as out of service
NodeSwap: lets pods use the node's swap, as memorySwap says
NominatedNodeNameForExpectation: has the scheduler note a pod's node in nominatedNodeName while binding is still under way
OpenAPIEnums: lists fields' allowed values in the API server's OpenAPI documents
OpportunisticBatching: reuses the scheduler's ranking of nodes for a run of pods that are alike
OrderedNamespaceDeletion: deletes a namespace's pods before its other objects, such as its network policies
PDBUnhealthyPodEvictionPolicy: lets a PodDisruptionBudget always allow evicting pods that aren't ready
PLEGOnDemandRelist: lets the kubelet ask the runtime about one pod at once, without waiting for the next poll
PersistentVolumeClaimUnusedSinceTime: shows in a claim's conditions since when no pod has used it
PersistentVolumeLastPhaseTransitionTime: records when a PersistentVolume last changed its phase
PodAndContainerStatsFromCRI: takes pods' and containers' usage from the container runtime, and not from cAdvisor
PodCertificateRequest: lets pods get certificates of their own through a projected volume
PodDeletionCost: lets an annotation say which pods a shrinking ReplicaSet deletes first
PodDisruptionConditions: marks a pod with the condition DisruptionTarget when it is evicted or preempted
PodGroupPreemptionPolicy: lets a group of pods say whether it may evict others
PodHostIPs: shows a pod its node's addresses of both IP families, in status.hostIPs
PodIndexLabel: labels the pods of StatefulSets and indexed Jobs with their index
PodLevelResourceManagers: makes the CPU, memory and topology managers heed resources that are set for a whole pod
PodLevelResources: lets requests and limits be set for a whole pod, for its containers to share
PodLevelResourcesFixDefaulting: fills in the requests and limits that a pod as a whole leaves out, from those of its containers
PodLevelResourcesFixKubeletQOSClass: works out a pod's QoS class from its containers when its own resources are empty
PodLifecycleSleepAction: lets a lifecycle hook sleep, with no program in the image
PodLifecycleSleepActionAllowZero: allows a sleep of 0 seconds in a lifecycle hook
PodLogsQuerySplitStreams: lets a client ask for only a container's standard output, or only its standard error
PodObservedGenerationTracking: records in a pod's status which generation of its spec that reflects
PodReadyToStartContainersCondition: shows in a pod's conditions when its sandbox and network are set up
PodSchedulingReadiness: lets schedulingGates keep a pod from being scheduled
PodTopologyLabelsAdmission: copies a node's zone and region labels to the pods that are placed on it
PodsAPI: lets programs on a node read its pods from the kubelet over gRPC
PortForwardWebsockets: lets port-forward run over WebSockets
PreferSameTrafficDistribution: allows PreferSameZone and PreferSameNode as a Service's trafficDistribution
PreventStaticPodAPIReferences: has the kubelet refuse static pods that refer to API objects, such as Secrets
ProbeHostPodSecurityStandards: makes the Pod Security Standards forbid a host in probes and lifecycle hooks
ProcMountType: lets a container ask for a /proc in which nothing is masked
QOSReserved: lets qosReserved keep memory from the lower QoS classes
ReadWriteOncePod: adds the access mode that limits a volume to one pod in the whole cluster
RecoverVolumeExpansionFailure: lets a claim that failed to grow be retried with a smaller size
RecursiveReadOnlyMounts: lets a read-only mount also cover what is mounted below it
ReduceDefaultCrashLoopBackOffDecay: restarts crashing containers sooner, after 1s at first and 1m at most
RelaxedDNSSearchValidation: allows underscores, and a lone dot, in a pod's DNS search domains
RelaxedEnvironmentVariableValidation: allows any printable ASCII but the equals sign in the names of containers' variables
RelaxedServiceNameValidation: lets a Service's name begin with a digit
ReloadKubeletClientCAFile: has the kubelet read its clientCAFile again for TLS when that changes
ReloadKubeletServerCertificateFile: has the kubelet read tlsCertFile and its key again when they change
RemainingItemCount: tells in each page of a list how many items are left
RemoteRequestHeaderUID: passes a user's ID in a header, from trusted proxies and to aggregated APIs
ResilientWatchCacheInitialization: turns away costly requests with status 429 while the watch cache is still filling
ResourceHealthStatus: shows the health of a container's devices in its pod's status
ResourceHealthStatusMessage: adds the driver's own words to a device's health in a pod's status
RestartAllContainersOnContainerExits: lets one container's exit restart all of its pod's containers in place
RetryGenerateName: has the API server try another name when a generated one is taken
RotateKubeletServerCertificate: allows serverTLSBootstrap, with which the cluster signs and renews a kubelet's serving certificate
RuntimeClassInImageCriApi: pulls and tracks images separately for each runtime class
SELinuxChangePolicy: lets a pod choose whether its volumes get their SELinux label by a mount option or file by file
SELinuxMount: labels all suitable volumes for SELinux by a mount option, so that pods with different labels can't share one
SELinuxMountReadWriteOncePod: labels ReadWriteOncePod volumes for SELinux by a mount option, and not file by file
SchedulerAsyncAPICalls: has the scheduler make its API calls in the background
SchedulerAsyncPreemption: has the scheduler evict pods in the background, and go on with the next meanwhile
SchedulerPopFromBackoffQ: lets an idle scheduler retry pods before their back-off is over
SchedulerPreQueueingHints: lets plugins narrow down which waiting pods are looked at after a change in the cluster
SchedulerQueueingHints: retries a waiting pod only after changes that its plugins think could help it
SeparateCacheWatchRPC: gives the watch cache a stream to etcd that other watches don't share
SeparateTaintEvictionController: evicts pods for taints in a controller of its own, which can be turned off
ServerSideApply: lets the API server merge applied objects, and track who owns each field
ServerSideFieldValidation: lets the API server warn of, or refuse, unknown and duplicate fields
ServiceAccountNodeAudienceRestriction: limits the audiences for which a kubelet can get its pods' tokens
ServiceAccountTokenJTI: gives each service account token a unique ID, which the audit log shows
ServiceAccountTokenNodeBinding: allows service account tokens that are valid only while a Node exists
ServiceAccountTokenNodeBindingValidation: checks that the Node to which a token is bound still exists
ServiceAccountTokenPodNodeInfo: names a pod's node in its service account tokens
ServiceCIDRStatusFieldWiping: ignores a status that is written along with the rest of a ServiceCIDR
ServiceNodePortStaticSubrange: hands out the lowest NodePorts last, so that those chosen by hand seldom clash
ServiceTrafficDistribution: lets a Service prefer nearby endpoints, with trafficDistribution
ShardedListAndWatch: lets a client list or watch only its share of the objects, by a range of hashes
SidecarContainers: lets an init container with the restartPolicy Always keep running beside the others
SizeBasedListCostEstimate: weighs a list by the size of its objects, for priority and fairness
SizeMemoryBackedVolumes: sizes an emptyDir in memory by its sizeLimit and the pod's memory limit
SkipReadOnlyValidationGCE: allows writable GCE disks in a workload that has several replicas
StableLoadBalancerNodeSet: keeps nodes in cloud load balancers when their readiness changes
StaleControllerConsistencyDaemonSet: has the DaemonSet controller wait until its cache shows its own last writes
StaleControllerConsistencyHPA: has the autoscaler's controller wait until its cache shows its own last writes
StaleControllerConsistencyJob: has the Job controller wait until its cache shows its own last writes
StaleControllerConsistencyReplicaSet: has the ReplicaSet controller wait until its cache shows its own last writes
StaleControllerConsistencyStatefulSet: has the StatefulSet controller wait until its cache shows its own last writes
StatefulSetAutoDeletePVC: lets a StatefulSet delete its claims when it shrinks or is deleted
StatefulSetRecreateStrategy: lets a StatefulSet update by removing all its old pods first
StatefulSetSemanticRevisionComparison: doesn't roll a StatefulSet whose template differs only in how it is written
StatefulSetStartOrdinal: lets a StatefulSet number its pods from another start than 0
StorageCapacityScoring: has the scheduler rate nodes by the storage that is free for a pod's claims
StorageNamespaceIndex: indexes the watch cache by namespace, for faster lists; the newest release ignores it
StorageVersionAPI: has each API server publish the version in which it stores each resource
StorageVersionHash: shows a hash of each resource's stored version in discovery
StorageVersionMigrator: lets the cluster rewrite all objects of a resource, as after a change of version or key
StreamingCollectionEncodingToJSON: writes a JSON list to the client one item at a time, which saves the API server's memory
StreamingCollectionEncodingToProtobuf: >-
  writes a protobuf list to the client one item at a time, which saves the API server's memory
StrictCostEnforcementForVAP: counts the full cost of Kubernetes' own CEL functions in ValidatingAdmissionPolicies
StrictCostEnforcementForWebhooks: counts the full cost of Kubernetes' own CEL functions in webhooks' match conditions
StrictIPCIDRValidation: refuses ambiguous IP addresses and ranges in objects, such as those with leading zeros
StructuredAuthenticationConfiguration: allows --authentication-config
StructuredAuthenticationConfigurationEgressSelector: allows an issuer's egressSelectorType in the AuthenticationConfiguration
StructuredAuthenticationConfigurationJWKSMetrics: adds metrics about fetching the keys of JWT issuers
StructuredAuthorizationConfiguration: allows --authorization-config
SupplementalGroupsPolicy: lets a pod do without the groups that its image's /etc/group would add
SystemdWatchdog: has the kubelet report to systemd's watchdog, which restarts it if it hangs
TaintTolerationComparisonOperators: lets a toleration compare a taint's value as a number, with Lt and Gt
TokenRequestServiceAccountUIDValidation: refuses a request for a token whose UID isn't that of the service account
TopologyAwareHints: lets EndpointSlices carry hints that keep a Service's traffic within a zone
TopologyAwareWorkloadScheduling: lets the scheduler place a group of pods within one domain, such as a rack
TopologyManagerPolicyAlphaOptions: allows those topologyManagerPolicyOptions that are still alpha
TopologyManagerPolicyBetaOptions: allows those topologyManagerPolicyOptions that are still beta
TopologyManagerPolicyOptions: allows topologyManagerPolicyOptions in the kubelet's config
TranslateStreamCloseWebsocketRequests: lets exec and attach run over WebSockets as far as the API server
UnauthenticatedHTTP2DOSMitigation: closes the HTTP/2 connections of clients that don't sign in, to blunt floods of requests
UnknownVersionInteroperabilityProxy: >-
  passes a request for an API that this server lacks to a peer that has it, as during an upgrade
UnlockWhileProcessingFIFO: lets informers queue new events while they work on earlier ones
UserNamespacesHostNetworkSupport: lets a pod have both hostNetwork and a user namespace of its own
UserNamespacesPodSecurityStandards: lets pods with their own user namespace run as root under the Pod Security Standards
UserNamespacesSupport: lets a pod turn hostUsers off, so that its root is no root on the node
ValidatingAdmissionPolicy: adds policies that judge requests with CEL, with no webhook
VolumeAttributesClass: lets a claim choose, and later change, its volume's settings such as IOPS
VolumeBindMountOptions: lets a volume be mounted into a container with noexec, nodev or nosuid
VolumeCapacityPriority: has the scheduler favour nodes whose existing volumes fit a pod's claims most closely
VolumeLimitScaling: lets a CSI driver keep pods that need it off nodes where it isn't installed yet
WatchBookmark: sends watchers the current resource version now and then, so that they can resume from there
WatchCacheInitializationPostStartHook: keeps the API server unready until its watch caches are filled
WatchFromStorageWithoutResourceVersion: serves watches that name no resource version from etcd, and not from the cache
WatchList: lets a client get a whole list as the start of a watch, which saves the API server's memory
WatchListClient: has informers fill their caches through a watch, and not through a list
WatchListCompression: compresses lists that are sent as the start of a watch
WebhookRoundTripLoadBalancing: spreads calls to an admission webhook over its Service's endpoints
WinDSR: allows direct server return in kube-proxy on Windows
WinOverlay: allows overlay networks in kube-proxy on Windows
WindowsCPUAndMemoryAffinity: runs the CPU, memory and topology managers on Windows
WindowsGracefulNodeShutdown: lets the kubelet hold up a Windows machine's shutdown while its pods stop
WindowsHostNetwork: asks the runtime for the host's network for Windows pods with hostNetwork; the newest release ignores it
WorkloadAwarePreemption: makes room for a group of pods as a whole, and not pod by pod
WorkloadWithJob: has the Job controller make a group of pods for each Job that can be scheduled as a gang
ZeroLimitedNominalConcurrencyShares: allows a priority level with no share of the API server's concurrency of its own
