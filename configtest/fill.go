package configtest

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand"
	"reflect"
	"slices"
	"strconv"
	"time"

	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/intstr"
	"sigs.k8s.io/randfill"

	"github.com/componentconfig/componentconfig/internal/catalog"
	"github.com/componentconfig/componentconfig/internal/plan"
	"github.com/componentconfig/componentconfig/internal/tree"
)

// filler makes random objects of a version, with values that a file could hold.
type filler struct {
	version *catalog.Version
	// funcs are in randfill's form. Of two for one type the later wins.
	funcs []any
}

func newFiller(version *catalog.Version, own []any) filler {
	f := filler{version: version}
	eachType(version.Plan.Go, map[reflect.Type]bool{}, func(t reflect.Type) {
		switch {
		case t.Kind() == reflect.Interface, t.Kind() == reflect.Func, t.Kind() == reflect.Chan:
			f.funcs = append(f.funcs, funcFor(t, func(reflect.Value, randfill.Continue) {}))
		case plan.Unmarshals(t) && !fillsItself(t):
			f.funcs = append(f.funcs, funcFor(t, fillReadable))
		}
	})
	f.funcs = slices.Concat(f.funcs, commonFillers, own)
	return f
}

func (f filler) object(seed int64) runtime.Object {
	random := randfill.NewWithSeed(seed).NilChance(0.2).NumElements(1, 3).MaxDepth(30).Funcs(f.funcs...)
	obj := f.version.New()
	random.Fill(obj)
	f.fillMarkedText(obj, rand.New(rand.NewSource(seed)))
	return obj
}

// fillMarkedText gives valid text to the fields that are marked as a duration or a quantity, or have allowed values.
// It keeps text that is valid already, which a test's own filler may have chosen.
func (f filler) fillMarkedText(obj runtime.Object, random *rand.Rand) {
	root := reflect.ValueOf(obj)
	f.version.Plan.Walk(func(fields tree.Path, field *plan.Field) {
		isMarked := field.Amount != "" || len(field.Allowed) > 0
		if !isMarked || field.Type.Item().Kind != plan.String {
			return
		}
		for _, path := range f.version.Plan.Expand(root, fields) {
			old := f.version.Plan.Get(root, path)
			text := validText(field, plan.Follow(old).String(), random)
			value := reflect.New(old.Type()).Elem()
			plan.Allocate(value).SetString(text)
			f.version.Plan.Set(root, path, value)
		}
	})
}

// validText returns text if a marked field can have it, and otherwise some that it can.
func validText(field *plan.Field, text string, random *rand.Rand) string {
	switch {
	case len(field.Allowed) > 0:
		if !slices.Contains(field.Allowed, text) {
			return field.Allowed[random.Intn(len(field.Allowed))]
		}
	case field.Amount == "duration":
		if _, err := time.ParseDuration(text); err != nil {
			return (time.Duration(1+random.Intn(1000)) * time.Second).String()
		}
	default:
		if _, err := resource.ParseQuantity(text); err != nil {
			return strconv.Itoa(1+random.Intn(1000)) + "Mi"
		}
	}
	return text
}

// commonFillers are for the types that many configs have.
var commonFillers = []any{
	func(*metav1.TypeMeta, randfill.Continue) {},
	func(*runtime.TypeMeta, randfill.Continue) {},
	func(m *metav1.ObjectMeta, c randfill.Continue) {
		*m = metav1.ObjectMeta{Name: c.String(10), Labels: map[string]string{"a": c.String(10)}}
	},
	// An int has 32 bits on some machines, so a version may well hold it as an int32.
	func(n *int, c randfill.Continue) { *n = int(c.Int31()) },
	func(n *uint, c randfill.Continue) { *n = uint(c.Int31()) },
	func(d *time.Duration, c randfill.Continue) { *d = randomDuration(c) },
	func(d *metav1.Duration, c randfill.Continue) { d.Duration = randomDuration(c) },
	func(t *metav1.Time, c randfill.Continue) { *t = metav1.Unix(c.Int63n(1<<32), 0) },
	func(q *resource.Quantity, c randfill.Continue) {
		*q = *resource.NewMilliQuantity(c.Int63n(1<<40), resource.DecimalSI)
	},
	func(v *intstr.IntOrString, c randfill.Continue) {
		if c.Bool() {
			*v = intstr.FromInt32(c.Int31())
		} else {
			*v = intstr.FromString(c.String(10))
		}
	},
	func(v *any, c randfill.Continue) { *v = c.String(10) },
	func(r *json.RawMessage, c randfill.Continue) { *r = randomJSON(c) },
	func(r *runtime.RawExtension, c randfill.Continue) { r.Raw = randomJSON(c) },
	// This is what conversions make of a RawExtension that nothing has decoded.
	func(obj *runtime.Object, c randfill.Continue) {
		*obj = &runtime.Unknown{Raw: randomJSON(c), ContentType: runtime.ContentTypeJSON}
	},
}

