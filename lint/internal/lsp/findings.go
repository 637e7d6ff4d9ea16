package lsp

import (
	"fmt"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/diag"
)

// notCheckedCode is that of the diagnostics which say that something could not be judged.
const notCheckedCode = "not-checked"

// converter turns what the review of an open file found into the editor's diagnostics.
type converter struct {
	*server
	// name is the open file's.
	name string
	// checked holds the texts that the positions are in, by their absolute names. Any other is read when it is needed.
	checked map[string][]byte
	texts   map[string]*text
	// names holds the absolute name of each file as diagnostics name it.
	names map[string]string
}

func (s *server) newConverter(name string, checked map[string][]byte) *converter {
	return &converter{server: s, name: name, checked: checked, texts: map[string]*text{}, names: map[string]string{}}
}

func (c *converter) text(name string) *text {
	if known := c.texts[name]; known != nil {
		return known
	}
	data, wasChecked := c.checked[name]
	if !wasChecked {
		data, _ = c.documents.workspace.Text(name) // in a file that can't be read, all is at the start
	}
	c.texts[name] = newText(c.asInEditor(name, data), c.encoding)
	return c.texts[name]
}

// asInEditor returns a file's content as the editor has it, or will once it has decoded it and dropped a byte order mark.
func (c *converter) asInEditor(name string, data []byte) string {
	if _, isOpen := c.documents.get(name); isOpen {
		return string(data)
	}
	return sourceOf(data).Text
}

// locate returns the file and the span between two places. What is in no file is put at the start of the open one.
func (c *converter) locate(start, end diag.Position) (name string, where span) {
	if start.File == "" {
		return c.name, span{}
	}
	if c.names[start.File] == "" {
		c.names[start.File] = absolute(start.File)
	}
	name = c.names[start.File]
	if start.Line <= 1 && start.Column <= 1 && end.Line <= 1 && end.Column <= 1 {
		return name, span{} // it may be no file to read, such as a pipe in a folder of drop-ins
	}
	text := c.text(name)
	from := text.offsetOfPlace(start)
	return name, text.spanOf(from, max(from, text.offsetOfPlace(end)))
}

// diagnostic returns a fault as the editor takes it, and the file that it belongs to.
func (c *converter) diagnostic(fault diag.Diagnostic) (name string, d diagnostic) {
	d = diagnostic{Severity: severityError, Code: string(fault.Code), Source: serverName, Message: fault.Text()}
	if fault.Code == diag.Unreadable {
		// Nobody can open that file to see the message.
		d.Message = fault.Position.File + " " + d.Message
		fault.Position = diag.Position{}
	}
	name, d.Range = c.locate(fault.Position, fault.End)
	if fault.Severity == diag.Warning {
		d.Severity = severityWarning
	}
	if fault.Code == diag.Deprecated {
		d.Tags = []int{diagnosticTagDeprecated}
	}
	if fault.Omitted > 0 {
		d.Message += fmt.Sprintf(" (%d more are not shown)", fault.Omitted)
	}
	d.Message = diag.Printable(d.Message)

	for _, other := range fault.Related {
		if other.Position.Line > 0 {
			otherName, where := c.locate(other.Position, other.Position)
			at := location{URI: c.documents.uriOf(otherName), Range: where}
			d.Related = append(d.Related, relatedInfo{Location: at, Message: diag.Printable(other.Message)})
		}
	}
	return name, d
}

// caveat is diagnostic for something that could not be judged. Every drop-in and patch is a fragment, so that is only a hint.
func (c *converter) caveat(entry check.NotChecked) (name string, d diagnostic) {
	d = diagnostic{Severity: severityInformation, Code: notCheckedCode, Source: serverName}
	d.Message = diag.Printable("not checked: " + entry.Reason)
	if entry.Fragment {
		d.Severity = severityHint
	}
	name, d.Range = c.locate(entry.Position, entry.Position)
	return name, d
}
