"": The settings of the scheduler, which chooses a node for each pod. It reads them only when it starts.
parallelism: >-
  How many workers filter and score nodes for a pod at the same time. Pods are still placed one after another, so more helps
  only with many nodes and spare CPUs.
percentageOfNodesToScore: >-
  Ends the search for a pod once this share of all nodes has been found to fit, but never before 100 have; less is faster, and
  may miss the best node. 0 picks a share that falls from 50 to 5 percent as the cluster grows.
podInitialBackoffSeconds: >-
  How many seconds a pod waits after its first failure to be placed. The wait doubles with each further failure.
podMaxBackoffSeconds: >-
  The most seconds to which the wait between a pod's attempts can grow; not below podInitialBackoffSeconds. A pod that fits
  nowhere also waits for a change in the cluster that might help it.
delayCacheUntilActive: >-
  Keeps a standby scheduler from loading the cluster's state until it becomes the leader. That saves its memory, and makes a
  takeover slower.
enableProfiling: >-
  Serves Go's profiler under /debug/pprof on the scheduler's HTTPS port, to callers that are authorized for that path.
enableContentionProfiling: >-
  Records where the scheduler's goroutines block, which costs some CPU. It works only while enableProfiling is on.
clientConnection: >-
  How the scheduler reaches the API server. With a config file, --kubeconfig and the --kube-api flags are ignored, so their
  values belong here.
clientConnection.*: client-connection

# Leader election
leaderElection: How several copies of the scheduler agree on the one that works.
leaderElection.leaderElect: >-
  Makes the scheduler win a Lease before it places any pod. Turn it off only if there is never a second copy, since two would
  overfill nodes.
leaderElection.leaseDuration: >-
  How long the others wait after the leader's last renewal before one takes over, and so about how long nothing is scheduled
  after a crash. It must be longer than renewDeadline.
leaderElection.renewDeadline: >-
  How long the leader keeps trying to renew its Lease before it gives up and exits, so a short one turns a slow API server
  into restarts. It must be more than 1.2 times retryPeriod.
leaderElection.retryPeriod: The pause between tries to win or renew the Lease. Each try is a request to the API server.
leaderElection.resourceLock: >-
  The sort of object that serves as the lock. Those that used Endpoints and ConfigMaps are gone, and stop the scheduler.
leaderElection.resourceName: >-
  The name of the Lease. A second scheduler with other profiles needs a name of its own, or only one of the two ever works.
leaderElection.resourceNamespace: The namespace of the Lease, in which the scheduler must be allowed to create and update it.

# Profiles
profiles: >-
  The ways of scheduling that this process offers, among which a pod chooses by spec.schedulerName. Pods that name none stay
  Pending unless some scheduler has a profile called default-scheduler.
profiles.schedulerName: >-
  The name that pods put in spec.schedulerName to be placed by this profile. It may be left out only if there is one profile,
  which is then default-scheduler.
profiles.percentageOfNodesToScore: >-
  Replaces the top-level percentageOfNodesToScore for this profile's pods. 0 doesn't inherit that one, but picks a share by
  the cluster's size.
profiles.pluginConfig: Settings for this profile's plugins, with at most one entry for each. An entry doesn't enable its plugin.
profiles.pluginConfig.name: >-
  The plugin that gets the args, in its exact letter case. Args under a misspelt name are never used, and the scheduler
  doesn't complain.
profiles.pluginConfig.args: >-
  The plugin's own settings, whose fields depend on the name beside them. They need no apiVersion or kind.
profiles.plugins: Changes to the default plugins, for each step of scheduling. What isn't mentioned stays as it is.
profiles.plugins.multiPoint: >-
  Turns a plugin on or off at every step that it takes part in, and is where the default plugins are listed. What a single
  step says wins over it.
profiles.plugins.multiPoint.*: plugin-set
profiles.plugins.preEnqueue: >-
  Plugins that can keep a pod from entering the queue, as scheduling gates do. No node is looked at for it until all agree.
profiles.plugins.preEnqueue.*: plugin-set
profiles.plugins.queueSort: >-
  The plugin that decides which waiting pod goes next. There must be exactly one, and the same in every profile, since they
  share a queue.
profiles.plugins.queueSort.*: plugin-set
profiles.plugins.preFilter: >-
  Plugins that study a pod once before nodes are tested, and may turn it away. Many filters fail without their own step here,
  so turn the two off together.
profiles.plugins.preFilter.*: plugin-set
profiles.plugins.filter: >-
  Plugins that rule out the nodes on which a pod can't run. Without one of the defaults, pods may land on nodes whose kubelet
  then rejects them.
profiles.plugins.filter.*: plugin-set
profiles.plugins.postFilter: >-
  Plugins that run when no node fits, to make room. Disabling DefaultPreemption here stops pods from evicting those of lower
  priority.
