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

	"github.com/componentconfig/componentconfig/internal/plan"
	"github.com/componentconfig/componentconfig/internal/tree"
)

// Value returns v as a tree. Fields that are nil are left out, those that could be are
// marked Optional, and secrets are marked Secret. What fails to encode is null in the tree.
func Value(v reflect.Value, t *plan.Type) (*tree.Node, error) { return Inner{}.Value(v, t) }

type encoder struct {
	inner Inner
	err   error
	// spare holds nodes that are allocated and not yet used, and made counts those that are.
	spare []tree.Node
	made  int
}

// node returns a new node. They are allocated in batches that grow, so a small value stays cheap.
func (e *encoder) node(kind tree.Kind, text string) *tree.Node {
	const largestBatch = 256
	if len(e.spare) == 0 {
		e.spare = make([]tree.Node, min(e.made+1, largestBatch))
	}
	n := &e.spare[0]
	e.spare = e.spare[1:]
	e.made++
	n.Kind = kind
	n.Text = text
	return n
}

// value encodes v. nested says that v is within a field that holds other documents.
func (e *encoder) value(v reflect.Value, t *plan.Type, nested bool) *tree.Node {
	v = plan.Follow(v)
	switch {
	case isNil(v):
		return e.node(tree.Null, "")
	case t.Kind == plan.Duration:
		return e.node(tree.String, time.Duration(v.Field(0).Int()).String())
	case t.Kind == plan.Opaque:
		return e.opaque(v, nested)
	case t.Marshals || t.Kind == plan.Float:
		return e.marshal(v)
	case t.Kind == plan.Bool:
		return e.node(tree.Bool, strconv.FormatBool(v.Bool()))
	case t.Kind == plan.Int:
		return e.node(tree.Number, strconv.FormatInt(v.Int(), 10))
	case t.Kind == plan.Uint:
		return e.node(tree.Number, strconv.FormatUint(v.Uint(), 10))
	case t.Kind == plan.String:
		return e.node(tree.String, v.String())
	case t.Kind == plan.Struct:
		return e.fields(v, t)
	case t.Kind == plan.List:
		return e.items(v, t, nested)
	}
	return e.entries(v, t, nested)
}

func isNil(v reflect.Value) bool {
	switch v.Kind() {
	case reflect.Invalid:
		return true
	case reflect.Map, reflect.Slice, reflect.Interface:
		return v.IsNil()
	}
	return false
}

func (e *encoder) items(v reflect.Value, t *plan.Type, nested bool) *tree.Node {
	n := e.node(tree.List, "")
	n.Children = make([]*tree.Node, v.Len())
	for i := range n.Children {
		n.Children[i] = e.value(v.Index(i), t.Elem, nested)
	}
	return n
}

func (e *encoder) entries(v reflect.Value, t *plan.Type, nested bool) *tree.Node {
	n := e.node(tree.Map, "")
	n.Children = make([]*tree.Node, 0, v.Len())
	// All entries pass through these two, which saves two allocations for each.
	key := reflect.New(v.Type().Key()).Elem()
	value := reflect.New(v.Type().Elem()).Elem()
	for entries := v.MapRange(); entries.Next(); {
		key.SetIterKey(entries)
		value.SetIterValue(entries)
		child := e.value(value, t.Elem, nested)
		child.Key = key.String()
		n.Children = append(n.Children, child)
	}
	slices.SortFunc(n.Children, func(a, b *tree.Node) int { return strings.Compare(a.Key, b.Key) })
	return n
}

func (e *encoder) fields(v reflect.Value, t *plan.Type) *tree.Node {
	n := e.node(tree.Map, "")
	n.Children = make([]*tree.Node, 0, len(t.Fields))
	for _, f := range t.Fields {
		field := f.In(v)
		if isNil(plan.Follow(field)) {
			continue
		}
		child := e.value(field, f.Type, f.Nested)
		if child.Kind == tree.Null {
			continue
		}
		if f.Quoted {
			child.Text = string(tree.AppendWire(nil, child))
			child.Kind = tree.String
		}
		child.Key = f.Name
		mayBeLeftOut := f.OmitEmpty || f.OmitZero || !child.IsScalar()
		child.Optional = mayBeLeftOut && !f.Pointer && field.IsZero()
		n.Children = append(n.Children, child)
	}
	return n
}

// marshal leaves a value to encoding/json.
func (e *encoder) marshal(v reflect.Value) *tree.Node {
	// A marshaler may need a pointer, which a map's value doesn't have.
	pointer := reflect.New(v.Type())
	pointer.Elem().Set(v)
	data, err := json.Marshal(pointer.Interface())
	if err != nil {
		return e.fail(err)
	}
	n, err := tree.ParseValue(data)
	if err != nil {
		return e.fail(err)
	}
	return n
}

func (e *encoder) fail(err error) *tree.Node {
	e.err = err
	return e.node(tree.Null, "")
}

// Prune removes the Optional values from a tree, in place, except where written has them. written may be nil.
func Prune(n, written *tree.Node) *tree.Node {
	writtenEntries := written.Index()
	kept := n.Children[:0]
	for i, child := range n.Children {
		writtenChild := writtenEntries[child.Key]
		if n.Kind == tree.List {
			writtenChild = written.Step(tree.Index(i))
		}
		if !child.Optional || writtenChild != nil {
			kept = append(kept, Prune(child, writtenChild))
		}
	}
	n.Children = kept
	return n
}
