package describe

import (
	"encoding/json"
	"math/big"
	"slices"
	"strings"

	"github.com/componentconfig/componentconfig/internal/component"
	"github.com/componentconfig/componentconfig/internal/plan"
	"github.com/componentconfig/componentconfig/internal/tree"
)

// Held is as much of a field's Allowed and Range as a schema may hold a file to. A limit is among it if the author
// says that the component always keeps to it, and if the component has then refused each value outside it that was tried.
type Held struct {
	// Values is nil, or lists all that the component accepts.
	Values []*tree.Node
	// Range has the bounds that hold. Outside lists the numbers that are accepted even so, such as a 0 that means "off".
	Range   component.Range
	Outside []*tree.Node
}

// Held is for a field, an item or an entry that holds one text or number. It loads a few documents for each limit.
func (f *Field) Held() Held {
	var held Held
	isNumber := f.Plan.Kind == plan.Int || f.Plan.Kind == plan.Uint || f.Plan.Kind == plan.Float
	if f.Declared == nil || f.Declared.Quoted {
		return held
	}
	if f.allowedHolds && f.Allowed != nil && (isNumber || f.Plan.Kind == plan.String) {
		held.Values = f.heldValues()
	}
	if f.rangeHolds && isNumber {
		f.holdRange(&held)
	}
	return held
}

// AllowedValues returns Allowed as values of the field's type, without any that isn't one.
func (f *Field) AllowedValues() []*tree.Node {
	var values []*tree.Node
	for _, text := range f.Allowed {
		switch f.Plan.Item().Kind {
		case plan.Int, plan.Uint, plan.Float:
			if parseNumber(text) != nil {
				values = append(values, number(text))
			}
		default:
			values = append(values, tree.NewString("", text))
		}
	}
	return values
}

func (f *Field) heldValues() []*tree.Node {
	values := f.AllowedValues()
	for _, other := range f.otherValues() {
		if !slices.Contains(f.Allowed, other.Text) && !f.refuses(other) {
			return nil
		}
	}

	// Empty text and zero mean "not set". And an older version may have another name for a value.
	more := []*tree.Node{number("0")}
	if f.Plan.Kind == plan.String {
		more = []*tree.Node{tree.NewString("", "")}
	}
	for _, value := range values {
		more = append(more, f.document.try(f.place, value).inEffect)
	}
	for _, value := range more {
		if value != nil && !slices.ContainsFunc(values, func(known *tree.Node) bool { return known.Text == value.Text }) {
			values = append(values, value)
		}
	}
	return values
}

// otherValues returns some that a component might take beside the allowed ones. Many take any letter case.
func (f *Field) otherValues() []*tree.Node {
	if f.Plan.Kind != plan.String {
		return []*tree.Node{number("-1"), number("1"), number("97")}
	}
	others := []*tree.Node{tree.NewString("", "unheard-of")}
	for _, text := range f.Allowed {
		others = append(others, tree.NewString("", strings.ToLower(text)), tree.NewString("", strings.ToUpper(text)))
	}
	return others
}

func (f *Field) holdRange(held *Held) {
	const below, above = -1, 1
	if outside, holds := f.tryBound(f.Range.Min, f.Range.ExclusiveMin, below); holds {
		held.Range.Min = f.Range.Min
		held.Range.ExclusiveMin = f.Range.ExclusiveMin
		held.Outside = append(held.Outside, outside...)
	}
	if outside, holds := f.tryBound(f.Range.Max, f.Range.ExclusiveMax, above); holds {
		held.Range.Max = f.Range.Max
		held.Range.ExclusiveMax = f.Range.ExclusiveMax
		held.Outside = append(held.Outside, outside...)
	}
}

// tryBound reports whether the numbers on one side of a bound are refused. Of those it excepts 0 and -1, which often
// mean "off" or "no limit", and returns the ones that are accepted. The side is -1 for a minimum, and 1 for a maximum.
func (f *Field) tryBound(text string, isExclusive bool, side int64) (accepted []*tree.Node, holds bool) {
	bound := parseNumber(text)
	isWhole := f.Plan.Kind != plan.Float
	if bound == nil || isWhole && !bound.IsInt() {
		return nil, false
	}
	distances := []*big.Rat{big.NewRat(side, 1), big.NewRat(2*side, 1), big.NewRat(1000*side, 1)}
	decimals := 0
	if !isWhole {
		distances = append(distances, big.NewRat(side, 1000))
		decimals = 9
	}
	if isExclusive {
		distances = append(distances, new(big.Rat))
	}

	special := []*big.Rat{big.NewRat(0, 1), big.NewRat(-1, 1)}
	for _, distance := range distances {
		value := new(big.Rat).Add(bound, distance)
		isSpecial := slices.ContainsFunc(special, func(other *big.Rat) bool { return other.Cmp(value) == 0 })
		if !isSpecial && !f.refuses(number(value.FloatString(decimals))) {
			return nil, false
		}
	}
	for _, value := range special {
		isOutside := int64(value.Cmp(bound)) == side || isExclusive && value.Cmp(bound) == 0
		// A default may replace such a zero only when some other field is set.
		meansUnset := value.Sign() == 0 && f.Plan == f.Declared.Type && !f.Declared.Pointer
		if written := number(value.RatString()); isOutside && (meansUnset || !f.refuses(written)) {
			accepted = append(accepted, written)
		}
	}
	return accepted, true
}

// refuses reports whether a value of the field gets an error of its own: alone, with all around it on, and with all off.
func (f *Field) refuses(value *tree.Node) bool {
	for _, switches := range []*tree.Node{nil, boolean(true), boolean(false)} {
		if !f.document.tryAmong(switches, f.place, value).isRefused() {
			return false
		}
	}
	return true
}

func number(text string) *tree.Node { return &tree.Node{Kind: tree.Number, Text: text} }

// parseNumber returns nil for a text that is no number in JSON.
func parseNumber(text string) *big.Rat {
	value, isNumber := new(big.Rat).SetString(text)
	if !isNumber || !json.Valid([]byte(text)) {
		return nil
	}
	return value
}
