package gardener_test

import (
	"testing"

	"github.com/componentconfig/componentconfig/kinds/internal/hosts/internal/hosttest"
)

var cases = []hosttest.Case{
	{
		Name: "Gardener's own keys",
		Text: `
apiVersion: core.gardener.cloud/v1beta1
kind: Shoot
spec:
  kubernetes:
    version: 1.33.1
    kubeAPIServer:
      runtimeConfig: {batch/v1: true}
      admissionPlugins: [{name: AlwaysPullImages}, {name: PodSecurity, disabled: true}]
    kubelet: {evictionHard: {memoryAvailable: 100Mi}, featureGates: {MemoryQoS: true}}`,
	},
	{
		Name: "a pool has a release of its own",
		Text: `
apiVersion: core.gardener.cloud/v1beta1
kind: Shoot
spec:
  kubernetes:
    version: 1.32.1
    kubeScheduler: {featureGates: {ValidatingAdmissionPolicy: true}}
  provider:
    workers:
    - kubernetes: {version: 1.30.1, kubelet: {featureGates: {KubeletCrashLoopBackOffMax: true}}}`,
		Want: []string{"6 error feature-gate: 1.32", "9 error feature-gate: 1.30"},
	},
	{
		Name: "a misspelt key",
		Text: `
apiVersion: core.gardener.cloud/v1beta1
kind: Shoot
spec:
  kubernetes:
    kubelet: {featuregates: {}}`,
		Want: []string{"5 warning unknown-field: featureGates"},
	},
	{
		Name: "admission plugins",
		Text: `
apiVersion: core.gardener.cloud/v1beta1
kind: Shoot
spec:
  kubernetes:
    kubeAPIServer:
      admissionPlugins:
      - name: AlwaysPulImages
      - name: PodSecurity
        config:
          apiVersion: pod-security.admission.config.k8s.io/v1
          kind: PodSecurityConfiguration
          defaults: {enforce: strict}`,
		Want: []string{"7 error invalid-value: AlwaysPullImages", "12 error invalid-value"},
	},
	{
		Name: "a Seed",
		Text: `
apiVersion: core.gardener.cloud/v1beta1
kind: Seed`,
		IsOthers: true,
	},
}

func TestFinder(t *testing.T) { hosttest.Run(t, cases) }

func FuzzFinder(f *testing.F) { hosttest.Fuzz(f, cases) }
