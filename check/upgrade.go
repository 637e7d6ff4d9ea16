package check

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/internal/report"
)

// This file says what an upgrade changes. A job is checked once for each release of the step, and the reports are compared.

// upgradeStep returns the releases from Options.UpgradeFrom to Options.Release, oldest first. It is nil if there is no upgrade.
func (w *Workspace) upgradeStep() ([]string, error) {
	if w.opts.UpgradeFrom == "" {
		return nil, nil
	}
	known := w.suite.Releases
	if len(known) == 0 {
		return nil, fmt.Errorf("these kinds are the same in all releases, so there is no upgrade from %s", w.opts.UpgradeFrom)
	}
	from, err := w.indexOfRelease(w.opts.UpgradeFrom)
	if err != nil {
		return nil, err
	}
	to, err := w.indexOfRelease(w.opts.Release)
	if err != nil {
		return nil, err
	}
	if from >= to {
		return nil, fmt.Errorf("an upgrade goes to a later release, and %s is not later than %s", known[to], known[from])
	}
	return known[from : to+1], nil
}

func (w *Workspace) indexOfRelease(text string) (int, error) {
	known := w.suite.Releases
	parsed, err := w.suite.parseRelease(text)
	if err != nil {
		return 0, err
	}
	if parsed.distance != 0 {
		return 0, fmt.Errorf("release %q is not known; the releases are %s to %s", text, known[0], known[len(known)-1])
	}
	return slices.Index(known, parsed.name), nil
}

// runsOfStep returns a run for each release of the upgrade, or nil if there is none.
func (w *Workspace) runsOfStep() []*run {
	var runs []*run
	for _, name := range w.step {
		runs = append(runs, &run{Workspace: w, onlyRelease: name, keepsResults: true, keepsInnerResults: true})
	}
	return runs
}

// checkEachRelease returns a job's report in each release of the upgrade.
func (r *run) checkEachRelease(ctx context.Context, j job, changed overlay) ([]*Report, error) {
	reports := make([]*Report, len(r.byRelease))
	for i, inRelease := range r.byRelease {
		var err error
		reports[i], err = inRelease.check(ctx, j, changed)
		if err != nil {
			return nil, err
		}
		// Most files of a folder hold no config, whatever the release.
		if i == 0 && reports[0].Checked == 0 && len(reports[0].Diagnostics) == 0 {
			return slices.Repeat(reports[:1], len(reports)), nil
		}
	}
	return reports, nil
}

// checkUpgrade does one job of an upgrade.
func (r *run) checkUpgrade(ctx context.Context, j job, changed overlay) (*Report, error) {
	reports, err := r.checkEachRelease(ctx, j, changed)
	if err != nil {
		return nil, err
	}
	return r.upgradeReport(reports)
}

// upgradeReport returns the newest release's report, with only the diagnostics that the upgrade brings.
func (r *run) upgradeReport(reports []*Report) (*Report, error) {
	oldest := reports[0]
	out := *reports[len(reports)-1]
	out.isUpgrade = true
	out.NotChecked = slices.Clone(out.NotChecked)
	out.Diagnostics = cutShort(newFaults(r.step, reports))
	if !r.keepsResults {
		out.Results = nil
	}

	p, err := r.policyFor(out.job.name)
	if err != nil {
		return nil, err
	}
	moved, err := changedDefaults(reports)
	if err != nil {
		return nil, err
	}
	said := sayings{}
	for _, d := range moved {
		if !p.ignores(d.Code, nil) && !out.isSilenced(d) && !said.isRepeat(d) {
			out.Diagnostics = append(out.Diagnostics, d)
		}
	}
	if len(out.texts) == 1 {
		report.SortByLine(out.Diagnostics)
	}

	var oldErrors diag.List
	for _, d := range oldest.Diagnostics {
		// Nothing is known of what an upgrade does to a file that can't be read, so it must not pass.
		hidesRest := d.Severity == diag.Error && slices.Contains([]diag.Code{diag.Unreadable, diag.Syntax, diag.TooLarge}, d.Code)
		if hidesRest {
			out.Diagnostics = append(out.Diagnostics, d)
		} else if d.Severity == diag.Error {
			oldErrors = append(oldErrors, d)
		}
	}
	if len(oldErrors) > 0 {
		const format = "it has errors in %[1]s already, which are left out here; check --kubernetes-version %[1]s shows them"
		out.addNotChecked(NotChecked{Position: oldErrors[0].Position, Reason: fmt.Sprintf(format, r.step[0])})
	}
	return &out, nil
}

// faultIdentity tells a fault of one text from others in any release. It has no message, since that may name the release.
type faultIdentity struct {
	position diag.Position
	severity diag.Severity
	code     diag.Code
	path     string
	// earlier counts the faults of the report that are the same in all else.
	earlier int
}

// identitiesOf returns the identity of each diagnostic, in order and as a set.
func identitiesOf(list diag.List) ([]faultIdentity, map[faultIdentity]bool) {
	inOrder := make([]faultIdentity, len(list))
	set := map[faultIdentity]bool{}
	for i, d := range list {
		identity := faultIdentity{position: d.Position, severity: d.Severity, code: d.Code, path: d.Path}
		for set[identity] {
			identity.earlier++
		}
		inOrder[i] = identity
		set[identity] = true
	}
	return inOrder, set
}

// newFaults returns the faults that the first report lacks, each in the words of the release that brings it.
func newFaults(releases []string, reports []*Report) diag.List {
	_, known := identitiesOf(reports[0].Diagnostics)
	_, lasting := identitiesOf(reports[len(reports)-1].Diagnostics)
	var faults diag.List
	for i, inRelease := range reports {
		identities, _ := identitiesOf(inRelease.Diagnostics)
		for k, d := range inRelease.Diagnostics {
			identity := identities[k]
			if known[identity] {
				continue
			}
			known[identity] = true
			switch {
			case lasting[identity]:
				faults = append(faults, broughtBy(releases[i], d))
			case d.Severity == diag.Error:
				// A node may skip the release, but a control plane has to pass through it.
				d.Severity = diag.Warning
				d.Message += fmt.Sprintf(" (an error on the way, in %s, and not in %s)", releases[i], releases[len(releases)-1])
				faults = append(faults, d)
			}
		}
	}
	return faults
}

// broughtBy makes a diagnostic name the release that brings it.
func broughtBy(release string, d diag.Diagnostic) diag.Diagnostic {
	if !strings.Contains(d.Message, "in "+release) {
		d.Message += " (from " + release + " on)"
	}
	if d.Code == diag.UnknownField && d.Suggestion == "" && !strings.Contains(d.Hint, "remove it") {
		d.Hint = strings.TrimPrefix(d.Hint+"; remove it", "; ")
	}
	return d
}
