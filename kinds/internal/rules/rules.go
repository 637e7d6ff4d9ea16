// Package rules holds the words in which the real components' rules are written.
package rules

import (
	"fmt"
	"maps"
	"slices"
	"strconv"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/kinds/internal/release"
	"github.com/componentconfig/componentconfig/loader"
)

// Rules checks one config for one release.
type Rules struct {
	*loader.Checker
	Release *release.Release
	Gates   release.Gates
}

// New returns the means to check a config that sets some feature gates. The loader has judged those.
func New(checker *loader.Checker, r *release.Release, set map[string]bool) Rules {
	gates := r.With(set)
	if outer := checker.OuterGates(); outer.On != nil {
		gates = r.With(outer.On) // the command line's own check has judged them
	}
	return Rules{Checker: checker, Release: r, Gates: gates}
}

// Since reports whether the release is 1.minor or newer.
func (r Rules) Since(minor int) bool { return r.Release.Since(minor) }

// Item returns the path of a list's item.
func Item(list string, i int) string { return list + "[" + strconv.Itoa(i) + "]" }

// Entry returns the path of a map's entry.
func Entry(path, key string) string { return path + "[" + key + "]" }

// Keys returns a map's keys in order.
func Keys[K ~string, V any](m map[K]V) []K {
	if len(m) == 0 {
		return nil // most maps of a config are empty, and sorting allocates
	}
	return slices.Sorted(maps.Keys(m))
}

// Invalid refuses a value.
func (r Rules) Invalid(path string, value any, detail string) {
	r.Refuse(&field.Error{Type: field.ErrorTypeInvalid, Field: path, BadValue: value, Detail: detail})
}

// Missing refuses a config for lacking a value. It is silent where part of the config is missing.
func (r Rules) Missing(path, detail string) {
	r.Refuse(&field.Error{Type: field.ErrorTypeRequired, Field: path, Detail: detail})
}

// Required is Missing, unless the value is present.
func (r Rules) Required(present bool, path string) {
	if !present {
		r.Missing(path, "")
	}
}

// Conflict refuses a combination of values. It is silent where part of the config is missing.
// The fields that decide it belong in the spec's CrossFields.
func (r Rules) Conflict(path, message, advice string, related ...string) {
	if !r.Partial() {
		r.Report(diag.Diagnostic{Code: diag.InvalidValue, Path: path, Message: message, Hint: advice}, related...)
	}
}

// Gated refuses a field that is in use while its feature gate is off. It is silent
// where part of the config is missing. The field belongs in the spec's CrossFields.
func (r Rules) Gated(used bool, path, gate string) {
	if !used || r.Gates.On(gate) || r.Partial() {
		return
	}
	fault := diag.Diagnostic{
		Code:    diag.FeatureGate,
		Path:    path,
		Message: fmt.Sprintf("%s needs the feature gate %s, which is off", path, gate),
		Hint:    "turn the gate on, or remove the setting",
	}
	switch outer := r.OuterGates(); {
	case !outer.HasReader:
		r.NeedGate(path, gate)
		return
	case outer.On == nil:
		fault.Message += " by default"
		fault.Hint = "if a flag turns it on, check the two together: FILE -- --feature-gates=" + gate + "=true"
	case !r.IsSet(path):
		return // it is a default, and a component that has the gate off doesn't set that
	case r.MayBeOn(gate):
		fault.Severity = diag.Warning
		fault.Message += " unless a part of the component's setup that was not seen turns it on"
	}
	r.Report(fault, release.GatePath(gate))
}

// MayBeOn reports whether a feature is on, or could be turned on by the part of a command line that is out of sight.
func (r Rules) MayBeOn(gate string) bool {
	outer := r.OuterGates()
	state, exists := r.Release.Gates[gate]
	return r.Gates.On(gate) || outer.On != nil && !outer.Complete && exists && !state.Locked
}

// Warn says that a value doesn't do what it seems to.
func (r Rules) Warn(code diag.Code, path, message, advice string, related ...string) {
	r.Report(diag.Diagnostic{Severity: diag.Warning, Code: code, Path: path, Message: message, Hint: advice}, related...)
}
