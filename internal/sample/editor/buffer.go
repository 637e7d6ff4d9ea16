package editor

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode/utf16"
)

// Position counts lines and UTF-16 code units from 0.
type Position struct {
	Line      int `json:"line"`
	Character int `json:"character"`
}

// Range is a stretch of a text.
type Range struct {
	Start Position `json:"start"`
	End   Position `json:"end"`
}

// Edit replaces a range.
type Edit struct {
	Range   Range
	NewText string
}

// Diagnostic is a fault as the editor gets it.
type Diagnostic struct {
	Range         Range
	Severity      int
	Code, Message string
}

// Action is a quick fix, or another change that the server offers.
type Action struct {
	Title, Kind string
	IsPreferred bool
	Edit        struct{ Changes map[string][]Edit }
}

// Item is a completion.
type Item struct {
	Label, FilterText string
	Tags              []int
	TextEdit          Edit
}

// Buffer is an open document.
type Buffer struct {
	*Editor
	URI, Text string
	// Version is that of its last change.
	Version int
}

// Open opens a document.
func (e *Editor) Open(uri, text string) *Buffer {
	e.t.Helper()
	e.version++
	e.Notify("textDocument/didOpen", Object{"textDocument": Object{"uri": uri, "version": e.version, "text": text}})
	return &Buffer{Editor: e, URI: uri, Text: text, Version: e.version}
}

// Set sends a whole new text.
func (b *Buffer) Set(text string) {
	b.t.Helper()
	b.Text = text
	b.change(Object{"text": text})
}

// Replace sends a change of the bytes from one offset to another.
func (b *Buffer) Replace(from, to int, text string) {
	b.t.Helper()
	where := Range{Start: PositionOf(b.Text, from), End: PositionOf(b.Text, to)}
	b.Text = b.Text[:from] + text + b.Text[to:]
	b.change(Object{"range": where, "text": text})
}

func (b *Buffer) change(change Object) {
	b.t.Helper()
	b.version++
	b.Version = b.version
	document := Object{"uri": b.URI, "version": b.Version}
	b.Notify("textDocument/didChange", Object{"textDocument": document, "contentChanges": []Object{change}})
}

// Close closes the document.
func (b *Buffer) Close() {
	b.t.Helper()
	b.Notify("textDocument/didClose", Object{"textDocument": Object{"uri": b.URI}})
}

// Published is the diagnostics of one file.
type Published struct {
	URI         string
	Version     int
	Diagnostics []Diagnostic
}

// Published returns the next diagnostics of a file, open or not.
func (e *Editor) Published(uri string) Published {
	e.t.Helper()
	var published Published
	e.Await(func(m Message) bool {
		if m.Method != "textDocument/publishDiagnostics" {
			return false
		}
		published = Published{}
		e.decode(m.Params, &published)
		return published.URI == uri
	})
	return published
}

// Diagnostics returns the next ones that are for the buffer's text as it is now.
func (b *Buffer) Diagnostics() []Diagnostic {
	b.t.Helper()
	for {
		if published := b.Published(b.URI); published.Version == b.Version {
			return published.Diagnostics
		}
	}
}

// Actions returns those for the whole text, of all kinds or of some.
func (b *Buffer) Actions(only ...string) []Action {
	b.t.Helper()
	var actions []Action
	all := Range{End: PositionOf(b.Text, len(b.Text))}
	params := Object{"textDocument": Object{"uri": b.URI}, "range": all, "context": Object{"only": only}}
	b.Ask("textDocument/codeAction", params, &actions)
	return actions
}

// Hover returns the text for an offset, or "".
func (b *Buffer) Hover(offset int) string {
	b.t.Helper()
	var hover struct{ Contents struct{ Value string } }
	b.Ask("textDocument/hover", b.at(offset), &hover)
	return hover.Contents.Value
}

// Complete returns the items for an offset.
func (b *Buffer) Complete(offset int) []Item {
	b.t.Helper()
	var items []Item
	b.Ask("textDocument/completion", b.at(offset), &items)
	return items
}

func (b *Buffer) at(offset int) Object {
	return Object{"textDocument": Object{"uri": b.URI}, "position": PositionOf(b.Text, offset)}
}

// Under returns the text in a range.
func (b *Buffer) Under(r Range) string {
	return b.Text[OffsetOf(b.Text, r.Start):OffsetOf(b.Text, r.End)]
}

var lineBreaks = regexp.MustCompile("\r\n|\r|\n")

// PositionOf returns where an offset is in a text.
func PositionOf(text string, offset int) Position {
	before := text[:offset]
	line := before[strings.LastIndexAny(before, "\r\n")+1:]
	lines := strings.Count(before, "\n") + strings.Count(before, "\r") - strings.Count(before, "\r\n")
	return Position{Line: lines, Character: len(utf16.Encode([]rune(line)))}
}

// OffsetOf is the inverse of PositionOf.
func OffsetOf(text string, p Position) int {
	start := 0
	if p.Line > 0 {
		start = lineBreaks.FindAllStringIndex(text, p.Line)[p.Line-1][1]
	}
	units := utf16.Encode([]rune(text[start:]))
	return start + len(string(utf16.Decode(units[:p.Character])))
}

// Apply returns a text with edits made.
func Apply(text string, edits ...Edit) string {
	lastFirst := func(a, b Edit) int {
		return cmp.Or(b.Range.Start.Line-a.Range.Start.Line, b.Range.Start.Character-a.Range.Start.Character)
	}
	for _, edit := range slices.SortedFunc(slices.Values(edits), lastFirst) {
		text = text[:OffsetOf(text, edit.Range.Start)] + edit.NewText + text[OffsetOf(text, edit.Range.End):]
	}
	return text
}
