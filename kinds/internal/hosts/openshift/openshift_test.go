package openshift_test

import (
	"testing"

	"github.com/componentconfig/componentconfig/kinds/internal/hosts/internal/hosttest"
)

func TestFinder(t *testing.T) { hosttest.Run(t, cases) }
func FuzzFinder(f *testing.F) { hosttest.Fuzz(f, cases) }

const (
	spec = "apiVersion: machineconfiguration.openshift.io/v1\nkind: KubeletConfig\nspec:\n"
	// config leaves line 5 for the first field.
	config = spec + "  kubeletConfig:\n"

	staticMemory = config + "    memoryManagerPolicy: Static\n    reservedMemory: [{numaNode: 0, limits: {memory: 3Gi}}]\n"
)

var cases = []hosttest.Case{
	{Name: "in order", Text: config + "    maxPods: 500\n    cpuManagerPolicy: static\n    maxParallelImagePulls: 4"},
	{Name: "a slip", Text: config + "    maxPod: 5", Want: []string{"5 warning unknown-field: maxPods"}},
	{Name: "another letter case", Text: config + "    maxpods: 5"},
	{Name: "a slip on the way", Text: spec + "  kubeletconfig: {}", Want: []string{"4 warning unknown-field: kubeletConfig"}},
	{
		Name: "ciphers that a TLS profile may make moot",
		Text: config + "    tlsCipherSuites: [TLS_AES_128_GCM_SHA256]",
		Want: []string{"5 warning invalid-value: unless the TLS profile"},
	},
	{Name: "a wrong type", Text: config + "    maxPods: '5'", Want: []string{"5 error wrong-type"}},
	{
		Name: "a clash with a default",
		Text: config + "    imageGCHighThresholdPercent: 70",
		Want: []string{"5 error invalid-value"},
	},
	{
		Name: "a forbidden field",
		Text: config + "    featureGates: {Any: true}",
		Want: []string{"5 error invalid-value: FeatureGate"},
	},
	{Name: "an empty forbidden field", Text: config + "    clusterDNS: []"},
	{Name: "swap", Text: config + "    failSwapOn: false", Want: []string{"5 warning suspect-value: newer"}},
	{Name: "a lost zero", Text: config + "    serverTLSBootstrap: false", Want: []string{"5 warning ignored-value"}},
	{Name: "a key of the spec", Text: config + "    autoSizingReserved: true", Want: []string{"5 warning unknown-field: beside"}},
	{
		Name: "two ways to reserve", Text: config + "    systemReserved: {cpu: '1'}\n  autoSizingReserved: true",
		Want: []string{"5 error invalid-value: autoSizingReserved"},
	},
	{Name: "memory that may be sized", Text: staticMemory, NotChecked: []string{"reservedMemory"}},
	{
		Name: "memory that is written",
		Text: staticMemory + "    systemReserved: {memory: 1Gi}",
		Want: []string{"6 error invalid-value: 1124Mi"},
	},
	{Name: "the base's cgroup", Text: config + "    enforceNodeAllocatable: [pods, system-reserved]"},
	{Name: "CPUs undo it", Text: config + "    enforceNodeAllocatable: [pods, system-reserved]\n    reservedSystemCPUs: 0-1"},
	{
		Name: "a gate is the cluster's", Release: "1.30",
		Text: config + "    cpuCFSQuotaPeriod: 10ms",
		Want: []string{"5 warning feature-gate"},
	},
	{
		Name:       "a template",
		Text:       config + "    maxPods: {{ pods }}\n    clusterDomain: {{ domain }}",
		NotChecked: []string{"maxPods"},
	},
}
