package component

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"sync"

	"k8s.io/apimachinery/pkg/runtime"

	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/internal/catalog"
	"github.com/componentconfig/componentconfig/internal/plan"
	"github.com/componentconfig/componentconfig/internal/tree"
)

// Gates are a component's feature gates. Package gates has their rules, and the loader fills in the functions from it.
type Gates struct {
	// Field is the path of the map that sets them, in any version.
	Field string
	// Flag adds to that map. It is empty if the flags are left alone.
	Flag string
	// List returns the gates that a config can name, in order.
	List func() []Gate
	// With returns the gates as a map sets them.
	With func(set map[string]bool) GateState

	// own is the component's own version, and path is Field in it.
	own  *catalog.Version
	path tree.Path
}

// Gate describes one. gates.Gate documents its fields.
type Gate struct {
	Name, Stage     string
	Default, Locked bool
	Needs           []string
	// SetsOthers is true of AllAlpha and AllBeta, which are no features themselves.
	SetsOthers bool

	Deprecated, Description, Releases string
}

// GateState is the gates as one config sets them. gates.State documents On and SetBy.
type GateState interface {
	On(name string) bool
	SetBy(name string) string
	// Has reports whether the component has a gate, even one that can't be set yet.
	Has(name string) bool
	// Faults leaves out those that involve several gates, unless the config is whole.
	Faults(isWhole bool) []GateFault
}

// GateFault is a diagnostic about a gate's key, with the other gates that take part.
type GateFault struct {
	diag.Diagnostic
	Gate   string
	Others []string
}

// About describes a gate in one line, as in "beta, on by default: keeps objects in memory" or "ga, locked on".
func (g Gate) About() string {
	value := "off"
	if g.Default {
		value = "on"
	}
	about := g.Stage + ", " + value + " by default"
	if g.Locked {
		about = g.Stage + ", locked " + value
	}
	if g.Description != "" {
		about += ": " + g.Description
	}
	return about
}

// PathIn returns where a version has the gates' map. It is false if that has none, or if g is nil.
func (g *Gates) PathIn(version *catalog.Version) (tree.Path, bool) {
	if g == nil {
		return nil, false
	}
	path, placed := g.own.PathIn(version, g.path)
	entries, _ := version.Plan.At(path)
	// A conversion may make the map from a field of another form, such as a list of names.
	return path, placed && entries.Kind == plan.Map && entries.Elem.Kind == plan.Bool
}

// NameAt returns the key that a path of a version ends in, if that is a key of the gates' map. g may be nil.
func (g *Gates) NameAt(version *catalog.Version, path tree.Path) (string, bool) {
	mapPath, placed := g.PathIn(version)
	if !placed || len(path) != len(mapPath)+1 || !path.HasPrefix(mapPath) {
		return "", false
	}
	return path[len(mapPath)].Name, true
}

// Entry returns the path at which a config sets a gate, as people know it.
func (g *Gates) Entry(name string) string { return g.own.Name(g.path) + "[" + name + "]" }

// Lookup returns one of the gates that List does.
func (g *Gates) Lookup(name string) (Gate, bool) {
	all := g.List()
	i := slices.IndexFunc(all, func(gate Gate) bool { return gate.Name == name })
	if i < 0 {
		return Gate{}, false
	}
	return all[i], true
}

// Refusal returns the error about a gate that is set to a value, if that is one whatever else the config says.
func (g *Gates) Refusal(name string, on bool) (diag.Diagnostic, bool) {
	for _, fault := range g.With(map[string]bool{name: on}).Faults(false) {
		if fault.Severity == diag.Error {
			return fault.Diagnostic, true
		}
	}
	return diag.Diagnostic{}, false
}

// Of returns the gates as a config of the component's own version sets them. Later changes to the config don't show in it.
func (g *Gates) Of(config runtime.Object) GateState {
	entries := g.own.Plan.Get(reflect.ValueOf(config), g.path)
	if !entries.IsValid() || entries.Len() == 0 {
		return g.With(nil)
	}
	set := make(map[string]bool, entries.Len())
	for name, on := range entries.Seq2() {
		set[name.String()] = on.Bool()
	}
	return g.With(set)
}

// initGates finds the gates' map, adds their flag, and checks the marks that name a gate.
func (c *Component) initGates() error {
	g := c.Gates
	if g == nil {
		return nil
	}
	path, err := c.ownPath(g.Field)
	if err != nil {
		return fmt.Errorf("the feature gates need a map to be set in: %w", err)
	}
	entries, field := c.Config.Plan.At(path)
	isMapOfBools := entries.Kind == plan.Map && entries.Go.Elem().Kind() == reflect.Bool
	if !isMapOfBools || field.Pointer || !isInSectionsAlone(c.Config.Plan, path) {
		return fmt.Errorf("%s sets the feature gates, so it must be a map[string]bool that is in no list or map", g.Field)
	}
	g.own = c.Config
	g.path = path

	if g.Flag != "" {
		c.Flags = g.addFlagTo(c.Flags)
		c.MergedFlags = append(slices.Clip(c.MergedFlags), g.Flag)
	}
	return g.checkMarks(c)
}

// isInSectionsAlone reports whether only structs lie on the way to a field.
func isInSectionsAlone(t *plan.Type, path tree.Path) bool {
	for _, step := range path {
		if t.Kind != plan.Struct {
			return false
		}
		t, _ = t.Child(step.Name)
	}
	return true
}

// checkMarks refuses a field that needs a gate which doesn't exist, in a component and in the parts that share its gates.
func (g *Gates) checkMarks(c *Component) error {
	var errs []error
	defaults := sync.OnceValue(func() GateState { return g.With(nil) }) // that may copy a whole registry
	for _, path := range c.Config.Gated {
		_, field := c.Config.Plan.At(path)
		if !defaults().Has(field.Gate) {
			const format = "%s of %s needs the feature gate %q, and there is no such gate"
			errs = append(errs, fmt.Errorf(format, c.Config.Name(path), c.Kind().Kind, field.Gate))
		}
	}
	for _, nest := range c.Nests {
		for _, part := range nest.Parts {
			if part.Component.Gates == nil {
				errs = append(errs, g.checkMarks(part.Component))
			}
		}
	}
	return errors.Join(errs...)
}

// gatesRead reports whether the rules of feature gates read the value at a path of the component's own version.
func (c *Component) gatesRead(path tree.Path) bool {
	fields := c.Config.Gated
	if c.Gates != nil {
		fields = append(slices.Clip(fields), c.Gates.path)
	}
	return overlaps(fields, path)
}
