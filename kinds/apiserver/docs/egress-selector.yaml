"": The proxies through which the API server reaches the cluster, etcd and the rest. --egress-selector-config-file names the file.
egressSelections: >-
  How the API server's own outgoing connections travel, for networks in which it can't reach everything directly. A sort of
  traffic that has no entry goes directly.
egressSelections.name: >-
  The sort of traffic: cluster is that to nodes, pods and Services, etcd that to storage, and controlplane the rest, such as
  webhooks at a URL. Each may appear once.
egressSelections.connection: The route that this traffic takes.
egressSelections.connection.proxyProtocol: >-
  Direct uses no proxy, and must have no transport. The others tunnel through one, such as Konnectivity's server, and GRPC
  does so only over a Unix socket.
egressSelections.connection.transport: >-
  How the proxy is reached, by either uds or tcp. While it is down, all this traffic fails, which for cluster includes kubectl
  logs and most admission webhooks.
egressSelections.connection.transport.uds: Reaches a proxy on the same machine, through a Unix socket.
egressSelections.connection.transport.uds.udsName: >-
  The socket's plain path, with no unix:// before it. An API server in a pod needs it mounted.
egressSelections.connection.transport.tcp: Reaches the proxy over the network, which works only with HTTPConnect.
egressSelections.connection.transport.tcp.url: >-
  The proxy's address with its port, as in https://proxy.example.com:8131. It needs a client certificate and key in tlsConfig,
  and the API server crashes on an http:// one.
egressSelections.connection.transport.tcp.tlsConfig: >-
  How the API server and the proxy prove to each other who they are. TCP always needs it, and so an https:// URL.
egressSelections.connection.transport.tcp.tlsConfig.caBundle: >-
  The path of a PEM file of the authorities that may sign the proxy's certificate, and not the certificates themselves. Empty
  trusts the system's.
egressSelections.connection.transport.tcp.tlsConfig.clientCert: >-
  The path of a PEM file with the certificate that the API server shows to the proxy. An https:// URL needs it.
egressSelections.connection.transport.tcp.tlsConfig.clientKey: >-
  The path of a PEM file with the key of clientCert. An https:// URL needs it.
egressSelections.connection.transport.tcp.tlsConfig.tlsServerName: >-
  The name that the proxy's certificate must bear, if that isn't the host in url.
