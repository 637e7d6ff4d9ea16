"": Tells the plugin DynamicResources how long it takes over finding devices for a pod's ResourceClaims.
filterTimeout: >-
  How long the search for devices that meet a pod's claims may take on one node before it is given up. 0s sets no limit, so
  that one hard claim can stall all scheduling.
bindingTimeout: >-
  How long a pod waits for its devices to report that they are ready, at least 1s. After that they are given back, and the pod
  is scheduled anew.
