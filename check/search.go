package check

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/internal/embedded"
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

// searchFile finds the setups in a file. It returns the file's text, or nil if a glance was enough.
func (s *search) searchFile(name string, data []byte, isNamed bool) *text {
	t := s.openFile(name, data, isNamed)
	if s.isPlainlyOthers(t) {
		return nil
	}
	if t.file.Fault == nil && s.offerText(t) {
		return t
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
	t = s.asFlowYAML(t)
	s.searchText(t)
	return t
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
		s.searchText(s.asFlowYAML(t))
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
	s.warnOfUnread(t)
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

func (s *search) fail(err error) {
	if s.err == nil {
		s.err = err
	}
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
	// A stack in the project's settings names all the patches that go together.
	setup.IsPatch = setup.IsPatch && s.report.job.patches == nil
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
		switch {
		case isLeftOut || s.isUncertain(d) || s.said.isRepeat(d):
		case s.onlyRelease != "":
			// An upgrade compares the reports of its releases, so each must be whole. It cuts its own short.
			s.report.Diagnostics = append(s.report.Diagnostics, d)
		default:
			s.report.Diagnostics = s.tally.add(s.report.Diagnostics, d)
		}
	}
}
