package edit

import (
	"fmt"
	"slices"

	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/internal/loaded"
	"github.com/componentconfig/componentconfig/internal/pin"
	"github.com/componentconfig/componentconfig/internal/pipeline"
	"github.com/componentconfig/componentconfig/internal/redact"
	"github.com/componentconfig/componentconfig/internal/source"
	"github.com/componentconfig/componentconfig/internal/tree"
)

// draft is the files with pins in their trees, and not yet in their text. A pin is an old default that is written out.
type draft struct {
	files []*tree.File
	notes diag.List
}

// pinDefaults writes out the defaults that the translated files need to keep their effect.
func (m *migration) pinDefaults(before *loaded.Result) error {
	d, err := m.pinFileByFile(before)
	if len(m.layers) > 1 && (err != nil || !m.hasEffect(d.files, before)) {
		d, err = m.pinForTheWhole(before)
	}
	if err != nil {
		return err
	}
	for i, l := range m.layers {
		for _, doc := range l.documents {
			if err := l.text.Become(doc.index, d.files[i].Documents[doc.index]); err != nil {
				return err
			}
		}
	}
	m.notes = append(m.notes, d.notes...)
	return nil
}

// pinFileByFile lets each file keep its effect over those below it. So the main
// file still does the same on a machine that has other drop-ins, or none.
func (m *migration) pinFileByFile(before *loaded.Result) (draft, error) {
	d := draft{files: m.current()}
	for i := range m.layers {
		count := i + 1
		target := before
		if count < len(m.layers) {
			target, _ = m.load(m.originals()[:count]) // a later file may mend its faults
		}
		if target == nil {
			return draft{}, pipeline.ErrNoConfig
		}
		if err := m.pinLayer(&d, i, count, target); err != nil {
			return draft{}, err
		}
	}
	return d, nil
}

// pinForTheWhole pins only what the merged config needs. It is for when a pin in the main file would
// do harm above it: a default map gives way to a drop-in's map, but a pinned one merges with it.
func (m *migration) pinForTheWhole(before *loaded.Result) (draft, error) {
	d := draft{files: m.current()}
	for i := range m.layers {
		if err := m.pinLayer(&d, i, len(m.layers), before); err != nil {
			return draft{}, err
		}
	}
	return d, nil
}

// pinLayer pins values into the file at an index, so that the lowest count files come as near to a target as they can.
func (m *migration) pinLayer(d *draft, index, count int, target *loaded.Result) error {
	l := m.layers[index]
	for _, doc := range partsFirst(l.documents) {
		// Pins go by paths in the whole config, so a part's document is put in its slot meanwhile.
		slot := m.slotOf(doc)
		unpinned := (*tree.Node)(nil).Put(slot, d.files[index].Documents[doc.index])
		load := func(candidate *tree.Node) *loaded.Result {
			files := slices.Clone(d.files[:count])
			files[index] = withDocument(files[index], doc.index, candidate.Find(slot))
			res, _ := m.load(files)
			return res
		}
		pinned, err := pin.ToExcept(target, unpinned, load, m.isExcused)
		if err != nil {
			return err
		}
		if len(pinned.Paths) == 0 {
			continue
		}
		// A pin never hides what a lower file sets. If the effect changes without it, the proof refuses the migration.
		if index > 0 && overridesAny(load(unpinned), pinned.Paths, d.files[:index]) {
			continue
		}
		d.files[index] = withDocument(d.files[index], doc.index, pinned.Document.Find(slot))
		for _, path := range pinned.Paths {
			d.notes = append(d.notes, m.pinNote(l, doc, path, show(pinned.Document.Find(path), target)))
		}
	}
	return nil
}

// partsFirst orders a file's documents so that a part's pins go into the part's own document, if it has one.
func partsFirst(documents []document) []document {
	var parts, own []document
	for _, doc := range documents {
		if doc.part != nil {
			parts = append(parts, doc)
		} else {
			own = append(own, doc)
		}
	}
	return append(parts, own...)
}

// overridesAny reports whether writing at the paths would hide a value that a config has from one of the files.
func overridesAny(config *loaded.Result, paths []tree.Path, files []*tree.File) bool {
	for _, path := range paths {
		field := config.Field(path.String())
		if !field.Found {
			continue
		}
		place := field.Holder.InFiles(field.Version, field.Path)
		if !place.Exact {
			continue
		}
		for n := range place.Node.All() {
			if slices.ContainsFunc(files, func(file *tree.File) bool { return file.Source == n.Source }) {
				return true
			}
		}
	}
	return false
}

// show returns a value of a config for a message, with its secrets masked. The value may be nil.
func show(value *tree.Node, config *loaded.Result) string {
	if value == nil {
		return "nothing"
	}
	return redact.Shorten(tree.Inline(config.Secrets.Tree(value)))
}

// pinNote tells the user of one pin, and how to do without it.
func (m *migration) pinNote(l *layer, doc document, path tree.Path, value string) diag.Diagnostic {
	hint := "remove it to take the new default"
	if l.role != source.Main {
		hint = "this file left it to the default; write null to take the new one"
	} else if len(m.layers) == 1 {
		hint += "; if this file is laid over another, as an instance file is, migrate it with --drop-in"
	}
	return diag.Diagnostic{
		Position: l.root(doc).Position(),
		Severity: diag.Warning,
		Code:     diag.PinnedDefault,
		Path:     path.String(),
		Message:  fmt.Sprintf("%s is now written as %s, because its default is another in %s", path, value, m.to.GVK.Version),
		Hint:     hint,
	}
}
