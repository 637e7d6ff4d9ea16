package decode

import (
	"reflect"
	"strconv"
	"strings"

	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/internal/encode"
	"github.com/componentconfig/componentconfig/internal/plan"
	"github.com/componentconfig/componentconfig/internal/redact"
	"github.com/componentconfig/componentconfig/internal/report"
	"github.com/componentconfig/componentconfig/internal/tree"
)

// unknown reports a key that is no field of t. It returns the field to read it into even so, or nil.
func (d *Decoder) unknown(n *tree.Node, t *plan.Type, m marks) *plan.Field {
	if d.quiet {
		return nil
	}
	if n.Key == Directive && m.keyed && d.Patch {
		if n.Text != "delete" {
			d.refuse(n, diag.Diagnostic{Code: diag.InvalidValue}, `can only be "delete"`)
		}
		return nil
	}
	if d.AnyCase {
		if meant := t.Fold(n.Key); meant != nil && strings.EqualFold(meant.Name, n.Key) {
			d.warnOfCase(n, meant)
			return meant
		}
	}
	var g guess
	if d.Report.Len() < report.Detailed && !d.isTrial {
		g = d.guess(n.Key, t)
	}
	d.hideStray(n, g)
	fault := diag.Diagnostic{
		Severity:   d.strictness(),
		Code:       diag.UnknownField,
		Path:       d.pathText(),
		Message:    "unknown field " + strconv.Quote(d.Report.Key(n)),
		Hint:       g.hint,
		Suggestion: g.name,
	}
	meant := t.Field(g.name)
	if d.Loose && meant != nil && strings.EqualFold(meant.Name, n.Key) {
		fault.Message += " may or may not be applied"
		fault.Hint += " In a drop-in, a key in the wrong letter case loses if the right one is set or has a default."
		fault.Fixable = true
		d.Report.AtKey(n, fault)
		d.Folded = append(d.Folded, Fold{Node: n, Path: g.path})
		return meant
	}

	ignored := fault.Severity == diag.Warning
	if ignored {
		fault.Message += " is ignored"
	}
	// Fixing onto a key that is there would make a duplicate, unless it is only a host that adds it.
	if g.certain && g.name != "" {
		existing := d.stack[len(d.stack)-1].node.Get(g.name)
		fault.Fixable = existing == nil || existing.Source.IsHosts()
	}
	added := d.Report.AtKey(n, fault)
	if ignored && g.path != nil {
		d.Misses = append(d.Misses, Miss{Diagnostic: added, Path: g.path})
	}
	if n.Overrides != nil && !n.Source.JSON {
		d.duplicate(n)
	}
	d.duplicatesIn(n)
	return nil
}

// warnOfCase reports a key that is applied although it differs from its field's name in letter case.
func (d *Decoder) warnOfCase(n *tree.Node, meant *plan.Field) {
	d.Report.AtKey(n, diag.Diagnostic{
		Severity:   diag.Warning,
		Code:       diag.UnknownField,
		Path:       d.pathText(),
		Message:    strconv.Quote(n.Key) + " is applied only because this release ignores the letter case of keys",
		Hint:       "write " + strconv.Quote(meant.Name),
		Suggestion: meant.Name,
		Fixable:    d.stack[len(d.stack)-1].node.Get(meant.Name) == nil,
	})
}

// NoteDefaults tells, for each key that missed its field, which default
// applies instead. The object is the defaulted one that written was decoded into.
func (d *Decoder) NoteDefaults(written *tree.Node, obj reflect.Value) {
	root := d.Version.Plan
	for _, miss := range d.Misses {
		t, _ := root.At(miss.Path)
		v := root.Get(obj, miss.Path)
		hasDefault := t != nil && v.IsValid() && !v.IsZero() && written.Find(miss.Path) == nil
		if !hasDefault || root.SecretAt(miss.Path) {
			continue
		}
		value, err := encode.Value(v, t)
		if err != nil || !value.IsScalar() {
			continue
		}
		if !strings.HasSuffix(miss.Diagnostic.Hint, "?") {
			miss.Diagnostic.Hint += "."
		}
		miss.Diagnostic.Hint += " As written, the default of " + redact.Shorten(tree.Inline(value)) + " applies."
	}
}
