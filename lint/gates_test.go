package lint_test

import (
	"errors"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	validator "github.com/santhosh-tekuri/jsonschema/v6"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/gates"
	"github.com/componentconfig/componentconfig/lint"
	"github.com/componentconfig/componentconfig/loader"
)

type Syncer struct {
	metav1.TypeMeta `json:",inline"`
	FeatureGates    map[string]bool `json:"featureGates,omitempty"`
	Batch           int             `json:"batch,omitempty" config:"gate=Fast"`
}

func (s *Syncer) DeepCopyObject() runtime.Object {
	out := *s
	out.FeatureGates = maps.Clone(s.FeatureGates)
	return &out
}

var syncerGates = gates.Spec{Table: gates.Table{
	"Fast":    {Stage: gates.Alpha, Needs: []string{"Cache"}, Description: "syncs in batches", Releases: "since 1.2"},
	"Cache":   {Stage: gates.Beta},
	"Settled": {Default: true, Locked: true},
}}

// lintSyncer runs the linter of a component with some gates, and returns all that it prints.
func lintSyncer(t *testing.T, known gates.Spec, stdin string, args ...string) string {
	t.Helper()
	kind := check.KindOf(loader.Spec[*Syncer]{Scheme: loader.SchemeFor(func(*Syncer) {}, "example.com/v1"), Gates: known})
	kind.Name = "syncer"
	var output strings.Builder
	lint.Linter{Kinds: []lint.Kind{kind}}.Run(t.Context(), args, strings.NewReader(stdin), &output, &output)
	return output.String()
}

func TestExplainGates(t *testing.T) {
	for subject, wants := range map[string][]string{
		"featureGates":         {"FLAG: --feature-gates", "Fast alpha, off by default: syncs", "Settled ga, locked on"},
		"featureGates.Fast":    {"ABOUT: syncs in batches STAGE: alpha DEFAULT: false NEEDS: Cache", "RELEASES: since 1.2"},
		"featureGates.Settled": {"STAGE: ga DEFAULT: true LOCKED:"},
		"featureGates.AllBeta": {"sets every beta gate"},
		"featureGates.fast":    {`unknown feature gate "fast"; did you mean "Fast"?`},
		"batch":                {"NEEDS: the feature gate Fast"},
	} {
		got := strings.Join(strings.Fields(lintSyncer(t, syncerGates, "", "explain", "syncer."+subject)), " ")
		for _, want := range wants {
			if !strings.Contains(got, want) {
				t.Errorf("%s: want %q in %s", subject, want, got)
			}
		}
	}
}

func TestGatesInALoneDropIn(t *testing.T) {
	const header = "apiVersion: example.com/v1\nkind: Syncer\n"
	for _, c := range []struct {
		body           string
		isRefusedAlone bool
	}{
		{body: "batch: 5"},
		{body: "featureGates: {Fast: true}"},
		{body: "featureGates: {Fats: true}", isRefusedAlone: true},
		{body: "featureGates: {Settled: false}", isRefusedAlone: true},
	} {
		if got := lintSyncer(t, syncerGates, header+c.body, "-"); !strings.Contains(got, " 1 error") {
			t.Errorf("%s as a main file: %s", c.body, got)
		}
		dropIn := filepath.Join(t.TempDir(), "syncer.d", "10-a.conf")
		err := errors.Join(os.Mkdir(filepath.Dir(dropIn), 0o700), os.WriteFile(dropIn, []byte(header+c.body), 0o600))
		if err != nil {
			t.Fatal(err)
		}
		if got := lintSyncer(t, syncerGates, "", dropIn); strings.Contains(got, " 0 errors") == c.isRefusedAlone {
			t.Errorf("%s as a drop-in: %s", c.body, got)
		}
	}
}

func TestAMisspeltGateIsFixed(t *testing.T) {
	const file = "apiVersion: example.com/v1\nkind: Syncer\nfeatureGates: {cache: true}\n"
	name := filepath.Join(t.TempDir(), "syncer.yaml")
	if err := os.WriteFile(name, []byte(file), 0o600); err != nil {
		t.Fatal(err)
	}
	if got := lintSyncer(t, syncerGates, "", "--diff", name); !strings.Contains(got, "+featureGates: {Cache: true}") {
		t.Errorf("got %s", got)
	}
}

func TestGatesInASchema(t *testing.T) {
	schemaOf := func(known gates.Spec) *validator.Schema {
		dir := t.TempDir()
		lintSyncer(t, known, "", "schema", "--out", dir)
		return validator.NewCompiler().MustCompile(filepath.Join(dir, "example.com", "syncer_v1.json"))
	}
	onlyWarns := syncerGates
	onlyWarns.Revise = func(f *gates.Finding) bool {
		f.Severity = diag.Warning
		return true
	}
	strict := schemaOf(syncerGates)
	lenient := schemaOf(onlyWarns)

	for _, c := range []struct {
		gate    string
		value   any
		isValid bool
	}{
		{gate: "Fast", value: true, isValid: true},
		{gate: "AllAlpha", value: true, isValid: true},
		{gate: "Settled", value: true, isValid: true},
		{gate: "Settled", isValid: true},
		{gate: "Settled", value: false},
		{gate: "Fats", isValid: true},
		{gate: "Fats", value: true},
	} {
		doc := map[string]any{"apiVersion": "example.com/v1", "kind": "Syncer", "featureGates": map[string]any{c.gate: c.value}}
		if err := strict.Validate(doc); (err == nil) != c.isValid {
			t.Errorf("%+v: got %v", c, err)
		}
		if err := lenient.Validate(doc); err != nil {
			t.Errorf("%+v: the component only warns, and the schema says %v", c, err)
		}
	}
}
