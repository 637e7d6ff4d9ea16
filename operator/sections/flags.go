package sections

import (
	"github.com/spf13/pflag"
	configv1alpha1 "k8s.io/component-base/config/v1alpha1"
)

// AddFlags binds the flags that kubebuilder scaffolds, and Kubernetes' usual ones for leases, request rates and logging.
// It is for a spec's Flags, where every pointer of the config is set. A field that is nil gets no flag.
func (m *Manager) AddFlags(fs *pflag.FlagSet) {
	if m.LeaderElection != nil {
		addElectionFlags(fs, m.LeaderElection)
	}
	if m.Metrics != nil {
		m.Metrics.addFlags(fs)
	}
	if m.Health != nil {
		address := &m.Health.HealthProbeBindAddress
		bind(fs.StringVar, address, "health-probe-bind-address", "the `address` for liveness and readiness probes, or 0 for none")
	}
	bind(fs.StringVar, m.PprofBindAddress, "pprof-bind-address", "the `address` for Go's profiles, which anyone there may read")
	if m.Webhook != nil {
		m.Webhook.addFlags(fs)
	}
	if m.TLS != nil {
		bind(fs.BoolVar, &m.TLS.EnableHTTP2, "enable-http2", "offer HTTP/2 on the metrics and webhook servers")
	}
	if m.ClientConnection != nil {
		m.ClientConnection.addFlags(fs)
	}
	if m.Logging != nil {
		m.Logging.addFlags(fs)
	}
}

// bind defines a flag whose default is its field's value, if there is such a field.
func bind[T any](define func(field *T, name string, value T, usage string), field *T, name, usage string) {
	if field != nil {
		define(field, name, *field, usage)
	}
}

func addElectionFlags(fs *pflag.FlagSet, e *configv1alpha1.LeaderElectionConfiguration) {
	const prefix = "leader-elect-"
	bind(fs.BoolVar, e.LeaderElect, "leader-elect", "run the controllers in one replica at a time")
	bind(fs.DurationVar, &e.LeaseDuration.Duration, prefix+"lease-duration", "how long the others wait for a silent leader")
	bind(fs.DurationVar, &e.RenewDeadline.Duration, prefix+"renew-deadline", "how long the leader tries to renew, before it stops")
	bind(fs.DurationVar, &e.RetryPeriod.Duration, prefix+"retry-period", "the time between tries to take or renew the lease")
	bind(fs.StringVar, &e.ResourceLock, prefix+"resource-lock", "the `kind` of lock")
	bind(fs.StringVar, &e.ResourceName, prefix+"resource-name", "the `name` of the lease")
	bind(fs.StringVar, &e.ResourceNamespace, prefix+"resource-namespace", "the `namespace` of the lease (default the pod's)")
}

func (m *Metrics) addFlags(fs *pflag.FlagSet) {
	bind(fs.StringVar, &m.BindAddress, "metrics-bind-address", "the `address` for metrics and /configz, or 0 for none")
	bind(fs.BoolVar, m.Secure, "metrics-secure", "serve metrics by HTTPS, to authorized callers (default true, except on loopback)")
	addCertificateFlags(fs, "metrics", &m.CertDir, &m.CertName, &m.KeyName)
}

func (w *Webhook) addFlags(fs *pflag.FlagSet) {
	bind(fs.IntVar, w.Port, "webhook-port", "the `port` of the webhook server")
	addCertificateFlags(fs, "webhook", &w.CertDir, &w.CertName, &w.KeyName)
}

func addCertificateFlags(fs *pflag.FlagSet, server string, folder, certificate, key *string) {
	bind(fs.StringVar, folder, server+"-cert-path", "the `folder` of the "+server+" server's certificate and key")
	bind(fs.StringVar, certificate, server+"-cert-name", "the certificate's `file` in that folder, if not tls.crt")
	bind(fs.StringVar, key, server+"-cert-key", "the key's `file` in that folder, if not tls.key")
}

func (c *ClientConnection) addFlags(fs *pflag.FlagSet) {
	bind(fs.Float32Var, c.QPS, "kube-api-qps", "requests a second to the API server, or -1 for no limit")
	bind(fs.Int32Var, c.Burst, "kube-api-burst", "requests that may be sent at once, above that rate")
}

func (l *Logging) addFlags(fs *pflag.FlagSet) {
	bind(fs.StringVar, &l.Format, "logging-format", "the log's `format`: text or json")
	fs.Int32VarP(&l.Verbosity, "v", "v", l.Verbosity, "how much to log: a higher `number` adds detail")
	fs.Var(zapEncoder{format: &l.Format}, "zap-encoder", "--logging-format by zap's names: console or json")
	fs.Var(zapLevel{verbosity: &l.Verbosity}, "zap-log-level", "-v by zap's names: error, info, debug or a number")
}
