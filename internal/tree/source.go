package tree

import (
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/componentconfig/componentconfig/diag"
)

// Source is the text that nodes were parsed from.
type Source struct {
	Name string
	// Dir is what relative paths in the file are resolved against. If it is
	// empty they stay as they are.
	Dir string
	// Text is UTF-8 without a byte order mark.
	Text string
	JSON bool

	index  sync.Once
	starts []int
}

// Position returns a point as a place in the file. A nil source has no places.
func (s *Source) Position(p Point) diag.Position {
	if s == nil {
		return diag.Position{}
	}
	return diag.Position{File: s.Name, Line: int(p.Line), Column: int(p.Column)}
}

// lineStarts counts lines as the parser does: YAML has more line breaks than JSON.
func (s *Source) lineStarts() []int {
	s.index.Do(func() {
		s.starts = append(make([]int, 0, strings.Count(s.Text, "\n")+1), 0)
		for i, r := range s.Text {
			yamlBreak := r == '\u0085' || r == '\u2028' || r == '\u2029' || r == '\r' && !strings.HasPrefix(s.Text[i:], "\r\n")
			if r == '\n' || yamlBreak && !s.JSON {
				s.starts = append(s.starts, i+utf8.RuneLen(r))
			}
		}
	})
	return s.starts
}

// Lines returns the number of lines. The empty one after a final line break counts.
func (s *Source) Lines() int32 { return int32(len(s.lineStarts())) }

// Line returns a line without its line break, or "" if there is no such line.
func (s *Source) Line(n int32) string {
	if n < 1 || n > s.Lines() {
		return ""
	}
	return strings.TrimRight(s.Text[s.LineStart(n):s.LineStart(n+1)], "\r\n\u0085\u2028\u2029")
}

// LineStart returns the offset of a line in Text, or Text's length past the last line.
func (s *Source) LineStart(n int32) int {
	if n > s.Lines() {
		return len(s.Text)
	}
	return s.starts[max(n, 1)-1]
}

// Offset returns where a point is in Text.
func (s *Source) Offset(p Point) int {
	offset := s.LineStart(p.Line)
	for range p.Column - 1 {
		_, size := utf8.DecodeRuneInString(s.Text[offset:])
		offset += size
	}
	return offset
}

// pointAt is the inverse of Offset.
func (s *Source) pointAt(offset int) Point {
	line := int32(1)
	for line < s.Lines() && s.LineStart(line+1) <= offset {
		line++
	}
	return Point{line, int32(utf8.RuneCountInString(s.Text[s.LineStart(line):offset])) + 1}
}
