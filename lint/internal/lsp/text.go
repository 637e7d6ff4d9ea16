package lsp

import (
	"slices"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/internal/tree"
)

// encoding is what the editor counts in a line.
type encoding string

const (
	utf16Units = encoding("utf-16")
	utf8Bytes  = encoding("utf-8")
)

func (e encoding) width(r rune, size int) uint32 {
	if e == utf8Bytes {
		return uint32(size)
	}
	return uint32(utf16.RuneLen(r))
}

const byteOrderMark = "\ufeff"

// text converts between three ways to name a place: an offset in bytes, the editor's position, and a diagnostic's.
// The last two differ in more than their units. A diagnostic doesn't count a byte order mark, and has its format's
// line breaks: U+2028 is one in YAML, and a lone carriage return is none in JSON.
type text struct {
	content  string
	encoding encoding
	// lineStarts has the offset of each of the editor's lines.
	lineStarts []int
	// source has a diagnostic's lines. It is nil until it is needed.
	source *tree.Source
	// lastOffset is the one that was last turned into a position. Going on from it keeps a very long line cheap.
	lastOffset   int
	lastPosition position
}

func newText(content string, encoding encoding) *text {
	starts := make([]int, 1, strings.Count(content, "\n")+1)
	for i := range len(content) {
		if content[i] == '\n' || content[i] == '\r' && !strings.HasPrefix(content[i:], "\r\n") {
			starts = append(starts, i+1)
		}
	}
	return &text{content: content, encoding: encoding, lineStarts: starts}
}

// lineAt returns the line that has an offset, counted from 0.
func (t *text) lineAt(offset int) int {
	line, isStart := slices.BinarySearch(t.lineStarts, offset)
	if isStart {
		return line
	}
	return line - 1
}

// lineAround returns where the line that has an offset starts and ends. Its line break is left out.
func (t *text) lineAround(offset int) (start, end int) {
	line := t.lineAt(offset)
	start = t.lineStarts[line]
	if line+1 == len(t.lineStarts) {
		return start, len(t.content)
	}
	return start, start + len(strings.TrimRight(t.content[start:t.lineStarts[line+1]], "\r\n"))
}

// offsetOf takes a position past the end of its line for that end, and one within a character for the character's start.
func (t *text) offsetOf(p position) int {
	if uint64(p.Line) >= uint64(len(t.lineStarts)) {
		return len(t.content)
	}
	offset, end := t.lineAround(t.lineStarts[p.Line])
	for left := p.Character; offset < end; {
		r, size := utf8.DecodeRuneInString(t.content[offset:])
		width := t.encoding.width(r, size)
		if width > left {
			break
		}
		left -= width
		offset += size
	}
	return offset
}

func (t *text) positionOf(offset int) position {
	line := t.lineAt(offset)
	from := t.lineStarts[line]
	p := position{Line: uint32(line)}
	if from <= t.lastOffset && t.lastOffset <= offset {
		from = t.lastOffset
		p = t.lastPosition
	}
	for from < offset {
		r, size := utf8.DecodeRuneInString(t.content[from:offset])
		p.Character += t.encoding.width(r, size)
		from += size
	}
	t.lastOffset = offset
	t.lastPosition = p
	return p
}

func (t *text) spanOf(from, to int) span {
	start := t.positionOf(from)
	return span{Start: start, End: t.positionOf(to)}
}

// parsedSource returns the text as a check reads it, and the length of the byte order mark that this leaves out.
func (t *text) parsedSource() (source *tree.Source, markLength int) {
	if t.source == nil {
		t.source = sourceOf([]byte(t.content))
	}
	if strings.HasPrefix(t.content, byteOrderMark) {
		markLength = len(byteOrderMark)
	}
	return t.source, markLength
}

func sourceOf(data []byte) *tree.Source {
	return tree.NewBudget(tree.Limits{FileBytes: len(data)}).Open("", data).Source
}

// offsetOfPlace returns where a diagnostic's position is. One with no line is at the start.
func (t *text) offsetOfPlace(p diag.Position) int {
	source, markLength := t.parsedSource()
	offset := source.Offset(tree.Point{Line: int32(p.Line), Column: int32(p.Column)})
	return min(markLength+offset, len(t.content))
}

// placeOf is the inverse of offsetOfPlace, for the file of a name.
func (t *text) placeOf(name string, offset int) diag.Position {
	source, markLength := t.parsedSource()
	point := source.PointAt(offset - markLength)
	return diag.Position{File: name, Line: int(point.Line), Column: int(point.Column)}
}

// wordAround returns where the key, the flag or the plain value that touches an offset starts and ends.
func (t *text) wordAround(offset int) (start, end int) {
	const inName = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-."
	start, end = t.runAround(offset, inName+"/")
	// Each step of a JSON patch's path is a key.
	if strings.HasPrefix(t.content[start:end], "/") {
		return t.runAround(offset, inName)
	}
	return start, end
}

func (t *text) runAround(offset int, characters string) (start, end int) {
	start = len(strings.TrimRight(t.content[:offset], characters))
	end = len(t.content) - len(strings.TrimLeft(t.content[offset:], characters))
	return start, end
}

// with returns the content with an edit made.
func (t *text) with(edit textEdit) string {
	from := t.offsetOf(edit.Range.Start)
	to := max(from, t.offsetOf(edit.Range.End))
	return t.content[:from] + edit.NewText + t.content[to:]
}
