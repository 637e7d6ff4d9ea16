package engine

import (
	"slices"
	"strconv"
	"strings"

	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/internal/catalog"
	"github.com/componentconfig/componentconfig/internal/fieldmap"
	"github.com/componentconfig/componentconfig/internal/tree"
)

// place is where a value was set, or failing that the nearest place that is written.
type place struct {
	// path is in the main file's version, as far as that has a place for it.
	path tree.Path
	flag string
	// node is nil if no file has a say. It is the value's own if exact, and otherwise a parent.
	node  *tree.Node
	exact bool
	// via is the outer field that the value was taken from.
	via tree.Path
}

func (p place) isSet() bool {
	return p.flag != "" || p.exact && p.node != nil && p.node.Kind != tree.Null
}

// written finds a path of any version in the files.
func (r *Result) written(in *catalog.Version, path tree.Path) place {
	path, exact := in.PathIn(r.Version, path)
	node, depth := r.finder.Nearest(r.Written, path)
	if depth == 0 {
		node = r.root
		for outer := r.outer; node == nil && outer != nil; outer = outer.outer {
			node = outer.root
		}
	}
	return place{path: path, node: node, exact: exact && depth == len(path) && depth > 0}
}

// locate finds who had the last word on a path: a flag, a file, or the outer config.
func (r *Result) locate(in *catalog.Version, path tree.Path) place {
	at := r.written(in, path)
	own, _ := in.PathIn(r.Component.Config, path)
	for _, f := range slices.Backward(r.flagged) {
		if own.HasPrefix(f.path) {
			at.flag = f.name
			return at
		}
	}
	if shared, ok := r.shared(own); ok && !at.isSet() {
		shared.path = at.path
		return shared
	}
	return at
}

// shared finds the outer field that a path of the component's own version takes its value from.
func (r *Result) shared(own tree.Path) (place, bool) {
	for _, in := range r.inherited {
		if own.HasPrefix(in.field) {
			at := r.outer.locate(r.outer.Component.Config, in.from.Child(own[len(in.field):]...))
			at.via = at.path
			return at, true
		}
	}
	return place{}, false
}

// Origin says who set a value. Its position is empty for a default.
type Origin struct {
	Position diag.Position
	// Via is the shared field that a part took the value from.
	Via string
	// Overrode lists the places whose value lost, the nearest first.
	Overrode []diag.Position
}

// String returns "file:line", the flag, or "default", followed by what else there is to say.
func (o Origin) String() string {
	text := "default"
	if o.Position.File != "" {
		text = line(o.Position)
	}
	if o.Via != "" {
		text += " via " + o.Via
	}
	if len(o.Overrode) > 0 {
		lost := make([]string, len(o.Overrode))
		for i, p := range o.Overrode {
			lost[i] = line(p)
		}
		text += " (overrides " + strings.Join(lost, ", ") + ")"
	}
	return text
}

func line(p diag.Position) string {
	if p.Line == 0 {
		return p.File
	}
	return p.File + ":" + strconv.Itoa(p.Line)
}

// Origin says who set the value at a path, which may be any version's. It is false if there is no such field.
func (r *Result) Origin(text string) (Origin, bool) {
	holder, in, path, ok := r.find(text)
	if !ok {
		return Origin{}, false
	}
	return holder.origin(in, path), true
}

// find resolves a path, into a part if it leads there.
func (r *Result) find(text string) (holder *Result, in *catalog.Version, path tree.Path, ok bool) {
	steps := tree.ParsePath(text)
	if path, ok = fieldmap.Resolve(r.Version.Plan, text); ok {
		in = r.Version
	} else {
		in, path, ok = r.Component.Resolve(text)
	}
	if own, _ := in.PathIn(r.Component.Config, path); len(path) < len(steps) {
		for _, part := range r.Parts {
			if slices.Equal(own, part.Slot) {
				return part.find(steps[len(path):].String())
			}
		}
	}
	return r, in, path, ok
}

func (r *Result) origin(in *catalog.Version, path tree.Path) Origin {
	at := r.locate(in, path)
	o := Origin{Via: at.via.String()}
	var chain []diag.Position
	if at.flag != "" {
		chain = append(chain, flagPosition(at.flag))
	}
	if at.exact || at.node != nil && at.node.Removed {
		for n := at.node; n != nil; n = n.Below {
			chain = append(chain, n.Position())
		}
	}
	if own, _ := in.PathIn(r.Component.Config, path); at.via == nil {
		if shared, ok := r.shared(own); ok && shared.flag != "" {
			chain = append(chain, flagPosition(shared.flag))
		} else if ok && shared.isSet() {
			chain = append(chain, shared.node.Position())
		}
	}
	switch {
	case len(chain) == 0:
	case at.flag != "" || at.isSet() && !r.replaced[at.node.Position()]:
		o.Position, o.Overrode = chain[0], chain[1:]
	default:
		o.Overrode = chain
	}
	return o
}

// Origins returns the origin of each scalar and empty collection in a document that Tree returned.
func (r *Result) Origins(doc *tree.Node, visit func(tree.Path, *tree.Node, Origin)) {
	r.origins(doc, nil, visit)
}

func (r *Result) origins(doc *tree.Node, prefix tree.Path, visit func(tree.Path, *tree.Node, Origin)) {
	version := r.Component.Kind().Version(doc.GetText("apiVersion"))
	parts := make(map[string]*Result, len(r.Parts))
	for _, part := range r.Parts {
		path, _ := r.Component.Config.PathIn(version, part.Slot)
		parts[path.String()] = part.Result
	}
	// The two paths differ where defaults have put items into a written list.
	var walk func(n *tree.Node, path, written tree.Path)
	walk = func(n *tree.Node, path, written tree.Path) {
		switch spelt := version.Plan.Spell(path); {
		case len(path) == 1 && (n.Key == "apiVersion" || n.Key == "kind"):
		case len(parts) > 0 && parts[spelt.String()] != nil:
			parts[spelt.String()].origins(n, prefix.Child(path...), visit)
		case len(n.Children) == 0:
			visit(prefix.Child(spelt...), n, r.origin(version, version.Plan.Spell(written)))
		default:
			var list *tree.Node
			if at := r.written(version, version.Plan.Spell(written)); n.Kind == tree.List && at.exact && len(at.node.Children) != len(n.Children) {
				list = at.node
			}
			for i, child := range n.Children {
				step := n.StepTo(i)
				if list != nil {
					step.Index = slices.IndexFunc(list.Children, func(item *tree.Node) bool { return agrees(item, child) })
				}
				walk(child, path.Child(n.StepTo(i)), written.Child(step))
			}
		}
	}
	walk(doc, nil, nil)
}

// agrees reports whether a written item may have become one in effect: their scalars are the same.
func agrees(written, effective *tree.Node) bool {
	return written.Text == effective.Text && !slices.ContainsFunc(written.Children, func(n *tree.Node) bool {
		return n.IsScalar() && n.Text != effective.GetText(n.Key)
	})
}
