// Package merge combines the layers of a config into one tree.
package merge

import (
	"slices"

	"github.com/componentconfig/componentconfig/internal/decode"
	"github.com/componentconfig/componentconfig/internal/plan"
	"github.com/componentconfig/componentconfig/internal/tree"
)

// Layer is a document, or one value of it.
type Layer struct {
	Node *tree.Node
	// Patch says that null and the delete directive remove. In a main file they don't.
	Patch bool
}

// Layers merges documents of one version, lowest first. Each value remembers
// those below it. All layers are merged at once, so the cost is linear.
func Layers(layers []Layer, t *plan.Type, keys Keys) *tree.Node {
	return keys.value(layers, t, false)
}

func (k Keys) value(layers []Layer, t *plan.Type, keyed bool) *tree.Node {
	top := layers[len(layers)-1]
	if len(layers) == 1 && (!top.Patch || top.Node.IsScalar() && top.Node.Kind != tree.Null) {
		return top.Node
	}
	// A layer of another kind of value, such as null, cuts off those below.
	from := len(layers) - 1
	for from > 0 && layers[from-1].Node.Kind == top.Node.Kind {
		from--
	}
	switch {
	case top.Node.Kind == tree.Map && (t.Kind == plan.Struct || t.Kind == plan.Map):
		return k.entries(layers[from:], t)
	case top.Node.Kind == tree.List && t.Kind == plan.List && keyed:
		return k.items(layers[from:], t)
	}
	var out *tree.Node
	for _, layer := range layers {
		n := *layer.Node
		n.Below, n.Removed = out, n.Kind == tree.Null && layer.Patch
		out = &n
	}
	return out
}

// groups collects the layers of each key, in the order that keys first appear.
type groups struct {
	index  map[string]int
	layers [][]Layer
}

func newGroups(size int) *groups {
	return &groups{make(map[string]int, size), make([][]Layer, 0, size)}
}

func (g *groups) add(key string, layer Layer) {
	i, ok := g.index[key]
	if !ok {
		i, g.index[key], g.layers = len(g.layers), len(g.layers), append(g.layers, nil)
	}
	g.layers[i] = append(g.layers[i], layer)
}

func (g *groups) drop(key string) {
	if i, ok := g.index[key]; ok {
		g.layers[i] = nil
		delete(g.index, key)
	}
}

func (k Keys) entries(layers []Layer, t *plan.Type) *tree.Node {
	g, discriminator, chosen := newGroups(len(layers[0].Node.Children)), t.Discriminator(), ""
	for _, layer := range layers {
		if discriminator != nil {
			if n := layer.Node.Get(discriminator.Name); n != nil && n.Text != chosen {
				chosen = n.Text
				for _, f := range t.Fields {
					if f.Member != "" && f.Member != chosen {
						g.drop(f.Name)
					}
				}
			}
		}
		for _, child := range layer.Node.Children {
			g.add(child.Key, Layer{child, layer.Patch})
		}
	}
	children := make([]*tree.Node, 0, len(g.layers))
	for _, group := range g.layers {
		if group == nil {
			continue
		}
		if childType, f := t.Child(group[0].Node.Key); childType != nil {
			children = append(children, k.value(group, childType, f != nil && f.Keys != nil))
		}
	}
	return layers[len(layers)-1].Node.WithChildren(children)
}

func (k Keys) items(layers []Layer, t *plan.Type) *tree.Node {
	g := newGroups(len(layers[0].Node.Children))
	for _, layer := range layers {
		for _, item := range layer.Node.Children {
			if layer.Patch && Deletes(item) {
				g.drop(k[item])
			} else {
				g.add(k[item], Layer{item, layer.Patch})
			}
		}
	}
	var items []*tree.Node
	for _, group := range slices.DeleteFunc(g.layers, func(group []Layer) bool { return group == nil }) {
		items = append(items, k.value(group, t.Elem, false))
	}
	return layers[len(layers)-1].Node.WithChildren(items)
}

// Deletes reports whether an item of a keyed list asks to be deleted.
func Deletes(item *tree.Node) bool { return item.GetText(decode.Directive) == "delete" }
