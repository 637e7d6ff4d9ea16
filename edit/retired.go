package edit

import (
	"fmt"
	"slices"

	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/internal/report"
	"github.com/componentconfig/componentconfig/internal/tree"
)

// Retired is a version whose types are gone. Its files are read as the target
// version, so it suits one that differs from that by removals alone.
type Retired struct {
	APIVersion string
	// Items gives advice on the list items that were removed, by the list's path and then
	// by the item's "name". A path has no indexes. Advice on removed fields is the spec's.
	Items map[string]map[string]string
}

// rescue gives a document the new apiVersion, and takes out what that no longer has.
func (m *migration) rescue(doc int, retired Retired) error {
	root, version := m.original.Documents[doc], tree.NewString("", m.to.APIVersion())
	var headers, gone []tree.Path
	var walk func(n *tree.Node, path tree.Path)
	walk = func(n *tree.Node, path tree.Path) {
		for i, child := range n.Children {
			inner := path.Child(n.StepTo(i))
			if advice, ok := retired.Items[path.Fields().String()][child.GetText("name")]; ok && n.Kind == tree.List {
				gone = append(gone, inner)
				m.lose(diag.Diagnostic{
					Position: child.Position(), Code: diag.NeedsMigration, Path: inner.String(),
					Message: fmt.Sprintf("%s is not in %s", child.GetText("name"), m.to.GVK.Version), Hint: advice,
				})
			} else if child.Key == "apiVersion" && child.Text == retired.APIVersion {
				headers = append(headers, inner)
			} else {
				walk(child, inner)
			}
		}
	}
	walk(root, nil)

	// The tree is changed first, since its diagnostics have the old file's lines.
	trial := root
	for _, path := range headers {
		header := *root.Find(path)
		header.Text, header.Raw = version.Text, ""
		trial = trial.Put(path, &header)
		if err := m.file.Set(doc, path, version); err != nil {
			return err
		}
	}
	for _, path := range slices.Backward(gone) {
		trial = trial.Put(path, nil)
	}
	_, faults := m.load(m.original, trial)
	m.loseIgnored(faults)
	for _, d := range faults {
		if d.Code == diag.UnknownField {
			gone = append(gone, root.PathTo(tree.Point{Line: int32(d.Position.Line), Column: int32(d.Position.Column)}))
		} else if d.Code != diag.DuplicateField {
			m.notes = append(m.notes, d)
		}
	}
	if m.notes.HasErrors() {
		report.SortByLine(m.notes)
		return m.notes
	}
	if err := removeAll(m.file, doc, gone); err != nil {
		return err
	}
	m.notes = append(m.notes, diag.Diagnostic{
		Position: root.Position(), Severity: diag.Warning, Code: diag.NeedsMigration,
		Message: "the effect was not compared, because the defaults of " + retired.APIVersion + " can no longer be run",
		Hint:    `"config-lint render" shows what is in effect now`,
	})
	_, err := m.reload(doc)
	return err
}
