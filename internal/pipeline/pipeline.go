// Package pipeline is the one way from files and flags to a valid config:
//
//	check each document → merge → inner objects → default → convert → flags → parts → validate → audit
//
// The loader, the codecs, the linter and the editors all run these stages, so they can't disagree.
// A part, which is a document nested in another, goes through the same stages again.
package pipeline

import (
	"cmp"
	"errors"

	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/internal/catalog"
	"github.com/componentconfig/componentconfig/internal/component"
	"github.com/componentconfig/componentconfig/internal/findings"
	"github.com/componentconfig/componentconfig/internal/loaded"
	"github.com/componentconfig/componentconfig/internal/report"
	"github.com/componentconfig/componentconfig/internal/source"
	"github.com/componentconfig/componentconfig/internal/tree"
)

// ErrNoConfig says that a document which this module made could not be loaded.
var ErrNoConfig = errors.New("the new document can't be loaded")

// Input is what a config is made from.
type Input struct {
	// Layers are in order, lowest first.
	Layers []Layer
	// Ignored warns of the files in the drop-in folder that aren't read.
	Ignored diag.List
	// Folder says that there is a drop-in folder, even an empty one.
	Folder bool
	// Flags may be nil.
	Flags *component.Flags
	// Assume is the version of a document with no header, and of a config with no file. It may be nil.
	Assume *catalog.Version

	// Fragment says that the layers are seen without the rest of their config, so no rule that spans fields applies.
	Fragment bool
	// Served says that the config is what a running component served. It has its defaults already, and gets no more.
	Served bool
	// Gates are the feature gates that are set outside the config.
	Gates component.OuterGates
	// Inspect gets the config after the component's own validation, and may report more. It may be nil.
	Inspect func(*loaded.Result, component.Findings)
}

// Layer is one parsed file.
type Layer struct {
	Role source.Role
	File *tree.File
	// Outer has the documents that File's are embedded in, if any. They are never shown.
	Outer []*tree.Node
}

// Parse turns the files that were read into the input of a load.
func Parse(c *component.Component, snapshot source.Snapshot) Input {
	in := Input{Ignored: snapshot.Ignored, Folder: snapshot.Folder, Layers: make([]Layer, len(snapshot.Texts))}
	// The layers are in memory together, so the limits count over them all.
	budget := tree.NewBudget(c.Catalog.Limits())
	for i, text := range snapshot.Texts {
		file := budget.ParseLayer(text.Name, text.Data)
		if resolvesPaths(c, text.Role) {
			file.Source.Dir = text.Dir
		}
		in.Layers[i] = Layer{Role: text.Role, File: file}
	}
	return in
}

// resolvesPaths reports whether a component takes the relative paths in a layer from that file's folder.
func resolvesPaths(c *component.Component, role source.Role) bool { return !layeringOf(c).isRaw(role) }

// Load builds and validates a config. The result is nil if the files are too
// broken to give one. If the list has errors, a result is only a best effort.
func Load(c *component.Component, in Input) (*loaded.Result, diag.List) {
	l := newLoad(c, &in)
	l.roles = make(map[*tree.Source]source.Role, len(in.Layers))
	var docs []document
	allRead := true
	for _, layer := range in.Layers {
		l.roles[layer.File.Source] = layer.Role
		found, ok := l.documentsOf(layer)
		docs = append(docs, found...)
		allRead = allRead && ok
	}
	for _, d := range in.Ignored {
		l.report.Order(d.Position.File)
		l.report.Add(d)
	}

	var res *loaded.Result
	allKnown := l.checkAll(docs)
	if allKnown && allRead {
		res = l.build(docs, in.Assume)
	}
	if res != nil && in.Inspect != nil {
		in.Inspect(res, l.checker(res))
	}
	return res, l.report.List()
}

// Defaults returns what is in effect for a file that has only a header. It may be nil.
func Defaults(c *component.Component, version *catalog.Version) *tree.Node {
	res, _ := Load(c, Input{Layers: []Layer{Made("", version.Header())}})
	if res == nil {
		return nil
	}
	doc, _ := res.Tree(version) // with an error there is nothing to show
	return doc
}

// Made returns a document that this module made as a main file of that name.
func Made(name string, doc *tree.Node) Layer {
	return Layer{File: tree.Parse(name, tree.YAML(doc, nil), tree.Limits{})}
}

// load is the loading of one config, or of one of its parts.
type load struct {
	component *component.Component
	layering  layering

	// A config and its parts share these.
	input  *Input
	report *report.Report
	roles  map[*tree.Source]source.Role

	// These are set for a part: which it is, the config around it, and its path there.
	part   *component.Part
	outer  *loaded.Result
	prefix tree.Path
}

func newLoad(c *component.Component, in *Input) *load {
	return &load{
		component: c,
		layering:  layeringOf(c),
		input:     in,
		report:    new(report.Report),
	}
}

// build runs the stages that follow the check of each document. It returns nil if there is no config to be had.
// fallback is the version to use if no document gives one, and may be nil.
func (l *load) build(docs []document, fallback *catalog.Version) *loaded.Result {
	res := l.newResult(docs, fallback)
	if err := l.combine(res, docs); err != nil {
		l.fail(res, err)
		return nil
	}
	l.openConverted(res)
	if len(docs) == 0 || docs[0].role != source.Main {
		l.layering.applyWithoutFile(l, res)
	}
	l.inherit(res)
	l.applyFlags(res)
	l.readGates(res)
	if !l.loadParts(res) {
		return nil
	}
	l.validate(res)
	l.audit(docs)
	if l.input.Served {
		l.undoDefaults(res)
	}
	return res
}

// newResult starts a result in the version of the lowest document.
func (l *load) newResult(docs []document, fallback *catalog.Version) *loaded.Result {
	res := &loaded.Result{
		Component: l.component,
		Versions:  make(map[*tree.Source]*catalog.Version, len(docs)),
		Roles:     l.roles,
		Secrets:   &l.report.Redactor,
		Outer:     l.outer,
		Prefix:    l.prefix,
	}
	for _, doc := range docs {
		res.Root = cmp.Or(res.Root, doc.root)
		if doc.part == nil {
			res.Versions[doc.root.Source] = doc.version
			res.Version = cmp.Or(res.Version, doc.version)
		}
	}
	if l.usesPinnedDefaults(docs, fallback) {
		res.Version = fallback
	}
	res.Version = cmp.Or(res.Version, fallback, l.component.Kind().Versions[0])
	return res
}

func (l *load) checker(res *loaded.Result) *findings.Checker {
	return &findings.Checker{
		Result:       res,
		Out:          l.report,
		Fragment:     l.input.Fragment,
		Served:       l.input.Served,
		Outside:      l.input.Gates,
		IsCustomized: isCustomized,
	}
}

// readGates notes which feature gates a config turns on. A part that has none shares those of the config around it.
func (l *load) readGates(res *loaded.Result) {
	switch {
	case l.component.Gates != nil:
		res.Gates = l.component.Gates.Of(res.Config)
	case l.outer != nil:
		res.Gates = l.outer.Gates
	}
}

// validate lets the component derive its last values, and judge the whole.
func (l *load) validate(res *loaded.Result) {
	checker := l.checker(res)
	if complete := l.component.Complete; complete != nil {
		if err := complete(res.Config); err != nil {
			checker.RefuseError(err)
			return
		}
		l.readGates(res)
	}
	checker.RefuseDisallowed()
	checker.CheckGates()
	if check := l.component.Check; check != nil {
		check(res.Config, checker)
	}
}
