package kubelet_test

import (
	"testing"

	"github.com/componentconfig/componentconfig/kinds/internal/kindtest"
	"github.com/componentconfig/componentconfig/kinds/kubelet"
	"github.com/componentconfig/componentconfig/loader"
)

func TestRulesByRelease(t *testing.T) {
	const cpuOptions = "cpuManagerPolicy: static\nreservedSystemCPUs: '0'\ncpuManagerPolicyOptions: {}\n"
	kindtest.Run(t, kubelet.Spec, header, []kindtest.Case{
		{
			Release: "1.30",
			Body:    "cgroupsPerQOS: false\nenforceNodeAllocatable: [none]",
			Want:    "error enforceNodeAllocatable[0]",
		},
		{Release: "1.31", Body: "cgroupsPerQOS: false\nenforceNodeAllocatable: [none]"},
		{
			Release: "1.32",
			Body:    cpuOptions + "featureGates: {CPUManagerPolicyOptions: false}",
			Want:    "error cpuManagerPolicyOptions",
		},
		{
			Release: "1.33",
			Body:    cpuOptions + "featureGates: {CPUManagerPolicyOptions: false}",
			Want:    "error featureGates[CPUManagerPolicyOptions]",
		},
		{Release: "1.34", Body: "userNamespaces: {idsPerPod: 131072}", Want: "warning userNamespaces.idsPerPod"},
		{Release: "1.35", Body: "userNamespaces: {idsPerPod: 131072}"},
		{Release: "1.36", Body: "memoryThrottlingFactor: 0.8\nfeatureGates: {MemoryQoS: false}"},
		{
			Release: "1.37",
			Body:    "memoryThrottlingFactor: 0.8\nfeatureGates: {MemoryQoS: false}",
			Want:    "error memoryThrottlingFactor",
		},
		{Body: "userNamespaces: {idsPerPod: 196608}", Want: "error userNamespaces.idsPerPod"},
		{Body: "userNamespaces: {idsPerPod: 1073741824}", Want: "error userNamespaces.idsPerPod"},
	})
}

func TestDropInsByRelease(t *testing.T) {
	const otherVersion = "apiVersion: kubelet.config.k8s.io/v1\nkind: KubeletConfiguration\n"
	for _, c := range []struct{ main, dropIn, in31, in32 string }{
		{
			dropIn: header + "nodeLeaseDurationSeconds: 0",
			in31:   "error nodeLeaseDurationSeconds",
			in32:   "warning nodeLeaseDurationSeconds",
		},
		{
			dropIn: header + "crashLoopBackOff: {maxContainerRestartPeriod: 10s}",
			in31:   "warning crashLoopBackOff",
			in32:   "error crashLoopBackOff.maxContainerRestartPeriod",
		},
		{
			dropIn: header + "logging: {options: {json: {splitStream: true}}}",
			in31:   "warning logging.options.json.splitStream",
			in32:   "warning logging.options.json.splitStream",
		},
		{dropIn: header + "resolvConf: /a", in31: "warning resolvConf"},
		{dropIn: otherVersion, in31: "warning apiVersion", in32: "error apiVersion"},
		{main: "maxPods: -1", dropIn: header + "maxPods: null", in31: "error maxPods"},
		{
			main:   "cgroupsPerQOS: false\nenforceNodeAllocatable: []",
			dropIn: header,
			in32:   "error enforceNodeAllocatable[0]; warning enforceNodeAllocatable",
		},
	} {
		for release, want := range map[string]string{"1.31": c.in31, "1.32": c.in32} {
			l, err := loader.New(kubelet.Spec(release))
			if err != nil {
				t.Fatal(err)
			}
			found := kindtest.Findings(t, l, header+c.main, c.dropIn)
			if got := kindtest.Summary(found); got != want {
				t.Errorf("in %s, %q over %q: got %q, want %q", release, c.dropIn, c.main, got, want)
			}
		}
	}
}

func TestAFolderOfProvidersByRelease(t *testing.T) {
	const (
		empty = "apiVersion: kubelet.config.k8s.io/v1\nkind: CredentialProviderConfig\n"
		file  = empty + "providers:\n- {name: a, matchImages: [a], defaultCacheDuration: 1h, " +
			"apiVersion: credentialprovider.kubelet.k8s.io/v1}"
	)
	for release, want := range map[string]string{"1.33": "error providers[0].name", "1.34": ""} {
		l, err := loader.New(kubelet.CredentialProviderSpec(release))
		if err != nil {
			t.Fatal(err)
		}
		if got := kindtest.Summary(kindtest.Findings(t, l, empty, file)); got != want {
			t.Errorf("in %s, got %q and want %q", release, got, want)
		}
	}
}
