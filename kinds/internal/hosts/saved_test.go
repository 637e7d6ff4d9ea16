package hosts_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/kinds"
	"github.com/componentconfig/componentconfig/kinds/internal/hosts/internal/hosttest"
)

// Each host's own cases are also tried in other encodings and line ends, by hosttest.Run.
func TestFilesAsPeopleTypeThem(t *testing.T) {
	hosttest.Run(t, []hosttest.Case{
		{
			Name: "a host's file in flow style",
			Text: "{machine: {kubelet: {extraArgs: {max-pod: '3'}}}}\n",
			Want: []string{"1 error unknown-flag"},
		},
		{
			Name: "a patch in flow style",
			Text: "kind: Cluster\napiVersion: kind.x-k8s.io/v1alpha4\nkubeadmConfigPatches:\n" +
				"- '{kind: KubeletConfiguration, maxPods: many}'\n",
			Want: []string{"4 error wrong-type"},
		},
		{
			Name: "a flag with a typographic dash",
			File: "kubelet.env",
			Text: "KUBELET_EXTRA_ARGS=\"–max-pods=3\"\n",
			Want: []string{"1 warning syntax: typographic dash"},
		},
		{
			Name: "a patch that kubeadm passes over",
			File: "kubeletconfiguration+merge.YAML",
			Text: "maxPods: 3\n",
			Want: []string{"1 warning ignored-file: ends in .YAML"},
		},
	})
}

func TestKubernetesReadsABraceAsJSON(t *testing.T) {
	for _, text := range []string{
		"{apiVersion: kubelet.config.k8s.io/v1beta1, kind: KubeletConfiguration}",
		"{apiVersion: kubeadm.k8s.io/v1beta4, kind: InitConfiguration}",
	} {
		report := hosttest.Check(t, hosttest.Case{Text: text})
		if said := fmt.Sprint(report.Diagnostics, report.NotChecked); !strings.Contains(said, "not valid JSON") {
			t.Errorf("%s gives %s", text, said)
		}
	}
}

func TestAScanOpensExtensionsInAnyLetterCase(t *testing.T) {
	folder := t.TempDir()
	files := map[string]string{
		"config.YAML":     "kubelet-arg: [max-pod=3]\n",
		"kubelet.Service": "[Service]\nExecStart=/usr/bin/kubelet --max-pod=3\n",
	}
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	workspace, err := check.NewWorkspace(kinds.Suite(), check.Options{})
	if err != nil {
		t.Fatal(err)
	}
	faults := 0
	for report, err := range workspace.Check(t.Context(), folder) {
		if err != nil {
			t.Fatal(err)
		}
		faults += len(report.Diagnostics)
	}
	if faults != len(files) {
		t.Errorf("found %d faults in %d files that each have one", faults, len(files))
	}
}
