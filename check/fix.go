package check

import (
	"bytes"
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/componentconfig/componentconfig/diag"
)

// Fix is the mending of one fault.
type Fix struct {
	// Diagnostic is the fault, with its edits. They are for the text as the fixes before this one left it.
	Diagnostic diag.Diagnostic
	// Effects describes each value in effect that changes, as in "maxPods: 110 -> 64". Secrets are masked.
	Effects []string
	// HasFollowUp says that the edits alone aren't enough: the value that they bring into effect had to be mended too.
	HasFollowUp bool
	// Risk says how the fix could do harm. It is empty for a safe one.
	Risk string
}

// Fixes is what [Workspace.Fix] proposes.
type Fixes struct {
	// Applied are in Files, and HeldBack are not.
	Applied, HeldBack []Fix
	// SideEffects are the further changes that follow from Applied, as those of derived defaults do.
	SideEffects []SideEffect
	// Files are those that change.
	Files []FixedFile
	// After is the report on the files as they would then be.
	After *Report
	// Problems says why a file could not be mended.
	Problems []error
}

// SideEffect is a change to a value that no fix names. The position is the start of its config.
type SideEffect struct {
	Position diag.Position
	Effect   string
}

// FixedFile is a file before and after its fixes.
type FixedFile struct {
	Name     string
	Old, New []byte
	// IsConverted says that it moves to another version of its host's format, so that no part of the change works alone.
	IsConverted bool
}

// HasFixes reports whether any diagnostic has edits. For an upgrade, it reports whether [Workspace.Fix] may find some.
func (r *Report) HasFixes() bool {
	mayBeMended := func(d diag.Diagnostic) bool { return hasEdits(d) || r.isUpgrade && d.Code != diag.ChangedDefault }
	return slices.ContainsFunc(r.Diagnostics, mayBeMended)
}

func hasEdits(d diag.Diagnostic) bool { return len(d.Edits) > 0 }

// Fix makes the edits of a report's diagnostics in memory, and writes nothing.
//
// Mending a key turns on a value that was ignored, so each fix is tried by loading the config again. Unless
// unsafe is true, one is held back if it weakens security, or if it could stop a component that starts.
func (w *Workspace) Fix(ctx context.Context, report *Report, unsafe bool) (*Fixes, error) {
	r := w.newRun()
	r.keepsResults = true
	r.keepsInnerResults = true
	if report.isUpgrade {
		return r.fixUpgrade(ctx, report, unsafe)
	}
	// The files are read again, since an earlier report's fixes may have changed one of them.
	original, err := r.check(ctx, report.job, nil)
	if err != nil {
		return nil, err
	}
	f := r.newFixer(ctx, original, unsafe)
	if err := f.mendAll(); err != nil {
		return nil, err
	}

	f.out.After = f.current
	f.out.Files = changedFiles(original, f.current)
	return &f.out, nil
}

// newFixer returns one that starts from a report, and tries each fix by doing that report's job again.
func (r *run) newFixer(ctx context.Context, report *Report, unsafe bool) *fixer {
	return &fixer{
		check:   func(changed overlay) (*Report, error) { return r.check(ctx, report.job, changed) },
		unsafe:  unsafe,
		current: report,
		decided: map[faultKey]bool{},
		layered: r.mayHaveLayers,
	}
}

// changedFiles returns the files whose texts differ between two reports. One that only the first has read is not among
// them: a fix has taken away the reason to read it, and left it as it was.
func changedFiles(original, mended *Report) []FixedFile {
	var files []FixedFile
	for _, name := range slices.Sorted(maps.Keys(original.texts)) {
		before := original.texts[name].data
		after, wasRead := mended.texts[name]
		if wasRead && !bytes.Equal(before, after.data) {
			files = append(files, FixedFile{Name: name, Old: before, New: after.data})
		}
	}
	return files
}

type fixer struct {
	check func(overlay) (*Report, error)
	// layered reports whether drop-ins that the check didn't see may be laid over a result.
	layered func(*Result) bool
	unsafe  bool

	// current is the report on the texts with the fixes so far.
	current *Report
	// decided holds the faults whose fixes have been applied, held back or refused.
	decided map[faultKey]bool
	out     Fixes
}

// faultKey tells a fault from others, while edits move the columns of its line.
type faultKey struct {
	file, path, message string
	line                int
}

func keyOf(d diag.Diagnostic) faultKey {
	return faultKey{file: d.Position.File, line: d.Position.Line, path: d.Path, message: d.Message}
}

