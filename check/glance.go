package check

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/componentconfig/componentconfig/internal/glance"
)

// This file lets a scan pass over a file without parsing it. In a real repository, hardly any file concerns a component.

// Glance is a cheap look at a file that has not been parsed. See [Finder.MayFind].
type Glance struct {
	text *text
	// seen is the part of the text that words is of.
	seen  string
	words *glance.Index
	// hidesKinds says that something comes between a key "kind" and its value.
	hidesKinds bool
}

// indirectKinds are an alias, an anchor, a tag, a comment, a block and a template's action.
var indirectKinds = []string{"kind: *", "kind: &", "kind: !", "kind: #", "kind: |", "kind: >", "kind: {{", "kind: {%"}

// glanceAt reports whether a part of a text passes a test.
func glanceAt(t *text, part string, passes func(Glance) bool) bool {
	g := Glance{text: t, seen: part, words: glance.NewIndex(part)}
	defer g.words.Release()
	g.hidesKinds = g.Has(indirectKinds...)
	return passes(g)
}

// Name returns the file's name, with forward slashes.
func (g Glance) Name() string { return filepath.ToSlash(g.text.Name) }

// Text returns all of the file, in UTF-8.
func (g Glance) Text() string { return g.text.whole.Text() }

// Has reports whether the file may have any of some words, which are in ASCII. Letter case, spaces, quotes and escapes
// don't count, so "port:" is found in {"Port": 1}, also if that is in a string. CustomResourceDefinitions are left out.
func (g Glance) Has(words ...string) bool { return slices.ContainsFunc(words, g.words.Has) }

// HasKey reports whether the file may have a map with any of some keys, at any depth.
func (g Glance) HasKey(keys ...string) bool { return slices.ContainsFunc(keys, g.words.HasKey) }

// HasSection is HasKey for keys whose values are maps.
func (g Glance) HasSection(keys ...string) bool { return slices.ContainsFunc(keys, g.words.HasSection) }

// HasKind reports whether the file may have a document of any of some kinds, at any depth.
func (g Glance) HasKind(kinds ...string) bool {
	return g.hidesKinds || slices.ContainsFunc(kinds, func(kind string) bool { return g.words.Has("kind:" + kind) })
}

// InOneDocument reports whether one document of the file passes a test by itself. It tells a
// workload that names a component from a bundle that has the two in different documents.
func (g Glance) InOneDocument(passes func(Glance) bool) bool {
	if !passes(g) {
		return false
	}
	for document := range glance.SeparateDocuments(g.seen) {
		if len(document) == len(g.seen) || glanceAt(g.text, document, passes) {
			return true
		}
	}
	return false
}

// isPlainlyOthers reports whether a search of a file would surely find nothing.
func (s *search) isPlainlyOthers(t *text) bool {
	isMeant := t.isNamed || s.assumed.knownKind != nil || s.dropInFolderOf(t.Name, true) != ""
	if isMeant || t.file.Fault != nil {
		return false
	}
	return !glanceAt(t, t.searchable(), func(g Glance) bool {
		mayFind := func(finder Finder) bool { return finder.MayFind == nil || finder.MayFind(g) }
		return slices.ContainsFunc(s.finders, mayFind) || s.kinds.mayBeIn(g) || s.hasSigns(g)
	})
}

// mayBeHosts reports whether a file has the words of some host.
// It decides whether a file that doesn't parse, or has odd characters, is worth a note.
func (s *search) mayBeHosts(t *text) bool {
	if t.isEmbedded() {
		return false
	}
	return glanceAt(t, withoutNULs(t.searchable()), func(g Glance) bool {
		return slices.ContainsFunc(s.finders, func(finder Finder) bool { return finder.MayFind != nil && finder.MayFind(g) })
	})
}

// hasSigns reports whether a file has one of the finders' Signs, so that a search would look for hosts in its strings.
func (s *search) hasSigns(g Glance) bool {
	// The search is stricter than a glance: it wants a sign letter for letter. But a ConfigMap's text
	// is unquoted before it is searched, so there a sign may be written with escapes.
	hasSign := func(sign string) bool {
		return g.Has(sign) && (g.HasKind("ConfigMap") || strings.Contains(withoutNULs(g.seen), sign))
	}
	return slices.ContainsFunc(s.finders, func(finder Finder) bool { return slices.ContainsFunc(finder.Signs, hasSign) })
}

// mayBeIn reports whether a file may have a config of a known kind, or one that is meant to be.
func (r *registry) mayBeIn(g Glance) bool { return g.hidesKinds || g.Has(r.words...) }

// wordsOf lists the groups and the names of some kinds, and the keys under which /configz serves them.
func wordsOf(kinds []*knownKind) []string {
	var words []string
	for _, kind := range kinds {
		if name := kind.GroupKind.Kind; isDistinctive(name) {
			words = append(words, name)
		} else {
			words = append(words, "kind:"+name)
		}
		if kind.GroupKind.Group != "" {
			words = append(words, kind.GroupKind.Group)
		}
		if kind.Configz != "" {
			words = append(words, kind.Configz+":")
		}
	}
	slices.Sort(words)
	return slices.Compact(words)
}

// searchable returns the part of a text in which a kind's name or a host's sign means something.
func (t *text) searchable() string {
	if t.withoutDefinitions == nil {
		t.withoutDefinitions = new(glance.WithoutDefinitions(t.whole.Text()))
	}
	return *t.withoutDefinitions
}

// countOthers counts the documents of a file in which nothing was found.
// It goes by the text alone, so that the count is the same whether the file was parsed or passed over.
func (s *search) countOthers(name string) {
	if source := s.report.texts[name].source; s.report.Checked == 0 && source.Text != "" {
		s.report.Skipped = glance.CountDocuments(source.Text)
	}
}
