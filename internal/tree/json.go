package tree

import (
	"bytes"
	"errors"
	"io"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/componentconfig/componentconfig/diag"
)

var jsonDecoders = sync.Pool{New: func() any { return new(jsontext.Decoder) }}

func (f *File) parseJSON(text []byte, limits Limits) {
	decoder := jsonDecoders.Get().(*jsontext.Decoder)
	defer jsonDecoders.Put(decoder)
	decoder.Reset(bytes.NewBuffer(text), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))

	r := jsonReader{builder: builder{source: f.Source, limits: limits}, decoder: decoder, at: Point{1, 1}}
	// Each value but a container's first follows a comma.
	r.slab = min(bytes.Count(text, []byte(","))+bytes.Count(text, []byte("{"))+bytes.Count(text, []byte("["))+1, 4096)
	r.pending = make([]*Node, 0, r.slab)
	root := r.value(0)
	if rest := strings.TrimLeft(f.Source.Text[decoder.InputOffset():], " \t\r\n"); r.fault == nil && rest != "" {
		r.fail(&Fault{
			Code: diag.Syntax, At: r.pointAt(len(text) - len(rest)),
			Message: "text follows the end of the JSON object", Hint: "a JSON file holds one object; look for a closing brace too many",
		})
	}
	if f.Fault = r.fault; f.Fault == nil {
		f.Documents = []*Node{root}
	}
}

type jsonReader struct {
	builder
	decoder *jsontext.Decoder
	offset  int // how far at has been counted
	at      Point
}

// pointAt counts on from the last call, so one very long line stays linear.
func (r *jsonReader) pointAt(offset int) Point {
	for text := r.source.Text; r.offset < offset; r.offset++ {
		if c := text[r.offset]; c == '\n' {
			r.at = Point{r.at.Line + 1, 1}
		} else if utf8.RuneStart(c) {
			r.at.Column++
		}
	}
	return r.at
}

func (r *jsonReader) check(err error) bool {
	if err != nil && r.fault == nil {
		offset := len(r.source.Text)
		var syntax *jsontext.SyntacticError
		if errors.As(err, &syntax) && !errors.Is(err, io.ErrUnexpectedEOF) {
			offset = min(int(syntax.ByteOffset), offset)
		}
		r.fail(explainJSON(r.source, offset))
	}
	return err == nil
}

// scalar reads the next token, and returns it as written and where it starts.
func (r *jsonReader) scalar() (string, Point) {
	raw, err := r.decoder.ReadValue()
	if !r.check(err) {
		return "null", r.at
	}
	end := int(r.decoder.InputOffset())
	return r.source.Text[end-len(raw) : end], r.pointAt(end - len(raw))
}

func unquote(raw string) string {
	if text := raw[1 : len(raw)-1]; strings.IndexByte(text, '\\') < 0 && utf8.ValidString(text) {
		return text
	}
	text, _ := jsontext.AppendUnquote(nil, raw) // its only complaint is about bad UTF-8, which it replaces as Kubernetes does
	return string(text)
}

func (r *jsonReader) value(depth int) *Node {
	if kind := r.decoder.PeekKind(); kind == '{' || kind == '[' {
		return r.container(kind == '{', depth)
	}
	raw, at := r.scalar()
	n := r.node(at)
	n.Raw = raw
	switch raw[0] {
	case 'n':
	case 't', 'f':
		n.Kind, n.Text = Bool, raw
	case '"':
		n.Kind, n.Style, n.Text = String, Quoted, unquote(raw)
	default:
		n.Kind, n.Text = Number, raw
	}
	return n
}

func (r *jsonReader) container(isMap bool, depth int) *Node {
	_, err := r.decoder.ReadToken()
	if !r.check(err) {
		return r.node(r.at)
	}
	start := int(r.decoder.InputOffset()) - 1
	n := r.node(r.pointAt(start))
	n.Kind, n.Style = List, Flow
	if isMap {
		n.Kind = Map
	}
	if depth >= r.limits.Depth {
		r.fail(tooDeep(n.At, r.limits))
	}
	mark := len(r.pending)
	for r.fault == nil {
		if kind := r.decoder.PeekKind(); kind == '}' || kind == ']' {
			_, err := r.decoder.ReadToken()
			r.check(err)
			break
		}
		key, keyAt := `""`, Point{}
		if isMap {
			if key, keyAt = r.scalar(); r.fault != nil {
				break
			}
		}
		child := r.value(depth + 1)
		child.Key, child.KeyAt = unquote(key), keyAt
		r.pending = append(r.pending, child)
	}
	n.Raw = r.source.Text[start:r.decoder.InputOffset()]
	r.close(n, mark)
	return n
}
