package componentconfig_test

import (
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/componentconfig/componentconfig/"

func goList(t *testing.T, args ...string) []string {
	t.Helper()
	out, err := exec.CommandContext(t.Context(), "go", append([]string{"list"}, args...)...).Output()
	if err != nil {
		t.Fatal(err)
	}
	return strings.Split(strings.TrimSpace(string(out)), "\n")
}

func TestImportsPointDown(t *testing.T) {
	order := []string{
		"cmd", "examples", "operator", "kinds", "lint", "check", "configtest", "edit", "container", "loader",
		"flags", "conversion", "codecs", "gates", "hint", "internal", "diag",
	}
	rank := func(path string) int {
		return slices.IndexFunc(order, func(folder string) bool { return strings.HasPrefix(path+"/", module+folder+"/") })
	}
	for _, line := range goList(t, "-f", "{{.ImportPath}} {{join .Imports \" \"}}", "work") {
		paths := strings.Fields(line)
		for _, imported := range paths[1:] {
			if strings.HasPrefix(imported, module) && (rank(imported) < rank(paths[0]) || rank(paths[0]) < 0) {
				t.Errorf("%s imports %s, which is above it", paths[0], imported)
			}
		}
	}
}

// What the real kinds can do, any author can.
func TestKindsUseThePublicAPIAlone(t *testing.T) {
	if os.Getenv("GOWORK") == "off" {
		t.Skip("kinds is another module, which only the workspace shows")
	}
	for _, line := range goList(t, "-f", "{{.ImportPath}} {{join .Imports \" \"}}", "./kinds/...") {
		paths := strings.Fields(line)
		for _, imported := range paths[1:] {
			if strings.HasPrefix(imported, module+"internal/") {
				t.Errorf("%s imports %s, which other authors can't", paths[0], imported)
			}
		}
	}
}

func TestLibrariesStayLight(t *testing.T) {
	for _, path := range goList(t, "-deps", "./codecs", "./loader", "./flags", "./container", "./diag", "./conversion/...") {
		for _, heavy := range []string{"cobra", "viper", "client-go", "controller-runtime", "cel-go", "k8s.io/kubernetes"} {
			if strings.Contains(path, heavy) {
				t.Errorf("%s would end up in people's binaries", path)
			}
		}
	}
}

// Whatever the root module requires, it raises in every program that imports it.
func TestTheRootRequiresOnlyAnOldAPIMachinery(t *testing.T) {
	var required []string
	for line := range strings.Lines(string(must(os.ReadFile("go.mod")))) {
		line = strings.TrimSpace(line)
		if strings.HasPrefix(line, "k8s.io/") && !strings.HasSuffix(line, "// indirect") {
			required = append(required, line)
		}
	}
	if want := []string{"k8s.io/apimachinery v0.33.0"}; !slices.Equal(required, want) {
		t.Errorf("go.mod requires %q, want %q", required, want)
	}
}

// Only a program that runs a manager pays for controller-runtime, and for the API server's code that guards its metrics.
func TestLintersDoNotLinkControllerRuntime(t *testing.T) {
	if os.Getenv("GOWORK") == "off" {
		t.Skip("they are in other modules, which only the workspace shows")
	}
	for pattern, heavy := range map[string][]string{
		"./cmd/config-lint":                 {"controller-runtime"},
		"./operator/sections":               {"controller-runtime", "k8s.io/client-go", "k8s.io/apiserver"},
		"./examples/operator/operator-lint": {"controller-runtime", "k8s.io/client-go", "k8s.io/apiserver"},
	} {
		for _, path := range goList(t, "-deps", pattern) {
			if slices.ContainsFunc(heavy, func(name string) bool { return strings.Contains(path, name) }) {
				t.Errorf("%s links %s", pattern, path)
			}
		}
	}
}

func TestOperatorRequiresTheOldestVersions(t *testing.T) {
	if os.Getenv("GOWORK") == "off" {
		t.Skip("operator is another module, which a copy of this one lacks")
	}
	manifest := string(must(os.ReadFile("operator/go.mod")))
	oldest := []string{"sigs.k8s.io/controller-runtime v0.21.0", "k8s.io/apimachinery v0.33.0", "k8s.io/client-go v0.33.0"}
	for _, want := range oldest {
		if !strings.Contains(manifest, want) {
			t.Errorf("operator/go.mod doesn't require %s", want)
		}
	}
}
