// Package ownkeys reports the faults of a host's own keys on the way to a component's settings.
package ownkeys

import (
	"fmt"
	"slices"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/hint"
)

// Host is what reads the keys.
type Host struct {
	Name string
	// IsLenient says that it ignores a key that it doesn't know. Otherwise it refuses one.
	IsLenient bool
}

// ReportMisspelt reports each key of a map that is a slip for one of the wanted keys. It says nothing of the others.
func (h Host) ReportMisspelt(v check.Value, wanted ...string) {
	if !v.IsMap() {
		return
	}
	for _, entry := range v.Items() {
		fault, isSlip := Slip(v, entry.Key(), wanted)
		if !isSlip {
			continue
		}
		fault.Path = entry.Key()
		fault.Severity = diag.Error
		fault.Message = fmt.Sprintf("%s refuses the unknown key %q", h.Name, entry.Key())
		if h.IsLenient {
			fault.Severity = diag.Warning
			fault.Message = fmt.Sprintf("%s doesn't know the key %q, so what is under it has no effect", h.Name, entry.Key())
		}
		entry.Document().Report(entry, fault)
	}
}

// Slip reports whether a key of a map is a slip for a wanted one. The diagnostic has the hint and the fix, and
// the caller words its message. The others are further keys of the map, which may look like a wanted one.
func Slip(parent check.Value, key string, wanted []string, others ...string) (diag.Diagnostic, bool) {
	meant, isCertain := meantBy(key, wanted, others)
	if meant == "" {
		return diag.Diagnostic{}, false
	}
	return diag.Diagnostic{
		Code:       diag.UnknownField,
		Hint:       hint.DidYouMean(meant),
		Suggestion: meant,
		Fixable:    isCertain && !parent.Get(meant).Exists(),
	}, true
}

// meantBy returns the wanted name that a word is a slip for, or "". The others are real names that may look like a wanted one.
func meantBy(word string, wanted, others []string) (meant string, isCertain bool) {
	known := slices.Concat(wanted, others)
	if slices.Contains(known, word) {
		return "", false
	}
	meant, isCertain = hint.Closest(word, known)
	if !slices.Contains(wanted, meant) {
		return "", false
	}
	return meant, isCertain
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
