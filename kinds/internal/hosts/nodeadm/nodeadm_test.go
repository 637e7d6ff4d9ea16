package nodeadm_test

import (
	"encoding/base64"
	"testing"

	"github.com/componentconfig/componentconfig/kinds/internal/hosts/internal/hosttest"
)

func TestFinder(t *testing.T) { hosttest.Run(t, cases) }
func FuzzFinder(f *testing.F) { hosttest.Fuzz(f, cases) }

// node leaves line 5 for the first key under kubelet.
const node = "apiVersion: node.eks.aws/v1alpha1\nkind: NodeConfig\nspec:\n  kubelet:\n"

const (
	message = "MIME-Version: 1.0\nContent-Type: multipart/mixed; boundary=B\n\n"
	part    = "--B\nContent-Type: application/node.eks.aws\n\n"
	end     = "--B--\n"
)

var cases = []hosttest.Case{
	{Name: "in order", Text: node + "    config: {maxPods: 20, evictionHard: {pid.available: 5%}}\n    flags: [--v=3]"},
	{Name: "a slip", Text: node + "    config:\n      maxPod: 20", Want: []string{"6 warning unknown-field: maxPods"}},
	{Name: "a wrong type", Text: node + "    config:\n      maxPods: many", Want: []string{"6 error wrong-type"}},
	{
		Name: "a key twice",
		Text: node + "    config:\n      maxPods: 1\n      maxPods: 2",
		Want: []string{"7 warning duplicate-field"},
	},
	{Name: "half a header", Text: node + "    config: {kind: KubeletConfiguration, maxPods: 20}"},
	{
		Name: "CPUs clash with the base's cgroups",
		Text: node + "    config:\n      reservedSystemCPUs: 0-1",
		Want: []string{"6 error invalid-value: systemReservedCgroup"},
	},
	{
		Name: "the cgroups are emptied",
		Text: node + "    config: {reservedSystemCPUs: 0-1, systemReservedCgroup: '', kubeReservedCgroup: ''}",
	},
	{Name: "the base reserves CPU", Text: node + "    config: {cpuManagerPolicy: static}"},
	{
		Name:       "the base reserves memory",
		Text:       node + "    config: {memoryManagerPolicy: Static, reservedMemory: [{numaNode: 0, limits: {memory: 1Gi}}]}",
		NotChecked: []string{"depends on the instance"},
	},
	{
		Name: "the memory is known",
		Text: node + "    config:\n      kubeReserved: {memory: 1Gi}\n      memoryManagerPolicy: Static\n" +
			"      reservedMemory: [{numaNode: 0, limits: {memory: 1Gi}}]",
		Want: []string{"8 error invalid-value: 1124Mi"},
	},
	{Name: "a short shutdown in 1.33", Release: "1.33", Text: node + "    config:\n      shutdownGracePeriod: 20s"},
	{
		Name: "a short shutdown in 1.34", Release: "1.34", Text: node + "    config:\n      shutdownGracePeriod: 20s",
		Want: []string{"6 error invalid-value: shutdownGracePeriodCriticalPods"},
	},
	{
		Name: "a slip in a flag",
		Text: node + "    flags:\n    - --v=2 --max-pod=3",
		Want: []string{"6 error unknown-flag: max-pods"},
	},
	{
		Name: "quotes and signs",
		Text: node + "    flags:\n    - --node-labels=\"a=b\"\n    - --eviction-soft-grace-period=pid.available=1m" +
			"\n    - --eviction-soft=pid.available<5%",
	},
	{Name: "flags as a string", Text: node + "    flags: --v=2", Want: []string{"5 error wrong-type: a list"}},
	{Name: "config as a string", Text: node + "    config: |\n      maxPods: 2", Want: []string{"5 error wrong-type: a map"}},
	{Name: "a slip on the way", Text: node + "    flag: [--v=2]", Want: []string{"5 warning unknown-field: flags"}},
	{
		Name:       "a template",
		Text:       node + "    config: ${config}\n    flags: ${flags}",
		NotChecked: []string{"kubelet.config", "kubelet.flags"},
	},
	{
		Name: "parts merge",
		Text: message + part + node + "    config: {evictionSoft: {pid.available: 5%}}\n" +
			part + node + "    config: {evictionSoftGracePeriod: {pid.available: 1m}}\n" + end,
	},
	{
		Name: "the later part wins",
		Text: message + part + node + "    config: {imageGCLowThresholdPercent: 10}\n" +
			part + node + "    config: {imageGCLowThresholdPercent: 99}\n" + end,
		Want: []string{"19 error invalid-value: imageGCHighThresholdPercent"},
	},
	{
		Name: "a message that is cut short", Text: message + part + node + "    config: {imageGCLowThresholdPercent: 99}\n",
		NotChecked: []string{"closing boundary"},
	},
	{
		Name: "a message in base64",
		Text: base64.StdEncoding.EncodeToString([]byte(message + part + node + "    config: {maxPods: -1}\n" + end)),
		Want: []string{"1 error invalid-value: maxPods"},
	},
	{Name: "one of a folder", File: "nodeadm.d/a.yaml", Text: node + "    config: {imageGCLowThresholdPercent: 99}"},
	{Name: "another's", Text: "apiVersion: example.com/v1\nkind: NodeConfig\nspec: {kubelet: {flags: 1}}", IsOthers: true},
}
