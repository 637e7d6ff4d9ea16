package sections

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	configv1alpha1 "k8s.io/component-base/config/v1alpha1"
)

// Manager is all the sections. Embed it inline, since findings name its fields from the top of the file.
//
// A config that has only some sections, or adds fields to one, declares them itself. It then has a Sections method
// that returns a Manager of pointers to them. A section that is nil there has no flags, checks or effect.
type Manager struct {
	// leaderElection makes one replica at a time run the controllers. It is on by default.
	// +optional
	LeaderElection *configv1alpha1.LeaderElectionConfiguration `json:"leaderElection,omitempty"`

	// metrics is the server for Prometheus, which also serves /configz.
	// +optional
	Metrics *Metrics `json:"metrics,omitempty"`

	// health is the server for the kubelet's liveness and readiness probes.
	// +optional
	Health *Health `json:"health,omitempty"`

	// pprofBindAddress is the host and port at which Go's profiles are served, with no authentication.
	// By default, or with "0", they are not served.
	// +optional
	PprofBindAddress *string `json:"pprofBindAddress,omitempty"`

	// webhook is the server for admission and conversion webhooks. It runs only if the operator has one.
	// +optional
	Webhook *Webhook `json:"webhook,omitempty"`

	// tls holds for both the metrics server and the webhook server.
	// +optional
	TLS *TLS `json:"tls,omitempty"`

	// clientConnection limits the rate of requests to the API server.
	// +optional
	ClientConnection *ClientConnection `json:"clientConnection,omitempty"`

	// cache says which objects the operator watches and holds in memory.
	// +optional
	Cache *Cache `json:"cache,omitempty"`

	// controller holds for each controller whose code doesn't decide otherwise.
	// +optional
	Controller *Controller `json:"controller,omitempty"`

	// gracefulShutdownTimeout is how long controllers and servers get to finish when the operator stops.
	// With 0s it doesn't wait, and with a negative time it waits for ever. The default is 30s.
	// +optional
	GracefulShutdownTimeout *metav1.Duration `json:"gracefulShutdownTimeout,omitempty"`

	// logging is for the operator's own log and that of its Kubernetes libraries.
	// +optional
	Logging *Logging `json:"logging,omitempty"`
}

// Sections returns m. A config that embeds a Manager inherits this method, by which package operator finds the sections.
func (m *Manager) Sections() *Manager { return m }

// Metrics is the server for Prometheus.
type Metrics struct {
	// bindAddress is the host and port to listen on. "0" turns the server off. The default is ":8443".
	// +optional
	BindAddress string `json:"bindAddress,omitempty"`

	// secure serves HTTPS, and only to callers whom the API server authenticates and authorizes.
	// By default it is on, unless bindAddress is on loopback and no certificate is named.
	// +optional
	Secure *bool `json:"secure,omitempty"`

	// certDir is the folder of the server's certificate and key, which are read again when they change.
	// If they aren't there at the start, the server signs a certificate of its own.
	// +optional
	CertDir string `json:"certDir,omitempty"`

	// certName is the certificate's file in certDir. The default is "tls.crt".
	// +optional
	CertName string `json:"certName,omitempty"`

	// keyName is the private key's file in certDir. The default is "tls.key".
	// +optional
	KeyName string `json:"keyName,omitempty"`
}

// Health is the server for the kubelet's probes.
type Health struct {
	// healthProbeBindAddress is the host and port to listen on. "0" turns the server off. The default is ":8081".
	// +optional
	HealthProbeBindAddress string `json:"healthProbeBindAddress,omitempty"`

	// readinessEndpointName is the path of the readiness probe. The default is "/readyz".
	// +optional
	ReadinessEndpointName string `json:"readinessEndpointName,omitempty"`

	// livenessEndpointName is the path of the liveness probe. The default is "/healthz".
	// +optional
	LivenessEndpointName string `json:"livenessEndpointName,omitempty"`
}

