package operator

import (
	"cmp"
	"maps"
	"net/http"
	"time"

	"k8s.io/client-go/rest"
	"k8s.io/client-go/util/flowcontrol"
	configv1alpha1 "k8s.io/component-base/config/v1alpha1"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/config"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	metricsserver "sigs.k8s.io/controller-runtime/pkg/metrics/server"

	"github.com/componentconfig/componentconfig/operator/sections"
)

// Apply lays a loaded config over a manager's options and its connection to the API server. What the config leaves
// unset stays as the program has it, so set the scheme, TLSOpts and the like first. On an error nothing is changed.
//
// The connection may be nil, and then clientConnection has no effect. A WebhookServer
// that is there already keeps its other options, but must be one of webhook.NewServer.
func Apply(m *sections.Manager, options *manager.Options, connection *rest.Config) error {
	// The options must not share a map or a pointer with a config that other goroutines read.
	m = m.DeepCopy()
	if err := applyServers(m, options); err != nil {
		return err
	}
	if m.LeaderElection != nil {
		applyElection(m.LeaderElection, options)
	}
	if m.Cache != nil {
		applyCache(m.Cache, &options.Cache)
	}
	if m.Controller != nil {
		applyController(m.Controller, &options.Controller)
	}
	if m.GracefulShutdownTimeout != nil {
		options.GracefulShutdownTimeout = &m.GracefulShutdownTimeout.Duration
	}
	if m.Logging != nil && connection != nil {
		connection.Wrap(logRequestsLater)
	}
	if m.ClientConnection != nil && connection != nil {
		applyRate(m.ClientConnection, options, connection)
	}
	return nil
}

// override sets an option to a value of the config, unless that is unset.
func override[T comparable](option *T, value T) { *option = cmp.Or(value, *option) }

func overrideDuration(option **time.Duration, value time.Duration) {
	if value != 0 {
		*option = &value
	}
}

func applyElection(e *configv1alpha1.LeaderElectionConfiguration, options *manager.Options) {
	if e.LeaderElect != nil {
		options.LeaderElection = *e.LeaderElect
	}
	override(&options.LeaderElectionResourceLock, e.ResourceLock)
	override(&options.LeaderElectionID, e.ResourceName)
	override(&options.LeaderElectionNamespace, e.ResourceNamespace)
	overrideDuration(&options.LeaseDuration, e.LeaseDuration.Duration)
	overrideDuration(&options.RenewDeadline, e.RenewDeadline.Duration)
	overrideDuration(&options.RetryPeriod, e.RetryPeriod.Duration)
}

func applyCache(c *sections.Cache, options *cache.Options) {
	if len(c.Namespaces) > 0 {
		namespaces := map[string]cache.Config{}
		for _, name := range c.Namespaces {
			// The program may have given a namespace selectors of its own.
			namespaces[name] = options.DefaultNamespaces[name]
		}
		options.DefaultNamespaces = namespaces
	}
	if c.SyncPeriod != nil {
		options.SyncPeriod = &c.SyncPeriod.Duration
	}
}

func applyController(c *sections.Controller, options *config.Controller) {
	if len(c.GroupKindConcurrency) > 0 {
		merged := map[string]int{}
		maps.Copy(merged, options.GroupKindConcurrency)
		maps.Copy(merged, c.GroupKindConcurrency)
		options.GroupKindConcurrency = merged
	}
	override(&options.MaxConcurrentReconciles, c.MaxConcurrentReconciles)
	override(&options.RecoverPanic, c.RecoverPanic)
	if c.CacheSyncTimeout != nil {
		options.CacheSyncTimeout = time.Duration(*c.CacheSyncTimeout)
	}
}

func applyRate(c *sections.ClientConnection, options *manager.Options, connection *rest.Config) {
	unchanged := rest.CopyConfig(connection)
	if c.Burst != nil {
		connection.Burst = int(*c.Burst)
	}
	if c.QPS == nil {
		return
	}
	connection.QPS = *c.QPS
	if connection.QPS < 0 {
		connection.RateLimiter = nil
		return
	}

	// With QPS alone, each kind's client would get a limiter of its own, and the operator many times the rate.
	qps := cmp.Or(connection.QPS, rest.DefaultQPS)
	burst := cmp.Or(connection.Burst, rest.DefaultBurst)
	connection.RateLimiter = flowcontrol.NewTokenBucketRateLimiter(qps, burst)
	// If renewals waited in the same line, a busy leader would lose its lease.
	options.LeaderElectionConfig = cmp.Or(options.LeaderElectionConfig, unchanged)
	if options.Metrics.FilterProvider != nil {
		// The filter asks the API server about each caller. In the same line, anyone could hold up the controllers.
		limiter := flowcontrol.NewTokenBucketRateLimiter(qps, burst)
		options.Metrics.FilterProvider = withLimiter(options.Metrics.FilterProvider, limiter)
	}
}

type filterProvider = func(*rest.Config, *http.Client) (metricsserver.Filter, error)

// withLimiter returns a provider whose filter has another limiter than the manager's.
func withLimiter(provide filterProvider, limiter flowcontrol.RateLimiter) filterProvider {
	return func(connection *rest.Config, client *http.Client) (metricsserver.Filter, error) {
		own := rest.CopyConfig(connection)
		own.RateLimiter = limiter
		return provide(own, client)
	}
}
