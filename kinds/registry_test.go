package kinds_test

import (
	"errors"
	"fmt"
	"maps"
	"strings"
	"testing"

	"github.com/spf13/pflag"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/apimachinery/pkg/util/version"
	cliflag "k8s.io/component-base/cli/flag"
	"k8s.io/component-base/featuregate"
	"k8s.io/klog/v2"

	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/gates"
	"github.com/componentconfig/componentconfig/loader"
)

// These tests are of package gates, with the real registry that its own module can't import.

func newRegistry(t *testing.T, emulated string) featuregate.MutableVersionedFeatureGate {
	t.Helper()
	in := version.MustParse
	registry := featuregate.NewVersionedFeatureGate(in(emulated))
	err := registry.AddVersioned(map[featuregate.Feature]featuregate.VersionedSpecs{
		"Young": {{Version: in("1.2"), PreRelease: featuregate.Alpha}},
		"Grown": {
			{Version: in("1.1"), PreRelease: featuregate.Alpha},
			{Version: in("1.2"), PreRelease: featuregate.Beta, Default: true},
		},
		"Settled": {{Version: in("1.0"), PreRelease: featuregate.GA, Default: true, LockToDefault: true}},
		"Fixed":   {{Version: in("1.0"), PreRelease: featuregate.Beta, Default: true, LockToDefault: true}},
		"Quiet":   {{Version: in("1.0"), PreRelease: featuregate.Beta}},
	})
	if err != nil {
		t.Fatal(err)
	}
	if err := registry.AddDependencies(map[featuregate.Feature][]featuregate.Feature{"Young": {"Grown"}}); err != nil {
		t.Fatal(err)
	}
	return registry
}

// everySetting returns each way to set some gates to true, to false or not at all.
func everySetting(names ...string) []map[string]bool {
	all := []map[string]bool{{}}
	for _, name := range names {
		for _, without := range all {
			for _, on := range []bool{true, false} {
				with := maps.Clone(without)
				with[name] = on
				all = append(all, with)
			}
		}
	}
	return all
}

func isRefused(state gates.State) bool {
	for _, finding := range append(state.CheckEach(), state.CheckNeeds()...) {
		if finding.Severity == diag.Error {
			return true
		}
	}
	return false
}

func TestGatesAgreeWithComponentBase(t *testing.T) {
	// component-base logs a line for each locked gate that is set, which would bury a failure.
	klog.SetLogger(klog.Logger{})
	t.Cleanup(klog.ClearLogger)

	for _, emulated := range []string{"1.1", "1.2"} {
		// One registry gets each accepted config in turn, as it does on reload.
		reloaded := newRegistry(t, emulated)
		spec := gates.From(reloaded)
		for _, set := range everySetting("AllAlpha", "AllBeta", "Fixed", "Young", "Grown", "Settled", "Quiet") {
			fresh := newRegistry(t, emulated)
			err := fresh.SetFromMap(set)
			state := spec.With(set)
			if isRefused(state) != (err != nil) {
				t.Fatalf("%s, %v: component-base says %v", emulated, set, err)
			}
			if err != nil {
				continue
			}
			copied := gates.Copy(state, reloaded)
			if err := gates.Apply(state, reloaded); err != nil {
				t.Fatalf("%s, %v: %v", emulated, set, err)
			}
			for name := range fresh.GetAllVersioned() {
				want := fresh.Enabled(name)
				if state.On(string(name)) != want || reloaded.Enabled(name) != want || copied.Enabled(name) != want {
					t.Fatalf("%s, %v: %s should be %t", emulated, set, name, want)
				}
			}
		}
		if err := gates.Apply(spec.With(nil), reloaded); err != nil || fmt.Sprint(reloaded) != "" {
			t.Errorf("with nothing set, the registry has %v: %v", reloaded, err)
		}
	}
}

