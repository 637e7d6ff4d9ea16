package lsp

import (
	"slices"
	"strings"

	"github.com/componentconfig/componentconfig/internal/lazy"
)

// This file finds out what is being typed on a line that doesn't parse yet, or is empty. It knows nothing of any host: it
// puts a marker in the place of the word at the cursor, finishes the line in a few ways, and sees where a check finds that.

// marker could be a key, a flag or a value in any format, and is none that exists.
const marker = "zqcursorqz"

// probe is one way to finish the line.
type probe struct {
	// from and to are the offsets of what a completion replaces.
	from, to int
	// dashes are those that the word starts with.
	dashes string
	// opening and closing are the quotes that the word lacks.
	opening, closing string
	// isQuoted says that the word is in a string in quotes, with those.
	isQuoted bool
	// followsKey says that the word starts the value of a key, and hasSeparator that ":", "=" or a flag's value comes after it.
	followsKey, hasSeparator bool
	// isHeader says that the key is apiVersion or kind.
	isHeader bool
	// needsColon says that the word is taken for a key, and that nothing follows it yet.
	needsColon bool
	// ending closes the line's brackets, or adds the comma before JSON's next entry.
	ending string
}

// in returns a text with a word in the place of the one at the cursor, and that word's offset.
func (p probe) in(content, word string) (marked string, offset int) {
	before := content[:p.from] + p.opening + p.dashes
	after := p.closing
	if p.needsColon {
		after += ": true" // hosts pass over a key with no value
	}
	return before + word + after + p.ending + content[p.to:], len(before)
}

var headerKey = lazy.Regexp(`\b(apiVersion|kind)["']?\s*:[\s"']+$`)

// separateValue matches what follows the name in "--node-ip 10.0.0.1".
var separateValue = lazy.Regexp(`^\s+[^-\s\\#$,\]]`)

// probesAt lists the ways to finish the line at an offset, the likeliest first.
func probesAt(t *text, offset int) []probe {
	lineStart, lineEnd := t.lineAround(offset)
	from, to := t.wordAround(offset)
	before := strings.TrimPrefix(t.content[lineStart:from], byteOrderMark)
	word, after := t.content[from:to], t.content[to:lineEnd]
	if word == "-" && strings.TrimSpace(before) == "" {
		return nil // it starts an item of a list
	}

	asValue := probe{from: from, to: to, dashes: word[:len(word)-len(strings.TrimLeft(word, "-"))]}
	quote, brackets := unclosed(before)
	asValue.isQuoted = quote != ""
	asValue.followsKey = strings.HasSuffix(strings.TrimRight(before, ` "'`), ":")
	asValue.isHeader = headerKey().MatchString(before)
	afterQuote := strings.TrimPrefix(after, quote)
	asValue.hasSeparator = strings.HasPrefix(afterQuote, ":") || strings.HasPrefix(afterQuote, "=")
	if asValue.dashes != "" && separateValue().MatchString(after) {
		asValue.hasSeparator = true
	}
	if asValue.isQuoted && !strings.Contains(after, quote) {
		asValue.closing = quote
	}
	probes := []probe{asValue}
	if asKey, ok := keyProbe(asValue, before, quote, after); ok {
		probes = []probe{asKey, asValue}
	}

	var endings []string
	if brackets != "" && !strings.ContainsAny(after, "]}") {
		endings = append(endings, brackets)
	}
	if mayBeJSON := strings.Contains(t.content, `":`); mayBeJSON {
		probes = append(probes, inQuotes(probes)...)
		endings = append(endings, ",")
	}
	for _, p := range slices.Clone(probes) {
		for _, ending := range endings {
			p.ending = ending
			probes = append(probes, p)
		}
	}
	return probes
}

// keyProbe takes the word for a key, if one can start there and has no colon yet.
func keyProbe(p probe, before, quote, after string) (probe, bool) {
	beforeQuote, followsQuote := strings.CutSuffix(before, quote)
	lead := strings.TrimRight(beforeQuote, " \t")
	canStartKey := lead == "" || strings.ContainsAny(lead[len(lead)-1:], "-{,")
	if !followsQuote || !canStartKey || p.hasSeparator || p.dashes != "" {
		return probe{}, false
	}
	p.needsColon = true
	// The editor may have added the second quote along with the first. The colon goes after it.
	if p.isQuoted && strings.HasPrefix(after, quote) {
		p.to += len(quote)
		p.closing = quote
	}
	return p, true
}

// inQuotes returns those of some probes that have no quotes, with them.
func inQuotes(probes []probe) []probe {
	var quoted []probe
	for _, p := range probes {
		if !p.isQuoted {
			p.opening = `"`
			p.closing = `"`
			p.isQuoted = true
			quoted = append(quoted, p)
		}
	}
	return quoted
}

// unclosed returns the quote that the start of a line leaves open, and the brackets that would close its own.
// It is only a guess, which a check then puts to the test.
func unclosed(line string) (quote, brackets string) {
	for _, r := range line {
		character := string(r)
		switch {
		case quote != "":
			quote = strings.TrimPrefix(quote, character)
		case r == '"' || r == '\'':
			quote = character
		case r == '[':
			brackets = "]" + brackets
		case r == '{':
			brackets = "}" + brackets
		default:
			brackets = strings.TrimPrefix(brackets, character)
		}
	}
	return quote, brackets
}
