package kubelet

import (
	"net/url"
	"strings"

	cliflag "k8s.io/component-base/cli/flag"
	netutils "k8s.io/utils/net"
	"k8s.io/utils/ptr"

	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/kinds/internal/rules"
)

// network holds the rules for TLS and for addresses.
func (c checker) network() {
	c.ciphers()
	c.certificate()
	c.addresses()
	c.servers()
	c.runtimeEndpoint("containerRuntimeEndpoint", c.ContainerRuntimeEndpoint)
	c.runtimeEndpoint("imageServiceEndpoint", c.ImageServiceEndpoint)
}

func (c checker) ciphers() {
	const list = "tlsCipherSuites"
	if _, err := cliflag.TLSCurvePreferences(c.TLSCurvePreferences); err != nil {
		c.Invalid("tlsCurvePreferences", nil, err.Error())
	}
	if len(c.TLSCipherSuites) == 0 {
		return
	}
	names := cliflag.TLSCipherPossibleValues()
	for i, name := range c.TLSCipherSuites {
		c.Known(rules.Item(list, i), "cipher suite", name, names)
	}
	if c.TLSMinVersion == "VersionTLS13" {
		const message = list + " has no effect, because the ciphers of TLS 1.3 can't be chosen"
		c.Warn(diag.IgnoredValue, list, message, "remove the list", "tlsMinVersion")
	}
	if ptr.Deref(c.EnableServer, true) && rules.LacksHTTP2Cipher(c.TLSCipherSuites, c.TLSMinVersion) {
		c.Conflict(list, list+" "+rules.NoHTTP2Cipher, rules.AddHTTP2Cipher, "tlsMinVersion")
	}
}

func (c checker) certificate() {
	hasCertificate := c.TLSCertFile != ""
	hasKey := c.TLSPrivateKeyFile != ""
	switch {
	case c.ServerTLSBootstrap:
		c.Gated(true, "serverTLSBootstrap", "RotateKubeletServerCertificate")
	case hasCertificate && !hasKey:
		c.Conflict("tlsCertFile", "tlsCertFile needs tlsPrivateKeyFile", "set both, or neither")
	case hasKey && !hasCertificate:
		c.Conflict("tlsPrivateKeyFile", "tlsPrivateKeyFile needs tlsCertFile", "set both, or neither")
	}
}

func (c checker) addresses() {
	for i, address := range c.ClusterDNS {
		if netutils.ParseIPSloppy(address) != nil {
			continue
		}
		advice := "write an address such as 10.96.0.10"
		if strings.ContainsAny(address, ", ") {
			advice = "give each address an item of its own"
		}
		c.Warn(diag.IgnoredValue, rules.Item("clusterDNS", i), "this is no IP address, so the kubelet skips it", advice)
	}
}

// servers refuses what the kubelet can't listen on, since it exits then.
func (c checker) servers() {
	serves := ptr.Deref(c.EnableServer, true)
	listens := serves || c.ReadOnlyPort > 0
	if listens && netutils.ParseIPSloppy(c.Address) == nil {
		c.Invalid("address", c.Address, "must be an IP address, with no port")
	}
	if serves && c.ReadOnlyPort > 0 && c.ReadOnlyPort == c.Port {
		c.Conflict("readOnlyPort", "readOnlyPort can't be the same as port", "choose another, or 0 for none", "port")
	}
}

// runtimeEndpoint refuses a URL that the kubelet can't dial on Linux. A bare path is taken for a socket's.
func (c checker) runtimeEndpoint(path, endpoint string) {
	if c.isWindows || endpoint == "" || strings.HasPrefix(endpoint, "unix://") {
		return
	}
	parsed, err := url.Parse(endpoint)
	if err == nil && parsed.Scheme != "" && parsed.Scheme != "unix" {
		c.Invalid(path, endpoint, "must be a Unix socket, as in unix:///run/containerd/containerd.sock")
	}
}
