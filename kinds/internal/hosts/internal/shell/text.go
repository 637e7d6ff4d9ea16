package shell

import (
	"regexp"
	"sort"
	"strings"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/kinds/internal/lazy"
)

// Text is a string that is put together from pieces, each of which knows where it is written.
// A word is one once its quotes are gone, or a variable in it is replaced. The zero value is empty.
type Text struct {
	text string
	// blanked is as long as text. It differs from it wherever something is filled in later.
	blanked string
	// pieces are in order. Only that of a word such as "" is empty.
	pieces []piece
}

// piece says that the bytes of a text from start to end are those of a string from an offset on.
type piece struct {
	start, end int
	source     check.Value
	offset     int
}

// TextOf returns the text of a string, or of a number or a boolean.
func TextOf(v check.Value) Text {
	if v.Text() == "" {
		return Text{}
	}
	return Text{text: v.Text(), blanked: v.Blanked(), pieces: []piece{{end: len(v.Text()), source: v}}}
}

// Empty returns a word such as "", which is at a value's place.
func Empty(at check.Value) Text { return Text{pieces: []piece{{source: at}}} }

// Placeholder returns an unknown word at the place of a value that is no string.
func Placeholder(at check.Value) Text {
	return Text{text: "?", blanked: "_", pieces: []piece{{end: 1, source: at}}}
}

// String returns the text, in which what is filled in later stands as it is written.
func (t Text) String() string { return t.text }

// Blanked is [check.Value.Blanked] for a text. Its offsets are those of String.
func (t Text) Blanked() string { return t.blanked }

// IsUnknown reports whether the text has a variable, or a template's action.
func (t Text) IsUnknown() bool { return t.text != t.blanked }

// AsUnknown returns the text marked as something that is filled in later.
func (t Text) AsUnknown() Text {
	t.blanked = strings.Repeat("_", len(t.text))
	return t
}

// Slice returns the bytes from one offset up to another. Offsets beyond the text count as its end.
func (t Text) Slice(from, to int) Text {
	to = min(to, len(t.text))
	if from >= to {
		return Text{}
	}
	slice := Text{text: t.text[from:to], blanked: t.blanked[from:to]}
	first := sort.Search(len(t.pieces), func(i int) bool { return t.pieces[i].end > from })
	for _, p := range t.pieces[first:] {
		if p.start >= to {
			break
		}
		start := max(p.start, from)
		slice.pieces = append(slice.pieces, piece{
			start:  start - from,
			end:    min(p.end, to) - from,
			source: p.source,
			offset: p.offset + start - p.start,
		})
	}
	return slice
}

// From returns the bytes from an offset on.
func (t Text) From(offset int) Text { return t.Slice(offset, len(t.text)) }

// Cut returns what is before and after the first separator that is not in a variable or an action.
func (t Text) Cut(separator string) (before, after Text, found bool) {
	at := strings.Index(t.blanked, separator)
	if at < 0 {
		return t, Text{}, false
	}
	return t.Slice(0, at), t.From(at + len(separator)), true
}

// Join returns some texts as one.
func Join(texts ...Text) Text {
	var text, blanked strings.Builder
	var pieces []piece
	for _, t := range texts {
		for _, p := range t.pieces {
			p.start += text.Len()
			p.end += text.Len()
			last := len(pieces) - 1
			if last >= 0 && pieces[last].isFollowedBy(p) {
				pieces[last].end = p.end
			} else {
				pieces = append(pieces, p)
			}
		}
		text.WriteString(t.text)
		blanked.WriteString(t.blanked)
	}
	return Text{text: text.String(), blanked: blanked.String(), pieces: pieces}
}

func (p piece) isFollowedBy(next piece) bool {
	return p.source == next.source && p.offset+p.end-p.start == next.offset
}

func (p piece) value() check.Value {
	if !p.source.IsText() {
		return p.source
	}
	return p.source.Slice(p.offset, p.offset+p.end-p.start)
}

// At returns the first piece of the text, which tells where it starts. It doesn't exist for an empty text.
func (t Text) At() check.Value {
	if len(t.pieces) == 0 {
		return check.Value{}
	}
	return t.pieces[0].value()
}

// Value returns the whole text as a string, which keeps its places and can be searched or parsed.
func (t Text) Value() check.Value {
	values := make([]check.Value, len(t.pieces))
	for i, p := range t.pieces {
		values[i] = p.value()
	}
	return check.Concat(values...)
}

// Rewritten returns another text at this one's place. It is empty if it is past the file's limits, which has then been reported.
func (t Text) Rewritten(text string) Text {
	v, _ := t.At().Decode(strings.NewReader(text)) // only the limits can fail it
	return TextOf(v)
}

// Copy returns the text for one more use, as a variable's value has. Unlike the text itself, each copy counts toward the limits.
func (t Text) Copy() Text {
	if t.Rewritten(t.text).text == "" {
		return Text{}
	}
	return t
}

// Replace returns the text with each match of a pattern replaced. It looks at the blanked text, so nothing in an action matches.
func (t Text) Replace(pattern *regexp.Regexp, replacement func(match Text) Text) Text {
	matches := pattern.FindAllStringIndex(t.blanked, -1)
	if len(matches) == 0 {
		return t
	}
	var texts []Text
	from := 0
	for _, match := range matches {
		texts = append(texts, t.Slice(from, match[0]), replacement(t.Slice(match[0], match[1])))
		from = match[1]
	}
	return Join(append(texts, t.From(from))...)
}

var underscores = lazy.Regexp(`_+`)

// Braced returns the text with "${" and "}" around each variable that no reader would take for a placeholder, such as $name.
func (t Text) Braced() Text {
	return t.Replace(underscores(), func(match Text) Text {
		if !match.IsUnknown() || match.Value().IsUnknown() {
			return match
		}
		return Join(match.Rewritten("${"), match, match.Rewritten("}"))
	})
}

// Remove returns the text without the matches of a pattern.
func (t Text) Remove(pattern *regexp.Regexp) Text {
	return t.Replace(pattern, func(Text) Text { return Text{} })
}

// Word returns the text as one argument of a command line.
func (t Text) Word() check.Word {
	word := check.Word{Text: t.text, At: t.At(), Unknown: t.IsUnknown()}
	name, value, hasValue := t.Cut("=")
	if name.IsUnknown() {
		word.Text = strings.TrimLeft(word.Text, "-") // nobody knows which flag it is
	}
	if hasValue && len(t.pieces) > 1 {
		word.ValueAt = value.At()
	}
	return word
}

// Words returns some texts as a command line.
func Words(texts []Text) []check.Word {
	words := make([]check.Word, len(texts))
	for i, text := range texts {
		words[i] = text.Word()
	}
	return words
}
