package kubelet_test

import (
	"testing"

	"github.com/componentconfig/componentconfig/kinds/internal/kindtest"
	"github.com/componentconfig/componentconfig/kinds/kubelet"
)

func TestNetwork(t *testing.T) {
	kindtest.Run(t, kubelet.Spec, header, []kindtest.Case{
		{Body: "tlsCertFile: a", Want: "error tlsCertFile"},
		{Body: "tlsPrivateKeyFile: a", Want: "error tlsPrivateKeyFile"},
		{Body: "tlsCertFile: a\nserverTLSBootstrap: true"},
		{Body: "tlsMinVersion: TLS12", Want: "error tlsMinVersion"},
		{Body: "tlsCipherSuites: [AES]", Want: "error tlsCipherSuites[0]"},
		{Body: "tlsCipherSuites: [TLS_AES_128_GCM_SHA256]\ntlsMinVersion: VersionTLS13", Want: "warning tlsCipherSuites"},
		{Body: "tlsCipherSuites: [TLS_ECDHE_RSA_WITH_AES_256_GCM_SHA384]", Want: "error tlsCipherSuites"},
		{Body: "tlsCipherSuites: [TLS_ECDHE_RSA_WITH_AES_256_GCM_SHA384]\nenableServer: false"},
		{Body: "tlsCipherSuites: [TLS_ECDHE_RSA_WITH_AES_256_GCM_SHA384, TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256]"},
		{Body: "clusterDNS: ['10.0.0.1,10.0.0.2']", Want: "warning clusterDNS[0]"},
		{Body: "address: localhost", Want: "error address"},
		{Body: "address: localhost\nenableServer: false"},
		{Body: "readOnlyPort: 10250", Want: "error readOnlyPort"},
		{Body: "readOnlyPort: 10250\nenableServer: false"},
		{Body: "containerRuntimeEndpoint: /run/crio.sock"},
		{Body: "containerRuntimeEndpoint: tcp://localhost:1", Want: "error containerRuntimeEndpoint"},
		{Body: "imageServiceEndpoint: http://localhost:1", Want: "error imageServiceEndpoint"},
	})
}
