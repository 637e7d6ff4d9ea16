"": The settings of kube-proxy, which steers Services' traffic on one node. With this file, it ignores nearly all its flags.
mode: >-
  Which part of the kernel steers Services' traffic; Windows has only kernelspace. A node that can't do the one chosen makes
  kube-proxy exit, and no other is tried.
hostnameOverride: >-
  The name of this machine's Node, if it isn't the host name. With a wrong one, kube-proxy can't find its Node or tell which
  endpoints are local, which breaks Services whose traffic policy is Local.
bindAddress: >-
  Despite the name, nothing listens here: it is taken as the node's main IP address, and so picks the main IP family. With
  0.0.0.0 or ::, the address comes from the Node object.
healthzBindAddress: >-
  The IP address and port of /healthz and /livez. Cloud load balancers probe it to decide whether the node gets traffic, so
  they must be able to reach it.
metricsBindAddress: >-
  The IP address and port of /metrics, which is plain HTTP and asks for no credentials. On a loopback address, a Prometheus on
  another machine can't scrape it.
bindAddressHardFail: >-
  Makes kube-proxy exit if it can't open its health or metrics port. Otherwise it logs the failure and keeps trying.
enableProfiling: Serves Go's profiler under /debug/pprof, to anyone who can reach metricsBindAddress.
showHiddenMetricsForVersion: >-
  Brings back the deprecated metrics that this release hides. Only the minor release before the running one is accepted, so a
  value left here stops kube-proxy at the next upgrade.
featureGates: >-
  Turns features on or off by name, for kube-proxy alone. An unknown name stops it, as does one that an upgrade has removed.
configSyncPeriod: >-
  How often kube-proxy goes over its cached Services and endpoints again. Changes arrive at once through a watch, so
  shortening it makes nothing faster.
nodePortAddresses: >-
  Limits NodePorts to the node's addresses in these ranges, or from 1.31 to its main ones with the word primary. Empty means
  every address, except that from 1.31 the nftables mode takes it for primary.
oomScoreAdj: >-
  How readily the kernel kills kube-proxy when the machine runs out of memory. The lower it is, the safer kube-proxy, and
  -1000 means never.
portRange: Has no effect. The range of NodePorts is the API server's --service-node-port-range.
windowsRunAsService: >-
  Makes kube-proxy report to Windows' service manager, which it must if it is started as a service. Linux ignores it.
clientConnection: >-
  How kube-proxy reaches the API server. The address must work without kube-proxy, so it can't be the cluster IP of the
  kubernetes Service.
clientConnection.*: client-connection
logging: kube-proxy's own log. Unlike most flags, those for logs still apply along with a config file, and win over it.
logging.*: logging

# Telling pods' traffic from the rest
detectLocalMode: >-
  How traffic from pods is recognised, by its source range or by the interface that it comes in on. Other traffic to a cluster
  IP is masqueraded, so a wrong choice hides pods' addresses or loses replies.
clusterCIDR: >-
  The range of all pods' addresses, and not that of Services; for dual stack, one of each family with a comma between. Under
  the detectLocalMode ClusterCIDR, traffic to a cluster IP from outside it is masqueraded, and empty turns that off.
detectLocal: The interfaces for the two values of detectLocalMode that go by interface.
detectLocal.bridgeInterface: >-
  The bridge, such as cni0, whose traffic counts as coming from pods. The detectLocalMode BridgeInterface needs it, and the
  others ignore it.
detectLocal.interfaceNamePrefix: >-
  How the names of pods' interfaces begin on the host, such as cali. The detectLocalMode InterfaceNamePrefix needs it, and the
  others ignore it.

# Connection tracking
conntrack: >-
  Settings of the kernel's connection tracking, which kube-proxy writes when it starts. They hold for the whole machine, and
  stay after it exits.
conntrack.maxPerCore: >-
  How many connections the kernel can track for each CPU; once the table is full, new ones are dropped. 0 leaves the machine's
  own limit alone, whatever conntrack.min says, which suits a kube-proxy that may not write sysctls.
conntrack.min: >-
  The fewest connections that the table is sized for, on a machine whose CPUs would come to less. It is ignored while
  maxPerCore is 0.
conntrack.tcpEstablishedTimeout: >-
  How long an open TCP connection may be silent before the kernel forgets it, which breaks one that goes through a Service. 0s
  leaves the machine's own setting alone.
conntrack.tcpCloseWaitTimeout: >-
  How long the kernel remembers a silent TCP connection that only one side has closed. 0s leaves the machine's own setting
  alone.
conntrack.tcpBeLiberal: >-
  Makes the kernel track TCP packets that fall outside the expected window, which otherwise miss their address translation and
  can reset long connections. False leaves the machine's own setting alone.
