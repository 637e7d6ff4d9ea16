// Package ownkeys reports the faults of a host's own keys on the way to a component's settings.
package ownkeys

import (
	"fmt"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/hint"
	"github.com/componentconfig/componentconfig/kinds/internal/hosts/internal/slips"
)

// Host is what reads the keys.
type Host struct {
	Name string
	// IsLenient says that it ignores a key that it doesn't know. Otherwise it refuses one.
	IsLenient bool
}

// ReportMisspelt reports each key of a map that is a slip for one of the wanted keys. It says nothing of the others.
func (h Host) ReportMisspelt(v check.Value, wanted ...string) {
	slips.Keys{Host: h.Name, Leading: wanted, Refuses: !h.IsLenient}.Check(v)
}

// IsMap reports whether a value is a map. Anything else that is written there is a fault, unless it is filled in later.
func (h Host) IsMap(v check.Value) bool { return h.has(v, v.IsMap(), "a map") }

// IsList is [Host.IsMap] for a list.
func (h Host) IsList(v check.Value) bool { return h.has(v, v.IsList(), "a list") }

func (h Host) has(v check.Value, isRight bool, shape string) bool {
	switch {
	case isRight || !v.Exists():
	case v.IsUnknown():
		v.Document().NotChecked(v, "the value of "+hint.Shorten(v.Key())+" comes from a template, or is encrypted")
	default:
		message := fmt.Sprintf("%s wants %s for %q", h.Name, shape, hint.Shorten(v.Key()))
		v.Document().Report(v, diag.Diagnostic{Code: diag.WrongType, Message: message})
	}
	return isRight
}
