package kind_test

import (
	"slices"
	"testing"

	"github.com/componentconfig/componentconfig/kinds/internal/hosts/internal/hosttest"
)

// header takes two lines, and patched four.
const (
	header  = "kind: Cluster\napiVersion: kind.x-k8s.io/v1alpha4\n"
	patched = header + "kubeadmConfigPatches:\n- |\n"

	before136 = "\nnodes: [{image: 'kindest/node:v1.35.1@sha256:0a1b'}]"
	from136   = "\nnodes: [{image: 'localhost:5000/node:v1.36.0'}]"
)

var configCases = []hosttest.Case{
	{Name: "nothing carried", Text: header + "nodes: [{role: control-plane}, {role: worker}]"},
	{Name: "another Cluster", Text: "kind: Cluster\napiVersion: example.com/v1", IsOthers: true},
	{Name: "null removes a key", Text: patched + "  kind: KubeletConfiguration\n  evictionHard: {nodefs.available: null}"},
	{Name: "over kind's base", Text: patched + "  kind: KubeletConfiguration\n  imageGCLowThresholdPercent: 90"},
	{
		Name: "the whole is known",
		Text: patched + "  kind: KubeletConfiguration\n  metadata: {name: config}\n  cpuManagerPolicy: static",
		Want: []string{"7 error invalid-value"},
	},
	{
		Name: "a node's patch completes the cluster's",
		Text: patched + `  kind: KubeletConfiguration
  cpuManagerPolicy: static
nodes:
- kubeadmConfigPatches: ["{kind: KubeletConfiguration, reservedSystemCPUs: '0'}"]`,
	},
	{
		Name: "on a worker",
		Text: header + `nodes:
- role: control-plane
  kubeadmConfigPatches: ["kind: JoinConfiguration", "{kind: KubeletConfiguration, maxPods: 9}"]
- role: worker
  kubeadmConfigPatches:
  - "{kind: KubeletConfiguration, maxPods: 9}"
  - "{kind: KubeletConfiguration, maxPods: -1}"
  - "kind: InitConfiguration"`,
		Want: []string{
			"5 warning ignored-document: joins no cluster", "9 warning ignored-document: first control plane",
			"9 warning invalid-value", "10 warning ignored-document: kubeadm init",
		},
	},
	{
		Name: "kinds that match nothing",
		Text: patched + "  kind: KubeletConfig\n- |\n  kind: KubeSchedulerConfiguration\n- |\n  maxPods: 5",
		Want: []string{"5 warning ignored-document", "7 warning ignored-document", "9 warning ignored-document: no kind"},
	},
	{
		Name: "the version that kind writes",
		Text: patched + "  kind: InitConfiguration\n  apiVersion: kubeadm.k8s.io/v1beta3" + before136,
	},
	{
		Name: "a version that it no longer writes",
		Text: patched + "  kind: InitConfiguration\n  apiVersion: kubeadm.k8s.io/v1beta3" + from136,
		Want: []string{"6 warning ignored-document: v1beta4"},
	},
	{
		Name: "a version that it may write",
		Text: patched + "  kind: InitConfiguration\n  apiVersion: kubeadm.k8s.io/v1beta3",
		Want: []string{"6 warning ignored-document: from Kubernetes 1.36"},
	},
	{
		Name: "no kube-proxy",
		Text: patched + "  kind: KubeProxyConfiguration\nnetworking: {kubeProxyMode: none}",
		Want: []string{"5 warning ignored-document"},
	},
	{
		Name: "a patch with no effect softens no other fault",
		Text: patched + "  kind: KubeletConfiguration\n  apiVersion: v1\nfeatureGates: {NoSuchGate: true}",
		Want: []string{"6 warning ignored-document", "7 error feature-gate"},
	},
	{Name: "kube-proxy's mode", Text: header + "networking:\n  kubeProxyMode: nft", Want: []string{"4 error invalid-value"}},
	{
		Name: "a JSON patch",
		Text: header + `kubeadmConfigPatchesJSON6902:
- group: kubelet.config.k8s.io
  version: v1beta1
  kind: KubeletConfiguration
  patch: |
    - {op: remove, path: /imageGCHighThresholdPercent}
    - {op: add, path: /imageGCLowThresholdPercent, value: 90}
    - {op: add, path: /systemReserved/cpu, value: lots}`,
		Want: []string{"9 error invalid-value", "10 error invalid-value"},
	},
	{
		Name: "an operation that isn't followed",
		Text: header + `kubeadmConfigPatchesJSON6902:
- kind: KubeletConfiguration
  patch: "[{op: add, path: /cpuManagerPolicy, value: static}, {op: copy, from: /a, path: /reservedSystemCPUs}]"`,
		NotChecked: []string{"was not followed"},
	},
	{
		Name: "its own keys",
		Text: header + "featuregates: {}\nkubeadmConfigPatches:\n- kind: KubeletConfiguration\nnodes:\n- runtimeConfig: {}",
		Want: []string{`3 error unknown-field: "featureGates"`, "5 error wrong-type: string", "7 error unknown-field: top"},
	},
	{Name: "a broken patch", Text: patched + "  kind: KubeletConfiguration\n  a: b: c", Want: []string{"6 error syntax"}},
	{
		Name:       "a patch from a template",
		Text:       patched + "  kind: KubeletConfiguration\n  cpuManagerPolicy: static\n- ${MORE}",
		NotChecked: []string{"a patch comes from a template"},
	},
	{
		Name: "kubeadm's own gates",
		Text: patched + "  kind: ClusterConfiguration\n  featureGates: {NodeSwap: true}",
		Want: []string{"6 error feature-gate"},
	},
}

