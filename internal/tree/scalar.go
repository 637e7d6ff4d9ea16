package tree

import (
	"encoding/json"
	"strconv"
	"strings"

	"github.com/componentconfig/componentconfig/internal/lazy"
)

// scalar is what a YAML scalar means.
type scalar struct {
	tag scalarTag
	// text is a string's content, or the JSON form of a number or a boolean.
	text string
}

// scalarTag is YAML's type for a scalar. It is finer than Kind because explicit
// tags and map keys treat the three sorts of number differently.
type scalarTag uint8

const (
	stringTag scalarTag = iota
	nullTag
	boolTag
	intTag
	uintTag // an integer that fits only uint64
	floatTag
)

// The texts of the floats that JSON lacks.
const (
	notANumber       = ".nan"
	infinity         = ".inf"
	negativeInfinity = "-.inf"
)

func isNonFinite(number string) bool {
	return number == notANumber || number == infinity || number == negativeInfinity
}

func stringScalar(text string) scalar { return scalar{tag: stringTag, text: text} }
func intScalar(i int64) scalar        { return scalar{tag: intTag, text: strconv.FormatInt(i, 10)} }
func floatScalar(f float64) scalar    { return scalar{tag: floatTag, text: formatFloat(f)} }

func (s scalar) kind() Kind {
	switch s.tag {
	case stringTag:
		return String
	case nullTag:
		return Null
	case boolTag:
		return Bool
	default:
		return Number
	}
}

// PlainKind returns the kind that text has when it is written without quotes, and its JSON spelling.
func PlainKind(text string) (Kind, string) {
	value := resolve(text)
	return value.kind(), value.text
}

// resolve gives a plain scalar its YAML 1.1 meaning.
func resolve(plain string) scalar {
	switch plain {
	case "", "~", "null", "Null", "NULL":
		return scalar{tag: nullTag}
	case "true", "True", "TRUE", "y", "Y", "yes", "Yes", "YES", "on", "On", "ON":
		return scalar{tag: boolTag, text: "true"}
	case "false", "False", "FALSE", "n", "N", "no", "No", "NO", "off", "Off", "OFF":
		return scalar{tag: boolTag, text: "false"}
	case ".nan", ".NaN", ".NAN":
		return scalar{tag: floatTag, text: notANumber}
	case ".inf", ".Inf", ".INF", "+.inf", "+.Inf", "+.INF":
		return scalar{tag: floatTag, text: infinity}
	case "-.inf", "-.Inf", "-.INF":
		return scalar{tag: floatTag, text: negativeInfinity}
	}
	switch {
	case !mayBeNumber(plain):
		return stringScalar(plain)
	case isShortDecimal(plain):
		return scalar{tag: intTag, text: plain}
	}
	return resolveNumber(plain)
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// mayBeNumber lets words, durations, quantities and IP addresses go by without the cost of failing to parse.
func mayBeNumber(plain string) bool {
	first := plain[0]
	if !isDigit(first) && first != '.' && first != '+' && first != '-' {
		return false
	}
	for i := range len(plain) {
		if !isDigit(plain[i]) && strings.IndexByte(".+-_xXoOabcdefABCDEF", plain[i]) < 0 {
			return false
		}
	}
	return strings.Count(plain, ".") <= 1
}

// isShortDecimal reports whether plain is an integer that fits int64 and is spelt as JSON spells it.
func isShortDecimal(plain string) bool {
	const mostDigits = 18
	for i := range len(plain) {
		if !isDigit(plain[i]) {
			return false
		}
	}
	isOctal := plain[0] == '0' && plain != "0"
	return len(plain) <= mostDigits && !isOctal
}

var decimalFloat = lazy.Regexp(`^[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?$`)

// resolveNumber tries the forms of number in the order that go-yaml v2 does. What is none of them is a string.
func resolveNumber(plain string) scalar {
	startsWithDot := plain[0] == '.'
	text := plain
	if !startsWithDot {
		text = strings.ReplaceAll(plain, "_", "")
	}
	if i, err := strconv.ParseInt(text, 0, 64); err == nil {
		return intScalar(i)
	}
	if u, err := strconv.ParseUint(text, 0, 64); err == nil {
		return scalar{tag: uintTag, text: strconv.FormatUint(u, 10)}
	}
	f, err := strconv.ParseFloat(text, 64)
	if err == nil && (startsWithDot || decimalFloat().MatchString(text)) {
		return floatScalar(f)
	}
	// v2 takes a sign after the prefix, as in 0b-1.
	if binary, ok := strings.CutPrefix(text, "0b"); ok {
		if i, err := strconv.ParseInt(binary, 2, 64); err == nil {
			return intScalar(i)
		}
	}
	return stringScalar(plain)
}

// formatFloat spells a finite number as encoding/json does, so that 1.0 and 1e3 fit an integer.
func formatFloat(f float64) string {
	text, _ := json.Marshal(f) // fails only for a number that isn't finite
	return string(text)
}

// replaceInvalidUTF8 puts U+FFFD in place of each bad byte, as encoding/json does.
func replaceInvalidUTF8(text string) string { return string([]rune(text)) }
