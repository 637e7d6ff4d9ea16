package jsonschema

import (
	"encoding/json"
	"slices"

	"github.com/componentconfig/componentconfig/internal/tree"
)

// Schema holds the keywords that are used.
type Schema struct {
	Schema      string          `json:"$schema,omitempty"`
	Title       string          `json:"title,omitempty"`
	Description string          `json:"description,omitempty"`
	Type        []string        `json:"type,omitempty"`
	Enum        []any           `json:"enum,omitempty"`
	Pattern     string          `json:"pattern,omitempty"`
	Minimum     json.Number     `json:"minimum,omitempty"`
	Maximum     json.Number     `json:"maximum,omitempty"`
	Default     json.RawMessage `json:"default,omitempty"`
	Items       *Schema         `json:"items,omitempty"`

	Required   []string           `json:"required,omitempty"`
	Properties map[string]*Schema `json:"properties,omitempty"`
	// Additional is a schema, or false.
	Additional any `json:"additionalProperties,omitempty"`

	AnyOf []*Schema `json:"anyOf,omitempty"`
	AllOf []*Schema `json:"allOf,omitempty"`
	If    *Schema   `json:"if,omitempty"`
	Then  *Schema   `json:"then,omitempty"`
}

// item returns the schema of what is inside any lists.
func (s *Schema) item() *Schema {
	for s.Items != nil {
		s = s.Items
	}
	return s
}

// at returns the schema of the field at a path, which leaves out indexes.
func (s *Schema) at(path tree.Path) *Schema {
	for _, step := range path {
		s = s.item().Properties[step.Name]
	}
	return s
}

// allow narrows a text field, or the items of a list of text, to some values. Empty text and null mean "not set".
func (s *Schema) allow(values []string) {
	item := s.item()
	if slices.Contains(item.Type, "string") {
		item.Enum = append(enum(values...), "", nil)
	}
}

// closedObject returns the schema of an object that takes only the properties that are then added.
func closedObject() *Schema {
	return &Schema{Type: nullable("object"), Properties: map[string]*Schema{}, Additional: false}
}

func enum(values ...string) []any {
	out := make([]any, len(values))
	for i, value := range values {
		out[i] = value
	}
	return out
}

// nullable adds null to some types, since a file may write it for any field.
func nullable(types ...string) []string { return append(types, "null") }