var flagCases = []hosttest.Case{
	{
		Name: "a gate is said once",
		Text: header + "featureGates:\n  NoSuchGate: true\n  'NorThis': true",
		Want: []string{"4 error feature-gate", "5 error feature-gate"},
	},
	{
		Name: "gates by the image",
		Text: header + "featureGates: {SidecarContainers: false}\nnodes: [{image: 'kindest/node:v1.31.0'}]",
	},
	{
		Name: "runtimeConfig",
		Text: header + "runtimeConfig:\n  api/alpha: 'true'\n  apps/v1: maybe",
		Want: []string{"5 error invalid-value"},
	},
	{
		Name: "a label that the kubelet refuses",
		Text: header + "nodes:\n- {}\n- role: worker\n  labels: {tier: a, node-role.kubernetes.io/worker: ''}",
		Want: []string{"6 error invalid-value"},
	},
	{
		Name: "later patches add, replace and remove",
		Text: patched + `  kind: ClusterConfiguration
  apiServer: {extraArgs: {oidc-issuer-url: "https://id.example.com", audit-log-maxage: x, no-such: x}}
- |
  kind: ClusterConfiguration
  apiServer: {extraArgs: {oidc-client-id: lab, audit-log-maxage: "3", no-such: null}}`,
	},
	{
		Name: "the whole command line is known",
		Text: patched + "  kind: ClusterConfiguration\n  apiServer: {extraArgs: {oidc-client-id: lab}}",
		Want: []string{"6 error invalid-value"},
	},
	{
		Name: "a list before 1.36",
		Text: patched + "  kind: ClusterConfiguration\n  scheduler: {extraArgs: [{name: v, value: '2'}]}" + before136,
		Want: []string{"6 error wrong-type"},
	},
	{Name: "a map from 1.36", Text: patched + "  kind: ClusterConfiguration\n  scheduler: {extraArgs: {v: '2'}}" + from136},
	{
		Name: "a map in a patch for v1beta4",
		Text: patched + "  kind: ClusterConfiguration\n  apiVersion: kubeadm.k8s.io/v1beta4\n  scheduler: {extraArgs: {v: '2'}}",
		Want: []string{"7 warning ignored-value"},
	},
	{
		Name: "a patch replaces kind's flag",
		Text: patched + "  kind: ClusterConfiguration\n  apiServer: {extraArgs: {runtime-config: api/beta=true}}\n" +
			"runtimeConfig: {api/alpha: 'true'}",
		Want: []string{`6 warning overridden: "api/alpha"`},
	},
	{
		Name: "a worker's flags",
		Text: patched + "  kind: JoinConfiguration\n  nodeRegistration: {kubeletExtraArgs: {node-lables: a=b}}\n" +
			"nodes: [{}, {role: worker}]",
		Want: []string{"6 error unknown-flag"},
	},
	{
		Name: "flags in a JSON patch",
		Text: header + `kubeadmConfigPatchesJSON6902:
- kind: ClusterConfiguration
  patch: |
    - op: add
      path: /scheduler/extraArgs/profilng
      value: "false"
    - {op: add, path: /apiServer/certSANs/-, value: lab}`,
		Want: []string{"7 error unknown-flag"},
	},
}

func TestConfigs(t *testing.T) { hosttest.Run(t, configCases) }

func TestFlags(t *testing.T) { hosttest.Run(t, flagCases) }

func Fuzz(f *testing.F) { hosttest.Fuzz(f, slices.Concat(configCases, flagCases)) }
