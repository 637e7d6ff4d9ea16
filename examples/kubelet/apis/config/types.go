package config

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// KubeletConfiguration is the kubelet's settings, with every default filled in.
// The fields are described in package v1beta2.
//
// +k8s:deepcopy-gen:interfaces=k8s.io/apimachinery/pkg/runtime.Object
type KubeletConfiguration struct {
	metav1.TypeMeta

	StaticPodPath      string
	StaticPodURL       string
	StaticPodURLHeader map[string][]string
	SyncFrequency      metav1.Duration
	FileCheckFrequency metav1.Duration

	Address            string
	Port               int32
	ReadOnlyPort       int32
	Listeners          []Listener
	TLSCertFile        string
	TLSPrivateKeyFile  string
	ServerTLSBootstrap bool
	Authentication     Authentication
	Authorization      Authorization
	HealthzBindAddress string
	HealthzPort        int32

	ClusterDomain             string
	ClusterDNS                []string
	ResolverConfig            string
	ProviderID                string
	NodeStatusUpdateFrequency metav1.Duration
	NodeStatusReportFrequency metav1.Duration

	MaxPods                     int32
	CgroupDriver                string
	FailSwapOn                  bool
	SerializeImagePulls         bool
	ImageMaximumGCAge           metav1.Duration
	ImageGCHighThresholdPercent int32
	ImageGCLowThresholdPercent  int32
	EvictionHard                map[string]string
	KubeReserved                map[string]string
	SystemReserved              map[string]string
	FeatureGates                map[string]bool
}

// Listener is a place to serve on.
type Listener struct {
	Port     int32
	Protocol string
	Address  string
}

// Authentication lists the ways to prove an identity.
type Authentication struct {
	X509      X509Authentication
	Webhook   WebhookAuthentication
	Anonymous AnonymousAuthentication
}

// X509Authentication is authentication by client certificate.
type X509Authentication struct {
	ClientCAFile string
}

// WebhookAuthentication is authentication by token.
type WebhookAuthentication struct {
	Enabled  bool
	CacheTTL metav1.Duration
}

// AnonymousAuthentication is access with no identity.
type AnonymousAuthentication struct {
	Enabled bool
}

// Authorization says who may make which call.
type Authorization struct {
	Mode string
}
