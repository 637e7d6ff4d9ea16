"": Tells the plugin NodeResourcesFit which requests a node must have room for, and whether pods are spread or packed.
ignoredResources: >-
  Extended resources that a node needn't have free for a pod to be placed on it; cpu, memory and other built-in ones are
  always checked. Scoring isn't affected.
ignoredResourceGroups: >-
  Like ignoredResources, for all resources with this domain before the slash, such as example.com. Write no slash.
scoringStrategy: >-
  How the nodes that fit are ranked by how full they are. That goes by pods' requests, and not by what they really use.
scoringStrategy.type: >-
  LeastAllocated spreads pods over the emptiest nodes, MostAllocated packs them so that spare nodes can be removed, and
  RequestedToCapacityRatio follows your own curve. It has no default once scoringStrategy is written.
scoringStrategy.resources: >-
  The resources whose fullness counts. A list replaces the default one, so name cpu and memory again when adding another.
scoringStrategy.resources.name: >-
  A resource as pods request it, such as cpu, memory or example.com/gpu. An extended one counts only for pods that ask for it.
scoringStrategy.resources.weight: >-
  How much this resource counts next to the others, up to 100. 0 is taken for 1, and doesn't turn it off.
scoringStrategy.requestedToCapacityRatio: >-
  The curve for the type RequestedToCapacityRatio, which needs it. The other types ignore it, and from 1.36 refuse it.
scoringStrategy.requestedToCapacityRatio.shape: >-
  Points, joined by straight lines, that turn a resource's fullness into a score. A rising line packs pods, and a falling one
  spreads them.
scoringStrategy.requestedToCapacityRatio.shape.*: shape
