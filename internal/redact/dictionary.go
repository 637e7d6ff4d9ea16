package redact

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/componentconfig/componentconfig/internal/lazy"
)

// dictionary masks known texts wherever they turn up. The zero value is empty.
type dictionary struct {
	texts map[string]bool
	// wholeValues match only a value that equals one, and are not replaced within text.
	wholeValues map[string]bool
	// replacer is nil after a change.
	replacer *strings.Replacer
}

const (
	// A text below shortestBare is masked only in quotes, and a word below shortestInWord
	// only where it stands alone. Otherwise they would match within ordinary words.
	shortestBare   = 4
	shortestInWord = 8
)

var word = lazy.Regexp(`[\pL\pN]+`)

func (d *dictionary) add(text string) {
	// To replace the word inside the mask would garble the masks that a text has already.
	isMask := text == Mask || text == "redacted"
	if d.texts[text] || text == "" || isMask || isBoolean(text) {
		return
	}
	if d.texts == nil {
		d.texts = map[string]bool{}
	}
	d.texts[text] = true
	d.texts[cut(text)] = true // a message shows only the start of a long value
	d.replacer = nil
}

// compile builds the replacer. From then until the next add, the dictionary is safe for concurrent use.
func (d *dictionary) compile() {
	if d.replacer != nil || len(d.texts) == 0 {
		return
	}
	longestFirst := slices.SortedFunc(maps.Keys(d.texts), func(a, b string) int { return len(b) - len(a) })
	var pairs []string
	for _, text := range longestFirst {
		quoted := strconv.Quote(text)
		switch {
		case len(text) < shortestBare:
			pairs = append(pairs, quoted, Mask)
		case len(text) >= shortestInWord || word().FindString(text) != text:
			pairs = append(pairs, text, Mask, quoted[1:len(quoted)-1], Mask)
		}
	}
	d.replacer = strings.NewReplacer(pairs...)
}

func (d *dictionary) replace(text string) string {
	if len(d.texts) == 0 {
		return text
	}
	d.compile()
	return word().ReplaceAllStringFunc(d.replacer.Replace(text), func(w string) string {
		if len(w) >= shortestBare && d.texts[w] {
			return Mask
		}
		return w
	})
}

// matches reports whether a value is or holds one of the texts.
func (d *dictionary) matches(value string) bool {
	return d.texts[value] || d.wholeValues[value] || d.replace(value) != value
}
