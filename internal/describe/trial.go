package describe

import (
	"slices"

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
func (d *document) try(place tree.Path, value *tree.Node) trial {
	for _, step := range slices.Backward(place[1:]) {
		holder := &tree.Node{Kind: tree.Map, Children: []*tree.Node{value.WithKey(step.Name)}}
		if step.Kind == tree.IndexStep {
			holder.Kind = tree.List
		}
		value = holder
	}
	layer := pipeline.Made("", d.version.Header().Put(place[:1], value))
	result, faults := pipeline.Load(d.component, pipeline.Input{Layers: []pipeline.Layer{layer}, Fragment: true})
	outcome := trial{faults: faults}
	if len(layer.File.Documents) > 0 {
		outcome.value = layer.File.Documents[0].Find(place)
	}
	if result != nil {
		doc, _ := result.Tree(d.version) // with an error there is nothing to show
		outcome.inEffect = doc.Find(place)
	}
	return outcome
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
		value = &tree.Node{Kind: tree.Bool, Text: "true"}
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
