package configtest

import (
	"fmt"
	"reflect"

	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/intstr"
	"sigs.k8s.io/randfill"

	"github.com/componentconfig/componentconfig/internal/plan"
	"github.com/componentconfig/componentconfig/internal/tree"
)

// filler knows which values Kubernetes' common types can hold.
func filler(seed int64, own []any) *randfill.Filler {
	return randfill.NewWithSeed(seed).NilChance(0.2).NumElements(1, 3).MaxDepth(30).Funcs(
		func(*metav1.TypeMeta, randfill.Continue) {},
		func(m *metav1.ObjectMeta, c randfill.Continue) {
			*m = metav1.ObjectMeta{Name: c.String(10), Labels: map[string]string{"a": c.String(10)}}
		},
		func(t *metav1.Time, c randfill.Continue) { *t = metav1.Unix(c.Int63n(1<<32), 0) },
		func(q *resource.Quantity, c randfill.Continue) {
			*q = *resource.NewMilliQuantity(c.Int63n(1<<40), resource.DecimalSI)
		},
		func(v *intstr.IntOrString, c randfill.Continue) {
			if *v = intstr.FromInt32(c.Int31()); c.Bool() {
				*v = intstr.FromString(c.String(10))
			}
		},
		func(r *runtime.RawExtension, c randfill.Continue) { r.Raw = fmt.Appendf(nil, `{"n":%d}`, c.Int31()) },
	).Funcs(own...)
}

// shared finds the pointers, maps and slices that two values have in common.
func shared(a, b reflect.Value, path tree.Path, found func(tree.Path)) {
	if !a.IsValid() || !b.IsValid() {
		return
	}
	switch a.Kind() {
	case reflect.Pointer, reflect.Map, reflect.Slice:
		if a.IsNil() || a.Kind() == reflect.Slice && a.Len() == 0 || a.Type().Elem().Size() == 0 && a.Kind() != reflect.Map {
			return
		}
		if a.Pointer() == b.Pointer() {
			found(path)
			return
		}
	default:
	}
	switch a.Kind() {
	case reflect.Pointer:
		shared(a.Elem(), b.Elem(), path, found)
	case reflect.Slice:
		for i := range min(a.Len(), b.Len()) {
			shared(a.Index(i), b.Index(i), path, found)
		}
	case reflect.Map:
		for key, entry := range a.Seq2() {
			shared(entry, b.MapIndex(key), path, found)
		}
	case reflect.Struct:
		for _, f := range plan.For(a.Type()).Fields {
			shared(f.In(a), f.In(b), path.Child(tree.Field(f.Name)), found)
		}
	default:
	}
}
