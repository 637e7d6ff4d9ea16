package kubelet_test

import (
	"testing"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/kinds"
)

func TestATokenNeedsNoCacheTypeWhileItIsBehindAGate(t *testing.T) {
	workspace, err := check.NewWorkspace(kinds.Suite(), check.Options{Release: "1.33"})
	if err != nil {
		t.Fatal(err)
	}
	workspace.SetText("providers.yaml", []byte(`apiVersion: kubelet.config.k8s.io/v1
kind: CredentialProviderConfig
providers:
- name: a
  apiVersion: credentialprovider.kubelet.k8s.io/v1
  matchImages: [a]
  defaultCacheDuration: 1h
  tokenAttributes: {serviceAccountTokenAudience: a, requireServiceAccount: true}
`))
	flags := []string{"--feature-gates=KubeletServiceAccountTokenForCredentialProviders=true"}
	report, err := workspace.CheckStack(t.Context(), check.Stack{Config: "providers.yaml", Flags: flags})
	if err != nil {
		t.Fatal(err)
	}
	if len(report.Diagnostics) > 0 {
		t.Error(report.Diagnostics)
	}
}
