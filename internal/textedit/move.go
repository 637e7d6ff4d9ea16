package textedit

import (
	"fmt"
	"slices"
	"strings"

	"github.com/componentconfig/componentconfig/internal/tree"
)

// Move gives a map's entry another place, along with its comments. Maps that it leaves empty are removed.
// If the new place is in a flow map, the comments stay behind.
func (f *File) Move(doc int, from, to tree.Path) error {
	root := f.parsed.Documents[doc]
	n := root.Find(from)
	if n == nil || len(from) == 0 {
		return fmt.Errorf("%s has no %s to move", f.name, from)
	}
	if root.Find(to) != nil {
		return fmt.Errorf("%s: %s can't move to %s, which is taken", f.position(n), from, to)
	}
	want := root.Put(to, n)
	if want.Find(to) == nil {
		return fmt.Errorf("%s is in an item that %s doesn't have", to, f.name)
	}
	want = want.Put(outermost(want, from), nil)

	rename, canRename := f.retype(Token{Node: n, Key: true, Value: tree.NewString("", to[len(to)-1].Name)})
	if !canRename {
		return f.Become(doc, want)
	}
	sameMap := root.Find(to[:len(to)-1]) == root.Find(from[:len(from)-1])
	if sameMap {
		return f.commitDocument(doc, want, []splice{rename})
	}
	load, err := f.pack(doc, from, to, want, rename)
	if err == nil {
		err = (&rewriter{File: f, cargo: load}).rewrite(doc, want)
	}
	if err != nil {
		// The text doesn't fit its new place as it is, so only the value moves.
		return f.Become(doc, want)
	}
	return nil
}

// outermost returns the path of the outermost entry that holds nothing but the one at path. It stops at an item of a list.
func outermost(root *tree.Node, path tree.Path) tree.Path {
	for len(path) > 1 {
		parent := path[:len(path)-1]
		isItem := parent[len(parent)-1].Kind == tree.IndexStep
		if isItem || len(root.Find(parent).Items()) != 1 {
			break
		}
		path = parent
	}
	return path
}

// cargo is the text of an entry on its way to a block map.
type cargo struct {
	// source is the entry. It takes along the comments between the offsets from and to.
	source   *tree.Node
	from, to int
	// arrival is the new child of the block map: the entry, or the outermost map that is made for it.
	arrival *tree.Node
	// lines are arrival's text, with no margin.
	lines string
	// branch is the child of that same map that held the entry, if one did.
	branch *tree.Node
}

// pack takes the text of an entry, with its new key.
func (f *File) pack(doc int, from, to tree.Path, want *tree.Node, rename splice) (cargo, error) {
	root := f.parsed.Documents[doc]
	holder, depth := root.Nearest(to)
	if holder.Kind != tree.Map || holder.Style == tree.Flow {
		return cargo{}, errLayout
	}
	var parent entry
	e := f.document(doc)
	for _, step := range from {
		parent = e
		e = f.child(parent, slices.Index(parent.Children, parent.Step(step)))
	}

	var load cargo
	var err error
	if e.inBlock() {
		load, err = f.packBlock(e, parent, rename)
	} else {
		load, err = f.packFlow(e, parent, rename)
	}
	if err != nil {
		return cargo{}, err
	}
	for _, step := range slices.Backward(to[depth : len(to)-1]) {
		load.lines = tree.QuoteYAML(step.Name) + ":\n" + indented(load.lines, 2)
	}
	load.source = e.Node
	load.arrival = want.Find(to[:depth+1])
	if depth < len(from) && root.Find(from[:depth]) == holder {
		load.branch = root.Find(from[:depth+1])
	}
	return load, nil
}

func (f *File) packBlock(e, parent entry, rename splice) (cargo, error) {
	load := cargo{from: f.above(e), to: f.below(e)}
	lineStart := f.lineStart(e.start.Line)
	startsDocument := parent.parent == nil && e.index == 0
	if startsDocument {
		load.from = lineStart // a comment above it is about the file
	}
	dropDash := splice{from: lineStart, to: rename.from, text: spaces(e.margin())}
	text, err := f.spliced(load.from, load.to, []splice{dropDash, rename})
	if err != nil {
		return cargo{}, err
	}
	var lines strings.Builder
	for line := range strings.Lines(f.withPlainBreaks(text)) {
		indent := len(line) - len(strings.TrimLeft(line, " "))
		lines.WriteString(line[min(indent, e.margin()):])
	}
	load.lines = lines.String()
	return load, nil
}

func (f *File) packFlow(e, parent entry, rename splice) (cargo, error) {
	collection, err := f.readFlow(parent)
	if err != nil {
		return cargo{}, err
	}
	child := collection.children[e.index]
	valueStart := f.offset(e.At)
	if valueStart < child.from {
		return cargo{}, errLayout
	}
	above := commentLines(f.commentsIn(child.head, valueStart), 0)
	line := rename.text + ": " + f.text[valueStart:child.to] + child.after + "\n"
	return cargo{from: child.head, to: child.tail, lines: above + f.withPlainBreaks(line)}, nil
}

// unload writes the cargo into a block map. If it comes from under one of the map's entries,
// it goes next to that entry. Otherwise it comes last.
func (r *rewriter) unload(entries []entry, a alignment, last entry) splice {
	text := indented(r.cargo.lines, last.margin())
	i := slices.IndexFunc(entries, func(e entry) bool { return e.Node == r.cargo.branch })
	switch {
	case i < 0 || !r.leadsLine(entries[0].start):
		return insertAt(r.below(last), text)
	case a.stays[i]:
		return insertAt(r.above(entries[i]), text)
	default:
		return insertAt(r.below(entries[i]), text)
	}
}
