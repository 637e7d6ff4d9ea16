package kubelet

import (
	"fmt"
	"slices"

	cliflag "k8s.io/component-base/cli/flag"

	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/hint"
	"github.com/componentconfig/componentconfig/kinds/internal/release"
	"github.com/componentconfig/componentconfig/kinds/internal/rules"
)

var (
	cgroupDrivers = []string{"cgroupfs", "systemd"}
	taintEffects  = []string{"NoSchedule", "PreferNoSchedule", "NoExecute"}
)

// allowedValues lists the values of the fields that take only a few.
func allowedValues(r *release.Release) map[string][]string {
	return map[string][]string{
		"authorization.mode":        {"Webhook", "AlwaysAllow"},
		"cgroupDriver":              cgroupDrivers,
		"cpuManagerPolicy":          {"none", "static"},
		"enforceNodeAllocatable":    enforceable(r),
		"hairpinMode":               {"promiscuous-bridge", "hairpin-veth", "none"},
		"logging.format":            rules.LogFormats,
		"memoryManagerPolicy":       {"None", "Static"},
		"memoryReservationPolicy":   {"None", "TieredReservation"},
		"memorySwap.swapBehavior":   {"LimitedSwap", "NoSwap"},
		"registerWithTaints.effect": taintEffects,
		"tlsMinVersion":             cliflag.TLSPossibleVersions(),
		"topologyManagerPolicy":     {"none", "best-effort", "restricted", "single-numa-node"},
		"topologyManagerScope":      {"container", "pod"},

		"configMapAndSecretChangeDetectionStrategy": {"Watch", "Cache", "Get"},
		"imagePullCredentialsVerificationPolicy": {
			"NeverVerify", "NeverVerifyPreloadedImages", "NeverVerifyAllowlistedImages", "AlwaysVerify",
		},
	}
}

// choices refuses the settings that a flag has emptied, and a mode that is gone.
func (c checker) choices() {
	rules.Chosen(c.Rules, "authorization.mode", c.Authorization.Mode)
	c.cgroupDriver()
	rules.Chosen(c.Rules, "cpuManagerPolicy", c.CPUManagerPolicy)
	rules.Chosen(c.Rules, "hairpinMode", c.HairpinMode)
	rules.Chosen(c.Rules, "memoryManagerPolicy", c.MemoryManagerPolicy)
	rules.Chosen(c.Rules, "topologyManagerPolicy", c.TopologyManagerPolicy)
	rules.Chosen(c.Rules, "topologyManagerScope", c.TopologyManagerScope)
	rules.Chosen(c.Rules, "configMapAndSecretChangeDetectionStrategy", c.ConfigMapAndSecretChangeDetectionStrategy)
	if c.ContainerRuntimeEndpoint == "" {
		c.Invalid("containerRuntimeEndpoint", "", "must name the runtime's socket")
	}
	if c.RunOnce && c.Since(32) {
		c.Invalid("runOnce", true, "this mode was removed in 1.32")
	}
}

// cgroupDriver warns of an unknown driver. The kubelet only asks whether it is systemd, so it starts with any.
func (c checker) cgroupDriver() {
	if c.isWindows || c.CgroupDriver == "" || slices.Contains(cgroupDrivers, c.CgroupDriver) {
		return
	}
	d := diag.Diagnostic{
		Severity: diag.Warning,
		Code:     diag.SuspectValue,
		Path:     "cgroupDriver",
		Message:  fmt.Sprintf("there is no cgroup driver %q, so the kubelet takes it for cgroupfs", hint.Shorten(c.CgroupDriver)),
		Hint:     "write " + hint.Join(cgroupDrivers, "or"),
	}
	d.Suggestion, _ = hint.Closest(c.CgroupDriver, cgroupDrivers)
	if d.Suggestion != "" {
		d.Hint = hint.DidYouMean(d.Suggestion)
	}
	c.Report(d)
}
