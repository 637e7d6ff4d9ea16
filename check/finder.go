package check

import (
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/internal/header"
	"github.com/componentconfig/componentconfig/internal/report"
	"github.com/componentconfig/componentconfig/internal/tree"
)

// Finder recognises one host, which is a format that carries components' settings.
type Finder struct {
	// Name is the host's. With it a program can pick some of a suite's finders.
	Name string
	// Find is shown each document, and reports whether that is the host's. If so it tells the document what it carries.
	// It may run on several goroutines at once.
	Find func(*Document) bool
	// FindText is Find for a format that isn't YAML. It is shown each text before that
	// is parsed, as a document whose root is one string. Either function may be nil.
	FindText func(*Document) bool
	// MayFind lets a scan pass over files without parsing them. It must return true for each file in which Find or FindText
	// may recognise something, be it a string within the file. If it is nil, every file is parsed.
	MayFind func(Glance) bool
	// Signs are words of which the host's text has at least one, and few other texts have any. With them the
	// host is also found in a string of a document that nobody recognises, as in a ConfigMap or a playbook.
	Signs []string
	// Opens reports whether a folder's scan should look into a file, beyond those that end in .yaml, .yml, .json
	// and .conf. The path has forward slashes, and its extension is in lower case. It may be nil.
	Opens func(path string) bool
}

// Document is a YAML or JSON document of a file, or of a text embedded in one, or an item of a list of them.
type Document struct {
	// GroupVersionKind is what its header says, as far as it has one.
	schema.GroupVersionKind
	Root Value

	header header.Header
	text   *text
	// top is the root of the document of the text that this one is, or is in.
	top *tree.Node
	// isTaken says that a finder has recognised it, or has made it a layer of a setup.
	isTaken bool
}

// Source returns the whole text that the document is in, as a string.
func (d *Document) Source() Value { return d.text.whole }

// Release returns the one that its text was embedded with, or "". A setup that names none has it.
func (d *Document) Release() string { return d.text.Release }

// Take says that a finder has dealt with a sibling of the document that it recognised, so that no other is shown it.
func (d *Document) Take() { d.isTaken = true }

// Skip says that a finder has recognised the document as nobody's config, so that it doesn't count as checked.
func (d *Document) Skip() { d.text.search.report.Skipped++ }

// Name returns the name of the document's file, or the one that its text was embedded under.
func (d *Document) Name() string { return d.text.Name }

// IsItem reports whether the document is a value within another, such as an item of a list, and no document of its text.
func (d *Document) IsItem() bool { return d.top != d.Root.node }

// IsPatch reports whether the document is in a text that was embedded as a patch.
func (d *Document) IsPatch() bool { return d.text.Patch }

// Siblings returns all the documents of its text in order, itself included.
// For a stack of patches they are those of all its files.
func (d *Document) Siblings() []*Document {
	switch {
	case d.IsItem():
		return []*Document{d}
	case d.text.group != nil:
		return *d.text.group
	}
	return d.text.documents
}

// Add says that the document carries a setup. A sibling whose root is one of its layers is not judged again by itself.
func (d *Document) Add(setup Setup) { d.text.search.addSetup(d, setup) }

// Search shows a value within the document to all finders, as a document of its own.
func (d *Document) Search(v Value) {
	if v.Exists() {
		d.text.search.searchItem(d.text.newDocument(v.node, d.top))
	}
}

// Embedded says what is known of a text that a string holds.
type Embedded struct {
	// Name is that of the file that the text becomes, if that is known.
	Name string
	// Patch says that its documents are patches: each is only a part, and its header may be only a kind.
	Patch bool
	// Release and OS are those of each setup in it that names none.
	Release, OS string
}

// SearchText shows the text of a string to all finders, as a file of its own.
// What is found there is reported at its place in the outer file.
func (d *Document) SearchText(v Value, embedded Embedded) {
	if v.IsText() {
		s := d.text.search
		s.searchEmbedded(s.embed(v, embedded))
	}
}

// Report adds a diagnostic about the host's own part of the document, at a value's key.
// It is an error unless its severity is set. To offer a new name for the key, set Suggestion and Fixable.
func (d *Document) Report(v Value, fault diag.Diagnostic) {
	if v.node == nil {
		v = d.Root
	}
	var r report.Report
	// With no plan for the document, its line is shown without any value that could be a secret. That takes a walk of it all.
	isDetailed := len(d.text.search.report.Diagnostics) < report.Detailed
	if isDetailed {
		for _, top := range v.tops() {
			if top.Kind != tree.String {
				r.Open(top, nil)
			}
		}
	}
	r.AtKey(v.node, fault)
	list := r.List()
	if !isDetailed && len(list) > 0 {
		list[0].Excerpt = diag.Excerpt{}
	}
	d.text.search.addDiagnostics(list)
}

// NotChecked says that a value could not be judged, and why.
func (d *Document) NotChecked(v Value, reason string) {
	if v.node == nil {
		v = d.Root
	}
	d.text.search.report.addNotChecked(NotChecked{Position: v.Position(), Reason: reason})
}
