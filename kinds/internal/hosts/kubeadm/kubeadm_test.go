package kubeadm_test

import (
	"slices"
	"testing"

	"k8s.io/kubelet/config/v1beta1"

	"github.com/componentconfig/componentconfig/kinds/internal/hosts/internal/hosttest"
)

// Each of these takes two lines, and the last two take three.
const (
	cluster    = "apiVersion: kubeadm.k8s.io/v1beta4\nkind: ClusterConfiguration\n"
	oldCluster = "apiVersion: kubeadm.k8s.io/v1beta3\nkind: ClusterConfiguration\n"
	initial    = "apiVersion: kubeadm.k8s.io/v1beta4\nkind: InitConfiguration\n"
	join       = "apiVersion: kubeadm.k8s.io/v1beta4\nkind: JoinConfiguration\n"
	kubelet    = "---\napiVersion: kubelet.config.k8s.io/v1beta1\nkind: KubeletConfiguration\n"
	proxy      = "---\napiVersion: kubeproxy.config.k8s.io/v1alpha1\nkind: KubeProxyConfiguration\n"
)

var configCases = []hosttest.Case{
	{Name: "nothing carried", Text: cluster + "clusterName: lab"},
	{
		Name: "what encoding drops and overwrites",
		Text: cluster + kubelet + "rotateCertificates: false\nevictionHard: {}\ncgroupsPerQOS: false\nenforceNodeAllocatable: []",
		Want: []string{
			"6 warning ignored-value: always", "7 warning ignored-value: evictionHard",
			"8 error invalid-value", "9 warning ignored-value: [none]",
		},
	},
	{
		Name: "wrong types are not hidden by the base",
		Text: cluster + kubelet + "authentication: []\nevictionHard: []\nrotateCertificates: 'false'",
		Want: []string{"6 error wrong-type", "7 error wrong-type", "8 error wrong-type"},
	},
	{
		Name: "the config comes first",
		Text: kubelet + "shutdownGracePeriod: 5s\nshutdownGracePeriodCriticalPods: 9s\n---\n" + cluster,
		Want: []string{"5 error invalid-value"},
	},
	{
		Name: "a folder of patches may mend it",
		Text: initial + "patches: {directory: /p}\n" + kubelet + "cpuManagerPolicy: static",
	},
	{
		Name: "kube-proxy gets the pods' subnet",
		Text: cluster + "networking: {podSubnet: 10.244.0.0/16}\n" + proxy + "detectLocalMode: ClusterCIDR\nmode: ipvz",
		Want: []string{"8 error invalid-value"},
	},
	{
		Name: "a kube-proxy that doesn't run",
		Text: cluster + "proxy: {disabled: true}\n" + proxy + "mode: none",
		Want: []string{"7 warning invalid-value"},
	},
	{
		Name: "join ignores configs",
		Text: join + kubelet + "maxPods: -1",
		Want: []string{"5 warning ignored-document", "6 warning invalid-value"},
	},
	{Name: "twins", Text: cluster + "---\n" + cluster, Want: []string{"4 error duplicate-field"}},
	{
		Name: "a slip in the kind",
		Text: "apiVersion: kubeadm.k8s.io/v1beta4\nkind: ClusterConfigration",
		Want: []string{"2 warning unknown-kind"},
	},
	{Name: "another of its kinds", Text: "apiVersion: kubeadm.k8s.io/v1beta4\nkind: ResetConfiguration"},
	{Name: "v1beta3 when it is current", Text: oldCluster + "kubernetesVersion: v1.30.2"},
	{Name: "v1beta3 with no release", Text: oldCluster, Want: []string{"1 warning deprecated"}},
	{
		Name: "v1beta3 once removed",
		Text: oldCluster + "kubernetesVersion: stable-1.37",
		Want: []string{"1 error unknown-version"},
	},
	{
		Name:    "the option wins",
		Text:    oldCluster + "kubernetesVersion: 1.30.2",
		Release: "1.37",
		Want:    []string{"1 error unknown-version"},
	},
	{
		Name: "its own gates",
		Text: cluster + "kubernetesVersion: v1.33.0\nfeatureGates:\n  NodeLocalCRISocket: true\n  EtcdLearnerMode: true\n" +
			"  NodeSwap: true\n  RootlessControlPlane: 'true'\n  ${GATE}: true",
		Want: []string{"6 error feature-gate: removed in 1.33", "7 error feature-gate: kubeadm's own", "8 error wrong-type"},
	},
	{
		Name:       "its gates in an old release",
		Text:       oldCluster + "kubernetesVersion: v1.22.0\nfeatureGates: {IPv6DualStack: true}",
		NotChecked: []string{"gates in 1.22"},
	},
	{
		Name: "keys on the way",
		Text: cluster + "apiserver: {}\nscheduler: {extraArg: [], extraEnvs: []}\nnodeRegistration: {}\nwhatever: 1",
		Want: []string{
			`3 warning unknown-field: "apiServer"`,
			`4 warning unknown-field: "extraArgs"`,
			"5 warning unknown-field: belongs",
		},
	},
	{
		Name: "the kubelet's ConfigMap",
		Text: `
apiVersion: v1
kind: ConfigMap
metadata: {name: kubelet-config, namespace: kube-system}
data:
  kubelet: |
    apiVersion: kubelet.config.k8s.io/v1beta1
    kind: KubeletConfiguration
    evictionHard: {}`,
		Want: []string{"8 warning ignored-value"},
	},
	{
		Name: "kube-proxy's ConfigMap",
		Text: `
apiVersion: v1
kind: ConfigMap
metadata: {name: kube-proxy, namespace: kube-system}
data:
  config.conf: |
    apiVersion: kubeproxy.config.k8s.io/v1alpha1
    kind: KubeProxyConfiguration
    mode: ipvz`,
		Want: []string{"8 error invalid-value"},
	},
	{
		Name: "a kubelet patch is a part",
		File: "kubeletconfiguration+strategic.yaml",
		Text: kubelet + "imageGCLowThresholdPercent: 90\nevictionSoft: {$patch: replace}\nkubeReserved: {cpu: null}",
	},
	{
		Name: "a patch with no header",
		File: "patches/kubeletconfiguration1.yaml",
		Text: "maxPods: x",
		Want: []string{"1 error wrong-type"},
	},
	{
		Name: "a whole config of such a name",
		File: "kubeletconfiguration.yaml",
		Text: kubelet + "imageGCLowThresholdPercent: 90",
		Want: []string{"4 error invalid-value"},
	},
	{
		Name: "a JSON patch",
		File: "kubeletconfiguration+json.yaml",
		Text: "- op: add\n  path: /MaxPods\n  value: 5\n- {op: add, path: /clusterDNS/-, value: 5}\n- {op: remove, path: /port}",
		Want: []string{"2 warning unknown-field", "4 error wrong-type"},
	},
	{Name: "an unknown type", File: "kubeletconfiguration+smp.yaml", Text: "maxPods: 5", Want: []string{"1 error invalid-value"}},
	{Name: "the wrong type", File: "kubeletconfiguration+json.yaml", Text: "maxPods: 5", Want: []string{"1 error wrong-type"}},
	{
		Name: "the wrong extension",
		File: "kubeletconfiguration+merge.yml",
		Text: "maxPods: 5",
		Want: []string{"1 warning ignored-file"},
	},
	{Name: "another tool's patch", File: "patches/kube-apiserver.yaml", Text: "replicas: 2", IsOthers: true},
}

