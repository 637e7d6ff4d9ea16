// Package decode checks a tree against a version's plan and stores it in a Go
// value, in one walk. It accepts and refuses what apimachinery's codec does.
package decode

import (
	"reflect"

	"k8s.io/apimachinery/pkg/runtime"

	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/internal/catalog"
	"github.com/componentconfig/componentconfig/internal/plan"
	"github.com/componentconfig/componentconfig/internal/redact"
	"github.com/componentconfig/componentconfig/internal/report"
	"github.com/componentconfig/componentconfig/internal/tree"
)

// Directive is the key with which an item of a keyed list asks to be deleted.
const Directive = "$patch"

// Decoder reads one document.
type Decoder struct {
	Version *catalog.Version
	Report  *report.Report
	// Prefix is the path of a document that is nested in another.
	Prefix tree.Path
	// Patch says that the document is a layer over others, in which null and Directive remove.
	Patch bool
	// Loose reads a drop-in as the kubelet does: keys match in any letter case, and a duplicate is fatal.
	Loose bool
	// AnyCase applies a key in another letter case than its field's, with a warning.
	AnyCase bool
	// FlagField, if set, reports whether a flag exists, and the path that it sets in this version.
	// The path is nil for a flag with no field.
	FlagField func(name string) (tree.Path, bool)

	// Misses are the keys that were ignored, and for which a field was suggested.
	Misses []Miss
	// Folded holds the entries of a Loose document whose key is in another letter case than their field's.
	Folded []Fold

	// quiet is set where the faults have been reported already. Report is then nil.
	quiet bool
	// isTrial is set where it matters only whether there are faults, so that none needs a suggestion.
	isTrial bool
	// lenient, if set, takes the place of the version's own strictness.
	lenient *bool
	// stack leads from the root to the value that is being read.
	stack []frame
	// firstFrames is the stack's memory in all but deep documents.
	firstFrames [6]frame
	// key holds a map's key while its entry is stored.
	key string
}

// Miss is an ignored key that probably meant the field at Path.
type Miss struct {
	Diagnostic *diag.Diagnostic
	Path       tree.Path
}

// Fold is an entry that was read into the field at Path.
type Fold struct {
	Node *tree.Node
	Path tree.Path
}

// frame is a map or a list that is being read, and the index of the child that is being read.
type frame struct {
	node  *tree.Node
	plan  *plan.Type
	child int
}

// marks are what the field around a value says about reading it.
type marks struct {
	relativePath bool
	keyed        bool
	nested       bool
}

func marksOf(f *plan.Field) marks {
	return marks{relativePath: f.RelativePath, keyed: f.Keys != nil, nested: f.Nested}
}

// Object decodes a document, and reports its faults. What can be read is stored even so.
func (d *Decoder) Object(root *tree.Node) runtime.Object {
	obj := d.Version.New()
	d.Into(root, obj)
	return obj
}

// Into is Object for an object that exists.
func (d *Decoder) Into(root *tree.Node, obj runtime.Object) {
	d.Report.Open(root, d.Version.Plan)
	d.stack = d.firstFrames[:0]
	d.value(root, d.Version.Plan, reflect.ValueOf(obj).Elem(), marks{})
}

// Checked decodes a tree that was merged from documents whose faults are reported already.
func Checked(root *tree.Node, version *catalog.Version) runtime.Object {
	if version.DecodesNested() {
		return withInnerObjects(root, version)
	}
	return Outer(root, version)
}

// Outer is Checked, but leaves the inner objects of a runtime.NestedObjectDecoder as bytes.
func Outer(root *tree.Node, version *catalog.Version) runtime.Object {
	obj := version.New()
	d := Decoder{Version: version, quiet: true}
	d.value(root, version.Plan, reflect.ValueOf(obj).Elem(), marks{})
	return obj
}

