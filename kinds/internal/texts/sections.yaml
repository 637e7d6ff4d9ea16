# Sections that occur in several places. A kind takes one in with a line such as "logging.*: logging".

logging:
  format: Whether each entry is a line of klog's text, or a JSON object for a log collector. vmodule works only with text.
  verbosity: >-
    How much detail is logged: 0 is the least, 2 is usual, and 4 or more is for debugging and fills disks quickly. Errors
    appear at any level.
  flushFrequency: >-
    The longest that a buffered entry waits to be written. Write a duration such as 5s, since a bare number counts
    nanoseconds.
  vmodule: >-
    Raises the verbosity for chosen source files only, to debug one part without flooding the log. It is refused with the json
    format.
  vmodule.filePattern: >-
    The name of a Go source file, without its folder or .go, in which * and ? are wildcards. It can't hold a comma or an
    equals sign.
  vmodule.verbosity: The level of detail for the files that match.
  options: Where each format writes, and how it buffers. Using any of it needs the feature gate LoggingAlphaOptions.
  options.text: Applies while the format is text.
  options.text.*: log-streams
  options.json: Applies while the format is json.
  options.json.*: log-streams

log-streams:
  splitStream: >-
    Sends informational entries to standard output, and keeps only errors on standard error, where otherwise everything goes.
    It needs the feature gate LoggingAlphaOptions.
  infoBufferSize: >-
    How many bytes of informational entries, such as 64Ki, are gathered before a write while splitStream is on; a crash can
    lose them. 0 writes each at once.

tracing:
  endpoint: >-
    The host and port of the collector, which gets OTLP over gRPC with no TLS. Left out, it is localhost:4317; an http:// or
    https:// URL is refused.
  samplingRatePerMillion: >-
    How many of every million operations start a trace, so that 10000 is one percent. Even at 0, a request can be traced
    because its caller is tracing it.

client-connection:
  kubeconfig: >-
    The file that says where the API server is and how to sign in. If it is empty and there is no --master, the pod's own
    service account is used.
  qps: >-
    How many requests a second may go to the API server, on average. A negative number lifts the limit, and in a file, 0
    stands for the default.
  burst: How many requests may go out in a rush before qps slows them down. In a file, 0 stands for the default.
  contentType: >-
    The encoding in which objects are sent to the API server. application/json is easier to inspect than protobuf, and costs
    more CPU and traffic.
  acceptContentTypes: >-
    The encodings in which the API server is asked to answer, with commas between them. Empty asks for that of contentType
    first.

plugin-set:
  enabled: Plugins to run here, in this order, as well as the default ones. Listing a default plugin again sets its weight.
  enabled.name: >-
    The plugin's name, in its exact letter case, such as NodeResourcesFit. The scheduler won't start if it wasn't built with
    that plugin, or if the plugin has nothing to do at this step.
  enabled.weight: >-
    What the plugin's scores are multiplied by before all are added up, so it matters only where plugins score. 0 or none
    counts as 1, even for a default plugin whose usual weight is higher.
  disabled: Default plugins to leave out here. A plugin that is also under enabled still runs, which is how to change the order.
  disabled.name: The plugin to leave out, or "*" for all the default ones. A misspelt name is passed over in silence.
  disabled.weight: Has no effect on a plugin that is left out.

node-selector-term:
  matchExpressions: Tests of a node's labels, all of which must hold.
  matchExpressions.key: The node label to test, such as topology.kubernetes.io/zone.
  matchExpressions.operator: >-
    How the label is tested: against values with In or NotIn, for its presence with Exists or DoesNotExist, or as a whole
    number with Gt or Lt. NotIn also matches nodes that lack the label.
  matchExpressions.values: >-
    What the label is compared with. In and NotIn need at least one, Gt and Lt exactly one number in quotes, and the others
    none.
  matchFields: Tests of the Node object's own fields, all of which must hold.
  matchFields.key: What to test in the Node. The scheduler knows only metadata.name.
  matchFields.operator: In picks the node that is named, and NotIn every other. Nothing else works on a field.
  matchFields.values: Exactly one node's name.

shape:
  utilization: How full the resource would be with the pod added, in percent. It must rise from each point to the next.
  score: How attractive a node is at that level, from 0 for the least to 10 for the most.

keys:
  keys: >-
    The first key encrypts, and all of them decrypt. To rotate, add the new key second on every API server, then move it
    first, rewrite all objects, and only then drop the old one.
  keys.name: >-
    A label that is stored with each object, to find its key again. Renaming a key makes all that it encrypted unreadable.

eviction-signals:
  "[memory.available]": Goes by the node's memory that isn't in use, where file cache that lies idle counts as free.
  "[nodefs.available]": Goes by the free space on the disk that holds the kubelet's folder, and so emptyDirs.
  "[nodefs.inodesFree]": Goes by how many more files the disk that holds the kubelet's folder can take.
  "[imagefs.available]": >-
    Goes by the free space on the disk where the container runtime keeps images, which may be the same as nodefs.
  "[imagefs.inodesFree]": Goes by how many more files the disk where the container runtime keeps images can take.
  "[pid.available]": Goes by how many more processes and threads the node can start.

reserved-resources:
  "[cpu]": The CPU time to hold back from pods, in cores, as in "1" or 500m. reservedSystemCPUs replaces it.
  "[memory]": The memory to hold back from pods, as in 1Gi. A lower-case m means thousandths of a byte.
  "[ephemeral-storage]": The space to hold back from pods on the disk that holds the kubelet's folder, as in 10Gi.
  "[pid]": How many process IDs to hold back from pods, in quotes, as in "1000".
