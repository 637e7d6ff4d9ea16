package apiserver

import (
	"strings"

	"k8s.io/apiserver/pkg/apis/apiserver"

	"github.com/componentconfig/componentconfig/codecs"
	"github.com/componentconfig/componentconfig/kinds/internal/rules"
	"github.com/componentconfig/componentconfig/loader"
)

// EgressSelector describes EgressSelectorConfiguration. Its published validator
// names no lines and reads the host's files, so the rules are written here.
func EgressSelector(kubernetesVersion string) loader.Spec[*apiserver.EgressSelectorConfiguration] {
	return spec(kubernetesVersion, apiserver.LegacyGroupName, 32, codecs.Fields{}, func(r rules.Rules, c *apiserver.EgressSelectorConfiguration) {
		seen := map[string]string{}
		for i, selection := range c.EgressSelections {
			at, name := rules.Item("egressSelections", i), strings.ToLower(selection.Name)
			rules.OneOf(r, at+".name", name, "controlplane", "cluster", "etcd")
			r.Once(seen, at+".name", name)
			checkConnection(r, at+".connection.", selection.Connection)
		}
	})
}

func checkConnection(r rules.Rules, at string, c apiserver.Connection) {
	if !rules.OneOf(r, at+"proxyProtocol", c.ProxyProtocol, "Direct", "HTTPConnect", "GRPC") {
		return
	}
	at, t := at+"transport", c.Transport
	switch {
	case c.ProxyProtocol == apiserver.ProtocolDirect:
		r.Must(t == nil, at, nil, "a Direct connection has none")
	case t == nil || t.UDS == nil && t.TCP == nil:
		r.Required(false, at, "it needs uds, or for HTTPConnect tcp")
	case t.UDS != nil:
		r.Required(t.UDS.UDSName != "", at+".uds.udsName", "")
		r.Must(t.TCP == nil || c.ProxyProtocol == apiserver.ProtocolGRPC, at+".tcp", nil, "can't be used along with uds")
	case c.ProxyProtocol == apiserver.ProtocolGRPC:
		r.Required(false, at+".uds", "GRPC runs only over a Unix socket")
	case strings.HasPrefix(t.TCP.URL, "http://"):
		r.Must(t.TCP.TLSConfig == nil, at+".tcp.tlsConfig", nil, "needs an https:// URL")
	case strings.HasPrefix(t.TCP.URL, "https://"):
		tls := t.TCP.TLSConfig
		r.Required(tls != nil && tls.ClientCert != "", at+".tcp.tlsConfig.clientCert", "")
		r.Required(tls != nil && tls.ClientKey != "", at+".tcp.tlsConfig.clientKey", "")
	default:
		r.Invalid(at+".tcp.url", t.TCP.URL, "must start with http:// or https://")
	}
}
