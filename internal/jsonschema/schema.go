package jsonschema

import (
	"encoding/json"

	"github.com/componentconfig/componentconfig/internal/tree"
)

// Schema holds the keywords that are used.
type Schema struct {
	Schema      string `json:"$schema,omitempty"`
	Title       string `json:"title,omitempty"`
	Description string `json:"description,omitempty"`
	// Deprecated is the keyword of later drafts, and DeprecationMessage that of VS Code and yaml-language-server.
	Deprecated         bool   `json:"deprecated,omitempty"`
	DeprecationMessage string `json:"deprecationMessage,omitempty"`

	Type             []string          `json:"type,omitempty"`
	Enum             []json.RawMessage `json:"enum,omitempty"`
	Pattern          string            `json:"pattern,omitempty"`
	Minimum          json.Number       `json:"minimum,omitempty"`
	ExclusiveMinimum json.Number       `json:"exclusiveMinimum,omitempty"`
	Maximum          json.Number       `json:"maximum,omitempty"`
	ExclusiveMaximum json.Number       `json:"exclusiveMaximum,omitempty"`
	Default          json.RawMessage   `json:"default,omitempty"`
	// Examples are values that editors offer, and that nothing is held to.
	Examples []json.RawMessage `json:"examples,omitempty"`
	Items    *Schema           `json:"items,omitempty"`

	Required   []string           `json:"required,omitempty"`
	Properties map[string]*Schema `json:"properties,omitempty"`
	// Additional is a schema, or false.
	Additional any `json:"additionalProperties,omitempty"`

	AnyOf []*Schema `json:"anyOf,omitempty"`
	AllOf []*Schema `json:"allOf,omitempty"`
	If    *Schema   `json:"if,omitempty"`
	Then  *Schema   `json:"then,omitempty"`
}

var null = json.RawMessage("null")

func valuesOf(nodes ...*tree.Node) []json.RawMessage {
	var values []json.RawMessage
	for _, node := range nodes {
		values = append(values, tree.AppendJSON(nil, node))
	}
	return values
}

func textsOf(texts ...string) []json.RawMessage {
	var values []json.RawMessage
	for _, text := range texts {
		values = append(values, tree.AppendJSON(nil, tree.NewString("", text)))
	}
	return values
}

// nullable adds null to some types, since a file may write it for any field.
func nullable(types ...string) []string { return append(types, "null") }
