package tree

import (
	"slices"
	"sort"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/componentconfig/componentconfig/diag"
)

// Point is a line and a column in characters, both from 1.
type Point struct{ Line, Column int32 }

// Source is the text that nodes were parsed from. It is safe for concurrent use.
type Source struct {
	Name string
	// Dir is what relative paths in the file are resolved against. If it is
	// empty they stay as they are.
	Dir string
	// Text is UTF-8 without a byte order mark.
	Text string
	JSON bool
	// Host is set for values that no file writes, and names the program that adds them.
	// They have the place of whatever in the file brings that program in.
	Host string

	findLines sync.Once
	starts    []int32

	findMilestones sync.Once
	milestoneList  []int
}

// Position returns a point as a place in the file. A nil source has no places.
func (s *Source) Position(p Point) diag.Position {
	if s == nil {
		return diag.Position{}
	}
	return diag.Position{File: s.Name, Line: int(p.Line), Column: int(p.Column)}
}

// IsHosts reports whether a source stands for values that a host adds. A nil source doesn't.
func (s *Source) IsHosts() bool { return s != nil && s.Host != "" }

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
	return int(s.lineStarts()[max(n, 1)-1])
}

// Offset returns where a point is in Text.
func (s *Source) Offset(p Point) int {
	start := s.LineStart(p.Line)
	characters := int(p.Column) - 1
	if characters <= milestoneGap {
		return s.skip(start, characters)
	}
	target := s.charactersBefore(start) + characters
	milestones := s.milestones()
	nearest := min(target/milestoneGap, len(milestones)-1)
	return s.skip(milestones[nearest], min(target-nearest*milestoneGap, milestoneGap))
}

// PointAt is the inverse of Offset. An offset outside Text is taken as its nearer end.
func (s *Source) PointAt(offset int) Point {
	offset = min(max(offset, 0), len(s.Text))
	starts := s.lineStarts()
	line := int32(sort.Search(len(starts), func(i int) bool { return int(starts[i]) > offset }))
	start := s.LineStart(line)

	var characters int
	if offset-start <= milestoneGap {
		characters = utf8.RuneCountInString(s.Text[start:offset])
	} else {
		characters = s.charactersBefore(offset) - s.charactersBefore(start)
	}
	return Point{Line: line, Column: int32(characters) + 1}
}

// skip returns the offset that is some characters after another, or Text's length.
func (s *Source) skip(offset, characters int) int {
	for range characters {
		_, size := utf8.DecodeRuneInString(s.Text[offset:])
		offset += size
	}
	return offset
}

// lineStarts returns the offset of each line.
func (s *Source) lineStarts() []int32 {
	s.findLines.Do(func() {
		s.starts = make([]int32, 1, strings.Count(s.Text, "\n")+1)
		if s.JSON || !mayHaveOtherYAMLBreaks(s.Text) {
			offset := 0
			for line := range strings.Lines(s.Text) {
				offset += len(line)
				if strings.HasSuffix(line, "\n") {
					s.starts = append(s.starts, int32(offset))
				}
			}
			return
		}
		for offset, r := range s.Text {
			if r == '\n' || isOtherYAMLBreak(r, s.Text[offset:]) {
				s.starts = append(s.starts, int32(offset+utf8.RuneLen(r)))
			}
		}
	})
	return s.starts
}

// mayHaveOtherYAMLBreaks looks for the first byte of each, which is much faster than going through the characters.
func mayHaveOtherYAMLBreaks(text string) bool {
	has := func(first byte) bool { return strings.IndexByte(text, first) >= 0 }
	return has('\r') || has("\u0085"[0]) || has("\u2028"[0])
}

// isOtherYAMLBreak reports whether r, with which rest starts, ends a line in YAML though not in JSON.
func isOtherYAMLBreak(r rune, rest string) bool {
	if r == '\r' {
		return !strings.HasPrefix(rest, "\r\n")
	}
	return r == '\u0085' || r == '\u2028' || r == '\u2029'
}

// milestoneGap is the number of characters from one milestone to the next.
const milestoneGap = 256

// milestones returns the offsets of characters 0, milestoneGap, 2*milestoneGap and so on. With them
// a place far along a very long line is found without counting from the line's start each time.
func (s *Source) milestones() []int {
	s.findMilestones.Do(func() {
		s.milestoneList = []int{0}
		for offset := s.skip(0, milestoneGap); offset < len(s.Text); offset = s.skip(offset, milestoneGap) {
			s.milestoneList = append(s.milestoneList, offset)
		}
	})
	return s.milestoneList
}

func (s *Source) charactersBefore(offset int) int {
	milestones := s.milestones()
	nearest, exact := slices.BinarySearch(milestones, offset)
	if !exact {
		nearest--
	}
	return nearest*milestoneGap + utf8.RuneCountInString(s.Text[milestones[nearest]:offset])
}
