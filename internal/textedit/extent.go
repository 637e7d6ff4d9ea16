package textedit

import (
	"regexp"
	"slices"
	"strings"

	"github.com/componentconfig/componentconfig/internal/tree"
)

// The tree says where each value starts. This file finds where it ends.

var (
	quotedToken = regexp.MustCompile(`^(?:"(?:[^"\\]|\\(?s:.))*"|'(?:[^']|'')*')`)
	flowClose   = regexp.MustCompile(`^(?:[\s,]|#[^\r\n]*)*[\]}]`)
	marker      = regexp.MustCompile(`^(---|\.\.\.)(\s|$)`)
)

// tokenEnd returns the end of a token that is in quotes, or else is plain as given.
func (f *File) tokenEnd(from int, plain string) (int, bool) {
	if quoted := quotedToken.FindString(f.text()[from:]); quoted != "" {
		return from + len(quoted), true
	}
	return from + len(plain), strings.HasPrefix(f.text()[from:], plain)
}

// valueEnd returns the end of a scalar that is no block, or of a flow collection.
func (f *File) valueEnd(n *tree.Node) (int, bool) {
	from := f.offset(n.At)
	switch {
	case n.Style == tree.Literal || n.Style == tree.Folded:
		return from, false
	case n.IsScalar():
		return f.tokenEnd(from, n.Raw)
	case n.Style != tree.Flow:
		return from, false
	}
	end, ok := from+1, true
	if len(n.Children) > 0 {
		end, ok = f.valueEnd(n.Children[len(n.Children)-1])
	}
	closing := flowClose.FindString(f.text()[min(end, len(f.text())):])
	return end + len(closing), ok && closing != ""
}

func (f *File) offset(p tree.Point) int { return f.parsed.Source.Offset(p) }

func (f *File) lineEnd(line int32) int {
	return f.parsed.Source.LineStart(line) + len(f.parsed.Source.Line(line))
}

// entry is a child of a map or a list, with its surroundings.
type entry struct {
	*tree.Node
	parent *tree.Node
	index  int
	// start is that of its key, or of its dash in a block list.
	start tree.Point
	// limit is the first line of whatever follows it, or 0 if the document ends.
	limit int32
}

// entryAt returns the entry at a path, which must exist and not be empty.
func (f *File) entryAt(doc int, path tree.Path) entry {
	e := entry{Node: f.parsed.Documents[doc]}
	for _, step := range path {
		parent, child := e.Node, f.finder.Step(e.Node, step)
		e = entry{child, parent, slices.Index(parent.Children, child), f.startOf(parent, child), e.limit}
		if e.index+1 < len(parent.Children) {
			e.limit = f.startOf(parent, parent.Children[e.index+1]).Line
		}
	}
	return e
}

func (f *File) startOf(parent, child *tree.Node) tree.Point {
	if parent.Kind != tree.List || parent.Style == tree.Flow {
		return child.Start()
	}
	at := tree.Point{Line: child.At.Line, Column: parent.At.Column}
	for at.Line > parent.At.Line && !strings.HasPrefix(f.text()[f.offset(at):], "-") {
		at.Line--
	}
	return at
}

// lastLine returns where a block entry ends. Comments after it that aren't indented further belong to what follows.
func (f *File) lastLine(e entry) int32 {
	source, last := f.parsed.Source, e.start.Line
	for line := last + 1; line <= source.Lines() && (e.limit == 0 || line < e.limit) && !marker.MatchString(source.Line(line)); line++ {
		text := strings.TrimLeft(source.Line(line), " \t")
		if indent := len(source.Line(line)) - len(text); text != "" && (text[0] != '#' || indent >= int(e.start.Column)) {
			last = line
		}
	}
	return last
}

// firstLine returns where a block entry starts, with the comment right above it.
func (f *File) firstLine(e entry) int32 {
	first, comment := e.start.Line, strings.Repeat(" ", int(e.start.Column)-1)+"#"
	for strings.HasPrefix(f.parsed.Source.Line(first-1), comment) {
		first--
	}
	return first
}

// leadsLine reports whether only blanks come before a point on its line.
func (f *File) leadsLine(p tree.Point) bool {
	return strings.Trim(f.text()[f.parsed.Source.LineStart(p.Line):f.offset(p)], " \t") == ""
}

// indented puts a margin before each line that isn't empty.
func indented(text string, margin int) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		if line != "" {
			lines[i] = strings.Repeat(" ", margin) + line
		}
	}
	return strings.Join(lines, "\n")
}
