package decode

import (
	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/internal/report"
	"github.com/componentconfig/componentconfig/internal/tree"
)

// First returns the document that a component reads from a file: the first,
// which is empty if there is none. It returns nil if that one doesn't parse.
func First(file *tree.File) *tree.Node {
	switch {
	case len(file.Documents) > 0:
		return file.Documents[0]
	case file.Fault != nil:
		return nil
	}
	return &tree.Node{Source: file.Source, At: tree.Point{Line: 1, Column: 1}}
}

// Ignore warns of a document after the first, unless it is empty.
func Ignore(doc *tree.Node, r *report.Report) {
	if doc.Kind != tree.Null {
		ignore(doc.Source, doc.At, r)
	}
}

// IgnoreRest warns of all that follows a file's first document.
func IgnoreRest(file *tree.File, r *report.Report) {
	for i := 1; i < len(file.Documents); i++ {
		Ignore(file.Documents[i], r)
	}
	if file.Fault != nil {
		ignore(file.Source, file.Fault.At, r)
	}
}

func ignore(source *tree.Source, at tree.Point, r *report.Report) {
	r.Add(diag.Diagnostic{
		Position: source.Position(at), Severity: diag.Warning, Code: diag.IgnoredDocument,
		Message: "this document is ignored: only the first one in the file is read",
		Hint:    `move its fields into the first document, or remove the "---" before it`,
	})
}
