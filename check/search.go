package check

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/internal/component"
	"github.com/componentconfig/componentconfig/internal/decode"
	"github.com/componentconfig/componentconfig/internal/embedded"
	"github.com/componentconfig/componentconfig/internal/header"
	"github.com/componentconfig/componentconfig/internal/report"
	"github.com/componentconfig/componentconfig/internal/source"
	"github.com/componentconfig/componentconfig/internal/template"
	"github.com/componentconfig/componentconfig/internal/tree"
)

// search finds the setups in one file, and in the texts embedded in it.
type search struct {
	*run
	policy policy
	// assumed is the kind of a document with no header. It may have none.
	assumed choice
	// finders has the project's own before the workspace's.
	finders []Finder
	// root is set if paths are those of another machine.
	root source.Rooted
	// isAlone says that the search must not look at other files.
	isAlone bool
	// changed holds the texts that take the place of files while fixes are tried.
	changed overlay

	// allowsTemplates says that the file may be filled in before a component reads it.
	allowsTemplates bool
	outlines        map[string]*template.Outline

	parser embedded.Parser
	found  []found
	// programs are the setups that have been judged and that have feature gates.
	programs []*startedProgram
	// hasTooMany says that some setups were left out of found.
	hasTooMany bool
	report     *Report
	// combined has the roots of the documents whose values a finder has put together with another's.
	combined   []*tree.Node
	isCombined map[*tree.Node]bool
	tally      tally
	said       sayings
	// err is the first mistake in a spec or a finder.
	err error
}

// found is a setup whose kind has been looked up.
type found struct {
	Setup
	kind choice
	// mayLackHeader says that a layer with no header is of the kind's version, and no fault.
	mayLackHeader bool
	isMasked      bool
	// lacksValues says that a template fills in something that other values are judged by.
	lacksValues bool
	// isInner says that another config holds it, or names it.
	isInner bool
}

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

func (r *run) newSearch(p policy, assumed choice) *search {
	finders := r.finders
	if len(p.finders) > 0 {
		finders = slices.Concat(p.finders, finders)
	}
	return &search{
		run:     r,
		policy:  p,
		assumed: assumed,
		parser:  embedded.Parser{Budget: tree.NewBudget(r.limits)},
		report:  &Report{texts: map[string]fileText{}},
		tally:   tally{},
		said:    sayings{},
		finders: finders,

		allowsTemplates: true,
		outlines:        map[string]*template.Outline{},
	}
}

// searchFile finds the setups in a file.
func (s *search) searchFile(name string, data []byte, isNamed bool) {
	t := s.openFile(name, data, isNamed)
	if s.isPlainlyOthers(t) {
		return
	}
	if t.file.Fault == nil && s.offerText(t) {
		return
	}
	s.parseFile(t)
	// A component reads its own file as it is. So if the first parse took anything for a template, parse it again plainly.
	if s.allowsTemplates && s.isOwnPlainFile(t) {
		s.allowsTemplates = false
		if s.outlines[name].IsTemplate() {
			clear(s.outlines)
			s.parser.Budget = tree.NewBudget(s.limits)
			t = s.openFile(name, data, isNamed)
			s.parseFile(t)
		}
	}
	s.searchText(t)
}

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

func (s *search) searchEmbedded(t *text) {
	const deepest = 50 // a text can unpack to itself
	switch {
	case s.parser.Budget.Exceeded(): // that has been reported
	case t.depth > deepest:
		message := fmt.Sprintf("texts are embedded in each other deeper than the limit of %d levels", deepest)
		t.holder.document.Report(t.holder, diag.Diagnostic{Code: diag.TooLarge, Message: message})
	case !s.offerText(t):
		s.parseEmbedded(t)
		s.searchText(t)
	}
}

func (t *text) listDocuments() {
	for _, root := range t.file.Documents {
		if root.Kind != tree.Null {
			t.documents = append(t.documents, t.newDocument(root, root))
		}
	}
}

func (s *search) searchText(t *text) {
	if len(t.documents) == 0 && t.file.Fault == nil {
		s.empty(t)
		return
	}

	// Finders come first, since a host may take its siblings for layers.
	for _, doc := range t.documents {
		if s.offer(doc) {
			t.hasHost = true
		}
	}
	if !t.hasHost && s.takeWhole(t) {
		return
	}
	for _, doc := range t.documents {
		if !doc.isTaken {
			s.plain(doc)
		}
	}
	if !t.hasHost {
		s.warnOfUnread(t)
	}
	if t.file.Fault != nil {
		s.unparsed(t)
	}
}

