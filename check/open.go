package check

import (
	"cmp"
	"path/filepath"

	"github.com/componentconfig/componentconfig/internal/embedded"
	"github.com/componentconfig/componentconfig/internal/header"
	"github.com/componentconfig/componentconfig/internal/template"
	"github.com/componentconfig/componentconfig/internal/tree"
)

// This file turns files, and the strings in them, into texts and documents.

// text is a file, or the text of a string in one.
type text struct {
	search *search
	file   *tree.File
	// Embedded has the file's name, for a text that is no string's.
	Embedded
	// whole is the text as a string, and holder is that too if the text is embedded.
	whole, holder Value
	// depth counts the texts around it.
	depth int
	// isNamed says that the text is meant to hold a config, so that one which doesn't is a fault.
	isNamed bool
	// isMeant says that a host wants it to be YAML, and isGuess that it may be anything, even prose that names a kind.
	isMeant, isGuess bool
	// isReadByPath says that it is a file which a config names.
	isReadByPath bool
	// hasHost says that a finder has recognised one of its documents. hasSigns is nil until it is needed.
	hasHost  bool
	hasSigns *bool
	// withoutDefinitions is nil until searchable is called.
	withoutDefinitions *string
	// documents leaves out the empty ones. The group, which may be nil, has those of the texts that go together with it too.
	documents []*Document
	group     *[]*Document
}

func (t *text) newDocument(root, top *tree.Node) *Document {
	h := header.Read(root)
	doc := &Document{GroupVersionKind: h.GroupVersionKind, header: h, text: t, top: top}
	doc.Root = Value{node: root, document: doc}
	return doc
}

func (t *text) isEmbedded() bool { return t.holder.Exists() }

// openFile returns a file's text, not yet parsed.
func (s *search) openFile(name string, data []byte, isNamed bool) *text {
	file := s.parser.Budget.Open(name, data)
	if name != Stdin {
		file.Source.Dir = filepath.Dir(s.absolute(name))
	}
	s.report.texts[name] = fileText{data: data, source: file.Source}
	t := &text{search: s, file: file, Embedded: Embedded{Name: name}, isNamed: isNamed}
	root := embedded.Whole(file.Source)
	t.whole = t.newDocument(root, root).Root
	return t
}

func (s *search) parseFile(t *text) {
	if outline := s.outlineOf(t.Name); outline != nil {
		*outline = template.Parse(s.parser.Budget, t.file)
	} else {
		s.parser.Budget.Finish(t.file)
	}
	t.listDocuments()
}

// embed returns the text of a string, not yet parsed.
func (s *search) embed(holder Value, options Embedded) *text {
	outer := holder.document.text
	options.Release = cmp.Or(options.Release, outer.Release)
	options.OS = cmp.Or(options.OS, outer.OS)
	t := &text{search: s, Embedded: options, holder: holder, depth: outer.depth + 1}
	t.whole = t.newDocument(holder.node, holder.node).Root
	return t
}

func (s *search) parseEmbedded(t *text) {
	t.file = s.parser.Parse(t.holder.node, s.outlineOf(t.holder.node.Source.Name))
	t.listDocuments()
}

func (t *text) listDocuments() {
	for _, root := range t.file.Documents {
		if root.Kind != tree.Null {
			t.documents = append(t.documents, t.newDocument(root, root))
		}
	}
}

// openReadable is openFile for a file that a finder asks for. It is false, and reports why, if the data is no text.
func (s *search) openReadable(name string, data []byte) (*text, bool) {
	t := s.openFile(name, data, false)
	if t.file.Fault != nil {
		t.isMeant = true
		s.unparsed(t)
		return nil, false
	}
	return t, true
}
