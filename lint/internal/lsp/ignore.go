package lsp

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/diag"
)

const ignoreComment = "# config-lint: ignore="

// ignore offers the comment that silences a warning. Where a comment may stand depends on the formats around
// the line, so each place is tried: it must silence the warning, and change nothing else.
func (a *actions) ignore(ctx context.Context, one selected) (codeAction, bool) {
	if one.fault.Severity != diag.Warning || one.fault.Position.Line == 0 || filepath.Ext(a.name) == ".json" {
		return codeAction{}, false
	}
	text := a.text(a.name)
	for _, edit := range commentsFor(text, one.fault) {
		after, err := a.reviewWith(ctx, text.with(edit))
		if err == nil && onlySilences(a.review, after, one.fault.Code) {
			return codeAction{
				Title:       "Ignore this warning (" + diag.Printable(string(one.fault.Code)) + ")",
				Kind:        quickFix,
				Diagnostics: []diagnostic{one.shown},
				Edit:        workspaceEdit{Changes: map[string][]textEdit{a.doc.uri: {edit}}},
			}, true
		}
	}
	return codeAction{}, false
}

func (a *actions) reviewWith(ctx context.Context, content string) (*check.Review, error) {
	defer a.try(a.doc, content)()
	return a.trials.Review(ctx, a.name)
}

// commentsFor lists the ways to ask that a warning be left out, the best first.
func commentsFor(t *text, fault diag.Diagnostic) []textEdit {
	var edits []textEdit
	insert := func(offset int, added string) {
		edits = append(edits, textEdit{Range: t.spanOf(offset, offset), NewText: added})
	}
	start, end := t.lineAround(t.offsetOfPlace(fault.Position))
	aboveStart, _ := t.lineAround(max(start-1, 0))

	// A line has only one such comment, which takes several codes.
	if at := strings.LastIndex(t.content[aboveStart:end], ignoreComment); at >= 0 {
		isForThisLine := aboveStart+at >= start || strings.TrimSpace(t.content[aboveStart:aboveStart+at]) == ""
		if isForThisLine {
			insert(aboveStart+at+len(ignoreComment), string(fault.Code)+",")
		}
	}

	line := strings.TrimPrefix(t.content[start:end], byteOrderMark)
	words := strings.TrimLeft(line, " \t")
	// Under a comment, JSON would still load, but as YAML.
	if !strings.HasPrefix(words, "{") {
		indent := line[:len(line)-len(words)]
		insert(end-len(line), indent+ignoreComment+string(fault.Code)+t.lineBreak())
	}
	insert(end, " "+ignoreComment+string(fault.Code))
	return edits
}

// lineBreak returns the one that the first line ends with.
func (t *text) lineBreak() string {
	if len(t.lineStarts) == 1 {
		return "\n"
	}
	_, end := t.lineAround(0)
	return t.content[end:t.lineStarts[1]]
}

// onlySilences reports whether two reviews have the same configs and flags, and the second fewer warnings of a code.
func onlySilences(before, after *check.Review, code diag.Code) bool {
	fewer := 0
	isSame := slices.EqualFunc(before.Reports, after.Reports, func(before, after *check.Report) bool {
		ofCodeBefore, othersBefore := countFaults(before, code)
		ofCodeAfter, othersAfter := countFaults(after, code)
		fewer += ofCodeBefore - ofCodeAfter
		return othersBefore == othersAfter && slices.EqualFunc(before.Results, after.Results, haveSameSetup)
	})
	return isSame && fewer > 0
}

func countFaults(report *check.Report, code diag.Code) (ofCode, others int) {
	for _, fault := range report.Diagnostics {
		if fault.Code == code && fault.Severity == diag.Warning {
			ofCode += 1 + fault.Omitted
		} else {
			others++
		}
	}
	return ofCode, others
}

func haveSameSetup(a, b *check.Result) bool {
	isSameValue := func(a, b check.Value) bool { return a.Key() == b.Key() && a.Text() == b.Text() }
	isSameLayer := func(a, b check.Layer) bool {
		return slices.EqualFunc(slices.Collect(a.Value.All()), slices.Collect(b.Value.All()), isSameValue)
	}
	isSameWord := func(a, b check.Word) bool { return a.Text == b.Text }
	return slices.EqualFunc(a.Setup.Layers, b.Setup.Layers, isSameLayer) &&
		slices.EqualFunc(a.Setup.Flags, b.Setup.Flags, isSameWord)
}
