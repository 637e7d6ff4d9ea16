"": >-
  The settings of the admission plugin EventRateLimit, which keeps a flood of Events from swamping the API server. The plugin
  is off unless you enable it.
limits: >-
  Caps on how fast Events may be written, of which there must be at least one. An Event that goes over any of them is refused
  with status 429.
limits.type: >-
  Who shares one allowance: everything that reaches this API server, each namespace, each user, or each pair of a reporter and
  the object reported on. Every API server counts by itself.
limits.qps: How many Events a second each allowance lets through, on average. It must be above zero.
limits.burst: How many Events each allowance lets through in a rush before qps holds them back. It must be above zero.
limits.cacheSize: >-
  How many namespaces, users or pairs are kept track of; the one that was idle longest is forgotten, and starts again with a
  full burst. 0 means 4096, and the type Server ignores it.
