package engine

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"k8s.io/apimachinery/pkg/runtime"

	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/internal/catalog"
	"github.com/componentconfig/componentconfig/internal/decode"
	"github.com/componentconfig/componentconfig/internal/header"
	"github.com/componentconfig/componentconfig/internal/merge"
	"github.com/componentconfig/componentconfig/internal/plan"
	"github.com/componentconfig/componentconfig/internal/report"
	"github.com/componentconfig/componentconfig/internal/suggest"
	"github.com/componentconfig/componentconfig/internal/tree"
)

// PartFor returns the part that a whole document is for. Its group or its kind
// is enough, so that a slip in the other is explained by that part.
func (c *Component) PartFor(h header.Header) (nest *Nest, part *Part) {
	if h.GroupKind() == c.Kind().GroupKind {
		return nil, nil
	}
	for _, n := range c.Nests {
		for _, p := range n.Parts {
			switch kind := p.Component.Kind(); {
			case n.NameField != "":
			case kind.GroupKind == h.GroupKind():
				return n, p
			case kind.Kind == h.Kind, kind.Group == h.Group && h.Group != c.Kind().Group:
				nest, part = n, p
			}
		}
	}
	return nest, part
}

// ignoreOther warns of a further document that is none of the component's parts.
func (l *load) ignoreOther(root *tree.Node) {
	l.r.Add(diag.Diagnostic{
		Position: root.Position(), Severity: diag.Warning, Code: diag.IgnoredDocument,
		Message: "this document is ignored: a file holds one " + l.Kind().Kind + ", and documents for its parts",
		Hint:    "check its apiVersion and kind, or move its fields into the first document",
	})
}

// renameAliases gives each part in a layer its own name, so that layers which use an old one merge with the rest.
func (l *load) renameAliases(root *tree.Node, version *catalog.Version) *tree.Node {
	for _, nest := range l.Nests {
		path, _ := l.Config.PathIn(version, nest.fields)
		parts := root.Find(path)
		for _, n := range parts.Items() {
			part := nest.byName[n.Key]
			if nest.NameField != "" || part == nil || part.Name == n.Key {
				continue
			}
			fault := diag.Diagnostic{
				Severity: diag.Warning, Code: diag.Deprecated, Path: path.Child(tree.Field(n.Key)).String(),
				Message: fmt.Sprintf("%q is an old name for %q", n.Key, part.Name), Suggestion: part.Name, Fixable: true,
			}
			if other := root.Find(path).Get(part.Name); other != nil {
				fault.Severity, fault.Code, fault.Fixable, fault.Hint = diag.Error, diag.DuplicateField, false, "keep one of them"
				fault.Related = []diag.Related{{Position: other.Position(), Message: "it is also set here"}}
			}
			l.r.AtKey(n, fault)
			root = root.Put(path.Child(tree.Key(n.Key)), nil).Put(path.Child(tree.Key(part.Name)), n)
		}
	}
	return root
}

// loadParts loads each nested document, and stores its config in its slot. It reports whether all gave one.
func (l *load) loadParts(res *Result) bool {
	ok := true
	for _, nest := range l.Nests {
		if nest.NameField == "" {
			ok = l.loadMembers(res, nest) && ok
			continue
		}
		config, last := reflect.ValueOf(res.Config), len(nest.fields)-1
		for _, holder := range expand(l.Config.Plan, config, nil, nest.fields[:last]) {
			name := plan.Follow(l.Config.Plan.Get(config, holder.Child(tree.Field(nest.NameField))))
			slot := holder.Child(nest.fields[last])
			path, _ := l.Config.PathIn(res.Version, slot)
			if written := res.Written.Find(path); name.IsValid() && nest.byName[name.String()] != nil {
				ok = l.loadPart(res, nest.byName[name.String()], slot, path, written) && ok
			} else if written != nil {
				(&decode.Decoder{Version: res.Version, Report: l.r, Prefix: path}).Duplicates(written)
			}
		}
	}
	return ok
}

// expand returns the paths that a path of fields stands for in a value, with every index.
func expand(t *plan.Type, v reflect.Value, at, fields tree.Path) (paths []tree.Path) {
	switch v = plan.Follow(v); {
	case !v.IsValid():
	case t.Kind == plan.List:
		for i := range v.Len() {
			paths = append(paths, expand(t.Elem, v.Index(i), at.Child(tree.Index(i)), fields)...)
		}
	case len(fields) == 0:
		return []tree.Path{at}
	case t.Kind == plan.Struct:
		f := t.Field(fields[0].Name)
		return expand(f.Type, f.In(v), at.Child(fields[0]), fields[1:])
	}
	return paths
}

