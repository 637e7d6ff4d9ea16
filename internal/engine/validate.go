package engine

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/internal/encode"
	"github.com/componentconfig/componentconfig/internal/plan"
	"github.com/componentconfig/componentconfig/internal/redact"
	"github.com/componentconfig/componentconfig/internal/report"
	"github.com/componentconfig/componentconfig/internal/suggest"
	"github.com/componentconfig/componentconfig/internal/tree"
)

// CrossField is the origin of a field.Error that depends on more than its own field.
const CrossField = "crossField"

func (l *load) validate(res *Result) {
	if l.Complete != nil {
		if err := l.Complete(res.Config); err != nil {
			l.fail(res, err)
			return
		}
	}
	checker := &Checker{l, res}
	if l.Validate != nil {
		for _, err := range l.Validate(res.Config) {
			checker.Refuse(err)
		}
	}
	if l.Check != nil {
		l.Check(res.Config, checker)
	}
}

// Checker puts a component's own findings on the lines that caused them.
type Checker struct {
	load   *load
	result *Result
}

// Partial reports whether values are missing from the config: it is a drop-in
// seen alone, or some value could not be read.
func (c *Checker) Partial() bool { return c.load.Fragment || c.load.r.Incomplete() }

// IsSet reports whether a file or a flag set the value at a path.
func (c *Checker) IsSet(path string) bool { return c.find(path).isSet() }

// Written returns the scalar that the files have at a path, or "".
func (c *Checker) Written(path string) string {
	if at := c.find(path); at.exact && at.node != nil {
		return at.node.Text
	}
	return ""
}

// Layered reports whether a flag or a layer over the main file set the value at a path.
func (c *Checker) Layered(path string) bool {
	at := c.find(path)
	return at.flag != "" || at.isSet() && c.load.roles[at.node.Source] != Main
}

// Origin says who set the value at a path.
func (c *Checker) Origin(path string) Origin {
	origin, _ := c.result.Origin(path)
	return origin
}

// Customized reports whether the part at a path differs in effect from one that nothing sets.
func (c *Checker) Customized(text string) bool {
	in, path, _ := c.load.Resolve(text)
	slot, _ := in.PathIn(c.load.Config, path)
	i := slices.IndexFunc(c.result.Parts, func(part Loaded) bool { return slices.Equal(part.Slot, slot) })
	if i < 0 || len(c.result.Parts[i].Layers)+len(c.result.Parts[i].flagged) == 0 {
		return false
	}
	part := c.result.Parts[i]
	bare := load{Component: part.Component, Input: &Input{}, r: new(report.Report), noted: map[diag.Position]bool{}, part: part.Part, outer: c.result}
	unset := bare.run(nil, part.Version, true)
	if unset == nil {
		return true
	}
	changes, err := Diff(unset, part.Result)
	return err != nil || len(changes) > 0
}

// Position returns where the value at a path was set, if it was.
func (c *Checker) Position(path string) (diag.Position, bool) {
	switch at := c.find(path); {
	case at.flag != "":
		return flagPosition(at.flag), true
	case at.isSet():
		return at.node.Position(), true
	}
	return diag.Position{}, false
}

// found is a place, along with what the plan says of it.
type found struct {
	place
	name   string
	secret bool
}

func (c *Checker) find(text string) found {
	holder, in, path, ok := c.result.find(text)
	at := holder.locate(in, path)
	at.exact = at.exact && ok
	t, _ := in.Plan.At(path)
	f := found{at, text, in.Plan.SecretAt(path) || t != nil && t.HoldsSecret()}
	if _, placed := in.PathIn(holder.Version, path); ok && placed {
		f.name = holder.prefix.Child(at.path...).String()
	} else if len(holder.prefix) > 0 && holder == c.result {
		f.name = holder.prefix.String() + "." + text
	}
	return f
}

