package check

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/componentconfig/componentconfig/diag"
)

// This file tries the remedies for an upgrade's faults. One is safe if the oldest release does
// just what it did before, and no release of the step has a new error.

// upgradeFixer mends the files of one job.
type upgradeFixer struct {
	*run
	job    job
	unsafe bool
	// mustNotQuote rules out the remedies whose edits may repeat a part of a file.
	mustNotQuote bool
	// current holds a report for each release, on the texts with the fixes so far.
	current []*Report
	// converted names the files that have had a [Conversion].
	converted []string
	out       Fixes
}

// fixUpgrade is [Workspace.Fix] for an upgrade.
func (r *run) fixUpgrade(ctx context.Context, report *Report, unsafe bool) (*Fixes, error) {
	original, err := r.checkEachRelease(ctx, report.job, nil)
	if err != nil {
		return nil, err
	}
	f := &upgradeFixer{run: r, job: report.job, unsafe: unsafe, current: original}
	if err := f.mendAll(ctx); err != nil {
		return nil, err
	}
	// A conversion comes last, since it changes lines all over its file.
	if err := f.convertAll(ctx); err != nil {
		return nil, err
	}

	f.out.After, err = r.upgradeReport(f.current)
	if err != nil {
		return nil, err
	}
	given := givenOnce{}
	maps.Copy(given, report.givenElsewhere)
	given.dropFrom(f.out.After)
	f.out.Files = changedFiles(original[0], f.current[0])
	for i, file := range f.out.Files {
		f.out.Files[i].IsConverted = slices.Contains(f.converted, file.Name)
	}
	return &f.out, nil
}

// AddUpgradeEdits gives each diagnostic of an upgrade's report the edits of its safe fix, and takes off any others.
// Unlike those of [Workspace.Fix], each is tried on the files as they are, so a viewer can offer it by itself.
// They repeat nothing of the files.
func (w *Workspace) AddUpgradeEdits(ctx context.Context, report *Report) error {
	if !report.isUpgrade {
		return nil
	}
	r := w.newRun()
	original, err := r.checkEachRelease(ctx, report.job, nil)
	if err != nil {
		return err
	}
	editsAt := map[diag.Position][]diag.Edit{}
	f := &upgradeFixer{run: r, job: report.job, current: original, mustNotQuote: true}
	for left := f.mendings(); len(left) > 0; {
		var group []*mending
		group, left = f.nextGroup(left)
		if err := f.findRemedies(ctx, group); err != nil {
			return err
		}
		for _, m := range group {
			if m.isSafe() {
				editsAt[m.fault.Position] = m.fix.Diagnostic.Edits
			}
		}
	}
	for i, d := range report.Diagnostics {
		report.Diagnostics[i].Edits = nil
		if d.Code != diag.ChangedDefault {
			report.Diagnostics[i].Edits = editsAt[d.Position]
			delete(editsAt, d.Position) // a second fault of the place goes away with the first
		}
	}
	return nil
}

// mendable leaves out the faults that the last release doesn't have, and those at a place that the first one refuses.
// What is written there is meant for a later release, and to take it out would lose it.
func mendable(faults diag.List, reports []*Report) diag.List {
	isWorthMending := map[diag.Position]bool{}
	for _, d := range reports[len(reports)-1].Diagnostics {
		isWorthMending[d.Position] = true
	}
	for _, d := range reports[0].Diagnostics {
		if d.Severity == diag.Error {
			isWorthMending[d.Position] = false
		}
	}
	return slices.DeleteFunc(faults, func(d diag.Diagnostic) bool { return !isWorthMending[d.Position] })
}

// lastFirst returns one fault for each place, from the end of each file, so that a fix moves none that are yet to come.
func lastFirst(faults diag.List) diag.List {
	order := func(a, b diag.Diagnostic) int {
		first, second := a.Position, b.Position
		return cmp.Or(cmp.Compare(first.File, second.File), second.Line-first.Line, second.Column-first.Column)
	}
	slices.SortStableFunc(faults, order)
	return slices.CompactFunc(faults, func(a, b diag.Diagnostic) bool { return order(a, b) == 0 })
}

// tried is the outcome of a remedy that brings no error.
type tried struct {
	// faults counts those that it was made for.
	faults  int
	reports []*Report
	// changes describes what differs in the oldest release, for each setup by its index among the results.
	changes [][]string
	// warning is one that it brings, and doubt says why the changes may not be all. Each is a risk, or "".
	warning, doubt string
}

// withEdits checks the files with the edits of some faults made. It returns nil if that brings an error.
func (f *upgradeFixer) withEdits(ctx context.Context, faults diag.List) ([]*Report, error) {
	changed, err := applyEdits(f.current[0], faults)
	if err != nil {
		// A group is split, and the fault that is to blame then comes here alone.
		if len(faults) == 1 {
			f.out.Problems = append(f.out.Problems, err)
		}
		return nil, nil // one file that can't be edited doesn't end the check
	}
	reports, err := f.checkEachRelease(ctx, f.job, changed)
	if err != nil {
		return nil, err
	}
	for i, after := range reports {
		if gained(f.current[i].Diagnostics, after.Diagnostics).HasErrors() {
			return nil, nil
		}
	}
	return reports, nil
}

// try makes the same remedy for some faults of one file, which have its edits.
// It returns nil if that is no use, even as an unsafe fix.
func (f *upgradeFixer) try(ctx context.Context, faults diag.List, remedy remedy) (*tried, error) {
	reports, err := f.withEdits(ctx, faults)
	if reports == nil {
		return nil, err
	}
	before, after := f.current[0], reports[0]
	// Where no setup was judged, nothing shows what an edit does. Only a host's own word counts then.
	if len(before.Results) == 0 && !remedy.isConversion {
		return nil, nil
	}
	pairs, areSame := pairsOf(before.Results, after.Results, remedy)
	if !areSame {
		return nil, nil
	}

	outcome := &tried{faults: len(faults), reports: reports}
	isShared := f.isInSeveralStacks(faults[0].Position.File)
	for _, pair := range pairs {
		if !pair.keepsOtherFlags(remedy) {
			return nil, nil
		}
		effects, err := pair.effects(remedy)
		if err != nil {
			return nil, err
		}
		outcome.changes = append(outcome.changes, effects)
		outcome.doubt = cmp.Or(outcome.doubt, pair.doubt(remedy, isShared))
	}
	if warnings := gained(before.Diagnostics, after.Diagnostics); len(warnings) > 0 {
		outcome.warning = "it brings a warning in " + f.step[0] + ": " + warnings[0].Message
	}
	return outcome, nil
}

func (f *upgradeFixer) isInSeveralStacks(name string) bool {
	p, err := f.projectOf(name)
	return err == nil && len(p.stacksWith(f.absolute(name))) > 1
}

// gained returns the diagnostics that an edit has brought, wherever it has moved the others.
func gained(before, after diag.List) diag.List {
	type wording struct {
		severity      diag.Severity
		file, message string
	}
	wordingOf := func(d diag.Diagnostic) wording {
		return wording{severity: d.Severity, file: d.Position.File, message: d.Message}
	}
	left := map[wording]int{}
	for _, d := range before {
		left[wordingOf(d)]++
	}
	var fresh diag.List
	for _, d := range after {
		left[wordingOf(d)]--
		if left[wordingOf(d)] < 0 {
			fresh = append(fresh, d)
		}
	}
	return fresh
}
