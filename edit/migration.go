package edit

import (
	"cmp"
	"slices"

	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/internal/catalog"
	"github.com/componentconfig/componentconfig/internal/component"
	"github.com/componentconfig/componentconfig/internal/loaded"
	"github.com/componentconfig/componentconfig/internal/pipeline"
	"github.com/componentconfig/componentconfig/internal/redact"
	"github.com/componentconfig/componentconfig/internal/source"
	"github.com/componentconfig/componentconfig/internal/textedit"
	"github.com/componentconfig/componentconfig/internal/tree"
)

// migration moves the files of one config to a version. It has three steps:
// translate the keys, pin the defaults that differ, and prove the effect.
type migration struct {
	component *component.Component
	opts      MigrateOptions
	to        *catalog.Version
	layers    []*layer

	notes diag.List
	// excused holds the paths whose effect may change, because a note says so.
	excused []tree.Path
	// suspects are the values that seem to have no form in the target. They explain it if the effect turns out to differ.
	suspects diag.List
	// secrets masks those of the files in the text of an error.
	secrets *redact.Redactor
}

// run changes the text of the layers, and adds to the notes. With an error the text is of no use.
func (m *migration) run() error {
	if slices.ContainsFunc(m.layers, m.hasRetired) {
		return m.rescueStack()
	}
	before, faults := m.load(m.originals())
	faults = m.excuseMixedVersions(faults)
	if faults.HasErrors() {
		return faults
	}

	m.secrets = before.Secrets

	moved := false
	for i, l := range m.layers {
		// Where there are parts, they may need to move though their container doesn't.
		if len(before.Parts) == 0 && m.versionOf(l, before) == m.to {
			continue
		}
		moved = true
		m.loseIgnored(inFile(faults, l.original.Source.Name))
		if err := m.translateLayer(l, m.versionOf(l, before), m.configBelow(i)); err != nil {
			return err
		}
	}
	if m.notes.HasErrors() {
		m.sort(m.notes)
		return m.notes
	}
	if !moved {
		return nil
	}

	if !m.hasMain() {
		return m.proveWithoutMain(before)
	}
	if err := m.pinDefaults(before); err != nil {
		return err
	}
	return m.prove(before)
}

func (m *migration) hasMain() bool { return m.layers[0].role == source.Main }

// versionOf returns the version that a file was written in. A file of parts alone goes by the config's.
func (m *migration) versionOf(l *layer, before *loaded.Result) *catalog.Version {
	version := before.Versions[l.original.Source]
	if version == nil {
		return before.Version
	}
	return version
}

// alone returns the migration of some of a file's documents, apart from the other files.
func (m *migration) alone(l *layer, documents []document) *migration {
	opts := m.opts
	opts.DropIn = l.role != source.Main
	only := &layer{role: l.role, original: l.original, text: l.text, documents: documents}
	return &migration{component: m.component, opts: opts, to: m.to, layers: []*layer{only}}
}

// migrateFurther migrates each document that follows another of its kind in a file, as a config of its own.
func (m *migration) migrateFurther(l *layer) error {
	pieces := map[int]*textedit.File{}
	for _, doc := range l.further {
		one := m.alone(l, []document{doc})
		// Each edit costs as much as its text is long, so a document is edited apart from the file where it can be.
		if piece, ok := l.text.Cut(doc.index); ok {
			pieces[doc.index] = piece
			original := &tree.File{Source: l.original.Source, Documents: []*tree.Node{l.root(doc)}}
			one = m.alone(&layer{role: l.role, original: original, text: piece}, []document{{index: 0}})
		}
		if err := one.run(); err != nil {
			return err
		}
		m.notes = append(m.notes, one.notes...)
	}
	return l.text.Paste(pieces)
}

// originals returns the files as they were.
func (m *migration) originals() []*tree.File {
	files := make([]*tree.File, len(m.layers))
	for i, l := range m.layers {
		files[i] = l.original
	}
	return files
}

// current returns the files as they are now.
func (m *migration) current() []*tree.File {
	files := make([]*tree.File, len(m.layers))
	for i, l := range m.layers {
		files[i] = l.text.Parsed()
	}
	return files
}

// input takes one state of the files, or of the lowest few.
func (m *migration) input(files []*tree.File) pipeline.Input {
	in := pipeline.Input{Fragment: !m.hasMain()}
	for i, file := range files {
		in.Layers = append(in.Layers, m.layers[i].view(file))
		in.Folder = in.Folder || m.layers[i].role == source.DropIn
	}
	return in
}

func (m *migration) load(files []*tree.File) (*loaded.Result, diag.List) {
	return pipeline.Load(m.component, m.input(files))
}

// excuseMixedVersions takes out the errors that migrating mends: those of a file
// that sets a field for which the version of the file below it has no place.
func (m *migration) excuseMixedVersions(faults diag.List) diag.List {
	var rest diag.List
	for _, d := range faults {
		isFieldWithNoPlace := d.Code == diag.NeedsMigration && d.Severity == diag.Error && d.Path != ""
		if !isFieldWithNoPlace || len(m.layers) == 1 {
			rest = append(rest, d)
			continue
		}
		m.excused = append(m.excused, tree.ParsePath(d.Path))
		d.Severity = diag.Warning
		d.Hint = "that stopped the component; once migrated, the files are of one version"
		m.notes = append(m.notes, d)
	}
	return rest
}

// sort puts notes in the order of their files, and then of their lines.
func (m *migration) sort(notes diag.List) {
	file := func(d diag.Diagnostic) int {
		return slices.IndexFunc(m.layers, func(l *layer) bool { return l.original.Source.Name == d.Position.File })
	}
	slices.SortStableFunc(notes, func(a, b diag.Diagnostic) int {
		return cmp.Or(file(a)-file(b), a.Position.Line-b.Position.Line)
	})
}

func inFile(faults diag.List, name string) diag.List {
	return slices.DeleteFunc(slices.Clone(faults), func(d diag.Diagnostic) bool { return d.Position.File != name })
}

// loseIgnored notes the keys that lenient decoding passed over.
func (m *migration) loseIgnored(faults diag.List) {
	for _, d := range faults {
		if d.Code == diag.UnknownField {
			m.lose(d)
		}
		if d.Code == diag.DuplicateField {
			d.Severity = diag.Error
			d.Hint = "keep one of them, then migrate"
			m.notes = append(m.notes, d)
		}
	}
}

// lose notes something that the new file won't have. That is an error unless the drop was asked for.
func (m *migration) lose(d diag.Diagnostic) {
	d.Fixable = false
	if m.opts.Drop {
		d.Severity = diag.Warning
		d.Message += "; it was dropped"
	} else {
		d.Severity = diag.Error
		d.Message += "; remove it, or allow that with --drop"
	}
	m.notes = append(m.notes, d)
}
