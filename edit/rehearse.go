package edit

import (
	"slices"

	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/internal/files"
	"github.com/componentconfig/componentconfig/internal/loaded"
	"github.com/componentconfig/componentconfig/internal/owners"
	"github.com/componentconfig/componentconfig/internal/tree"
)

// rehearse checks that the folder loads after each write, and returns its config after the last.
// The writes that are named in harmless can't break a folder that loaded before them, and are not tried.
func (a *applier) rehearse(writes []files.Change, harmless map[string]bool) (*loaded.Result, error) {
	var res *loaded.Result
	for i, write := range writes {
		isLast := i == len(writes)-1
		if harmless[write.Name] && !isLast {
			continue
		}
		var faults diag.List
		res, faults = a.load(a.folder.with(writes[:i+1]...))
		if faults.HasErrors() {
			return nil, append(faults, fileError(write.Name, diag.Conflict,
				"the folder would not load between the writing of this file and the next", "take the fields over in two steps"))
		}
	}
	return res, nil
}

// harmlessTakeovers names the owners' files whose trimming can't break the folder, if the manager's
// file is written first and they follow in order. That spares a load of the whole folder for each.
//
// To take a value out is harmless if a later file overrides it, since nothing changes in effect. Otherwise the field
// gets its final value. That is known to be valid once all the spec's CrossFields have their final values too.
// It isn't enough that the field is none of them: the kubelet lists userNamespaces, and not the maxPods that limits it.
func harmlessTakeovers(takeovers []takeover, claims map[string][]owners.Claim, config *loaded.Result) map[string]bool {
	for _, ofFile := range claims {
		// A derived value may change when another is taken out.
		if slices.ContainsFunc(ofFile, isDerived) {
			return nil
		}
	}
	isCrossField := func(c owners.Conflict) bool { return config.MayBeCrossField(c.Theirs.Written) }

	// The owners are gone through from the last. These two are about those seen so far, which are trimmed later.
	setLater := map[string]bool{}
	crossFieldIsLeft := false

	harmless := map[string]bool{}
	for _, t := range slices.Backward(takeovers) {
		crossFieldIsLeft = crossFieldIsLeft || slices.ContainsFunc(t.conflicts, isCrossField)
		harmless[t.trimmed.Name] = true
		for _, c := range t.conflicts {
			if !replacesWhole(c.Mine) || !replacesWhole(c.Theirs) {
				harmless[t.trimmed.Name] = false
				continue
			}
			field := c.Theirs.Path.String()
			isOverridden := t.isBelowManager || setLater[field]
			if !isOverridden && crossFieldIsLeft {
				harmless[t.trimmed.Name] = false
			}
			setLater[field] = true
		}
	}
	return harmless
}

// replacesWhole reports whether a claim sets a value that hides all of a lower file's. A map merges, and a null removes.
func replacesWhole(claim owners.Claim) bool {
	return claim.Node.Kind != tree.Map && claim.Node.Kind != tree.Null
}
