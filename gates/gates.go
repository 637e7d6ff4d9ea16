// Package gates describes a component's feature gates, and says which of them a config turns on.
//
// Name them in a [Table], or take those of a k8s.io/component-base/featuregate registry with [From], and
// put the [Spec] in loader.Spec.Gates. The loader then judges the config's featureGates, binds
// --feature-gates, and gives validation and each result a [State] to ask.
//
// Loading changes no registry. [Apply] does that, when you call it.
package gates

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Stage says how mature a feature is.
type Stage string

// The stages. A gate that names none is GA.
const (
	Alpha Stage = "alpha"
	Beta  Stage = "beta"
	GA    Stage = "ga"
	// Deprecated gates still work, and setting one is a warning.
	Deprecated Stage = "deprecated"
	// Unreleased gates belong to a later version than the one that the component acts as. They are off, and can't be set.
	Unreleased Stage = "unreleased"
)

// Every table has these two. Each sets all the gates of its stage that aren't set by name.
const (
	AllAlpha = "AllAlpha"
	AllBeta  = "AllBeta"
)

// Gate describes one feature gate.
type Gate struct {
	Default bool  `json:"default"`
	Stage   Stage `json:"stage"`
	// Locked says that no config can give the gate the other value by its name.
	Locked bool `json:"locked"`
	// Needs names the gates that have to be on while this one is.
	Needs []string `json:"needs"`
	// Deprecated is advice for those who still set the gate. With it, a gate of any stage warns.
	Deprecated string `json:"deprecated"`

	// Description is shown by --help, by "explain" and in schemas.
	Description string `json:"description"`
	// Releases is shown by "explain", as in "alpha in 1.2, beta in 1.4".
	Releases string `json:"releases"`
}

// Table holds gates by name. It must not change once it is in use.
type Table map[string]Gate

// Lookup returns a gate that the table has, or AllAlpha or AllBeta.
func (t Table) Lookup(name string) (Gate, bool) {
	switch name {
	case AllAlpha:
		return Gate{Stage: Alpha, Description: "sets every alpha gate that isn't set by name"}, true
	case AllBeta:
		return Gate{Stage: Beta, Description: "sets every beta gate that isn't set by name"}, true
	}
	gate, known := t[name]
	return gate, known
}

// Names lists the gates that a config can name, in order. AllAlpha and AllBeta are among them.
func (t Table) Names() []string {
	names := slices.AppendSeq([]string{AllAlpha, AllBeta}, maps.Keys(t))
	names = slices.DeleteFunc(names, func(name string) bool { return t[name].Stage == Unreleased })
	slices.Sort(names)
	return slices.Compact(names)
}

// Spec says which gates a component has, and where they are set. The zero value is a component with none.
type Spec struct {
	// Table names the gates. A spec that [From] returns has none.
	Table Table

	// Field is the path of the config's map from names to true or false. It is "featureGates" by default.
	Field string
	// Flag adds to that map, and is "feature-gates" by default. The loader binds it, unless the component's binder does.
	Flag string
	// NoFlag says that the loader leaves flags alone.
	NoFlag bool

	// Revise may change a finding, as to say in which release a gate was removed. It returns false to drop it. It may be nil.
	Revise func(*Finding) (keep bool)

	// readRegistry returns the gates that a registry has at present.
	readRegistry func() Table
}

// IsZero reports whether the spec has neither a table nor a registry.
func (s Spec) IsZero() bool { return s.Table == nil && s.readRegistry == nil }

// With returns the gates as a config sets them. The map may be nil, and must not change afterwards.
func (s Spec) With(set map[string]bool) State {
	state := State{table: s.Table, set: set, revise: s.Revise}
	if s.readRegistry != nil {
		state.table = s.readRegistry()
	}
	return state
}

// Validate returns the mistakes in the spec. The loader calls it.
func (s Spec) Validate() error {
	if s.Table != nil && s.readRegistry != nil {
		return errors.New("the feature gates come from a registry, so they can't have a Table too")
	}
	var errs []error
	for name, gate := range s.Table {
		if err := s.Table.validate(name, gate); err != nil {
			errs = append(errs, err)
		}
	}
	slices.SortFunc(errs, func(a, b error) int { return strings.Compare(a.Error(), b.Error()) })
	return errors.Join(errs...)
}

func (t Table) validate(name string, gate Gate) error {
	if name == "" || strings.ContainsAny(name, ",=[] ") {
		return fmt.Errorf("%q can't name a feature gate: a name isn't empty, and has no space, comma, bracket or =", name)
	}
	if !slices.Contains([]Stage{"", Alpha, Beta, GA, Deprecated, Unreleased}, gate.Stage) {
		return fmt.Errorf("the feature gate %s has the unknown stage %q", name, gate.Stage)
	}
	for _, need := range gate.Needs {
		needed, known := t[need]
		if !known {
			return fmt.Errorf("the feature gate %s needs %q, which is not in the table", name, need)
		}
		if gate.Default && !needed.Default {
			return fmt.Errorf("the feature gate %s is on by default, and needs %s, which is not", name, need)
		}
	}
	return nil
}
