package tree

import (
	"hash/maphash"
	"math/bits"
	"slices"
)

// builder is what the YAML and JSON readers share. Nodes and lists of children are cut from
// larger slices, called slabs, so a document costs a few allocations rather than a few for each value.
type builder struct {
	source *Source
	budget *Budget
	fault  *Fault // the first one

	slabSize     int
	freeNodes    []Node
	freeChildren []*Node
	// pending holds the children of the maps and lists that are still being read, the innermost one's last.
	pending []*Node
}

// expect says about how many values the next document has.
func (b *builder) expect(values int) {
	const smallestSlab, largestSlab = 8, 4096
	b.slabSize = min(max(values, smallestSlab), largestSlab)
	b.pending = slices.Grow(b.pending, b.slabSize)
}

// newNode returns a null, and charges it to the budget.
func (b *builder) newNode(at Point) *Node {
	b.fail(b.budget.spendValue(at))
	if len(b.freeNodes) == 0 {
		b.freeNodes = b.budget.arena.take(b.slabSize)
	}
	n := &b.freeNodes[0]
	b.freeNodes = b.freeNodes[1:]
	n.Source = b.source
	n.At = at
	return n
}

// fail records a fault, which may be nil, unless there is one already.
func (b *builder) fail(fault *Fault) {
	if b.fault == nil {
		b.fault = fault
	}
}

// adopt moves the pending nodes from index first on into a map or a list.
func (b *builder) adopt(parent *Node, first int) {
	count := len(b.pending) - first
	if len(b.freeChildren) < count {
		b.freeChildren = make([]*Node, max(count, b.slabSize))
	}
	parent.Children = b.freeChildren[:count:count]
	b.freeChildren = b.freeChildren[count:]
	copy(parent.Children, b.pending[first:])
	b.pending = b.pending[:first]

	if parent.Kind != Map || count < 2 {
		return
	}
	hasRepeats := linkRepeats(parent.Children)
	if hasRepeats && !b.source.JSON {
		parent.Children = dropOverridden(parent.Children)
	}
}

func dropOverridden(entries []*Node) []*Node {
	overridden := map[*Node]bool{}
	for _, entry := range entries {
		overridden[entry.Overrides] = true
	}
	return slices.DeleteFunc(entries, func(entry *Node) bool { return overridden[entry] })
}

var keySeed = maphash.MakeSeed()

// linkRepeats points each entry at the previous one with its key, and reports whether there was any.
// It runs on every map, so in place of a Go map it uses a hash table that is on the stack for all but large ones.
func linkRepeats(entries []*Node) (found bool) {
	// A slot holds the index of an entry plus one, or 0 if it is free. The size is a power of two.
	size := 1 << bits.Len(uint(len(entries)*3/2))
	var onStack [128]int32
	slots := onStack[:]
	if size > len(onStack) {
		slots = make([]int32, size)
	}
	for i, entry := range entries {
		slot := int(maphash.String(keySeed, entry.Key) & uint64(size-1))
		for slots[slot] != 0 && entries[slots[slot]-1].Key != entry.Key {
			slot = (slot + 1) & (size - 1)
		}
		if slots[slot] != 0 {
			entry.Overrides = entries[slots[slot]-1]
			found = true
		}
		slots[slot] = int32(i) + 1
	}
	return found
}
