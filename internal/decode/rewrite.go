package decode

import (
	"cmp"
	"math"
	"reflect"
	"strconv"
	"strings"
	"time"

	"github.com/componentconfig/componentconfig/internal/lazy"
	"github.com/componentconfig/componentconfig/internal/plan"
	"github.com/componentconfig/componentconfig/internal/tree"
)

// correction is what to write in the place of a value of the wrong type. Any part may be empty.
type correction struct {
	// text is YAML.
	text string
	// certain says that nothing else can be meant.
	certain bool
	reason  string
}

func (c correction) hint() string {
	switch {
	case c.text == "":
		return c.reason
	case c.reason == "":
		return "write " + c.text
	}
	return c.reason + ": write " + c.text
}

// rewrite returns the correction for a value that doesn't fit a type.
func rewrite(n *tree.Node, t *plan.Type) correction {
	const longest = 100
	written := cmp.Or(n.Raw, n.Text)
	switch {
	case n.IsScalar() && len(written) > longest:
		return correction{}
	case t.Kind == plan.String && n.Kind == tree.Bool && written != n.Text:
		reason := "YAML reads " + n.Text + " unless there are quotes"
		return correction{text: strconv.Quote(written), certain: true, reason: reason}
	case t.Kind == plan.String && n.IsScalar():
		return correction{text: strconv.Quote(written), certain: true}
	case t.Kind == plan.Duration && n.IsScalar() && n.Kind != tree.Bool:
		return rewriteDuration(n)
	case t.Kind == plan.List || t.Kind == plan.Map || t.Kind == plan.Struct:
		return rewriteCollection(n, t)
	case n.Kind == tree.String || n.Kind == tree.Number:
		return rewriteUnquoted(n, t)
	}
	return correction{}
}

var leadingZeros = lazy.Regexp(`^0+(\d+)$`)

// rewriteUnquoted handles a number or a boolean that is in quotes, and a whole number that JSON spells as a fraction.
func rewriteUnquoted(n *tree.Node, t *plan.Type) correction {
	plain := *n
	plain.Kind, plain.Text = tree.PlainKind(leadingZeros().ReplaceAllString(tree.Plainly(n.Text), "$1"))
	if !SetScalar(&plain, t, reflect.New(t.Go).Elem()) {
		return correction{}
	}
	mayBeOctal := plain.Kind == tree.Number && strings.HasPrefix(n.Text, "0") && n.Text != "0"
	return correction{text: plain.Text, certain: !mayBeOctal}
}

func rewriteCollection(n *tree.Node, t *plan.Type) correction {
	wantsList := t.Kind == plan.List
	word := strings.ToLower(n.Text)
	switch {
	case n.Kind == tree.Map:
		return correction{reason: `start each item with "- "`}
	case n.Kind == tree.List && len(n.Children) > 0:
		return correction{reason: `write its entries as "key: value", with no "-" before them`}
	case word == "" || word == "nil" || word == "none":
		empty := "{}"
		if wantsList {
			empty = "[]"
		}
		return correction{text: empty, reason: "remove the line, or for an empty one"}
	case wantsList && t.Elem.Kind != plan.Struct:
		list := &tree.Node{Kind: tree.List}
		for item := range strings.SplitSeq(n.Text, ",") {
			list.Children = append(list.Children, &tree.Node{Kind: n.Kind, Text: strings.TrimSpace(item)})
		}
		return correction{text: tree.Inline(list)}
	case !wantsList && strings.ContainsAny(word, "=:<"):
		return correction{reason: `write each entry on its own line as "key: value", with a space after the colon`}
	}
	return correction{}
}

var (
	durationPart = lazy.Regexp(`(\d+(?:\.\d+)?) ?([a-zA-Z]+) ?`)
	units        = map[string]time.Duration{
		"w": 7 * 24 * time.Hour, "week": 7 * 24 * time.Hour, "d": 24 * time.Hour, "day": 24 * time.Hour,
		"h": time.Hour, "hr": time.Hour, "hour": time.Hour, "m": time.Minute, "min": time.Minute, "minute": time.Minute,
		"s": time.Second, "sec": time.Second, "second": time.Second, "ms": time.Millisecond,
	}
)

func rewriteDuration(n *tree.Node) correction {
	if n.Kind == tree.Null {
		return correction{reason: "give it a value, or remove the line"}
	}
	text := tree.Plainly(n.Text)
	if _, err := strconv.ParseFloat(text, 64); err == nil {
		return correction{text: text + "s", certain: text == "0", reason: "it needs a unit; for seconds"}
	}
	if text == "" || durationPart().ReplaceAllString(text, "") != "" {
		return correction{}
	}
	var total float64
	var reason string
	for _, part := range durationPart().FindAllStringSubmatch(text, -1) {
		name := strings.ToLower(part[2])
		unit := cmp.Or(units[name], units[strings.TrimSuffix(name, "s")])
		// "M" may be months or minutes.
		if unit == 0 || part[2] == "M" {
			return correction{reason: "the units are h, m, s, ms, us and ns"}
		}
		if unit > time.Hour {
			reason = "hours are the largest unit"
		}
		count, _ := strconv.ParseFloat(part[1], 64) // the pattern admits only numbers
		total += count * float64(unit)
	}
	if total >= math.MaxInt64 {
		return correction{reason: "it is too long"}
	}
	return correction{text: shortDuration(time.Duration(total)), certain: true, reason: reason}
}

// shortDuration writes 24h where Go writes 24h0m0s.
func shortDuration(d time.Duration) string {
	text := strings.Replace(d.String(), "m0s", "m", 1)
	return strings.Replace(text, "h0m", "h", 1)
}
