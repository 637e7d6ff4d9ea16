package loader

import (
	"cmp"

	"github.com/componentconfig/componentconfig/gates"
	"github.com/componentconfig/componentconfig/internal/component"
)

// compileGates returns nil for a component that has none.
func compileGates(spec gates.Spec) *component.Gates {
	if spec.IsZero() {
		return nil
	}
	compiled := &component.Gates{
		Field: cmp.Or(spec.Field, "featureGates"),
		List:  func() []component.Gate { return listGates(spec.With(nil).Table()) },
		With:  func(set map[string]bool) component.GateState { return gateState{State: spec.With(set)} },
	}
	if !spec.NoFlag {
		compiled.Flag = cmp.Or(spec.Flag, "feature-gates")
	}
	return compiled
}

func listGates(table gates.Table) []component.Gate {
	var list []component.Gate
	for _, name := range table.Names() {
		gate, _ := table.Lookup(name)
		list = append(list, component.Gate{
			Name:        name,
			Stage:       string(cmp.Or(gate.Stage, gates.GA)),
			Default:     gate.Default,
			Locked:      gate.Locked,
			Needs:       gate.Needs,
			SetsOthers:  name == gates.AllAlpha || name == gates.AllBeta,
			Deprecated:  gate.Deprecated,
			Description: gate.Description,
			Releases:    gate.Releases,
		})
	}
	return list
}

// gateState carries a gates.State through the pipeline.
type gateState struct{ gates.State }

// publicState returns the state that the pipeline has carried, or the zero value for nil.
func publicState(carried component.GateState) gates.State {
	state, _ := carried.(gateState)
	return state.State
}

func (s gateState) Has(name string) bool {
	_, known := s.Table().Lookup(name)
	return known
}

func (s gateState) Faults(isWhole bool) []component.GateFault {
	found := s.CheckEach()
	if isWhole {
		found = append(found, s.CheckNeeds()...)
	}
	var faults []component.GateFault
	for _, finding := range found {
		faults = append(faults, component.GateFault{Diagnostic: finding.Diagnostic, Gate: finding.Gate, Others: finding.Others})
	}
	return faults
}
