package scheduler

import (
	"fmt"

	"github.com/componentconfig/componentconfig/kinds/internal/rules"
	"github.com/componentconfig/componentconfig/loader"
)

// checker holds one config.
type checker struct {
	rules.Rules
	*config
	// custom names the plugins that this build adds to Kubernetes' own.
	custom []string
}

// check runs each group of rules.
func (s scheduler) check(config *config, findings *loader.Checker) {
	c := checker{Rules: rules.New(findings, s.release, nil), config: config, custom: s.custom}
	c.numbers()
	c.election()
	c.profiles()
	c.extenders()
}

// crossFields are the fields that the rules which span fields read.
var crossFields = []string{
	"podInitialBackoffSeconds", "podMaxBackoffSeconds",
	"leaderElection.leaderElect", "leaderElection.resourceLock",
	"leaderElection.leaseDuration", "leaderElection.renewDeadline", "leaderElection.retryPeriod",
	"profiles.schedulerName", "profiles.plugins", "profiles.pluginConfig",
	"extenders.prioritizeVerb", "extenders.weight", "extenders.bindVerb", "extenders.managedResources.name",
	"extenders.managedResources.ignoredByScheduler",
	"extenders.tlsConfig.insecure", "extenders.tlsConfig.caFile", "extenders.tlsConfig.caData",
	"extenders.tlsConfig.certData", "extenders.tlsConfig.keyData",
}

func (c checker) numbers() {
	rules.AtLeast(c.Rules, "parallelism", c.Parallelism, 1)
	rules.AtLeast(c.Rules, "clientConnection.burst", &c.ClientConnection.Burst, 0)
	rules.AtLeast(c.Rules, "podInitialBackoffSeconds", c.PodInitialBackoffSeconds, 1)
	rules.Between(c.Rules, "percentageOfNodesToScore", c.PercentageOfNodesToScore, 0, 100)

	initial := *c.PodInitialBackoffSeconds
	longest := *c.PodMaxBackoffSeconds
	if longest < initial {
		message := fmt.Sprintf("podMaxBackoffSeconds, %d, can't be below podInitialBackoffSeconds, %d", longest, initial)
		c.Conflict("podMaxBackoffSeconds", message, "", "podInitialBackoffSeconds")
	}
}
