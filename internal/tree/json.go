package tree

import (
	"bytes"
	"errors"
	"io"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"
)

const jsonSpace = " \t\r\n"

var jsonDecoders = sync.Pool{New: func() any { return new(jsontext.Decoder) }}

// parseJSON returns the one document of a source.
func parseJSON(source *Source, budget *Budget) ([]*Node, *Fault) {
	text := []byte(source.Text) // the decoder writes into it
	decoder := jsonDecoders.Get().(*jsontext.Decoder)
	defer jsonDecoders.Put(decoder)
	decoder.Reset(bytes.NewBuffer(text), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))

	r := jsonReader{builder: builder{source: source, budget: budget}, decoder: decoder, at: fileStart}
	r.isPlain = isPlainASCII(source.Text)
	r.lineEnd = r.endOfLine(0)
	// Each value but the root follows a comma or an opening bracket.
	r.expect(1 + strings.Count(source.Text, ",") + strings.Count(source.Text, "{") + strings.Count(source.Text, "["))
	root := r.value(0)
	if r.fault != nil {
		return nil, r.fault
	}
	rest := strings.TrimLeft(source.Text[r.offset():], jsonSpace)
	if rest != "" {
		const hint = "a JSON file holds one object; look for a closing brace too many"
		return nil, syntaxFault(r.advance(len(text)-len(rest)), "text follows the end of the JSON object", hint)
	}
	return []*Node{root}, nil
}

// jsonReader builds a tree from a decoder's tokens. After a fault its methods return placeholders.
type jsonReader struct {
	builder
	decoder *jsontext.Decoder

	at       Point // where the latest token starts
	atOffset int   // the same place as an offset
	lineEnd  int   // the offset of the line break after it, or else the text's length

	// isPlain says that each byte of the text is a character, and stands for itself.
	isPlain bool
}

// offset returns where the latest token ends.
func (r *jsonReader) offset() int { return int(r.decoder.InputOffset()) }

// advance returns the point at an offset. It counts on from the last call, so it needs no index of lines.
func (r *jsonReader) advance(offset int) Point {
	for r.lineEnd < offset {
		r.at = Point{Line: r.at.Line + 1, Column: 1}
		r.atOffset = r.lineEnd + 1
		r.lineEnd = r.endOfLine(r.atOffset)
	}
	characters := offset - r.atOffset
	if !r.isPlain {
		characters = utf8.RuneCountInString(r.source.Text[r.atOffset:offset])
	}
	r.at.Column += int32(characters)
	r.atOffset = offset
	return r.at
}

func (r *jsonReader) endOfLine(offset int) int {
	return offset + lengthBefore(r.source.Text[offset:], "\n")
}

// failWith explains an error of the decoder.
func (r *jsonReader) failWith(err error) {
	offset := len(r.source.Text)
	var syntax *jsontext.SyntacticError
	if errors.As(err, &syntax) && !errors.Is(err, io.ErrUnexpectedEOF) {
		offset = min(int(syntax.ByteOffset), offset)
	}
	r.fail(explainJSON(r.source, offset))
}

func (r *jsonReader) value(depth int) *Node {
	switch r.decoder.PeekKind() {
	case '{':
		return r.container(Map, depth)
	case '[':
		return r.container(List, depth)
	default:
		return r.scalar()
	}
}

func (r *jsonReader) scalar() *Node {
	raw, at := r.rawScalar()
	n := r.newNode(at)
	n.Raw = raw
	switch raw[0] {
	case 'n':
		n.Kind = Null
	case 't', 'f':
		n.Kind = Bool
		n.Text = raw
	case '"':
		n.Kind = String
		n.Style = Quoted
		n.Text = r.unquote(raw)
	default:
		n.Kind = Number
		n.Text = raw
	}
	return n
}

// rawScalar reads a key or a scalar, and returns it as written and where it starts.
func (r *jsonReader) rawScalar() (string, Point) {
	raw, err := r.decoder.ReadValue()
	if err != nil {
		r.failWith(err)
		return "null", r.at
	}
	end := r.offset()
	start := end - len(raw)
	return r.source.Text[start:end], r.advance(start)
}

func (r *jsonReader) container(kind Kind, depth int) *Node {
	r.readBracket()
	if r.fault != nil {
		return r.newNode(r.at)
	}
	start := r.offset() - 1
	n := r.newNode(r.advance(start))
	n.Kind = kind
	n.Style = Flow
	r.fail(r.budget.checkDepth(n.At, depth))

	first := len(r.pending)
	for r.fault == nil {
		next := r.decoder.PeekKind()
		if next == '}' || next == ']' {
			r.readBracket()
			break
		}
		if kind == Map {
			r.entry(depth + 1)
		} else {
			item := r.value(depth + 1)
			r.pending = append(r.pending, item)
		}
	}
	n.Raw = r.source.Text[start:r.offset()]
	r.adopt(n, first)
	return n
}

func (r *jsonReader) entry(depth int) {
	key, keyAt := r.rawScalar()
	if r.fault != nil {
		return
	}
	n := r.value(depth)
	n.Key = r.unquote(key)
	n.KeyAt = keyAt
	r.pending = append(r.pending, n)
}

func (r *jsonReader) readBracket() {
	if _, err := r.decoder.ReadToken(); err != nil {
		r.failWith(err)
	}
}

func (r *jsonReader) unquote(raw string) string {
	inner := raw[1 : len(raw)-1]
	if r.isPlain || strings.IndexByte(inner, '\\') < 0 && utf8.ValidString(inner) {
		return inner
	}
	text, _ := jsontext.AppendUnquote(nil, raw) // its only complaint is about bad UTF-8, which it replaces as Kubernetes does
	return string(text)
}

// isPlainASCII reports whether a text has only ASCII, and no escape.
func isPlainASCII(text string) bool {
	var seen byte
	for i := range len(text) {
		seen |= text[i]
	}
	return seen < utf8.RuneSelf && strings.IndexByte(text, '\\') < 0
}
