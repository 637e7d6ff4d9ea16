package scheduler

import (
	"slices"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/kinds/internal/flagrules"
	"github.com/componentconfig/componentconfig/kinds/internal/release"
)

// commandLine describes the scheduler's flags in a known release.
func commandLine(kubernetesVersion string) check.CommandLine {
	const useProfiles = "write profiles in a KubeSchedulerConfiguration, and name it with --config"
	return flagrules.Program{
		Name:       release.Scheduler,
		ConfigKind: "KubeSchedulerConfiguration",
		Files: slices.Concat(flagrules.ServingFiles, []string{
			"config", "kubeconfig", "authentication-kubeconfig", "authorization-kubeconfig",
		}),
		IgnoredWithFile: ignoredWithFile,
		Advice: map[string]string{
			"address":            "use --bind-address",
			"port":               "remove it: there is only --secure-port",
			"policy-config-file": useProfiles,
			"policy-configmap":   useProfiles,
		},
		Check: checkFlags,
	}.CommandLine(kubernetesVersion)
}

// fieldsOfIgnored gives the field of each flag that a config file puts out of effect.
var fieldsOfIgnored = map[string]string{
	"profiling":             "enableProfiling",
	"contention-profiling":  "enableContentionProfiling",
	"kubeconfig":            "clientConnection.kubeconfig",
	"kube-api-content-type": "clientConnection.contentType",
	"kube-api-qps":          "clientConnection.qps",
	"kube-api-burst":        "clientConnection.burst",
}

func ignoredWithFile(name string, _ release.Flag) (field string, isIgnored bool) {
	field, isIgnored = fieldsOfIgnored[name]
	return field, isIgnored
}

func checkFlags(c flagrules.Checker) {
	c.ControlPlane()
	c.Between("secure-port", 0, 65535)
	c.AtLeast(0, "kube-api-burst")

	// The flags for leader election go over a file's values, so with a file an absent flag doesn't mean its default.
	if len(c.Setup.Layers) > 0 || !c.Lacks("config") {
		result := *c.Result
		result.Flags.Complete = false
		pass := *c.FlagPass
		pass.Result = &result
		c.FlagPass = &pass
	}
	c.LeaderElection()
	for _, name := range []string{"leader-elect-resource-name", "leader-elect-resource-namespace"} {
		flag, isKnown := c.Known(name)
		if isKnown && flag.Value == "" && c.IsOn("leader-elect", true) {
			c.Invalid(flag, "it can't be empty")
		}
	}
}
