package plan

import "github.com/componentconfig/componentconfig/internal/tree"

// Visit calls visit for each value under n that the plan knows, parents first,
// with its field if it is one. It enters a value if visit returns true. The path is reused.
func (t *Type) Visit(n *tree.Node, visit func(tree.Path, *tree.Node, *Field) bool) {
	t.visit(n, make(tree.Path, 0, 8), visit)
}

func (t *Type) visit(n *tree.Node, path tree.Path, visit func(tree.Path, *tree.Node, *Field) bool) {
	if (n.Kind == tree.List) != (t.Kind == List) {
		return
	}
	for i, child := range n.Children {
		if childType, f := t.Child(child.Key); childType != nil {
			if path := append(path, t.Step(n, i)); visit(path, child, f) && len(child.Children) > 0 {
				childType.visit(child, path, visit)
			}
		}
	}
}
