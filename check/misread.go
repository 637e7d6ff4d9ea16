package check

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/componentconfig/componentconfig/diag"
)

// This file names the characters that can hide a file's settings from their host, and from a check, without a syntax error.

// noteLookalike points out a character that only looks like a space, a dash or a quote.
func (s *search) noteLookalike(t *text) {
	if t.file.Fault != nil {
		return
	}
	fault := t.file.Source.Lookalike()
	if fault == nil {
		return
	}
	at := t.file.Source.Position(fault.At)
	isOnItsLine := func(d diag.Diagnostic) bool { return d.Position.File == at.File && d.Position.Line == at.Line }
	isComponentsOwn := len(t.documents) > 0 && !t.hasHost
	switch {
	case isComponentsOwn && slices.ContainsFunc(s.report.Diagnostics, isOnItsLine): // the loader names the cause
	case s.report.Checked > 0:
		// It has no excerpt, since nothing tells which words of such a line are secrets.
		s.addDiagnostics(diag.List{{
			Position: at,
			Severity: diag.Warning,
			Code:     diag.Syntax,
			Message:  fault.Message,
			Hint:     fault.Hint,
		}})
	case t.mayHoldSettings() || s.mayBeHosts(t):
		s.report.addNotChecked(NotChecked{Position: at, Reason: "this may be a host's file, and " + fault.Message})
	}
}

// noteLoneReturns says so if the lines of a unit, a script or a template end in carriage returns alone.
func (s *search) noteLoneReturns(t *text) {
	content := t.whole.Text()
	if strings.Contains(content, "\n") || !strings.Contains(content, "\r") || !utf8.ValidString(content) {
		return
	}
	isPlainYAML := len(t.documents) > 0 && !t.documents[0].Root.IsText() && !s.isTemplate(t.Name)
	if !isPlainYAML && (s.report.Checked > 0 || t.mayHoldSettings() || s.mayBeHosts(t)) {
		const reason = "its lines end in a carriage return alone, so it may be read as one line; save it with LF or CRLF"
		s.report.addNotChecked(NotChecked{Position: t.whole.Position(), Reason: reason})
	}
}
