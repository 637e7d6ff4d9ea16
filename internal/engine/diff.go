package engine

import (
	"slices"

	"github.com/componentconfig/componentconfig/internal/catalog"
	"github.com/componentconfig/componentconfig/internal/encode"
	"github.com/componentconfig/componentconfig/internal/plan"
	"github.com/componentconfig/componentconfig/internal/redact"
	"github.com/componentconfig/componentconfig/internal/tree"
)

// Change is a value that differs in effect between two configs. A side is nil where it has none.
type Change struct {
	// Path is in the newer config's version, if that has a place for it.
	Path     tree.Path
	Old, New *tree.Node
	// Live says that the component takes the change without a restart.
	Live bool
}

// Secret reports whether the value is a secret.
func (c Change) Secret() bool { return c.Old != nil && c.Old.Secret || c.New != nil && c.New.Secret }

// String describes the change with its secrets masked.
func (c Change) String() string {
	show := func(n *tree.Node) string {
		if n == nil {
			return "(not set)"
		}
		return tree.Inline(encode.Prune(redact.Tree(n), nil))
	}
	before, after := show(c.Old), show(c.New)
	if before == after {
		return c.Path.String() + ": a secret changed"
	}
	return c.Path.String() + ": " + before + " -> " + after
}

// Diff compares two configs of one component by meaning.
func Diff(before, after *Result) ([]Change, error) {
	own := after.Component.Config
	var changes []Change
	// A version may lack a field, or round its value, so each later one adds what those before it didn't show.
	seen := covered{}
	versions := []*catalog.Version{after.Version, before.Version, own}
	for i, version := range versions {
		if slices.Contains(versions[:i], version) {
			continue
		}
		a, err := own.Tree(before.Config, version)
		if err != nil {
			return nil, err
		}
		b, err := own.Tree(after.Config, version)
		if err != nil {
			return nil, err
		}
		compare(version.Plan, nil, a, b, func(path tree.Path, a, b *tree.Node) {
			field, _ := version.PathIn(own, path)
			if name, ok := filePath(version, path, after.Version); ok && (i == 0 || !seen.overlaps(field)) {
				changes = append(changes, Change{name, a, b, after.Component.isLive(field)})
				seen.add(field)
			}
		})
	}
	return diffParts(before, after, changes)
}

// filePath returns a path as a file has it, in one version if it can. What no file has is the component's own business.
func filePath(in *catalog.Version, path tree.Path, preferred *catalog.Version) (tree.Path, bool) {
	for _, version := range slices.Concat([]*catalog.Version{preferred}, in.Kind.Versions) {
		if there, ok := in.PathIn(version, path); ok {
			return there, true
		}
	}
	return nil, false
}

// covered is a set of paths. It holds true for each, and false for those above one.
type covered map[string]bool

func (c covered) add(path tree.Path) {
	for depth := 1; depth <= len(path); depth++ {
		key := path[:depth].String()
		c[key] = c[key] || depth == len(path)
	}
}

func (c covered) overlaps(path tree.Path) bool {
	for depth := 1; depth <= len(path); depth++ {
		if whole, ok := c[path[:depth].String()]; whole || ok && depth == len(path) {
			return true
		}
	}
	return false
}

func (c *Component) isLive(path tree.Path) bool {
	return slices.ContainsFunc(c.live, func(live tree.Path) bool { return path.HasPrefix(live) || path.Fields().HasPrefix(live) })
}

// compare is tree.Compare, except that a map which is empty equals one that
// isn't there, and a map on one side only is listed by its entries.
func compare(t *plan.Type, at tree.Path, a, b *tree.Node, differ func(tree.Path, *tree.Node, *tree.Node)) {
	tree.Compare(a, b, func(path tree.Path, a, b *tree.Node) {
		path = t.Spell(at.Child(path...))
		one, empty := a, &tree.Node{Kind: tree.Map}
		if a == nil {
			one = b
		}
		switch inner, f := t.At(path); {
		case a != nil && b != nil && a.Kind == tree.String && b.Kind == tree.String && f.Canonical(a.Text) == f.Canonical(b.Text):
		case a != nil && b != nil || one.IsScalar():
			differ(path, a, b)
		case len(one.Children) == 0 && (inner == nil || inner.Kind != plan.Struct):
		case one.Kind == tree.List || len(one.Children) == 0:
			differ(path, a, b)
		case a == nil:
			compare(t, path, empty, b, differ)
		default:
			compare(t, path, a, empty, differ)
		}
	})
}

func diffParts(before, after *Result, changes []Change) ([]Change, error) {
	old, kept := before.partsBySlot(), after.partsBySlot()
	for _, part := range before.Parts {
		if kept[part.Slot.String()].Part != part.Part {
			doc, err := part.Tree(nil)
			if err != nil {
				return nil, err
			}
			changes = append(changes, Change{part.prefix, doc.Without("apiVersion", "kind"), nil, after.Component.isLive(part.Slot)})
		}
	}
	for _, part := range after.Parts {
		was, ok := old[part.Slot.String()]
		if !ok || was.Part != part.Part {
			doc, err := part.Tree(nil)
			if err != nil {
				return nil, err
			}
			changes = append(changes, Change{part.prefix, nil, doc.Without("apiVersion", "kind"), after.Component.isLive(part.Slot)})
			continue
		}
		inner, err := Diff(was.Result, part.Result)
		if err != nil {
			return nil, err
		}
		for _, c := range inner {
			changes = append(changes, Change{part.prefix.Child(c.Path...), c.Old, c.New, c.Live || after.Component.isLive(part.Slot)})
		}
	}
	return changes, nil
}
