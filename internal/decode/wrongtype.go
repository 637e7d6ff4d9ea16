package decode

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"reflect"
	"regexp"
	"strconv"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/internal/plan"
	"github.com/componentconfig/componentconfig/internal/redact"
	"github.com/componentconfig/componentconfig/internal/tree"
)

// refuse reports a value that can't be read. The message is the field's name followed by what.
func (d *Decoder) refuse(n *tree.Node, fault diag.Diagnostic, what string) {
	if d.quiet {
		return
	}
	fault.Path = d.pathText()
	fault.Message = cmp.Or(fault.Path, "the document") + " " + what
	if d.Report.Hides(n) && fault.Suggestion != "" {
		if fault.Hint = "check how it is quoted"; strings.HasPrefix(fault.Suggestion, "[") {
			fault.Hint = "put it in square brackets"
		}
		fault.Suggestion, fault.Fixable = "", false
	}
	if cause := tree.Oddity(n.Text); cause != "" && fault.Suggestion == "" {
		fault.Hint = cause
	}
	d.Report.Refuse(n, fault)
}

func (d *Decoder) masked(n *tree.Node) {
	d.refuse(n, diag.Diagnostic{Code: diag.InvalidValue, Hint: "write the real value, or print the config again with its secrets shown"},
		"holds the mask that stands for a secret in printed output")
}

func (d *Decoder) wrongType(n *tree.Node, t *plan.Type) {
	if d.quiet {
		return
	}
	if d.Version.HoldsSecret && (!n.IsScalar() || t.HoldsSecret()) {
		d.Report.Hide(n)
	}
	d.duplicatesIn(n)
	fault, want := diag.Diagnostic{Code: diag.WrongType}, Wanted(t)
	fault.Suggestion, fault.Fixable, fault.Hint = rewrite(n, t)
	if fault.Suggestion != "" {
		fault.Hint = strings.TrimPrefix(fault.Hint+": write "+fault.Suggestion, ": ")
	}
	if n.Kind == tree.Number && (t.Kind == plan.Int || t.Kind == plan.Uint) && fault.Suggestion == "" {
		want += bounds(n, t)
	}
	d.refuse(n, fault, fmt.Sprintf("must be %s, not %s", want, d.found(n)))
}

// unreadable reports a value that a type's own unmarshaler refused.
func (d *Decoder) unreadable(n *tree.Node, t *plan.Type, err error) {
	if d.quiet {
		return
	}
	if d.Version.HoldsSecret && !n.IsScalar() {
		d.Report.Hide(n)
	}
	fault := diag.Diagnostic{Code: diag.WrongType}
	var mismatch *json.UnmarshalTypeError
	switch want := Wanted(t); {
	case want != "":
		d.refuse(n, fault, fmt.Sprintf("must be %s, not %s", want, d.found(n)))
		return
	case strings.HasPrefix(err.Error(), "time: "):
		d.wrongType(n, &plan.Type{Kind: plan.Duration})
		return
	case !d.Report.Hides(n) && !errors.As(err, &mismatch) && !strings.Contains(err.Error(), "Go "):
		fault.Code, fault.Hint = diag.InvalidValue, redact.Shorten(d.Report.Scrub(err.Error()))
	}
	d.refuse(n, fault, "can't be "+d.found(n))
}

// Wanted says in plain words what a type takes, or returns "" if only the type knows.
func Wanted(t *plan.Type) string {
	switch t.Kind {
	case plan.Bool:
		return "true or false"
	case plan.Int, plan.Uint:
		return "a whole number"
	case plan.Float:
		return "a number"
	case plan.String:
		return "text"
	case plan.Duration:
		return "a duration such as 30s, 5m or 1h30m"
	case plan.List:
		return "a list"
	case plan.Struct, plan.Map:
		return "a map"
	case plan.Opaque:
	}
	switch t.Go {
	case reflect.TypeFor[resource.Quantity]():
		return "a quantity such as 100m, 2 or 512Mi"
	case reflect.TypeFor[intstr.IntOrString]():
		return "a whole number or text"
	case reflect.TypeFor[[]byte]():
		return "base64 text"
	}
	return ""
}

func (d *Decoder) found(n *tree.Node) string {
	words := [...]string{tree.Null: "empty", tree.Bool: "a boolean", tree.Number: "a number", tree.String: "text", tree.Map: "a map", tree.List: "a list"}
	if !n.IsScalar() || n.Kind == tree.Null || d.Report.Hides(n) {
		return words[n.Kind]
	}
	return "the " + strings.TrimPrefix(words[n.Kind], "a ") + " " + d.Report.Value(n)
}

