package sections

import "github.com/componentconfig/componentconfig/loader"

// Docs describes the fields of leaderElection, whose type is Kubernetes' and so has no comments that a linter could show.
// Put it in the spec's Docs. The other sections describe themselves.
func Docs() loader.Docs {
	return loader.Docs{
		Descriptions: map[string]string{
			"leaderElection.leaderElect": "leaderElect makes a replica hold a Lease before it runs the controllers. " +
				"Turn it off only if there is never more than one replica.",
			"leaderElection.leaseDuration": "leaseDuration is how long the other replicas wait for a leader that has gone silent. " +
				"It must be longer than renewDeadline.",
			"leaderElection.renewDeadline": "renewDeadline is how long the leader keeps trying to renew its Lease before it exits. " +
				"It must be longer than 1.2 times retryPeriod.",
			"leaderElection.retryPeriod":  "retryPeriod is the pause between two tries to take or to renew the Lease.",
			"leaderElection.resourceLock": "resourceLock is the kind of object that the replicas compete for.",
			"leaderElection.resourceName": "resourceName is the name of the Lease. No other operator in its namespace may use it.",
			"leaderElection.resourceNamespace": "resourceNamespace is the namespace of the Lease. " +
				"The default is that of the operator's pod, so outside a cluster it has to be set.",
		},
		Values: map[string][]string{"leaderElection.resourceLock": {leasesLock}},
		Ranges: map[string]loader.Range{
			"leaderElection.leaseDuration": {Min: "1s", Conditional: true},
			"webhook.port":                 {Max: "65535"},
		},
	}
}
