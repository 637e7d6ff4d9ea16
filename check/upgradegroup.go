package check

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/componentconfig/componentconfig/diag"
)

// This file mends an upgrade's faults in groups. Each try checks all of a file again in every
// release, so the faults that have the same remedies, in setups of their own, are tried together.

// mending is one fault on its way through an upgradeFixer.
type mending struct {
	// fault is as it was reported. Since then, fixes in earlier documents of its file have moved it by movedBy lines.
	fault   diag.Diagnostic
	movedBy int
	// document is the offset at which its document started then.
	document int

	// remedies are for the text as it is when its group is formed. So are setups, the indexes of the results that have it.
	remedies []remedy
	setups   []int
	// fix is the best so far, and outcome is the try that found it. That is nil while there is none.
	fix     Fix
	outcome *tried
}

func (m *mending) isSafe() bool { return m.outcome != nil && m.fix.Risk == "" }

// moved returns the fault at the place that it has now.
func (m *mending) moved() diag.Diagnostic {
	fault := m.fault
	fault.Position.Line += m.movedBy
	fault.Edits = slices.Clone(fault.Edits)
	for i := range fault.Edits {
		fault.Edits[i].Start.Line += m.movedBy
		fault.Edits[i].End.Line += m.movedBy
	}
	return fault
}

// follow notes how far some edits move the fault. Those in its own document come after it.
func (m *mending) follow(edits []diag.Edit) {
	line := m.fault.Position.Line + m.movedBy
	for _, edit := range edits {
		if edit.Start.File == m.fault.Position.File && edit.Start.Line < line {
			m.movedBy += strings.Count(edit.Text, "\n") - (edit.End.Line - edit.Start.Line)
		}
	}
}

// mendings returns those of the current reports' faults, from the end of each file.
func (f *upgradeFixer) mendings() []*mending {
	var all []*mending
	for _, fault := range lastFirst(mendable(newFaults(f.step, f.current), f.current)) {
		if fault.Position.Line > 0 && f.current[0].texts[fault.Position.File].source != nil {
			start, _ := f.markAt(fault.Position).document()
			all = append(all, &mending{fault: fault, document: start})
		}
	}
	return all
}

func (f *upgradeFixer) mendAll(ctx context.Context) error {
	for left := f.mendings(); len(left) > 0; {
		var group []*mending
		group, left = f.nextGroup(left)
		appliedBefore := len(f.out.Applied)
		if err := f.mend(ctx, group); err != nil {
			return err
		}
		var edits []diag.Edit
		for _, fix := range f.out.Applied[appliedBefore:] {
			edits = append(edits, fix.Diagnostic.Edits...)
		}
		for _, m := range left {
			m.follow(edits)
		}
	}
	return nil
}

// nextGroup takes the first of some mendings, and all that can be tried along with it.
// Each of those is the last that is left in its document, and shares no setup with another.
func (f *upgradeFixer) nextGroup(left []*mending) (group, rest []*mending) {
	setupsAt := f.setupsByFault()
	first := left[0]
	isTaken := map[int]bool{}
	for i, m := range left {
		fault := m.moved()
		m.setups = setupsAt[fault.Position]
		isLast := i == 0 || left[i-1].document != m.document
		isAlike := fault.Position.File == first.fault.Position.File && fault.Message == first.fault.Message
		isApart := first.setups != nil && m.setups != nil && !slices.ContainsFunc(m.setups, func(s int) bool { return isTaken[s] })
		if m != first && (!isLast || !isAlike || !isApart) {
			rest = append(rest, m)
			continue
		}

		m.remedies = slices.DeleteFunc(f.remediesFor(fault), func(r remedy) bool { return r.mayQuote && f.mustNotQuote })
		if !slices.EqualFunc(m.remedies, first.remedies, remedy.isLike) {
			rest = append(rest, m)
			continue
		}
		group = append(group, m)
		for _, setup := range m.setups {
			isTaken[setup] = true
		}
	}
	return group, rest
}

// setupsByFault gives, for the place of each fault of the newest release, the indexes of the results that have it.
// It is nil if an index may mean another setup in the oldest release.
func (f *upgradeFixer) setupsByFault() map[diag.Position][]int {
	results := f.current[len(f.current)-1].Results
	isSame := func(a, b *Result) bool { return a.Setup.Kind == b.Setup.Kind }
	if !slices.EqualFunc(f.current[0].Results, results, isSame) {
		return nil
	}
	setups := map[diag.Position][]int{}
	for i, res := range results {
		for _, d := range res.Diagnostics {
			setups[d.Position] = append(setups[d.Position], i)
		}
	}
	return setups
}

