package findings

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"

	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/internal/catalog"
	"github.com/componentconfig/componentconfig/internal/component"
	"github.com/componentconfig/componentconfig/internal/encode"
	"github.com/componentconfig/componentconfig/internal/plan"
	"github.com/componentconfig/componentconfig/internal/tree"
)

// Gates returns the config's feature gates, or for a part that has none those of the config around it. It may be nil.
func (c *Checker) Gates() component.GateState { return c.Result.Gates }

// CheckGates judges the gates that the config sets, and the fields that are marked as needing one.
func (c *Checker) CheckGates() {
	if gates := c.Result.Component.Gates; gates != nil {
		for _, fault := range c.Gates().Faults(!c.Partial()) {
			var related []string
			for _, other := range fault.Others {
				related = append(related, gates.Entry(other))
			}
			fault.Path = gates.Entry(fault.Gate)
			fault.Related = c.overriddenAt(fault.Path)
			c.ReportKey(fault.Diagnostic, related...)
		}
	}
	if c.Gates() != nil && !c.Partial() {
		c.checkGatedFields()
	}
}

// overriddenAt returns the lower layers that set a gate too. If only the reported entry is removed, the next takes its place.
func (c *Checker) overriddenAt(entry string) []diag.Related {
	origin, _ := c.Result.Origin(entry)
	var related []diag.Related
	for _, position := range origin.Overrode {
		if position.Line > 0 {
			related = append(related, diag.Related{Position: position, Message: "it is also set here"})
		}
	}
	return related
}

func (c *Checker) checkGatedFields() {
	own := c.Result.Component.Config
	for _, fields := range own.Gated {
		_, declared := own.Plan.At(fields)
		if c.Gates().On(declared.Gate) {
			continue
		}
		last := len(fields) - 1
		for _, holder := range own.Plan.Expand(reflect.ValueOf(c.Result.Config), fields[:last]) {
			path := holder.Child(fields[last])
			written, isSet := c.setAtOrUnder(path)
			if isSet && c.differsFromDefault(path) {
				c.NeedGate(own.Name(written), declared.Gate)
			}
		}
	}
}

// setAtOrUnder returns a path of the component's own version if a file or a flag sets it, or else one under it that a
// flag sets. A value that a part takes from its container doesn't count, since it is meant for all the parts.
func (c *Checker) setAtOrUnder(path tree.Path) (tree.Path, bool) {
	place := c.Result.Locate(c.Result.Component.Config, path)
	if place.IsSet() && place.Via == nil {
		return path, true
	}
	for _, flagged := range c.Result.Flagged {
		if flagged.Path.HasPrefix(path) {
			return flagged.Path, true
		}
	}
	return nil, false
}

// differsFromDefault reports whether the value at a path of the component's own version is another than the field
// would have if nothing set it. Printed and generated files write out defaults, and those need no gate.
func (c *Checker) differsFromDefault(path tree.Path) bool {
	own := c.Result.Component.Config
	for _, version := range slices.Concat([]*catalog.Version{c.Result.Version}, own.Kind.Versions) {
		there, placed := own.PathIn(version, path)
		if !placed {
			continue
		}
		config, err := own.Convert(c.Result.Config.DeepCopyObject(), version)
		if err != nil {
			continue
		}
		root := reflect.ValueOf(config)
		value := version.Plan.Get(root, there)
		if !value.IsValid() {
			return false
		}
		valueType, _ := version.Plan.At(there)
		inEffect, _ := encode.Value(value, valueType) // what fails to encode is null
		isNothing := saysNothing(value)

		version.Plan.Set(root, there, reflect.Zero(value.Type()))
		version.Default(config)
		unset := version.Plan.Get(root, there)
		byDefault, _ := encode.Value(unset, valueType)
		if isNothing && saysNothing(unset) {
			return false
		}
		return !tree.Equal(inEffect, byDefault)
	}
	return false
}

// saysNothing reports whether a value is nil, false, or empty.
func saysNothing(value reflect.Value) bool {
	value = plan.Follow(value)
	switch value.Kind() {
	case reflect.Invalid:
		return true
	case reflect.Bool:
		return !value.Bool()
	case reflect.String, reflect.Slice, reflect.Map:
		return value.Len() == 0
	default:
		return false
	}
}

// NeedGate reports whether a gate is on, and refuses the value at a path if not. It is silent if the config is partial.
func (c *Checker) NeedGate(path, gate string) bool {
	if c.Gates() != nil && c.Gates().On(gate) {
		return true
	}
	if c.Partial() {
		return false
	}
	value := c.subject(path)
	d := diag.Diagnostic{
		Code:    diag.FeatureGate,
		Message: fmt.Sprintf("%s needs the feature gate %s, which is off", value.name, gate),
		Hint:    "turn the gate on, or remove the setting",
	}
	c.reportOn(value, d, false, c.setterOf(gate))
	return false
}

// setterOf returns the entry that decides a gate, if there is one. For a part it may be in the config around it.
func (c *Checker) setterOf(gate string) []subject {
	owner := *c
	for owner.Result != nil && owner.Result.Component.Gates == nil {
		owner.Result = owner.Result.Outer
	}
	if owner.Result == nil {
		return nil
	}
	setter := cmp.Or(owner.Gates().SetBy(gate), gate)
	return []subject{owner.subject(owner.Result.Component.Gates.Entry(setter))}
}
