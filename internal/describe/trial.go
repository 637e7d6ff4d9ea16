package describe

import (
	"slices"
	"strconv"

	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/internal/pipeline"
	"github.com/componentconfig/componentconfig/internal/plan"
	"github.com/componentconfig/componentconfig/internal/suggest"
	"github.com/componentconfig/componentconfig/internal/tree"
)

// This file learns what only the component's code knows, by loading documents that set one value.

// trial is the load of such a document.
type trial struct {
	faults diag.List
	// value is the one that was set, with its position, and inEffect what became of it. Either may be nil.
	value, inEffect *tree.Node
}

// try loads a value at a place. It does so as a fragment, so that no rule that spans fields has a say.
func (d *document) try(place tree.Path, value *tree.Node) trial { return d.tryAmong(nil, place, value) }

// tryAmong is try with every true-or-false field of the sections around the place set to one value, unless that is nil.
func (d *document) tryAmong(switches *tree.Node, place tree.Path, value *tree.Node) (outcome trial) {
	for depth, step := range slices.Backward(place) {
		holder := &tree.Node{Kind: tree.Map}
		switch {
		case depth == 0:
			holder = d.version.Header().Without(step.Name)
		case step.Kind == tree.IndexStep:
			holder.Kind = tree.List
		}
		if switches != nil {
			section, _ := d.version.Plan.At(place[:depth])
			holder.Children = append(holder.Children, switchesOf(section, switches)...)
		}
		holder.Children = append(holder.Children, value.WithKey(step.Name))
		value = holder
	}

	// Nobody wrote this document, so if the component's code panics on it, there is just nothing to learn.
	defer func() { _ = recover() }()
	layer := pipeline.Made("", value)
	result, faults := pipeline.Load(d.component, pipeline.Input{Layers: []pipeline.Layer{layer}, Fragment: true})
	outcome.faults = faults
	if len(layer.File.Documents) > 0 {
		outcome.value = layer.File.Documents[0].Find(place)
	}
	if result != nil {
		doc, _ := result.Tree(d.version) // with an error there is nothing to show
		outcome.inEffect = doc.Find(place)
	}
	return outcome
}

func switchesOf(section *plan.Type, value *tree.Node) []*tree.Node {
	var entries []*tree.Node
	for _, field := range section.Fields {
		if field.Type.Kind == plan.Bool && !field.Quoted {
			entries = append(entries, value.WithKey(field.Name))
		}
	}
	return entries
}

// isRefused reports whether the value has got an error of its own.
func (t trial) isRefused() bool {
	if t.value == nil {
		return false
	}
	atKey := t.value.Position()
	atValue := t.value.Source.Position(t.value.At)
	return slices.ContainsFunc(t.faults, func(d diag.Diagnostic) bool {
		return d.Severity == diag.Error && (d.Position == atKey || d.Position == atValue)
	})
}

func boolean(value bool) *tree.Node {
	return &tree.Node{Kind: tree.Bool, Text: strconv.FormatBool(value)}
}

// defaultsWithin returns the defaults of a section's fields, or nil. For an optional
// section or a list's item, they are what the component fills in when that is written empty.
func (f *Field) defaultsWithin() *tree.Node {
	d := f.document
	if len(f.place) == 0 {
		return d.defaults()
	}
	if f.Value != nil {
		return f.Value
	}
	return d.sections.get(f.place.String(), func() *tree.Node { return d.try(f.place, &tree.Node{Kind: tree.Map}).inEffect })
}

// keyFault says why the component refuses the map's key that a path ends in. Unless that is a feature gate, only
// its validation knows, so that is tried on the key. It returns "" if the key passes, or if the path ends in none.
func (d *document) keyFault(path tree.Path) string {
	gates := d.component.Gates
	if name, isGate := gates.NameAt(d.version, path); isGate {
		if _, isKnown := gates.Lookup(name); isKnown {
			return ""
		}
		refusal, _ := gates.Refusal(name, true)
		return withSuggestion(refusal)
	}
	if len(path) == 0 || path[len(path)-1].Kind != tree.KeyStep {
		return ""
	}

	value := tree.NewString("", "1")
	if valueType, _ := d.version.Plan.At(path); valueType.Kind == plan.Bool {
		value = boolean(true)
	}
	outcome := d.try(path, value)
	for _, fault := range outcome.faults {
		isAtKey := outcome.value != nil && fault.Position == outcome.value.Position()
		if isAtKey && fault.Severity == diag.Error && fault.Code != diag.WrongType {
			return withSuggestion(fault)
		}
	}
	return ""
}

// withSuggestion returns a diagnostic's message, followed by what was probably meant.
func withSuggestion(d diag.Diagnostic) string {
	if d.Suggestion == "" {
		return d.Message
	}
	return d.Message + "; " + suggest.DidYouMean(d.Suggestion)
}
