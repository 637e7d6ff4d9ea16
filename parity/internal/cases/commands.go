package cases

import (
	"os"
	"regexp"
	"strings"
)

// The choices are words to add to a command line, with "|" between the values of each. In a value,
// $gates, $admission, $apis and $controllers stand for a name from that section of the component's table.

const sharedChoices = `
	--feature-gates=AllAlpha=true|AllBeta=false|Nope=true|apiserveridentity=true|APIServerIdentity=false|APIServerIdentity|` +
	`CPUManagerPolicyOptions=false|CPUManagerPolicyOptions=true|kube:APIServerIdentity=true|other:APIServerIdentity=true|` +
	`DRAConsumableCapacity=false|ClusterTrustBundle=false|PodSecurity=true|LoggingAlphaOptions=true,|APIServerIdentity=maybe
	--logging-format=json|text|xml --vmodule=a=1|a --log_flush_frequency=1s -v=2|x -v2 -vmodule=a=1 ---v=1 --nope stray --
	--feature-gates=$gates=true|$gates=false --feature-gates=$gates=true|$gates=false --feature-gates=$gates=true|$gates=false
	--show-hidden-metrics-for-version=1.29|1.30|1.32|1.33|1.35|1.36 --log-text-split-stream
	--log-json-info-buffer-size=0|1Ki`

const controlPlaneChoices = sharedChoices + `
	--tls-min-version=VersionTLS13|TLS13| --tls-cipher-suites=TLS_AES_128_GCM_SHA256|tls_aes_128_gcm_sha256
	--secure-port=0|443|70000 --requestheader-uid-headers=X-Remote-Uid|X-Other --requestheader-group-headers=a,,b
	--feature-gates=RemoteRequestHeaderUID=false --allow-metric-labels=a,b=c|a=b --disabled-metrics=a|`

const electionChoices = `
	--leader-elect=false --leader-elect-resource-lock=leases|endpoints --leader-elect-lease-duration=5s|10s|60s
	--leader-elect-renew-deadline=2s|15s|40s --leader-elect-retry-period=0s|5s|9s`

var commandChoices = map[string]string{
	"kubelet": sharedChoices + `
		--node-labels=a=b|a|a=b/c|node-role.kubernetes.io/a=|node.kubernetes.io/a=b|kubernetes.io/os=linux|k8s.io/a=b|a/b/c=d|=a
		--register-with-taints=a=b:NoSchedule|a:NoExecute,a=b:NoExecute|a=b|a:Never|a=b=c:NoSchedule|
		--node-ip=192.0.2.1|192.0.2.1,192.0.2.2|192.0.2.1,2001:db8::1|192.0.2.1,::|host
		--eviction-hard=memory.available<1Gi|memory.available=1Gi|nope<1 --kube-reserved=cpu=1|cpu|cpu=x
		--cloud-provider=external|gce --cgroups-per-qos=false
		--enforce-node-allocatable=|none|pods,pods|kube-reserved-compressible
		--kube-reserved-cgroup=/a --runonce --container-log-max-files=1|2 --seccomp-default --fail-cgroupv1=false`,
	"kube-proxy": sharedChoices + `
		--proxy-mode=ipvs|nftables|IPVS| --cluster-cidr=10.0.0.0/16|10.0.0.0/16,10.1.0.0/16|10.0.0.0/16,fd00::/64
		--metrics-bind-address=0.0.0.0|0.0.0.0:1|:1| --detect-local-mode=BridgeInterface|NodeCIDR
		--nodeport-addresses=primary|10.0.0.0/8|x
		--proxy-mode=ipvs|nftables --cluster-cidr= --iptables-sync-period=0s|5s --iptables-min-sync-period=-1s|1m
		--ipvs-sync-period=0s|5s --ipvs-min-sync-period=-1s|1m --healthz-port=1|70000 --healthz-bind-address=|::|[::]:1`,
	"kube-scheduler": controlPlaneChoices + electionChoices,
	"kube-apiserver": controlPlaneChoices + `
		--enable-admission-plugins=NodeRestriction|noderestriction|PodSecurityPolicy|NodeRestriction,
		--disable-admission-plugins=NodeRestriction|ServiceAccount --admission-control=AlwaysAdmit
		--runtime-config=api/all=true|api/all=false|api/all|api/ga=false|v1=true|api/v1/pods=x|api/legacy=x|apps/v1|apps/v9|` +
		`nope.k8s.io/v1=true|apps|apps/v1/Pods|apps/v1/pods=false|flowcontrol.apiserver.k8s.io/v1=false|apps/v1=x
		--enable-priority-and-fairness=false --authorization-mode=Node,RBAC|RBAC|Webhook|ABAC|rbac|
		--authorization-webhook-config-file=/probe/unread --authorization-policy-file=/probe/unread
		--authorization-config=/probe/authorization.yaml --authorization-webhook-version=v1
		--authentication-config=/probe/authentication.yaml --oidc-issuer-url=https://login.test|http://login.test|
		--oidc-client-id=a --oidc-client-id=b --oidc-groups-claim=groups --oidc-required-claim=a=b,c|a
		--service-account-issuer=https://issuer.test|other|:| --service-account-jwks-uri=https://keys.test|http://keys.test
		--service-account-max-token-expiration=0s|30m|24h --audit-log-path=- --audit-log-path=- --audit-log-mode=batch|nope
		--audit-log-format=json|yaml --audit-log-maxage=-1 --audit-log-version=audit.k8s.io/v1beta1
		--service-cluster-ip-range=10.0.0.0/16|10.0.0.0/8|10.0.0.0/30|fd00::/108|10.0.0.0/16,fd00::/64|10.0.0.0/16,10.1.0.0/16
		--feature-gates=UnknownVersionInteroperabilityProxy=false --peer-advertise-port=1
		--endpoint-reconciler-type=none --kubernetes-service-node-port=443|30443 --service-node-port-range=1-1000|1000-1
		--goaway-chance=0.01|0.5 --etcd-servers-overrides=/events#https://192.0.2.2|events --storage-backend=etcd2
		--enable-admission-plugins=$admission --disable-admission-plugins=$admission --runtime-config=$apis=true|$apis=false
		--enable-admission-plugins=$admission --runtime-config=$apis=true|$apis=false --cloud-provider=external|gce
		--cors-allowed-origins=^https://a$|//a(:|a|^a|(|,|//a: --watch-cache=false
		--strict-transport-security-directives=max-age=1,preload|includeSubDomains|max-age|Preload|a,,b|max-age=1=2
		--watch-cache-sizes=pods#0|pods#5,secrets#1|pods|pods#-1|pods#x|a#1#2 --anonymous-auth=false
		--oidc-issuer-url=https://login.test&--oidc-client-id=a|https://issuer.test&--oidc-client-id=a
		--oidc-issuer-url=https://login.test?a&--oidc-client-id=a|https://login.test&--oidc-client-id=a&--oidc-username-claim=
		--audit-log-path=-&--audit-log-mode=batch|-&--audit-log-mode=batch&--audit-log-batch-throttle-enable
		--audit-log-path=-&--audit-log-mode=batch&--audit-log-batch-max-size=0|-&--audit-log-batch-buffer-size=0
		--audit-log-path=-&--audit-log-truncate-max-event-size=0|-&--audit-log-truncate-max-batch-size=1000
		--audit-webhook-config-file=/probe/unread|/probe/unread&--audit-webhook-batch-throttle-qps=0
		--audit-webhook-config-file=/probe/unread&--audit-webhook-batch-buffer-size=0|/probe/unread&--audit-webhook-mode=x`,
	"kube-controller-manager": controlPlaneChoices + electionChoices + `
		--controllers=*,bootstrapsigner|*,-ttl|*,nope|*,-job-controller|ttl|*,
		--allocate-node-cidrs --allocate-node-cidrs --allocate-node-cidrs --allocate-node-cidrs
		--cluster-cidr=10.0.0.0/16|10.0.0.0/16,fd00::/56|fd00::/56|fd00::/32|10.0.0.0/25|10.0.0.0/16,10.1.0.0/16
		--cluster-cidr=10.0.0.0/16|10.0.0.0/16,fd00::/56 --node-cidr-mask-size=0|8|26 --node-cidr-mask-size-ipv4=8|26
		--node-cidr-mask-size-ipv6=64|112 --cloud-provider=external|aws --cidr-allocator-type=CloudAllocator
		--cluster-signing-cert-file=a --cluster-signing-kubelet-client-cert-file=a --cluster-signing-kubelet-client-key-file=a
		--controllers=*,$controllers|*,-$controllers --controllers=*,$controllers|*,-$controllers`,
}

