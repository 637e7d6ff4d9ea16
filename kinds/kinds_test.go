package kinds_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/componentconfig/componentconfig/kinds"
)

func TestAHeaderAloneLoadsInEveryRelease(t *testing.T) {
	l := kinds.Linter()
	for _, release := range l.Releases {
		for _, kind := range l.Kinds {
			if _, err := kind.Spec(release).Compile(); err != nil {
				t.Errorf("%s in %s: %v", kind.GroupKind, release, err)
			}
		}
		// What is printed loads again, with no warning.
		for _, name := range []string{"kubelet", "kube-proxy", "scheduler"} {
			var printed, findings bytes.Buffer
			l.Run(t.Context(), []string{"render", "--kubernetes-version", release, "--kind", name}, nil, &printed, &findings)
			if l.Run(t.Context(), []string{"--strict", "--kubernetes-version", release, "-"}, &printed, &findings, &findings) != 0 {
				t.Errorf("%s in %s: %s", name, release, &findings)
			}
		}
	}
}

// These are the rules that the parity module can't hold against Kubernetes' code, or that differ by release.
func TestRules(t *testing.T) {
	const (
		webhook = "authorizers:\n- type: Webhook\n  name: w\n  webhook: {timeout: %s, subjectAccessReviewVersion: v1, matchConditionSubjectAccessReviewVersion: v1, failurePolicy: Deny,\n" +
			"    connectionInfo: {type: KubeConfigFile, kubeConfigFile: /on/another/machine}, matchConditions: [{expression: %q}]}"
		egress   = "egressSelections:\n- name: cluster\n  connection: "
		provider = "providers:\n- {name: a, apiVersion: credentialprovider.kubelet.k8s.io/v1, matchImages: [a], defaultCacheDuration: 1h, "
	)
	for _, c := range []struct{ release, kind, body, want string }{
		{"1.37", "kubelet", "cpuManagerPolicy: static\nreservedSystemCPUs: 0-1", ""},
		{"1.37", "kubelet", "cpuManagerPolicyOptions: {full-pcpus-only: 'true'}", "error cpuManagerPolicyOptions"},
		{"1.37", "kubelet", "memoryManagerPolicy: Static", "error memoryManagerPolicy"},
		{"1.37", "kubelet", "memoryManagerPolicy: Static\nreservedMemory: [{numaNode: 0, limits: {memory: 50Mi}}, {numaNode: 1, limits: {memory: 50Mi}}]", ""},
		{"1.37", "kubelet", "tlsCertFile: a", "error tlsCertFile"},
		{"1.37", "kubelet", "containerLogMaxSize: 10MB", "error containerLogMaxSize"},
		{"1.37", "kubelet", "evictionHard: {memory.available: 1Gi}\nmergeDefaultEvictionSettings: true", ""},
		{"1.37", "kubelet", "iptablesDropBit: 15\niptablesMasqueradeBit: 1", "warning iptablesMasqueradeBit"},
		{"1.37", "kubelet", "syncFrequency: 0s\nfileCheckFrequency: 0s\nhttpCheckFrequency: 0s", ""},
		{"1.37", "kubelet", "kubeReserved: {memory: '1e-99999999'}", "error kubeReserved[memory]"},
		{"1.37", "kubelet", "logging: {options: {text: {infoBufferSize: '1e-99999999'}}}", "error logging.options.text.infoBufferSize"},
		{"1.37", "authorization", strings.Replace(fmt.Sprintf(webhook, "3s", "true"), "KubeConfigFile, kubeConfigFile: /on/another/machine", "InClusterConfig", 1), "error authorizers[0].webhook.connectionInfo.type"},
		{"1.35", "kubelet", "imageMinimumGCAge: -1s", ""},
		{"1.36", "kubelet", "imageMinimumGCAge: -1s", "error imageMinimumGCAge"},
		{"1.31", "kubelet", "runOnce: true", ""},
		{"1.36", "kube-proxy", "nodePortAddresses: [localhost]", "error nodePortAddresses[0]"},
		{"1.37", "kube-proxy", "mode: ipvs\nfeatureGates: {KubeProxyIPVS: false}", "error mode"},
		{"1.37", "scheduler", "leaderElection: {retryPeriod: 9s}", "error leaderElection.renewDeadline"},
		{"1.37", "scheduler", "profiles: [{plugins: {queueSort: {enabled: [{name: Mine}]}}}]", "error profiles[0].plugins.queueSort"},
		{"1.37", "scheduler", "profiles: [{plugins: {score: {disabled: [{name: ImageLocalty}]}}}]", "warning profiles[0].plugins.score.disabled[0].name"},
		{"1.37", "credential-provider", provider + "tokenAttributes: {serviceAccountTokenAudience: a, requireServiceAccount: true, cacheType: Token}}", ""},
		{"1.37", "credential-provider", provider + "tokenAttributes: {serviceAccountTokenAudience: a, requireServiceAccount: true}}", "error providers[0].tokenAttributes.cacheType"},
		{"1.31", "credential-provider", provider + "colour: 1}", "warning providers[0].colour"},
		{"1.32", "credential-provider", provider + "colour: 1}", "error providers[0].colour"},
		{"1.37", "authorization", fmt.Sprintf(webhook, "3s", "true"), ""},
		{"1.37", "authorization", fmt.Sprintf(webhook, "1h", "true"), "error authorizers[0].webhook.timeout"},
		{"1.37", "authorization", fmt.Sprintf(webhook, "3s", "request.usr == 'a'"), "error authorizers[0].webhook.matchConditions[0].expression"},
		{"1.37", "authorization", "authorizers: [{type: RBAC, name: roles}]", "error authorizers[0].name"},
		{"1.37", "authentication", "jwt: [{issuer: {url: 'http://a', audiences: [a]}, claimMappings: {username: {claim: sub, prefix: ''}}}]", "error jwt[0].issuer.url"},
		{"1.37", "egress-selector", egress + "{proxyProtocol: HTTPConnect, transport: {tcp: {url: 'https://a', tlsConfig: {clientCert: /c, clientKey: /k}}}}", ""},
		{"1.37", "egress-selector", egress + "{proxyProtocol: GRPC, transport: {tcp: {url: 'http://a'}}}", "error egressSelections[0].connection.transport.uds"},
		{"1.37", "admission", "plugins: [{name: A, path: a, configuration: {any: thing}}]", "warning plugins[0].path"},
		{"1.37", "tracing", "samplingRatePerMillion: 2000000", "error samplingRatePerMillion"},
		{"1.37", "audit", "rules: []", "error rules"},
		{"1.37", "audit", "rules: [{level: Everything}]", "error rules[0].level"},
	} {
		var header, out bytes.Buffer
		kinds.Linter().Run(t.Context(), []string{"explain", c.kind, "--kubernetes-version", c.release}, nil, &header, io.Discard)
		gvk := strings.Split(strings.Fields(header.String())[1], "/")
		text := fmt.Sprintf("apiVersion: %s/%s\nkind: %s\n%s\n", gvk[0], gvk[1], gvk[2], c.body)
		kinds.Linter().Run(t.Context(), []string{"--kubernetes-version", c.release, "-o", "json", "-"}, strings.NewReader(text), &out, io.Discard)
		var report struct {
			Diagnostics []struct{ Severity, Path string }
		}
		err := json.Unmarshal(out.Bytes(), &report)
		if got := strings.Trim(fmt.Sprint(report.Diagnostics), "[{}"); err != nil || strings.TrimSuffix(strings.TrimSuffix(got, "]"), "}") != c.want {
			t.Errorf("in %s, want %q for\n%s%s", c.release, c.want, text, &out)
		}
	}
}
