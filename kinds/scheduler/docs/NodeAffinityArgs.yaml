"": Tells the plugin NodeAffinity which nodes a profile keeps to, beyond what each pod asks for.
addedAffinity: >-
  A node affinity that every pod of this profile gets on top of its own, which ties the profile to a pool of nodes. It doesn't
  show in the pods, and DaemonSet pods for nodes outside it stay Pending.
addedAffinity.requiredDuringSchedulingIgnoredDuringExecution: >-
  The only nodes on which this profile may place pods. Pods that are running stay, even if their node stops matching.
addedAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms: >-
  Alternatives, of which a node has to match one. An empty term matches no node.
addedAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms.*: node-selector-term
addedAffinity.preferredDuringSchedulingIgnoredDuringExecution: >-
  Nodes that this profile favours, without ruling out the others. The weights of all entries that a node matches are added up.
addedAffinity.preferredDuringSchedulingIgnoredDuringExecution.weight: >-
  How much a match counts, next to the other entries and the pod's own preferences, which run from 1 to 100. An entry with 0
  is skipped.
addedAffinity.preferredDuringSchedulingIgnoredDuringExecution.preference: The tests that a node must all pass to earn the weight.
addedAffinity.preferredDuringSchedulingIgnoredDuringExecution.preference.*: node-selector-term
