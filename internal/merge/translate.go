package merge

import (
	"github.com/componentconfig/componentconfig/internal/catalog"
	"github.com/componentconfig/componentconfig/internal/decode"
	"github.com/componentconfig/componentconfig/internal/plan"
	"github.com/componentconfig/componentconfig/internal/tree"
)

// Move is where a written value goes in another version.
type Move struct {
	Node *tree.Node
	// To is nil if the other version has no place for the value.
	From, To tree.Path
	// Changes says that the value has another form there, which is Converted. That may be nil.
	Changes   bool
	Converted *tree.Node
}

// Translate moves a document's keys to their places in another version. It
// adds no defaults, and leaves out what has no place or changes its form. The
// moves list those, and each value whose path is different.
func Translate(root *tree.Node, from, to *catalog.Version) (*tree.Node, []Move, error) {
	// The scheme's own conversion shows whether a value keeps its form.
	obj := decode.Checked(root, from)
	from.Default(obj)
	before, err := from.Body(obj)
	if err != nil {
		return nil, nil, err
	}
	after, err := from.Tree(obj, to)
	if err != nil {
		return nil, nil, err
	}
	t := translation{from: from, to: to}
	out := t.scope(root.Without("apiVersion", "kind"), from.Plan, side{nil, before}, side{nil, after})
	return out, t.moves, nil
}

type translation struct {
	from, to *catalog.Version
	moves    []Move
}

// side is a place in one version, and what the converted object has there.
type side struct {
	path  tree.Path
	value *tree.Node
}

func (s side) child(steps ...tree.Step) side {
	return side{s.path.Child(steps...), s.value.Find(steps)}
}

// scope translates the document or one item of it. Fields move within their scope.
func (t *translation) scope(n *tree.Node, of *plan.Type, source, target side) *tree.Node {
	if n.Kind != tree.Map {
		return n
	}
	out := n.WithChildren(nil)
	if directive := n.Get(decode.Directive); directive != nil {
		out.Children = []*tree.Node{directive}
	}
	for _, child := range n.Children {
		if f := of.Field(child.Key); f != nil {
			out = t.place(out, child, f.Type, source.child(tree.Field(f.Name)), target)
		}
	}
	return out
}

// place returns the scope with one more value in it.
func (t *translation) place(out, n *tree.Node, of *plan.Type, source, scope side) *tree.Node {
	path, ok := t.from.PathIn(t.to, source.path)
	ok = ok && path.HasPrefix(scope.path)
	targetType, _ := t.to.Plan.At(path)
	if of.Kind == plan.Struct && (n.Kind == tree.Map || n.Kind == tree.Null && !ok) {
		// A section may be split up, so its fields go one by one. Removing it removes each.
		children := n.Children
		if n.Kind == tree.Null {
			for _, f := range of.Fields {
				if _, ok := t.from.PathIn(t.to, source.path.Child(tree.Field(f.Name))); ok {
					children = append(children, n.WithKey(f.Name))
				}
			}
		} else if rel := path[min(len(scope.path), len(path)):]; ok && targetType.Kind == plan.Struct && out.Find(rel) == nil {
			out = out.Put(rel, n.WithChildren(nil))
		}
		for _, child := range children {
			if f := of.Field(child.Key); f != nil {
				out = t.place(out, child, f.Type, source.child(tree.Field(f.Name)), scope)
			}
		}
		return out
	}
	if !ok {
		t.moves = append(t.moves, Move{Node: n, From: source.path})
		return out
	}
	target := scope.child(path[len(scope.path):]...)
	byItem := of.Elem != nil && of.Elem.Kind == plan.Struct && of.Kind == targetType.Kind && targetType.Elem.Kind == plan.Struct
	changes := !byItem && n.Kind != tree.Null && !tree.Equal(source.value, target.value) && (!isEmpty(source.value) || !isEmpty(target.value))
	if changes || path.String() != source.path.String() {
		t.moves = append(t.moves, Move{n, source.path, path, changes, target.value})
	}
	if changes {
		return out
	}
	if byItem {
		items := make([]*tree.Node, len(n.Children))
		for i, item := range n.Children {
			items[i] = t.scope(item, of.Elem, source.child(of.Step(n, i)), target.child(of.Step(n, i)))
		}
		n = n.WithChildren(items)
	}
	return out.Put(path[len(scope.path):], n)
}

func isEmpty(n *tree.Node) bool { return n == nil || !n.IsScalar() && len(n.Children) == 0 }
