package check

import (
	"slices"

	"github.com/componentconfig/componentconfig/internal/tree"
)

// overlap reports whether one of two paths is at or under the other. A map's key and a field count alike.
func overlap(a, b tree.Path) bool {
	shared := min(len(a), len(b))
	return slices.EqualFunc(a[:shared], b[:shared], func(x, y tree.Step) bool { return alike(x) == alike(y) })
}

// alike returns a step in the form that a map's key and a field of the same name share.
func alike(step tree.Step) tree.Step { return tree.Step{Name: step.Name, Index: step.Index} }

// byPath is a list whose items can be found by their paths. The zero value is empty.
type byPath[T any] struct {
	all  []T
	root pathNode
}

// pathNode has, for one path, the indexes of the items that are at it, and of those that are under it.
type pathNode struct {
	at, under []int
	children  map[tree.Step]*pathNode
}

func (b *byPath[T]) add(path tree.Path, item T) {
	index := len(b.all)
	b.all = append(b.all, item)
	node := &b.root
	for _, step := range path {
		node.under = append(node.under, index)
		if node.children == nil {
			node.children = map[tree.Step]*pathNode{}
		}
		if node.children[alike(step)] == nil {
			node.children[alike(step)] = new(pathNode)
		}
		node = node.children[alike(step)]
	}
	node.at = append(node.at, index)
}

// overlapping returns the items that are above, at or under a path, in the order in which they were added.
func (b *byPath[T]) overlapping(path tree.Path) []T {
	var indexes []int
	node := &b.root
	for _, step := range path {
		indexes = append(indexes, node.at...)
		node = node.children[alike(step)]
		if node == nil {
			break
		}
	}
	if node != nil {
		indexes = slices.Concat(indexes, node.at, node.under)
	}
	slices.Sort(indexes)
	items := make([]T, len(indexes))
	for i, index := range indexes {
		items[i] = b.all[index]
	}
	return items
}
