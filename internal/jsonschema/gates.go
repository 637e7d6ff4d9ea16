package jsonschema

import (
	"encoding/json"
	"strconv"

	"github.com/componentconfig/componentconfig/internal/component"
	"github.com/componentconfig/componentconfig/internal/suggest"
)

// addGates gives the schema of the feature gates' map a property for each gate.
func addGates(s *Schema, gates *component.Gates) {
	s.Properties = map[string]*Schema{}
	for _, gate := range gates.List() {
		s.Properties[gate.Name] = ofGate(gate, gates)
	}
	// No gate has an empty name, so this tells whether the component refuses those that it doesn't know.
	if _, refusesUnknown := gates.Refusal("", true); refusesUnknown {
		// A drop-in may still remove one.
		s.Additional = &Schema{Type: nullable(), Description: "There is no such feature gate."}
	}
}

func ofGate(gate component.Gate, gates *component.Gates) *Schema {
	s := &Schema{
		Type:        nullable("boolean"),
		Description: gate.About(),
		Default:     json.RawMessage(strconv.FormatBool(gate.Default)),
	}
	if len(gate.Needs) > 0 {
		s.Description += "\nIt needs " + suggest.Join(gate.Needs, "and") + "."
	}
	if gate.Deprecated != "" {
		s.Description += "\nDeprecated: " + gate.Deprecated
	}
	if !gate.Locked {
		return s
	}
	if _, refusesOther := gates.Refusal(gate.Name, !gate.Default); refusesOther {
		s.Enum = []any{gate.Default, nil}
	}
	return s
}
