package check

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/gates"
)

// This file finds the flags and the feature gates whose defaults an upgrade changes.

// gates says of each feature gate whether it is on. It returns nil if that isn't known.
func (r *Result) gates() map[string]bool {
	if r.Target.Kind.Gates == nil {
		return nil
	}
	state := r.Target.Kind.Gates(r)
	if state.Table() == nil {
		return nil
	}
	isOn := make(map[string]bool, len(state.Table()))
	for name := range state.Table() {
		isOn[name] = state.On(name)
	}
	// These two are switches for other gates, and no features.
	delete(isOn, gates.AllAlpha)
	delete(isOn, gates.AllBeta)
	return isOn
}

// movedFlags returns one warning for all the flags that a whole command line lacks and whose defaults move, or none.
func movedFlags(before, after *Result) diag.List {
	defaultsOf := after.Target.Kind.FlagDefaults
	if defaultsOf == nil || !before.Flags.Complete {
		return nil
	}
	oldDefaults := defaultsOf(before)
	newDefaults := defaultsOf(after)
	var changes, pins []string
	for _, name := range slices.Sorted(maps.Keys(newDefaults)) {
		old, wasThere := oldDefaults[name]
		if wasThere && old != newDefaults[name] && len(after.Flags.Get(name)) == 0 {
			changes = append(changes, fmt.Sprintf("--%s: %s -> %s", name, old, newDefaults[name]))
			pins = append(pins, "--"+name+"="+old)
		}
	}
	if len(changes) == 0 {
		return nil
	}
	const format = "flags of %s change their defaults in %s: %s"
	return diag.List{{
		Position: after.Setup.start(),
		Message:  fmt.Sprintf(format, after.Target.Kind.Name, after.Target.Release, strings.Join(changes, "; ")),
		Hint:     "to keep what it does now, add " + strings.Join(pins, " "),
	}}
}

// movedGates returns one warning for all the gates of a setup that turn on or off, or none.
func movedGates(history []*Result) diag.List {
	last := history[len(history)-1]
	isLoneLayer := len(last.Setup.Layers) > 0 && !last.hasBase()
	if isLoneLayer {
		return nil
	}
	var parts []string
	for i := 1; i < len(history); i++ {
		before := history[i-1].gates()
		after := history[i].gates()
		if before == nil {
			continue
		}
		turned := map[bool][]string{}
		for _, name := range slices.Sorted(maps.Keys(after)) {
			if isOn := after[name]; isOn != before[name] {
				turned[isOn] = append(turned[isOn], name)
			}
		}
		if names := turned[true]; len(names) > 0 {
			parts = append(parts, history[i].Target.Release+" turns on "+strings.Join(names, ", "))
		}
		if names := turned[false]; len(names) > 0 {
			parts = append(parts, history[i].Target.Release+" turns off "+strings.Join(names, ", "))
		}
	}
	if len(parts) == 0 {
		return nil
	}
	return diag.List{{
		Position: last.Setup.start(),
		Message:  fmt.Sprintf("feature gates of %s change their defaults: %s", last.Target.Kind.Name, strings.Join(parts, "; ")),
		Hint:     "to keep one as it is, set it among the feature gates, unless it is locked",
	}}
}
