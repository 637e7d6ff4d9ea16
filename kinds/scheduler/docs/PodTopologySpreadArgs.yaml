"": Tells the plugin PodTopologySpread how pods that don't say so themselves are spread over nodes and zones.
defaultingType: >-
  Where the spreading of pods without constraints of their own comes from. System gently spreads them over hosts and zones,
  and List uses defaultConstraints, so that List with none turns it off.
defaultConstraints: >-
  How to spread pods that have no constraints of their own; it needs the defaultingType List. It reaches only pods of a
  Service, ReplicaSet, StatefulSet or ReplicationController.
defaultConstraints.topologyKey: >-
  The node label whose values are the domains to spread over, such as topology.kubernetes.io/zone. Under DoNotSchedule, nodes
  that lack it get none of these pods.
defaultConstraints.maxSkew: >-
  How many more of a workload's pods one domain may have than the emptiest. Under ScheduleAnyway it is no limit, and a larger
  number only weakens the preference.
defaultConstraints.whenUnsatisfiable: >-
  DoNotSchedule leaves a pod Pending sooner than exceed maxSkew, which can block scaling while a zone is down. ScheduleAnyway
  only favours the emptier domains.
defaultConstraints.minDomains: >-
  While there are fewer domains than this, each takes at most maxSkew pods, and the rest wait for new ones to appear. It
  matters only under DoNotSchedule.
defaultConstraints.nodeAffinityPolicy: >-
  Honor, which also holds if it is left out, measures the spread only over nodes that the pod's node selector and affinity
  allow. Ignore measures it over all.
defaultConstraints.nodeTaintsPolicy: >-
  Honor measures the spread only over nodes whose taints the pod tolerates. With Ignore, which also holds if it is left out, a
  domain that the pod can't enter still counts as the emptiest.
defaultConstraints.matchLabelKeys: >-
  Has no effect in a default constraint, whose selector always comes from the pod's Services and controller.
defaultConstraints.labelSelector: >-
  Leave it out, or the scheduler won't start. The pods to count are found through each pod's Services and controller.
defaultConstraints.labelSelector.matchLabels: >-
  In a pod's own constraint, the labels of the pods to count. It is refused here, like all of labelSelector.
defaultConstraints.labelSelector.matchExpressions: >-
  In a pod's own constraint, tests that pick the pods to count. It is refused here, like all of labelSelector.
defaultConstraints.labelSelector.matchExpressions.key: The pod label to test. It is refused here, like all of labelSelector.
defaultConstraints.labelSelector.matchExpressions.operator: >-
  How the label is tested. It is refused here, like all of labelSelector.
defaultConstraints.labelSelector.matchExpressions.values: >-
  What the label is compared with. It is refused here, like all of labelSelector.
