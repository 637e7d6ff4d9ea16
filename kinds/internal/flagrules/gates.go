package flagrules

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/gates"
	"github.com/componentconfig/componentconfig/kinds/internal/release"
)

const gatesFlag = "feature-gates"

// Gates is the feature gates of a component whose config has no field for them.
type Gates struct {
	checker Checker
	gates   release.Gates
	// entries holds the one that sets each gate, by its name.
	entries map[string]Item
	// isEmulated says that the component may act as another release, whose gates are at other stages.
	isEmulated bool
}

// CheckGates checks --feature-gates, and returns what it sets.
func (c Checker) CheckGates() Gates {
	g := Gates{checker: c, entries: map[string]Item{}, isEmulated: c.MayEmulate()}
	set := map[string]bool{}
	for _, entry := range c.withoutComponents(c.Entries(gatesFlag)) {
		isOn, err := strconv.ParseBool(entry.Value)
		if err != nil {
			c.InvalidItem(entry, "a gate is set as Name=true or Name=false")
			continue
		}
		set[entry.Key] = isOn
		g.entries[entry.Key] = entry
	}
	g.gates = c.Command.Release.With(set)

	for _, finding := range g.gates.CheckEach() {
		_, exists := c.Command.Release.Gates[finding.Gate]
		if !exists || !g.isEmulated {
			g.report(finding)
		}
	}
	if c.HasAllItems(gatesFlag) && !g.isEmulated {
		for _, finding := range g.gates.CheckNeeds() {
			g.report(finding)
		}
	}
	return g
}

// withoutComponents takes "kube:" off the gates' names, in the releases where a gate can name its component.
func (c Checker) withoutComponents(entries []Item) []Item {
	if c.Command.Flags[gatesFlag].Type != "colonSeparatedMultimapStringString" {
		return entries
	}
	var kept []Item
	var firstHasComponent bool
	for _, entry := range entries {
		if strings.TrimSpace(entry.Text) == "" {
			continue // this type of flag trims an item before it drops the empty ones
		}
		component, gate, hasComponent := strings.Cut(entry.Key, ":")
		component = strings.TrimSpace(component)
		if hasComponent {
			entry.Key = strings.TrimSpace(gate)
			hasComponent = component != ""
		}
		if len(kept) == 0 {
			firstHasComponent = hasComponent
		}
		switch {
		case hasComponent && component != "kube":
			c.InvalidItem(entry, `a gate is set as Name=true, with nothing but "kube:" before it`)
		case hasComponent != firstHasComponent:
			c.InvalidItem(entry, `either all gates have "kube:" before them, or none`, kept[0].Flag)
		default:
			kept = append(kept, entry)
		}
	}
	return kept
}

// report puts a finding on the first of its gates that a flag sets.
func (g Gates) report(finding gates.Finding) {
	var involved []Item
	for _, name := range slices.Concat([]string{finding.Gate}, finding.Others) {
		if entry, isSet := g.entries[name]; isSet {
			involved = append(involved, entry)
		}
	}
	if len(involved) == 0 {
		return
	}
	var related []check.Flag
	for _, other := range involved[1:] {
		related = append(related, other.Flag)
	}
	g.checker.Report(involved[0].Flag, involved[0].Key, finding.Diagnostic, related...)
}

// isCertain reports whether it is known if a gate is on.
func (g Gates) isCertain(name string) bool {
	_, isSet := g.entries[name]
	return isSet || g.checker.HasAllItems(gatesFlag) && !g.isEmulated
}

// IsOff reports whether a gate is certain to be off.
func (g Gates) IsOff(name string) bool { return g.isCertain(name) && !g.gates.On(name) }

// TurnedOn returns the entry that turns on a gate by name, if the gate is off by default.
func (g Gates) TurnedOn(name string) (Item, bool) {
	entry, isSet := g.entries[name]
	isOn, _ := strconv.ParseBool(entry.Value) // only an entry that parses is kept
	return entry, isSet && isOn && !g.isEmulated && !g.checker.Command.Release.Gates[name].Default
}

// Needs refuses a gate that is on while another is off, for a rule that is the program's own and not in the release's table.
func (g Gates) Needs(name, needed string) {
	_, exists := g.checker.Command.Release.Gates[name] // one that is gone counts as on
	if exists && g.isCertain(name) && g.gates.On(name) && g.IsOff(needed) {
		g.report(gates.Finding{Gate: name, Others: []string{needed}, Diagnostic: diag.Diagnostic{
			Code:    diag.FeatureGate,
			Message: fmt.Sprintf("the feature gate %s is on, and needs %s, which is off", name, needed),
			Hint:    "turn on both, or neither",
		}})
	}
}

// Gated refuses flags that are in use while their feature gate is off.
func (g Gates) Gated(gate string, names ...string) {
	for _, name := range names {
		flag, isFilled := g.checker.Filled(name)
		if isFilled && g.IsOff(gate) {
			g.refuse(flag, gate)
		}
	}
}

func (g Gates) refuse(flag check.Flag, gate string) {
	var related []check.Flag
	if entry, isSet := g.entries[gate]; isSet {
		related = append(related, entry.Flag)
	}
	g.checker.Report(flag, "", diag.Diagnostic{
		Code:    diag.FeatureGate,
		Message: fmt.Sprintf("--%s needs the feature gate %s, which is off", flag.Name, gate),
		Hint:    "turn the gate on, or remove the flag",
	}, related...)
}
