package lint

import (
	"slices"

	"github.com/componentconfig/componentconfig/internal/header"
	"github.com/componentconfig/componentconfig/internal/textedit"
	"github.com/componentconfig/componentconfig/internal/tree"
)

// block is a string that holds a file's text.
type block struct {
	node *tree.Node
	// outer is the block that this one is in, if any.
	outer *block
}

type sourceKey struct{ literal, json bool }

// embedded searches the kinds that carry configs, and reports whether the document is one.
func (d *discovery) embedded(s scope, h header.Header, outer *tree.Node) bool {
	root, before := h.Root, d.checked+d.skipped
	switch {
	case h.Group == "" && (h.Kind == "List" || h.Kind == "ConfigMapList"):
		// Items that may share a line hide each other's values. A long file on one line gets no excerpts anyway.
		if items := root.Get("items"); outer == nil && items != nil && items.Style == tree.Flow && len(root.Source.Text) < 64<<10 {
			outer = root
		}
		for _, item := range root.Get("items").Items() {
			d.document(s, item, outer, false)
		}
	case h.Group == "" && h.Kind == "ConfigMap":
		for _, n := range root.Get("data").Items() {
			d.inBlock(s, n, false)
		}
	case h.Group == "kind.x-k8s.io" && h.Kind == "Cluster":
		for _, holder := range slices.Concat([]*tree.Node{root}, root.Get("nodes").Items()) {
			for _, n := range holder.Get("kubeadmConfigPatches").Items() {
				d.inBlock(s, n, true)
			}
		}
	default:
		return false
	}
	if d.checked+d.skipped == before {
		d.skipped++
	}
	return true
}

func (d *discovery) inBlock(s scope, n *tree.Node, patch bool) {
	if n.Kind != tree.String || len(must[[]*known](d)(d.namedIn(n.Text))) == 0 && !kindLine.MatchString(n.Text) {
		return
	}
	file := tree.Parse(n.Source.Name, []byte(n.Text), d.limits)
	// Where the text will be mounted isn't known, so the source has no folder.
	_, literal := textedit.BlockIndent(n)
	key, shift := sourceKey{literal && n.Source.Text != "", file.Source.JSON}, shiftFor(n)
	source := d.sources[key]
	if source == nil {
		if source = (&tree.Source{Name: n.Source.Name, JSON: key.json}); key.literal {
			source.Text = n.Source.Text
		}
		d.sources[key] = source
	}
	var move func(*tree.Node)
	move = func(n *tree.Node) {
		for ; n != nil && n.Source != source; n = n.Overrides {
			n.Source, n.KeyAt, n.At = source, shift(n.KeyAt), shift(n.At)
			for _, child := range n.Children {
				move(child)
			}
		}
	}
	for _, root := range file.Documents {
		move(root)
	}
	if file.Source = source; file.Fault != nil {
		file.Fault.At = shift(file.Fault.At)
	}
	d.search(scope{file: file, block: &block{n, s.block}, patch: patch})
}

// shiftFor maps the points of a string's text to its file. Only a literal block
// keeps its lines there, so all of any other string is at its start.
func shiftFor(n *tree.Node) func(tree.Point) tree.Point {
	indent, literal := textedit.BlockIndent(n)
	return func(p tree.Point) tree.Point {
		switch {
		case p.Line == 0:
			return p
		case literal:
			return tree.Point{Line: p.Line + n.At.Line, Column: p.Column + int32(indent)}
		}
		return n.At
	}
}
