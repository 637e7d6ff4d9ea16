package loader

import (
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/gates"
	"github.com/componentconfig/componentconfig/internal/component"
)

// CrossField marks an error that depends on more than its own field, so that it
// isn't raised against a drop-in that is checked without its main file.
// Required and Forbidden errors count as such already.
func CrossField(err *field.Error) *field.Error { return err.WithOrigin(component.CrossField) }

// Checker takes the findings of [Spec.Check], and puts each on the line or the flag that caused it.
type Checker struct{ findings component.Findings }

// Report adds a diagnostic about the value at d.Path. Its position is filled
// in, and its severity is an error unless it is set. The related paths are
// those of other values that take part.
func (c *Checker) Report(d diag.Diagnostic, related ...string) { c.findings.Report(d, related...) }

// ReportKey is Report for a finding about a key.
func (c *Checker) ReportKey(d diag.Diagnostic, related ...string) {
	c.findings.ReportKey(d, related...)
}

// Refuse adds errors as if [Spec.Validate] had returned them.
func (c *Checker) Refuse(errs ...*field.Error) {
	for _, err := range errs {
		c.findings.Refuse(err)
	}
}

// RefuseError adds an error as if [Spec.ValidateError] had returned it. It may be nil.
func (c *Checker) RefuseError(err error) { c.findings.RefuseError(err) }

// Allowed reports whether the text at a path is among the values that codecs.Fields.Allowed
// declares for its field, and refuses it if not. It is for the fields in codecs.Fields.Conditional.
func (c *Checker) Allowed(path string) bool { return c.findings.Allowed(path) }

// Gates returns the feature gates as this config sets them. If it is [Checker.Partial], the rest may set others.
func (c *Checker) Gates() gates.State { return publicState(c.findings.Gates()) }

// NeedGate reports whether a feature gate is on, and refuses the value at a path if not. It is for a field of which only
// some values need the gate: others can have a mark. In a config that is [Checker.Partial] it refuses nothing.
func (c *Checker) NeedGate(path, gate string) bool { return c.findings.NeedGate(path, gate) }

// IsSet reports whether a file or a flag set the value at a path.
func (c *Checker) IsSet(path string) bool { return c.findings.IsSet(path) }

// Written returns the text that a file has at a path, before any default or flag, or "".
func (c *Checker) Written(path string) string { return c.findings.Written(path) }

// Layered reports whether a flag, or a file other than the main one, had the last word on a path.
func (c *Checker) Layered(path string) bool { return c.findings.Layered(path) }

// Origin says who set the value at a path, and what that overrode.
func (c *Checker) Origin(path string) Origin { return Origin(c.findings.Origin(path)) }

// Customized reports whether the nested document at a path differs in effect from one that isn't written.
func (c *Checker) Customized(path string) bool { return c.findings.Customized(path) }

// Partial reports whether the config lacks values, because it is a drop-in
// seen alone or because one could not be read. Skip rules that span fields then.
func (c *Checker) Partial() bool { return c.findings.Partial() }

// OuterGates are the feature gates for a config that has no field for them: those of the program that reads it.
type OuterGates struct {
	// HasReader says that the config takes its gates from a program's command line. Only the linter sets it,
	// for a check.Kind that has a Reader.
	HasReader bool
	// On says of each gate whether it is on. It is nil if the config is seen without the program's command line.
	On map[string]bool
	// Complete says that nothing out of sight can set a gate.
	Complete bool
}

// OuterGates returns what is known of the feature gates that are set outside the config.
func (c *Checker) OuterGates() OuterGates { return OuterGates(c.findings.OuterGates()) }
