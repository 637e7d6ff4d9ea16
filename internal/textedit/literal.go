package textedit

import (
	"slices"
	"strings"

	"github.com/componentconfig/componentconfig/internal/tree"
)

// Block is the new text of a string.
type Block struct {
	Doc  int
	Path tree.Path
	Text string
}

// SetBlock sets a string. If it is written as a literal block it stays one, with its header and its indentation.
func (f *File) SetBlock(doc int, path tree.Path, text string) error {
	root := f.parsed.Documents[doc]
	value := tree.NewString("", text)
	body, isLiteral := f.literalBody(root.Find(path), text)
	if !isLiteral {
		return f.Set(doc, path, value)
	}
	return f.commitDocument(doc, root.Put(path, value), []splice{body})
}

// SetBlocks is SetBlock for many strings, at the cost of one. Each may be listed once.
func (f *File) SetBlocks(blocks ...Block) error {
	if len(blocks) == 1 {
		return f.SetBlock(blocks[0].Doc, blocks[0].Path, blocks[0].Text)
	}
	if f.setTogether(blocks) {
		return nil
	}
	// Halving leads to the string that is at fault, so that the error names it.
	before := f.layout
	for half := range slices.Chunk(blocks, (len(blocks)+1)/2) {
		if err := f.SetBlocks(half...); err != nil {
			f.layout = before
			return err
		}
	}
	return nil
}

// setTogether sets strings that exist in one commit, and reports whether it could.
func (f *File) setTogether(blocks []Block) bool {
	var finder tree.Finder
	var splices []splice
	// all has each string's new value, and inline only those that are no literal blocks.
	all := map[*tree.Node]*tree.Node{}
	inline := map[*tree.Node]*tree.Node{}
	for _, block := range blocks {
		old := finder.Find(f.parsed.Documents[block.Doc], block.Path)
		if old == nil {
			return false
		}
		all[old] = tree.NewString(old.Key, block.Text)
		if body, isLiteral := f.literalBody(old, block.Text); isLiteral {
			splices = append(splices, body)
		} else {
			inline[old] = all[old]
		}
	}
	expected := make([]*tree.Node, len(f.parsed.Documents))
	for doc, root := range f.parsed.Documents {
		expected[doc] = root.Replace(all)
		splices = append(splices, (&rewriter{File: f}).change(f.document(doc), root.Replace(inline))...)
	}
	return f.commit(splices, expected) == nil
}

// literalBody returns the splice that gives a literal block other lines. It is false for any other node.
func (f *File) literalBody(old *tree.Node, text string) (splice, bool) {
	indent, isLiteral := BlockIndent(old)
	if !isLiteral {
		return splice{}, false
	}
	first := old.At.Line + 1
	last := first + int32(strings.Count(strings.TrimRight(old.Text, "\n"), "\n"))
	return splice{from: f.lineStart(first), to: f.lineEnd(last), text: indented(strings.TrimRight(text, "\n"), indent)}, true
}

// BlockIndent returns how far the lines of a literal block are indented in its file.
func BlockIndent(n *tree.Node) (int, bool) {
	if n == nil || n.Style != tree.Literal {
		return 0, false
	}
	line := n.At.Line
	for text := range strings.SplitSeq(n.Text, "\n") {
		line++
		if text != "" {
			margin, ok := strings.CutSuffix(n.Source.Line(line), text)
			return len(margin), ok
		}
	}
	return 0, false
}