profiles.plugins.postFilter.*: plugin-set
profiles.plugins.preScore: >-
  Plugins that prepare, once for each pod, what scoring needs. Some scoring plugins fail without their own step here, so turn
  the two off together.
profiles.plugins.preScore.*: plugin-set
profiles.plugins.score: Plugins that rate each node that fits from 0 to 100. The node with the highest weighted sum gets the pod.
profiles.plugins.score.*: plugin-set
profiles.plugins.reserve: >-
  Plugins that set things such as volumes aside for a pod on the chosen node, and give them back if a later step fails.
profiles.plugins.reserve.*: plugin-set
profiles.plugins.permit: >-
  Plugins that approve, refuse or hold back a pod once its node is chosen, for instance until the rest of its group has places
  too.
profiles.plugins.permit.*: plugin-set
profiles.plugins.preBind: >-
  Plugins that finish what must be ready before the pod is assigned, such as provisioning its volumes. A failure sends the pod
  back to the queue.
profiles.plugins.preBind.*: plugin-set
profiles.plugins.bind: >-
  Plugins that tell the API server which node the pod has got; the first that takes the pod does it. There must be at least
  one.
profiles.plugins.bind.*: plugin-set
profiles.plugins.postBind: Plugins that are told once a pod has its node, to tidy up. They can't undo the choice.
profiles.plugins.postBind.*: plugin-set
profiles.plugins.placementGenerate: >-
  Plugins that propose sets of nodes, such as one rack, within which a whole group of pods might be placed.
profiles.plugins.placementGenerate.*: plugin-set
profiles.plugins.placementScore: Plugins that rate the sets of nodes in which a group of pods fits, so that the best is taken.
profiles.plugins.placementScore.*: plugin-set
profiles.plugins.podGroupPostFilter: Plugins that run when a group of pods doesn't fit as a whole, to make room for it.
profiles.plugins.podGroupPostFilter.*: plugin-set

# Extenders
extenders: >-
  Web services that the scheduler consults after its own plugins, for the pods of every profile. Each call holds up all
  scheduling while it lasts.
extenders.urlPrefix: The start of the extender's URLs, with http:// or https://, to which a slash and a verb are added.
extenders.filterVerb: The end of the URL that is asked to rule out nodes for a pod. Empty skips that call.
extenders.prioritizeVerb: >-
  The end of the URL that is asked to score nodes, which needs a weight. Empty skips that call, and a failed one is passed
  over.
extenders.preemptVerb: >-
  The end of the URL that is asked to narrow down where pods may be evicted to make room. Empty skips that call.
extenders.bindVerb: >-
  The end of the URL that assigns the pod to its node, in place of the scheduler's bind plugins. At most one extender may have
  it.
extenders.weight: >-
  What the extender's scores are multiplied by before they join those of the plugins. It must be above zero if there is a
  prioritizeVerb.
extenders.httpTimeout: How long each call may take before it counts as failed. 0s means five seconds.
extenders.ignorable: >-
  Goes on without the extender when it fails or can't be reached. Otherwise no pod that concerns it is placed while it is
  down.
extenders.nodeCacheCapable: >-
  Sends only the nodes' names, and not whole Node objects, which is far cheaper. The extender must then know the nodes by
  itself.
extenders.managedResources: Limits the extender to pods that ask for one of these resources. Empty sends it every pod.
extenders.managedResources.name: >-
  An extended resource, such as example.com/gpu; built-in ones such as cpu are refused. Each may be listed only once among all
  extenders.
extenders.managedResources.ignoredByScheduler: >-
  Leaves it to the extender to check that a node has enough of the resource. The resources marked so replace any
  ignoredResources in the args of NodeResourcesFit.
extenders.enableHTTPS: >-
  Doesn't turn on TLS, which https:// in urlPrefix does. Its only effect is that, with no CA in tlsConfig, the extender's
  certificate isn't checked at all.
extenders.tlsConfig: How the scheduler and an extender at an https:// URL prove to each other who they are.
extenders.tlsConfig.insecure: >-
  Accepts any certificate from the extender, so that anyone on the path can pose as it. It can't be used along with a CA.
extenders.tlsConfig.serverName: The name that the extender's certificate must bear, if that isn't the host in urlPrefix.
extenders.tlsConfig.caFile: >-
  A PEM file of the authorities that may sign the extender's certificate. With no CA, the system's are trusted, or with
  enableHTTPS, any certificate.
extenders.tlsConfig.caData: What caFile would hold, encoded in base64. It wins over caFile.
extenders.tlsConfig.certFile: A PEM file with the certificate that the scheduler shows to the extender. It needs a key.
extenders.tlsConfig.certData: What certFile would hold, encoded in base64. It wins over certFile.
extenders.tlsConfig.keyFile: A PEM file with the key of the scheduler's client certificate.
extenders.tlsConfig.keyData: >-
  What keyFile would hold, encoded in base64. It wins over keyFile, and makes the config itself a secret.
