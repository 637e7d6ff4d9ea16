package k0s_test

import (
	"testing"

	"github.com/componentconfig/componentconfig/kinds/internal/hosts/internal/hosttest"
)

var cases = []hosttest.Case{
	{
		Name: "a config in order",
		Text: `
apiVersion: k0s.k0sproject.io/v1beta1
kind: ClusterConfig
spec:
  api: {extraArgs: {request-timeout: 2m}, rawArgs: [--v, "2"], port: 6443}
  featureGates: [{name: MemoryQoS, enabled: true, components: [kubelet]}]
  workerProfiles:
  - {name: big, values: {maxPods: 200, MaxOpenFiles: 1000}}
  - {name: default-windows, values: {maxPods: 20}}`,
	},
	{
		Name: "flags",
		Text: `
apiVersion: k0s.k0sproject.io/v1beta1
kind: ClusterConfig
spec:
  scheduler: {extraArgs: {bind-addrss: 0.0.0.0}}
  controllerManager: {extraArgs: [--v=2]}
  api: {extraargs: {}}`,
		Want: []string{"4 error unknown-flag: bind-address", "5 error wrong-type", "6 error unknown-field: extraArgs"},
	},
	{
		Name: "a gate for all is reported once",
		Text: `
apiVersion: k0s.k0sproject.io/v1beta1
kind: ClusterConfig
spec:
  featureGates:
  - {name: NoSuchGate, enabled: true}`,
		Want: []string{"5 error feature-gate: NoSuchGate"},
	},
	{
		Name: "a worker profile",
		Text: `
apiVersion: k0s.k0sproject.io/v1beta1
kind: ClusterConfig
spec:
  workerProfiles:
  - name: big
    values:
      clusterDomain: home
      containerRuntimeEndpoint: unix:///run/crio.sock
      maxPod: 200
      imageGCLowThresholdPercent: 90`,
		Want: []string{
			"7 error invalid-value: k0s sets",
			"8 warning overridden",
			"9 warning unknown-field: maxPods",
			"10 error invalid-value",
		},
	},
	{
		Name: "k0sctl",
		Text: `
apiVersion: k0sctl.k0sproject.io/v1beta1
kind: Cluster
spec:
  hosts:
  - installFlags: [--debug, '--kubelet-extra-args="--v=2 --max-pod=200"']
  k0s:
    version: v1.32.1+k0s.0
    config:
      spec:
        api: {extraArgs: {feature-gates: ValidatingAdmissionPolicy=true}}`,
		Want: []string{"5 error unknown-flag: max-pods", "10 error feature-gate: 1.32"},
	},
	{
		Name: "k0smotron",
		Text: `
apiVersion: controlplane.cluster.x-k8s.io/v1beta1
kind: K0sControlPlane
spec:
  k0sConfigSpec:
    args: [--kubelet-extra-args=--max-pod=200]
    k0s:
      spec: {scheduler: {extraArgs: {bind-addrss: 0.0.0.0}}}`,
		Want: []string{"5 error unknown-flag", "7 error unknown-flag"},
	},
	{
		Name: "another kind of the group",
		Text: `
apiVersion: helm.k0sproject.io/v1beta1
kind: Chart`,
		IsOthers: true,
	},
}

func TestFinder(t *testing.T) { hosttest.Run(t, cases) }

func FuzzFinder(f *testing.F) { hosttest.Fuzz(f, cases) }
