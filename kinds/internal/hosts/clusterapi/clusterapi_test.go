package clusterapi_test

import (
	"encoding/base64"
	"slices"
	"testing"

	"github.com/componentconfig/componentconfig/kinds/internal/hosts/internal/hosttest"
)

// controlPlane returns the first six lines of one, which end within its KubeadmConfigSpec.
func controlPlane(version, release string) string {
	return "apiVersion: controlplane.cluster.x-k8s.io/" + version + "\nkind: KubeadmControlPlane\nspec:\n  version: " + release +
		"\n  machineTemplate: {}\n  kubeadmConfigSpec:\n"
}

const (
	// workers takes six lines too.
	workers = `apiVersion: bootstrap.cluster.x-k8s.io/v1beta1
kind: KubeadmConfigTemplate
metadata: {name: pool}
spec:
 template:
  spec:
`
	deployment = `
---
apiVersion: cluster.x-k8s.io/v1beta1
kind: MachineDeployment
spec: {template: {spec: {version: v1.31.2, bootstrap: {configRef: {kind: KubeadmConfigTemplate, name: pool}}}}}`

	// class takes eight.
	class = `apiVersion: cluster.x-k8s.io/v1beta1
kind: ClusterClass
spec:
 patches:
 - name: tune
   definitions:
   - selector: {apiVersion: controlplane.cluster.x-k8s.io/v1beta1, kind: KubeadmControlPlaneTemplate}
     jsonPatches:
`
	staticPolicy = `    joinConfiguration: {patches: {directory: /p/}}
    files:
    - path: /p/kubeletconfiguration0+merge.yaml
      content: "cpuManagerPolicy: static"
`
	badAudit = "apiVersion: audit.k8s.io/v1\nkind: Policy\nrules: [{level: Everything}]\n"
)

var fileCases = []hosttest.Case{
	{Name: "nothing carried", Text: workers},
	{Name: "another provider", Text: "apiVersion: bootstrap.cluster.x-k8s.io/v1beta1\nkind: OtherConfig", IsOthers: true},
	{Name: "patches go over kubeadm's base", Text: workers + staticPolicy + deployment, Want: []string{"10 error invalid-value"}},
	{Name: "a template that a class may change", Text: workers + staticPolicy},
	{
		Name: "patches go together",
		Text: workers + staticPolicy +
			"    - {path: /p/kubeletconfiguration1.yaml, content: \"reservedSystemCPUs: '0'\"}" + deployment,
	},
	{
		Name: "a patch in a Secret",
		Text: workers + staticPolicy +
			"    - {path: /p/kubeletconfiguration1.yaml, contentFrom: {secret: {name: s}}}" + deployment,
	},
	{
		Name: "a command that edits the config",
		Text: workers + staticPolicy + "    preKubeadmCommands: [cat /tmp/more >> /run/kubeadm/kubeadm.yaml]" + deployment,
	},
	{
		Name: "an encoded file",
		Text: workers + "    files:\n    - path: /etc/audit.yaml\n      encoding: base64\n      content: " +
			base64.StdEncoding.EncodeToString([]byte(badAudit)),
		Want: []string{"10 error invalid-value"},
	},
	{
		Name:       "a file that doesn't decode",
		Text:       workers + "    files: [{path: /a, encoding: gzip+base64, content: bm8=}]",
		NotChecked: []string{"gzip"},
	},
	{
		Name: "kubeadm's gates, by the release",
		Text: controlPlane("v1beta2", "v1.33.0") + "    clusterConfiguration: {featureGates: {EtcdLearnerMode: true}}",
		Want: []string{"7 error feature-gate"},
	},
	{
		Name: "keys on the way",
		Text: workers + "    joinconfiguration: {}\n    kubeletExtraArgs: {}",
		Want: []string{"7 warning unknown-field: joinConfiguration", "8 warning unknown-field: nodeRegistration"},
	},
	{
		Name: "a file that a class adds",
		Text: class + `     - op: add
       path: /spec/template/spec/kubeadmConfigSpec/files/-
       valueFrom:
         template: |
           path: /etc/kubernetes/patches/kubeletconfiguration+merge.yaml
           content: |
             maxPods: {{ .pods }}
             podPidsLimit: many`,
		Want: []string{"16 error wrong-type"},
	},
}

