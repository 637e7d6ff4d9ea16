package lint

import (
	"cmp"
	"slices"
	"strings"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/internal/files"
)

type fixOptions struct {
	fix, diff, unsafe bool
}

// writeFixes writes the mended files and says what that does. It returns the report on the files as they then are.
func (c *checkRun) writeFixes(before *check.Report, fixes *check.Fixes, out *output) *check.Report {
	changes := make([]files.Change, len(fixes.Files))
	for i, file := range fixes.Files {
		changes[i] = files.Change{Name: file.Name, Data: file.New}
	}
	if err := files.WriteAll(changes); err != nil {
		c.say("nothing was fixed: %v", err)
		out.unwritten = true
		return before
	}
	c.sayFixes("fixed", fixes, out)
	out.fixed += len(fixes.Applied)

	// What is left was held back, so a viewer shouldn't offer it.
	for i := range fixes.After.Diagnostics {
		fixes.After.Diagnostics[i].Edits = nil
	}
	return fixes.After
}

func (c *checkRun) printPatch(report *check.Report, fixes *check.Fixes, out *output) error {
	c.sayFixes("would be fixed", fixes, out)
	for _, file := range fixes.Files {
		if file.IsConverted {
			c.say("%s: no patch is shown, since its lines may hold a secret; run --fix on a copy to see them", file.Name)
			continue
		}
		text, hidden := patch(file, report.Diagnostics)
		if hidden > 0 {
			lines := count(hidden, "line")
			c.say("%s: --fix would also change %s that may hold a secret, or can't be shown whole", file.Name, lines)
		}
		if _, err := out.w.WriteString(text); err != nil {
			return err
		}
	}
	return nil
}

// sayFixes lists each fix with its effect, and those that are held back with the reason.
func (c *checkRun) sayFixes(verb string, fixes *check.Fixes, out *output) {
	for _, fix := range inFileOrder(fixes.Applied) {
		line := placeOf(fix.Diagnostic.Position) + ": " + verb + ": " + effectOf(fix)
		if len(fix.Effects) == 0 && fix.Risk == "" && fix.Diagnostic.Severity == diag.Warning {
			line += ", which changes no value of this config"
		}
		if fix.Risk != "" {
			line += " (unsafe: " + fix.Risk + ")"
		}
		c.say("%s", line)
	}
	for _, side := range fixes.SideEffects {
		c.say("%s: %s: as a result, %s", side.Position.Source(), verb, side.Effect)
	}
	for _, fix := range inFileOrder(fixes.HeldBack) {
		place := placeOf(fix.Diagnostic.Position)
		c.say("%s: held back: %s (unsafe: %s; --unsafe-fixes applies it)", place, effectOf(fix), fix.Risk)
	}
	for _, problem := range fixes.Problems {
		c.say("%v", problem)
	}
	out.heldBack += len(fixes.HeldBack)
}

func effectOf(fix check.Fix) string {
	if len(fix.Effects) > 0 {
		return strings.Join(fix.Effects, "; ")
	}
	d := fix.Diagnostic
	what := cmp.Or(d.Path, string(d.Code))
	if d.Suggestion != "" {
		what += " is rewritten as " + d.Suggestion
	}
	return what
}

func inFileOrder(fixes []check.Fix) []check.Fix {
	return slices.SortedStableFunc(slices.Values(fixes), func(a, b check.Fix) int {
		first, second := a.Diagnostic.Position, b.Diagnostic.Position
		return cmp.Or(cmp.Compare(first.File, second.File), first.Line-second.Line)
	})
}

// keepSafeEdits takes the edits off a diagnostic if --fix would hold them back, or would make further ones with them.
// A viewer that offers the rest then does just what --fix does.
func keepSafeEdits(report *check.Report, fixes *check.Fixes) {
	type place struct {
		file, path string
		line       int
	}
	placeOf := func(d diag.Diagnostic) place {
		return place{file: d.Position.File, line: d.Position.Line, path: d.Path}
	}
	isSafe := map[place]bool{}
	for _, fix := range fixes.Applied {
		if !fix.HasFollowUp {
			isSafe[placeOf(fix.Diagnostic)] = true
		}
	}
	for i, d := range report.Diagnostics {
		if !isSafe[placeOf(d)] {
			report.Diagnostics[i].Edits = nil
		}
	}
}
