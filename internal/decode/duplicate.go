package decode

import (
	"fmt"
	"strings"

	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/internal/tree"
)

// strictness is the severity of an unknown or duplicate field.
func (d *Decoder) strictness() diag.Severity {
	if d.Version.Lenient {
		return diag.Warning
	}
	return diag.Error
}

// duplicate reports each repeat of n's key. YAML lists only the last one.
func (d *Decoder) duplicate(n *tree.Node) {
	if d.quiet {
		return
	}
	for later := n; later.Overrides != nil; later = later.Overrides {
		earlier := later.Overrides
		fault := diag.Diagnostic{
			Severity: d.strictness(), Code: diag.DuplicateField, Path: d.pathText(),
			Message: fmt.Sprintf("duplicate field %q", d.Report.Key(n)),
			Related: []diag.Related{{Position: earlier.Position(), Message: "it is also set here"}},
		}
		switch {
		case d.Loose || fault.Severity == diag.Error:
			fault.Severity, fault.Hint = diag.Error, "keep one of them"
		case !n.Source.JSON:
			fault.Hint = fmt.Sprintf("the one on line %d wins, and the one on line %d is ignored whole", n.KeyAt.Line, earlier.KeyAt.Line)
		case n.Kind == tree.Map:
			fault.Hint = "the two are merged, and where they disagree this one wins"
		case n.Kind == tree.Null:
			fault.Hint = "keep one of them: null clears some types of field and leaves others as they were"
		default:
			fault.Hint = "this one wins"
		}
		if earlier.Shared && !later.Shared {
			fault.Hint += `. A key that overrides one from "<<" counts as a duplicate`
		}
		d.Report.AtKey(later, fault)
		if n.Source.JSON {
			return
		}
		if d.Version.HoldsSecret && !earlier.IsScalar() {
			d.Report.Hide(earlier.WithChildren(earlier.Children)) // its keys were never checked
		}
		d.duplicatesIn(earlier)
	}
}

// Duplicates reports the duplicate keys of a value that nothing else reads.
func (d *Decoder) Duplicates(n *tree.Node) { d.duplicatesIn(n) }

// duplicatesIn looks into a value that isn't decoded. Kubernetes finds
// duplicates there in YAML, and not in JSON.
func (d *Decoder) duplicatesIn(n *tree.Node) {
	if d.quiet || len(n.Children) == 0 || n.Source == nil || n.Source.JSON {
		return
	}
	top := d.push(n, nil)
	for i, child := range n.Children {
		if d.stack[top].child = i; child.Overrides != nil {
			d.duplicate(child)
		}
		d.duplicatesIn(child)
	}
	d.stack = d.stack[:top]
}

// strictWithin reports what the JSON library found inside an opaque value.
func (d *Decoder) strictWithin(n *tree.Node, err error) {
	if d.quiet {
		return
	}
	fault := diag.Diagnostic{Severity: d.strictness(), Code: diag.UnknownField, Path: d.pathText(), Message: d.Report.Scrub(err.Error())}
	if strings.HasPrefix(err.Error(), "duplicate") {
		fault.Code = diag.DuplicateField
	}
	d.Report.AtKey(n, fault)
}
