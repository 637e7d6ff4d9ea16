package check

import (
	"math"
	"slices"
	"strings"

	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/internal/component"
	"github.com/componentconfig/componentconfig/internal/redact"
	"github.com/componentconfig/componentconfig/internal/template"
	"github.com/componentconfig/componentconfig/internal/tree"
)

// This file keeps a check from concluding anything from what a template fills in, leaves out or adds.

const comesLater = " comes from a template, or is encrypted"

// outlineOf returns what templates do to the lines of a file and of the texts in it. It is nil where there can be none.
func (s *search) outlineOf(name string) *template.Outline {
	if !s.allowsTemplates {
		return nil
	}
	if s.outlines[name] == nil {
		s.outlines[name] = new(template.Outline)
	}
	return s.outlines[name]
}

// isTemplate reports whether a file has been read as a template.
func (s *search) isTemplate(name string) bool {
	return s.allowsTemplates && s.outlineOf(name).IsTemplate()
}

// NoteTemplate says that a finder reads a string in a format that is no YAML. Nothing is then concluded
// from two words of which a template keeps only one, or from a word that it keeps only for some releases.
func (v Value) NoteTemplate() {
	if v.IsText() && v.search().allowsTemplates {
		v.search().parser.Outline(v.node, v.search().outlineOf(v.node.Source.Name))
	}
}

// Varies reports whether a template may add lines to a map or a list, or leave some of its lines out.
func (v Value) Varies() bool {
	if v.node == nil || !v.search().allowsTemplates {
		return false
	}
	return v.search().varies(found{Setup: Setup{Layers: []Layer{{Value: v}}}})
}

// isOwnPlainFile reports whether someone has named a file that a component would read as it is.
// Nothing will fill in a placeholder there, so one is a fault.
func (s *search) isOwnPlainFile(t *text) bool {
	if !t.isNamed || t.isTemplateByName() {
		return false
	}
	isOwn := func(doc *Document) bool { return s.kinds.exact(doc.GroupKind()) != nil }
	if len(t.documents) == 0 {
		return s.startsAsOwn(t)
	}
	if s.assumed.knownKind != nil && len(t.documents) == 1 && t.documents[0].header.Absent() {
		return s.hasFieldOf(t.documents[0].Root.node, s.assumed.knownKind)
	}
	isOthers := func(doc *Document) bool { return !isOwn(doc) && !doc.header.Absent() }
	return isOwn(t.documents[0]) && !slices.ContainsFunc(t.documents, isOthers)
}

// withoutUnknowns returns a setup whose layers and flags say what is filled in later. It lists those values as not checked.
func (s *search) withoutUnknowns(f found, c *component.Component) found {
	if !s.allowsTemplates {
		return f
	}
	f.Layers = slices.Clone(f.Layers)
	for i := range f.Layers {
		s.stripLayer(&f, &f.Layers[i], c)
	}
	f.Flags = slices.Clone(f.Flags)
	for i, word := range f.Flags {
		name, _, _ := strings.Cut(word.Text, "=")
		if template.IsIn(name) {
			f.Flags[i].Text = strings.TrimLeft(word.Text, "-")
		}
		f.Flags[i].Unknown = word.Unknown || template.IsIn(word.Text)
	}

	if s.varies(f) {
		s.report.addNotChecked(NotChecked{Position: f.start(), Reason: "a template may add to these settings, or leave some out"})
		f.lacksValues = true
		f.AllFlags = false
	}
	return f
}

func (s *search) stripLayer(f *found, layer *Layer, c *component.Component) {
	if layer.Value.node == nil {
		return
	}
	root := layer.Value.node
	if version := root.Get("apiVersion"); version != nil && s.isUndecided(version) {
		const reason = "a template chooses the apiVersion, so the newest was assumed"
		s.report.addNotChecked(NotChecked{Position: version.Position(), Reason: reason})
		root = root.Without("apiVersion", "kind")
		f.mayLackHeader = true
	}
	stripped := template.Strip(root)
	if stripped.Root == layer.Value.node {
		return
	}

	for _, path := range stripped.Values {
		what := "the value of " + redact.Shorten(path.String())
		if len(path) == 0 {
			what = "the config"
		}
		s.report.addNotChecked(NotChecked{Position: stripped.Root.Find(path).Position(), Reason: what + comesLater})
		version, field, _ := c.Resolve(path.String())
		own, _ := version.PathIn(c.Config, field)
		f.lacksValues = f.lacksValues || c.MayBeCrossField(own)
	}
	for _, entry := range stripped.Keys {
		s.report.addNotChecked(NotChecked{Position: entry.Position(), Reason: "a key" + comesLater})
		f.lacksValues = true
	}

	if stripped.Root.Kind == tree.Null {
		stripped.Root = &tree.Node{Kind: tree.Map, Source: root.Source, KeyAt: root.KeyAt, At: root.At}
		f.lacksValues = true
	}
	if layer.file != nil {
		file := *layer.file
		file.Documents = slices.Clone(file.Documents)
		file.Documents[slices.Index(file.Documents, layer.Value.node)] = stripped.Root
		layer.file = &file
	}
	layer.Value = layer.Value.at(stripped.Root)
}

func (s *search) isUndecided(n *tree.Node) bool {
	return template.IsIn(n.Text) || s.outlineOf(n.Source.Name).DependsOnRelease(n.Start().Line)
}

// varies reports whether a template has a say in which lines a setup has.
func (s *search) varies(f found) bool {
	name := f.start().File
	outline := s.outlineOf(name)
	if !outline.IsTemplate() {
		return false
	}
	first, last := int32(math.MaxInt32), int32(0)
	include := func(n *tree.Node) {
		if n != nil && n.Source.Name == name && !n.Source.IsHosts() {
			first = min(first, n.Start().Line)
			last = max(last, n.At.Line)
		}
	}
	for _, layer := range f.Layers {
		if layer.Value.node != nil {
			for n := range layer.Value.node.All() {
				include(n)
			}
		}
	}
	for _, word := range f.Flags {
		include(word.At.node)
		include(word.ValueAt.node)
	}
	return last > 0 && outline.Varies(first, last)
}

// isUncertain reports whether a diagnostic rests on lines that a template may not keep together, or not for this release.
func (s *search) isUncertain(d diag.Diagnostic) bool {
	outline := s.outlines[d.Position.File]
	if outline == nil {
		return false
	}
	line := int32(d.Position.Line)
	isApart := func(other diag.Related) bool {
		return other.Position.File == d.Position.File && outline.Forks(line, int32(other.Position.Line))
	}
	mayBeForOtherRelease := outline.DependsOnRelease(line) && !holdsInAnyRelease(d)
	return mayBeForOtherRelease || slices.ContainsFunc(d.Related, isApart)
}
