package kubelet

import (
	"slices"

	"github.com/componentconfig/componentconfig/kinds/internal/rules"
	"github.com/componentconfig/componentconfig/loader"
)

// checker holds one config, in which a pointer is nil if it is optional, or if the release lacks its field.
type checker struct {
	rules.Rules
	*config
	isWindows bool
}

// check runs each group of rules. A group is in the file of its name.
func (k kubelet) check(config *config, findings *loader.Checker) {
	c := checker{Rules: rules.New(findings, k.release, config.FeatureGates), config: config, isWindows: k.isWindows}
	c.Observability(&c.Logging, c.ShowHiddenMetricsForVersion)
	c.numbers()
	c.userNamespaces()
	c.choices()
	c.olderDropIns()
	c.features()
	c.images()
	c.shutdown()
	c.logs()
	c.splitStreams()
	c.taints()
	c.network()
	c.sysctls()
	c.cgroups()
	c.eviction(k.defaultThresholds())
	c.reserved()
	c.cpu()
	c.topology()
	c.memory()
	if c.isWindows {
		c.windows()
	}
}

// crossFields are the fields that the rules which span fields read. maxPods is left out, so that --fix mends it in a
// lone drop-in: its only such rule is about an idsPerPod in the millions.
var crossFields = slices.Concat(rules.SharedCrossFields, []string{
	// features
	"memorySwap.swapBehavior", "memoryReservationPolicy", "memoryThrottlingFactor", "tracing", "cpuCFSQuotaPeriod",
	"crashLoopBackOff.maxContainerRestartPeriod", "enableSystemLogQuery", "enableSystemLogHandler",
	// images
	"imageGCLowThresholdPercent", "imageGCHighThresholdPercent", "imageMinimumGCAge", "imageMaximumGCAge",
	"serializeImagePulls", "maxParallelImagePulls",
	"imagePullCredentialsVerificationPolicy", "preloadedImagesVerificationAllowlist",
	// shutdown
	"shutdownGracePeriod", "shutdownGracePeriodCriticalPods", "shutdownGracePeriodByPodPriority",
	// network and sysctls
	"serverTLSBootstrap", "tlsCertFile", "tlsPrivateKeyFile", "tlsMinVersion", "tlsCipherSuites", "defaultPodSysctls",
	"enableServer", "address", "port", "readOnlyPort",
	// user namespaces
	"userNamespaces",
	// cgroups
	"systemCgroups", "cgroupRoot", "enforceNodeAllocatable", "cgroupsPerQOS", "systemReservedCgroup", "kubeReservedCgroup",
	// eviction
	"evictionHard", "evictionSoft", "evictionSoftGracePeriod", "mergeDefaultEvictionSettings",
	// reserved, cpu, topology and memory
	"kubeReserved", "systemReserved", "reservedSystemCPUs", "cpuManagerPolicy", "cpuManagerPolicyOptions",
	"topologyManagerPolicy", "topologyManagerPolicyOptions", "memoryManagerPolicy", "reservedMemory",
})