conntrack.udpTimeout: >-
  How long the kernel remembers a silent UDP flow that hasn't become a two-way stream, such as one DNS query. 0s leaves the
  machine's own setting alone.
conntrack.udpStreamTimeout: >-
  How long the kernel remembers a silent UDP flow that has had steady traffic both ways. 0s leaves the machine's own setting
  alone.

# iptables
iptables: Settings for the iptables mode. The ipvs mode takes masqueradeAll and masqueradeBit from here too.
iptables.masqueradeAll: >-
  Rewrites the source of all traffic to cluster IPs to the node's address, in the iptables and ipvs modes. Backends, and their
  network policies, then no longer see which pod is calling.
iptables.masqueradeBit: >-
  Which bit of a packet's mark flags it for masquerading, in the iptables and ipvs modes. It is the bit's position and not a
  mask, and nothing else on the node may use that bit.
iptables.localhostNodePorts: >-
  Lets NodePorts be reached at 127.0.0.1, in the iptables mode only. For that, kube-proxy turns on the machine's
  route_localnet sysctl, which weakens the isolation of loopback.
iptables.syncPeriod: >-
  How often kube-proxy looks whether its rules have been flushed, and how soon it retries after a failure. Changes to Services
  don't wait for it, and in a file, 0s stands for the default.
iptables.minSyncPeriod: >-
  The shortest pause between two updates of the rules, at most syncPeriod. A longer one batches changes and saves CPU, while
  traffic goes to dead endpoints for longer; in a file, 0s stands for the default.

# IPVS
ipvs: Settings for the ipvs mode, which the other modes ignore.
ipvs.scheduler: >-
  How IPVS picks a backend for a new connection, such as rr for taking turns, lc for the least busy or sh for a hash of the
  source. Empty means rr, and the kernel needs the module of the one chosen.
ipvs.excludeCIDRs: >-
  Ranges whose IPVS virtual servers kube-proxy leaves alone. It deletes any other that it doesn't know, including those of
  keepalived and the like.
ipvs.strictARP: >-
  Stops the node from answering ARP for Services' addresses, which IPVS mode puts on every node. Load balancers that announce
  addresses by ARP, such as MetalLB, need it on.
ipvs.syncPeriod: >-
  How often all IPVS rules are gone over even though nothing has changed. Changes to Services don't wait for it, and in a
  file, 0s stands for the default.
ipvs.minSyncPeriod: >-
  The shortest pause between two updates of IPVS, at most syncPeriod. A longer one batches changes and saves CPU, while
  traffic goes to dead endpoints for longer.
ipvs.tcpTimeout: >-
  How long IPVS remembers a silent TCP connection; keep it above the clients' keepalive interval, or idle connections break.
  0s leaves the kernel's setting alone, which is usually 15 minutes.
ipvs.tcpFinTimeout: >-
  How long IPVS remembers a TCP connection once one side has begun to close it. 0s leaves the kernel's setting alone.
ipvs.udpTimeout: How long IPVS keeps sending a silent UDP flow to the same backend. 0s leaves the kernel's setting alone.

# nftables
nftables: Settings for the nftables mode, which takes nothing from the iptables section.
nftables.masqueradeAll: >-
  Rewrites the source of all traffic to cluster IPs to the node's address. Backends, and their network policies, then no
  longer see which pod is calling.
nftables.masqueradeBit: >-
  Which bit of a packet's mark flags it for masquerading. It is the bit's position and not a mask, and nothing else on the
  node may use that bit.
nftables.syncPeriod: >-
  The pace of kube-proxy's upkeep, such as how soon it retries a failed update of the rules. Changes to Services don't wait
  for it, and in a file, 0s stands for the default.
nftables.minSyncPeriod: >-
  The shortest pause between two updates of the rules, at most syncPeriod. A longer one batches changes and saves CPU, while
  traffic goes to dead endpoints for longer; in a file, 0s stands for the default.

# Windows
winkernel: Settings for the kernelspace mode on Windows, which Linux ignores.
winkernel.networkName: >-
  The HNS network in which Services' load balancers are made, which is the one that the network plugin creates. Empty takes it
  from the variable KUBE_NETWORK, and with neither, kube-proxy won't start.
winkernel.sourceVip: >-
  An address from this node's pod range, set aside to be the source of load-balanced traffic. An overlay network needs one,
  and it differs on each node.
winkernel.enableDSR: >-
  Uses direct server return, in which a backend's replies skip the load balancer and it sees the caller's own address. It
  needs the feature gate WinDSR, and a Windows that supports it.
winkernel.forwardHealthCheckVip: >-
  Passes health checks that arrive at a load balancer's address on to the node's own health port, through the endpoint in
  rootHnsEndpointName.
winkernel.rootHnsEndpointName: >-
  The HNS endpoint that joins the host itself to an l2bridge network. Only forwardHealthCheckVip uses it.
