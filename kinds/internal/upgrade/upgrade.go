// Package upgrade holds what an upgrade needs to know of the components, beyond their verdicts.
package upgrade

import (
	"slices"
	"strconv"
	"strings"

	proxyconfig "k8s.io/kube-proxy/config/v1alpha1"
	kubeletconfig "k8s.io/kubelet/config/v1beta1"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/gates"
	"github.com/componentconfig/componentconfig/kinds/internal/release"
)

// Complete returns a component's kind with Gates, FlagDefaults and IsIdle filled in. The name is as package release has it.
func Complete(component string, kind check.Kind) check.Kind {
	kind.Gates = func(res *check.Result) gates.State { return gatesOf(component, res) }
	kind.FlagDefaults = func(res *check.Result) map[string]string { return flagDefaultsOf(component, res) }
	kind.IsIdle = func(version string, flag check.Flag) bool { return isIdle(component, version, flag) }
	return kind
}

func gatesOf(component string, res *check.Result) gates.State {
	r, err := release.Get(res.Target.Release)
	set, areKnown := gatesSetBy(res)
	if err != nil || !areKnown {
		return gates.State{}
	}
	return r.Command(component).Release.With(set).State
}

// gatesSetBy returns the gates that a setup sets. It is false if those, or the defaults of the rest, aren't known.
func gatesSetBy(res *check.Result) (map[string]bool, bool) {
	switch config := res.Config.(type) {
	case *kubeletconfig.KubeletConfiguration:
		return config.FeatureGates, true
	case *proxyconfig.KubeProxyConfiguration:
		return config.FeatureGates, true
	}
	// A component that acts as another release has the defaults of that.
	if len(res.Flags.Get("emulated-version")) > 0 {
		return nil, false
	}
	set := map[string]bool{}
	for _, flag := range res.Flags.Get("feature-gates") {
		if flag.Unknown {
			return nil, false
		}
		for item := range strings.SplitSeq(flag.Value, ",") {
			name, value, _ := strings.Cut(item, "=")
			isOn, err := strconv.ParseBool(strings.TrimSpace(value))
			if err == nil {
				set[strings.TrimPrefix(strings.TrimSpace(name), "kube:")] = isOn
			}
		}
	}
	return set, true
}

func flagDefaultsOf(component string, res *check.Result) map[string]string {
	r, err := release.Get(res.Target.Release)
	if err != nil {
		return nil
	}
	isFile := func(flag check.Flag) bool { return flag.Unknown || flag.Value != "" && flag.Value != "-" }
	hasAuditFile := slices.ContainsFunc(res.Flags.Get("audit-log-path"), isFile)

	defaults := map[string]string{}
	for name, flag := range r.Command(component).Flags {
		isOfAuditFile := strings.HasPrefix(name, "audit-log-max")
		if flag.Default != "" && (hasAuditFile || !isOfAuditFile) {
			defaults[name] = flag.Default
		}
	}
	return defaults
}

// idleFlag is a flag that did nothing for some time before it was removed.
type idleFlag struct {
	component, name string
	// since is the minor number of the first release in which it is idle. Zero means all that are known.
	since int
	// values are those with which it is idle. None means any.
	values []string
}

// withoutCloudProviders is the minor number of the first release that has no cloud provider built in.
const withoutCloudProviders = 31

var idleFlags = []idleFlag{
	{component: release.Kubelet, name: "pod-infra-container-image"},
	{component: release.Kubelet, name: "iptables-drop-bit"},
	{component: release.Kubelet, name: "iptables-masquerade-bit"},
	{component: release.Kubelet, name: "keep-terminated-pod-volumes", values: []string{"false"}},
	{component: release.Kubelet, name: "register-schedulable", values: []string{"true"}},
	{component: release.Kubelet, name: "cloud-config", since: withoutCloudProviders},
	{component: release.Proxy, name: "proxy-port-range"},
	{component: release.APIServer, name: "cloud-config", since: withoutCloudProviders},
	{component: release.APIServer, name: "cloud-provider", since: withoutCloudProviders, values: []string{"", "external"}},
	{component: release.ControllerManager, name: "horizontal-pod-autoscaler-downscale-delay"},
	{component: release.ControllerManager, name: "horizontal-pod-autoscaler-upscale-delay"},
	{component: release.ControllerManager, name: "volume-host-allow-local-loopback"},
	{component: release.ControllerManager, name: "volume-host-cidr-denylist"},
}

func isIdle(component, version string, flag check.Flag) bool {
	r, err := release.Get(version)
	if err != nil {
		return false
	}
	return slices.ContainsFunc(idleFlags, func(idle idleFlag) bool {
		hasIdleValue := idle.values == nil || !flag.Unknown && slices.Contains(idle.values, flag.Value)
		return idle.component == component && idle.name == flag.Name && r.Since(idle.since) && hasIdleValue
	})
}
