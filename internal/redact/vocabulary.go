package redact

import (
	"slices"
	"strings"

	"github.com/componentconfig/componentconfig/internal/lazy"
	"github.com/componentconfig/componentconfig/internal/plan"
	"github.com/componentconfig/componentconfig/internal/suggest"
	"github.com/componentconfig/componentconfig/internal/tree"
)

// meaning is what a key says of its value, where nothing tells which field it is. Later ones are more cautious.
type meaning uint8

const (
	// plainKey is the name of a field that holds no secret.
	plainKey meaning = iota + 1
	// unknownKey leaves it to the value: text may be a secret, and a number isn't.
	unknownKey
	// secretKey makes even a number a secret.
	secretKey
)

// vocabulary knows the names of the fields of some kinds. The zero value knows none.
type vocabulary struct {
	plans []*plan.Type
}

func (v *vocabulary) add(plans ...*plan.Type) {
	for _, t := range plans {
		if t != nil && !slices.Contains(v.plans, t) {
			v.plans = append(v.plans, t)
		}
	}
}

// hasSecrets reports whether some field is a secret, or holds a document that may have one.
func (v *vocabulary) hasSecrets() bool {
	return slices.ContainsFunc(v.plans, func(t *plan.Type) bool { return t.Within().MayHoldSecret })
}

// meaningOfName returns the most cautious one of the fields that have a name in any letter case, or 0 if none has.
func (v *vocabulary) meaningOfName(name string) meaning {
	name = strings.ToLower(name)
	var most meaning
	for _, t := range v.plans {
		for _, f := range t.Within().ByName[name] {
			most = max(most, meaningOfField(f))
		}
	}
	return most
}

func meaningOfField(f *plan.Field) meaning {
	switch {
	case f.Secret:
		return secretKey
	case f.Nested || f.Type.HoldsSecret():
		return unknownKey
	}
	return plainKey
}

// commonSecretNames are those for which a slip, such as "pasword", is looked for.
var commonSecretNames = []string{"password", "passphrase", "secret", "token", "value"}

func (v *vocabulary) meaningOf(key string) meaning {
	key = tree.Plainly(key)
	known := v.meaningOfName(key)
	last := lastWord(key)
	switch {
	case isHeader(key):
		return plainKey
	case strings.EqualFold(key, "value"), strings.HasPrefix(key, "X-"):
		return secretKey
	case strings.EqualFold(key, "key"):
		return unknownKey
	case known != 0:
		return known
	case last == "header" || last == "headers":
		return secretKey
	}
	// A name that is spelt right is left to eachSecret, which spares more under it.
	meant, _ := suggest.Closest(last, commonSecretNames)
	isMisspelt := meant != "" && meant != last
	if isMisspelt && !Name(key) {
		return secretKey
	}
	return unknownKey
}

var (
	// amount matches numbers, quantities, percentages and durations. A longer number may be a key.
	amount = lazy.Regexp(`^[-+]?(\d{1,15}(\.\d{0,9})?` +
		`( ?([KMGTPE]i?B?|[kmun%]|[mun]?s|h|d|sec|min|(second|minute|hour|day)s?)|e\d\d?)?|` +
		`(\d{1,9}(\.\d{1,9})?(h|m|[mun]?s)){2,6}|0[xo][0-9a-fA-F]{1,4})$`)
	address  = lazy.Regexp(`^((\d{1,3}\.){3}\d{1,3}|localhost|\[?::1?\]?)?([:/]\d{1,5})?$`)
	keywords = setOf("true false yes no on off y n null none")
	// runTogether matches a setting that lacks the space after its colon, or is written as for a flag.
	runTogether = lazy.Regexp(`^-{0,2}([A-Za-z][\w.-]{0,63}) ?[:=<] ?([^:=<]+)$`)
)

// isHarmless reports whether a text can't be a secret, unless its key says so.
func (v *vocabulary) isHarmless(text string) bool {
	const longest = 100
	if len(text) > longest {
		return false
	}
	text = tree.Plainly(text)
	isWord := text != "" && (isLower(text[0]) || isUpper(text[0])) && !strings.ContainsAny(text, ":=</")
	if isWord {
		return keywords[strings.ToLower(text)] || text == "localhost"
	}
	if amount().MatchString(text) || address().MatchString(text) || text == "~" {
		return true
	}
	setting := runTogether().FindStringSubmatch(text)
	if setting == nil {
		return false
	}
	name, value := setting[1], setting[2]
	return !Name(name) && v.meaningOf(name) != secretKey && v.isHarmless(value)
}
