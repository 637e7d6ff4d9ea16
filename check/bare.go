package check

import (
	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/internal/component"
	"github.com/componentconfig/componentconfig/internal/decode"
	"github.com/componentconfig/componentconfig/internal/report"
)

// This file finds the setups of a config that is in no host, such as a component's own file.

// takeWhole takes a text that is one component's from end to end, and leaves its further documents to the loader.
func (s *search) takeWhole(t *text) bool {
	if len(t.documents) == 0 || t.Patch || t.isGuess {
		return false
	}
	first := s.kinds.exact(t.documents[0].GroupKind())
	if first == nil {
		return false
	}
	// The loader would only warn of a later document that doesn't parse. If that has a kind, it is someone's config.
	if t.file.Fault != nil && (t.isEmbedded() || hasSeveralKinds(t.file.Source.Text)) {
		return false
	}
	kind := first
	if len(t.documents) > 1 {
		kind = s.containerOf(t.documents)
	}
	if kind == nil {
		return false
	}
	role := s.roleOf(t, kind)
	layer := Layer{Role: role, Value: t.documents[0].Root, file: t.file}
	s.add(found{Setup: Setup{Layers: []Layer{layer}, Partial: role != MainFile}, kind: choice{knownKind: kind}})
	s.report.Checked += len(t.documents) - 1
	return true
}

func hasSeveralKinds(text string) bool { return len(kindLine().FindAllStringIndex(text, 2)) > 1 }

// containerOf returns the container that the first of some documents is, or is a part of. It may come after its parts.
func (s *search) containerOf(docs []*Document) *knownKind {
	for i, doc := range docs {
		kind := s.kinds.exact(doc.GroupKind())
		c := s.componentOf(kind)
		if c == nil {
			return nil
		}
		_, firstAsPart := c.PartFor(docs[0].header)
		firstIsContainer := i == 0 && len(c.Members()) > 0
		if firstAsPart != nil || firstIsContainer {
			return kind
		}
	}
	return nil
}

// componentOf returns a kind in the file's release. It is nil for no kind, and for one whose spec has a mistake.
func (s *search) componentOf(kind *knownKind) *component.Component {
	if kind == nil {
		return nil
	}
	c, err := kind.component(s.policy.release.judgedAs)
	s.fail(err)
	return c
}

// plain handles a document that is no host's.
func (s *search) plain(doc *Document) {
	kind := s.kinds.exact(doc.GroupKind())
	if kind == nil {
		s.unrecognised(doc)
		return
	}
	setup := alone(doc, doc.text.Patch || doc.text.isGuess)
	if s.isUnread(doc) {
		setup.Adjust = asWarning
	}
	s.add(found{Setup: setup, kind: choice{knownKind: kind}})
}

// asWarning is the Adjust of a document that the component never reads, and that so can't stop it.
func asWarning(d *diag.Diagnostic) bool {
	d.Severity = diag.Warning
	return true
}

// alone returns the setup that has a document as its main file.
func alone(doc *Document, isPartial bool) Setup {
	return Setup{Layers: []Layer{{Value: doc.Root}}, Partial: isPartial}
}

// isUnread reports whether a document is a later one in a component's own file, and was surely meant for that component.
// A component reads only the first.
func (s *search) isUnread(doc *Document) bool {
	t := doc.text
	if doc.IsItem() || t.hasHost || t.Patch || t.isGuess || len(t.documents) < 2 || doc == t.documents[0] {
		return false
	}
	first := t.documents[0].GroupKind()
	return (doc.header.Absent() || doc.GroupKind() == first) && s.kinds.exact(first) != nil
}

func (s *search) warnOfUnread(t *text) {
	var r report.Report
	for _, doc := range t.documents {
		if s.isUnread(doc) {
			decode.Ignore(doc.Root.node, &r)
		}
	}
	s.addDiagnostics(r.List())
}
