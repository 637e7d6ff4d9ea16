package edit

import (
	"fmt"
	"slices"
	"sync"

	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/internal/files"
	"github.com/componentconfig/componentconfig/internal/loaded"
	"github.com/componentconfig/componentconfig/internal/owners"
	"github.com/componentconfig/componentconfig/internal/report"
	"github.com/componentconfig/componentconfig/internal/source"
	"github.com/componentconfig/componentconfig/internal/tree"
)

// takeover is the taking of fields from one owner.
type takeover struct {
	conflicts []owners.Conflict
	// trimmed is the owner's file without them.
	trimmed files.Change
	// isBelowManager says that the component reads that file before the manager's.
	isBelowManager bool
}

// settleConflicts refuses the input's conflicts with other drop-ins. With Force it takes the fields from them, lowest first.
func (a *applier) settleConflicts(claims map[string][]owners.Claim) ([]takeover, error) {
	mine := owners.NewSet(claims[a.input.Name])
	firstAbove := a.folder.placeFor(a.ownFile)
	var takeovers []takeover
	var faults diag.List
	for i, other := range a.folder.Texts {
		if other.Role != source.DropIn || other.Name == a.ownFile {
			continue
		}
		conflicts := mine.Conflicts(claims[other.Name])
		if len(conflicts) == 0 {
			continue
		}
		if !a.opts.Force {
			faults = append(faults, conflictErrors(conflicts, ownerOf(a.opts.ConfigDir, other))...)
			continue
		}
		data, err := trim(other, conflicts, a.component.Catalog.Limits())
		if err != nil {
			return nil, err
		}
		trimmed := files.Change{Name: other.Name, Data: data}
		takeovers = append(takeovers, takeover{conflicts: conflicts, trimmed: trimmed, isBelowManager: i < firstAbove})
	}
	if faults != nil {
		report.SortByLine(faults)
		return nil, faults
	}
	return takeovers, nil
}

// checkTakeovers refuses to take more from an owner than its conflicts. In a file of another version than the main file,
// the text that a value was converted from may stand for other values too, as when a map there is a list here.
func checkTakeovers(takeovers []takeover, claims map[string][]owners.Claim, settled *loaded.Result) error {
	claimsAfter := sync.OnceValue(func() map[string][]owners.Claim { return owners.Claims(settled) })
	for _, t := range takeovers {
		name := t.trimmed.Name
		if !slices.ContainsFunc(claims[name], isDerived) {
			continue
		}
		if !owners.ChangedBeyond(t.conflicts, claims[name], claimsAfter()[name]) {
			continue
		}
		theirs := t.conflicts[0].Theirs
		return diag.List{{
			Position: theirs.Node.Position(),
			Severity: diag.Error,
			Code:     diag.Conflict,
			Path:     theirs.Name,
			Message:  theirs.Name + " can't be taken out of this file without changing what else it sets",
			Hint:     `take it out by hand, or move the file to the main file's version with "config-lint migrate"`,
		}}
	}
	return nil
}

// isDerived reports whether a claim's value was made from another, by a conversion or an alias.
func isDerived(claim owners.Claim) bool { return claim.Node.Shared }

func conflictErrors(conflicts []owners.Conflict, owner string) diag.List {
	var faults diag.List
	for _, c := range conflicts {
		faults = append(faults, diag.Diagnostic{
			Position: c.Mine.Node.Position(),
			Severity: diag.Error,
			Code:     diag.Conflict,
			Path:     c.Mine.Name,
			Message:  fmt.Sprintf("%s is owned by %q, with another value", c.Theirs.Name, owner),
			Hint:     "leave it out, give it the same value to share it, or take it over with --force-conflicts",
			Related:  []diag.Related{{Position: c.Theirs.Node.Position(), Message: "the owner sets it here"}},
		})
	}
	return faults
}

// overridden warns of each applied value that loses to a later file with no conflict.
func (a *applier) overridden(settled *loaded.Result, claims map[string][]owners.Claim) diag.List {
	var warnings diag.List
	mine := claims[a.input.Name]
	// The instance file owns nothing, and has the last word.
	for _, c := range owners.NewSet(mine).Conflicts(claims[a.opts.InstanceConfig]) {
		warnings = append(warnings, overriddenWarning(c.Mine, c.Theirs.Node.Position()))
	}
	type field struct{ file, name string }
	isClaimed := map[field]bool{}
	for file, ofFile := range claims {
		for _, claim := range ofFile {
			isClaimed[field{file: file, name: claim.Name}] = true
		}
	}
	// The kubelet takes a drop-in's key in the wrong letter case, which wins without being a claim.
	for _, claim := range mine {
		if claim.Node.Kind == tree.Null || claim.Node.Kind == tree.Map {
			continue // another file may rightly have the last word within it
		}
		origin, _ := settled.Origin(claim.Name)
		if !origin.IsDefault() && !isClaimed[field{file: origin.Position.File, name: claim.Name}] {
			warnings = append(warnings, overriddenWarning(claim, origin.Position))
		}
	}
	return warnings
}

func overriddenWarning(claim owners.Claim, winner diag.Position) diag.Diagnostic {
	return diag.Diagnostic{
		Position: claim.Node.Position(),
		Severity: diag.Warning,
		Code:     diag.Overridden,
		Path:     claim.Name,
		Message:  fmt.Sprintf("%s is applied, but %s is read later and overrides it", claim.Name, winner.File),
		Hint:     "remove it from that file",
		Related:  []diag.Related{{Position: winner, Message: "this is what takes effect"}},
	}
}
