package kubelet

import (
	"regexp"

	"k8s.io/component-helpers/node/util/sysctl"

	"github.com/componentconfig/componentconfig/kinds/internal/lazy"
	"github.com/componentconfig/componentconfig/kinds/internal/rules"
)

const (
	sysctlSegment = `[a-z0-9]([-_a-z0-9]*[a-z0-9])?`
	longestSysctl = 253
)

var (
	sysctlName = lazy.Regexp(`^(` + sysctlSegment + `[./])*` + sysctlSegment + `$`)
	// sysctlPattern is a name that may end in a star.
	sysctlPattern = lazy.Regexp(`^(` + sysctlSegment + `[./])*([a-z0-9][-_a-z0-9]*)?[a-z0-9*]$`)
)

// sysctls holds the rules for the kernel settings that pods may have.
func (c checker) sysctls() {
	for i, pattern := range c.AllowedUnsafeSysctls {
		c.sysctl(rules.Item("allowedUnsafeSysctls", i), pattern, sysctlPattern())
	}
	if c.isWindows {
		return // it refuses all default sysctls
	}
	c.Gated(len(c.DefaultPodSysctls) > 0, "defaultPodSysctls", "DefaultPodSysctls")
	seen := rules.Seen{}
	for _, name := range rules.Keys(c.DefaultPodSysctls) {
		at := rules.Entry("defaultPodSysctls", name)
		c.sysctl(at, name, sysctlName())
		c.Once(seen, at, sysctl.NormalizeName(name))
	}
}

func (c checker) sysctl(path, name string, form *regexp.Regexp) {
	if len(name) > longestSysctl || !form.MatchString(name) {
		c.Invalid(path, name, "is not the name of a sysctl")
		return
	}
	namespace, _, _ := sysctl.GetNamespace(name)
	if namespace == sysctl.UnknownNamespace {
		c.Invalid(path, name, "a pod can only set net.*, fs.mqueue.* and the kernel's shm, msg and sem settings; "+
			"set others on the node")
	}
}