var flagCases = []hosttest.Case{
	{
		Name: "a list of flags",
		Text: cluster + "apiServer:\n  extraArgs:\n  - {name: audit-log-maxag, value: '3'}\n" +
			"  - {name: audit-log-maxsize, value: 3}\n  - v: '2'",
		Want: []string{"5 error unknown-flag", "6 error wrong-type: string", "7 error wrong-type: no name"},
	},
	{Name: "a map for a list", Text: cluster + "scheduler:\n  extraArgs: {v: '2'}", Want: []string{"4 error wrong-type: a list"}},
	{
		Name: "a list for a map",
		Text: oldCluster + "kubernetesVersion: v1.30.0\nscheduler:\n  extraArgs: [{name: v, value: '2'}]",
		Want: []string{"5 error wrong-type: a map"},
	},
	{
		Name: "a flag that needs another",
		Text: cluster + "apiServer:\n  extraArgs: [{name: oidc-issuer-url, value: 'https://id.example.com'}]",
		Want: []string{"4 error invalid-value"},
	},
	{
		Name: "a file takes the place of kubeadm's modes",
		Text: cluster + "apiServer:\n  extraArgs: [{name: authorization-config, value: /etc/kubernetes/pki/authz.yaml}]",
	},
	{
		Name: "a file must be mounted",
		Text: cluster + `apiServer:
  extraArgs:
  - {name: encryption-provider-config, value: /etc/kubernetes/enc/config.yaml}
  - {name: admission-control-config-file, value: /etc/kubernetes/encore.yaml}
  extraVolumes: [{name: enc, hostPath: /enc, mountPath: /etc/kubernetes/enc/}]`,
		Want: []string{"6 error missing-file: apiServer.extraVolumes"},
	},
	{
		Name: "a template chooses the mounts",
		Text: cluster + "apiServer:\n  extraArgs: [{name: token-auth-file, value: /t/a.csv}]\n" +
			"  extraVolumes: [{mountPath: '${DIR}'}]",
	},
	{
		Name: "the kubelet's flags go with its config",
		Text: initial + "nodeRegistration:\n  kubeletExtraArgs: [{name: reserved-cpus, value: '0'}]\n" + kubelet +
			"cpuManagerPolicy: static",
	},
	{
		Name: "a joining node's config is not known",
		Text: join + "nodeRegistration:\n  kubeletExtraArgs:\n  - {name: cpu-manager-policy, value: static}\n" +
			"  - {name: node-lables, value: a=b}",
		Want: []string{"6 error unknown-flag"},
	},
	{
		Name: "a space splits a kubelet's flag",
		Text: join + "nodeRegistration:\n  kubeletExtraArgs:\n  - {name: node-labels, value: 'a=b, c=d'}",
		Want: []string{"5 error invalid-value: no flag"},
	},
	{
		Name: "templates",
		File: "kubeadm.yaml.j2",
		Text: cluster + "apiServer:\n  extraArgs: {{ args }}\nscheduler:\n  extraArgs:\n  - name: v\n" +
			"    value: {{ level }}",
		NotChecked: []string{"some flags come from a template"},
	},
	{
		Name: "its own ConfigMap",
		Text: `
apiVersion: v1
kind: ConfigMap
metadata: {name: kubeadm-config}
data:
  ClusterConfiguration: |
    apiVersion: kubeadm.k8s.io/v1beta4
    kind: ClusterConfiguration
    scheduler:
      extraArgs: [{name: feature-gates, value: NoSuchGate=true}]`,
		Want: []string{"9 error feature-gate"},
	},
	{
		Name: "a Pod patch",
		File: "patches/kube-apiserver.yaml",
		Text: "spec:\n  containers:\n  - {name: sidecar, args: [--other]}\n  - name: kube-apiserver\n" +
			"    args: [--audit-log-maxag=3]",
		Want: []string{"5 error unknown-flag"},
	},
	{
		Name: "a JSON patch of a Pod",
		File: "kube-scheduler0+json.json",
		Text: `[{"op": "add", "path": "/spec/containers/0/command/-", "value": "--profilng=false"}]`,
		Want: []string{"1 error unknown-flag"},
	},
}

func TestConfigs(t *testing.T) { hosttest.Run(t, configCases) }

func TestFlags(t *testing.T) { hosttest.Run(t, flagCases) }

func TestTheKubeletGetsTheBase(t *testing.T) {
	text := cluster + "networking: {serviceSubnet: 172.20.0.0/16}\n" + kubelet + "cgroupDriver: ''\nhealthzPort: 0"
	result := hosttest.Check(t, hosttest.Case{Text: text}).Results[0]
	got := result.Config.(*v1beta1.KubeletConfiguration)
	if got.CgroupDriver != "systemd" || !got.RotateCertificates || got.ClusterDNS[0] != "172.20.0.10" || *got.HealthzPort != 0 {
		t.Errorf("got %+v", got)
	}
	if origin := result.Origin("cgroupDriver").Position.String(); origin != "kubeadm" {
		t.Errorf("the driver comes from %s", origin)
	}
}

func Fuzz(f *testing.F) { hosttest.Fuzz(f, slices.Concat(configCases, flagCases)) }
