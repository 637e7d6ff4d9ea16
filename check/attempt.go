package check

import (
	"slices"
	"sync"

	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/internal/diff"
	"github.com/componentconfig/componentconfig/internal/loaded"
	"github.com/componentconfig/componentconfig/internal/tree"
)

// attempt is the outcome of making some fixes in memory.
type attempt struct {
	before, after *Report
	// setups are those that the fixes are in, and setupOf gives that of each fix.
	setups  []*setupChange
	setupOf map[faultKey]*setupChange
	// followUps are the faults that the fixes brought to light, and that were mended along with them.
	followUps diag.List
	// problem says that the edits can't be made, and risk how they could do harm.
	problem error
	risk    string
}

// setupChange is one setup before and after.
type setupChange struct {
	before, after *Result
	// accepted are its fixes that earlier attempts found safe, and fresh those that this one judges.
	accepted, fresh diag.List
	// mayHaveLayers reports whether files that weren't checked may be read along with it.
	mayHaveLayers func() bool

	changes   byPath[diff.Change]
	newErrors byPath[diag.Diagnostic]
}

// newErrors returns the errors that the fixes have brought.
func (a *attempt) newErrors() diag.List {
	known := keysOf(a.before.Diagnostics)
	var errors diag.List
	for _, d := range a.after.Diagnostics {
		if d.Severity == diag.Error && !known[keyOf(d)] {
			errors = append(errors, d)
		}
	}
	return errors
}

func keysOf(faults diag.List) map[faultKey]bool {
	keys := make(map[faultKey]bool, len(faults))
	for _, d := range faults {
		keys[keyOf(d)] = true
	}
	return keys
}

// among returns the faults that have one of some keys.
func among(faults diag.List, keys map[faultKey]bool) diag.List {
	var found diag.List
	for _, d := range faults {
		if keys[keyOf(d)] {
			found = append(found, d)
		}
	}
	return found
}

// compare finds what has changed in each setup that has a fix, and a config both before and after.
func (a *attempt) compare(accepted, fresh diag.List, layered func(*Result) bool) error {
	a.setupOf = map[faultKey]*setupChange{}
	isAccepted := keysOf(accepted)
	isFresh := keysOf(fresh)
	isNewError := keysOf(a.newErrors())

	for i, after := range matchResults(a.before.Results, a.after.Results) {
		before := a.before.Results[i]
		if after == nil || before.Config == nil || after.Config == nil {
			continue
		}
		setup := &setupChange{
			before:   before,
			after:    after,
			accepted: among(before.Diagnostics, isAccepted),
			fresh:    among(before.Diagnostics, isFresh),
		}
		if len(setup.made()) == 0 {
			continue
		}
		setup.mayHaveLayers = sync.OnceValue(func() bool { return after.Setup.mayLackLayers() || layered(after) })
		changes, err := diff.Between(loaded.Of(before), loaded.Of(after))
		if err != nil {
			return err
		}
		for _, change := range changes {
			setup.changes.add(change.Path, change)
		}
		for _, d := range among(after.Diagnostics, isNewError) {
			setup.newErrors.add(tree.ParsePath(d.Path), d)
		}
		a.setups = append(a.setups, setup)
		for _, d := range setup.made() {
			a.setupOf[keyOf(d)] = setup
		}
	}
	return nil
}

// matchResults returns, for each result from before some fixes, the one that it has become, or nil.
// The two lists match in order, unless a mended header has added a setup. Then they are matched by line.
func matchResults(before, after []*Result) []*Result {
	type start struct {
		kind, file string
		line       int
	}
	startOf := func(res *Result) start {
		position := res.Setup.start()
		return start{kind: res.Setup.Kind, file: position.File, line: position.Line}
	}
	byStart := map[start]*Result{}
	for _, res := range slices.Backward(after) {
		byStart[startOf(res)] = res
	}

	matches := make([]*Result, len(before))
	for i, res := range before {
		if len(after) != len(before) {
			matches[i] = byStart[startOf(res)]
		} else if after[i].Setup.Kind == res.Setup.Kind {
			matches[i] = after[i]
		}
	}
	return matches
}

