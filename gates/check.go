package gates

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/hint"
)

// Reason says what is wrong with a gate.
type Reason int

// The reasons. Needless and Outdated are warnings, and the others errors.
const (
	// Unknown is a name that the table lacks, or an unreleased gate.
	Unknown Reason = iota + 1
	// Locked is a locked gate that is set to the other value, and Needless one that is set to its own.
	Locked
	Needless
	// Outdated is a deprecated gate that is set.
	Outdated
	// Unmet is a gate that is on without one that it needs.
	Unmet
)

// Finding is a diagnostic about a gate. It has no path and no position yet.
type Finding struct {
	diag.Diagnostic
	Reason Reason
	Gate   string
	// Others are the gates that take part, and that the config sets.
	Others []string
}

func newFinding(reason Reason, name, message, advice string) Finding {
	d := diag.Diagnostic{Severity: diag.Error, Code: diag.FeatureGate, Message: message, Hint: advice}
	if reason == Needless || reason == Outdated {
		d.Severity = diag.Warning
	}
	return Finding{Diagnostic: d, Reason: reason, Gate: name}
}

// CheckEach judges each gate that is set by itself, so its findings hold for a part of a config too.
// The loader calls it and CheckNeeds. They are public for gates that come from elsewhere, such as a program with only flags.
func (s State) CheckEach() []Finding {
	if len(s.set) == 0 {
		return nil
	}
	var found []Finding
	for _, name := range slices.Sorted(maps.Keys(s.set)) {
		gate, known := s.table.Lookup(name)
		switch {
		case !known:
			willBeShown := len(found) < diag.MaxShown
			found = s.add(found, s.unknown(name, willBeShown))
		case gate.Stage == Unreleased:
			message := "the feature gate " + name + " belongs to a later version"
			found = s.add(found, newFinding(Unknown, name, message, "remove it"))
		case gate.Locked && s.keepsLocked(name, gate):
			// Here the entry has an effect.
		case gate.Locked:
			found = s.add(found, locked(name, gate, s.set[name]))
		case gate.Stage == Deprecated || gate.Deprecated != "":
			advice := cmp.Or(gate.Deprecated, "stop setting it: the release that removes the gate won't start with it")
			found = s.add(found, newFinding(Outdated, name, "the feature gate "+name+" is deprecated", advice))
		}
	}
	return found
}

// add appends a finding as the component revises it.
func (s State) add(found []Finding, finding Finding) []Finding {
	if s.revise != nil && !s.revise(&finding) {
		return found
	}
	return append(found, finding)
}

// unknown is about a name that is no gate. The search for the one that was meant is costly, so it is optional.
func (s State) unknown(name string, search bool) Finding {
	const mostToList = 12
	finding := newFinding(Unknown, name, fmt.Sprintf("unknown feature gate %q", hint.Shorten(name)), "remove it")
	if !search {
		return finding
	}
	names := s.table.Names()
	finding.Suggestion, finding.Fixable = hint.Closest(name, names)
	switch {
	case finding.Suggestion != "":
		finding.Hint = hint.DidYouMean(finding.Suggestion)
	case len(names) <= mostToList:
		finding.Hint = "the gates are " + hint.Join(names, "and")
	}
	return finding
}

func locked(name string, gate Gate, setTo bool) Finding {
	message := fmt.Sprintf("the feature gate %s is locked to %t", name, gate.Default)
	if setTo != gate.Default {
		return newFinding(Locked, name, message, "remove it")
	}
	const advice = "remove it: the release that removes the gate won't start with it"
	return newFinding(Needless, name, message+", so this has no effect", advice)
}

// CheckNeeds finds the gates that are on without another that they need. It takes the whole of a config.
func (s State) CheckNeeds() []Finding {
	if !s.changesDefaults() {
		return nil // the defaults meet their own needs
	}
	var found []Finding
	for name, gate := range s.table {
		for _, need := range gate.Needs {
			if s.On(name) && !s.On(need) {
				found = s.add(found, s.unmet(name, need))
			}
		}
	}
	slices.SortFunc(found, func(a, b Finding) int { return strings.Compare(a.Message, b.Message) })
	return found
}

func (s State) changesDefaults() bool {
	for name, on := range s.set {
		// These two are off by default, and yet turning one off changes the gates of its stage that are on.
		if on != s.table[name].Default || name == AllAlpha || name == AllBeta {
			return true
		}
	}
	return false
}

func (s State) unmet(name, need string) Finding {
	message := fmt.Sprintf("the feature gate %s is on, and needs %s, which is off", name, need)
	finding := newFinding(Unmet, name, message, fmt.Sprintf("turn %s on, or %s off", need, name))
	for _, other := range []string{need, AllAlpha, AllBeta} {
		if s.isSet(other) {
			finding.Others = append(finding.Others, other)
		}
	}
	return finding
}
