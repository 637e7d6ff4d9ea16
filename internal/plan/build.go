package plan

import (
	"encoding"
	"encoding/json"
	"reflect"
	"sync"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

var cache sync.Map // of *Type by reflect.Type

// For returns the plan of a Go type. It must not be changed: see [Type.Edit].
func For(t reflect.Type) *Type {
	if cached, ok := cache.Load(t); ok {
		return cached.(*Type)
	}
	cached, _ := cache.LoadOrStore(t, builder{}.build(t))
	return cached.(*Type)
}

// builder holds the plans that are under way, so that a type can hold itself.
type builder map[reflect.Type]*Type

// Unmarshals reports whether a type reads its own JSON or text.
func Unmarshals(t reflect.Type) bool {
	return implements[json.Unmarshaler](t) || implements[encoding.TextUnmarshaler](t)
}

// marshals reports whether a type writes its own JSON or text.
func marshals(t reflect.Type) bool {
	return implements[json.Marshaler](t) || implements[encoding.TextMarshaler](t)
}

// implements reports whether a pointer to t has an interface's methods.
func implements[Interface any](t reflect.Type) bool {
	pointer := reflect.PointerTo(t)
	return pointer.NumMethod() > 0 && pointer.Implements(reflect.TypeFor[Interface]())
}

func (b builder) build(t reflect.Type) *Type {
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if p := b[t]; p != nil {
		return p
	}
	p := &Type{Go: t, Kind: kindOf(t), Marshals: marshals(t)}
	b[t] = p
	switch p.Kind {
	case Map, List:
		p.Elem = b.build(t.Elem())
	case Struct:
		p.setFields(b.fields(t))
	default:
	}
	return p
}

func kindOf(t reflect.Type) Kind {
	k := t.Kind()
	switch {
	case t == reflect.TypeFor[metav1.Duration]():
		return Duration
	case Unmarshals(t) || t == reflect.TypeFor[json.Number]():
		return Opaque
	case k == reflect.Bool:
		return Bool
	case reflect.Int <= k && k <= reflect.Int64:
		return Int
	case reflect.Uint <= k && k <= reflect.Uintptr:
		return Uint
	case k == reflect.Float32 || k == reflect.Float64:
		return Float
	case k == reflect.String:
		return String
	case k == reflect.Struct:
		return Struct
	case k == reflect.Map && t.Key().Kind() == reflect.String && !Unmarshals(t.Key()):
		return Map
	case k == reflect.Slice && t.Elem().Kind() != reflect.Uint8:
		return List
	}
	return Opaque
}

func (t *Type) setFields(fields []*Field) {
	t.Fields = fields
	t.byName = make(map[string]*Field, len(fields))
	for _, f := range fields {
		t.byName[f.Name] = f
	}
}
