package sections

import (
	"cmp"

	configv1alpha1 "k8s.io/component-base/config/v1alpha1"
)

// leasesLock is the only kind of lock that client-go still has.
const leasesLock = "leases"

// SetDefaults makes every section exist, and fills in what is unset. Call it from the defaulter of each version.
// The lease is the default name of the Lease for leader election, which no other operator may share.
//
// A field whose default is controller-runtime's own stays unset, so a value in the program's manager.Options holds.
func (m *Manager) SetDefaults(lease string) {
	election := ensure(&m.LeaderElection)
	election.ResourceName = cmp.Or(election.ResourceName, lease)
	election.ResourceLock = cmp.Or(election.ResourceLock, leasesLock)
	configv1alpha1.RecommendedDefaultLeaderElectionConfiguration(election)

	metrics := ensure(&m.Metrics)
	metrics.BindAddress = cmp.Or(metrics.BindAddress, ":8443")

	health := ensure(&m.Health)
	health.HealthProbeBindAddress = cmp.Or(health.HealthProbeBindAddress, ":8081")

	webhook := ensure(&m.Webhook)
	webhook.Port = cmp.Or(webhook.Port, new(9443))

	logging := ensure(&m.Logging)
	logging.Format = cmp.Or(logging.Format, TextFormat)

	ensure(&m.TLS)
	ensure(&m.ClientConnection)
	ensure(&m.Cache)
	ensure(&m.Controller)
}

// ensure returns a section, which it makes first if there is none.
func ensure[T any](section **T) *T {
	if *section == nil {
		*section = new(T)
	}
	return *section
}
