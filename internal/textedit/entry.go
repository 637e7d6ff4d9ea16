package textedit

import (
	"strings"
	"unicode/utf8"

	"github.com/componentconfig/componentconfig/internal/tree"
)

// entry is a child of a map or a list, with its surroundings. A document is an entry with no parent.
type entry struct {
	*tree.Node
	parent *tree.Node
	index  int
	// start is that of its key, or of its dash in a block list.
	start tree.Point
	// limit is the first line of whatever follows it, or 0 if the document ends.
	limit int32
}

// margin returns how far the entry is indented.
func (e entry) margin() int { return max(int(e.start.Column)-1, 0) }

// inBlock reports whether the entry is a child of a block map or list, and so has lines of its own.
func (e entry) inBlock() bool { return e.parent != nil && e.parent.Style != tree.Flow }

func (l *layout) document(doc int) entry {
	root := l.parsed.Documents[doc]
	return entry{Node: root, start: root.At}
}

func (l *layout) child(parent entry, index int) entry {
	e := entry{Node: parent.Children[index], parent: parent.Node, index: index, limit: parent.limit}
	e.start = l.startOf(parent.Node, e.Node)
	if !e.inBlock() {
		return e
	}
	// What an alias brings in has the position of its anchor, further up.
	for _, sibling := range parent.Children[index+1:] {
		line := l.startOf(parent.Node, sibling).Line
		if line > e.start.Line {
			e.limit = line
			break
		}
	}
	return e
}

func (l *layout) startOf(parent, child *tree.Node) tree.Point {
	if parent.Kind != tree.List || parent.Style == tree.Flow {
		return child.Start()
	}
	// The dash is the last thing before the item, not counting blanks and comments.
	for line := child.At.Line; line >= parent.At.Line; line-- {
		end := l.lineEnd(line)
		if line == child.At.Line {
			end = l.offset(child.At)
		} else if c := l.commentOn(line); c != nil {
			end = c.from
		}
		before := strings.TrimRight(l.text[min(l.lineStart(line), end):end], " \t")
		if before != "" {
			return tree.Point{Line: line, Column: int32(utf8.RuneCountInString(before))}
		}
	}
	return child.At
}

// lastLine returns where a block entry ends. Comments after it that aren't indented further belong to what follows.
func (l *layout) lastLine(e entry) int32 {
	last := e.start.Line
	end := l.source.Lines() + 1
	if e.limit != 0 {
		end = min(end, e.limit)
	}
	for line := last + 1; line < end; line++ {
		text := l.source.Line(line)
		indent := l.indentOf(line)
		if documentMarker().MatchString(text) {
			break
		}
		isBlank := indent == len(text)
		if !isBlank && (indent > e.margin() || !l.isCommentLine(line)) {
			last = line
		}
	}
	return last
}

// firstLine returns where a block entry starts, with the comments right above it.
func (l *layout) firstLine(e entry) int32 {
	first := e.start.Line
	if !l.leadsLine(e.start) {
		return first
	}
	for first > 1 && l.isCommentLine(first-1) {
		belongsToPrevious := e.index > 0 && l.indentOf(first-1) > e.margin()
		if belongsToPrevious {
			break
		}
		first--
	}
	return first
}

// above returns the offset at which a block entry's lines start, those of its comments included.
func (l *layout) above(e entry) int { return l.lineStart(l.firstLine(e)) }

// below returns the offset of the first line after a block entry.
func (l *layout) below(e entry) int { return l.lineStart(l.lastLine(e) + 1) }

func spaces(count int) string { return strings.Repeat(" ", count) }

// indented puts a margin before each line that isn't empty.
func indented(text string, margin int) string {
	var out strings.Builder
	for line := range strings.Lines(text) {
		if line != "\n" {
			out.WriteString(spaces(margin))
		}
		out.WriteString(line)
	}
	return out.String()
}