// made returns all the fixes that the attempt made in the setup.
func (c *setupChange) made() diag.List { return slices.Concat(c.accepted, c.fresh) }

// targetOf returns the path of the value that a fix brings into effect, as the mended file writes it.
func (c *setupChange) targetOf(d diag.Diagnostic) tree.Path {
	path := tree.ParsePath(d.Path)
	after := loaded.Of(c.after)
	if len(path) == 0 || d.Suggestion == "" {
		return path
	}
	renamed := slices.Clone(path)
	renamed[len(path)-1].Name = d.Suggestion
	if !isWritten(after, path) && isWritten(after, renamed) {
		path = renamed
	}
	// Changes have the paths of the main file's version, and a drop-in may be of another.
	field := after.Field(path.String())
	inMain, _ := field.Version.PathIn(field.Holder.Version, field.Path)
	return field.Holder.Prefix.Child(inMain...)
}

func isWritten(res *loaded.Result, path tree.Path) bool {
	field := res.Field(path.String())
	if !field.Found {
		return false
	}
	node := field.Holder.InFiles(field.Version, field.Path)
	// Paths are read in any letter case, and here the spelling is the point.
	return node.Exact && len(field.Path) > 0 && field.Path[len(field.Path)-1].Name == path[len(path)-1].Name
}

// effectsOf describes the changes to the value that a fix mends.
func (a *attempt) effectsOf(d diag.Diagnostic) []string {
	setup := a.setupOf[keyOf(d)]
	if setup == nil {
		return nil
	}
	var effects []string
	for _, change := range setup.changes.overlapping(setup.targetOf(d)) {
		effects = append(effects, change.String())
	}
	return effects
}

func (a *attempt) riskyFix(d diag.Diagnostic, risk string) Fix {
	return Fix{Diagnostic: d, Effects: a.effectsOf(d), Risk: risk}
}

// fixes lists the fixes that were made.
func (a *attempt) fixes(made diag.List, risks map[faultKey]string) []Fix {
	var followUps byPath[diag.Diagnostic]
	for _, d := range a.followUps {
		followUps.add(tree.ParsePath(d.Path), d)
	}
	fixes := make([]Fix, len(made))
	for i, d := range made {
		var target tree.Path // with no setup it isn't known, and any follow-up may be this fix's
		if setup := a.setupOf[keyOf(d)]; setup != nil {
			target = setup.targetOf(d)
		}
		hasFollowUp := len(followUps.overlapping(target)) > 0
		fixes[i] = Fix{Diagnostic: d, Effects: a.effectsOf(d), HasFollowUp: hasFollowUp, Risk: risks[keyOf(d)]}
	}
	return fixes
}

// sideEffects lists the changes that are to none of the values which the fixes mend.
func (a *attempt) sideEffects() []SideEffect {
	var effects []SideEffect
	listed := map[SideEffect]bool{} // a host may start several setups from one config
	for _, setup := range a.setups {
		for _, change := range setup.changesBeyond(setup.made()) {
			effect := SideEffect{Position: setup.before.Setup.start(), Effect: change.String()}
			if !listed[effect] {
				listed[effect] = true
				effects = append(effects, effect)
			}
		}
	}
	return effects
}

// changesBeyond returns the setup's changes without those to the values that some fixes mend.
func (c *setupChange) changesBeyond(fixes diag.List) []diff.Change {
	var mended byPath[faultKey]
	for _, d := range fixes {
		mended.add(c.targetOf(d), keyOf(d))
	}
	isMended := func(change diff.Change) bool { return len(mended.overlapping(change.Path)) > 0 }
	return slices.DeleteFunc(slices.Clone(c.changes.all), isMended)
}
