package karpenter_test

import (
	"testing"

	"github.com/componentconfig/componentconfig/kinds/internal/hosts/internal/hosttest"
)

func TestFinder(t *testing.T) { hosttest.Run(t, cases) }
func FuzzFinder(f *testing.F) { hosttest.Fuzz(f, cases) }

// Each of these leaves line 5 for the next key under spec.
const (
	class        = "apiVersion: karpenter.k8s.aws/v1\nkind: EC2NodeClass\nspec:\n"
	al2023       = class + "  amiSelectorTerms: [{alias: al2023@latest}]\n"
	bottlerocket = class + "  amiFamily: Bottlerocket\n"
)

// userData has five lines before what is under its kubelet.
const userData = "  userData: |\n    apiVersion: node.eks.aws/v1alpha1\n    kind: NodeConfig\n    spec:\n      kubelet:\n"

var cases = []hosttest.Case{
	{Name: "in order", Text: al2023 + "  kubelet: {maxPods: 20, evictionHard: {memory.available: 5%}}"},
	{Name: "a slip", Text: bottlerocket + "  kubelet:\n    maxPod: 2", Want: []string{"6 warning unknown-field: maxPods"}},
	{Name: "a slip on the way", Text: al2023 + "  userdata: ''", Want: []string{"5 warning unknown-field: userData"}},
	{Name: "a newer field", Text: al2023 + "  kubelet: {podPidsLimit: 99}", Want: []string{"5 warning ignored-value: 1.14"}},
	{Name: "taints", Text: al2023 + "  kubelet: {registerWithTaints: []}", Want: []string{"5 error invalid-value: NodePool"}},
	{
		Name: "a signal of the kubelet's alone", Text: al2023 + "  kubelet: {evictionHard: {containerfs.available: 5%}}",
		Want: []string{"5 error invalid-value: Karpenter refuses"},
	},
	{
		Name: "a period with no threshold", Text: al2023 + "  kubelet: {evictionSoftGracePeriod: {pid.available: 1m}}",
		Want: []string{"5 error invalid-value: evictionSoft lacks it"},
	},
	{
		Name: "a threshold with no period", Text: al2023 + "  kubelet: {evictionSoft: {pid.available: 5%}}",
		Want: []string{"5 error invalid-value: grace period"},
	},
	{
		Name: "the same with no base", Text: bottlerocket + "  kubelet: {evictionSoft: {pid.available: 5%}}",
		Want: []string{"5 error invalid-value: evictionSoftGracePeriod lacks it"},
	},
	{
		Name: "thresholds the wrong way round",
		Text: bottlerocket + "  kubelet: {imageGCLowThresholdPercent: 60, imageGCHighThresholdPercent: 50}",
		Want: []string{"5 error invalid-value: below"},
	},
	{Name: "an expression", Text: al2023 + "  kubelet: {maxPods: 'vcpus * 10'}", NotChecked: []string{"expression"}},
	{
		Name:       "a template",
		Text:       al2023 + "  kubelet: ${kubelet}\n  userData: ${data}",
		NotChecked: []string{"user data", "settings"},
	},
	{
		Name: "user data goes under the class's own",
		Text: al2023 + userData + "        config: {imageGCLowThresholdPercent: 99}\n  kubelet: {imageGCLowThresholdPercent: 50}",
		Want: []string{"10 warning overridden: spec.kubelet"},
	},
	{
		Name: "both together",
		Text: al2023 + userData + "        config: {imageGCHighThresholdPercent: 95}\n" +
			"  kubelet: {imageGCLowThresholdPercent: 90}",
	},
	{
		Name: "maxPods in user data",
		Text: al2023 + userData + "        config: {maxPods: 9}",
		Want: []string{"10 warning overridden"},
	},
	{
		Name: "a flag for taints", Text: al2023 + userData + "        flags: ['--register-with-taints=a=b:NoSchedule']",
		Want: []string{"10 warning overridden: karpenter.sh/unregistered"},
	},
	{
		Name: "one that keeps Karpenter's",
		Text: al2023 + userData + "        flags: ['--register-with-taints=karpenter.sh/unregistered:NoExecute']",
	},
	{
		Name: "a custom image gets only the user data",
		Text: class + "  amiFamily: Custom\n" + userData + "        config: {maxPods: 9, podPidLimit: 1}",
		Want: []string{"10 warning unknown-field: podPidsLimit"},
	},
	{
		Name:       "TOML",
		Text:       bottlerocket + "  userData: |\n    [settings.kubernetes]\n    max-pods = 9",
		NotChecked: []string{"Bottlerocket"},
	},
	{
		Name: "an old pool",
		Text: "apiVersion: karpenter.sh/v1beta1\nkind: NodePool\nspec: {template: {spec: {kubelet: {maxPods: -1}}}}",
		Want: []string{"3 error invalid-value"},
	},
	{
		Name: "a new pool",
		Text: "apiVersion: karpenter.sh/v1\nkind: NodePool\nspec: {template: {spec: {kubelet: {maxPods: 1}}}}",
		Want: []string{"3 warning unknown-field: EC2NodeClass"},
	},
	{Name: "a pool with no settings", Text: "apiVersion: karpenter.sh/v1\nkind: NodePool\nspec: {}", IsOthers: true},
}
