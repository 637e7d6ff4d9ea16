package pipeline

import (
	"cmp"
	"slices"

	"k8s.io/apimachinery/pkg/runtime"

	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/internal/catalog"
	"github.com/componentconfig/componentconfig/internal/component"
	"github.com/componentconfig/componentconfig/internal/decode"
	"github.com/componentconfig/componentconfig/internal/header"
	"github.com/componentconfig/componentconfig/internal/source"
	"github.com/componentconfig/componentconfig/internal/tree"
)

// document is one layer's share in a load.
type document struct {
	role source.Role
	root *tree.Node
	// assumed is its version if it has no header. It may be nil.
	assumed *catalog.Version

	// part is set if the whole document is one part of a container. It is checked when that part is loaded.
	part *component.Part
	nest *component.Nest

	// The check sets these. The object holds what the document alone says, with no defaults.
	version *catalog.Version
	decoder *decode.Decoder
	object  runtime.Object
}

// documentsOf returns the documents of a file that are read: the first, and any that are a container's parts.
// It is false if the file can't be used, and has then reported why.
func (l *load) documentsOf(layer Layer) ([]document, bool) {
	file := layer.File
	l.report.Order(file.Source.Name)
	for _, outer := range layer.Outer {
		l.report.Open(outer, nil)
	}
	first := decode.First(file)
	isContainer := len(l.component.Members()) > 0

	// A container reads every document, so a syntax error in any of them counts. Others read only the first.
	isBrokenContainer := isContainer && file.Fault != nil
	if first == nil || isBrokenContainer {
		l.report.Syntax(file, diag.Error, l.component.Plans())
		return nil, false
	}
	if layer.IsEmpty() && l.component.AllowEmpty && file.Fault == nil {
		return l.emptyDocuments(layer), true
	}
	// Any other empty file is refused, even where a version is assumed: it is more often a failed write than a choice.
	if layer.IsEmpty() {
		l.component.Kind().Served().Explain(header.Read(first), l.report)
		return nil, false
	}
	if isContainer {
		return l.containerDocuments(layer), true
	}
	decode.IgnoreRest(file, l.report)
	return []document{{role: layer.Role, root: first, assumed: l.input.Assume}}, true
}

// IsEmpty reports whether a layer's file has nothing in it but comments and nulls.
func (l Layer) IsEmpty() bool {
	return !slices.ContainsFunc(l.File.Documents, func(root *tree.Node) bool { return root.Kind != tree.Null })
}

// emptyDocuments returns what stands for an empty file that is allowed. An empty drop-in adds nothing.
// An empty main file becomes an empty map, so that it gets a version's defaults and not those for running without a file.
func (l *load) emptyDocuments(layer Layer) []document {
	if layer.Role != source.Main {
		return nil
	}
	kind := l.component.Kind()
	root := &tree.Node{Kind: tree.Map, Source: layer.File.Source, At: tree.Point{Line: 1, Column: 1}}
	return []document{{role: source.Main, root: root, assumed: cmp.Or(l.input.Assume, kind.Assumed(), kind.Versions[0])}}
}

// containerDocuments returns a file's documents that are parts, and the first that is not.
func (l *load) containerDocuments(layer Layer) []document {
	var docs []document
	hasOwn := false
	for _, root := range layer.File.Documents {
		if root.Kind == tree.Null {
			continue
		}
		nest, part := l.component.PartFor(header.Read(root))
		if part == nil && hasOwn {
			kind := l.component.Kind().Kind
			l.report.Add(diag.Diagnostic{
				Position: root.Position(),
				Severity: diag.Warning,
				Code:     diag.IgnoredDocument,
				Message:  "this document is ignored: a file holds one " + kind + ", and documents for its parts",
				Hint:     "check its apiVersion and kind, or move its fields into the first document",
			})
			continue
		}
		hasOwn = hasOwn || part == nil
		docs = append(docs, document{role: layer.Role, root: root, assumed: l.input.Assume, nest: nest, part: part})
	}
	return docs
}

// checkAll checks each document, and reports whether all are of a version that the component has.
func (l *load) checkAll(docs []document) bool {
	allKnown := true
	for i := range docs {
		doc := &docs[i]
		if doc.part != nil {
			continue
		}
		doc.version = l.identify(doc)
		if doc.version == nil {
			l.report.Expect(l.component.Plans()...)
			allKnown = false
			continue
		}
		l.check(doc, doc.version.New())
	}
	return allKnown
}

// identify returns a document's version, or reports why it has none.
func (l *load) identify(doc *document) *catalog.Version {
	kind := l.component.Kind()
	h := header.Read(doc.root)
	takesAny := l.component.AnyDropInVersion
	if doc.role == source.Main {
		takesAny = l.component.AnyMainVersion
	}
	isServed := h.Group == kind.Group && kind.Version(h.Version) != nil
	isAssumed := h.Version == "" && doc.assumed != nil
	if !takesAny || isServed || isAssumed || h.Kind != kind.Kind || h.Malformed != nil {
		return kind.Identify(h, doc.assumed, l.report)
	}
	newest := kind.Versions[0]
	l.report.Add(diag.Diagnostic{
		Position: cmp.Or(h.APIVersionNode, doc.root).Position(),
		Severity: diag.Warning,
		Code:     diag.UnknownVersion,
		Path:     "apiVersion",
		Message:  "the apiVersion is wrong or missing, and the file loads only because this release doesn't look at it",
		Hint:     "write apiVersion: " + newest.APIVersion(),
	})
	return newest
}

// check decodes one document into an object, under its own version's policy.
func (l *load) check(doc *document, into runtime.Object) {
	version := doc.version
	doc.decoder = &decode.Decoder{
		Version: version,
		Report:  l.report,
		Prefix:  l.prefix,
		Patch:   doc.role != source.Main,
		Loose:   l.layering.isRaw(doc.role),
		AnyCase: l.component.AnyKeyCase,
	}
	if l.component.Flags != nil {
		doc.decoder.FlagField = func(key string) (tree.Path, bool) { return l.fieldOfFlag(key, version) }
	}
	doc.decoder.Into(doc.root, into)
	doc.object = into
	l.doubtInnerObjects(doc)
}
