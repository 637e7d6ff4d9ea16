package check

import (
	"cmp"
	"slices"
	"strings"

	"github.com/componentconfig/componentconfig/internal/header"
	"github.com/componentconfig/componentconfig/internal/lazy"
	"github.com/componentconfig/componentconfig/internal/pipeline"
	"github.com/componentconfig/componentconfig/internal/redact"
	"github.com/componentconfig/componentconfig/internal/tree"
)

// builtInFinders are those that any kind of config needs.
var builtInFinders = []Finder{
	{Name: "List", Find: findInList, MayFind: leaveToContents},
	{Name: "ConfigMap", Find: findInConfigMap, MayFind: leaveToContents},
	{Name: "/configz", Find: findServed, MayFind: leaveToContents},
}

// leaveToContents is the MayFind of a host that only wraps other documents.
// A glance sees the words of those through the wrapper, so their own finders and kinds decide.
func leaveToContents(Glance) bool { return false }

func findInList(doc *Document) bool {
	isList := doc.Kind == "List" || doc.Kind == "ConfigMapList"
	if doc.Group != "" || !isList {
		return false
	}
	items := doc.Root.Get("items").Items()
	for _, item := range items {
		doc.Search(item)
	}
	return slices.ContainsFunc(items, Value.Exists)
}

// kindLine matches where a document of any kind says which it is.
var kindLine = lazy.Regexp(`(?m)^kind:`)

// findInConfigMap takes a ConfigMap for a host only if one of its texts may be a config. Most hold none.
func findInConfigMap(doc *Document) bool {
	if doc.Group != "" || doc.Kind != "ConfigMap" {
		return false
	}
	found := false
	for _, entry := range doc.Root.Get("data").Items() {
		text := entry.Text()
		if entry.IsText() && (kindLine().MatchString(text) || doc.text.search.kinds.mentionedIn(text) != nil) {
			doc.SearchText(entry, Embedded{Name: entry.Key()})
			found = true
		}
	}
	return found
}

// findServed takes a config out of what a component's /configz returned: an object that holds it under a name.
func findServed(doc *Document) bool {
	if !doc.header.Absent() || !doc.Root.IsMap() {
		return false
	}
	search := doc.text.search
	found := false
	for _, n := range doc.Root.node.Children {
		// Other files may have a whole config under a key too, and that isn't defaulted yet.
		mayBeServed := n.Source.JSON || doc.text.isNamed
		if mayBeServed && search.addServed(doc, doc.Root.at(n)) {
			found = true
		}
	}
	return found
}

func (s *search) addServed(doc *Document, entry Value) bool {
	if !entry.IsMap() {
		return false
	}
	h := header.Read(entry.node)
	for _, kind := range s.kinds.kinds {
		hasItsName := kind.Configz != "" && kind.Configz == entry.Key()
		isOfKind := h.GroupKind() == kind.GroupKind || (h.Kind == "" && hasItsName)
		if !isOfKind {
			continue
		}
		// Its relative paths are those of another machine.
		entry.node.Source.Dir = ""
		if c := s.componentOf(kind); c != nil && h.Kind == "" && hasGoNames(entry.node) {
			entry = entry.at(asVersioned(entry, kind, c))
		}
		isServed := hasItsName || entry.node.Source.JSON
		if isServed && s.isAbridged(entry.node, kind) {
			doc.NotChecked(entry, "it lacks most of what /configz serves, so it was read as a file, with defaults for the rest")
			isServed = false
		}
		isMasked := unmask(entry.node)
		setup := Setup{Layers: []Layer{{Value: entry}}, Served: isServed}
		s.add(found{Setup: setup, kind: choice{knownKind: kind}, mayLackHeader: true, isMasked: isMasked})
		return true
	}
	return false
}

// isAbridged reports whether someone has cut a served config down. A component serves each value
// that isn't zero, so a whole one has nearly all the fields that have a default.
func (s *search) isAbridged(root *tree.Node, kind *knownKind) bool {
	c := s.componentOf(kind)
	if c == nil {
		return false
	}
	version := cmp.Or(c.Kind().Version(header.Read(root).Version), c.Kind().Versions[0])
	defaults := pipeline.Defaults(c, version).Items()
	served := root.Index()
	missing := 0
	for _, field := range defaults {
		if served[field.Key] == nil {
			missing++
		}
	}
	return missing > len(defaults)/2
}

// unmask gives masked secrets a value that loads, in place, and reports whether there were any.
func unmask(root *tree.Node) bool {
	found := false
	for n := range root.All() {
		if n.Kind == tree.String && redact.IsMasked(n.Text) {
			n.Text = strings.ReplaceAll(n.Text, redact.Mask, "masked")
			n.Raw = ""
			found = true
		}
	}
	return found
}
