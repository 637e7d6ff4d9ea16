package apiserver_test

import (
	"testing"

	"github.com/componentconfig/componentconfig/kinds/apiserver"
	"github.com/componentconfig/componentconfig/kinds/internal/kindtest"
)

func TestCommandLine(t *testing.T) {
	const (
		aes256   = "--tls-cipher-suites=TLS_ECDHE_RSA_WITH_AES_256_GCM_SHA384"
		noLimits = "--max-requests-inflight=0 --max-mutating-requests-inflight=0"
		oidc     = "--oidc-issuer-url=https://a --oidc-client-id=b"
	)
	kindtest.RunFlags(t, apiserver.Kind(), []kindtest.FlagCase{
		{Flags: "--authorization-mode=Node,RBAC --enable-admission-plugins=NodeRestriction --runtime-config=api/all=true"},
		{Flags: "kube-apiserver --v=2", Want: "error --v", Says: "--etcd-servers"},
		{Flags: "kube-apiserver --v=2 $MORE"},
		{Flags: aes256, Want: "error --tls-cipher-suites", Says: "HTTP/2"},
		{Flags: aes256 + " --tls-cipher-suites=TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256"},
		{Flags: aes256 + " --tls-min-version=VersionTLS13"},
		{Flags: aes256 + " --disable-http2-serving"},
		{Flags: aes256, IsPart: true},
		{Flags: noLimits, Want: "error --max-requests-inflight"},
		{Flags: noLimits + " --enable-priority-and-fairness=false"},
		{Flags: "--max-requests-inflight=0"},
		{Flags: "--request-timeout=0", Want: "error --request-timeout"},
		{Flags: oidc + " --oidc-signing-algs=RS256,ES512"},
		{Flags: oidc + " --oidc-signing-algs=RS256,HS256", Want: "error --oidc-signing-algs"},
		{Flags: "--authentication-token-webhook-version=v2"},
		{
			Flags: "--authentication-token-webhook-version=v2 --authentication-token-webhook-config-file=/a",
			Want:  "error --authentication-token-webhook-version",
		},
		{
			Flags: "--authorization-mode=Webhook --authorization-webhook-config-file=/a --authorization-webhook-version=v1alpha1",
			Want:  "error --authorization-webhook-version",
		},
		{Flags: "--enable-admission-plugins=EventRateLimit", Want: "error --enable-admission-plugins", Says: "needs a config"},
		{Flags: "--enable-admission-plugins=ImagePolicyWebhook", Want: "error --enable-admission-plugins"},
		{Flags: "--enable-admission-plugins=ImagePolicyWebhook --admission-control-config-file=/a"},
		{Flags: "--enable-admission-plugins=EventRateLimit", IsPart: true},
		{Release: "1.30", Flags: "--goaway-chance=1"},
		{Release: "1.31", Flags: "--goaway-chance=1", Want: "error --goaway-chance"},
		{Flags: "--cors-allowed-origins=^https://a$ --strict-transport-security-directives=max-age=1,preload"},
		{Flags: "--cors-allowed-origins=.*", Want: "error --cors-allowed-origins", Says: "starts and ends"},
		{Flags: "--strict-transport-security-directives=max-age", Want: "error --strict-transport-security-directives"},
		{Flags: "--watch-cache-sizes=pods#0,secrets", Want: "error --watch-cache-sizes"},
		{Flags: "--watch-cache-sizes=secrets --watch-cache=false"},
		{Flags: "--audit-policy-file=/a --audit-log-path=- --audit-log-batch-max-size=0"},
		{
			Flags: "--audit-policy-file=/a --audit-webhook-config-file=/b --audit-webhook-batch-max-size=0",
			Want:  "error --audit-webhook-batch-max-size",
		},
		{
			Flags: "--audit-policy-file=/a --audit-log-path=- --audit-log-truncate-max-batch-size=1000",
			Want:  "error --audit-log-truncate-max-batch-size",
		},
		{Flags: "--oidc-issuer-url=https://a?b --oidc-client-id=a", Want: "error --oidc-issuer-url"},
		{Flags: "--allow-metric-labels=a,b=c"},
		{Flags: "--allow-metric-labels=a=c", Want: "error --allow-metric-labels"},
		{Release: "1.35", Flags: "--disabled-metrics=a-b"},
		{Release: "1.36", Flags: "--disabled-metrics=a-b", Want: "error --disabled-metrics"},
		{
			Release: "1.30",
			Flags:   "--cloud-provider=gce",
			Want:    "warning --cloud-provider; error --cloud-provider",
		},
		{Release: "1.30", Flags: "--cloud-provider=gce $MORE", Want: "warning --cloud-provider"},
		{Release: "1.31", Flags: "--cloud-provider=gce $MORE", Want: "warning --cloud-provider; error --cloud-provider"},
		{Release: "1.32", Flags: "--cloud-provider=external", Want: "warning --cloud-provider"},
		{Release: "1.33", Flags: "--cloud-provider=external", Want: "error --cloud-provider", Says: "removed in 1.33"},
		{
			Flags: "--enable-admission-plugins=PodSecurityPolicy",
			Want:  "error --enable-admission-plugins",
			Says:  "removed in 1.25",
		},
		{Release: "1.38", Flags: "--enable-admission-plugins=Future", Want: "warning --enable-admission-plugins"},
		{Flags: "--runtime-config=eventratelimit.admission.k8s.io/v1alpha1=true", Want: "error --runtime-config"},
		{
			Release: "1.33",
			Flags:   "--runtime-config=resource.k8s.io/v1",
			Want:    "error --runtime-config",
			Says:    "added in 1.34",
		},
		{Flags: "--oidc-issuer-url=https://a.test", Want: "error --oidc-issuer-url", Says: "--oidc-client-id"},
		{Flags: "--oidc-issuer-url=https://a.test", IsPart: true},
		{Flags: "--oidc-issuer-url=https://a.test --oidc-client-id=$ID --oidc-required-claim=a=b,c"},
		{
			Flags: "--oidc-issuer-url=https://a.test --oidc-clientid=a",
			Want:  "error --oidc-clientid",
			Says:  "--oidc-client-id",
		},
		{
			Flags:  "--authentication-config=/a --oidc-client-id=$ID",
			IsPart: true,
			Want:   "error --oidc-client-id",
			Says:   "--authentication-config",
		},
		{Flags: "--authorization-config=/a --authorization-mode=RBAC", IsPart: true, Want: "error --authorization-mode"},
		{
			Flags:  "--authorization-mode=RBAC --authorization-mode=RBAC",
			IsPart: true,
			Want:   "error --authorization-mode",
			Says:   "twice",
		},
		{Flags: "--authorization-mode=Webhook", Want: "error --authorization-mode"},
		{Flags: "--audit-log-path=-", Want: "warning --audit-log-path", Says: "no audit policy"},
		{
			Release: "1.30",
			Flags:   "--service-cluster-ip-range=10.0.0.0/8",
			Want:    "error --service-cluster-ip-range",
			Says:    "/12",
		},
		{Flags: "--service-cluster-ip-range=10.0.0.0/8"},
	})
}
