package textedit

import (
	"cmp"
	"strings"
	"unicode/utf8"

	"github.com/componentconfig/componentconfig/internal/lazy"
	"github.com/componentconfig/componentconfig/internal/tree"
)

// layout is a parsed text. The tree says where each value starts, and a layout finds where it ends.
type layout struct {
	parsed *tree.File
	source *tree.Source
	// text is the source's, with a final line break if that has none, so that all lines are alike.
	text     string
	comments []comment

	// The point that was last looked up. Counting on from it keeps a walk along one long line linear.
	lastPoint  tree.Point
	lastOffset int
}

func newLayout(parsed *tree.File, newline string) (*layout, error) {
	comments, err := findComments(parsed)
	if err != nil {
		return nil, err
	}
	source, text := parsed.Source, parsed.Source.Text
	if source.Line(source.Lines()) != "" {
		text += newline
	}
	return &layout{parsed: parsed, source: source, text: text, comments: comments}, nil
}

func (l *layout) offset(p tree.Point) int {
	if p.Line != l.lastPoint.Line || p.Column < l.lastPoint.Column {
		l.lastPoint = tree.Point{Line: p.Line, Column: 1}
		l.lastOffset = l.source.LineStart(p.Line)
	}
	for ; l.lastPoint.Column < p.Column; l.lastPoint.Column++ {
		_, size := utf8.DecodeRuneInString(l.source.Text[l.lastOffset:])
		l.lastOffset += size
	}
	return l.lastOffset
}

func (l *layout) lineStart(line int32) int {
	if line > l.source.Lines() {
		return len(l.text)
	}
	return l.source.LineStart(line)
}

// lineEnd returns the offset of a line's break.
func (l *layout) lineEnd(line int32) int { return l.lineStart(line) + len(l.source.Line(line)) }

// indentOf returns the number of blanks that a line starts with.
func (l *layout) indentOf(line int32) int {
	text := l.source.Line(line)
	return len(text) - len(strings.TrimLeft(text, " \t"))
}

// leadsLine reports whether only blanks come before a point on its line.
func (l *layout) leadsLine(p tree.Point) bool { return l.indentOf(p.Line) >= int(p.Column)-1 }

// isCommentLine reports whether a line holds a comment and nothing else.
func (l *layout) isCommentLine(line int32) bool {
	c := l.commentOn(line)
	return c != nil && c.from == l.lineStart(line)+l.indentOf(line)
}

var (
	quotedToken    = lazy.Regexp(`^(?:"(?:[^"\\]|\\(?s:.))*"|'(?:[^']|'')*')`)
	flowClose      = lazy.Regexp(`^(?:[\s,]|#[^\r\n]*[\r\n])*[\]}]`)
	documentMarker = lazy.Regexp(`^(---|\.\.\.)(\s|$)`)
)

// tokenEnd returns the end of a token that is in quotes, or else is plain as given.
func (l *layout) tokenEnd(from int, plain string) (end int, ok bool) {
	rest := l.text[from:]
	token := cmp.Or(quotedToken().FindString(rest), plain)
	if !strings.HasPrefix(rest, token) {
		return from, false
	}
	return from + len(token), true
}

// valueEnd returns the end of a flow collection, or of a scalar that is no block.
func (l *layout) valueEnd(n *tree.Node) (end int, ok bool) {
	from := l.offset(n.At)
	if n.IsScalar() && n.Style != tree.Literal && n.Style != tree.Folded {
		return l.tokenEnd(from, n.Raw)
	}
	if n.Style != tree.Flow {
		return from, false
	}
	// The closing bracket follows the last child, or else the opening bracket.
	end = min(from+1, len(l.text))
	ok = true
	if len(n.Children) > 0 {
		end, ok = l.valueEnd(n.Children[len(n.Children)-1])
	}
	closing := flowClose().FindString(l.text[end:])
	end += len(closing)
	return end, ok && closing != "" && end > from
}