func (l *load) loadMembers(res *Result, nest *Nest) bool {
	path, _ := l.Config.PathIn(res.Version, nest.fields)
	written := res.Written.Find(path)
	for _, n := range written.Items() {
		if nest.byName[n.Key] == nil && written.Kind == tree.Map {
			l.unknownMember(nest, n, path.Child(tree.Field(n.Key)))
		}
	}
	t, _ := l.Config.Plan.At(nest.fields)
	l.Config.Plan.Set(reflect.ValueOf(res.Config), nest.fields, reflect.MakeMapWithSize(t.Go, len(nest.Parts)))
	ok, byName := true, written.Index()
	for _, part := range nest.Parts {
		ok = l.loadPart(res, part, nest.fields.Child(tree.Key(part.Name)), path.Child(tree.Field(part.Name)), byName[part.Name]) && ok
	}
	return ok
}

func (l *load) unknownMember(nest *Nest, n *tree.Node, path tree.Path) {
	names := slices.Sorted(maps.Keys(nest.byName))
	meant, _ := suggest.Closest(n.Key, names)
	for ; n != nil; n = n.Below {
		fault := diag.Diagnostic{
			Code: diag.UnknownField, Path: path.String(), Message: fmt.Sprintf("unknown name %q in %s", n.Key, path[:len(path)-1]),
			Suggestion: meant, Hint: "the names are " + suggest.Join(names, "and"),
		}
		if meant != "" {
			fault.Hint = suggest.DidYouMean(meant)
		}
		if version := l.versions[n.Source]; version != nil && version.Lenient {
			fault.Severity, fault.Message = diag.Warning, fault.Message+" is ignored"
		}
		l.r.AtKey(n, fault)
	}
}

// loadPart loads what the layers wrote at a slot, which may be nothing.
func (l *load) loadPart(res *Result, part *Part, slot, path tree.Path, written *tree.Node) bool {
	var docs []document
	for n := written; n != nil && n.Kind != tree.Null; n = n.Below {
		role := DropIn
		if own := l.roles[n.Source]; n.Below == nil || own != Main {
			role = own
		}
		docs = append(docs, document{role: role, root: n, assume: part.Pin(cmp.Or(l.versions[n.Source], res.Version))})
	}
	slices.Reverse(docs)
	inner := load{Component: part.Component, Input: l.Input, r: l.r, noted: l.noted, roles: l.roles, prefix: l.prefix.Child(path...), part: part, outer: res}
	loaded := inner.run(docs, part.Pin(res.Version), true)
	if loaded == nil {
		return false
	}
	res.Parts = append(res.Parts, Loaded{part, slot, loaded})
	res.Unbound = append(res.Unbound, loaded.Unbound...)
	l.Config.Plan.Set(reflect.ValueOf(res.Config), slot, reflect.ValueOf(runtime.RawExtension{Object: loaded.Config}))
	return true
}

// overPinned reports whether a part that the main file doesn't write starts from the version that this pins,
// so that a drop-in brings no defaults of its own. One that needs a newer version gets that.
func (l *load) overPinned(docs []document, pinned *catalog.Version) bool {
	if l.part == nil || len(docs) == 0 || docs[0].role == Main || l.Layers[0].Role != Main {
		return false
	}
	from, versions := docs[0].decoder.Version, l.Kind().Versions
	if slices.Index(versions, from) >= slices.Index(versions, pinned) {
		return true
	}
	_, moves, err := merge.Translate(docs[0].root, from, pinned)
	return err == nil && !slices.ContainsFunc(moves, func(m merge.Move) bool { return m.To == nil || m.Changes })
}

// PartLayer returns what one layer writes for a part, in the version that the part was loaded in, whether or not a later layer removed it.
func (r *Result) PartLayer(name string, n *tree.Node) (layer *tree.Node, version *catalog.Version, keys merge.Keys) {
	i := slices.IndexFunc(r.Parts, func(p Loaded) bool { return p.Part.Name == name })
	if i < 0 {
		return nil, nil, nil
	}
	part, keys := r.Parts[i], merge.Keys{}
	from := cmp.Or(part.Component.Kind().Version(header.Read(n).Version), part.Part.Pin(cmp.Or(r.versions[n.Source], r.Version)))
	layer, _, err := merge.Translate(n, from, part.Version)
	if err != nil {
		return nil, nil, nil
	}
	keys.Add(layer, part.Version, nil, new(report.Report))
	return layer, part.Version, keys
}

// inherit gives a part the outer config's values for the fields that it shares and doesn't set.
func (l *load) inherit(res *Result) {
	if l.part == nil {
		return
	}
	outer := l.outer.Component.Config
	for _, in := range l.part.inherits {
		value := plan.Follow(outer.Plan.Get(reflect.ValueOf(l.outer.Config), in.from))
		if !value.IsValid() || value.IsZero() && !l.outer.locate(outer, in.from).isSet() {
			continue
		}
		if res.inherited = append(res.inherited, in); !res.written(l.Config, in.field).isSet() {
			_, f := l.Config.Plan.At(in.field)
			if f.Pointer {
				pointer := reflect.New(value.Type())
				pointer.Elem().Set(value)
				value = pointer
			}
			l.Config.Plan.Set(reflect.ValueOf(res.Config), in.field, value)
		}
	}
}
