package kinds_test

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/internal/component"
	"github.com/componentconfig/componentconfig/internal/describe"
	"github.com/componentconfig/componentconfig/internal/pipeline"
	"github.com/componentconfig/componentconfig/internal/plan"
	"github.com/componentconfig/componentconfig/internal/tree"
	"github.com/componentconfig/componentconfig/kinds"
)

// sentences is the form of a field's or a flag's text.
var sentences = regexp.MustCompile(`^\S.*\.$`)

// eachDescribed calls visit with each kind and program of the suite, in a release.
func eachDescribed(t *testing.T, release string, visit func(name string, kind *describe.Kind)) {
	t.Helper()
	suite := kinds.Suite()
	workspace, err := check.NewWorkspace(suite, check.Options{Release: release})
	if err != nil {
		t.Fatal(err)
	}
	for _, kind := range suite.Kinds {
		name := kind.Name
		if name == "" {
			name = kind.GroupKind.Group + "/" + kind.GroupKind.Kind
		}
		target, err := workspace.Target(name)
		if err != nil {
			t.Fatal(err)
		}
		visit(name, describe.Of(target))
	}
}

// eachField calls visit with each field and described key of each version of a kind, and with those of its parts.
func eachField(kind *describe.Kind, visit func(*describe.Field)) {
	var walk func(field *describe.Field)
	walk = func(field *describe.Field) {
		visit(field)
		below := field.Parts()
		if field.Plan.Kind == plan.List {
			field = field.Innermost()
		}
		if field.Nest() == nil && !field.IsGates() {
			below = field.Keys()
		}
		for _, child := range below {
			walk(child)
		}
	}
	if kind.Component != nil {
		for _, version := range kind.Component.Kind().Versions {
			walk(kind.Root(version))
		}
	}
}

// docsAndFields holds what the Docs of one kind name, and the paths that the kind has in any version and release.
type docsAndFields struct{ named, existing map[string]bool }

func (d docsAndFields) add(field *describe.Field) {
	d.existing[field.Path.String()] = true
	if len(field.Path) > 0 {
		return
	}
	docs := field.Component().Docs()
	paths := slices.Collect(maps.Keys(docs.Descriptions))
	paths = slices.AppendSeq(paths, maps.Keys(docs.Ranges))
	paths = slices.AppendSeq(paths, maps.Keys(docs.Values))
	for _, path := range paths {
		if !strings.HasPrefix(path, "featureGates[") { // those come from the release's own table
			d.named[path] = true
		}
	}
}

func TestEachFieldHasATextAndEachTextAField(t *testing.T) {
	byKind := map[schema.GroupKind]docsAndFields{}
	visit := func(field *describe.Field) {
		gvk := field.Version().GVK
		if !sentences.MatchString(field.Description) {
			t.Fatalf("%q of %s needs a sentence, and has %q", field.Path, gvk, field.Description)
		}
		if _, isSeen := byKind[gvk.GroupKind()]; !isSeen {
			byKind[gvk.GroupKind()] = docsAndFields{named: map[string]bool{}, existing: map[string]bool{}}
		}
		byKind[gvk.GroupKind()].add(field)
	}
	for _, release := range kinds.Suite().Releases {
		eachDescribed(t, release, func(_ string, kind *describe.Kind) { eachField(kind, visit) })
	}
	settings, err := component.Compile(kinds.Suite().SettingsSpec())
	if err != nil {
		t.Fatal(err)
	}
	eachField(describe.New(describe.Source{Component: settings}), visit)

	for kind, found := range byKind {
		for path := range found.named {
			if !found.existing[path] {
				t.Errorf("%q is described, and no release of %s has it", path, kind)
			}
		}
	}
}

func TestEachFlagHasAText(t *testing.T) {
	for _, release := range kinds.Suite().Releases {
		eachDescribed(t, release, func(name string, kind *describe.Kind) {
			if kind.Command == nil {
				return
			}
			if kind.Description() == "" {
				t.Errorf("%s has no description", name)
			}
			for _, flag := range kind.Flags() {
				if !sentences.MatchString(flag.Description) {
					t.Errorf("--%s of %s %s needs a sentence, and has %q", flag.Name, name, release, flag.Description)
				}
			}
			if gate, _ := kind.Gate("MemoryQoS"); gate.Description == "" {
				t.Errorf("the feature gates of %s %s have no descriptions", name, release)
			}
		})
	}
}

// The ranges are written apart from the rules, so each bound is tried on those.
func TestRangesAreThoseOfTheRules(t *testing.T) {
	tried := 0
	eachDescribed(t, "", func(_ string, kind *describe.Kind) {
		eachField(kind, func(field *describe.Field) {
			bounds := field.Range
			if bounds.IsZero() || strings.HasSuffix(field.Path.String(), "]") {
				return
			}
			tried++
			tryBound := func(bound string, outwards int, isExclusive bool) {
				if bound == "" {
					return
				}
				number, err := strconv.Atoi(bound)
				if err != nil {
					t.Fatal(err)
				}
				if !isOutOfBounds(kind, field, number+outwards) || isOutOfBounds(kind, field, number) != isExclusive {
					t.Errorf("%s is said to be %s, but the rules draw the line elsewhere than at %s", field.Path, bounds, bound)
				}
			}
			tryBound(bounds.Min, -1, bounds.ExclusiveMin)
			tryBound(bounds.Max, +1, bounds.ExclusiveMax)
		})
	})
	if tried == 0 {
		t.Error("no field has a range")
	}
}

// isOutOfBounds reports whether a kind's rules refuse a number, in a config that sets little else.
func isOutOfBounds(kind *describe.Kind, field *describe.Field, number int) bool {
	text := strconv.Itoa(number)
	for i, step := range slices.Backward(field.Path) {
		holder, _ := field.Version().Plan.At(field.Path[:i+1])
		if holder.Kind == plan.List {
			text = "[" + text + "]"
		}
		text = step.Name + ": " + text
		if i > 0 {
			text = "{" + text + "}"
		}
	}
	switch {
	case field.Component() != kind.Component:
		plugin := strings.TrimSuffix(field.Version().GVK.Kind, "Args")
		text = fmt.Sprintf("profiles: [{pluginConfig: [{name: %s, args: {%s}}]}]", plugin, text)
	case field.Path[0].Name == "nftables":
		text += "\nmode: nftables"
	}
	gvk := kind.Root(nil).Version().GVK
	text += fmt.Sprintf("\napiVersion: %s\nkind: %s\n", gvk.GroupVersion(), gvk.Kind)

	file := tree.Parse("config.yaml", []byte(text), tree.Limits{})
	_, faults := pipeline.Load(kind.Component, pipeline.Input{Layers: []pipeline.Layer{{File: file}}})
	return slices.ContainsFunc(faults, func(d diag.Diagnostic) bool {
		isAboutBounds := boundWords.MatchString(d.Message)
		return d.Severity == diag.Error && isAboutBounds && strings.HasSuffix(d.Path, field.Name)
	})
}

// boundWords tells a fault of the number itself from a conflict with another field's default.
var boundWords = regexp.MustCompile(`must be (from|at least|above|positive|less than or equal)`)
