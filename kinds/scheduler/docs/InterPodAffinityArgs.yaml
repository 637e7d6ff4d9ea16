"": Tells the plugin InterPodAffinity how the affinity of running pods sways where a new pod goes.
hardPodAffinityWeight: >-
  How strongly a new pod is drawn towards running pods whose required affinity it satisfies, on the scale of a preferred
  term's weight. 0 turns that pull off; the new pod's own requirements hold either way.
ignorePreferredTermsOfExistingPods: >-
  Skips scoring by pod affinity for a new pod that has no preferred terms of its own. That is faster in a large cluster, but
  running pods' wishes to attract or repel it then go unheard.