// mendAll works in rounds, since a mended key can show that its value needs mending too.
// Errors come first: while a value can't be read, nothing shows whether the component would start.
func (f *fixer) mendAll() error {
	const mostRounds = 40
	for range mostRounds {
		batch := f.undecided(diag.Error)
		if batch == nil {
			batch = f.undecided(diag.Warning)
		}
		if batch == nil {
			break
		}
		if err := f.mend(batch); err != nil {
			return err
		}
	}
	return nil
}

func (f *fixer) undecided(severity diag.Severity) diag.List {
	var batch diag.List
	for _, d := range f.current.Diagnostics {
		if d.Severity == severity && hasEdits(d) && !f.decided[keyOf(d)] {
			batch = append(batch, d)
		}
	}
	return batch
}

// mend makes as many fixes of a batch as are safe together, and then the others if those are wanted too.
func (f *fixer) mend(batch diag.List) error {
	r := round{fixer: f}
	if err := r.offer(batch); err != nil {
		return err
	}
	risks := map[faultKey]string{}
	var risky diag.List
	for _, fix := range r.risky {
		risks[keyOf(fix.Diagnostic)] = fix.Risk
		risky = append(risky, fix.Diagnostic)
	}
	if f.unsafe {
		r.takesRisks = true
		if err := r.offer(risky); err != nil {
			return err
		}
	} else {
		f.out.HeldBack = append(f.out.HeldBack, r.risky...)
	}

	for _, d := range batch {
		f.decided[keyOf(d)] = true
	}
	if r.best != nil {
		f.out.Applied = append(f.out.Applied, r.best.fixes(r.accepted, risks)...)
		f.out.SideEffects = append(f.out.SideEffects, r.best.sideEffects()...)
		f.current = r.best.after
	}
	return nil
}

// round sorts the fixes of one batch.
type round struct {
	*fixer
	// takesRisks says that a fix is refused only if it can't be made.
	takesRisks bool

	// accepted are the fixes so far, and best is the attempt that made them all.
	accepted diag.List
	best     *attempt
	risky    []Fix
}

// offer tries a group of fixes on top of those accepted. Most groups are safe whole. Each try checks
// all the files again, so one that fails is made to tell as much as it can about which fixes are at fault.
func (r *round) offer(group diag.List) error {
	if len(group) == 0 {
		return nil
	}
	a, err := r.try(r.accepted, group)
	if err != nil {
		return err
	}
	switch {
	case a.problem == nil && (a.risk == "" || r.takesRisks):
		r.accepted = append(r.accepted, group...)
		r.best = a
		return nil
	case len(group) == 1 && a.problem != nil:
		r.addProblem(a.problem)
		return nil //nolint:nilerr // one file that can't be edited doesn't end the check
	case len(group) == 1:
		r.risky = append(r.risky, a.riskyFix(group[0], a.risk))
		return nil
	}

	found := a.blame(group)
	r.risky = append(r.risky, found.culprits...)
	first, second := found.others, found.suspects
	if len(first) == len(group) || len(second) == len(group) {
		first, second = a.halves(group)
	}
	if err := r.offer(first); err != nil {
		return err
	}
	return r.offer(second)
}

func (f *fixer) addProblem(err error) {
	if !slices.ContainsFunc(f.out.Problems, func(known error) bool { return known.Error() == err.Error() }) {
		f.out.Problems = append(f.out.Problems, err)
	}
}

// try makes some fresh fixes along with those accepted before, and judges the fresh ones.
func (f *fixer) try(accepted, fresh diag.List) (*attempt, error) {
	const mostFollowUps = 5
	a := &attempt{before: f.current, after: f.current}
	edits := slices.Concat(accepted, fresh)
	for range mostFollowUps {
		changed, err := applyEdits(a.after, edits)
		if err != nil {
			a.problem = err
			return a, nil //nolint:nilerr // one file that can't be edited doesn't end the check
		}
		a.after, err = f.check(changed)
		if err != nil {
			return nil, err
		}
		// A key that is read now may have a value in the wrong quotes. That is part of the same fix.
		edits = slices.DeleteFunc(a.newErrors(), func(d diag.Diagnostic) bool { return len(d.Edits) == 0 })
		if len(edits) == 0 {
			break
		}
		a.followUps = append(a.followUps, edits...)
	}
	for _, d := range a.newErrors() {
		if d.Code == diag.Syntax {
			a.problem = fmt.Errorf("%s would no longer parse, so it is left as it is", d.Position.File)
			return a, nil
		}
	}
	if err := a.compare(accepted, fresh, f.layered); err != nil {
		return nil, err
	}
	a.risk = a.riskOf(fresh)
	return a, nil
}
