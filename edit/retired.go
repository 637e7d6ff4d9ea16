package edit

import (
	"fmt"
	"slices"

	"github.com/componentconfig/componentconfig/diag"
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

// retiredIn returns a file's document that is of a retired version, and that version, which is nil if there is none.
func (m *migration) retiredIn(l *layer) (document, *Retired) {
	for _, doc := range l.documents {
		for i, retired := range m.opts.Retired {
			if retired.APIVersion == l.root(doc).GetText("apiVersion") {
				return doc, &m.opts.Retired[i]
			}
		}
	}
	return document{}, nil
}

func (m *migration) hasRetired(l *layer) bool {
	_, retired := m.retiredIn(l)
	return retired != nil
}

// rescueStack migrates files of which some can't be loaded. Their merged effect isn't known, so each goes by itself.
func (m *migration) rescueStack() error {
	for _, l := range m.layers {
		one := m.alone(l, l.documents)
		doc, retired := m.retiredIn(l)
		var err error
		if retired != nil {
			err = one.rescue(l, doc, retired)
		} else {
			err = one.run()
		}
		if err != nil {
			return err
		}
		m.notes = append(m.notes, one.notes...)
	}
	_, err := m.reload()
	return err
}

// rescue gives a document the new apiVersion, and takes out what that no longer has.
func (m *migration) rescue(l *layer, doc document, retired *Retired) error {
	root := l.root(doc)
	headers, gone := m.findRetired(root, nil, retired)

	// The new version is tried on the tree, and not on edited text, so that its diagnostics have the old file's lines.
	want := root
	for _, path := range headers {
		apiVersion := *root.Find(path)
		apiVersion.Text = m.to.APIVersion()
		apiVersion.Raw = ""
		want = want.Put(path, &apiVersion)
	}
	trial := want
	for _, path := range slices.Backward(gone) {
		trial = trial.Put(path, nil)
	}
	_, faults := m.load([]*tree.File{withDocument(l.original, doc.index, trial)})
	m.loseIgnored(faults)
	for _, d := range faults {
		if d.Code == diag.UnknownField {
			gone = append(gone, root.PathTo(tree.Point{Line: int32(d.Position.Line), Column: int32(d.Position.Column)}))
		} else if d.Code != diag.DuplicateField {
			m.notes = append(m.notes, d)
		}
	}
	if m.notes.HasErrors() {
		m.sort(m.notes)
		return m.notes
	}

	m.notes = append(m.notes, diag.Diagnostic{
		Position: root.Position(),
		Severity: diag.Warning,
		Code:     diag.NeedsMigration,
		Message:  "the effect was not compared, because the defaults of " + retired.APIVersion + " can no longer be run",
		Hint:     `"config-lint render" shows what is in effect now`,
	})
	dropped := map[*tree.Node]bool{}
	for _, path := range gone {
		dropped[want.Find(path)] = true
	}
	return l.text.Become(doc.index, prune(want, dropped))
}

// findRetired returns the paths of each mention of the retired apiVersion, and of the list items that were removed.
func (m *migration) findRetired(n *tree.Node, at tree.Path, retired *Retired) (headers, gone []tree.Path) {
	for i, child := range n.Children {
		path := at.Child(n.StepTo(i))
		name := child.GetText("name")
		advice, isRemoved := retired.Items[at.Fields().String()][name]
		switch {
		case isRemoved && n.Kind == tree.List:
			gone = append(gone, path)
			m.lose(diag.Diagnostic{
				Position: child.Position(),
				Code:     diag.NeedsMigration,
				Path:     path.String(),
				Message:  fmt.Sprintf("%s is not in %s", name, m.to.GVK.Version),
				Hint:     advice,
			})
		case child.Key == "apiVersion" && child.Text == retired.APIVersion:
			headers = append(headers, path)
		default:
			innerHeaders, innerGone := m.findRetired(child, path, retired)
			headers = append(headers, innerHeaders...)
			gone = append(gone, innerGone...)
		}
	}
	return headers, gone
}
