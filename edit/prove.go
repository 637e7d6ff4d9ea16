package edit

import (
	"slices"

	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/internal/catalog"
	"github.com/componentconfig/componentconfig/internal/diff"
	"github.com/componentconfig/componentconfig/internal/header"
	"github.com/componentconfig/componentconfig/internal/loaded"
	"github.com/componentconfig/componentconfig/internal/pipeline"
	"github.com/componentconfig/componentconfig/internal/plan"
	"github.com/componentconfig/componentconfig/internal/redact"
	"github.com/componentconfig/componentconfig/internal/tree"
)

const (
	migrateByHand   = "it has to be migrated by hand"
	migrateWithMain = "it relies on a default; migrate it along with its main file, by --config-dir or --instance-config"
)

// prove loads the new text, and compares its effect with the old.
func (m *migration) prove(before *loaded.Result) error {
	after, err := m.reload()
	if err != nil {
		return err
	}
	changes, err := m.changes(before, after)
	if err != nil || len(changes) == 0 {
		return err
	}
	for _, change := range changes {
		if !isForcedDefault(change, after) {
			return m.refuseEffect(change)
		}
	}
	old, err := before.As(after)
	if err != nil {
		return err
	}
	return m.loseAbsence(outermostAbsent(old, changes))
}

// refuseEffect names a change, at the value that causes it if that is known.
func (m *migration) refuseEffect(change diff.Change) error {
	why := "would have another effect: " + change.String()
	if len(m.suspects) == 0 {
		return m.refuse(why, migrateByHand)
	}
	suspects := slices.Clone(m.suspects)
	suspects[0].Message += "; the config " + why
	return suspects
}

// isForcedDefault reports whether the new files get a default where the old ones had
// nothing at all. Pinning has been tried, so no file of the target version can turn it off.
func isForcedDefault(change diff.Change, after *loaded.Result) bool {
	origin, _ := after.Origin(change.Path.String())
	return change.Old == nil && origin.IsDefault()
}

// outermostAbsent returns, once each, the outermost places that a document lacks on the way to some changes.
func outermostAbsent(doc *tree.Node, changes []diff.Change) []string {
	var paths []string
	for _, change := range changes {
		_, depth := doc.Nearest(change.Path)
		paths = append(paths, change.Path[:min(depth+1, len(change.Path))].String())
	}
	return slices.Compact(paths)
}

// loseAbsence notes each section or field that was off, and that the target version always has.
func (m *migration) loseAbsence(paths []string) error {
	lowest := m.layers[0]
	problem := " is not set, and has a default in " + m.to.GVK.Version + " that no file can turn off"
	for _, path := range paths {
		d := diag.Diagnostic{
			Position: lowest.root(lowest.documents[0]).Position(),
			Severity: diag.Error,
			Code:     diag.NeedsMigration,
			Path:     path,
			Message:  redact.Message(path) + problem,
			Hint:     "accept that default with --drop",
		}
		if m.opts.Drop {
			d.Severity = diag.Warning
			d.Hint = `that default is in effect now; "config-lint render" shows it`
		}
		m.notes = append(m.notes, d)
	}
	if !m.opts.Drop {
		m.sort(m.notes)
		return m.notes
	}
	return nil
}

// proveWithoutMain is prove for files whose main file isn't known. It tries them over an empty one, in the old version
// and in the new. What changes for the empty file by itself is the main file's business, unless these files set or remove it.
func (m *migration) proveWithoutMain(before *loaded.Result) error {
	changesAsAWhole, err := m.reloadAndCompare(before)
	if err != nil {
		return err
	}
	from := m.likelyMainVersion()
	changesOfMain, err := m.changes(m.overEmptyMain(from, nil), m.overEmptyMain(m.to, nil))
	if err != nil {
		return err
	}
	old := m.overEmptyMain(from, m.originals())
	changes, err := m.changes(old, m.overEmptyMain(m.to, m.current()))
	if err != nil {
		return err
	}
	for _, change := range changes {
		origin, _ := old.Origin(change.Path.String())
		why := "would have another effect: " + change.String()
		if !origin.IsDefault() {
			return m.refuseEffect(change)
		}
		isSame := func(other diff.Change) bool { return other.String() == change.String() }
		asksForDefault := len(origin.Overrode) > 0 // one of the files has a null there
		if asksForDefault || !slices.ContainsFunc(changesOfMain, isSame) {
			return m.refuse(why, migrateWithMain)
		}
	}
	if !m.opts.DropIn && len(changesAsAWhole) > 0 {
		return m.refuse("would have another effect without a main file: "+changesAsAWhole[0].String(),
			"migrate it along with its main file, or say with --drop-in that it has one")
	}
	return nil
}

