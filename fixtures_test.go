package componentconfig_test

import (
	"bytes"
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/componentconfig/componentconfig/configtest"
	manager "github.com/componentconfig/componentconfig/examples/controllermanager/options"
	kubelet "github.com/componentconfig/componentconfig/examples/kubelet/options"
	"github.com/componentconfig/componentconfig/kinds"
)

func TestExampleFixtures(t *testing.T) {
	configtest.Fixtures(t, kubelet.Spec(), "testdata/lenient")
	configtest.Fixtures(t, kubelet.Spec(), "testdata/strict")
	configtest.Fixtures(t, manager.Container().Spec(), "testdata/container")
}

func TestKubernetesFixtures(t *testing.T) {
	t.Chdir("testdata/kubernetes")
	names, _ := filepath.Glob("*.*[ln]")
	if len(names) == 0 {
		t.Fatal("no fixtures")
	}
	for _, name := range names {
		var got, stderr bytes.Buffer
		if exit := kinds.Linter().Run(t.Context(), []string{"--kubernetes-version=1.37", "--strict", name}, nil, &got, &stderr); exit != 1 {
			t.Errorf("%s: exit %d: %s", name, exit, &stderr)
		}
		if flag.Lookup("update").Value.String() == "true" {
			if err := os.WriteFile(name+".expected", got.Bytes(), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		want, _ := os.ReadFile(name + ".expected")
		if change := cmp.Diff(string(want), got.String()); change != "" {
			t.Errorf("%s (-want +got):\n%s", name, change)
		}
	}
}

func TestNoExpectedOutputHoldsASecret(t *testing.T) {
	names, _ := filepath.Glob("testdata/*/*.expected")
	for _, name := range names {
		if data, _ := os.ReadFile(name); len(data) == 0 || strings.Contains(string(data), "hunter2") {
			t.Errorf("%s is empty, or shows the secret", name)
		}
	}
}
