package eksctl_test

import (
	"testing"

	"github.com/componentconfig/componentconfig/kinds/internal/hosts/internal/hosttest"
)

func TestFinder(t *testing.T) { hosttest.Run(t, cases) }
func FuzzFinder(f *testing.F) { hosttest.Fuzz(f, cases) }

// cluster leaves line 6 for the next key of a node group.
func cluster(release, groups string) string {
	return "apiVersion: eksctl.io/v1alpha5\nkind: ClusterConfig\n" +
		"metadata: {version: '" + release + "'}\n" + groups + ":\n- name: a\n"
}

var (
	group   = cluster("1.34", "nodeGroups")
	managed = cluster("1.34", "managedNodeGroups")
)

const override = "  overrideBootstrapCommand: |\n    apiVersion: node.eks.aws/v1alpha1\n    kind: NodeConfig\n" +
	"    spec:\n      kubelet:\n"

var cases = []hosttest.Case{
	{Name: "in order", Text: group + "  kubeletExtraConfig: {kubeReserved: {cpu: 1000m}}"},
	{
		Name: "a slip",
		Text: group + "  kubeletExtraConfig:\n    kubeReserve: {}",
		Want: []string{"7 warning unknown-field: kubeReserved"},
	},
	{
		Name: "a slip on the way",
		Text: group + "  kubeletExtraConfigs: {}",
		Want: []string{"6 error unknown-field: kubeletExtraConfig"},
	},
	{Name: "another letter case", Text: group + "  kubeletextraconfig: {maxPods: -1}", Want: []string{"6 error invalid-value"}},
	{
		Name: "a forbidden field",
		Text: group + "  kubeletExtraConfig: {address: '::'}",
		Want: []string{"6 error invalid-value: refuses"},
	},
	{Name: "a managed group", Text: managed + "  kubeletExtraConfig: {}", Want: []string{"6 error unknown-field: managed"}},
	{
		Name: "Bottlerocket",
		Text: group + "  amiFamily: Bottlerocket\n  kubeletExtraConfig: {}",
		Want: []string{"7 error invalid-value"},
	},
	{Name: "DNS", Text: group + "  kubeletExtraConfig: {clusterDNS: [10.0.0.1]}", Want: []string{"6 warning overridden"}},
	{
		Name: "pods",
		Text: group + "  maxPodsPerNode: 9\n  kubeletExtraConfig: {maxPods: 8}",
		Want: []string{"7 warning overridden"},
	},
	{
		Name: "nodeadm's base",
		Text: group + "  kubeletExtraConfig: {reservedSystemCPUs: '0'}",
		Want: []string{"6 error invalid-value"},
	},
	{Name: "an unknown base", Text: group + "  amiFamily: Ubuntu2404\n  kubeletExtraConfig: {reservedSystemCPUs: '0'}"},
	{Name: "perhaps AL2", Text: cluster("1.32", "nodeGroups") + "  kubeletExtraConfig: {reservedSystemCPUs: '0'}"},
	{
		Name: "no AL2 any more",
		Text: cluster("1.33", "nodeGroups") + "  kubeletExtraConfig: {reservedSystemCPUs: '0'}",
		Want: []string{"6 error invalid-value"},
	},
	{
		Name: "the release", Text: cluster("1.31", "nodeGroups") + "  kubeletExtraConfig: {singleProcessOOMKill: true}",
		Want: []string{"6 warning unknown-field: 1.32"},
	},
	{Name: "a NodeConfig", Text: managed + override + "        flags: [--max-pod=1]", Want: []string{"11 error unknown-flag"}},
	{
		Name: "a NodeConfig goes last",
		Text: group + override + "        config: {imageGCLowThresholdPercent: 9}\n" +
			"  kubeletExtraConfig: {imageGCLowThresholdPercent: 99}",
	},
	{
		Name: "a script",
		Text: managed + "  overrideBootstrapCommand: |\n    #!/bin/bash\n" +
			"    /etc/eks/bootstrap.sh a --kubelet-extra-args '--max-pod=1'",
		Want: []string{"8 error unknown-flag"},
	},
	{Name: "a template", Text: group + "  kubeletExtraConfig: ${CONFIG}", NotChecked: []string{"template"}},
}