func bounds(n *tree.Node, t *plan.Type) string {
	if f, _ := strconv.ParseFloat(n.Text, 64); f != math.Trunc(f) {
		return ""
	}
	if t.Kind == plan.Uint {
		return fmt.Sprintf(" from 0 to %d", uint64(math.MaxUint64)>>(64-t.Go.Bits()))
	}
	return fmt.Sprintf(" from %d to %d", int64(math.MinInt64)>>(64-t.Go.Bits()), int64(math.MaxInt64)>>(64-t.Go.Bits()))
}

// rewrite says what to write instead, whether nothing else can be meant, and why.
func rewrite(n *tree.Node, t *plan.Type) (suggestion string, certain bool, hint string) {
	written := cmp.Or(n.Raw, n.Text)
	switch {
	case len(written) > 100 && n.IsScalar():
	case t.Kind == plan.String && n.Kind == tree.Bool && written != n.Text:
		return strconv.Quote(written), true, "YAML reads " + n.Text + " unless there are quotes"
	case t.Kind == plan.String && n.IsScalar():
		return strconv.Quote(written), true, ""
	case t.Kind == plan.Duration && n.IsScalar() && n.Kind != tree.Bool:
		return rewriteDuration(n)
	case t.Kind == plan.List && n.Kind == tree.Map:
		return "", false, `start each item with "- "`
	case t.Kind == plan.List || t.Kind == plan.Map || t.Kind == plan.Struct:
		return rewriteCollection(n, t)
	case n.Kind == tree.String || n.Kind == tree.Number:
		// Quoted, or in JSON's spelling of a fraction.
		plain := *n
		plain.Kind, plain.Text = tree.PlainKind(leadingZeros.ReplaceAllString(tree.Plainly(n.Text), "$1"))
		if SetScalar(&plain, t, reflect.New(t.Go).Elem()) {
			return plain.Text, plain.Kind == tree.Bool || !strings.HasPrefix(n.Text, "0") || n.Text == "0", ""
		}
	}
	return "", false, ""
}

func rewriteCollection(n *tree.Node, t *plan.Type) (suggestion string, certain bool, hint string) {
	empty := "{}"
	if t.Kind == plan.List {
		empty = "[]"
	}
	switch word := strings.ToLower(n.Text); {
	case n.Kind == tree.List && len(n.Children) > 0:
		return "", false, `write its entries as "key: value", with no "-" before them`
	case n.Kind == tree.List || word == "" || word == "nil" || word == "none":
		return empty, false, "remove the line, or for an empty one"
	case t.Kind == plan.List && t.Elem.Kind != plan.Struct:
		list := &tree.Node{Kind: tree.List}
		for item := range strings.SplitSeq(n.Text, ",") {
			list.Children = append(list.Children, &tree.Node{Kind: n.Kind, Text: strings.TrimSpace(item)})
		}
		return tree.Inline(list), false, ""
	case t.Kind != plan.List && strings.ContainsAny(word, "=:<"):
		return "", false, `write each entry on its own line as "key: value", with a space after the colon`
	}
	return "", false, ""
}

var (
	leadingZeros = regexp.MustCompile(`^0+(\d+)$`)
	durationPart = regexp.MustCompile(`(\d+(?:\.\d+)?) ?([a-zA-Z]+) ?`)
	units        = map[string]time.Duration{
		"w": 7 * 24 * time.Hour, "week": 7 * 24 * time.Hour, "d": 24 * time.Hour, "day": 24 * time.Hour,
		"h": time.Hour, "hr": time.Hour, "hour": time.Hour, "m": time.Minute, "min": time.Minute, "minute": time.Minute,
		"s": time.Second, "sec": time.Second, "second": time.Second, "ms": time.Millisecond,
	}
)

func rewriteDuration(n *tree.Node) (suggestion string, certain bool, hint string) {
	text := tree.Plainly(n.Text)
	if _, err := strconv.ParseFloat(text, 64); err == nil {
		return text + "s", text == "0", "it needs a unit; for seconds"
	}
	if n.Kind == tree.Null {
		return "", false, "give it a value, or remove the line"
	}
	if text == "" || durationPart.ReplaceAllString(text, "") != "" {
		return "", false, ""
	}
	var total float64
	for _, part := range durationPart.FindAllStringSubmatch(text, -1) {
		name := strings.ToLower(part[2])
		unit := cmp.Or(units[name], units[strings.TrimSuffix(name, "s")])
		if unit == 0 || part[2] == "M" { // months or minutes
			return "", false, "the units are h, m, s, ms, us and ns"
		}
		if unit > time.Hour {
			hint = "hours are the largest unit"
		}
		count, _ := strconv.ParseFloat(part[1], 64) // the pattern admits only numbers
		total += count * float64(unit)
	}
	if total >= math.MaxInt64 {
		return "", false, "it is too long"
	}
	suggestion = time.Duration(total).String()
	suggestion = strings.Replace(strings.Replace(suggestion, "m0s", "m", 1), "h0m", "h", 1)
	return suggestion, true, hint
}
