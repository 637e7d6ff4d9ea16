// Package tree holds a YAML or JSON document as values that remember where
// they were written. A file is parsed into it once; checking, merging,
// decoding and printing all work on the tree.
package tree

import (
	"iter"
	"slices"

	"github.com/componentconfig/componentconfig/diag"
)

// Kind is the JSON type of a value.
type Kind uint8

// The kinds of value.
const (
	Null Kind = iota
	Bool
	Number
	String
	Map
	List
)

// Style is how a value was written.
type Style uint8

// The styles. A block map or list is Plain, and JSON's are Flow.
const (
	Plain Style = iota
	Quoted
	Literal
	Folded
	Flow
	// Bare is a stretch of a text that is no YAML, such as a word of a unit file.
	Bare
)

// Node is a value, along with its key if it is an entry of a map.
type Node struct {
	Kind  Kind
	Style Style
	// Shared says that the text behind the value serves more than this node: it
	// has an anchor, or was reached through an alias.
	Shared bool
	// Secret and Optional are set on trees made from Go values. An optional
	// value is a zero that reads back the same if it is left out.
	Secret, Optional bool
	// Removed is set on merged trees, on a null that took a value away.
	Removed bool
	// Unknown is set on a null that stands for a value which a template fills in, and on all that holds one.
	Unknown bool
	// Binary is set on a string that is tagged !!binary. Raw then has its base64.
	Binary bool

	Key string
	// Text is a string's content, or the JSON form of a number or a boolean.
	Text string
	// Raw is the value as written, for YAML's plain scalars and for all of JSON.
	Raw string
	// Children are a map's entries or a list's items. A repeated key is listed
	// once for YAML, where the last one wins whole, and each time for JSON,
	// where Kubernetes decodes them all.
	Children []*Node

	// Source is nil for a value that no file wrote.
	Source    *Source
	KeyAt, At Point
	// Overrides is the entry with the same key earlier in the map.
	Overrides *Node
	// Below is set on merged trees: the value that a lower layer had here.
	Below *Node
}

// NewString returns a string entry.
func NewString(key, text string) *Node { return &Node{Kind: String, Key: key, Text: text} }

// Get returns the entry of a map, or nil. Any node, nil too, can be asked.
func (n *Node) Get(key string) *Node {
	if n == nil || n.Kind != Map {
		return nil
	}
	for _, child := range slices.Backward(n.Children) {
		if child.Key == key {
			return child
		}
	}
	return nil
}

// GetText returns the text of a map's entry, or "".
func (n *Node) GetText(key string) string {
	if child := n.Get(key); child != nil {
		return child.Text
	}
	return ""
}

// Items returns the children of a node, which may be nil.
func (n *Node) Items() []*Node {
	if n == nil {
		return nil
	}
	return n.Children
}

// Step returns the child that a step names, or nil.
func (n *Node) Step(s Step) *Node {
	if s.Kind != IndexStep {
		return n.Get(s.Name)
	}
	if n == nil || n.Kind != List || s.Index < 0 || s.Index >= len(n.Children) {
		return nil
	}
	return n.Children[s.Index]
}

// StepTo returns the step to the i-th child. For any map it is a field.
func (n *Node) StepTo(i int) Step {
	if n.Kind == List {
		return Index(i)
	}
	return Field(n.Children[i].Key)
}

// Find returns the node at a path, or nil.
func (n *Node) Find(path Path) *Node { return (*Finder)(nil).Find(n, path) }

// Nearest follows a path as far as it is written, and says how far that is.
func (n *Node) Nearest(path Path) (found *Node, depth int) { return (*Finder)(nil).Nearest(n, path) }

// PathTo returns the path of the entry or item that starts at a point, or nil.
// A block map in a list starts where its first key does, and the key is meant.
func (n *Node) PathTo(start Point) Path {
	for i, child := range n.Children {
		isBlockMapInList := n.Kind == List && child.Kind == Map && child.Style != Flow
		if child.Start() == start && !isBlockMapInList {
			return Path{n.StepTo(i)}
		}
		if rest := child.PathTo(start); rest != nil {
			return Path{n.StepTo(i)}.Child(rest...)
		}
	}
	return nil
}

// All yields n and everything under it, parents first.
func (n *Node) All() iter.Seq[*Node] {
	return func(yield func(*Node) bool) { n.walk(yield) }
}

func (n *Node) walk(yield func(*Node) bool) bool {
	if !yield(n) {
		return false
	}
	for _, child := range n.Children {
		if !child.walk(yield) {
			return false
		}
	}
	return true
}

// IsScalar reports whether the node is neither a map nor a list.
func (n *Node) IsScalar() bool { return n.Kind != Map && n.Kind != List }

// WithChildren returns a copy of a map or list that holds other children.
func (n *Node) WithChildren(children []*Node) *Node {
	out := *n
	out.Children = children
	out.Raw = ""
	return &out
}

// WithKey returns a copy of the node under another key.
func (n *Node) WithKey(key string) *Node {
	out := *n
	out.Key = key
	return &out
}

// Without returns a copy of a map without the named entries.
func (n *Node) Without(keys ...string) *Node {
	return n.WithChildren(slices.DeleteFunc(slices.Clone(n.Children), func(child *Node) bool {
		return slices.Contains(keys, child.Key)
	}))
}

// Put returns a copy of n with value at path, making the maps on the way. A
// nil value removes what is there. Items of a list must exist already.
func (n *Node) Put(path Path, value *Node) *Node {
	if len(path) == 0 {
		return value
	}
	old := n.Step(path[0])
	child := old.Put(path[1:], value)
	nothingToRemove := old == nil && child == nil
	noSuchItem := old == nil && path[0].Kind == IndexStep
	if nothingToRemove || noSuchItem {
		return n
	}
	if n == nil || n.IsScalar() {
		n = &Node{Kind: Map, Source: value.Source, KeyAt: value.Start(), At: value.Start()}
	}
	children := slices.Clone(n.Children)
	i := slices.Index(children, old)
	switch {
	case child == nil:
		children = slices.Delete(children, i, i+1)
	case old == nil:
		children = append(children, child.WithKey(path[0].Name))
	default:
		children[i] = child.WithKey(path[0].Name)
	}
	return n.WithChildren(children)
}

// Replace returns a copy of n in which some nodes are others. One that maps to nil is left out.
func (n *Node) Replace(with map[*Node]*Node) *Node {
	if other, found := with[n]; found {
		return other
	}
	if len(n.Children) == 0 {
		return n
	}
	children := make([]*Node, 0, len(n.Children))
	for _, child := range n.Children {
		if kept := child.Replace(with); kept != nil {
			children = append(children, kept)
		}
	}
	return n.WithChildren(children)
}

// Start returns where the node's key is, or its value if it has no key.
func (n *Node) Start() Point {
	if n.KeyAt.Line > 0 {
		return n.KeyAt
	}
	return n.At
}

// Position returns Start as a place in the node's file.
func (n *Node) Position() diag.Position { return n.Source.Position(n.Start()) }

// Index returns a map's entries by key, or nil for any other node.
func (n *Node) Index() map[string]*Node {
	if n == nil || n.Kind != Map {
		return nil
	}
	entries := make(map[string]*Node, len(n.Children))
	for _, child := range n.Children {
		entries[child.Key] = child
	}
	return entries
}
