package gates

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
)

// Registry is what this package uses of component-base's featuregate.MutableVersionedFeatureGate, which it can't import.
// Go infers the type parameters, here and in the functions that take a registry.
type Registry[Name ~string, Feature any, Versions ~[]Feature] interface {
	GetAll() map[Name]Feature
	GetAllVersioned() map[Name]Versions
	Enabled(Name) bool
	ExplicitlySet(Name) bool
	SetFromMap(map[string]bool) error
	ResetFeatureValueToDefault(Name) error
}

// Mutable is what this package uses of a featuregate.MutableFeatureGate.
type Mutable[R any] interface {
	DeepCopy() R
	SetFromMap(map[string]bool) error
}

// From returns the spec of the gates in a featuregate.FeatureGate, with their stages and defaults at its emulation
// version, and their dependencies. Each load reads the registry anew, and ignores the values that were set in it.
func From[R Registry[N, F, V], N ~string, F any, V ~[]F](registry interface{ DeepCopy() R }) Spec {
	return Spec{readRegistry: func() Table { return tableOf(registry.DeepCopy()) }}
}

func tableOf[R Registry[N, F, V], N ~string, F any, V ~[]F](registry R) Table {
	var needs map[N][]N
	// Older releases of component-base have no dependencies.
	if withNeeds, ok := any(registry).(interface{ Dependencies() map[N][]N }); ok {
		needs = withNeeds.Dependencies()
	}
	released := registry.GetAll()
	table := Table{}
	for name, versions := range registry.GetAllVersioned() {
		gate := Gate{Stage: Unreleased}
		if feature, isReleased := released[name]; isReleased {
			gate = gateOf(feature)
		}
		gate.Releases = releasesOf(versions)
		for _, need := range needs[name] {
			gate.Needs = append(gate.Needs, string(need))
		}
		table[string(name)] = gate
	}
	return table
}

// gateOf reads a featuregate.FeatureSpec.
func gateOf[F any](feature F) Gate {
	return Gate{
		Default: fieldText(feature, "Default") == "true",
		Locked:  fieldText(feature, "LockToDefault") == "true",
		Stage:   cmp.Or(Stage(strings.ToLower(fieldText(feature, "PreRelease"))), GA),
	}
}

// fieldText prints a field of a struct. Go's generics can't name one.
func fieldText[F any](feature F, name string) string {
	return fmt.Sprint(reflect.ValueOf(feature).FieldByName(name))
}

// releasesOf says when a versioned gate reached each of its stages.
func releasesOf[F any](versions []F) string {
	const unversioned = "0.0"
	var steps []string
	var previous Stage
	for _, feature := range versions {
		stage := gateOf(feature).Stage
		version := fieldText(feature, "Version")
		if stage != previous && version != unversioned {
			steps = append(steps, string(stage)+" in "+version)
		}
		previous = stage
	}
	return strings.Join(steps, ", ")
}

// Apply gives a featuregate.MutableFeatureGate the gates of a config that has been accepted, all at once.
// Call it again after a reload: a gate that the config no longer sets goes back to its default.
func Apply[R Registry[N, F, V], N ~string, F any, V ~[]F](state State, registry Mutable[R]) error {
	if state.table == nil {
		return errors.New("the config was loaded without feature gates: set Gates in its loader.Spec")
	}
	target, ok := registry.(R)
	if !ok {
		return fmt.Errorf("a %T is no registry of feature gates", registry)
	}
	// A registry remembers even the values that it refuses, so a copy gets them first.
	if err := apply(state, registry.DeepCopy()); err != nil {
		return err
	}
	return apply(state, target)
}

// apply gives a registry a value for each gate that needs one. A registry adds to what it has, so a gate that an earlier
// config set is first given its default, in the same step as the others, and then forgotten.
func apply[R Registry[N, F, V], N ~string, F any, V ~[]F](state State, registry R) error {
	released := registry.GetAll()
	values := map[string]bool{}
	var toForget []N
	for name, gate := range state.table {
		if gate.Stage == Unreleased {
			continue
		}
		if _, isRegistered := released[N(name)]; !isRegistered {
			return fmt.Errorf("the registry has no feature gate %s", name)
		}
		on := state.On(name)
		needsValue := state.isSet(name) || registry.ExplicitlySet(N(name)) || registry.Enabled(N(name)) != on
		if !needsValue {
			continue
		}
		// A registry refuses this value by name. AllAlpha or AllBeta gives it, once the gate has no value of its own.
		if gate.Locked && on != gate.Default {
			if err := leaveToItsStage(registry, N(name), on); err != nil {
				return err
			}
			continue
		}
		values[name] = on
		if state.SetBy(name) == "" && !state.isSet(name) {
			toForget = append(toForget, N(name))
		}
	}
	if err := registry.SetFromMap(values); err != nil {
		return err
	}
	// These have their defaults by now, so no reader sees a change.
	var errs []error
	for _, name := range toForget {
		errs = append(errs, registry.ResetFeatureValueToDefault(name))
	}
	return errors.Join(errs...)
}

// leaveToItsStage has a registry forget the value of a gate, unless that is the one wanted.
func leaveToItsStage[R Registry[N, F, V], N ~string, F any, V ~[]F](registry R, name N, want bool) error {
	if registry.Enabled(name) == want {
		return nil
	}
	return registry.ResetFeatureValueToDefault(name)
}

// Copy returns a copy of a registry with a config's gates, for a validator that takes a featuregate.FeatureGate.
// The gates needn't be valid. The loader reports their faults, so the copy leaves out what is unknown or locked, and
// turns on what other gates need.
func Copy[R Registry[N, F, V], N ~string, F any, V ~[]F](state State, registry interface{ DeepCopy() R }) R {
	own := registry.DeepCopy()
	_ = apply(state.withNeedsMet(), own) // a need that can't be met has been reported, and the copy keeps its values
	return own
}

// withNeedsMet returns the state with each gate on that another needs, directly or not.
func (s State) withNeedsMet() State {
	met := State{table: s.table, set: map[string]bool{}}
	maps.Copy(met.set, s.set)
	var needed []string
	for name, gate := range s.table {
		if s.On(name) {
			needed = append(needed, gate.Needs...)
		}
	}
	for len(needed) > 0 {
		name := needed[0]
		needed = needed[1:]
		if !met.On(name) && !met.set[name] {
			met.set[name] = true
			needed = slices.Concat(needed, s.table[name].Needs)
		}
	}
	return met
}
