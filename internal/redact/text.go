package redact

import (
	"slices"
	"strings"

	"github.com/componentconfig/componentconfig/internal/lazy"
)

// Text masks the passwords of URLs, and the values of arguments whose names
// suggest a secret, in a command line or other text that has several words.
func Text(text string) string { return mask(text, commandLine) }

// Word is [Text] for one value, such as a flag's or a field's. In it a space doesn't end a secret.
func Word(text string) string { return mask(text, oneValue) }

// Message is [Text] for a sentence. In it the word after a flag isn't taken for the flag's value.
func Message(text string) string { return mask(text, sentence) }

// Shorten returns a value for use in a message: masked, and cut if it is long.
func Shorten(text string) string { return cut(Word(text)) }

func cut(text string) string {
	const most = 120
	if len(text) <= most {
		return text
	}
	return strings.ToValidUTF8(text[:most], "") + "…"
}

// form is what sort of text is searched, which decides where a secret ends.
type form uint8

const (
	sentence form = iota
	commandLine
	oneValue
)

// span is a range of bytes.
type span struct{ start, end int }

// shifted turns a span within a piece of a text into one within the text. The piece starts at offset.
func (s span) shifted(offset int) span { return span{start: offset + s.start, end: offset + s.end} }

// urlErrorQuote matches where the errors of net/url quote a piece of what they took for the host.
var urlErrorQuote = lazy.Regexp(`(invalid (?:port|URL escape|character) )\\?"[^"]*"`)

func mask(text string, f form) string {
	spans := secretsIn(text, f)
	if len(spans) == 0 {
		return text
	}
	masked := cover(text, spans)
	if strings.Contains(masked, Mask+"@") {
		masked = urlErrorQuote().ReplaceAllString(masked, "${1}"+Mask)
	}
	return masked
}

// cover puts the mask in the place of each span. They are in order, and apart.
func cover(text string, spans []span) string {
	if len(spans) == 0 {
		return text
	}
	var out strings.Builder
	done := 0
	for _, s := range spans {
		out.WriteString(text[done:s.start])
		out.WriteString(Mask)
		done = s.end
	}
	out.WriteString(text[done:])
	return out.String()
}

// secretsIn returns the secret parts of a text, in order.
func secretsIn(text string, f form) []span {
	if !hasSeparator(text) || f == sentence && isPlainSentence(text) {
		return nil
	}
	var spans []span
	offset := 0
	for line := range strings.Lines(text) {
		content := strings.TrimRight(line, "\r\n")
		for _, s := range append(urlSecrets(content, f), argumentSecrets(content, f)...) {
			spans = append(spans, s.shifted(offset))
		}
		offset += len(line)
	}
	// In one value such as "--private-key=PEM", the secret runs on over all the lines.
	name, value, _ := strings.Cut(text, "=")
	spansLines := f == oneValue && strings.Contains(value, "\n")
	if spansLines && isOneName(name) && Name(name) {
		return []span{{start: len(name) + 1, end: len(text)}}
	}
	return joined(spans)
}

// hasSeparator reports whether a text has a character that can set a secret apart. Most keys and values have none.
func hasSeparator(text string) bool {
	for i := range len(text) {
		switch text[i] {
		case '@', '=', ':', ' ', '\t':
			return true
		}
	}
	return false
}

// isPlainSentence reports whether a sentence has only spaces to set a secret apart, and no word that they count after.
func isPlainSentence(text string) bool {
	return !strings.ContainsAny(text, "@=:") && !strings.Contains(text, bearer)
}

// joined sorts spans, drops the empty ones, and makes one of those that touch.
func joined(spans []span) []span {
	slices.SortFunc(spans, func(a, b span) int { return a.start - b.start })
	var out []span
	for _, s := range spans {
		last := len(out) - 1
		switch {
		case s.start >= s.end:
		case last >= 0 && s.start <= out[last].end:
			out[last].end = max(out[last].end, s.end)
		default:
			out = append(out, s)
		}
	}
	return out
}

// indexAny returns the offset of the first of some characters, or the text's length.
func indexAny(text, chars string) int {
	if i := strings.IndexAny(text, chars); i >= 0 {
		return i
	}
	return len(text)
}

// closingQuote returns the offset of the first quote that isn't escaped, or the text's length.
func closingQuote(text string, quote byte) int {
	for i := 0; i < len(text); i++ {
		switch {
		case text[i] == '\\', quote == '\'' && strings.HasPrefix(text[i:], "''"):
			i++
		case text[i] == quote:
			return i
		}
	}
	return len(text)
}

func isQuote(c byte) bool { return c == '"' || c == '\'' }
