package tree

import (
	"hash/maphash"
	"math/bits"
	"slices"
)

// builder is what the YAML and JSON readers share: nodes come from slabs, so a
// document costs a few allocations rather than a few for each value.
type builder struct {
	source *Source
	limits Limits
	fault  *Fault

	slab     int // the number of nodes in the next slab
	nodes    []Node
	children []*Node
	pending  []*Node // the children of the maps and lists that are still open
}

func (b *builder) node(at Point) *Node {
	if len(b.nodes) == 0 {
		b.nodes = make([]Node, max(b.slab, 8))
	}
	n := &b.nodes[0]
	b.nodes = b.nodes[1:]
	n.Source, n.At = b.source, at
	return n
}

func (b *builder) fail(f *Fault) {
	if b.fault == nil {
		b.fault = f
	}
}

// close gives n the children that were pushed since pending had length mark.
func (b *builder) close(n *Node, mark int) {
	count := len(b.pending) - mark
	if len(b.children) < count {
		b.children = make([]*Node, max(count, b.slab))
	}
	n.Children, b.children = b.children[:count:count], b.children[count:]
	copy(n.Children, b.pending[mark:])
	b.pending = b.pending[:mark]

	if n.Kind == Map && count > 1 && linkRepeats(n.Children) && !b.source.JSON {
		lost := map[*Node]bool{}
		for _, child := range n.Children {
			lost[child.Overrides] = true
		}
		n.Children = slices.DeleteFunc(n.Children, func(child *Node) bool { return lost[child] })
	}
}

var keySeed = maphash.MakeSeed()

// linkRepeats points each entry at the previous one with its key, and reports
// whether there was any. It runs on every map, so it uses a flat table of
// indexes, which is on the stack for all but large maps.
func linkRepeats(entries []*Node) (found bool) {
	var small [128]int32
	size := 1 << bits.Len(uint(len(entries)*3/2))
	table := small[:min(size, len(small))]
	if size > len(small) {
		table = make([]int32, size)
	}
	for i, entry := range entries {
		slot := int(maphash.String(keySeed, entry.Key) & uint64(size-1))
		for table[slot] != 0 && entries[table[slot]-1].Key != entry.Key {
			slot = (slot + 1) & (size - 1)
		}
		if table[slot] != 0 {
			entry.Overrides, found = entries[table[slot]-1], true
		}
		table[slot] = int32(i) + 1
	}
	return found
}
