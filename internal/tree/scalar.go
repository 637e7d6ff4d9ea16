package tree

import (
	"encoding/base64"
	"encoding/json"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"

	yaml "go.yaml.in/yaml/v3"
)

// scalarType is YAML's type for a scalar. It is finer than Kind because tags
// and map keys treat the three sorts of number differently.
type scalarType uint8

const (
	stringType scalarType = iota
	nullType
	boolType
	intType
	hugeType // an integer that fits only uint64
	floatType
)

var kindOf = [...]Kind{stringType: String, nullType: Null, boolType: Bool, intType: Number, hugeType: Number, floatType: Number}

// resolve gives a plain scalar its YAML 1.1 meaning, and returns it in JSON's spelling.
func resolve(plain string) (scalarType, string) {
	switch plain {
	case "", "~", "null", "Null", "NULL":
		return nullType, ""
	case "true", "True", "TRUE", "y", "Y", "yes", "Yes", "YES", "on", "On", "ON":
		return boolType, "true"
	case "false", "False", "FALSE", "n", "N", "no", "No", "NO", "off", "Off", "OFF":
		return boolType, "false"
	case ".nan", ".NaN", ".NAN":
		return floatType, ".nan"
	case ".inf", ".Inf", ".INF", "+.inf", "+.Inf", "+.INF":
		return floatType, ".inf"
	case "-.inf", "-.Inf", "-.INF":
		return floatType, "-.inf"
	}
	if c := plain[0]; c == '.' || c == '+' || c == '-' || '0' <= c && c <= '9' {
		return resolveNumber(plain)
	}
	return stringType, plain
}

var decimalFloat = regexp.MustCompile(`^[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?$`)

func resolveNumber(plain string) (scalarType, string) {
	digitsOnly, dots := true, 0
	for i := range len(plain) {
		switch c := plain[i]; {
		case '0' <= c && c <= '9':
		case c == '.':
			digitsOnly = false
			dots++
		case strings.IndexByte("+-_xXoOabcdefABCDEF", c) >= 0:
			digitsOnly = false
		default:
			return stringType, plain // durations and quantities leave here, at no cost
		}
	}
	if digitsOnly && len(plain) < 19 && (plain[0] != '0' || plain == "0") {
		return intType, plain
	}
	if dots > 1 {
		return stringType, plain
	}
	text := plain
	if plain[0] != '.' {
		text = strings.ReplaceAll(plain, "_", "")
	}
	if i, err := strconv.ParseInt(text, 0, 64); err == nil {
		return intType, strconv.FormatInt(i, 10)
	}
	if u, err := strconv.ParseUint(text, 0, 64); err == nil {
		return hugeType, strconv.FormatUint(u, 10)
	}
	if f, err := strconv.ParseFloat(text, 64); err == nil && (plain[0] == '.' || decimalFloat.MatchString(text)) {
		return floatType, FormatFloat(f)
	}
	if binary, ok := strings.CutPrefix(text, "0b"); ok { // v2 takes a sign after the prefix
		if i, err := strconv.ParseInt(binary, 2, 64); err == nil {
			return intType, strconv.FormatInt(i, 10)
		}
	}
	return stringType, plain
}

// FormatFloat spells a finite number as encoding/json does, so that 1.0 and 1e3 fit an integer.
func FormatFloat(f float64) string {
	text, _ := json.Marshal(f) // fails only for a number that isn't finite
	return string(text)
}

func isNonFinite(number string) bool { return number == ".nan" || strings.HasSuffix(number, ".inf") }

// PlainKind returns the kind that text has when it is written without quotes, and its JSON spelling.
func PlainKind(text string) (Kind, string) {
	t, text := resolve(text)
	return kindOf[t], text
}

func (r *yamlReader) scalar(y *yaml.Node, n *Node) {
	switch {
	case y.Style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) != 0:
		n.Style = Quoted
	case y.Style&yaml.LiteralStyle != 0:
		n.Style = Literal
	case y.Style&yaml.FoldedStyle != 0:
		n.Style = Folded
	default:
		n.Raw = y.Value
	}
	var t scalarType
	t, n.Text = r.resolve(y)
	n.Kind = kindOf[t]
	if t == floatType && isNonFinite(n.Text) {
		r.nonFinite = true
	}
}

func (r *yamlReader) resolve(y *yaml.Node) (scalarType, string) {
	switch {
	case y.Style == 0:
		return resolve(y.Value)
	case y.Style&yaml.TaggedStyle == 0:
		return stringType, y.Value
	}
	t, text := resolve(y.Value)
	var fits bool
	switch y.Tag {
	case "!!null":
		fits = t == nullType
	case "!!bool":
		fits = t == boolType
	case "!!int":
		fits = t == intType || t == hugeType
	case "!!float":
		if fits = t == floatType || t == intType; t == intType {
			f, _ := strconv.ParseFloat(text, 64) // an int64 always fits
			t, text = floatType, FormatFloat(f)
		}
	case "!!timestamp":
		fits, t, text = y.Decode(new(time.Time)) == nil, stringType, y.Value
	case "!!binary":
		data, err := base64.StdEncoding.DecodeString(y.Value)
		fits, t, text = err == nil, stringType, string([]rune(string(data)))
	default:
		return stringType, y.Value
	}
	if !fits {
		r.syntax(pointOf(y), "the value doesn't fit its tag "+y.Tag, "")
	}
	return t, text
}

// key returns a map key as the string that it becomes in JSON.
func (r *yamlReader) key(y *yaml.Node) string {
	at := pointOf(y)
	if y.Kind == yaml.AliasNode {
		r.lastAlias, y = at, y.Alias
		r.expanding = append(r.expanding, y)
		defer func() { r.expanding = r.expanding[:len(r.expanding)-1] }()
	}
	r.charge(y)
	if y.Kind != yaml.ScalarNode {
		if fault := templateOn(r.source, at.Line); fault != nil {
			r.fail(fault)
		}
		r.syntax(at, "a key can't be a map or a list", "put it in quotes if it is text")
		return ""
	}
	t, text := r.resolve(y)
	switch {
	case t == nullType || t == hugeType:
		r.syntax(at, "YAML reads this key as null or as a number too large to be one", "put it in quotes")
	case t == floatType && !isNonFinite(text):
		f, _ := strconv.ParseFloat(text, 64) // resolve wrote it
		if math.IsInf(float64(float32(f)), 0) {
			return strings.TrimPrefix(strings.ToLower(strings.Replace(strconv.FormatFloat(f, 'g', -1, 32), "I", ".i", 1)), "+")
		}
		return strconv.FormatFloat(f, 'g', -1, 32)
	}
	return text
}
