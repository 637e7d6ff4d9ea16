"": Tells the plugin NodeResourcesBalancedAllocation which resources it tries to use up at the same pace on each node.
resources: >-
  The resources that should fill up evenly on a node, so that one doesn't run out while another lies idle. A list replaces the
  default one, and it takes two to have any effect.
resources.name: A resource as pods request it, such as cpu, memory or example.com/gpu. Each may be listed once.
resources.weight: Has no effect, since all resources count alike here. Anything but 1, or 0 which stands for it, is refused.
