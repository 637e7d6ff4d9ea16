package tree

import (
	"strings"
	"unicode/utf8"

	"github.com/componentconfig/componentconfig/internal/lazy"
)

const (
	templateOpeners = `\{\{|\{%|%\{|\$\{|<%`
	curlyQuotes     = "“”‘’„"
	oddSpaces       = `\x{a0}\x{2000}-\x{200b}\x{202f}\x{3000}\x{feff}`
)

var (
	template = lazy.Regexp(templateOpeners)
	// These two skip comments, and their first group is the character.
	oddSpace   = lazy.Regexp(`^[^#]*?([` + oddSpaces + `])`)
	curlyQuote = lazy.Regexp(`^[^#]*?([` + curlyQuotes + `])`)
)

// Oddity names what is probably unintended in a key or a value, or returns "".
func Oddity(text string) string {
	mayBeOdd := strings.ContainsFunc(text, func(r rune) bool { return r == '{' || r == '<' || r >= utf8.RuneSelf })
	switch {
	case !mayBeOdd:
		return ""
	case template().MatchString(text):
		return "it holds a template or a variable that was never filled in"
	case curlyQuote().MatchString(text):
		return "it holds curly quotes, which are ordinary characters; use straight ones or none"
	case oddSpace().MatchString(text):
		return "it holds a non-breaking or invisible space; retype it with ordinary spaces"
	}
	return ""
}

// Plainly returns text without the curly quotes and odd spaces around it.
func Plainly(text string) string {
	const invisible = "\u200b\ufeff" // TrimSpace knows the other odd spaces
	isPlain := func(c byte) bool { return ' ' < c && c < utf8.RuneSelf }
	if text == "" || isPlain(text[0]) && isPlain(text[len(text)-1]) {
		return text
	}
	text = strings.TrimSpace(text)
	text = strings.Trim(text, curlyQuotes+invisible)
	return strings.TrimSpace(text)
}
