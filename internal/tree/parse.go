package tree

import (
	"bytes"
	"errors"
	"math"
	"strings"
	"unicode"

	textunicode "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/componentconfig/componentconfig/diag"
)

// File is a parsed file.
type File struct {
	Source *Source
	// Documents are those before Fault. An empty one is a Null node.
	Documents []*Node
	// Fault is what stopped the parse, if anything did.
	Fault *Fault
}

// Fault is a syntax error or a limit that was passed. Its words never quote
// the file, which may hold secrets.
type Fault struct {
	Code          diag.Code
	At            Point
	Message, Hint string
	// InCharacter says that one character is to blame, as a NUL byte or a tab is, and not how the text is built.
	InCharacter bool
}

// IsSyntax reports whether the text is at fault, and no limit.
func (f *Fault) IsSyntax() bool { return f.Code != diag.TooLarge }

func syntaxFault(at Point, message, hint string) *Fault {
	return &Fault{Code: diag.Syntax, At: at, Message: message, Hint: hint}
}

var fileStart = Point{Line: 1, Column: 1}

// Parse reads YAML or JSON, and gives values the meaning that apimachinery's codec gives them.
// To read the texts that are embedded in a file as well, use a [Budget].
func Parse(name string, data []byte, limits Limits) *File {
	return NewBudget(limits).Parse(name, data)
}

// Parse reads a file, or a text embedded in the file that it read first, as the function [Parse] does.
func (b *Budget) Parse(name string, data []byte) *File {
	file := b.Open(name, data)
	b.Finish(file)
	return file
}

// ParseLayer reads one of the files that make up a config. They are held in memory together, so they share a budget.
func (b *Budget) ParseLayer(name string, data []byte) *File {
	file := open(name, data, b.spendFile(len(data)))
	b.Finish(file)
	return file
}

// Open is the first half of Parse. It gives a file that has its text, or a fault, and no documents yet.
func (b *Budget) Open(name string, data []byte) *File {
	return open(name, data, b.spendText(len(data)))
}

// ParseAgain parses another form of a text that has been opened. Only its values are charged.
func (b *Budget) ParseAgain(text string) *File {
	file := open("", []byte(text), nil)
	b.Finish(file)
	return file
}

// open returns a file that isn't parsed yet, with its text in UTF-8. refusal is the budget's
// answer to the size of data. If it isn't nil, it becomes the file's fault and there is no text.
func open(name string, data []byte, refusal *Fault) *File {
	source := &Source{Name: name}
	file := &File{Source: source, Fault: refusal}
	if file.Fault != nil {
		return file
	}
	// Kubernetes looks for the brace in the raw bytes, so JSON behind a byte order mark is YAML.
	source.JSON = bytes.HasPrefix(bytes.TrimLeftFunc(data, unicode.IsSpace), []byte("{"))

	text, _, err := transform.String(textunicode.BOMOverride(transform.Nop), string(data))
	if err != nil {
		file.Fault = syntaxFault(fileStart, "the file is not text: "+err.Error(), "")
		return file
	}
	source.Text = text
	// UTF-16 with no byte order mark has a NUL in its first character. No format that holds settings can be read from it.
	if strings.Contains(text[:min(len(text), 2)], "\x00") {
		source.JSON = false
		file.Fault = badCharacter(source)
	}
	return file
}

// Finish is the second half of Parse.
func (b *Budget) Finish(file *File) {
	if b.OnlyYAML {
		file.Source.JSON = false
	}
	if file.Fault != nil {
		return
	}
	if file.Source.JSON {
		file.Documents, file.Fault = parseJSON(file.Source, b)
	} else {
		file.Documents, file.Fault = parseYAML(file.Source, b)
	}
}

// ParseValue reads one JSON value that a program wrote, of any size. Its nodes have no source.
func ParseValue(data []byte) (*Node, error) {
	const deepest = 10_000 // as in encoding/json
	source := &Source{Text: string(data), JSON: true}
	documents, fault := parseJSON(source, NewBudget(Limits{Depth: deepest, Values: math.MaxInt}))
	if fault != nil {
		return nil, errors.New(fault.Message)
	}
	root := documents[0]
	for n := range root.All() {
		n.Source = nil
		n.KeyAt = Point{}
		n.At = Point{}
	}
	return root, nil
}
