// Package glance answers questions about a YAML or JSON text without parsing it, at a small part of the cost.
// Its answers err on one side: a word that a parser would find in the text is never missed.
package glance

import (
	"bytes"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/componentconfig/componentconfig/internal/lazy"
)

// Index tells which words a text has, however they are written: in any letter case, quoted, escaped, or broken across lines.
//
// A file is asked for about a hundred words, and searching it for each would take as long as parsing it. So the index
// notes which runs of four letters occur, and only searches for a word whose runs all do.
type Index struct {
	// text has no escapes by number left in it.
	text string
	// folded is the text without all that can differ between two ways of writing the same value.
	folded []byte
	runs   [runBits / 64]uint64
	// isOpaque says that the text has something that can hide any word.
	isOpaque bool
}

const (
	runLength   = 4
	runHashBits = 16
	runBits     = 1 << runHashBits
)

var indexes = sync.Pool{New: func() any { return new(Index) }}

// NewIndex returns the index of a text. Call Release when it is no longer needed.
func NewIndex(text string) *Index {
	index := indexes.Get().(*Index)
	text, hasEscapesLeft := unescape(text)
	index.text = text
	index.folded = appendFolded(index.folded[:0], text)
	clear(index.runs[:])
	var latest run
	for _, letter := range index.folded {
		latest = latest.then(letter)
		bit := latest.bit()
		index.runs[bit/64] |= 1 << (bit % 64)
	}
	mayHaveBase64 := index.holds("!binary") || index.holds("2002:binary") || strings.Contains(text, "%TAG")
	index.isOpaque = hasEscapesLeft || mayHaveBase64 || hasExplicitKey(text)
	return index
}

// hasExplicitKey reports whether a line starts with "? ". The colon of such a key may be lines away, behind a comment.
func hasExplicitKey(text string) bool {
	for at := range offsetsOf(text, "? ") {
		if startsLine(text[:at]) {
			return true
		}
	}
	return false
}

// startsLine reports whether what follows a text comes first on its line, but for indentation and the dashes of items.
func startsLine(before string) bool {
	before = strings.TrimRight(before, " -")
	// In a string that holds a text, the line break is an escape.
	return before == "" || strings.HasSuffix(before, "\n") || strings.HasSuffix(before, "\r") || strings.HasSuffix(before, `\n`)
}

// Release lets another index use the memory of this one.
func (x *Index) Release() {
	x.text = ""
	indexes.Put(x)
}

// Has reports whether the text may have a word. Spaces and quotes don't count, so "kind: Pod" is in `{"kind":"Pod"}`.
func (x *Index) Has(word string) bool { return x.isOpaque || x.holds(word) }

func (x *Index) holds(word string) bool {
	if !x.hasRunsOf(word) {
		return false
	}
	var buffer [64]byte
	return bytes.Contains(x.folded, appendFolded(buffer[:0], word))
}

// hasRunsOf is the quick test that nearly all words fail, most of them at their first run.
func (x *Index) hasRunsOf(word string) bool {
	var latest run
	count := 0
	for i := range len(word) {
		letter := foldedAt(word, i)
		if letter == 0 {
			continue
		}
		latest = latest.then(letter)
		count++
		if bit := latest.bit(); count >= runLength && x.runs[bit/64]&(1<<(bit%64)) == 0 {
			return false
		}
	}
	return true
}

// run is the last four letters of a folded text, a byte for each.
type run uint32

func (r run) then(letter byte) run { return r<<8 | run(letter) }

// bit returns the one that stands for the run in an index.
func (r run) bit() uint32 {
	const goldenRatio = 0x9E3779B1 // multiplying by it spreads similar runs over the top bits
	return uint32(r) * goldenRatio >> (32 - runHashBits)
}

// foldedAs gives what each byte becomes in a folded text, or 0 if it is left out.
var foldedAs = func() (table [256]byte) {
	for c := byte('!'); c <= '~'; c++ {
		table[c] = c
	}
	for c := byte('A'); c <= 'Z'; c++ {
		table[c] = c - 'A' + 'a'
	}
	for _, c := range `"'\` {
		table[c] = 0
	}
	return table
}()

// foldedAt returns what one byte of a text becomes, or 0 if it is left out, as the letter of an escaped space is too.
func foldedAt(text string, i int) byte {
	c := text[i]
	if i > 0 && text[i-1] == '\\' && (c == 'n' || c == 'r' || c == 't') {
		return 0
	}
	return foldedAs[c]
}

// appendFolded appends a text in lower case, without spaces, quotes, backslashes and all that isn't ASCII.
func appendFolded(folded []byte, text string) []byte {
	end := len(folded)
	folded = slices.Grow(folded, len(text))[:end+len(text)]
	for i := range len(text) {
		// A byte that is left out is written too, and then overwritten, which spares a branch that is hard to predict.
		letter := foldedAt(text, i)
		folded[end] = letter
		if letter != 0 {
			end++
		}
	}
	return folded[:end]
}

// asciiEscape matches a character of ASCII that is written as its number.
var asciiEscape = lazy.Regexp(`\\(x|u00|U000000)[0-7][[:xdigit:]]`)

// unescape writes out the characters that are given by their numbers. That may reveal the escapes of a text within the text.
func unescape(text string) (plain string, hasEscapesLeft bool) {
	if !mayHaveEscapes(text) {
		return text, false
	}
	plain = asciiEscape().ReplaceAllStringFunc(text, func(escape string) string {
		character, _, _, _ := strconv.UnquoteChar(escape, 0) // the pattern admits only what this takes
		return string(character)
	})
	return plain, mayHaveEscapes(plain) && asciiEscape().MatchString(plain)
}

func mayHaveEscapes(text string) bool {
	return strings.Contains(text, `\u00`) || strings.Contains(text, `\x`) || strings.Contains(text, `\U0`)
}
