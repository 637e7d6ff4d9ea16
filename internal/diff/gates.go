package diff

import (
	"slices"

	"github.com/componentconfig/componentconfig/internal/loaded"
	"github.com/componentconfig/componentconfig/internal/tree"
)

// judgeGate says what a change does if it is of an entry in the map of feature gates, and leaves any other alone.
// What counts is the gates that the entry turns on or off: none if it only writes out a default, and many for AllAlpha.
// The path is the change's in the component's own version.
func (c *Change) judgeGate(before, after *loaded.Result, path tree.Path) {
	owner := after.Component
	entry, isEntry := owner.Gates.NameAt(owner.Config, path)
	if !isEntry || before.Gates == nil || after.Gates == nil {
		return
	}
	gatesMap := path[:len(path)-1]
	turnsAny := false
	allAreLive := true
	for _, gate := range owner.Gates.List() {
		decides := before.Gates.SetBy(gate.Name) == entry || after.Gates.SetBy(gate.Name) == entry
		if !decides || gate.SetsOthers || before.Gates.On(gate.Name) == after.Gates.On(gate.Name) {
			continue
		}
		turnsAny = true
		step := path[len(path)-1]
		step.Name = gate.Name
		allAreLive = allAreLive && owner.IsLive(gatesMap.Child(step))
	}
	c.Idle = !turnsAny
	c.Live = c.Live || allAreLive
}

// GatesAlike returns the entries of the feature gates that some configs write out, and that all have on or all have off.
func GatesAlike(configs []Config) []string {
	lacksGates := func(config Config) bool { return config.Gates == nil || config.Component.Gates == nil }
	if slices.ContainsFunc(configs, lacksGates) {
		return nil
	}
	first := configs[0]
	var entries []string
	for _, gate := range first.Component.Gates.List() {
		writesIt := func(config Config) bool { return config.Gates.SetBy(gate.Name) == gate.Name }
		differs := func(config Config) bool { return config.Gates.On(gate.Name) != first.Gates.On(gate.Name) }
		if !gate.SetsOthers && slices.ContainsFunc(configs, writesIt) && !slices.ContainsFunc(configs, differs) {
			entries = append(entries, first.Component.Gates.Entry(gate.Name))
		}
	}
	return entries
}
