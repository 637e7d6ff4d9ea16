package ownkeys

import (
	"fmt"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/hint"
)

// Kinds are those of one of a host's API groups.
type Kinds struct {
	// Wanted carry settings. Lookalikes are real kinds whose names are close to those.
	Wanted, Lookalikes []string
	// AreAll says that the group never gets another kind, so that a slip can't be a new one.
	AreAll bool
}

// Meant returns the wanted kind that a value is a slip for, or "". It is certain if only the letter case is wrong.
func (k Kinds) Meant(kind check.Value) (meant string, isCertain bool) {
	if kind.IsUnknown() {
		return "", false
	}
	return meantBy(kind.Text(), k.Wanted, k.Lookalikes)
}

// ReportMisspeltKind reports the value of a key "kind" if it is a slip for a wanted one, and returns whether it is.
func (h Host) ReportMisspeltKind(kind check.Value, kinds Kinds) bool {
	meant, isCertain := kinds.Meant(kind)
	if meant == "" {
		return false
	}
	fault := diag.Diagnostic{
		Code:       diag.UnknownKind,
		Message:    fmt.Sprintf("%s has no kind %q", h.Name, hint.Shorten(kind.Text())),
		Hint:       hint.DidYouMean(meant),
		Suggestion: meant,
		Fixable:    isCertain,
	}
	switch {
	case h.IsLenient:
		fault.Severity = diag.Warning
		fault.Message += ", and ignores this document"
	case !kinds.AreAll && !isCertain:
		fault.Severity = diag.Warning
		fault.Message += ", unless it is a new one; the settings in it were not checked"
	}
	kind.Document().Report(kind.Slice(0, len(kind.Text())), fault)
	return true
}
