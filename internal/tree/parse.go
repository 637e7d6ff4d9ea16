package tree

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"unicode"

	textunicode "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/componentconfig/componentconfig/diag"
)

// Limits bound what a file may cost. A zero means the default.
type Limits struct {
	FileBytes  int
	Depth      int
	AliasBytes int
}

func (l Limits) orDefaults() Limits {
	return Limits{cmp.Or(l.FileBytes, 16<<20), cmp.Or(l.Depth, 100), cmp.Or(l.AliasBytes, 16<<20)}
}

// ReadAll reads enough of r for Parse to tell whether it is within the limit.
func (l Limits) ReadAll(r io.Reader) ([]byte, error) {
	data := bytes.NewBuffer(make([]byte, 0, 2048)) // most configs take one read
	_, err := data.ReadFrom(io.LimitReader(r, int64(l.orDefaults().FileBytes)+1))
	return data.Bytes(), err
}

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
}

// Parse reads YAML or JSON, and gives values the meaning that apimachinery's codec gives them.
func Parse(name string, data []byte, limits Limits) *File {
	limits = limits.orDefaults()
	f := &File{Source: &Source{Name: name}}
	if len(data) > limits.FileBytes {
		f.Fault = tooLarge(Point{1, 1}, "the file is larger than the limit of "+byteSize(limits.FileBytes))
		return f
	}
	// Kubernetes looks for the brace in the raw bytes, so JSON behind a byte order mark is YAML.
	f.Source.JSON = bytes.HasPrefix(bytes.TrimLeftFunc(data, unicode.IsSpace), []byte("{"))
	text, _, err := transform.Bytes(textunicode.BOMOverride(transform.Nop), data)
	if err != nil {
		f.Fault = &Fault{Code: diag.Syntax, At: Point{1, 1}, Message: "the file is not text: " + err.Error()}
		return f
	}
	f.Source.Text = string(text)
	if f.Source.JSON {
		f.parseJSON(text, limits)
	} else {
		f.parseYAML(text, limits)
	}
	return f
}

// ParseValue reads one JSON value that a program wrote. Its nodes have no source.
func ParseValue(data []byte) (*Node, error) {
	f := &File{Source: &Source{Text: string(data), JSON: true}}
	if f.parseJSON(data, Limits{Depth: 10000}); f.Fault != nil {
		return nil, fmt.Errorf("%s", f.Fault.Message)
	}
	for n := range f.Documents[0].All() {
		n.Source, n.KeyAt, n.At = nil, Point{}, Point{}
	}
	return f.Documents[0], nil
}

func tooLarge(at Point, message string) *Fault {
	return &Fault{Code: diag.TooLarge, At: at, Message: message}
}

func tooDeep(at Point, limits Limits) *Fault {
	return tooLarge(at, fmt.Sprintf("values nest deeper than the limit of %d levels", limits.Depth))
}

func byteSize(n int) string {
	if n%(1<<20) == 0 {
		return fmt.Sprintf("%d MiB", n>>20)
	}
	return fmt.Sprintf("%d bytes", n)
}
