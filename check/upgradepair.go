package check

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/componentconfig/componentconfig/internal/diff"
	"github.com/componentconfig/componentconfig/internal/loaded"
)

// This file compares a setup before and after a remedy, in the oldest release of an upgrade.

// resultPair is one setup before and after a remedy. After is nil if the remedy took away all that the setup had.
type resultPair struct{ before, after *Result }

// pairsOf matches the results of two reports. It is false if they aren't of the same setups.
func pairsOf(before, after []*Result, remedy remedy) ([]resultPair, bool) {
	var pairs []resultPair
	missing := len(before) - len(after)
	for _, res := range before {
		if missing > 0 && remedy.empties(res) {
			pairs = append(pairs, resultPair{before: res})
			missing--
			continue
		}
		if len(after) == 0 || res.Target.Compiled != after[0].Target.Compiled {
			return nil, false
		}
		pairs = append(pairs, resultPair{before: res, after: after[0]})
		after = after[1:]
	}
	return pairs, len(after) == 0
}

// keepsOtherFlags reports whether the command line is the same, but for what the remedy is meant to take out.
func (p resultPair) keepsOtherFlags(remedy remedy) bool {
	if p.after == nil {
		return true
	}
	others := func(res *Result) []string {
		flags := slices.Clone(res.otherWords)
		for _, flag := range res.Flags.All {
			if !remedy.touches(flag) {
				flags = append(flags, flag.Name+"="+flag.Value)
			}
		}
		// A placeholder in a flag's value may turn out as further flags.
		for _, word := range res.Setup.Flags {
			if word.Unknown {
				flags = append(flags, word.Text)
			}
		}
		return flags
	}
	return slices.Equal(others(p.before), others(p.after))
}

// effects describes the gates and the values in effect that differ.
func (p resultPair) effects(remedy remedy) ([]string, error) {
	var effects []string
	before := p.before.gates()
	// A setup with nothing in it has the default gates.
	after := cmp.Or(p.after, &Result{Target: p.before.Target}).gates()
	for _, name := range slices.Sorted(maps.Keys(after)) {
		if before != nil && before[name] != after[name] {
			effects = append(effects, fmt.Sprintf("%s: %t -> %t", name, before[name], after[name]))
		}
	}
	if p.after == nil || p.before.Config == nil || p.after.Config == nil {
		return effects, nil
	}

	changes, err := diff.Between(loaded.Of(p.before), loaded.Of(p.after))
	for _, change := range changes {
		isGate := before != nil && len(change.Path) > 0 && change.Path[0].Name == gatesField
		setBy := placeOf(p.before, change.Path).Flag
		isOfRemovedFlag := setBy != nil && setBy.Position.Flag == "--"+remedy.flag
		if !isGate && !isOfRemovedFlag {
			effects = append(effects, change.String())
		}
	}
	return effects, err
}

const dependsOnOthers = "its effect depends on files that were not checked along with this one"

// doubt says why the two results may not show all that a remedy does. It is "" if they do.
func (p resultPair) doubt(remedy remedy, isShared bool) string {
	const unknown = "its effect can't be told"
	if p.before.Config == nil || p.after != nil && p.after.Config == nil {
		return unknown + ", since the config doesn't load"
	}
	if remedy.gate == "" || !p.before.mentionsGate(remedy.gate) {
		return ""
	}
	if p.before.gates() == nil {
		return unknown + ", since the component's gates aren't known"
	}
	gate := p.before.Target.Kind.Gates(p.before).Table()[remedy.gate]
	// What is taken out may have been laid over another value. For a locked gate that
	// can't matter, unless its whole flag goes, which may have replaced one with other gates.
	losesFlag := p.after == nil || len(p.after.Flags.Get(gatesFlag)) < len(p.before.Flags.Get(gatesFlag))
	mayUncover := isShared || p.before.Setup.mayLackLayers()
	if mayUncover && losesFlag || !gate.Locked && (mayUncover || p.before.mayHaveUnseenGates()) {
		return dependsOnOthers
	}
	return ""
}
