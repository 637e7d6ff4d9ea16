package describe

import (
	"cmp"
	"fmt"
	"strconv"

	"github.com/componentconfig/componentconfig/internal/component"
)

// Gates lists the feature gates that the program takes, by name.
func (k *Kind) Gates() []Entry { return k.gates() }

// GatesFlag returns the name of the flag that sets them, if the program has it.
func (k *Kind) GatesFlag() string {
	const usual = "feature-gates"
	if k.Component == nil || k.Component.Gates == nil {
		return usual
	}
	return cmp.Or(k.Component.Gates.Flag, usual)
}

// Gate returns one by its name.
func (k *Kind) Gate(name string) (Entry, bool) { return named(k.gates(), name) }

// ResolveGate is Gate with an error. For a gate that only other releases have, that is an [*AbsentError].
func (k *Kind) ResolveGate(name string) (Entry, error) {
	if gate, isGate := k.Gate(name); isGate {
		return gate, nil
	}
	if releases := k.releasesOfGate(name); releases != "" {
		return Entry{}, &AbsentError{Name: name, Reason: "this release has no such feature gate", Releases: releases}
	}
	return Entry{}, withClosest(fmt.Errorf("unknown feature gate %q", name), name, namesOf(k.gates()))
}

func (k *Kind) releasesOfGate(name string) string {
	return k.releasesWith(func(other *Kind) bool {
		_, hasGate := other.Gate(name)
		return hasGate
	})
}

func (k *Kind) listGates() []Entry {
	var gates []component.Gate
	if k.Component != nil && k.Component.Gates != nil {
		gates = k.Component.Gates.List()
	} else {
		gates = k.command().Gates
	}

	entries := make([]Entry, len(gates))
	for i, gate := range gates {
		entries[i] = Entry{
			Name:        gate.Name,
			Description: cmp.Or(k.descriptionOfGateKey(gate.Name), gate.Description),
			Default:     strconv.FormatBool(gate.Default),
			Deprecated:  gate.Deprecated,
			Needs:       gate.Needs,
			Stage:       gate.Stage,
			Locked:      gate.Locked,
			releases:    func() string { return cmp.Or(gate.Releases, k.releasesOfGate(gate.Name)) },
		}
	}
	return entries
}

// descriptionOfGateKey returns what the component's Docs say of a gate as a key of the map that sets them, or "".
func (k *Kind) descriptionOfGateKey(name string) string {
	if k.Component == nil || k.Component.Gates == nil {
		return ""
	}
	return k.docsOf(k.Component).Descriptions[k.Component.Gates.Field+"["+name+"]"]
}
