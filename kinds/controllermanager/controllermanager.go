// Package controllermanager describes the flags of kube-controller-manager, which has no config file.
package controllermanager

import (
	"slices"
	"time"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/kinds/internal/flagrules"
	"github.com/componentconfig/componentconfig/kinds/internal/release"
	"github.com/componentconfig/componentconfig/kinds/internal/upgrade"
)

// Kind describes the controller manager's flags for a [check.Suite].
func Kind() check.Kind {
	return upgrade.Complete(release.ControllerManager, check.Kind{Name: "kube-controller-manager", CommandLine: commandLine})
}

// commandLine describes the flags in a known release.
func commandLine(kubernetesVersion string) check.CommandLine {
	return flagrules.Program{
		Name: release.ControllerManager,
		// The files that only one controller reads aren't listed, since that one may be off.
		Files: slices.Concat(flagrules.ServingFiles, []string{
			"kubeconfig", "authentication-kubeconfig", "authorization-kubeconfig",
		}),
		Choices:  map[string][]string{"cidr-allocator-type": {"RangeAllocator", ""}},
		Sections: map[string]string{controllersFlag: release.ControllerSection},
		Advice: map[string]string{
			"address":                               "use --bind-address",
			"port":                                  "remove it: there is only --secure-port",
			"pod-eviction-timeout":                  "set --default-unreachable-toleration-seconds on the API server instead",
			"experimental-cluster-signing-duration": "use --cluster-signing-duration",
		},
		Check: checkFlags,
	}.CommandLine(kubernetesVersion)
}

func checkFlags(c flagrules.Checker) {
	c.ControlPlane()
	c.Between("secure-port", 0, 65535)
	c.LeaderElection()
	c.CloudProvider()
	checkControllers(c)
	checkNumbers(c)
	checkSigners(c)
	checkNodeRanges(c)
}

func checkNumbers(c flagrules.Checker) {
	c.AtLeast(1,
		"concurrent-cron-job-syncs", "concurrent-daemonset-syncs", "concurrent-device-taint-eviction-syncs",
		"concurrent-ephemeralvolume-syncs", "concurrent-horizontal-pod-autoscaler-syncs", "concurrent-job-syncs",
		"concurrent-resourceclaim-syncs", "concurrent-statefulset-syncs")
	c.Between("concurrent-service-endpoint-syncs", 1, 50)
	c.Between("mirroring-concurrent-service-endpoint-syncs", 1, 50)
	c.Between("max-endpoints-per-slice", 1, 1000)
	c.Between("mirroring-max-endpoints-per-subset", 1, 1000)
	c.LastsAtLeast(time.Second, "attach-detach-reconcile-sync-period")
}

// checkSigners holds the rules for the certificate authorities: one for all signers, or else one for each.
func checkSigners(c flagrules.Checker) {
	shared, hasShared := c.Filled("cluster-signing-cert-file")
	if !hasShared {
		shared, hasShared = c.Filled("cluster-signing-key-file")
	}
	for _, signer := range []string{"kubelet-serving", "kubelet-client", "kube-apiserver-client", "legacy-unknown"} {
		pair := []string{"cluster-signing-" + signer + "-cert-file", "cluster-signing-" + signer + "-key-file"}
		c.Together(pair[0], pair[1])
		for _, name := range pair {
			if own, ok := c.Filled(name); ok && hasShared {
				c.Exclude(own, shared, "give each signer its own files, and make the shared ones empty")
			}
		}
	}
}
