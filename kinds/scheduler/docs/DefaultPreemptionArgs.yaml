"": Tells the plugin DefaultPreemption how widely it searches for pods of lower priority to evict, when a pod fits nowhere.
minCandidateNodesPercentage: >-
  How many nodes on which evictions would make room are gathered before the best is picked, in percent of those worth trying.
  The larger of this and minCandidateNodesAbsolute counts, and they can't both be 0.
minCandidateNodesAbsolute: >-
  The fewest nodes on which evictions would make room that are gathered, if there are so many, before the best is picked. More
  finds less harmful victims, and takes longer.
