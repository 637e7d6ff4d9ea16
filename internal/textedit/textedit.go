// Package textedit changes values in a file's text and leaves its other bytes alone.
//
// Each change is parsed again before it is taken. It must give the values that were meant, and it must
// keep every comment. So a layout that the editor misreads is refused, and never damaged.
//
// A comment stays with its entry or list item. If that is removed, the comment stays behind on a line of its own.
package textedit

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/internal/tree"
)

// File is a file that is being edited. A change that returns an error leaves it as it was.
type File struct {
	name    string
	limits  tree.Limits
	bom     string
	newline string
	// linesAbove is how many lines come before the text, if it was cut out of another.
	linesAbove int
	*layout
}

// Open parses a file for editing.
func Open(name string, data []byte, limits tree.Limits) (*File, error) {
	parsed := tree.Parse(name, data, limits)
	if parsed.Fault != nil {
		return nil, fmt.Errorf("%s: %s", parsed.Source.Position(parsed.Fault.At), parsed.Fault.Message)
	}
	bom, isUTF8 := bytes.CutSuffix(data, []byte(parsed.Source.Text))
	if !isUTF8 {
		return nil, fmt.Errorf("%s is not UTF-8, so it is left as it is; save it as UTF-8 first", name)
	}
	newline := firstLineBreak(parsed.Source.Text)
	layout, err := newLayout(parsed, newline)
	if err != nil {
		return nil, err
	}
	return &File{name: name, limits: limits, bom: string(bom), newline: newline, layout: layout}, nil
}

func firstLineBreak(text string) string {
	at := strings.IndexAny(text, "\r\n")
	switch {
	case at < 0:
		return "\n"
	case strings.HasPrefix(text[at:], "\r\n"):
		return "\r\n"
	default:
		return text[at : at+1]
	}
}

// position returns where a node starts, for a message.
func (f *File) position(n *tree.Node) diag.Position {
	position := n.Position()
	position.Line += f.linesAbove
	return position
}

// Bytes returns the file as it is now.
func (f *File) Bytes() []byte { return []byte(f.bom + f.source.Text) }

// Parsed returns the file as it is now. Its nodes are stale after the next change.
func (f *File) Parsed() *tree.File { return f.parsed }

// Become changes a document until it equals want. Keys keep their order, and new ones come last.
// The items of a list take want's order, each with its comments.
func (f *File) Become(doc int, want *tree.Node) error {
	return (&rewriter{File: f}).rewrite(doc, want)
}

// Set writes a value at a path, making the maps on the way.
func (f *File) Set(doc int, path tree.Path, value *tree.Node) error {
	want := f.parsed.Documents[doc].Put(path, value)
	if want.Find(path) == nil {
		return fmt.Errorf("%s is in an item that %s doesn't have", path, f.name)
	}
	return f.Become(doc, want)
}

// Remove takes out an entry or an item, if it is there. A map or a list that loses its last one stays, empty.
func (f *File) Remove(doc int, path tree.Path) error {
	root := f.parsed.Documents[doc]
	if root.Find(path) == nil {
		return nil
	}
	return f.Become(doc, root.Put(path, nil))
}