// Report adds a diagnostic about the value at d.Path, or about its key. The
// related paths are those of other values that take part.
func (c *Checker) Report(d diag.Diagnostic, onKey bool, related []string) {
	at := c.find(d.Path)
	for _, path := range related {
		if position, ok := c.Position(path); ok {
			d.Related = append(d.Related, diag.Related{Position: position, Message: c.find(path).name + " is set here"})
		}
	}
	// If the field itself is a default, the line to look at is another's.
	for _, path := range related {
		if other := c.find(path); !at.isSet() && other.isSet() {
			at.place, d.Related, d.Fixable = other.place, d.Related[1:], false
		}
	}
	r := c.load.r
	if at.secret || at.node != nil && r.Hides(at.node) {
		d.Message, d.Hint, d.Suggestion, d.Fixable = r.Scrub(d.Message), r.Scrub(d.Hint), "", false
	}
	d.Path = at.name
	c.load.report(at.place, d, onKey)
}

// Refuse adds an error in Kubernetes' usual form.
func (c *Checker) Refuse(err *field.Error) {
	at, r := c.find(err.Field), c.load.r
	spans := err.Origin == CrossField || err.Type == field.ErrorTypeRequired || err.Type == field.ErrorTypeForbidden || !at.isSet()
	if spans && c.Partial() {
		return
	}
	d := diag.Diagnostic{Code: diag.InvalidValue, Path: at.name}
	detail, subject := r.Scrub(err.Detail), at.name
	if subject == "" || subject == "<nil>" {
		d.Path, subject = "", "the config"
	}
	value := badValue(err)
	if value != nil && !at.secret && (at.node == nil || !r.Hides(at.node)) {
		subject += " " + r.Scrub(r.Value(value))
	} else {
		value = nil
	}
	switch err.Type {
	case field.ErrorTypeRequired:
		d.Message = at.name + " is required"
	case field.ErrorTypeForbidden:
		d.Message = at.name + " is not allowed"
	case field.ErrorTypeDuplicate:
		d.Message = subject + " is listed twice"
	case field.ErrorTypeNotSupported:
		if value != nil {
			if d.Suggestion, d.Fixable = suggest.Closest(value.Text, supported(detail)); d.Suggestion != "" {
				d.Hint = suggest.DidYouMean(d.Suggestion)
			}
		}
		if d.Message = subject + " is not supported"; strings.HasPrefix(detail, "supported values: ") {
			d.Message, detail = subject+" is none of the "+detail, ""
		}
	default:
		d.Message = subject + " is not valid"
	}
	if detail != "" {
		d.Message += ": " + detail
	}
	c.load.report(at.place, d, false)
}

// badValue returns an error's value if it is a scalar. Others are too long to show, and may hold secrets.
func badValue(err *field.Error) *tree.Node {
	if err.BadValue == nil || err.Type == field.ErrorTypeRequired || err.Type == field.ErrorTypeForbidden {
		return nil
	}
	v := reflect.ValueOf(err.BadValue)
	if text, ok := err.BadValue.(fmt.Stringer); ok && v.Kind() == reflect.Int64 {
		return &tree.Node{Kind: tree.String, Text: text.String()}
	}
	if n, err := encode.Value(v, plan.For(v.Type())); err == nil && n.IsScalar() && n.Kind != tree.Null && !strings.Contains(n.Text, redact.Mask) && n.Text != "<omitted>" {
		return n
	}
	return nil
}

// report adds a diagnostic at a place, unless it only follows from a value that could not be read.
func (l *load) report(at place, d diag.Diagnostic, onKey bool) {
	if at.flag != "" || at.node == nil {
		if d.Position, d.Fixable = (diag.Position{File: "defaults"}), false; at.flag != "" {
			d.Position = flagPosition(at.flag)
		}
		l.r.Add(d)
		return
	}
	if l.r.Refused(at.node) {
		return
	}
	if d.Fixable = d.Fixable && at.exact; !at.exact || onKey {
		l.r.AtKey(at.node, d)
		return
	}
	if cause := tree.Oddity(at.node.Text); cause != "" {
		d.Hint = strings.TrimSuffix(cause+"; "+d.Hint, "; ")
		l.noted[at.node.Position()] = true
	}
	l.r.AtValue(at.node, d)
}
