package component

import (
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/componentconfig/componentconfig/diag"
)

// CrossField is the origin of a field.Error that depends on more than its own field.
const CrossField = "crossField"

// Findings is what a component's validation reports to, and asks about the
// config's layers. loader.Checker documents each method. A path may be any version's.
type Findings interface {
	Report(d diag.Diagnostic, related ...string)
	ReportKey(d diag.Diagnostic, related ...string)
	Refuse(err *field.Error)
	RefuseError(err error)
	Allowed(path string) bool
	NeedGate(path, gate string) bool

	Gates() GateState
	IsSet(path string) bool
	Written(path string) string
	Layered(path string) bool
	Origin(path string) Origin
	Customized(path string) bool
	Partial() bool
	OuterGates() OuterGates
}

// OuterGates is documented as loader.OuterGates.
type OuterGates struct {
	HasReader bool
	On        map[string]bool
	Complete  bool
}

// Origin says who set a value.
type Origin struct {
	// Position is empty for a default.
	Position diag.Position
	// Via is the shared field that a part took the value from.
	Via string
	// Overrode lists the places whose value lost, the nearest first.
	Overrode []diag.Position
}

// IsDefault reports whether no file and no flag set the value.
func (o Origin) IsDefault() bool { return o.Position == diag.Position{} }

// String returns "file:line", the flag, or "default", followed by what else there is to say.
func (o Origin) String() string {
	text := "default"
	if !o.IsDefault() {
		text = withoutColumn(o.Position)
	}
	if o.Via != "" {
		text += " via " + o.Via
	}
	if len(o.Overrode) > 0 {
		var losers []string
		for _, position := range o.Overrode {
			losers = append(losers, withoutColumn(position))
		}
		text += " (overrides " + strings.Join(losers, ", ") + ")"
	}
	return text
}

func withoutColumn(p diag.Position) string {
	if p.Line == 0 {
		return p.Source()
	}
	return p.File + ":" + strconv.Itoa(p.Line)
}
