package textedit

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/componentconfig/componentconfig/internal/tree"
)

// Each change parses the whole file again. So to change many documents, cut each out, change it, and paste them all back.

// Cut returns a copy of one document as a file of its own, in which it is document 0.
// It is false if the document can't stand alone, as when it uses an anchor of an earlier one.
func (f *File) Cut(doc int) (*File, bool) {
	first, end := f.linesOf(doc)
	piece, err := Open(f.name, []byte(f.text[f.lineStart(first):f.lineStart(end)]), f.limits)
	if err != nil || !slices.EqualFunc(piece.parsed.Documents, f.parsed.Documents[doc:doc+1], tree.Equal) {
		return nil, false
	}
	piece.newline = f.newline
	piece.linesAbove = f.linesAbove + int(first) - 1
	return piece, true
}

// Paste puts files from Cut in the places of the documents whose indexes they are listed under.
func (f *File) Paste(pieces map[int]*File) error {
	if len(pieces) == 0 {
		return nil
	}
	expected := slices.Clone(f.parsed.Documents)
	var text strings.Builder
	done := 0
	for _, doc := range slices.Sorted(maps.Keys(pieces)) {
		first, end := f.linesOf(doc)
		text.WriteString(f.text[done:f.lineStart(first)])
		text.WriteString(pieces[doc].text)
		done = f.lineStart(end)
		expected[doc] = pieces[doc].parsed.Documents[0]
	}
	text.WriteString(f.text[done:])
	if err := f.commitText(text.String(), expected); err != nil {
		return fmt.Errorf("%s can't be edited as it is written, %w; change it by hand", f.name, err)
	}
	return nil
}

// linesOf returns the line of the marker that starts a document, or else 1, and the first line that is no longer the document's.
func (l *layout) linesOf(doc int) (first, end int32) {
	isMarker := func(line int32) bool { return documentMarker().MatchString(l.source.Line(line)) }
	first = l.parsed.Documents[doc].At.Line
	end = first + 1
	for first > 1 && !isMarker(first) {
		first--
	}
	for end <= l.source.Lines() && !isMarker(end) {
		end++
	}
	return first, end
}
