package apiserver

import (
	"net/url"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apiserver/pkg/apis/apiserver"

	"github.com/componentconfig/componentconfig/codecs"
	"github.com/componentconfig/componentconfig/kinds/internal/rules"
	"github.com/componentconfig/componentconfig/loader"
)

// egressNames are the sorts of traffic. The API server takes them in any letter case, so the loader can't judge them.
var egressNames = []string{"controlplane", "cluster", "etcd"}

// EgressSelector describes EgressSelectorConfiguration. Its published validator
// names no lines and reads the host's files, so the rules are written here.
func EgressSelector(kubernetesVersion string) loader.Spec[*apiserver.EgressSelectorConfiguration] {
	return description[*apiserver.EgressSelectorConfiguration]{
		kind:        schema.GroupKind{Group: apiserver.LegacyGroupName, Kind: "EgressSelectorConfiguration"},
		strictSince: 32,
		codecSince:  32,
		fields: codecs.Fields{
			Allowed: map[string][]string{
				"egressSelections.name":                     egressNames,
				"egressSelections.connection.proxyProtocol": {"Direct", "HTTPConnect", "GRPC"},
			},
			Conditional: []string{"egressSelections.name"},
		},
		check:       checkEgress,
		crossFields: []string{"egressSelections"},
	}.spec(kubernetesVersion)
}

func checkEgress(r rules.Rules, c *apiserver.EgressSelectorConfiguration) {
	seen := rules.Seen{}
	for i, selection := range c.EgressSelections {
		at := rules.Item("egressSelections", i)
		name := strings.ToLower(selection.Name)
		r.OneOf(at+".name", name, egressNames...)
		r.Once(seen, at+".name", name)
		checkConnection(r, at+".connection", selection.Connection)
	}
}

func checkConnection(r rules.Rules, at string, connection apiserver.Connection) {
	rules.Chosen(r, at+".proxyProtocol", connection.ProxyProtocol)
	switch connection.ProxyProtocol {
	case apiserver.ProtocolDirect:
		if connection.Transport != nil {
			r.Invalid(at+".transport", nil, "a Direct connection has none")
		}
	case apiserver.ProtocolHTTPConnect, apiserver.ProtocolGRPC:
		checkTransport(r, at+".transport", connection.ProxyProtocol, connection.Transport)
	}
}

func checkTransport(r rules.Rules, at string, protocol apiserver.ProtocolType, transport *apiserver.Transport) {
	switch {
	case transport == nil || transport.UDS == nil && transport.TCP == nil:
		r.Missing(at, "it needs uds, or for HTTPConnect tcp")
	case transport.UDS != nil:
		r.Required(transport.UDS.UDSName != "", at+".uds.udsName")
		if transport.TCP != nil && protocol == apiserver.ProtocolHTTPConnect {
			r.Invalid(at+".tcp", nil, "can't be used along with uds")
		}
	case protocol == apiserver.ProtocolGRPC:
		r.Missing(at+".uds", "GRPC runs only over a Unix socket")
	default:
		checkTCP(r, at+".tcp", transport.TCP)
	}
}

func checkTCP(r rules.Rules, at string, tcp *apiserver.TCPTransport) {
	if _, err := url.Parse(tcp.URL); err != nil {
		r.Invalid(at+".url", tcp.URL, "must be a URL such as https://proxy.example.com:8131")
		return
	}
	tls := tcp.TLSConfig
	switch {
	case strings.HasPrefix(tcp.URL, "http://"):
		// Its validation refuses a tlsConfig here, and its dialer crashes without one.
		r.Invalid(at+".url", tcp.URL, "the API server can't use plain HTTP; use https:// with a tlsConfig, or uds")
	case strings.HasPrefix(tcp.URL, "https://"):
		r.Required(tls != nil && tls.ClientCert != "", at+".tlsConfig.clientCert")
		r.Required(tls != nil && tls.ClientKey != "", at+".tlsConfig.clientKey")
	default:
		r.Invalid(at+".url", tcp.URL, "must start with http:// or https://")
	}
}
