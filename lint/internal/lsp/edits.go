package lsp

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// editsTo returns the edits that turn the text into another. They are small, so that the cursor stays where it is.
func (t *text) editsTo(content string) []textEdit {
	oldLines := slices.Collect(strings.Lines(t.content))
	newLines := slices.Collect(strings.Lines(content))
	if len(oldLines) != len(newLines) {
		return []textEdit{t.replace(0, t.content, content)}
	}
	var edits []textEdit
	offset := 0
	for i, line := range oldLines {
		if line != newLines[i] {
			edits = append(edits, t.replace(offset, line, newLines[i]))
		}
		offset += len(line)
	}
	return edits
}

// replace returns the edit that turns the stretch at an offset into another, less what the two start and end with.
func (t *text) replace(offset int, before, after string) textEdit {
	// No position lies within a character, or within "\r\n".
	canCut := func(i int) bool {
		return i == len(before) || utf8.RuneStart(before[i]) && !strings.HasSuffix(before[:i+1], "\r\n")
	}
	shorter := min(len(before), len(after))

	head := 0
	for head < shorter && before[head] == after[head] {
		head++
	}
	for head > 0 && !canCut(head) {
		head--
	}
	tail := 0
	for head+tail < shorter && before[len(before)-1-tail] == after[len(after)-1-tail] {
		tail++
	}
	for tail > 0 && !canCut(len(before)-tail) {
		tail--
	}
	return textEdit{Range: t.spanOf(offset+head, offset+len(before)-tail), NewText: after[head : len(after)-tail]}
}