func TestTableOfARegistry(t *testing.T) {
	table := gates.From(newRegistry(t, "1.1")).With(nil).Table()
	if got := table["Grown"]; got.Stage != gates.Alpha || got.Releases != "alpha in 1.1, beta in 1.2" {
		t.Errorf("Grown is %+v", got)
	}
	if got := table["Young"]; got.Stage != gates.Unreleased {
		t.Errorf("Young is %+v", got)
	}
}

func TestApplyLeavesAnotherRegistryAsItWas(t *testing.T) {
	registry := newRegistry(t, "1.2")
	state := gates.Spec{Table: gates.Table{"Settled": {}, "Quiet": {}}}.With(map[string]bool{"Quiet": true})
	if err := gates.Apply(state, registry); err == nil || registry.ExplicitlySet("Quiet") {
		t.Errorf("got %v, and the registry has %v", err, registry)
	}
	if err := gates.Apply(gates.State{}, registry); err == nil {
		t.Error("the gates of a spec that has none were applied")
	}
}

type gatedConfig struct {
	metav1.TypeMeta `json:",inline"`
	FeatureGates    map[string]bool `json:"featureGates,omitempty"`
	Fast            bool            `json:"fast,omitempty"`
}

func (c *gatedConfig) DeepCopyObject() runtime.Object {
	out := *c
	out.FeatureGates = maps.Clone(c.FeatureGates)
	return &out
}

func validateGated(c *gatedConfig, features featuregate.FeatureGate) field.ErrorList {
	if c.Fast && !features.Enabled("Young") {
		return field.ErrorList{field.Forbidden(field.NewPath("fast"), "it needs Young")}
	}
	return nil
}

func TestLoadingChangesNoRegistry(t *testing.T) {
	var registry featuregate.MutableFeatureGate = newRegistry(t, "1.2")
	binders := map[string]func(*pflag.FlagSet, *gatedConfig){
		"none":           nil,
		"the registry's": func(fs *pflag.FlagSet, _ *gatedConfig) { registry.AddFlag(fs) },
		"the field's": func(fs *pflag.FlagSet, c *gatedConfig) {
			fs.Var(cliflag.NewMapStringBool(&c.FeatureGates), "feature-gates", "")
		},
	}
	for name, binder := range binders {
		for flag, want := range map[string]string{
			"Young=true":             "",
			"Young=false":            "it needs Young",
			"Young=true,Grown=false": "needs Grown",
			"Young=true,Nope=true":   `unknown feature gate "Nope"`,
		} {
			l, err := loader.New(loader.Spec[*gatedConfig]{
				Scheme: loader.SchemeFor(func(*gatedConfig) {}, "example.com/v1"),
				Flags:  binder,
				Gates:  gates.From(registry),
				Check: func(c *gatedConfig, checker *loader.Checker) {
					checker.Refuse(validateGated(c, gates.Copy(checker.Gates(), registry))...)
				},
			})
			if err != nil {
				t.Fatal(err)
			}
			fs := pflag.NewFlagSet("", pflag.ContinueOnError)
			l.AddFlags(fs)
			if err := fs.Set("feature-gates", flag); err != nil {
				t.Fatal(err)
			}
			const file = "apiVersion: example.com/v1\nkind: gatedConfig\nfast: true\nfeatureGates: {Quiet: true}"
			l.Sources.Documents = []loader.Document{{Name: "f", Data: []byte(file)}}

			res, err := l.Load(t.Context())
			var faults diag.List
			errors.As(err, &faults)
			switch {
			case want == "" && (err != nil || !res.Gates.On("Quiet") || !res.Gates.On("Young")):
				t.Errorf("binder %s, %s: got %v", name, flag, err)
			case want != "" && (len(faults) != 1 || !strings.Contains(faults[0].Message, want)):
				t.Errorf("binder %s, %s: want only %s in %v", name, flag, want, err)
			}
			if set := fmt.Sprint(registry); set != "" {
				t.Fatalf("binder %s, %s: the registry has %s", name, flag, set)
			}
		}
	}
}
