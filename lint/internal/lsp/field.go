package lsp

import (
	"cmp"
	"slices"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/internal/describe"
	"github.com/componentconfig/componentconfig/internal/header"
	"github.com/componentconfig/componentconfig/internal/plan"
	"github.com/componentconfig/componentconfig/internal/tree"
)

// fieldAt describes the last of some values that lead down from a layer's root, and returns its path in the whole config.
// The field is nil if they lead to none.
func fieldAt(res *check.Result, values []check.Value) (*describe.Field, tree.Path) {
	written := nodeOf(values[0])
	field, path := rootOf(res, written)
	for i, value := range values[1:] {
		if field == nil {
			return nil, nil
		}
		step := tree.Field(value.Key())
		if parent := values[i]; parent.IsList() {
			step = tree.Index(slices.Index(parent.Items(), value))
		} else if field.Plan.Kind == plan.Map {
			step = tree.Key(value.Key())
		}
		field = field.At(tree.Path{step}, written)
		written = written.Step(step)
		path = append(path, step)
	}
	return field, path
}

// rootOf describes a whole document in its own version. For a container's part, it also returns the path to that.
func rootOf(res *check.Result, document *tree.Node) (*describe.Field, tree.Path) {
	kind := describe.Of(res.Target)
	if kind == nil || kind.Component == nil {
		return nil, nil
	}
	c := kind.Component
	apiVersion := document.GetText("apiVersion")
	nest, part := c.PartFor(header.Read(document))
	if part == nil {
		return kind.Root(cmp.Or(c.Kind().Version(apiVersion), c.Kind().Version(res.Target.Version))), nil
	}
	root := kind.Root(nil)
	path, _ := c.Config.PathIn(root.Version(), nest.Fields())
	if parts := root.At(path, nil); parts != nil {
		return parts.Part(part.Name, apiVersion), path.Child(tree.Key(part.Name))
	}
	return nil, nil
}

// nodeOf returns a value's keys and texts as a tree, which is what says which parts and versions a document has.
func nodeOf(v check.Value) *tree.Node {
	n := tree.NewString(v.Key(), v.Text())
	if v.IsMap() {
		n.Kind = tree.Map
	} else if v.IsList() {
		n.Kind = tree.List
	}
	for _, item := range v.Items() {
		n.Children = append(n.Children, nodeOf(item))
	}
	return n
}
