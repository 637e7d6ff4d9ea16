// Package jsonschema describes a version of a kind in JSON Schema, draft 7.
//
// A schema refuses unknown fields under either policy, as an editor should. Other than that it
// refuses nothing that the component accepts: a limit that may not hold is only described.
package jsonschema

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/componentconfig/componentconfig/internal/component"
	"github.com/componentconfig/componentconfig/internal/decode"
	"github.com/componentconfig/componentconfig/internal/describe"
	"github.com/componentconfig/componentconfig/internal/plan"
	"github.com/componentconfig/componentconfig/internal/redact"
	"github.com/componentconfig/componentconfig/internal/tree"
)

// For returns the schema of a whole file.
func For(root *describe.Field) *Schema {
	version := root.Version()
	s := ofField(root)
	s.Schema = "http://json-schema.org/draft-07/schema#"
	s.Title = version.GVK.Kind + " " + version.APIVersion()

	c := root.Component()
	for _, header := range version.Header().Children {
		switch {
		case header.Key == "apiVersion" && (c.AnyMainVersion || c.AnyDropInVersion):
			s.Properties[header.Key] = &Schema{Examples: valuesOf(header)}
		case c.Kind().Assumed() != version:
			s.Required = append(s.Required, header.Key)
			s.Properties[header.Key].Enum = valuesOf(header)
		}
	}
	return s
}

// ofField returns the schema of a field's value, with what is known of the field.
func ofField(f *describe.Field) *Schema {
	s := ofValue(f)
	s.Description = f.Timeless().Text("Type", "Default")
	s.Deprecated = f.Deprecated != ""
	s.DeprecationMessage = f.Deprecated
	if f.Default != "" && !strings.Contains(f.Default, redact.Mask) {
		s.Default = tree.AppendJSON(nil, f.Value)
	}
	return s
}

func ofValue(f *describe.Field) *Schema {
	s := ofType(f.Plan)
	switch {
	case f.Declared != nil && f.Declared.Quoted:
		s = &Schema{Type: nullable("string")}
	case f.IsRecursive():
		// Within itself, a type takes any value.
	case f.IsGates():
		addGates(s, f)
	case f.Plan.Kind == plan.Struct:
		addFields(s, f)
	case f.Plan.Kind == plan.List:
		s.Items = ofValue(f.Item())
		if f.Declared.Keys != nil && s.Items.Properties != nil {
			s.Items.Properties[decode.Directive] = &Schema{Enum: textsOf("delete")}
		}
	case f.Plan.Kind == plan.Map && f.Nest() != nil:
		addPartsByName(s, f)
	case f.Plan.Kind == plan.Map:
		addEntries(s, f)
	default:
		addLimits(s, f)
	}
	return s
}

func addFields(s *Schema, section *describe.Field) {
	s.Properties = map[string]*Schema{}
	s.Additional = false
	for _, f := range section.Keys() {
		s.Properties[f.Name] = ofField(f)
		if nest := f.Nest(); nest != nil && !nest.IsMap() {
			s.AllOf = append(s.AllOf, partsBySibling(f)...)
		}
	}
	if section.Declared != nil {
		return
	}
	// A part needn't write its header, and a Go type needn't have a place for it.
	for _, header := range section.Version().Header().Children {
		if s.Properties[header.Key] == nil {
			s.Properties[header.Key] = &Schema{}
		}
		s.Properties[header.Key].Enum = append(textsOf(header.Text, ""), null)
		s.Properties[header.Key].Examples = nil
	}
}

// addEntries describes a map's values, and the keys that are known.
func addEntries(s *Schema, f *describe.Field) {
	anyValue := ofValue(f.Item())
	s.Additional = anyValue
	s.Properties = map[string]*Schema{}
	for _, entry := range f.Keys() {
		known := *anyValue
		known.Description = entry.Description
		s.Properties[entry.Name] = &known
	}
}

func addGates(s *Schema, f *describe.Field) {
	gates := f.Component().Gates
	s.Properties = map[string]*Schema{}
	for _, gate := range f.Keys() {
		gate.Flags = nil
		s.Properties[gate.Name] = ofField(gate)
		if !gate.Locked {
			continue
		}
		if _, refusesOther := gates.Refusal(gate.Name, gate.Default != "true"); refusesOther {
			s.Properties[gate.Name].Enum = append(valuesOf(gate.Value), null)
		}
	}

	s.Additional = ofType(f.Plan.Elem)
	// No gate has an empty name, so this tells whether the component refuses those that it doesn't know.
	if _, refusesUnknown := gates.Refusal("", true); refusesUnknown {
		// A drop-in may still remove one.
		s.Additional = &Schema{Type: nullable(), Description: "There is no such feature gate."}
	}
}

// addLimits holds a text or a number to those of its limits that the component holds it to.
func addLimits(s *Schema, f *describe.Field) {
	held := f.Held()
	if held.Values != nil {
		s.Enum = append(valuesOf(held.Values...), null)
	} else {
		s.Examples = valuesOf(f.AllowedValues()...)
	}

	if held.Outside == nil {
		setBounds(s, held.Range)
		return
	}
	within := &Schema{}
	setBounds(within, held.Range)
	s.AnyOf = []*Schema{within, {Enum: valuesOf(held.Outside...)}}
}

// setBounds leaves those of the type where the range has none.
func setBounds(s *Schema, bounds component.Range) {
	if bounds.ExclusiveMin {
		s.ExclusiveMinimum = json.Number(bounds.Min)
	} else if bounds.Min != "" {
		s.Minimum = json.Number(bounds.Min)
	}
	if bounds.ExclusiveMax {
		s.ExclusiveMaximum = json.Number(bounds.Max)
	} else if bounds.Max != "" {
		s.Maximum = json.Number(bounds.Max)
	}
}

// partsBySibling returns, for the section around a nest, a rule for each part that the nest's sibling can name.
func partsBySibling(f *describe.Field) []*Schema {
	nameField := f.Component().NameFieldIn(f.Version(), f.Nest())
	var rules []*Schema
	for _, part := range f.Nest().Parts {
		namesThePart := &Schema{
			Required:   []string{nameField},
			Properties: map[string]*Schema{nameField: {Enum: textsOf(namesOf(part)...)}},
		}
		holdsThePart := &Schema{Properties: map[string]*Schema{f.Name: anyVersion(f, part)}}
		rules = append(rules, &Schema{If: namesThePart, Then: holdsThePart})
	}
	return rules
}

func addPartsByName(s *Schema, f *describe.Field) {
	s.Properties = map[string]*Schema{}
	s.Additional = false
	for _, part := range f.Nest().Parts {
		versions := anyVersion(f, part)
		for _, name := range namesOf(part) {
			s.Properties[name] = versions
		}
	}
}

func namesOf(part *component.Part) []string { return slices.Concat([]string{part.Name}, part.Aliases) }

func anyVersion(nest *describe.Field, part *component.Part) *Schema {
	s := &Schema{Description: nest.Part(part.Name, "").Description}
	for _, version := range part.Component.Kind().Versions {
		s.AnyOf = append(s.AnyOf, ofField(nest.Part(part.Name, version.APIVersion())))
	}
	return s
}
