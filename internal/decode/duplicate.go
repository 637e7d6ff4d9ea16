package decode

import (
	"fmt"
	"strconv"

	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/internal/tree"
)

// strictness is the severity of an unknown or duplicate field.
func (d *Decoder) strictness() diag.Severity {
	lenient := d.Version.Lenient
	if d.lenient != nil {
		lenient = *d.lenient
	}
	if lenient {
		return diag.Warning
	}
	return diag.Error
}

// duplicate reports each repeat of n's key. A YAML map lists only the last entry with a key, and a JSON map lists all.
func (d *Decoder) duplicate(n *tree.Node) {
	if d.quiet {
		return
	}
	for later := n; later.Overrides != nil; later = later.Overrides {
		earlier := later.Overrides
		severity := d.strictness()
		if d.Loose {
			severity = diag.Error
		}
		d.Report.AtKey(later, diag.Diagnostic{
			Severity: severity,
			Code:     diag.DuplicateField,
			Path:     d.pathText(),
			Message:  "duplicate field " + strconv.Quote(d.Report.Key(n)),
			Hint:     duplicateHint(severity, n, earlier) + mergeKeyHint(earlier, later),
			Related:  []diag.Related{{Position: earlier.Position(), Message: "it is also set here"}},
		})
		if n.Source.JSON {
			return
		}
		// The keys of the value that lost were never checked.
		if d.Version.HoldsSecret && !earlier.IsScalar() {
			d.Report.Hide(earlier)
		}
		d.duplicatesIn(earlier)
	}
}

func duplicateHint(severity diag.Severity, winner, loser *tree.Node) string {
	switch {
	case severity == diag.Error:
		return "keep one of them"
	case !winner.Source.JSON:
		const hint = "the one on line %d wins, and the one on line %d is ignored whole"
		return fmt.Sprintf(hint, winner.KeyAt.Line, loser.KeyAt.Line)
	case winner.Kind == tree.Map:
		return "the two are merged, and where they disagree this one wins"
	case winner.Kind == tree.Null:
		return "keep one of them: null clears some types of field and leaves others as they were"
	}
	return "this one wins"
}

func mergeKeyHint(earlier, later *tree.Node) string {
	if earlier.Shared && !later.Shared {
		return `. A key that overrides one from "<<" counts as a duplicate`
	}
	return ""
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
		d.stack[top].child = i
		if child.Overrides != nil {
			d.duplicate(child)
		}
		d.duplicatesIn(child)
	}
	d.pop()
}
