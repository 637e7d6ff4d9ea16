package check

import (
	"cmp"
	"encoding/base64"
	"errors"
	"io"

	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/internal/lazy"
	"github.com/componentconfig/componentconfig/internal/template"
	"github.com/componentconfig/componentconfig/internal/tree"
)

// This file has what a finder can do with a string that holds another format.

// IsUnknown reports whether the value is a string with a part that is filled in later, or is encrypted.
func (v Value) IsUnknown() bool {
	return v.IsText() && v.search().allowsTemplates && template.IsIn(v.node.Text)
}

// Blanked returns the text with each action of a template blanked, so that a parser of another format can read it.
// An action that writes becomes underscores, and any other spaces. ${NAME} and $(NAME) stay. Its offsets are those of Text.
func (v Value) Blanked() string {
	if !v.IsText() || !v.search().allowsTemplates {
		return v.Text()
	}
	return template.Blank(v.node.Text)
}

// Slice returns the bytes of a string from one offset of its text up to another, as a string that knows its own place.
func (v Value) Slice(from, to int) Value {
	if !v.IsText() || from < 0 || from > to || to > len(v.node.Text) {
		return Value{}
	}
	return v.at(v.search().parser.Slice(v.node, from, to))
}

// Concat returns strings as one, in which each keeps its place. Values that are no strings are passed over.
func Concat(values ...Value) Value {
	var first Value
	var pieces []*tree.Node
	for _, v := range values {
		if v.IsText() {
			first = cmp.Or(first, v)
			pieces = append(pieces, v.node)
		}
	}
	if len(pieces) <= 1 {
		return first
	}
	return first.at(first.search().parser.Join(pieces))
}

// Bytes returns a string's content. For one that is tagged !!binary, that may be no UTF-8, and then differs from Text.
func (v Value) Bytes() []byte {
	if v.IsText() && v.node.Binary {
		data, _ := base64.StdEncoding.DecodeString(v.node.Raw) // the parser has decoded it before
		return data
	}
	return []byte(v.Text())
}

var nonSpaces = lazy.Regexp(`\S+`)

// Fields splits a string at its spaces. Quotes mean nothing, and an action of a template is never split.
func (v Value) Fields() []Value {
	if !v.IsText() {
		return nil
	}
	var fields []Value
	for _, span := range nonSpaces().FindAllStringIndex(v.Blanked(), -1) {
		fields = append(fields, v.Slice(span[0], span[1]))
	}
	return fields
}

// Decode returns the string that a reader makes of this one, as by unpacking it. All of that has this one's place.
// It counts toward the file's limits. If it is past them, that is reported, and the result doesn't exist.
func (v Value) Decode(decoded io.Reader) (Value, error) {
	if !v.IsText() {
		return Value{}, errors.New("it is no text")
	}
	s := v.search()
	if s.parser.Budget.Exceeded() {
		return Value{}, nil // that has been reported
	}
	data, err := s.limits.ReadAll(decoded)
	fault := s.parser.Budget.Spend(len(data))
	if fault != nil {
		v.document.Report(v, diag.Diagnostic{Code: fault.Code, Message: fault.Message})
		return Value{}, nil
	}
	if err != nil {
		return Value{}, err
	}
	return v.at(s.parser.Derived(v.node, string(data))), nil
}

// Parse returns the YAML or JSON documents in a string, and shows them to no finder. If the
// text is broken, that is reported, and the documents are those before the fault.
func (v Value) Parse() []*Document {
	s := v.search()
	if !v.IsText() || s.parser.Budget.Exceeded() {
		return nil
	}
	t := v.document.text
	if t.isReadByPath && v == t.whole {
		s.parseFile(t)
	} else {
		t = s.embed(v, Embedded{})
		t.isMeant = true
		s.parseEmbedded(t)
		t = s.asFlowYAML(t)
	}
	if t.file.Fault != nil {
		s.unparsed(t)
	}
	return t.documents
}

// Given returns values that a host adds by itself, such as its base config, from YAML or JSON. They have this value's place,
// their origin is the host's name, and they get no warnings.
// A text that doesn't parse ends the check, as a mistake in the finder.
func (v Value) Given(host, text string) Value {
	if v.node == nil {
		return Value{}
	}
	file := tree.Parse(v.node.Source.Name, []byte("---\n"+text), tree.Limits{}) // a brace would mean JSON
	if file.Fault != nil {
		v.search().fail(errors.New("the values that " + host + " adds don't parse: " + file.Fault.Message))
	}
	if len(file.Documents) == 0 {
		return Value{}
	}
	source := &tree.Source{Name: v.node.Source.Name, Host: host}
	for n := range file.Documents[0].All() {
		n.Source = source
		n.At = v.node.Start()
		n.KeyAt = n.At
	}
	return v.at(file.Documents[0])
}

// IsGiven reports whether a host added the value. See [Value.Given].
func (v Value) IsGiven() bool { return v.node != nil && v.node.Source.IsHosts() }

// search returns the one that found the value, or nil if the value stands for nothing.
func (v Value) search() *search {
	if v.document == nil {
		return nil
	}
	return v.document.text.search
}
