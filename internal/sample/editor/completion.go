package editor

import (
	"slices"
	"strings"
)

// Cursor takes the sign ‸ out of a text, and returns its offset.
func Cursor(marked string) (text string, offset int) {
	before, after, _ := strings.Cut(marked, "‸")
	return before + after, len(before)
}

// Completion is one case of a test.
type Completion struct {
	// File may be empty. Text has the sign of [Cursor].
	File, Text string
	// Pick is the label of an item, and Line is what that makes of the cursor's line. With no Pick there must be no items.
	Pick, Line string
	// Lacks is a label that no item may have.
	Lacks string
}

// Expect opens a case's text, and fails the test if completion doesn't do as it says. It returns the item that was picked.
func (e *Editor) Expect(uri string, c Completion) Item {
	e.t.Helper()
	text, cursor := Cursor(c.Text)
	items := e.Open(uri, text).Complete(cursor)
	var labels []string
	for _, item := range items {
		labels = append(labels, item.Label)
	}
	if c.Pick == "" && labels == nil {
		return Item{}
	}
	i := slices.Index(labels, c.Pick)
	if i < 0 || slices.Contains(labels, c.Lacks) {
		e.t.Fatalf("want %q and not %q, got %q", c.Pick, c.Lacks, labels)
	}
	lines := lineBreaks.Split(Apply(text, items[i].TextEdit), -1)
	if got := lines[PositionOf(text, cursor).Line]; got != c.Line {
		e.t.Errorf("the line becomes %q, want %q", got, c.Line)
	}
	return items[i]
}