// randomDuration has fractions of a second, so that a version which rounds them is found out.
func randomDuration(c randfill.Continue) time.Duration {
	return time.Duration(1+c.Int63n(time.Hour.Milliseconds())) * time.Millisecond
}

func randomJSON(c randfill.Continue) []byte { return fmt.Appendf(nil, `{"n":%d}`, c.Int31()) }

// eachType visits a type and all those that its values can hold, once each.
func eachType(t reflect.Type, seen map[reflect.Type]bool, visit func(reflect.Type)) {
	if seen[t] {
		return
	}
	seen[t] = true
	visit(t)
	switch t.Kind() {
	case reflect.Struct:
		for i := range t.NumField() {
			eachType(t.Field(i).Type, seen, visit)
		}
	case reflect.Map:
		eachType(t.Key(), seen, visit)
		eachType(t.Elem(), seen, visit)
	case reflect.Pointer, reflect.Slice, reflect.Array:
		eachType(t.Elem(), seen, visit)
	default:
	}
}

// funcFor returns a func(*T, randfill.Continue) for a type that is known only at run time. fill gets the pointer.
func funcFor(t reflect.Type, fill func(reflect.Value, randfill.Continue)) any {
	parameters := []reflect.Type{reflect.PointerTo(t), reflect.TypeFor[randfill.Continue]()}
	return reflect.MakeFunc(reflect.FuncOf(parameters, nil, false), func(args []reflect.Value) []reflect.Value {
		fill(args[0], args[1].Interface().(randfill.Continue))
		return nil
	}).Interface()
}

// fillsItself reports whether a type has a filler of its own. That of an embedded field knows nothing of the rest.
func fillsItself(t reflect.Type) bool {
	hasEmbedded := t.Kind() == reflect.Struct && slices.ContainsFunc(reflect.VisibleFields(t), isEmbedded)
	return !hasEmbedded && (implements[randfill.SimpleSelfFiller](t) || implements[randfill.NativeSelfFiller](t))
}

func isEmbedded(field reflect.StructField) bool { return field.Anonymous }

func implements[Interface any](t reflect.Type) bool {
	return reflect.PointerTo(t).Implements(reflect.TypeFor[Interface]())
}

// fillReadable fills a type that unmarshals itself, and so may refuse most values of its Go type. It takes the
// first text that the type reads and writes back unchanged: a random value's, or else one of the usual forms.
// If there is none, the value stays zero.
func fillReadable(pointer reflect.Value, c randfill.Continue) {
	t := pointer.Type().Elem()
	random := reflect.New(t).Interface()
	c.FillNoCustom(random)
	written, _ := json.Marshal(random) // a value that can't be written leaves no text, which no type reads

	number := strconv.Itoa(1 + c.Intn(100))
	candidates := []string{string(written), strconv.Quote(number + "s"), strconv.Quote(number), number, string(randomJSON(c))}
	for _, text := range candidates {
		if value, ok := readStable(t, []byte(text)); ok {
			pointer.Elem().Set(value.Elem())
			return
		}
	}
}

// readStable returns a pointer to what a type reads from a text, if that survives a trip through its own JSON.
func readStable(t reflect.Type, text []byte) (reflect.Value, bool) {
	value, first, ok := readAndWrite(t, text)
	if !ok {
		return value, false
	}
	_, second, ok := readAndWrite(t, first)
	return value, ok && bytes.Equal(first, second)
}

func readAndWrite(t reflect.Type, text []byte) (pointer reflect.Value, written []byte, ok bool) {
	pointer = reflect.New(t)
	if json.Unmarshal(text, pointer.Interface()) != nil {
		return pointer, nil, false
	}
	written, err := json.Marshal(pointer.Interface())
	return pointer, written, err == nil
}
