package talos_test

import (
	"strings"
	"testing"

	"github.com/componentconfig/componentconfig/kinds"
	"github.com/componentconfig/componentconfig/kinds/internal/hosts/internal/hosttest"
)

var cases = []hosttest.Case{
	{
		Name: "Talos' own keys and flags are in order in every section",
		Text: `
machine:
  kubelet: {extraConfig: {maxPods: 200}, extraArgs: {node-labels: a=b, v: ""}}
cluster:
  apiServer: {extraArgs: {enable-admission-plugins: "NodeRestriction, AlwaysPullImages"}}
  controllerManager: {extraArgs: {bind-address: 0.0.0.0, controllers: tokencleaner}}
  scheduler: {extraArgs: {bind-address: 0.0.0.0}, config: {parallelism: 8}}
  proxy: {mode: iptables, extraArgs: {metrics-bind-address: "0.0.0.0:10249"}}`,
	},
	{
		Name: "a stray word after a section's key",
		Text: `
cluster: w
  apiServer:
    extraArgs: {v: "2"}`,
		NotChecked: []string{"can't be read as YAML"},
		IsOthers:   true,
	},
	{
		Name: "a patch with no settings",
		Text: `
machine:
  install: {disk: /dev/sda}`,
	},
	{
		Name: "a chart's values with a cluster",
		Text: `
cluster: {name: east, id: 3}`,
		IsOthers: true,
	},
	{
		Name: "another tool's proxy",
		Text: `
cluster:
  proxy: {http: a, https: b}`,
		IsOthers: true,
	},
	{
		Name: "another tool's machine",
		Text: `
machine: {image: ubuntu, docker: true}`,
		IsOthers: true,
	},
	{
		Name: "an unknown field of the kubelet",
		Text: `
machine:
  kubelet:
    extraConfig:
      maxPod: 200`,
		Want: []string{"4 error unknown-field: Talos refuses the unknown field \"maxPod\""},
	},
	{
		Name: "a field of a later release is passed on",
		Text: `
machine:
  kubelet:
    image: ghcr.io/siderolabs/kubelet:v1.30.4
    extraConfig: {singleProcessOOMKill: true}`,
		Want: []string{"4 warning unknown-field: checked for 1.30"},
	},
	{
		Name: "an unknown field of the scheduler is passed on",
		Text: `
cluster:
  scheduler:
    config: {paralelism: 8}`,
		Want: []string{"3 error unknown-field: parallelism"},
	},
	{
		Name: "protected and overwritten fields",
		Text: `
machine:
  kubelet:
    extraConfig:
      port: 1
      staticPodURL: http://pods`,
		Want: []string{"4 error invalid-value: port itself", "5 warning overridden: staticPodURL"},
	},
	{
		Name: "a clash with the base",
		Text: `
machine:
  kubelet:
    extraConfig:
      shutdownGracePeriod: 5s`,
		Want: []string{"4 error invalid-value: Talos"},
	},
	{
		Name:    "a flag clashes with the base",
		Release: "1.30",
		Text: `
machine:
  kubelet:
    extraArgs:
      feature-gates: GracefulNodeShutdown=false`,
		Want: []string{"4 error feature-gate: Talos sets", "4 error feature-gate: CriticalPods"},
	},
	{
		Name: "documents merge in order",
		Text: `
machine: {kubelet: {extraConfig: {shutdownGracePeriod: 5s}}}
---
machine: {kubelet: {extraConfig: {shutdownGracePeriodCriticalPods: 2s}}}`,
	},
	{
		Name: "a later flag replaces a list",
		Text: `
machine: {kubelet: {extraArgs: {oom-score-adj: [a]}}}
---
machine: {kubelet: {extraArgs: {oom-score-adj: ['1']}}}`,
	},
	{
		Name: "a deletion",
		Text: `
machine: {kubelet: {extraConfig: {maxPods: -1}}}
---
machine: {kubelet: {extraConfig: {maxPods: {$patch: delete}}}}`,
	},
	{
		Name: "two machines don't merge",
		Text: `
machine: {type: worker, token: a, kubelet: {extraConfig: {maxPods: -1}}}
---
machine: {type: worker, token: a, kubelet: {extraConfig: {maxPods: 1}}}`,
		Want: []string{"1 error invalid-value: maxPods"},
	},
	{
		Name: "Talos' own keys",
		Text: `
machine:
  kubelet:
    extraconfig: {}
    maxPods: 200
    extraArgs: [--v=2]
cluster:
  apiserver: {}`,
		Want: []string{
			"3 error unknown-field: extraConfig",
			"4 error unknown-field: under \"extraConfig\"",
			"5 error wrong-type: wants a map",
			"7 error unknown-field: apiServer",
		},
	},
	{
		Name: "flags",
		Text: `
cluster:
  apiServer:
    extraArgs:
      etcd-servers: https://etcd
      enable-agregator-routing: true`,
		Want: []string{"4 error invalid-value: Talos refuses the flag", "5 error unknown-flag: enable-aggregator-routing"},
	},
	{
		Name: "authorization modes add to Talos' own",
		Text: `
cluster:
  apiServer:
    extraArgs: {authorization-mode: 'RBAC,AlwaysDeny'}`,
	},
	{
		Name: "OIDC flags in the main document",
		Text: `
cluster:
  apiServer:
    extraArgs: {oidc-issuer-url: 'https://id.example', oidc-client-id: a}`,
	},
	{
		Name: "a whole config lacks a flag",
		Text: `
machine: {type: controlplane, token: a}
cluster:
  apiServer: {extraArgs: {oidc-client-id: a}}`,
		Want: []string{"3 error invalid-value: oidc-issuer-url"},
	},
	{
		Name: "OIDC flags in a document of their own",
		Text: `
apiVersion: v1alpha1
kind: KubeAPIServerConfig
extraArgs:
  oidc-client-id: a`,
		Want: []string{"4 error invalid-value: KubeAuthenticationConfig"},
	},
	{
		Name: "a proxy that is off",
		Text: `
cluster:
  proxy: {disabled: true, extraArgs: {gone: a}}`,
		NotChecked: []string{"switched off"},
	},
	{
		Name: "the documents of 1.14",
		Text: `
apiVersion: v1alpha1
kind: KubeletConfig
config: {maxPods: many}
---
apiVersion: v1alpha1
kind: KubeProxyConfig
config: {conntrack: {min: -1}}
---
apiVersion: v1alpha1
kind: KubeAuditPolicyConfig
configuration: {rules: [{level: Metadata, verb: [get]}]}
---
apiVersion: v1alpha1
kind: KubeAuthenticationConfig
configuration: {anonymous: {enabled: 3}}
---
apiVersion: v1alpha1
kind: KubeSchedulerConfig
extraConfig: {}
---
apiVersion: v1alpha1
kind: HostnameConfig`,
		Want: []string{
			"3 error wrong-type",
			"7 error invalid-value",
			"11 error unknown-field: Talos refuses",
			"15 error wrong-type",
			"19 error unknown-field: \"config\"",
		},
	},
	{
		Name: "a secret that is fetched later",
		Text: `
apiVersion: v1alpha1
kind: KubeEtcdEncryptionConfig
config:
  resources:
  - resources: [secrets]
    providers: [{secretbox: {keys: [{name: a, secret: "op://home/talos/key"}]}}]`,
		NotChecked: []string{"secret"},
	},
	{
		Name: "a document beside its section",
		Text: `
machine: {kubelet: {registerWithFQDN: true}}
---
apiVersion: v1alpha1
kind: KubeletConfig`,
		Want: []string{"4 error conflict: machine.kubelet"},
	},
	{
		Name: "a document in place of its section",
		Text: `
machine: {kubelet: {$patch: delete}}
---
apiVersion: v1alpha1
kind: KubeletConfig`,
	},
	{
		Name: "an authorizer's webhook",
		Text: `
cluster:
  apiServer:
    authorizationConfig:
    - {type: Webhook, name: policy}`,
		Want: []string{"4 error invalid-value: webhook"},
	},
	{
		Name: "the generated exemption",
		Text: `
cluster:
  apiServer:
    admissionControl:
    - name: PodSecurity
      configuration:
        exemptions:
          namespaces: [kube-system]`,
		Want: []string{"7 error invalid-value: has kube-system already"},
	},
	{
		Name: "a whole config has no generated exemption",
		Text: `
machine: {token: a}
cluster:
  apiServer:
    admissionControl:
    - name: PodSecurity
      configuration:
        apiVersion: pod-security.admission.config.k8s.io/v1
        kind: PodSecurityConfiguration
        exemptions: {namespaces: [kube-system]}`,
	},
	{
		Name: "the generated exemption is deleted",
		Text: `
apiVersion: v1alpha1
kind: KubeAdmissionControlConfig
name: PodSecurity
$patch: delete
---
apiVersion: v1alpha1
kind: KubeAdmissionControlConfig
name: PodSecurity
configuration:
  apiVersion: pod-security.admission.config.k8s.io/v1
  kind: PodSecurityConfiguration
  exemptions: {namespaces: [kube-system]}`,
	},
	{
		Name: "a JSON patch",
		File: "worker.patch",
		Text: `
- {op: remove, path: /cluster/apiServer/admissionControl}
- {op: add, path: /machine/network/interfaces/3/dhcp, value: true}
- op: add
  path: /machine/kubelet/extraConfig
  value:
    maxPods: -1
- {op: add, path: /machine/kubelet/extraConfig/registerWithTaints/-, value: {key: a, effect: Never}}`,
		Want: []string{"6 error invalid-value: maxPods", "7 error invalid-value: effect"},
	},
	{
		Name: "another JSON patch",
		Text: `
- {op: add, path: /spec/replicas, value: 2}`,
		IsOthers: true,
	},
	{
		Name: "a template",
		File: "worker.yaml.tpl",
		Text: `
machine:
  kubelet:
    extraConfig: ${kubelet}
    extraArgs:
      node-ip: {{ ip }}
      max-pod: 3`,
		Want:       []string{"6 error unknown-flag: max-pods"},
		NotChecked: []string{"extraConfig"},
	},
	{
		Name: "a machine's file",
		Text: `
machine:
  files:
  - path: /var/audit.yaml
    content: |
      apiVersion: audit.k8s.io/v1
      kind: Policy
      rules: [{level: All}]`,
		Want: []string{"7 error invalid-value"},
	},
	{
		Name: "talhelper",
		Text: `
clusterName: home
kubernetesVersion: v1.31.2
nodes:
- ipAddress: 10.0.0.2
  patches:
  - "machine: {kubelet: {extraConfig: {shutdownGracePeriodCriticalPods: 2s}}}"
worker:
  patches:
  - "machine: {kubelet: {extraConfig: {shutdownGracePeriod: 5s}}}"
controlPlane:
  patches:
  - "@./more.yaml"
  - |-
    cluster:
      apiServer:
        admissionControl: {$$patch: delete}
    machine:
      kubelet:
        extraConfig: {singleProcessOOMKill: true}`,
		Want: []string{"19 warning unknown-field: checked for 1.31"},
	},
	{
		Name: "Cluster API",
		Text: `
apiVersion: controlplane.cluster.x-k8s.io/v1alpha3
kind: TalosControlPlane
spec:
  controlPlaneConfig:
    controlplane:
      configPatches:
      - {op: add, path: /machine/kubelet/extraConfig, value: {maxPods: -1}}`,
		Want: []string{"7 error invalid-value"},
	},
	{
		Name: "Omni",
		Text: `
kind: Workers
patches:
- inline:
    machine: {kubelet: {extraConfig: {maxPods: -1}}}`,
		Want: []string{"4 error invalid-value"},
	},
	{
		Name: "a patch in a ConfigMap",
		Text: `
apiVersion: v1
kind: ConfigMap
data:
  patch: |
    machine:
      kubelet: {extraConfig: {maxPods: -1}}`,
		Want: []string{"6 error invalid-value"},
	},
}

