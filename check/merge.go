package check

import (
	"slices"

	"github.com/componentconfig/componentconfig/internal/tree"
)

// This file lets a finder put together what a component really gets. Each value keeps its place, and none is changed.

// Merge lays each value over those before it, as a JSON merge patch does: maps
// merge, a null removes an entry, and all else replaces. Values that don't exist are passed over.
func Merge(values ...Value) Value { return merger{}.all(values) }

// MergeAppending is Merge, except that a list is added to the end of the one below it.
func MergeAppending(values ...Value) Value { return merger{appends: true}.all(values) }

type merger struct{ appends bool }

func (m merger) all(values []Value) Value {
	var merged Value
	for _, v := range values {
		if v.Exists() {
			v.combine(merged)
			merged = v.at(m.merge(merged.node, v.node))
		}
	}
	return merged
}

// merge takes a lower node that may be nil.
func (m merger) merge(lower, upper *tree.Node) *tree.Node {
	var children []*tree.Node
	switch {
	case upper.Kind == tree.Map:
		children = m.entries(lower, upper)
	case upper.Kind == tree.List && m.appends && lower != nil && lower.Kind == tree.List:
		children = slices.Concat(lower.Children, upper.Children)
	default:
		return over(upper, lower)
	}
	// A fault of the whole is best shown where the user wrote a part of it.
	if upper.Source.IsHosts() && lower != nil && lower.Kind == upper.Kind {
		return lower.WithChildren(children)
	}
	return upper.WithChildren(children)
}

// over returns a copy of a value that has won over another. If it comes from an
// earlier merge, it keeps those that it won over there, and the lower one goes below them.
func over(upper, lower *tree.Node) *tree.Node {
	if upper == nil {
		return lower
	}
	winner := *upper
	winner.Below = over(upper.Below, lower)
	return &winner
}

func (m merger) entries(lower, upper *tree.Node) []*tree.Node {
	below := lower.Index()
	above := upper.Index()
	var entries []*tree.Node
	if below != nil {
		entries = slices.DeleteFunc(slices.Clone(lower.Children), func(n *tree.Node) bool { return above[n.Key] != nil })
	}
	for _, entry := range upper.Children {
		if entry.Kind != tree.Null {
			entries = append(entries, m.merge(below[entry.Key], entry))
		}
	}
	return entries
}

// With returns a copy of a map that has another value under some keys, making the maps on the way.
func (v Value) With(value Value, keys ...string) Value {
	if value.node == nil {
		return v
	}
	if v.document == nil {
		v.document = value.document
	}
	v.combine(value)
	return v.at(v.node.Put(fieldPath(keys), value.node))
}

// Under returns a map that has the value as its one entry. The key is a string that is
// written elsewhere, such as a step of a JSON patch's path, and a fault of the key is shown there.
func (v Value) Under(key Value) Value {
	if v.node == nil || !key.IsText() {
		return Value{}
	}
	entry := v.node.WithKey(key.node.Text)
	if entry.Source == key.node.Source {
		entry.KeyAt = key.node.At
	}
	return key.at(&tree.Node{Kind: tree.Map, Source: key.node.Source, At: key.node.At, Children: []*tree.Node{entry}})
}

// Without returns a copy of a map that lacks the value under some keys.
func (v Value) Without(keys ...string) Value {
	if v.node.Find(fieldPath(keys)) == nil {
		return v
	}
	return v.at(v.node.Put(fieldPath(keys), nil))
}

// WithItems returns a copy of a list that has other items, or of a map that has other entries.
func (v Value) WithItems(items ...Value) Value {
	if !v.IsList() && !v.IsMap() {
		return v
	}
	var children []*tree.Node
	for _, item := range items {
		if item.node != nil {
			v.combine(item)
			children = append(children, item.node)
		}
	}
	return v.at(v.node.WithChildren(children))
}

// combine notes that two values are put together. The result knows only one
// document, but an excerpt of any of its lines must hide the secrets of that line's own.
func (v Value) combine(other Value) {
	if other.document == nil || other.document.top == v.document.top {
		return
	}
	s := v.search()
	if s.isCombined == nil {
		s.isCombined = map[*tree.Node]bool{}
	}
	for _, top := range []*tree.Node{v.document.top, other.document.top} {
		if !s.isCombined[top] {
			s.isCombined[top] = true
			s.combined = append(s.combined, top)
		}
	}
}

// tops returns the roots of the documents in which the value's parts may be written.
func (v Value) tops() []*tree.Node {
	if s := v.search(); s.isCombined[v.document.top] {
		return s.combined
	}
	return []*tree.Node{v.document.top}
}

func fieldPath(keys []string) tree.Path {
	path := make(tree.Path, len(keys))
	for i, key := range keys {
		path[i] = tree.Field(key)
	}
	return path
}