// likelyMainVersion returns the first version, other than the target, that one of the documents goes with.
func (m *migration) likelyMainVersion() *catalog.Version {
	for _, l := range m.layers {
		for _, doc := range l.documents {
			written := header.Read(l.root(doc)).Version
			for _, version := range m.component.Kind().Versions {
				own, target := version, m.to
				if doc.part != nil {
					own, target = doc.part.Pin(version), doc.part.Pin(m.to)
				}
				if own.GVK.Version == written && own != target {
					return version
				}
			}
		}
	}
	return m.to
}

// overEmptyMain loads files over a main file that has only a header. The result may be nil.
func (m *migration) overEmptyMain(version *catalog.Version, files []*tree.File) *loaded.Result {
	in := m.input(files)
	in.Layers = slices.Insert(in.Layers, 0, pipeline.Made("an empty main file", version.Header()))
	res, _ := pipeline.Load(m.component, in) // the real one may have what is missing
	return res
}

// reload loads the new text.
func (m *migration) reload() (*loaded.Result, error) {
	res, faults := m.load(m.current())
	for _, d := range faults {
		if d.Severity == diag.Error {
			return nil, m.refuse("would not load: "+d.Text(), migrateByHand)
		}
	}
	return res, nil
}

func (m *migration) reloadAndCompare(before *loaded.Result) ([]diff.Change, error) {
	after, err := m.reload()
	if err != nil {
		return nil, err
	}
	return m.changes(before, after)
}

// hasEffect reports whether files have the effect of a config.
func (m *migration) hasEffect(files []*tree.File, before *loaded.Result) bool {
	after, _ := m.load(files)
	changes, err := m.changes(before, after)
	return err == nil && len(changes) == 0
}

// changes returns the differences in effect that aren't excused.
func (m *migration) changes(before, after *loaded.Result) ([]diff.Change, error) {
	if before == nil || after == nil {
		return nil, m.refuse("could not be compared with what it was", migrateByHand)
	}
	changes, err := diff.Between(before, after)
	changes = slices.DeleteFunc(changes, m.isExcused)
	if err != nil || len(changes) == 0 {
		return nil, err
	}
	own := m.component.Config
	oldDoc, err := own.Tree(before.Config, m.to)
	if err != nil {
		return nil, err
	}
	newDoc, err := own.Tree(after.Config, m.to)
	staysOff := func(change diff.Change) bool {
		return m.isInAbsentSection(change, oldDoc) && m.isInAbsentSection(change, newDoc)
	}
	return slices.DeleteFunc(changes, staysOff), err
}

// isInAbsentSection reports whether a change is to a section that a document of the target version leaves out,
// because it is off. The component's own type may still store the switch and the other fields of such a section.
func (m *migration) isInAbsentSection(change diff.Change, doc *tree.Node) bool {
	_, depth := doc.Nearest(change.Path)
	if depth == len(change.Path) {
		return false
	}
	section, _ := m.to.Plan.At(change.Path[:depth+1])
	if section == nil || section.Kind != plan.Struct {
		return false
	}
	// A field that the target lacks may matter though the section is absent.
	field, _ := m.to.Plan.At(change.Path)
	wasFalse := change.Old != nil && change.Old.Kind == tree.Bool && change.Old.Text == "false"
	return field != nil || wasFalse && change.New == nil
}

func (m *migration) isExcused(change diff.Change) bool {
	return slices.ContainsFunc(m.excused, func(path tree.Path) bool { return startsWith(change.Path, path) })
}

// startsWith compares paths by their names. It leaves out indexes, since one file's differ from those of the merged list.
func startsWith(path, prefix tree.Path) bool {
	names := func(p tree.Path) []string {
		var out []string
		for _, step := range p {
			if step.Kind != tree.IndexStep {
				out = append(out, step.Name)
			}
		}
		return out
	}
	have, want := names(path), names(prefix)
	return len(have) >= len(want) && slices.Equal(have[:len(want)], want)
}

func (m *migration) refuse(why, hint string) error {
	subject := "this document"
	if len(m.layers) > 1 {
		subject = "the config that this file starts"
	}
	lowest := m.layers[0]
	return diag.List{{
		Position: lowest.root(lowest.documents[0]).Position(),
		Severity: diag.Error,
		Code:     diag.NeedsMigration,
		Message:  "in " + m.to.GVK.Version + " " + subject + " " + why,
		Hint:     hint,
	}}
}
