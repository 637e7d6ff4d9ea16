package jsonschema

import (
	"encoding/json"
	"math"
	"reflect"
	"strconv"

	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/componentconfig/componentconfig/internal/plan"
)

// durationPattern matches what time.ParseDuration reads.
const durationPattern = `^[-+]?(0|(([0-9]+(\.[0-9]*)?|\.[0-9]+)(ns|us|µs|μs|ms|s|m|h))+)$`

// ofType describes the values of a type, and not what is inside them.
func ofType(t *plan.Type) *Schema {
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
	case plan.Map, plan.Struct:
		s.Type = nullable("object")
	case plan.Opaque:
		s.Type = opaqueTypes(t.Go)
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
		return nullable("string", "array") // base64, or a list of numbers
	}
	return nil
}
