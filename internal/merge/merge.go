// Package merge combines the layers of a config into one tree.
//
// [Layers] merges documents of one version. A layer of another version is first brought over by [Carry],
// which is most of the package. It is easiest to read in this order:
//
//	translate.go  moves each key to where the other version has it, which is all that most layers need
//	carry.go      goes through the layers, as many at a time as it can
//	step.go       converts the config without some layers and with them, by the scheme's own functions
//	probe.go      finds out which written value each converted one is made from
//	repair.go     corrects the moved layer wherever the conversion says something else
//	prove.go      reports the written values that have been lost on the way
//	forget.go     keeps that fast when many layers each add to a map
//
// For example, say that v1 has "graceSeconds: 5" where v2 has "grace: 5s". The key has no namesake, which is a field
// in the same place of the other version, so Translate leaves it out. The step sees grace change. A probe
// varies graceSeconds, and so finds it to be the cause. The repair writes "grace: 5s", at the line of graceSeconds.
package merge

import (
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
	return keys.mergeValue(layers, t, false)
}

// Deletes reports whether an item of a keyed list asks to be deleted.
func Deletes(item *tree.Node) bool { return item.GetText(decode.Directive) == "delete" }

// mergeValue merges what the layers have at one place. Maps merge by key, and so does
// a list if it is keyed. For anything else the top layer wins.
func (k Keys) mergeValue(layers []Layer, t *plan.Type, keyed bool) *tree.Node {
	top := layers[len(layers)-1]
	if len(layers) == 1 && !mayRemove(top) {
		return top.Node
	}
	switch {
	case top.Node.Kind == tree.Map && (t.Kind == plan.Struct || t.Kind == plan.Map):
		return k.mergeEntries(sameKindAsTop(layers), t)
	case top.Node.Kind == tree.List && t.Kind == plan.List && keyed:
		return k.mergeItems(sameKindAsTop(layers), t)
	default:
		return stack(layers)
	}
}

// mayRemove reports whether a layer is, or may hold, a null or a directive that takes a value away.
func mayRemove(layer Layer) bool {
	return layer.Patch && (layer.Node.Kind == tree.Null || !layer.Node.IsScalar())
}

// sameKindAsTop returns the layers above the last one that has another kind of value than the top.
// Such a layer, a null for example, hides all that is below it.
func sameKindAsTop(layers []Layer) []Layer {
	first := len(layers) - 1
	kind := layers[first].Node.Kind
	for first > 0 && layers[first-1].Node.Kind == kind {
		first--
	}
	return layers[first:]
}

// stack returns a copy of the top layer's value, linked to copies of those that it overrides.
func stack(layers []Layer) *tree.Node {
	var top *tree.Node
	for _, layer := range layers {
		n := *layer.Node
		n.Below = top
		n.Removed = layer.Patch && n.Kind == tree.Null
		top = &n
	}
	return top
}

// mergeEntries merges maps key by key. It leaves out the keys that the plan doesn't know.
func (k Keys) mergeEntries(layers []Layer, t *plan.Type) *tree.Node {
	byKey := newGroups(len(layers[0].Node.Children))
	discriminator := t.Discriminator()
	chosen := ""
	for _, layer := range layers {
		// A layer that switches a union to another member drops what lower layers gave the other members.
		if discriminator != nil {
			choice := layer.Node.Get(discriminator.Name)
			if choice != nil && choice.Text != chosen {
				chosen = choice.Text
				dropOtherMembers(byKey, t, chosen)
			}
		}
		for _, child := range layer.Node.Children {
			byKey.add(child.Key, Layer{Node: child, Patch: layer.Patch})
		}
	}

	children := make([]*tree.Node, 0, len(byKey.layers))
	for _, group := range byKey.layers {
		if group == nil {
			continue
		}
		childType, field := t.Child(group[0].Node.Key)
		if childType == nil {
			continue
		}
		keyed := field != nil && field.Keys != nil
		children = append(children, k.mergeValue(group, childType, keyed))
	}
	return layers[len(layers)-1].Node.WithChildren(children)
}

func dropOtherMembers(byKey *groups, union *plan.Type, chosen string) {
	for _, f := range union.Fields {
		if f.Member != "" && f.Member != chosen {
			byKey.drop(f.Name)
		}
	}
}

// mergeItems merges keyed lists item by item. New items go at the end.
func (k Keys) mergeItems(layers []Layer, t *plan.Type) *tree.Node {
	byKey := newGroups(len(layers[0].Node.Children))
	for _, layer := range layers {
		for _, item := range layer.Node.Children {
			if layer.Patch && Deletes(item) {
				byKey.drop(k[item])
			} else {
				byKey.add(k[item], Layer{Node: item, Patch: layer.Patch})
			}
		}
	}

	var items []*tree.Node
	for _, group := range byKey.layers {
		if group != nil {
			items = append(items, k.mergeValue(group, t.Elem, false))
		}
	}
	return layers[len(layers)-1].Node.WithChildren(items)
}
