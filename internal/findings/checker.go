// Package findings puts what validation finds about a config on the line, or the flag, that caused it.
package findings

import (
	"strings"

	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/internal/component"
	"github.com/componentconfig/componentconfig/internal/loaded"
	"github.com/componentconfig/componentconfig/internal/report"
	"github.com/componentconfig/componentconfig/internal/source"
	"github.com/componentconfig/componentconfig/internal/tree"
)

// Checker takes the findings about one config. It implements [component.Findings].
type Checker struct {
	Result *loaded.Result
	Out    *report.Report
	// Fragment says that the layers are seen without the rest of their config.
	Fragment bool
	// Served says that the config came from a running component, which leaves zeros out.
	// Nothing is reported about a value that it doesn't hold.
	Served bool
	// Outside has the feature gates that are set outside the config.
	Outside component.OuterGates
	// IsCustomized reports whether a part differs in effect from one that nothing sets.
	IsCustomized func(loaded.Part) bool
}

// Partial reports whether values are missing from the config: it is a fragment, or some value could not be read.
func (c *Checker) Partial() bool { return c.Fragment || c.Out.Incomplete() }

// OuterGates returns the feature gates that are set outside the config.
func (c *Checker) OuterGates() component.OuterGates { return c.Outside }

// IsSet reports whether a file or a flag set the value at a path.
func (c *Checker) IsSet(path string) bool { return c.subject(path).IsSet() }

// Written returns the scalar that the files have at a path, or "".
func (c *Checker) Written(path string) string {
	subject := c.subject(path)
	if !subject.Exact || subject.Node == nil {
		return ""
	}
	return subject.Node.Text
}

// Layered reports whether a flag or a layer over the main file set the value at a path.
func (c *Checker) Layered(path string) bool {
	subject := c.subject(path)
	return subject.Flag != nil || subject.IsSet() && c.Result.Roles[subject.Node.Source] != source.Main
}

// Origin says who set the value at a path.
func (c *Checker) Origin(path string) component.Origin {
	origin, _ := c.Result.Origin(path) // a field that isn't there has the default's
	return origin
}

// Customized reports whether the part at a path differs in effect from one that nothing sets.
func (c *Checker) Customized(text string) bool {
	version, path, _ := c.Result.Component.Resolve(text)
	slot, _ := version.PathIn(c.Result.Component.Config, path)
	part, ok := c.Result.PartsBySlot()[slot.String()]
	return ok && len(part.Layers)+len(part.Flagged) > 0 && c.IsCustomized(part)
}

// subject is the value that a finding is about.
type subject struct {
	loaded.Place
	field loaded.Field
	// name is its path as the main file's version writes it, within the outermost document.
	name string
}

func (c *Checker) subject(text string) subject {
	field := c.Result.Field(text)
	holder := field.Holder
	out := subject{Place: holder.Locate(field.Version, field.Path), field: field, name: text}
	out.Exact = out.Exact && field.Found

	_, placed := field.Version.PathIn(holder.Version, field.Path)
	switch {
	case field.Found && placed:
		out.name = holder.Prefix.Child(out.Path...).String()
	case len(holder.Prefix) > 0 && holder == c.Result:
		out.name = holder.Prefix.String() + "." + text
	}
	return out
}

// hides reports whether the value is or holds a secret.
func (c *Checker) hides(s subject) bool {
	plan := s.field.Version.Plan
	valueType, _ := plan.At(s.field.Path)
	isMarked := plan.SecretAt(s.field.Path) || valueType != nil && valueType.HoldsSecret()
	return isMarked || s.Node != nil && c.Out.Hides(s.Node)
}

// Report adds a diagnostic about the value at d.Path. The related paths are those of other values that take part.
func (c *Checker) Report(d diag.Diagnostic, related ...string) { c.report(d, false, related) }

// ReportKey is Report for a diagnostic about the key.
func (c *Checker) ReportKey(d diag.Diagnostic, related ...string) { c.report(d, true, related) }

func (c *Checker) report(d diag.Diagnostic, onKey bool, related []string) {
	var others []subject
	for _, path := range related {
		others = append(others, c.subject(path))
	}
	c.reportOn(c.subject(d.Path), d, onKey, others)
}

func (c *Checker) reportOn(subject subject, d diag.Diagnostic, onKey bool, related []subject) {
	if c.Served && !subject.IsSet() {
		return
	}
	for _, other := range related {
		switch {
		case other.IsUnknown():
			return
		case !other.IsSet():
		case other.IsHosts() && subject.IsSet():
			d.Hint = strings.TrimPrefix(d.Hint+"; "+other.HostName()+" sets "+other.name, "; ")
		case subject.IsHosts():
			d.Hint = strings.TrimPrefix(d.Hint+"; "+subject.HostName()+" sets "+subject.name, "; ")
			subject.Place = other.Place
			d.Fixable = false
		case subject.IsSet():
			d.Related = append(d.Related, diag.Related{Position: other.Position(), Message: other.name + " is set here"})
		default:
			// The field itself has its default, so the line to look at is the other's.
			subject.Place = other.Place
			d.Fixable = false
		}
	}
	if c.hides(subject) {
		d.Message = c.Out.Scrub(d.Message)
		d.Hint = c.Out.Scrub(d.Hint)
		d.Suggestion = ""
		d.Fixable = false
	}
	if onKey && d.Fixable && hasSibling(subject, d.Suggestion) {
		d.Fixable = false // which of the two values should win is a guess
	}
	d.Path = subject.name
	c.add(subject.Place, d, onKey)
}

// hasSibling reports whether the files have a key beside the subject's.
func hasSibling(s subject, key string) bool {
	return len(s.Path) > 0 && s.field.Holder.Written.Find(s.Path[:len(s.Path)-1]).Get(key) != nil
}

// add records a diagnostic at a place, unless the value there has been refused already.
func (c *Checker) add(place loaded.Place, d diag.Diagnostic, onKey bool) {
	d.Fixable = d.Fixable && place.Exact && place.Flag == nil
	switch {
	case place.Flag != nil:
		c.Out.AtFlag(place.Flag.Position, place.Flag.Word, d)
	case place.Node == nil:
		c.Out.Add(d)
	case c.Out.Refused(place.Node):
	case place.IsUnknown() && (!onKey || !place.Exact):
	case onKey || !place.Exact:
		c.Out.AtKey(place.Node, d)
	default:
		if cause := tree.Oddity(place.Node.Text); cause != "" {
			d.Hint = strings.TrimSuffix(cause+"; "+d.Hint, "; ")
			c.Out.MarkExplained(place.Node)
		}
		c.Out.AtValue(place.Node, d)
	}
}
