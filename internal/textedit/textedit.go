// Package textedit changes values in a file's text and leaves its other bytes
// alone. Each change is parsed again and compared with what was meant, so a
// layout that the editor misreads is refused and never damaged.
package textedit

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/componentconfig/componentconfig/internal/tree"
)

// File is a file that is being edited.
type File struct {
	name    string
	limits  tree.Limits
	bom     []byte
	newline string
	parsed  *tree.File
	finder  tree.Finder
}

// Open parses a file for editing.
func Open(name string, data []byte, limits tree.Limits) (*File, error) {
	f := &File{name: name, limits: limits, newline: "\n", parsed: tree.Parse(name, data, limits)}
	if fault := f.parsed.Fault; fault != nil {
		return nil, fmt.Errorf("%s: %s", f.parsed.Source.Position(fault.At), fault.Message)
	}
	var utf8 bool
	if f.bom, utf8 = bytes.CutSuffix(data, []byte(f.text())); !utf8 {
		return nil, fmt.Errorf("%s is not UTF-8, so it is left as it is; save it as UTF-8 first", name)
	}
	if end := strings.IndexAny(f.text(), "\r\n"); end >= 0 && f.text()[end] == '\r' {
		if f.newline = "\r"; strings.HasPrefix(f.text()[end:], "\r\n") {
			f.newline = "\r\n"
		}
	}
	return f, nil
}

// Bytes returns the file as it is now.
func (f *File) Bytes() []byte { return append(slices.Clip(f.bom), f.text()...) }

// Parsed returns the file as it is now. Its nodes are stale after the next change.
func (f *File) Parsed() *tree.File { return f.parsed }

func (f *File) text() string { return f.parsed.Source.Text }

// splice replaces the text from one offset to another. Its own lines end in "\n".
type splice struct {
	from, to int
	text     string
}

// with returns the file with splices made. It is nil if they overlap or the result doesn't parse.
func (f *File) with(splices []splice) *tree.File {
	slices.SortStableFunc(splices, func(a, b splice) int { return cmp.Or(a.from-b.from, a.to-b.to) })
	out, done := slices.Clone(f.bom), 0
	for _, s := range splices {
		if s.from < done || s.to < s.from {
			return nil
		}
		out = append(append(out, f.text()[done:s.from]...), strings.ReplaceAll(s.text, "\n", f.newline)...)
		done = s.to
	}
	parsed := tree.Parse(f.name, append(out, f.text()[done:]...), f.limits)
	if parsed.Fault != nil || parsed.Source.JSON != f.parsed.Source.JSON {
		return nil
	}
	return parsed
}

// commit makes the splices if they turn a document into want, and change no other.
func (f *File) commit(doc int, path tree.Path, want *tree.Node, splices ...splice) error {
	expected := slices.Clone(f.parsed.Documents)
	expected[doc] = want
	parsed := f.with(splices)
	if parsed == nil || !slices.EqualFunc(parsed.Documents, expected, tree.Equal) {
		at, _ := f.parsed.Documents[doc].Nearest(path)
		return fmt.Errorf("%s: %s can't be edited as it is written, which can happen with anchors, repeated keys and block scalars; change it by hand", at.Position(), path)
	}
	f.parsed = parsed
	return nil
}

// Become sets and removes values until a document equals want.
func (f *File) Become(doc int, want *tree.Node) error {
	// Values are added first, so that no map is empty on the way.
	var removed []tree.Path
	var err error
	tree.Compare(f.parsed.Documents[doc], want, func(path tree.Path, _, value *tree.Node) {
		if path = slices.Clone(path); value == nil {
			removed = append(removed, path)
		} else if err == nil {
			err = f.Set(doc, path, value)
		}
	})
	if err != nil || len(removed) == 0 {
		return err
	}
	// Most removals don't touch each other, and can be checked in one parse.
	cuts := make([]splice, len(removed))
	for i, path := range removed {
		cuts[i] = f.cut(f.entryAt(doc, path))
	}
	if f.commit(doc, nil, want, cuts...) == nil {
		return nil
	}
	for i := 0; i < len(removed) && err == nil; i++ {
		err = f.Remove(doc, removed[i])
	}
	return err
}

// Token is a key or a scalar to be written anew.
type Token struct {
	// Node must be from the file's text. It may be of a document in a literal block.
	Node *tree.Node
	Key  bool
	// Value is the new key or scalar.
	Value *tree.Node
}

// Retype replaces tokens. It leaves out any whose text is not simply the node's, and returns how many it replaced.
func (f *File) Retype(tokens []Token) (int, error) {
	var splices []splice
	for _, t := range tokens {
		if s, ok := f.retype(t); ok {
			splices = append(splices, s)
		}
	}
	parsed := f.with(splices)
	if parsed == nil {
		return 0, errors.New(f.name + " would no longer parse, so it is left as it is")
	}
	f.parsed = parsed
	return len(splices), nil
}

func (f *File) retype(t Token) (splice, bool) {
	n := t.Node
	at, old := n.At, cmp.Or(n.Raw, n.Text)
	if t.Key {
		at, old = n.KeyAt, n.Key
	}
	from := f.parsed.Source.Offset(at)
	to, ok := f.tokenEnd(from, old)
	if !ok || n.Shared || to == from {
		return splice{}, false
	}
	text := tree.Inline(t.Value)
	switch quote := f.text()[from : from+1]; {
	case t.Value.Kind != tree.String:
	case quote == `"` || n.Source.JSON || t.Value.Style == tree.Quoted:
		text = string(tree.AppendJSON(nil, t.Value))
	case quote == "'" && text == t.Value.Text:
		text = "'" + text + "'"
	}
	return splice{from, to, text}, true
}

// SetBlock replaces the text of a literal block.
func (f *File) SetBlock(doc int, path tree.Path, text string) error {
	root := f.parsed.Documents[doc]
	n, value := root.Find(path), &tree.Node{Kind: tree.String, Text: text}
	indent, ok := BlockIndent(n)
	if !ok {
		return f.Set(doc, path, value)
	}
	first := n.At.Line + 1
	last := first + int32(strings.Count(strings.TrimRight(n.Text, "\n"), "\n"))
	source := f.parsed.Source
	return f.commit(doc, path, root.Put(path, value),
		splice{source.LineStart(first), f.lineEnd(last), indented(strings.TrimRight(text, "\n"), indent)})
}

// BlockIndent returns how far the lines of a literal block are indented in its file.
func BlockIndent(n *tree.Node) (int, bool) {
	if n.Style != tree.Literal {
		return 0, false
	}
	line := n.At.Line
	for text := range strings.SplitSeq(n.Text, "\n") {
		if line++; text != "" {
			margin, ok := strings.CutSuffix(n.Source.Line(line), text)
			return len(margin), ok
		}
	}
	return 0, false
}
