package edit

import (
	"cmp"
	"slices"

	"github.com/componentconfig/componentconfig/internal/owners"
	"github.com/componentconfig/componentconfig/internal/source"
	"github.com/componentconfig/componentconfig/internal/textedit"
	"github.com/componentconfig/componentconfig/internal/tree"
)

// trim returns an owner's file without its side of some conflicts.
func trim(owner source.Text, conflicts []owners.Conflict, limits tree.Limits) ([]byte, error) {
	file, err := textedit.Open(owner.Name, owner.Data, limits)
	if err != nil {
		return nil, err
	}
	for doc, root := range file.Parsed().Documents {
		written := map[place]*tree.Node{}
		indexPlaces(root, written)
		gone := map[*tree.Node]bool{}
		for _, c := range conflicts {
			// What is claimed as an item may be written as an entry, or the reverse, in a file of another version.
			start := c.Theirs.Node.Start()
			sameForm := written[place{start: start, isItem: c.Theirs.Item}]
			otherForm := written[place{start: start, isItem: !c.Theirs.Item}]
			gone[cmp.Or(sameForm, otherForm)] = true
		}
		if err := file.Become(doc, prune(root, gone)); err != nil {
			return nil, err
		}
	}
	return file.Bytes(), nil
}

// place is where an entry or an item is written. An item that is a block map starts where its first entry does.
type place struct {
	start  tree.Point
	isItem bool
}

// indexPlaces notes all that is under a node by its place.
// The values of an alias have the places of its anchor's, which come first and are the ones kept.
func indexPlaces(n *tree.Node, index map[place]*tree.Node) {
	for _, child := range n.Children {
		at := place{start: child.Start(), isItem: n.Kind == tree.List}
		if index[at] == nil {
			index[at] = child
		}
		indexPlaces(child, index)
	}
}

// prune returns a tree less some entries and items, and less the maps and lists that this leaves empty.
// An item that is left empty stays.
func prune(n *tree.Node, gone map[*tree.Node]bool) *tree.Node {
	var children []*tree.Node
	for _, child := range n.Children {
		if gone[child] {
			continue
		}
		pruned := prune(child, gone)
		emptied := len(pruned.Children) == 0 && len(child.Children) > 0
		if !emptied || n.Kind == tree.List {
			children = append(children, pruned)
		}
	}
	if slices.Equal(children, n.Children) {
		return n
	}
	return n.WithChildren(children)
}