func (d *Decoder) value(n *tree.Node, t *plan.Type, v reflect.Value, m marks) {
	if n.Kind == tree.Null && (n.Unknown || d.null(t, v)) {
		return
	}
	v = plan.Allocate(v)
	switch {
	case n.Kind == tree.String && redact.IsMasked(n.Text):
		d.refuseMask(n)
	case t.Kind == plan.Opaque:
		d.opaque(n, t, v, m)
	case n.Kind == tree.Map && t.Kind == plan.Struct:
		d.fields(n, t, v, m)
	case n.Kind == tree.Map && t.Kind == plan.Map:
		d.entries(n, t, v, m)
	case n.Kind == tree.List && t.Kind == plan.List:
		d.items(n, t, v, m)
	case m.relativePath && n.Kind == tree.String && t.Kind == plan.String:
		v.SetString(ResolvePath(n))
	default:
		if !SetScalar(n, t, v) {
			d.wrongType(n, t)
		}
	}
}

// null stores a null, and reports whether that is all. A type that unmarshals itself has its own say.
func (d *Decoder) null(t *plan.Type, v reflect.Value) (done bool) {
	if d.Patch {
		return true
	}
	if v.Kind() == reflect.Pointer || t.Kind == plan.Map || t.Kind == plan.List {
		v.SetZero()
		return true
	}
	return t.Kind != plan.Opaque && t.Kind != plan.Duration
}

// fields reads a map into a struct.
func (d *Decoder) fields(n *tree.Node, t *plan.Type, v reflect.Value, m marks) {
	top := d.push(n, t)
	for i, child := range n.Children {
		if child.Removed {
			continue
		}
		d.stack[top].child = i
		f := t.Field(child.Key)
		if f == nil {
			f = d.unknown(child, t, m)
		}
		if f == nil {
			continue
		}
		if child.Overrides != nil {
			d.duplicate(child)
		}
		if f.Quoted && child.Kind != tree.Null {
			d.quoted(child, f.Type, f.Make(v))
		} else {
			d.value(child, f.Type, f.Make(v), marksOf(f))
		}
	}
	d.pop()
}

// entries reads a map into a Go map, which keeps the entries that it has.
func (d *Decoder) entries(n *tree.Node, t *plan.Type, v reflect.Value, m marks) {
	if v.IsNil() {
		v.Set(reflect.MakeMapWithSize(t.Go, len(n.Children)))
	}
	key := reflect.ValueOf(&d.key).Convert(reflect.PointerTo(t.Go.Key())).Elem()
	entry := reflect.New(t.Go.Elem()).Elem()
	top := d.push(n, t)
	for i, child := range n.Children {
		if child.Removed {
			continue
		}
		d.stack[top].child = i
		if child.Overrides != nil {
			d.duplicate(child)
		}
		if redact.IsMasked(child.Key) {
			d.refuseMask(child)
		}
		entry.SetZero()
		d.value(child, t.Elem, entry, m)
		key.SetString(child.Key)
		v.SetMapIndex(key, entry)
	}
	d.pop()
}

// items reads a list. As in the JSON library, items that are there already are decoded over.
func (d *Decoder) items(n *tree.Node, t *plan.Type, v reflect.Value, m marks) {
	count := len(n.Children)
	if count == 0 {
		v.Set(reflect.MakeSlice(t.Go, 0, 0))
		return
	}
	v.Grow(max(count-v.Len(), 0))
	v.SetLen(count)
	top := d.push(n, t)
	for i, child := range n.Children {
		d.stack[top].child = i
		d.value(child, t.Elem, v.Index(i), m)
	}
	d.pop()
}

// push enters a map or a list, and returns its index in the stack. The plan is nil within an opaque value.
func (d *Decoder) push(n *tree.Node, t *plan.Type) (top int) {
	d.stack = append(d.stack, frame{node: n, plan: t})
	return len(d.stack) - 1
}

func (d *Decoder) pop() { d.stack = d.stack[:len(d.stack)-1] }

// path returns the path of the value that is being read, within its document.
func (d *Decoder) path() tree.Path {
	path := make(tree.Path, len(d.stack))
	for i, f := range d.stack {
		path[i] = f.plan.Step(f.node, f.child)
		if path[i].Kind != tree.IndexStep {
			path[i].Name = d.Report.Key(f.node.Children[f.child])
		}
	}
	return path
}

func (d *Decoder) pathText() string { return d.Prefix.Child(d.path()...).String() }