// Webhook is the server for admission and conversion webhooks.
type Webhook struct {
	// port is the port to listen on. The default is 9443.
	// +optional
	Port *int `json:"port,omitempty"`

	// host is the name or IP address to listen on. The default is all of the machine's addresses.
	// +optional
	Host string `json:"host,omitempty"`

	// certDir is the folder of the server's certificate and key, which are read again when they change.
	// The default is k8s-webhook-server/serving-certs in the folder for temporary files.
	// +optional
	CertDir string `json:"certDir,omitempty"`

	// certName is the certificate's file in certDir. The default is "tls.crt".
	// +optional
	CertName string `json:"certName,omitempty"`

	// keyName is the private key's file in certDir. The default is "tls.key".
	// +optional
	KeyName string `json:"keyName,omitempty"`

	// clientCAName is a file in certDir with the authorities that must have signed a caller's certificate.
	// By default callers need none.
	// +optional
	ClientCAName string `json:"clientCAName,omitempty"`
}

// TLS is what the metrics server and the webhook server agree to in a handshake.
type TLS struct {
	// minVersion is the oldest version of TLS that is accepted. The default is VersionTLS12.
	// +optional
	MinVersion string `json:"minVersion,omitempty" config:"allowed=VersionTLS12|VersionTLS13"`

	// cipherSuites lists those that TLS 1.2 may use, by their IANA names. TLS 1.3 has no such choice.
	// The default is Go's list.
	// +optional
	CipherSuites []string `json:"cipherSuites,omitempty"`

	// curvePreferences lists the key exchanges that may be used, by their IANA numbers, such as 29 for X25519.
	// The default is Go's list.
	// +optional
	CurvePreferences []int32 `json:"curvePreferences,omitempty"`

	// enableHTTP2 offers HTTP/2. It is off by default, because a caller can exhaust a server by resetting streams.
	// +optional
	EnableHTTP2 bool `json:"enableHTTP2,omitempty"`
}

// ClientConnection limits the rate of requests to the API server.
type ClientConnection struct {
	// qps is how many requests a second the operator may send, over all kinds. Leader election isn't counted,
	// and the checks of who may read metrics are counted apart.
	// A negative number means no limit, which is controller-runtime's default, and 0 means client-go's default of 5.
	// +optional
	QPS *float32 `json:"qps,omitempty"`

	// burst is how many requests may be sent at once before qps holds them back. The default is 10.
	// +optional
	Burst *int32 `json:"burst,omitempty"`
}

// Cache says which objects an operator watches and holds in memory.
type Cache struct {
	// namespaces limits the operator to the objects in these, and those that have no namespace. The default is all.
	// +optional
	Namespaces []string `json:"namespaces,omitempty"`

	// syncPeriod is about how often each object is reconciled even if nothing has changed. 0s means never. The default is 10h.
	// +optional
	SyncPeriod *metav1.Duration `json:"syncPeriod,omitempty"`
}

// Controller holds for each controller whose code doesn't decide otherwise.
type Controller struct {
	// groupKindConcurrency is how many objects of a kind are reconciled at once.
	// A key is the kind and its group, as in "Job.batch", or the kind alone for the core group, as in "Pod".
	// +optional
	GroupKindConcurrency map[string]int `json:"groupKindConcurrency,omitempty"`

	// maxConcurrentReconciles is that number for the kinds that groupKindConcurrency doesn't name. The default is 1.
	// +optional
	MaxConcurrentReconciles int `json:"maxConcurrentReconciles,omitempty"`

	// cacheSyncTimeout is how long a controller waits for its first list of objects, before the operator gives up.
	// It is a duration such as "5m", or a number of nanoseconds. The default is 2m.
	// +optional
	CacheSyncTimeout *Timeout `json:"cacheSyncTimeout,omitempty"`

	// recoverPanic treats a panic in a reconciler as an error, where it would end the operator. It is on by default.
	// +optional
	RecoverPanic *bool `json:"recoverPanic,omitempty"`
}

// The values of [Logging.Format].
const (
	TextFormat = "text"
	JSONFormat = "json"
)

// LiveVerbosity is the one field of a [Manager] that can change while the operator runs. List it in the spec's Live.
const LiveVerbosity = "logging.verbosity"

// Logging is for an operator's own log and that of its Kubernetes libraries.
type Logging struct {
	// format is "text" for people or "json" for programs. The default is "text".
	// +optional
	Format string `json:"format,omitempty" config:"allowed=text|json"`

	// verbosity is how much is logged: a higher number adds detail, and a negative one leaves only errors.
	// From 8 up, client-go logs the bodies of requests and responses, Secrets and tokens among them. The default is 0.
	// +optional
	Verbosity int32 `json:"verbosity"`
}
