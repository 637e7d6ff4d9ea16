// Package encode turns a Go value into a tree that decodes to the same value.
//
// Unlike encoding/json it keeps a map or a list that is empty and not nil,
// because leaving it out would bring a default back.
package encode

import (
	"encoding/json"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/runtime"

	"github.com/componentconfig/componentconfig/internal/plan"
	"github.com/componentconfig/componentconfig/internal/tree"
)

// Value returns v as a tree. Fields that are nil are left out, and those that
// could be are marked Optional.
func Value(v reflect.Value, t *plan.Type) (*tree.Node, error) {
	var e encoder
	n := e.value(v, t, false)
	return n, e.err
}

type encoder struct {
	err   error
	nodes []tree.Node
	made  int
	// nested is set within a field that holds other documents. Those that were loaded are written as null.
	nested bool
}

func (e *encoder) node(kind tree.Kind, text string, secret bool) *tree.Node {
	if len(e.nodes) == 0 {
		e.nodes = make([]tree.Node, min(e.made+1, 256))
	}
	n := &e.nodes[0]
	e.nodes, e.made = e.nodes[1:], e.made+1
	n.Kind, n.Text, n.Secret = kind, text, secret
	return n
}

func isNil(v reflect.Value) bool {
	k := v.Kind()
	return k == reflect.Invalid || (k == reflect.Map || k == reflect.Slice || k == reflect.Interface) && v.IsNil()
}

func (e *encoder) value(v reflect.Value, t *plan.Type, secret bool) *tree.Node {
	switch v = plan.Follow(v); {
	case isNil(v), e.nested && t.Kind == plan.Opaque && v.Interface().(runtime.RawExtension).Object != nil:
		return e.node(tree.Null, "", secret)
	case t.Kind == plan.Duration:
		return e.node(tree.String, time.Duration(v.Field(0).Int()).String(), secret)
	case t.Marshals || t.Kind == plan.Opaque || t.Kind == plan.Float:
		return e.marshal(v, secret)
	case t.Kind == plan.Bool:
		return e.node(tree.Bool, strconv.FormatBool(v.Bool()), secret)
	case t.Kind == plan.Int:
		return e.node(tree.Number, strconv.FormatInt(v.Int(), 10), secret)
	case t.Kind == plan.Uint:
		return e.node(tree.Number, strconv.FormatUint(v.Uint(), 10), secret)
	case t.Kind == plan.String:
		return e.node(tree.String, v.String(), secret)
	case t.Kind == plan.Struct:
		return e.fields(v, t, secret)
	}
	n := e.node(tree.List, "", secret)
	n.Children = make([]*tree.Node, 0, v.Len())
	if t.Kind == plan.List {
		for i := range v.Len() {
			n.Children = append(n.Children, e.value(v.Index(i), t.Elem, secret))
		}
		return n
	}
	n.Kind = tree.Map
	for entries := v.MapRange(); entries.Next(); {
		child := e.value(entries.Value(), t.Elem, secret)
		child.Key = entries.Key().String()
		n.Children = append(n.Children, child)
	}
	slices.SortFunc(n.Children, func(a, b *tree.Node) int { return strings.Compare(a.Key, b.Key) })
	return n
}

func (e *encoder) fields(v reflect.Value, t *plan.Type, secret bool) *tree.Node {
	n := e.node(tree.Map, "", secret)
	n.Children = make([]*tree.Node, 0, len(t.Fields))
	for _, f := range t.Fields {
		field := f.In(v)
		if isNil(plan.Follow(field)) {
			continue
		}
		outer := e.nested
		e.nested = f.Nested
		child := e.value(field, f.Type, secret || f.Secret)
		e.nested = outer
		if child.Kind == tree.Null {
			continue
		}
		if f.Quoted {
			child.Kind, child.Text = tree.String, string(tree.AppendWire(nil, child))
		}
		child.Key = f.Name
		child.Optional = !f.Pointer && field.IsZero() && (f.OmitEmpty || f.OmitZero || !child.IsScalar())
		n.Children = append(n.Children, child)
	}
	return n
}

func (e *encoder) marshal(v reflect.Value, secret bool) *tree.Node {
	// A marshaler may need a pointer, which a map's value doesn't have.
	pointer := reflect.New(v.Type())
	pointer.Elem().Set(v)
	data, err := json.Marshal(pointer.Interface())
	var n *tree.Node
	if err == nil {
		n, err = tree.ParseValue(data)
	}
	if err != nil {
		e.err = err
		return e.node(tree.Null, "", secret)
	}
	for part := range n.All() {
		part.Secret = secret
	}
	return n
}

// Prune removes the Optional values from a tree, in place, except where written has them.
func Prune(n, written *tree.Node) *tree.Node {
	kept, entries := n.Children[:0], written.Index()
	for i, child := range n.Children {
		was := entries[child.Key]
		if n.Kind == tree.List {
			was = written.Step(tree.Index(i))
		}
		if !child.Optional || was != nil {
			kept = append(kept, Prune(child, was))
		}
	}
	n.Children = kept
	return n
}
