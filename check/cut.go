package check

import (
	"errors"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/internal/glance"
	"github.com/componentconfig/componentconfig/internal/lazy"
	"github.com/componentconfig/componentconfig/internal/textedit"
	"github.com/componentconfig/componentconfig/internal/tree"
)

// This file takes an entry out of a map or a list, in the many ways that hosts write them.
// Each method returns the edits that could do it, of which one is to be made, or none.

// mark is the place in a text where a name starts, or the quote or the dashes before that.
type mark struct {
	source *tree.Source
	offset int
	limits tree.Limits
}

func (m mark) before() string { return m.source.Text[:m.offset] }
func (m mark) rest() string   { return m.source.Text[m.offset:] }

var leadingName = lazy.Regexp(`^["']?-*([\w-]*)`)

func (m mark) name() string { return leadingName().FindStringSubmatch(m.rest())[1] }

// document returns where the mark's document starts and ends.
func (m mark) document() (start, end int) { return glance.DocumentAround(m.source.Text, m.offset) }

var anchorOrAlias = lazy.Regexp(`(^|[\s\[{,])[&*][\w-]`)

// piece returns the stretch of the text that has to be parsed to edit at the mark, and the mark's
// point within that. It is the mark's document, unless an anchor may tie that to another.
func (m mark) piece() (start, end int, point tree.Point) {
	start, end = m.document()
	point = m.source.PointAt(m.offset)
	if anchorOrAlias().MatchString(m.source.Text[start:end]) {
		return 0, len(m.source.Text), point
	}
	point.Line -= m.source.PointAt(start).Line - 1
	return start, end, point
}

func (m mark) edit(from, to int, text string) diag.Edit {
	position := func(offset int) diag.Position { return m.source.Position(m.source.PointAt(offset)) }
	return diag.Edit{Start: position(from), End: position(to), Text: text}
}

// nodes returns the values of a YAML file that the mark is in, the outermost first.
func (m mark) nodes() []*tree.Node {
	start, end, point := m.piece()
	file := tree.Parse(m.source.Name, []byte(m.source.Text[start:end]), m.limits)
	_, _, nodes := lastAt(file, point)
	return nodes
}

// isShared reports whether an alias may repeat any of some values.
func isShared(nodes []*tree.Node) bool {
	return slices.ContainsFunc(nodes, func(n *tree.Node) bool { return n.Shared })
}

// cutEntry takes out the entry of a map, or the item of a list, that has a name.
func (m mark) cutEntry(name string) []diag.Edit { return m.cut(entryName{name: name}) }

// entryName says what to take out of a map or a list.
type entryName struct {
	name string
	// takesNextWord says that it is a flag whose value is the next item.
	takesNextWord bool
	// withValue is the flag, a space and its value. Some hosts split such an item.
	withValue string
}

func (m mark) cut(entry entryName) []diag.Edit {
	text := m.source.Text
	start, end, point := m.piece()
	edited, ok := withoutEntry(text[start:end], point, entry, m.limits)
	if !ok {
		return nil
	}
	return []diag.Edit{m.editTo(text[:start] + edited + text[end:])}
}

// editTo returns the edit that turns the whole text into another. It repeats little of what stays.
func (m mark) editTo(edited string) diag.Edit {
	old := m.source.Text
	from := 0
	for from < min(len(old), len(edited)) && old[from] == edited[from] {
		from++
	}
	// An edit of whole lines splits no character.
	from = strings.LastIndex(old[:from], "\n") + 1
	kept := 0
	for kept < min(len(old), len(edited))-from && old[len(old)-1-kept] == edited[len(edited)-1-kept] {
		kept++
	}
	for kept > 0 && (!utf8.RuneStart(old[len(old)-kept]) || old[len(old)-kept] == '\n') {
		kept--
	}
	to := len(old) - kept
	text := edited[from : len(edited)-kept]
	for text != "" {
		first, size := utf8.DecodeRuneInString(text)
		if first == '\r' || !strings.HasPrefix(old[from:to], text[:size]) {
			break
		}
		from += size
		text = text[size:]
	}
	return m.edit(from, to, text)
}

// withoutEntry is cut for a YAML or JSON text. It follows the point into the texts of literal blocks.
func withoutEntry(text string, point tree.Point, entry entryName, limits tree.Limits) (string, bool) {
	name := entry.name
	file, err := textedit.Open("", []byte(text), limits)
	if err != nil || name == "" {
		return "", false
	}
	doc, path, nodes := lastAt(file.Parsed(), point)
	if len(nodes) < 2 {
		return "", false
	}
	node, parent := nodes[len(nodes)-1], nodes[len(nodes)-2]
	isPair := node.Key == "name" && node.Text == name && len(parent.Without("name", "value").Children) == 0
	isKey := strings.TrimLeft(node.Key, "-") == name && point.Line == node.KeyAt.Line
	wordsName, _, _ := strings.Cut(strings.TrimLeft(node.Text, "-"), "=")
	isOneWord := wordsName == name && !strings.ContainsAny(node.Text, " \t\n")
	isWord := parent.Kind == tree.List && (isOneWord || node.Text != "" && node.Text == entry.withValue)
	if index := path[len(path)-1].Index; isWord && index > 0 && hostsOption().MatchString(parent.Children[index-1].Text) {
		return "", false // the option would take the next item in its place
	}

	switch {
	case node.Style == tree.Literal && point.Line > node.At.Line:
		indent, _ := textedit.BlockIndent(node)
		inBlock := tree.Point{Line: point.Line - node.At.Line, Column: point.Column - int32(indent)}
		inner, ok := withoutEntry(node.Text, inBlock, entry, limits)
		if !ok {
			return "", false
		}
		err = file.SetBlock(doc, path, inner)
	case isPair:
		err = file.Remove(doc, path[:len(path)-1])
	case isWord && isOneWord && entry.takesNextWord:
		// Once the flag is gone, its value has the same path.
		err = errors.Join(file.Remove(doc, path), file.Remove(doc, path))
	case isKey || isWord:
		err = file.Remove(doc, path)
	default:
		return "", false
	}
	return string(file.Bytes()), err == nil
}

// lastAt finds the last value that starts at or before a point. It returns its document, its path, and the nodes on the way.
func lastAt(file *tree.File, point tree.Point) (doc int, path tree.Path, nodes []*tree.Node) {
	// latest returns the index of that one among some nodes, or -1.
	latest := func(among []*tree.Node) int {
		found := -1
		for i, n := range among {
			if !isAfter(n.Start(), point) && (found < 0 || isAfter(n.Start(), among[found].Start())) {
				found = i
			}
		}
		return found
	}
	doc = latest(file.Documents)
	if doc < 0 {
		return 0, nil, nil
	}
	node := file.Documents[doc]
	nodes = append(nodes, node)
	for i := latest(node.Children); i >= 0; i = latest(node.Children) {
		path = path.Child(node.StepTo(i))
		node = node.Children[i]
		nodes = append(nodes, node)
	}
	return doc, path, nodes
}

func isAfter(a, b tree.Point) bool { return a.Line > b.Line || a.Line == b.Line && a.Column > b.Column }
