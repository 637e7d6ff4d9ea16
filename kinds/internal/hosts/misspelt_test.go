package hosts_test

import (
	"testing"

	"github.com/componentconfig/componentconfig/kinds/internal/hosts/internal/hosttest"
)

func header(apiVersion, kind string) string {
	return "apiVersion: " + apiVersion + "\nkind: " + kind + "\n"
}

func TestAMisspeltKindIsNotTakenForAnotherProjects(t *testing.T) {
	const runsProxy = "spec: {template: {spec: {containers: [{command: [kube-proxy]}]}}}\n"
	const runsAnother = "spec: {template: {spec: {containers: [{command: [agent, --watch=kube-proxy]}]}}}\n"
	hosttest.Run(t, []hosttest.Case{
		{
			Name: "in a group with one kind",
			Text: header("kind.x-k8s.io/v1alpha4", "Clustr"),
			Want: []string{`2 error unknown-kind: did you mean "Cluster"?`},
		},
		{
			Name: "in the wrong letter case",
			Text: header("controlplane.cluster.x-k8s.io/v1beta1", "KubeadmControlplane"),
			Want: []string{`2 error unknown-kind: did you mean "KubeadmControlPlane"?`},
		},
		{
			Name: "in a group that may get new kinds",
			Text: header("machineconfiguration.openshift.io/v1", "KubeletConfg"),
			Want: []string{"2 warning unknown-kind: unless it is a new one"},
		},
		{
			Name: "of Talos",
			Text: header("v1alpha1", "KubeApiServerConfig"),
			Want: []string{`2 error unknown-kind: did you mean "KubeAPIServerConfig"?`},
		},
		{
			Name: "of Talos, at its end",
			Text: header("v1alpha1", "KubeletConfg"),
			Want: []string{`2 warning unknown-kind: did you mean "KubeletConfig"?`},
		},
		{
			Name: "of k0s, which reads the file all the same",
			Text: header("k0s.k0sproject.io/v1beta1", "ClusterConfg") + "spec: {api: {extraArgs: {profilin: \"false\"}}}\n",
			Want: []string{"3 error unknown-flag"},
		},
		{
			Name: "of a component's workload",
			Text: header("apps/v1", "Daemonset") + runsProxy,
			Want: []string{`2 error unknown-kind: did you mean "DaemonSet"?`},
		},
		{Name: "a real lookalike of Talos", Text: header("v1alpha1", "KubeAPIServerCAConfig")},
		{
			Name: "k0s' list",
			Text: header("k0s.k0sproject.io/v1beta1", "ClusterConfigList") +
				"items: [{apiVersion: k0s.k0sproject.io/v1beta1, kind: ClusterConfig, spec: {api: {extraArgs: {nope: a}}}}]\n",
			Want: []string{"3 error unknown-flag"},
		},
		{Name: "of another workload", Text: header("apps/v1", "Daemonset") + runsAnother, IsOthers: true},
		{Name: "a real lookalike", Text: header("machineconfiguration.openshift.io/v1", "MachineOSConfig"), IsOthers: true},
		{Name: "another provider's", Text: header("controlplane.cluster.x-k8s.io/v1beta1", "GKEControlPlane"), IsOthers: true},
		{Name: "from a template", Text: header("kind.x-k8s.io/v1alpha4", "Cluster${N}"), IsOthers: true},
	})
}
