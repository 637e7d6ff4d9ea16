package jsonschema

import (
	"encoding/json"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/componentconfig/componentconfig/internal/decode"
	"github.com/componentconfig/componentconfig/internal/plan"
	"github.com/componentconfig/componentconfig/internal/tree"
)

// durationPattern matches what time.ParseDuration reads.
const durationPattern = `^[-+]?(0|(([0-9]+(\.[0-9]*)?|\.[0-9]+)(ns|us|µs|μs|ms|s|m|h))+)$`

// ofType describes the values of a type. Its defaults may be nil. Within itself, a type takes any value.
func ofType(t *plan.Type, defaults *tree.Node, enclosing []reflect.Type) *Schema {
	if slices.Contains(enclosing, t.Go) {
		return &Schema{}
	}
	s := &Schema{}
	switch t.Kind {
	case plan.Bool:
		s.Type = nullable("boolean")
	case plan.Int:
		unusedBits := 64 - t.Go.Bits()
		s.Type = nullable("integer")
		s.Minimum = json.Number(strconv.FormatInt(math.MinInt64>>unusedBits, 10))
		s.Maximum = json.Number(strconv.FormatInt(math.MaxInt64>>unusedBits, 10))
	case plan.Uint:
		unusedBits := 64 - t.Go.Bits()
		s.Type = nullable("integer")
		s.Minimum = "0"
		s.Maximum = json.Number(strconv.FormatUint(math.MaxUint64>>unusedBits, 10))
	case plan.Float:
		s.Type = nullable("number")
	case plan.String:
		s.Type = nullable("string")
	case plan.Duration:
		s.Type = nullable("string")
		s.Pattern = durationPattern
	case plan.List:
		s.Type = nullable("array")
		s.Items = ofType(t.Elem, nil, append(enclosing, t.Go))
	case plan.Map:
		s.Type = nullable("object")
		s.Additional = ofType(t.Elem, nil, append(enclosing, t.Go))
	case plan.Struct:
		return ofStruct(t, defaults, append(enclosing, t.Go))
	case plan.Opaque:
		s.Type = opaqueTypes(t.Go)
	}
	if defaults != nil && t.Item().Kind != plan.Struct {
		s.Default = tree.AppendJSON(nil, defaults)
	}
	return s
}

// opaqueTypes returns the JSON types that a type with its own unmarshaler takes, or nil if they aren't known.
func opaqueTypes(t reflect.Type) []string {
	switch t {
	case reflect.TypeFor[resource.Quantity]():
		return nullable("string", "number")
	case reflect.TypeFor[intstr.IntOrString]():
		return nullable("string", "integer")
	case reflect.TypeFor[[]byte]():
		return nullable("string")
	}
	return nil
}

func ofStruct(t *plan.Type, defaults *tree.Node, enclosing []reflect.Type) *Schema {
	s := closedObject()
	for _, f := range t.Fields {
		s.Properties[f.Name] = ofField(f, defaults.Get(f.Name), enclosing)
	}
	return s
}

// ofField adds what a field's marks say to the schema of its type.
func ofField(f *plan.Field, defaults *tree.Node, enclosing []reflect.Type) *Schema {
	s := ofType(f.Type, defaults, enclosing)
	if f.Quoted {
		s = &Schema{Type: nullable("string")}
	}
	isKeyedList := f.Keys != nil && s.Items != nil && s.Items.Properties != nil
	if isKeyedList {
		s.Items.Properties[decode.Directive] = &Schema{Enum: enum("delete")}
	}
	if f.Allowed != nil && !f.Conditional {
		s.allow(f.Allowed)
	}
	if f.Deprecated != "" {
		s.Description = "Deprecated: " + f.Deprecated
	}
	if f.Gate != "" {
		s.Description = strings.TrimSpace("It needs the feature gate " + f.Gate + ".\n" + s.Description)
	}
	return s
}
