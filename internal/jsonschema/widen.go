package jsonschema

import (
	"bytes"
	"encoding/json"
	"slices"
)

// AllowValuesOf adds to each list of allowed values those that another schema names for the same field.
// The other is of the same type on another operating system.
func (s *Schema) AllowValuesOf(other *Schema) {
	if s == nil || other == nil {
		return
	}
	if s.Enum != nil {
		for _, value := range slices.Concat(other.Enum, other.Examples) {
			if !slices.ContainsFunc(s.Enum, func(own json.RawMessage) bool { return bytes.Equal(own, value) }) {
				s.Enum = append(s.Enum, value)
			}
		}
	}
	s.Items.AllowValuesOf(other.Items)
	for name, property := range s.Properties {
		property.AllowValuesOf(other.Properties[name])
	}
}
