// Package slips reports misspelt keys on a host's way to a component's settings.
package slips

import (
	"fmt"
	"slices"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/hint"
)

// Keys are those of one of a host's maps.
type Keys struct {
	Host string
	// Leading are the keys that lead to settings, and Others the host's further keys that look like one of them.
	Leading, Others []string
	// Refuses says that an unknown key stops the host. Otherwise it is dropped.
	Refuses bool
}

// Check reports each key of a map that is a slip for a leading one.
func (k Keys) Check(parent check.Value) {
	if !parent.IsMap() {
		return
	}
	known := slices.Concat(k.Leading, k.Others)
	for _, entry := range parent.Items() {
		if slices.Contains(known, entry.Key()) {
			continue
		}
		meant, isCertain := hint.Closest(entry.Key(), known)
		if !slices.Contains(k.Leading, meant) {
			continue
		}
		fault := diag.Diagnostic{
			Severity:   diag.Warning,
			Code:       diag.UnknownField,
			Path:       entry.Key(),
			Message:    fmt.Sprintf("%s doesn't know the key %q, so what is under it has no effect", k.Host, entry.Key()),
			Hint:       hint.DidYouMean(meant),
			Suggestion: meant,
			Fixable:    isCertain && !parent.Get(meant).Exists(),
		}
		if k.Refuses {
			fault.Severity = diag.Error
			fault.Message = fmt.Sprintf("%s refuses the unknown key %q", k.Host, entry.Key())
		}
		entry.Document().Report(entry, fault)
	}
}
