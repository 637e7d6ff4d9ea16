package scheduler_test

import (
	"testing"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/kinds"
	"github.com/componentconfig/componentconfig/kinds/internal/kindtest"
	"github.com/componentconfig/componentconfig/kinds/scheduler"
)

func TestCommandLine(t *testing.T) {
	kindtest.RunFlags(t, scheduler.Kind(), []kindtest.FlagCase{
		{Flags: "--authorization-always-allow-paths=/healthz,/metrics/*"},
		{Flags: "--authorization-always-allow-paths=/*/metrics", Want: "error --authorization-always-allow-paths"},
		{Flags: "--kubeconfig=/a --leader-elect=false --leader-elect-resource-lock=endpoints"},
		{Flags: "--config=/a --kubeconfig=/b", Want: "warning --kubeconfig", Says: "clientConnection.kubeconfig"},
		{Flags: "--leader-elect-renew-deadline=30s", Want: "error --leader-elect-renew-deadline"},
		{Flags: "--leader-elect-renew-deadline=30s --config=/a"},
		{Flags: "--port=0", Want: "error --port", Says: "removed in 1.24"},
		{Release: "1.30", Flags: "--feature-gates=kube:APIServerIdentity=true", Want: "error --feature-gates"},
		{Release: "1.31", Flags: "--feature-gates=kube:APIServerIdentity=true"},
		{Flags: "--feature-gates=CPUManagerPolicyOptions=false", Want: "error --feature-gates", Says: "locked"},
		{Flags: "--feature-gates=CPUManagerPolicyOptions=false --emulated-version=1.34"},
		{Flags: "--feature-gates=ClusterTrustBundle=false", Want: "error --feature-gates", Says: "needs ClusterTrustBundle"},
		{Flags: "--feature-gates=ClusterTrustBundle=false", IsPart: true},
		{Flags: "--tls-min-version=TLS13", Want: "error --tls-min-version"},
		{Flags: "--tls-min-version=TLS13 --secure-port=0"},
	})
}

func TestAGateInAFlagCountsForTheFile(t *testing.T) {
	workspace, err := check.NewWorkspace(kinds.Suite(), check.Options{Release: "1.33"})
	if err != nil {
		t.Fatal(err)
	}
	workspace.SetText("scheduler.yaml", []byte(`apiVersion: kubescheduler.config.k8s.io/v1
kind: KubeSchedulerConfiguration
profiles:
- pluginConfig:
  - {name: VolumeBinding, args: {shape: [{utilization: 0, score: 0}]}}
`))
	for flag, wantsError := range map[string]bool{"--v=2": true, "--feature-gates=StorageCapacityScoring=true": false} {
		report, err := workspace.CheckStack(t.Context(), check.Stack{Config: "scheduler.yaml", Flags: []string{flag}})
		if err != nil {
			t.Fatal(err)
		}
		if report.Diagnostics.HasErrors() != wantsError {
			t.Errorf("%s: got %v", flag, report.Diagnostics)
		}
	}
}
