package describe

import (
	"cmp"

	"github.com/componentconfig/componentconfig/internal/component"
	"github.com/componentconfig/componentconfig/internal/plan"
	"github.com/componentconfig/componentconfig/internal/tree"
)

// Nest returns what the field is if it holds documents of other kinds, and otherwise nil.
func (f *Field) Nest() *component.Nest {
	if f.Declared == nil || !f.Declared.Nested {
		return nil
	}
	return f.document.nestAt(f.Path)
}

// Parts returns the whole of each document that the field can hold, in the version that it has with no header.
func (f *Field) Parts() []*Field {
	nest := f.Nest()
	if nest == nil {
		return nil
	}
	parts := make([]*Field, len(nest.Parts))
	for i, part := range nest.Parts {
		parts[i] = f.Part(part.Name, "")
	}
	return parts
}

// Part returns one of [Field.Parts] by its name or an alias, or nil. If the part has the apiVersion, it is in that.
func (f *Field) Part(name, apiVersion string) *Field {
	nest := f.Nest()
	if nest == nil || nest.Named(name) == nil {
		return nil
	}
	part := nest.Named(name)
	version := cmp.Or(part.Component.Kind().Version(apiVersion), part.Pin(f.Version()))
	whole := f.document.kind.document(part.Component, version).root()
	whole.Name = part.Name
	whole.Type = "a " + version.GVK.Kind
	whole.inherited = map[string]string{}
	for _, inheritance := range part.Inheritances() {
		own, isInPart := part.Component.Config.PathIn(version, inheritance.Field)
		outer, isInOuter := f.Component().Config.PathIn(f.Version(), inheritance.From)
		if isInPart && isInOuter {
			whole.inherited[own.String()] = outer.String()
		}
	}
	return whole
}

// At follows a path that has a step for every section, list and map, as one in a file has. It returns nil if that
// leads to nothing. Written is what the file has at f, and may be nil. It says which part a nest holds, and in which version.
func (f *Field) At(path tree.Path, written *tree.Node) *Field {
	for _, step := range path {
		if f == nil {
			return nil
		}
		f = f.step(step, written)
		written = written.Step(step)
	}
	return f
}

func (f *Field) step(step tree.Step, written *tree.Node) *Field {
	if (step.Kind == tree.IndexStep) != (f.Plan.Kind == plan.List) {
		return nil
	}
	if step.Kind == tree.IndexStep {
		item := f.Item()
		item.Path = f.Path.Child(step)
		return item
	}

	apiVersion := written.Step(step).GetText("apiVersion")
	if nest := f.Nest(); nest != nil {
		if !nest.IsMap() {
			return nil // its sibling names no part
		}
		return f.Part(step.Name, apiVersion)
	}
	child := f.Child(step.Name)
	if child == nil {
		return nil
	}
	if nest := child.Nest(); nest != nil && !nest.IsMap() {
		name := written.GetText(f.Component().NameFieldIn(f.Version(), nest))
		return cmp.Or(child.Part(name, apiVersion), child)
	}
	return child
}
