package lsp

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/diag"
)

// mostFaults is how many diagnostics of a selection get actions. Each action is tried by checking the file again.
const mostFaults = 20

// actions gathers those for one request.
type actions struct {
	*converter
	doc    document
	review *check.Review
	// proposals holds what "config-lint --fix" would do for each report, once that has been needed.
	proposals map[*check.Report]*check.Fixes
}

// selected is a diagnostic that the user asks about.
type selected struct {
	report *check.Report
	fault  diag.Diagnostic
	shown  diagnostic
}

func (s *server) codeActions(ctx context.Context, params codeActionParams) ([]codeAction, error) {
	list := []codeAction{}
	doc, isOpen, err := s.documentOf(params.documentParams)
	if !isOpen {
		return list, err
	}
	review, err := s.trials.Review(ctx, doc.name)
	if err != nil {
		return list, nil //nolint:nilerr // the check for diagnostics has said so
	}
	a := &actions{converter: s.newConverter(doc.name, review.Texts), doc: doc, review: review}
	a.proposals = map[*check.Report]*check.Fixes{}

	only := params.Context.Only
	var fixes, ignores []codeAction
	if wants(only, quickFix) {
		for _, one := range a.within(params.Range) {
			if action, ok := a.fix(ctx, one); ok {
				fixes = append(fixes, action)
			}
			if action, ok := a.ignore(ctx, one); ok {
				ignores = append(ignores, action)
			}
		}
	}
	list = append(list, fixes...)
	// Editors ask at each move of the cursor, so unless this is asked for by name, it comes only along with a fix.
	if wants(only, fixAll) && (len(only) > 0 || len(fixes) > 0) {
		if action, ok := a.fixAll(ctx); ok {
			list = append(list, action)
		}
	}
	return append(list, ignores...), nil
}

// wants reports whether a request is for a kind of action. A kind stands for those under it, as "source" does.
func wants(only []string, kind string) bool {
	covers := func(wanted string) bool { return wanted == kind || strings.HasPrefix(kind, wanted+".") }
	return len(only) == 0 || slices.ContainsFunc(only, covers)
}

// within returns the document's diagnostics on the lines of a selection. The cursor is seldom right on the fault.
func (a *actions) within(selection span) []selected {
	var found []selected
	for _, report := range a.review.Reports {
		for _, fault := range report.Diagnostics {
			name, shown := a.diagnostic(fault)
			isOnLines := shown.Range.Start.Line <= selection.End.Line && selection.Start.Line <= shown.Range.End.Line
			if name != a.name || !isOnLines || len(found) == mostFaults {
				continue
			}
			isSame := func(other selected) bool {
				return other.shown.Range == shown.Range && other.shown.Message == shown.Message
			}
			if !slices.ContainsFunc(found, isSame) {
				found = append(found, selected{report: report, fault: fault, shown: shown})
			}
		}
	}
	return found
}

func (a *actions) fix(ctx context.Context, one selected) (codeAction, bool) {
	fix, files, err := a.trials.FixOne(ctx, one.report, one.fault)
	if err != nil {
		return codeAction{}, false
	}
	// Mending the errors first, as the command line does, can show a risk that this fix alone doesn't.
	for _, heldBack := range a.proposal(ctx, one.report).HeldBack {
		if isSameFault(heldBack.Diagnostic, one.fault) {
			fix.Risk = heldBack.Risk
		}
	}
	return codeAction{
		Title:       titleOf(fix),
		Kind:        quickFix,
		Diagnostics: []diagnostic{one.shown},
		IsPreferred: fix.Risk == "",
		Edit:        a.editOf(files),
	}, true
}

// isSameFault leaves out the column, which an earlier fix on the line may have moved.
func isSameFault(a, b diag.Diagnostic) bool {
	return a.Position.File == b.Position.File && a.Position.Line == b.Position.Line && a.Path == b.Path && a.Code == b.Code
}

func titleOf(fix check.Fix) string {
	title := "Fix " + cmp.Or(fix.Diagnostic.Path, string(fix.Diagnostic.Code))
	if fix.Diagnostic.Suggestion != "" {
		title = "Change to " + fix.Diagnostic.Suggestion
	}
	const mostEffects = 3
	if len(fix.Effects) > mostEffects {
		fix.Effects = append(fix.Effects[:mostEffects:mostEffects], "…")
	}
	if len(fix.Effects) > 0 {
		title += " (" + strings.Join(fix.Effects, "; ") + ")"
	}
	// A menu cuts a long title short, so the warning comes first.
	if fix.Risk != "" {
		title = "[unsafe] " + title + ": " + fix.Risk
	}
	return diag.Printable(title)
}

// fixAll has just what "config-lint --fix" would do with the document's stack.
func (a *actions) fixAll(ctx context.Context) (codeAction, bool) {
	isDocument := func(file check.FixedFile) bool { return absolute(file.Name) == a.name }
	for _, report := range a.review.Reports {
		files := a.proposal(ctx, report).Files
		if !slices.ContainsFunc(files, isDocument) {
			continue
		}
		title := "Apply all safe fixes"
		if len(files) > 1 {
			title += ", also in the other files of this stack"
		}
		return codeAction{Title: title, Kind: fixAll, Edit: a.editOf(files)}, true
	}
	return codeAction{}, false
}

func (a *actions) proposal(ctx context.Context, report *check.Report) *check.Fixes {
	if a.proposals[report] != nil {
		return a.proposals[report]
	}
	a.proposals[report] = new(check.Fixes)
	if report.HasFixes() {
		if fixes, err := a.trials.Fix(ctx, report, false); err == nil {
			a.proposals[report] = fixes
		}
	}
	return a.proposals[report]
}

func (a *actions) editOf(files []check.FixedFile) workspaceEdit {
	changes := map[string][]textEdit{}
	for _, file := range files {
		name := absolute(file.Name)
		changes[a.documents.uriOf(name)] = a.text(name).editsTo(a.asInEditor(name, file.New))
	}
	return workspaceEdit{Changes: changes}
}
