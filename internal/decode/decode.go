// Package decode checks a tree against a version's plan and stores it in a Go
// value, in one walk. It accepts and refuses what apimachinery's codec does.
package decode

import (
	"encoding/json"
	"path/filepath"
	"reflect"
	"strconv"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	kjson "sigs.k8s.io/json"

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
	// FlagField returns the path that a flag sets in this version, which is nil for a flag with no field. It may be nil.
	FlagField func(name string) (tree.Path, bool)

	// Misses are the keys that were ignored, and for which a field was suggested.
	Misses []Miss
	// Folded holds the entries of a Loose document whose key is in another letter case than their field's.
	Folded []Fold

	quiet bool
	stack []frame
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

// frame is a map or a list that is being read, and the child that is up.
type frame struct {
	node  *tree.Node
	plan  *plan.Type
	child int
}

// marks are those of the fields around a value that bear on reading it.
type marks struct{ secret, path, keyed, nested bool }

// Object decodes a document, and reports its faults. What can be read is stored even so.
func (d *Decoder) Object(root *tree.Node) runtime.Object {
	obj := d.Version.New()
	d.Into(root, obj)
	return obj
}

// Into is Object for an object that exists.
func (d *Decoder) Into(root *tree.Node, obj runtime.Object) {
	d.Report.Open(root, d.Version.Plan)
	d.stack = make([]frame, 0, 8)
	d.value(root, d.Version.Plan, reflect.ValueOf(obj).Elem(), marks{})
}

// Checked decodes a tree that was merged from documents whose faults are reported already.
func Checked(root *tree.Node, version *catalog.Version) runtime.Object {
	obj := version.New()
	d := Decoder{Version: version, quiet: true}
	d.value(root, version.Plan, reflect.ValueOf(obj).Elem(), marks{})
	return obj
}

func (d *Decoder) value(n *tree.Node, t *plan.Type, v reflect.Value, m marks) {
	if n.Kind == tree.Null {
		switch k := v.Kind(); {
		case d.Patch:
			return
		case k == reflect.Pointer || t.Kind == plan.Map || t.Kind == plan.List:
			v.SetZero()
			return
		case t.Kind != plan.Opaque && t.Kind != plan.Duration:
			return
		}
	}
	v = plan.Allocate(v)
	switch {
	case m.secret && n.Kind == tree.String && n.Text == redact.Mask:
		d.masked(n)
	case t.Kind == plan.Opaque:
		d.opaque(n, t, v, m)
	case n.Kind == tree.Map && (t.Kind == plan.Struct || t.Kind == plan.Map):
		d.entries(n, t, v, m)
	case n.Kind == tree.List && t.Kind == plan.List:
		d.items(n, t, v, m)
	case !SetScalar(n, t, v):
		d.wrongType(n, t)
	case m.path && t.Kind == plan.String:
		v.SetString(ResolvePath(n))
	}
}

// ResolvePath returns the file that a value names, given where its own file is.
func ResolvePath(n *tree.Node) string {
	if !IsRelative(n.Text) || n.Source == nil || n.Source.Dir == "" {
		return n.Text
	}
	return filepath.Join(n.Source.Dir, n.Text)
}

// IsRelative reports whether a path depends on a folder. One that starts with a slash never does, even on Windows.
func IsRelative(path string) bool {
	return path != "" && !filepath.IsAbs(path) && !strings.HasPrefix(path, "/")
}

// SetScalar stores a scalar in a value of a plain type, and reports whether it fits.
func SetScalar(n *tree.Node, t *plan.Type, v reflect.Value) bool {
	switch {
	case n.Kind == tree.String && t.Kind == plan.String:
		v.SetString(n.Text)
	case n.Kind == tree.Bool && t.Kind == plan.Bool:
		v.SetBool(n.Text == "true")
	case n.Kind == tree.String && t.Kind == plan.Duration:
		duration, err := time.ParseDuration(n.Text)
		v.Addr().Interface().(*metav1.Duration).Duration = duration
		return err == nil
	case n.Kind == tree.Number && t.Kind == plan.Int:
		i, err := strconv.ParseInt(n.Text, 10, t.Go.Bits())
		if err != nil {
			return false
		}
		v.SetInt(i)
	case n.Kind == tree.Number && t.Kind == plan.Uint:
		u, err := strconv.ParseUint(n.Text, 10, t.Go.Bits())
		if err != nil {
			return false
		}
		v.SetUint(u)
	case n.Kind == tree.Number && t.Kind == plan.Float:
		f, err := strconv.ParseFloat(n.Text, t.Go.Bits())
		if err != nil {
			return false
		}
		v.SetFloat(f)
	default:
		return false
	}
	return true
}

func (d *Decoder) entries(n *tree.Node, t *plan.Type, v reflect.Value, m marks) {
	var key, entry reflect.Value
	if t.Kind == plan.Map {
		if v.IsNil() {
			v.Set(reflect.MakeMapWithSize(t.Go, len(n.Children)))
		}
		key, entry = reflect.New(t.Go.Key()).Elem(), reflect.New(t.Go.Elem()).Elem()
	}
	top := d.push(n, t)
	for i, child := range n.Children {
		if d.stack[top].child = i; child.Removed {
			continue
		}
		childType, f := t.Child(child.Key)
		if childType == nil {
			if f = d.unknown(child, t, m); f == nil {
				continue
			}
		}
		if child.Overrides != nil {
			d.duplicate(child)
		}
		if f != nil {
			d.field(child, f, f.Make(v), marks{m.secret || f.Secret, f.RelativePath, f.Keys != nil, f.Nested})
			continue
		}
		entry.SetZero()
		d.value(child, childType, entry, m)
		key.SetString(child.Key)
		v.SetMapIndex(key, entry)
	}
	d.stack = d.stack[:top]
}

func (d *Decoder) field(n *tree.Node, f *plan.Field, v reflect.Value, m marks) {
	if !f.Quoted || n.Kind == tree.Null {
		d.value(n, f.Type, v, m)
		return
	}
	// The ",string" option has rules of its own, and the JSON library knows them.
	holder := reflect.New(reflect.StructOf([]reflect.StructField{{Name: "V", Type: v.Type(), Tag: `json:"v,string"`}}))
	holder.Elem().Field(0).Set(v)
	if kjson.UnmarshalCaseSensitivePreserveInts(append(tree.AppendWire([]byte(`{"v":`), n), '}'), holder.Interface()) != nil {
		d.refuse(n, diag.Diagnostic{Code: diag.WrongType}, "must be "+Wanted(f.Type)+" in quotes")
	}
	v.Set(holder.Elem().Field(0))
}

func (d *Decoder) items(n *tree.Node, t *plan.Type, v reflect.Value, m marks) {
	// As in the JSON library, items that are there already are decoded over.
	if count := len(n.Children); count == 0 {
		v.Set(reflect.MakeSlice(t.Go, 0, 0))
	} else {
		v.Grow(max(count-v.Len(), 0))
		v.SetLen(count)
	}
	top := d.push(n, t)
	for i, child := range n.Children {
		d.stack[top].child = i
		d.value(child, t.Elem, v.Index(i), m)
	}
	d.stack = d.stack[:top]
}

func (d *Decoder) opaque(n *tree.Node, t *plan.Type, v reflect.Value, m marks) {
	if !m.nested { // a nested document is judged by its own version
		d.duplicatesIn(n)
	}
	if (t.Go == reflect.TypeFor[resource.Quantity]() || t.Go == reflect.TypeFor[resource.QuantityValue]()) && plan.IsHuge(n.Text) {
		d.refuse(n, diag.Diagnostic{Code: diag.TooLarge}, "is past the limit of 1000 digits for a quantity")
		return
	}
	var unknown []error
	var err error
	if wire, target := tree.AppendWire(nil, n), v.Addr().Interface(); t.Go.Name() != "" && t.Go.Kind() != reflect.Interface && is[json.Unmarshaler](target) {
		err = target.(json.Unmarshaler).UnmarshalJSON(wire)
	} else {
		unknown, err = kjson.UnmarshalStrict(wire, target)
	}
	if err != nil {
		d.unreadable(n, t, err)
	}
	for _, err := range unknown {
		d.strictWithin(n, err)
	}
}

func is[T any](v any) bool {
	_, ok := v.(T)
	return ok
}

func (d *Decoder) push(n *tree.Node, t *plan.Type) (top int) {
	d.stack = append(d.stack, frame{node: n, plan: t})
	return len(d.stack) - 1
}

// path returns the path of the value that is being read, within its document.
func (d *Decoder) path() tree.Path {
	path := make(tree.Path, len(d.stack))
	for i, f := range d.stack {
		if path[i] = f.plan.Step(f.node, f.child); path[i].Kind != tree.IndexStep {
			path[i].Name = d.Report.Key(f.node.Children[f.child])
		}
	}
	return path
}

func (d *Decoder) pathText() string { return d.Prefix.Child(d.path()...).String() }
