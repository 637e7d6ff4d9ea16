package tree

import "sync"

// Borrow parses a file as [Parse] does, and lends it to a function. No node of it may be used once that has returned,
// because their memory then goes to the next file. For a small file that halves the garbage that parsing JSON makes.
func Borrow(name string, data []byte, limits Limits, use func(*File)) {
	memory := arenas.Get().(*arena)
	budget := NewBudget(limits)
	budget.arena = memory
	use(budget.Parse(name, data))
	memory.reset()
	arenas.Put(memory)
}

var arenas = sync.Pool{New: func() any { return new(arena) }}

// arena is memory for nodes that is used again. A nil one allocates each time.
type arena struct {
	nodes []Node
	// taken counts the nodes that were asked for, whether or not there was room.
	taken int
}

// take returns some zero nodes.
func (a *arena) take(count int) []Node {
	if a == nil {
		return make([]Node, count)
	}
	a.taken += count
	if a.taken > len(a.nodes) {
		return make([]Node, count)
	}
	return a.nodes[a.taken-count : a.taken]
}

// reset makes room for another file like the last, unless that was very large.
func (a *arena) reset() {
	const most = 16384 // about 2 MB
	if len(a.nodes) < a.taken && a.taken <= most {
		a.nodes = make([]Node, a.taken)
	} else {
		clear(a.nodes[:min(a.taken, len(a.nodes))])
	}
	a.taken = 0
}
