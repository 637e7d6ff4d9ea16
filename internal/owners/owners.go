// Package owners works out which drop-in owns which field, by server-side apply's rules.
package owners

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"

	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"
	"sigs.k8s.io/structured-merge-diff/v6/value"

	"github.com/componentconfig/componentconfig/internal/catalog"
	"github.com/componentconfig/componentconfig/internal/decode"
	"github.com/componentconfig/componentconfig/internal/encode"
	"github.com/componentconfig/componentconfig/internal/loaded"
	"github.com/componentconfig/componentconfig/internal/merge"
	"github.com/componentconfig/componentconfig/internal/plan"
	"github.com/componentconfig/componentconfig/internal/tree"
)

// Claim is a field that a layer sets or removes, or an item that it has in a keyed list.
type Claim struct {
	Path fieldpath.Path
	// Name is the path for a message.
	Name string
	// Written is the path within its layer, with the indexes that the items have there.
	Written tree.Path
	// Node is where it is written.
	Node *tree.Node
	// Item says that the claim is to an item as a whole.
	Item bool
	// value is spelt in one way for each meaning, so that 60s equals 1m. It is nil for a removal.
	value *tree.Node
}

func (c Claim) removes() bool { return c.value == nil }

// Claims lists those of every layer that is laid over another, by file.
func Claims(res *loaded.Result) map[string][]Claim {
	w := walker{result: res, keys: res.Keys, claims: map[string][]Claim{}}
	for _, layer := range res.Layers {
		if layer.Patch {
			w.document(Claim{Node: layer.Node}, res.Version)
		}
	}
	return w.claims
}

// FieldsV1 returns claims as Kubernetes records them: names, and no values.
func FieldsV1(claims []Claim) ([]byte, error) {
	set := fieldpath.NewSet()
	for _, c := range claims {
		set.Insert(c.Path)
	}
	return set.ToJSON()
}

type walker struct {
	result *loaded.Result
	// keys identifies the items of the document that is being walked.
	keys   merge.Keys
	claims map[string][]Claim
}

// place is a written value, with what its Go type says of it.
type place struct {
	Claim
	typ *plan.Type
	// field is the one that holds the value, or the map that the value is in. It may be nil.
	field   *plan.Field
	decoded reflect.Value
}

// document walks a layer, or a part of one, which is at.Node.
func (w walker) document(at Claim, version *catalog.Version) {
	decoded := reflect.ValueOf(decode.Checked(at.Node, version))
	at.Node = at.Node.Without("apiVersion", "kind")
	w.children(place{Claim: at, typ: version.Plan, decoded: decoded})
}

func (w walker) children(parent place) {
	for i := range parent.Node.Children {
		child, known := w.child(parent, i)
		switch {
		case !known:
			// An unknown key sets nothing.
		case parent.holdsParts() && child.Node.Kind == tree.Map:
			w.part(child.Claim)
		default:
			w.value(child)
		}
	}
}

func (w walker) part(at Claim) {
	layer, version, keys := w.result.PartLayer(at.Node.Key, at.Node)
	if layer == nil {
		return
	}
	at.Node = layer
	walker{result: w.result, keys: keys, claims: w.claims}.document(at, version)
}

func (w walker) value(p place) {
	switch {
	case p.Node.Kind == tree.Null || p.Item && merge.Deletes(p.Node):
		// A removal has no value.
	case p.isShared():
		w.children(p)
		// An optional section that is written empty is turned on by that.
		turnsOn := len(p.Node.Children) == 0 && p.field != nil && p.field.Pointer
		if !p.Item && !turnsOn {
			return
		}
		p.value = &tree.Node{Kind: tree.Map}
	default:
		p.value, _ = encode.Value(p.decoded, p.typ) // what fails to encode is null
		p.value.Text = p.field.Canonical(p.value.Text)
	}
	file := p.Node.Source.Name
	w.claims[file] = append(w.claims[file], p.Claim)
}

// isShared reports whether each child can have an owner of its own. A union and a plain list are owned whole.
func (p place) isShared() bool {
	isPlainStruct := p.typ.Kind == plan.Struct && p.typ.Discriminator() == nil
	isKeyedList := p.typ.Kind == plan.List && p.field != nil && p.field.Keys != nil
	return isPlainStruct || isKeyedList || p.typ.Kind == plan.Map
}

func (p place) holdsParts() bool { return p.field != nil && p.field.Nested }

// child returns the place of a child, and whether the type knows it.
func (w walker) child(parent place, index int) (place, bool) {
	n := parent.Node.Children[index]
	child := place{Claim: Claim{Node: n, Item: parent.typ.Kind == plan.List}}
	child.typ, child.field = parent.typ.Child(n.Key)
	if child.typ == nil {
		return place{}, false
	}
	step := parent.typ.Step(parent.Node, index)
	child.decoded = parent.typ.Get(parent.decoded, tree.Path{step})

	element := fieldpath.FieldNameElement(n.Key)
	switch {
	case child.Item:
		element = keyElement(w.keys[n])
		child.Name = parent.Name + element.String()
	case step.Kind == tree.KeyStep && !parent.holdsParts():
		child.Name = parent.Name + "[" + n.Key + "]"
		child.field = parent.field
	default:
		child.Name = strings.TrimPrefix(parent.Name+"."+n.Key, ".")
	}
	child.Written = parent.Written.Child(step)
	child.Path = append(slices.Clip(parent.Path), element)
	return child, true
}

// keyElement turns an item's identity, which is its key fields as a JSON object, into a step of a path.
func keyElement(identity string) fieldpath.PathElement {
	var fields map[string]any
	_ = json.Unmarshal([]byte(identity), &fields) // package merge wrote it
	var key value.FieldList
	for name, v := range fields {
		number, isNumber := v.(float64)
		if isNumber && number == float64(int64(number)) {
			v = int64(number)
		}
		key = append(key, value.Field{Name: name, Value: value.NewValueInterface(v)})
	}
	key.Sort()
	return fieldpath.PathElement{Key: &key}
}
