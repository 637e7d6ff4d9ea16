package tree

import "sync"

// Finder is for many searches in trees that don't change: it indexes each large
// map once. The zero value is ready to use, and safe for concurrent use.
type Finder struct{ indexes sync.Map }

// Step is [Node.Step].
func (f *Finder) Step(n *Node, s Step) *Node {
	const large = 64
	isLargeMap := n != nil && n.Kind == Map && len(n.Children) >= large
	if f == nil || !isLargeMap || s.Kind == IndexStep {
		return n.Step(s)
	}
	index, ok := f.indexes.Load(n)
	if !ok {
		index, _ = f.indexes.LoadOrStore(n, n.Index())
	}
	return index.(map[string]*Node)[s.Name]
}

// Find is [Node.Find].
func (f *Finder) Find(n *Node, path Path) *Node {
	found, depth := f.Nearest(n, path)
	if depth < len(path) {
		return nil
	}
	return found
}

// Nearest follows a path as far as it is written, and says how far that is. A nil Finder indexes nothing.
func (f *Finder) Nearest(n *Node, path Path) (found *Node, depth int) {
	for i, s := range path {
		child := f.Step(n, s)
		if child == nil {
			return n, i
		}
		n = child
	}
	return n, len(path)
}
