package kubelet

import (
	"net/url"
	"slices"
	"strings"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/codecs"
	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/kinds/internal/lazy"
	"github.com/componentconfig/componentconfig/kinds/internal/release"
	"github.com/componentconfig/componentconfig/kinds/internal/rules"
	"github.com/componentconfig/componentconfig/loader"
)

// windowsBuild describes the kubelet's build for Windows.
func windowsBuild() *check.Windows {
	return &check.Windows{
		Spec:  func(kubernetesVersion string) loader.AnySpec { return spec(kubernetesVersion, true) },
		Flags: []string{"windows-service", "windows-priorityclass"},
	}
}

// affinityGate turns on the CPU, memory and topology managers on Windows.
const affinityGate = "WindowsCPUAndMemoryAffinity"

// windowsThresholds returns the default of evictionHard.
func windowsThresholds(r *release.Release) map[string]string {
	memory := "100Mi"
	if r.Since(31) {
		memory = "500Mi"
	}
	return map[string]string{"memory.available": memory, "nodefs.available": "10%", "imagefs.available": "15%"}
}

func windowsFields(r *release.Release) codecs.Fields {
	f := fields(r)
	f.RelativePath = nil // this machine may not know C:\k for an absolute path
	delete(f.Allowed, "cgroupDriver")
	f.Allowed["memoryManagerPolicy"] = []string{"None", "BestEffort"}
	f.Conditional = []string{"cpuManagerPolicy", "memoryManagerPolicy"}
	return f
}

// windows holds the rules that only the build for Windows has.
func (c checker) windows() {
	c.windowsCgroups()
	c.windowsEndpoint("containerRuntimeEndpoint", c.ContainerRuntimeEndpoint)
	c.windowsEndpoint("imageServiceEndpoint", c.ImageServiceEndpoint)
	c.windowsSignals("evictionHard", c.EvictionHard)
	c.windowsSignals("evictionSoft", c.EvictionSoft)

	c.refuseOnWindows(c.SingleProcessOOMKill != nil, "singleProcessOOMKill")
	c.refuseOnWindows(c.UserNamespaces != nil, "userNamespaces")
	c.refuseOnWindows(len(c.DefaultPodSysctls) > 0, "defaultPodSysctls")

	const shutdownGate = "WindowsGracefulNodeShutdown"
	c.ignoredWithout(shutdownGate, c.ShutdownGracePeriod.Duration > 0, "shutdownGracePeriod")
	c.ignoredWithout(shutdownGate, len(c.ShutdownGracePeriodByPodPriority) > 0, "shutdownGracePeriodByPodPriority")
	c.ignoredWithout(affinityGate, c.CPUManagerPolicy != "none", "cpuManagerPolicy")
	c.ignoredWithout(affinityGate, c.MemoryManagerPolicy != "None", "memoryManagerPolicy")
	c.ignoredWithout(affinityGate, c.TopologyManagerPolicy != "none", "topologyManagerPolicy")
	if c.hasManagers() {
		c.Allowed("cpuManagerPolicy")
		c.Allowed("memoryManagerPolicy")
	}
}

// hasManagers reports whether the kubelet runs the CPU, memory and topology managers, which read their own settings.
func (c checker) hasManagers() bool { return !c.isWindows || c.Gates.On(affinityGate) }

func (c checker) refuseOnWindows(isUsed bool, path string) {
	if isUsed {
		message := path + " is refused on Windows"
		c.Report(diag.Diagnostic{Code: diag.InvalidValue, Path: path, Message: message, Hint: "remove it"})
	}
}

func (c checker) ignoredWithout(gate string, isUsed bool, path string) {
	if !isUsed || c.Gates.On(gate) || c.Partial() {
		return
	}
	advice := "turn the gate on, or remove the setting"
	if absence := c.Release.Absence(release.GateSection, gate); absence != "" {
		advice = "the gate " + absence
	}
	c.Warn(diag.IgnoredValue, path, path+" has no effect on Windows without the feature gate "+gate, advice)
}

func (c checker) windowsCgroups() {
	if !c.Since(31) {
		c.refuseCgroups(*c.CgroupsPerQOS, "cgroupsPerQOS", "false")
		c.refuseCgroups(len(c.EnforceNodeAllocatable) > 0, enforced, "[]")
		return
	}
	if *c.CgroupsPerQOS && c.IsSet("cgroupsPerQOS") {
		c.Warn(diag.IgnoredValue, "cgroupsPerQOS", "cgroupsPerQOS is ignored, because Windows has no cgroups", "remove it")
	}
	isEnforced := slices.ContainsFunc(c.EnforceNodeAllocatable, func(value string) bool { return value != "none" })
	if isEnforced && c.IsSet(rules.Item(enforced, 0)) {
		c.Warn(diag.IgnoredValue, enforced, enforced+" is ignored, because Windows has no cgroups", "write [none]")
	}
}

// refuseCgroups refuses a setting whose default is refused too. That is mostly turned off by a flag, which may not be seen.
func (c checker) refuseCgroups(isUsed bool, path, off string) {
	advice := "write " + path + ": " + off
	switch {
	case !isUsed:
	case c.IsSet(path):
		c.Conflict(path, path+" must be off on Windows before 1.31", advice)
	case !c.Partial():
		c.Warn(diag.SuspectValue, path, "before 1.31 the kubelet won't start on Windows unless a flag turns "+path+" off", advice)
	}
}

// windowsEndpoint refuses a socket of Linux. It passes over the default, which a flag that isn't
// seen mostly replaces, and over a host's own endpoint, since the host has another for Windows.
func (c checker) windowsEndpoint(path, endpoint string) {
	setAt := c.Origin(path).Position
	isUsers := setAt.Line > 0 || setAt.Flag != ""
	if endpoint == "" || !isUsers {
		return
	}
	parsed, err := url.Parse(strings.ReplaceAll(endpoint, `\`, "/"))
	if err != nil || parsed.Scheme != "npipe" && parsed.Scheme != "tcp" {
		const advice = "write one such as npipe:////./pipe/containerd-containerd"
		c.Conflict(path, path+" must be an npipe or a tcp endpoint on Windows", advice)
	}
}

func (c checker) windowsSignals(path string, thresholds map[string]string) {
	for _, signal := range rules.Keys(thresholds) {
		isUnmeasured := strings.HasSuffix(signal, ".inodesFree") || signal == "pid.available"
		if isUnmeasured && !disables(thresholds[signal]) {
			message := "this threshold is never reached, because " + signal + " isn't measured on Windows"
			c.Warn(diag.IgnoredValue, rules.Entry(path, signal), message, "remove it")
		}
	}
}

// volume matches a drive, or the first slash of a share such as //host/logs.
var volume = lazy.Regexp(`^(?:[A-Za-z]:|/)(/)`)

// asUnixPath returns a path of Windows in the form that the same rules hold for.
func asUnixPath(name string) string {
	return volume().ReplaceAllString(strings.ReplaceAll(name, `\`, "/"), "$1")
}