// searchItem is searchText for a document within another.
func (s *search) searchItem(doc *Document) {
	if !s.offer(doc) {
		s.plain(doc)
	}
}

// offer shows a document to the finders, until one recognises it.
func (s *search) offer(doc *Document) bool {
	return s.offerTo(doc, func(finder Finder) func(*Document) bool { return finder.Find })
}

// offerText does so with a text that hasn't been parsed.
func (s *search) offerText(t *text) bool {
	return s.offerTo(t.whole.document, func(finder Finder) func(*Document) bool { return finder.FindText })
}

func (s *search) offerTo(doc *Document, method func(Finder) func(*Document) bool) bool {
	if doc.isTaken {
		return false
	}
	for _, finder := range s.finders {
		countBefore := s.report.Checked + s.report.Skipped
		find := method(finder)
		if find == nil || !find(doc) {
			continue
		}
		doc.isTaken = true
		// A host counts as checked even if it carries nothing.
		if s.report.Checked+s.report.Skipped == countBefore {
			s.report.Checked++
		}
		return true
	}
	return false
}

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

func (s *search) fail(err error) {
	if s.err == nil {
		s.err = err
	}
}

// plain handles a document that is no host's.
func (s *search) plain(doc *Document) {
	kind := s.kinds.exact(doc.GroupKind())
	if kind == nil {
		s.unrecognised(doc)
		return
	}
	s.add(found{Setup: alone(doc, doc.text.Patch || doc.text.isGuess), kind: choice{knownKind: kind}})
}

// alone returns the setup that has a document as its main file.
func alone(doc *Document, isPartial bool) Setup {
	return Setup{Layers: []Layer{{Value: doc.Root}}, Partial: isPartial}
}

// warnOfUnread warns of the later documents in a component's own file that were surely meant for it,
// since it reads only the first.
func (s *search) warnOfUnread(t *text) {
	if len(t.documents) < 2 || t.Patch || t.isGuess {
		return
	}
	first := t.documents[0].GroupKind()
	if s.kinds.exact(first) == nil {
		return
	}
	var r report.Report
	for _, doc := range t.documents[1:] {
		if doc.header.Absent() || doc.GroupKind() == first {
			decode.Ignore(doc.Root.node, &r)
		}
	}
	s.addDiagnostics(r.List())
}

// addSetup takes a finder's setup.
func (s *search) addSetup(doc *Document, setup Setup) {
	kind, err := s.kinds.choose(setup.Kind)
	if err != nil {
		s.fail(fmt.Errorf("the setup found at %s: %w", doc.Root.Position(), err))
		return
	}
	// A command line takes a few bytes to write, and far longer to judge than to parse.
	const mostSetups = 2000
	if len(setup.Layers) == 0 && len(setup.Flags) > 0 && len(s.found) >= mostSetups {
		s.noteTooMany(setup, mostSetups)
		return
	}
	setup.Release = cmp.Or(setup.Release, doc.text.Release)
	setup.OS = cmp.Or(setup.OS, doc.text.OS)
	setup.Layers = slices.DeleteFunc(slices.Clone(setup.Layers), func(layer Layer) bool { return !layer.Value.Exists() })
	for _, layer := range setup.Layers {
		if holder := layer.Value.document; holder.Root.node == layer.Value.node {
			holder.isTaken = true
		}
	}
	if len(setup.Layers)+len(setup.Flags) > 0 {
		s.add(found{Setup: setup, kind: kind, mayLackHeader: true})
	}
}

// noteTooMany lists the first setup that is left out of a file.
func (s *search) noteTooMany(setup Setup, limit int) {
	if !s.hasTooMany {
		s.hasTooMany = true
		reason := fmt.Sprintf("the file has more than %d command lines and configs, so later command lines were left out", limit)
		s.report.addNotChecked(NotChecked{Position: setup.start(), Reason: reason})
	}
}

func (s *search) add(f found) {
	f.Kind = f.kind.label()
	if len(f.Layers) > 0 {
		around := f.Layers[0].Value.document.text
		f.Release = cmp.Or(f.Release, around.Release)
		f.OS = cmp.Or(f.OS, around.OS)
	}
	s.found = append(s.found, f)
	s.report.Checked++
}

// addDiagnostics adds those that aren't ignored or silenced.
func (s *search) addDiagnostics(list diag.List) {
	for _, d := range list {
		isLeftOut := d.Severity == diag.Warning && (s.policy.ignores(d.Code, s.suite.Rules) || s.report.isSilenced(d))
		if !isLeftOut && !s.isUncertain(d) && !s.said.isRepeat(d) {
			s.report.Diagnostics = s.tally.add(s.report.Diagnostics, d)
		}
	}
}