// mend applies the first safe remedy for each fault. Failing that, it holds back or applies the first that works at all.
func (f *upgradeFixer) mend(ctx context.Context, group []*mending) error {
	if err := f.findRemedies(ctx, group); err != nil {
		return err
	}
	var chosen []*mending
	for _, m := range group {
		switch {
		case m.outcome == nil:
		case m.isSafe() || f.unsafe:
			chosen = append(chosen, m)
		default:
			f.out.HeldBack = append(f.out.HeldBack, m.fix)
		}
	}
	if chosen == nil {
		return nil
	}

	reports, err := f.withFixes(ctx, chosen)
	if err != nil {
		return err
	}
	if reports == nil {
		return f.mendOneByOne(ctx, chosen)
	}
	f.current = reports
	for _, m := range chosen {
		f.out.Applied = append(f.out.Applied, m.fix)
	}
	return nil
}

// withFixes is withEdits for the fixes that were found. It checks nothing if one try has made just those.
func (f *upgradeFixer) withFixes(ctx context.Context, chosen []*mending) ([]*Report, error) {
	outcome := chosen[0].outcome
	isOfAnother := func(m *mending) bool { return m.outcome != outcome }
	if outcome.faults == len(chosen) && !slices.ContainsFunc(chosen, isOfAnother) {
		return outcome.reports, nil
	}
	var faults diag.List
	for _, m := range chosen {
		faults = append(faults, m.fix.Diagnostic)
	}
	return f.withEdits(ctx, faults)
}

// mendOneByOne is for fixes that have worked apart, and don't together.
func (f *upgradeFixer) mendOneByOne(ctx context.Context, group []*mending) error {
	for _, m := range group {
		m.outcome = nil
		if err := f.mend(ctx, []*mending{m}); err != nil {
			return err
		}
	}
	return nil
}

// findRemedies gives each fault of a group its best fix, and changes no text.
func (f *upgradeFixer) findRemedies(ctx context.Context, group []*mending) error {
	for index := range group[0].remedies {
		if err := f.offer(ctx, slices.DeleteFunc(slices.Clone(group), (*mending).isSafe), index); err != nil {
			return err
		}
	}
	return nil
}

// offer tries the remedy that has an index for all of a group. A change in a setup is blamed on
// that setup's own fault, and the others are tried again. Any other harm is searched for by halves.
func (f *upgradeFixer) offer(ctx context.Context, group []*mending, index int) error {
	if len(group) == 0 {
		return nil
	}
	var faults diag.List
	for _, m := range group {
		fault := m.fault
		fault.Edits = m.remedies[index].edits
		faults = append(faults, fault)
	}
	outcome, err := f.try(ctx, faults, group[0].remedies[index])
	if err != nil || outcome == nil && len(group) == 1 {
		return err
	}

	others := group
	if outcome != nil {
		others = f.decide(group, index, outcome)
	}
	if len(others) < len(group) {
		return f.offer(ctx, others, index)
	}
	if err := f.offer(ctx, group[:len(group)/2], index); err != nil {
		return err
	}
	return f.offer(ctx, group[len(group)/2:], index)
}

// decide notes the fix of each fault for which a try shows what the remedy does, and returns the others.
func (f *upgradeFixer) decide(group []*mending, index int, outcome *tried) (others []*mending) {
	all := slices.Concat(outcome.changes...)
	if len(group) == 1 || len(all) == 0 && outcome.warning == "" {
		for _, m := range group {
			f.noteFix(m, index, outcome, all)
		}
		return nil
	}
	for _, m := range group {
		var own []string
		for _, setup := range m.setups {
			own = append(own, outcome.changes[setup]...)
		}
		if own == nil {
			others = append(others, m)
		} else {
			f.noteFix(m, index, outcome, own)
		}
	}
	return others
}

// noteFix keeps a remedy's fix if it is the first that works, or a safe one.
func (f *upgradeFixer) noteFix(m *mending, index int, outcome *tried, changes []string) {
	remedy := m.remedies[index]
	fix := Fix{Diagnostic: m.fault, Effects: []string{remedy.what}, Risk: remedy.risk}
	fix.Diagnostic.Edits = remedy.edits
	for _, change := range changes {
		fix.Risk = cmp.Or(fix.Risk, "it changes what "+f.step[0]+" does")
		if !slices.Contains(fix.Effects, change) {
			fix.Effects = append(fix.Effects, change)
		}
	}
	fix.Risk = cmp.Or(fix.Risk, outcome.doubt, outcome.warning)
	if m.outcome == nil || fix.Risk == "" {
		m.fix = fix
		m.outcome = outcome
	}
}