var flagCases = []hosttest.Case{
	{
		Name: "the control plane's release",
		Text: controlPlane("v1beta1", "v1.33.0") +
			"    clusterConfiguration: {apiServer: {extraArgs: {cloud-provider: external}}}",
		Want: []string{"7 error unknown-flag"},
	},
	{
		Name: "a release that still has the flag",
		Text: controlPlane("v1beta1", "v1.30.0") +
			"    clusterConfiguration: {controllerManager: {extraArgs: {allocate-node-cidrs: 'true'}}}",
	},
	{
		Name: "the deployment's release",
		Text: workers + "    joinConfiguration:\n" +
			"      nodeRegistration: {kubeletExtraArgs: {feature-gates: SidecarContainers=false}}" + deployment,
	},
	{
		Name: "the shape follows Cluster API",
		Text: controlPlane("v1beta2", "${VERSION}") + "    initConfiguration: {nodeRegistration: {kubeletExtraArgs: {v: '2'}}}",
		Want: []string{"7 error wrong-type"},
	},
	{
		Name: "names are unique",
		Text: controlPlane("v1beta2", "v1.34.0") + "    clusterConfiguration:\n      scheduler:\n        extraArgs:\n" +
			"        - {name: vmodule, value: a=1}\n        - {name: vmodule, value: a=1}",
		Want: []string{"11 error duplicate-field"},
	},
	{
		Name: "drop-ins and flags go together",
		Text: workers + `    joinConfiguration: {nodeRegistration: {kubeletExtraArgs: {config-dir: /k.d, reserved-cpus: "0"}}}
    files:
    - path: /k.d/10.conf
      content: |
        apiVersion: kubelet.config.k8s.io/v1beta1
        kind: KubeletConfiguration
        cpuManagerPolicy: static
        imageGCLowThresholdPercent: 90` + deployment,
		Want: []string{"14 error invalid-value"},
	},
	{
		Name: "a main file of its own",
		Text: workers + `    joinConfiguration: {nodeRegistration: {kubeletExtraArgs: {config: /k.yaml, reserved-cpus: "0"}}}
    files:
    - path: /k.yaml
      content: "{apiVersion: kubelet.config.k8s.io/v1beta1, kind: KubeletConfiguration, cpuManagerPolicy: static}"` + deployment,
	},
	{
		Name: "the provider for RKE2",
		Text: `
apiVersion: controlplane.cluster.x-k8s.io/v1beta1
kind: RKE2ControlPlane
spec:
  version: v1.31.2+rke2r1
  agentConfig: {kubelet: {extraArgs: [--max-pods=50, feature-gates=SidecarContainers=false]}}
  serverConfig: {kubeAPIServer: {extraArgs: [--audit-log-maxag=3]}}`,
		Want: []string{"6 error unknown-flag"},
	},
	{
		Name: "the provider for k3s",
		Text: "apiVersion: bootstrap.cluster.x-k8s.io/v1beta2\nkind: KThreesConfig\n" +
			"spec: {agentConfig: {kubeletArgs: [node-lables=a=b]}}",
		Want: []string{"3 error unknown-flag"},
	},
	{
		Name: "flags that a class adds",
		Text: class + `     - op: add
       path: /spec/template/spec/kubeadmConfigSpec/clusterConfiguration/apiServer/extraArgs/oidc-client-id
       value: lab
     - op: add
       path: /spec/template/spec/kubeadmConfigSpec/clusterConfiguration/apiServer/extraArgs/oidc-isuer-url
       valueFrom: {variable: issuer}
     - op: add
       path: /spec/template/spec/kubeadmConfigSpec/initConfiguration/nodeRegistration
       valueFrom:
         template: |
           kubeletExtraArgs:
             node-lables: {{ .labels }}`,
		Want: []string{"13 error unknown-flag", "20 error unknown-flag"},
	},
}

func TestFiles(t *testing.T) { hosttest.Run(t, fileCases) }

func TestFlags(t *testing.T) { hosttest.Run(t, flagCases) }

func Fuzz(f *testing.F) { hosttest.Fuzz(f, slices.Concat(fileCases, flagCases)) }