// apiServerBase is a command line that starts the API server. Its probe connects to none of these addresses.
const apiServerBase = `--etcd-servers=https://192.0.2.1 --service-account-issuer=https://issuer.test
	--advertise-address=192.0.2.1 --service-account-key-file=/probe/key --service-account-signing-key-file=/probe/key
	--tls-cert-file=/probe/cert --tls-private-key-file=/probe/key`

// leftAlone matches the flags that get no arbitrary value. The component would open that value or ask its machine,
// or the flag is one that only its main function adds, or it makes the component behave as another release.
var leftAlone = regexp.MustCompile(`file|config$|-dir$|manifest|signing-endpoint|advertise-address|^etcd-servers$|` +
	`write-config-to|^help$|^version$|toleration-seconds|^cloud-provider-gce|(emulated|compatibility)-version|forward-compatible`)

// anyValues are tried on every other flag.
var anyValues = []string{
	"", "0", "1", "-1", "60", "2000", "0x10", "1.5", "3000000000", "true", "yes", "0s", "30s", "-1s", "1d", "x", "a=b",
}

// valuesByType are mostly right for a flag of a type.
var valuesByType = map[string]string{
	"bool": "true false", "duration": "0s -1s 1s 30s 10m 2h",
	"int": "0 -1 1 5 100", "int32": "0 -1 1 5 100", "int64": "0 -1 1 100",
}

// commandLine returns a component's base, and a few more words.
func (g *generator) commandLine(component string) []string {
	// A word before the first flag would be taken for the program.
	words := []string{"--v=0"}
	if component == "kube-apiserver" {
		words = append(words, strings.Fields(apiServerBase)...)
	}
	for range 1 + g.IntN(1+g.IntN(3)) {
		if g.chance(40) {
			words = append(words, g.anyFlag(component))
		} else {
			words = append(words, g.chosenFlags(component)...)
		}
	}
	return words
}

func (g *generator) anyFlag(component string) string {
	name := g.name(component, "flags")
	for leftAlone.MatchString(name) {
		name = g.name(component, "flags")
	}
	values := strings.Fields(valuesByType[g.tables[component]["flags"][name][0].Is.Type])
	if len(values) == 0 || g.chance(20) {
		values = anyValues
	}
	return "--" + name + "=" + g.pick(values...)
}

// chosenFlags returns one of the choices. An "&" joins the flags that go together.
func (g *generator) chosenFlags(component string) []string {
	name, values, hasValues := strings.Cut(g.pick(strings.Fields(commandChoices[component])...), "=")
	if !hasValues {
		return []string{name}
	}
	value := os.Expand(g.pick(strings.Split(values, "|")...), func(section string) string { return g.name(component, section) })
	return strings.Split(name+"="+value, "&")
}
