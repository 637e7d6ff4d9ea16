package check

import (
	"slices"
	"strings"

	"github.com/componentconfig/componentconfig/internal/header"
	"github.com/componentconfig/componentconfig/internal/tree"
)

// SearchWithin looks in all of a value for maps and texts that have a known header, or that a finder knows. It is what
// happens to a document that nobody recognises. What it finds may be laid over something else, so it counts as a part.
func (d *Document) SearchWithin(v Value) {
	if v.node != nil {
		d.text.search.searchWithin(v)
	}
}

func (s *search) searchWithin(v Value) {
	n := v.node
	if n.Kind == tree.String {
		s.searchString(v)
		return
	}
	isInnerObject := n != v.document.Root.node && n.Get("kind") != nil && n.Get("apiVersion") != nil
	if isInnerObject && s.takeInner(v) {
		return
	}
	for _, child := range n.Children {
		s.searchWithin(v.at(child))
	}
}

// searchString searches a string that seems to be a file with settings: one of several lines, or JSON that names a kind.
func (s *search) searchString(v Value) {
	content := v.node.Text
	mayBeFile := strings.Contains(content, "\n") && s.mayHoldSettings(content)
	mayBeJSON := !mayBeFile && strings.HasPrefix(content, "{") && s.kinds.mentionedIn(content) != nil
	if mayBeFile || mayBeJSON {
		t := s.embed(v, Embedded{Name: v.Key()})
		t.isGuess = true
		s.searchEmbedded(t)
	}
}

// takeInner takes a map that has a header, unless that only refers to an object.
func (s *search) takeInner(v Value) bool {
	doc := v.document.text.newDocument(v.node, v.document.top)
	kind := s.kinds.exact(header.Read(v.node).GroupKind())
	if kind == nil {
		return s.offer(doc)
	}
	if !s.hasFieldOf(v.node, kind) {
		return false
	}
	s.add(found{Setup: alone(doc, true), kind: choice{knownKind: kind}})
	return true
}

// mayHoldSettings reports whether a text names a known kind, or has a word that a finder looks out for.
func (s *search) mayHoldSettings(text string) bool {
	text = withoutNULs(text)
	hasSign := func(finder Finder) bool {
		return slices.ContainsFunc(finder.Signs, func(sign string) bool { return strings.Contains(text, sign) })
	}
	return s.kinds.mentionedIn(text) != nil || slices.ContainsFunc(s.finders, hasSign)
}
