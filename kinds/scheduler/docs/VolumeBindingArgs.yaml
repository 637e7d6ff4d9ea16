"": Tells the plugin VolumeBinding how long it waits for a pod's volumes, and how storage sways the choice of a node.
bindTimeoutSeconds: >-
  How many seconds a pod waits for its volumes to be provisioned and bound once its node is chosen, before it is scheduled
  anew. 0 doesn't mean that there is no limit.
shape: >-
  Points, joined by straight lines, that turn how much of a node's storage the pod's claims would take into a score. It is
  refused without the feature gate StorageCapacityScoring, or before 1.33 VolumeCapacityPriority.
shape.*: shape
