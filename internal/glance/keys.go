package glance

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// HasKey reports whether the text may have a map with a key, in just this letter case. "cluster:load" in a query is none.
func (x *Index) HasKey(key string) bool {
	return x.hasEntry(key, func(string) bool { return true })
}

// HasSection is HasKey for a key whose value is a map. `"cluster": true` is none.
func (x *Index) HasSection(key string) bool { return x.hasEntry(key, mayStartMap) }

// hasEntry reports whether the text may have a key after whose colon comes a text that fits.
func (x *Index) hasEntry(key string, fits func(afterColon string) bool) bool {
	if x.isOpaque {
		return true
	}
	if !x.hasRunsOf(key) || !x.holds(key+":") {
		return false
	}
	// In a string that holds a text, a backslash can break the key across lines.
	if strings.Contains(x.text, "\\\n") || strings.Contains(x.text, "\\\r") {
		return true
	}
	for at := range offsetsOf(x.text, key) {
		value, isKey := cutColon(x.text[at+len(key):])
		endsLongerKey := strings.HasSuffix(x.text[:at], "-")
		if isKey && !endsLongerKey && fits(value) {
			return true
		}
	}
	return false
}

// cutColon cuts off what can follow a key: a colon after a quote, or one before a space or a sign.
func cutColon(rest string) (value string, found bool) {
	afterQuote := strings.TrimLeft(rest, `"'\`+" \t\r\n")
	value, hasColon := strings.CutPrefix(afterQuote, ":")
	isQuoted := afterQuote != rest
	return value, hasColon && (isQuoted || value == "" || !unicode.IsLetter(rune(value[0])))
}

// mayStartMap reports whether what follows a key's colon may be a map. A word or a string on the key's own line is none.
func mayStartMap(afterColon string) bool {
	first, _ := utf8.DecodeRuneInString(strings.TrimLeft(afterColon, ` "`))
	return !unicode.IsLetter(first) && !unicode.IsDigit(first)
}
