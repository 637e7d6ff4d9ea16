// Package jsonschema describes a version of a kind in JSON Schema, draft 7.
package jsonschema

import (
	"slices"

	"github.com/componentconfig/componentconfig/internal/catalog"
	"github.com/componentconfig/componentconfig/internal/component"
	"github.com/componentconfig/componentconfig/internal/pipeline"
	"github.com/componentconfig/componentconfig/internal/tree"
)

// For returns the schema of a whole file. It refuses unknown fields under either policy, as an editor should.
func For(c *component.Component, version *catalog.Version) *Schema {
	s := document(c, version)
	s.Schema = "http://json-schema.org/draft-07/schema#"
	s.Title = version.GVK.Kind + " " + version.APIVersion()
	s.Required = []string{"apiVersion", "kind"}
	return s
}

// document describes a config with its parts. Its header is optional, as that of a part is.
func document(c *component.Component, version *catalog.Version) *Schema {
	s := ofType(version.Plan, pipeline.Defaults(c, version), nil)
	s.Properties["apiVersion"] = &Schema{Type: []string{"string"}, Enum: enum(version.APIVersion())}
	s.Properties["kind"] = &Schema{Type: []string{"string"}, Enum: enum(version.GVK.Kind)}
	if path, ok := c.Gates.PathIn(version); ok {
		addGates(s.at(path), c.Gates)
	}
	for _, nest := range c.Nests {
		if path, ok := c.Config.PathIn(version, nest.Fields()); ok {
			addParts(s, nest, path, c.NameFieldIn(version, nest))
		}
	}
	return s
}

// addParts describes the parts that a document can hold in the nest at a path.
func addParts(doc *Schema, nest *component.Nest, path tree.Path, nameField string) {
	last := len(path) - 1
	holder := doc.at(path[:last]).item()
	field := path[last].Name

	if nest.IsMap() {
		holder.Properties[field] = partsByName(nest)
		return
	}
	for _, part := range nest.Parts {
		namesThePart := &Schema{
			Required:   []string{nameField},
			Properties: map[string]*Schema{nameField: {Enum: enum(namesOf(part)...)}},
		}
		holdsThePart := &Schema{Properties: map[string]*Schema{field: anyVersion(part)}}
		holder.AllOf = append(holder.AllOf, &Schema{If: namesThePart, Then: holdsThePart})
	}
}

func partsByName(nest *component.Nest) *Schema {
	s := closedObject()
	for _, part := range nest.Parts {
		versions := anyVersion(part)
		for _, name := range namesOf(part) {
			s.Properties[name] = versions
		}
	}
	return s
}

func namesOf(part *component.Part) []string { return slices.Concat([]string{part.Name}, part.Aliases) }

func anyVersion(part *component.Part) *Schema {
	s := &Schema{}
	for _, version := range part.Component.Kind().Versions {
		s.AnyOf = append(s.AnyOf, document(part.Component, version))
	}
	return s
}