func TestAScanFindsAHeaderHoweverItIsWritten(t *testing.T) {
	versions := []string{"&v v1alpha1", "!!str v1alpha1", "# a comment\n  v1alpha1", ">-\n  v1alpha1", "|-\n  v1alpha1"}
	for _, version := range versions {
		c := hosttest.Case{Text: "apiVersion: " + version + "\nkind: KubeAPIServerConfig\nextraArgs: {v: x}\n"}
		if hosttest.Check(t, c).Checked == 0 {
			t.Errorf("the scan passed over:\n%s", c.Text)
		}
	}
}

func TestFinder(t *testing.T) { hosttest.Run(t, cases) }

func FuzzFinder(f *testing.F) { hosttest.Fuzz(f, cases) }

func TestVeryManyPatchesAreJudgedInParts(t *testing.T) {
	text := strings.Repeat("machine: {type: worker}\n---\n", 500) + "machine: {kubelet: {extraConfig: {maxPods: many}}}"
	hosttest.Run(t, []hosttest.Case{{Text: text, Want: []string{"1001 error wrong-type"}, NotChecked: []string{"not merged"}}})
}

func TestTheBaseStartsInEveryRelease(t *testing.T) {
	const machine = "machine: {type: controlplane, token: a}\n---"
	const documents = `
apiVersion: v1alpha1
kind: KubeletConfig
---
apiVersion: v1alpha1
kind: KubeAPIServerConfig
---
apiVersion: v1alpha1
kind: KubeControllerManagerConfig
---
apiVersion: v1alpha1
kind: KubeSchedulerConfig`
	for _, release := range kinds.Suite().Releases {
		hosttest.Run(t, []hosttest.Case{
			{Name: "sections in " + release, Release: release, Text: cases[0].Text},
			{Name: "a whole config in " + release, Release: release, Text: machine + documents},
			{Name: "documents in " + release, Release: release, Text: documents},
		})
	}
}
