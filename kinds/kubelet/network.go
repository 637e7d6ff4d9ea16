package kubelet

import (
	"regexp"
	"strings"

	cliflag "k8s.io/component-base/cli/flag"
	"k8s.io/component-helpers/node/util/sysctl"
	netutils "k8s.io/utils/net"

	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/kinds/internal/rules"
)

func (c checker) serving() {
	if c.TLSMinVersion != "" {
		rules.OneOf(c.Rules, "tlsMinVersion", c.TLSMinVersion, cliflag.TLSPossibleVersions()...)
	}
	if len(c.TLSCipherSuites) > 0 {
		names := cliflag.TLSCipherPossibleValues()
		for i, name := range c.TLSCipherSuites {
			c.Known(rules.Item("tlsCipherSuites", i), "cipher suite", name, names)
		}
		if c.TLSMinVersion == "VersionTLS13" {
			c.Warn(diag.IgnoredValue, "tlsCipherSuites", "tlsCipherSuites has no effect, because the ciphers of TLS 1.3 can't be chosen", "remove the list", "tlsMinVersion")
		}
	}
	if _, err := cliflag.TLSCurvePreferences(c.TLSCurvePreferences); err != nil {
		c.Invalid("tlsCurvePreferences", nil, err.Error())
	}
	if !c.ServerTLSBootstrap {
		c.Together(c.TLSCertFile == "" || c.TLSPrivateKeyFile != "", "tlsCertFile", "tlsCertFile needs tlsPrivateKeyFile", "set both, or neither")
		c.Together(c.TLSPrivateKeyFile == "" || c.TLSCertFile != "", "tlsPrivateKeyFile", "tlsPrivateKeyFile needs tlsCertFile", "set both, or neither")
	}
	for i, address := range c.ClusterDNS {
		if netutils.ParseIPSloppy(address) == nil {
			hint := "write an address such as 10.96.0.10"
			if strings.ContainsAny(address, ", ") {
				hint = "give each address an item of its own"
			}
			c.Warn(diag.IgnoredValue, rules.Item("clusterDNS", i), "this is no IP address, so the kubelet skips it", hint)
		}
	}
	if netutils.ParseIPSloppy(c.Address) == nil {
		c.Warn(diag.IgnoredValue, "address", "this is no IP address, so the kubelet serves on every interface", "write an IP address, with no port")
	}
}

const sysctlSegment = `[a-z0-9]([-_a-z0-9]*[a-z0-9])?`

var (
	sysctlName    = regexp.MustCompile(`^(` + sysctlSegment + `[./])*` + sysctlSegment + `$`)
	sysctlPattern = regexp.MustCompile(`^(` + sysctlSegment + `[./])*([a-z0-9][-_a-z0-9]*)?[a-z0-9*]$`)
)

func (c checker) sysctls() {
	for i, pattern := range c.AllowedUnsafeSysctls {
		c.sysctl(rules.Item("allowedUnsafeSysctls", i), pattern, sysctlPattern)
	}
	c.Gated(len(c.DefaultPodSysctls) > 0, "defaultPodSysctls", "DefaultPodSysctls")
	seen := map[string]string{}
	for _, name := range rules.Keys(c.DefaultPodSysctls) {
		c.sysctl(rules.Entry("defaultPodSysctls", name), name, sysctlName)
		c.Once(seen, rules.Entry("defaultPodSysctls", name), sysctl.NormalizeName(name))
	}
}

func (c checker) sysctl(path, name string, form *regexp.Regexp) {
	const longest = 253
	if len(name) > longest || !form.MatchString(name) {
		c.Invalid(path, name, "is not the name of a sysctl")
	} else if namespace, _, _ := sysctl.GetNamespace(name); namespace == sysctl.UnknownNamespace {
		c.Invalid(path, name, "a pod can only set net.*, fs.mqueue.* and the kernel's shm, msg and sem settings; set others on the node")
	}
}
