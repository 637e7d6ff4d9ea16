package edit_test

import (
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/conversion"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/componentconfig/componentconfig/edit"
	"github.com/componentconfig/componentconfig/internal/sample"
	"github.com/componentconfig/componentconfig/loader"
)

// LimitMap has as a map what LimitList has as a keyed list.
type (
	LimitMap struct {
		metav1.TypeMeta `json:",inline"`
		Limits          map[string]int `json:"limits,omitempty"`
	}
	LimitList struct {
		metav1.TypeMeta `json:",inline"`
		Limits          []Limit `json:"limits,omitempty" config:"keys=name"`
	}
	Limit struct {
		Name string `json:"name"`
		Most int    `json:"most,omitempty"`
	}
)

func (c *LimitMap) DeepCopyObject() runtime.Object  { return clone(c) }
func (c *LimitList) DeepCopyObject() runtime.Object { return clone(c) }

func limitSpec() loader.Spec[*LimitList] {
	kind := schema.GroupKind{Group: "queue.example.com", Kind: "Config"}
	s := runtime.NewScheme()
	s.AddKnownTypeWithName(kind.WithVersion("v1beta1"), &LimitMap{})
	s.AddKnownTypeWithName(kind.WithVersion("v1beta2"), &LimitList{})
	_ = s.AddConversionFunc(&LimitMap{}, &LimitList{}, func(a, b any, _ conversion.Scope) error {
		in, out := a.(*LimitMap), b.(*LimitList)
		for _, name := range slices.Sorted(maps.Keys(in.Limits)) {
			out.Limits = append(out.Limits, Limit{Name: name, Most: in.Limits[name]})
		}
		return nil
	})
	_ = s.AddConversionFunc(&LimitList{}, &LimitMap{}, func(a, b any, _ conversion.Scope) error {
		in, out := a.(*LimitList), b.(*LimitMap)
		out.Limits = map[string]int{}
		for _, limit := range in.Limits {
			out.Limits[limit.Name] = limit.Most
		}
		return nil
	})
	return loader.Spec[*LimitList]{Scheme: s}
}

func TestForceTakesNoMoreThanTheConflictFromAnOwner(t *testing.T) {
	const (
		asMap  = oldHeader + "limits:\n  a: 1\n  b: 2\n"
		asList = newHeader + "limits:\n- name: a\n  most: 1\n- name: b\n  most: 2\n"
	)
	// With nothing for left, the apply is refused.
	for _, c := range []struct{ main, owner, mine, left string }{
		{main: newHeader, owner: asList, mine: "limits: [{name: a, $patch: delete}]", left: "limits:\n- name: b\n  most: 2\n"},
		{main: oldHeader, owner: asMap, mine: "limits: {a: 9}", left: "limits:\n  b: 2\n"},
		{main: newHeader, owner: asMap, mine: "limits: [{name: a, $patch: delete}]"},
		{main: newHeader, owner: asMap, mine: "limits: [{name: a, most: 9}]"},
		{main: oldHeader, owner: asList, mine: "limits: {a: 9}"},
		{main: oldHeader, owner: asList, mine: "limits: {a: null}"},
	} {
		dir := sample.Write(t, t.TempDir(), map[string]string{"main.yaml": c.main, "d/z.conf": c.owner})
		opts := edit.ApplyOptions{Config: dir + "/main.yaml", ConfigDir: dir + "/d", Manager: "m", Force: true}
		applied, err := edit.Apply(t.Context(), limitSpec(), "mine.yaml", []byte(c.main+c.mine), opts)
		left, _ := os.ReadFile(dir + "/d/z.conf")
		isRefused := err != nil && strings.Contains(err.Error(), "can't be taken out") && string(left) == c.owner
		isTrimmed := err == nil && strings.HasSuffix(string(left), "Config\n"+c.left)
		if c.left == "" && !isRefused || c.left != "" && !isTrimmed {
			t.Errorf("%s: got %+v and %v, and the owner is left with:\n%s", c.mine, applied, err, left)
		}
	}
}
