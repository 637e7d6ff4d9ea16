package check

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/internal/decode"
	"github.com/componentconfig/componentconfig/internal/header"
	"github.com/componentconfig/componentconfig/internal/lazy"
	"github.com/componentconfig/componentconfig/internal/plan"
	"github.com/componentconfig/componentconfig/internal/report"
	"github.com/componentconfig/componentconfig/internal/template"
	"github.com/componentconfig/componentconfig/internal/tree"
)

// This file decides about what is neither a host nor a known kind:
// whether it was meant to be a config, and is broken, or is somebody else's.

// unrecognised handles a document whose header is none of the suite's.
func (s *search) unrecognised(doc *Document) {
	t := doc.text
	if t.isGuess {
		doc.SearchWithin(doc.Root)
		return
	}
	lacksVersion := doc.Version == "" && doc.header.Malformed == nil
	if lacksVersion && s.fitsAssumed(doc) {
		s.add(found{Setup: alone(doc, true), kind: s.assumed, mayLackHeader: true})
		return
	}

	meant := s.kinds.meant(doc.header)
	if meant == nil && lacksVersion {
		meant = s.meantByContent(doc)
	}
	if meant == nil && s.foundWithin(doc) {
		return
	}
	s.noteHeaderGaps(doc, meant)
	isAllOfNamedFile := t.isNamed && len(t.documents) == 1 && t.documents[0] == doc && t.file.Fault == nil
	switch {
	case meant != nil && lacksVersion && t.Patch:
		s.add(found{Setup: alone(doc, true), kind: choice{knownKind: meant[0]}, mayLackHeader: true})
	case meant != nil:
		s.explainHeader(doc, meant)
	case isAllOfNamedFile && doc.header.Absent():
		s.explainHeader(doc, s.kinds.all())
	default:
		s.report.Skipped++
	}
}

// foundWithin searches inside a document that nobody recognises, and reports whether it has any settings.
func (s *search) foundWithin(doc *Document) bool {
	countBefore := s.report.Checked
	if !doc.Root.IsText() && doc.text.mayHoldSettings() {
		doc.SearchWithin(doc.Root)
	}
	return s.report.Checked > countBefore
}

func (t *text) mayHoldSettings() bool {
	if t.hasSigns == nil {
		t.hasSigns = new(t.search.mayHoldSettings(t.searchable()))
	}
	return *t.hasSigns
}

func (s *search) fitsAssumed(doc *Document) bool {
	if s.assumed.knownKind == nil || !s.assumed.HasConfig() || doc.text.isEmbedded() {
		return false
	}
	return doc.Kind == "" || doc.Kind == s.assumed.GroupKind.Kind
}

// meantByContent returns the kinds that a document with no apiVersion plainly belongs to.
func (s *search) meantByContent(doc *Document) []*knownKind {
	root := doc.Root.node
	switch {
	case root.Kind == tree.String && root.Style == tree.Plain:
		// With no space after its colons, a header is one long word.
		if !gluedHeader().MatchString(root.Text) {
			return nil
		}
		mentioned := s.kinds.mentionedIn(root.Text)
		return s.kinds.where(func(k *knownKind) bool { return slices.Contains(mentioned, k) })
	case doc.Kind != "":
		// Other projects have kinds of the same name, such as Policy, with other fields.
		return s.kinds.where(func(k *knownKind) bool {
			return strings.EqualFold(k.GroupKind.Kind, doc.Kind) && (doc.text.isNamed || s.hasFieldOf(root, k))
		})
	}
	return s.meantAsDropIn(doc.text, root)
}

var gluedHeader = lazy.Regexp(`(^|\s)(apiVersion|kind):\S`)

// hasFieldOf reports whether a map has a key that is a field of a kind, beyond those that any object has.
func (s *search) hasFieldOf(root *tree.Node, kind *knownKind) bool {
	c := s.componentOf(kind)
	if c == nil || root == nil || root.Kind != tree.Map {
		return false
	}
	for _, entry := range root.Children {
		isCommon := slices.Contains([]string{"apiVersion", "kind", "metadata"}, entry.Key)
		isField := slices.ContainsFunc(c.Kind().Plans(), func(t *plan.Type) bool { return t.Fold(entry.Key) != nil })
		if isField && !isCommon {
			return true
		}
	}
	return false
}

// explainHeader reports a header that was meant for one of some kinds.
func (s *search) explainHeader(doc *Document, meant []*knownKind) {
	// The loader explains it best, and the component may even have a version to assume.
	if len(meant) == 1 && doc.Root.IsMap() {
		s.add(found{Setup: alone(doc, false), kind: choice{knownKind: meant[0]}})
		return
	}
	list := s.headerFaults(doc.header, meant)
	first := &list[0]
	switch {
	case doc.Root.IsText() && gluedHeader().MatchString(doc.Root.Text()):
		first.Hint = `a key needs a space after its colon, as in "kind: ` + meant[0].GroupKind.Kind + `"`
	case doc.header.Absent() && doc.Root.IsMap() && first.Suggestion == "":
		const mostListed = 5
		if len(meant) > mostListed {
			first.Hint = `The command "explain" lists the kinds.`
		}
		first.Hint = "name the kind with --kind if this is a fragment. " + first.Hint
	}
	s.addDiagnostics(list)
	s.report.Checked++
}

func (s *search) headerFaults(h header.Header, meant []*knownKind) diag.List {
	var served header.Served
	var r report.Report
	for _, kind := range meant {
		if c := s.componentOf(kind); c != nil {
			served = served.Plus(c.Kind().Served())
			r.Expect(c.Plans()...)
		}
	}
	served.Explain(h, &r)
	return r.List()
}

// empty handles a text with nothing in it.
func (s *search) empty(t *text) {
	meant := s.meantAsDropIn(t, nil)
	if meant == nil && t.isNamed {
		meant = s.kinds.all()
	}
	if meant == nil {
		return
	}
	root := decode.First(t.file)
	if kind, ok := s.allowingEmpty(meant); ok {
		role := s.roleOf(t, kind.knownKind)
		layer := Layer{Role: role, Value: t.newDocument(root, root).Root, file: t.file}
		s.add(found{Setup: Setup{Layers: []Layer{layer}, Partial: role != MainFile}, kind: kind})
		return
	}
	s.addDiagnostics(s.headerFaults(header.Read(root), meant))
	s.report.Checked++
}

// allowingEmpty returns the kind that an empty file is for, if that is plain and the kind allows one.
func (s *search) allowingEmpty(meant []*knownKind) (choice, bool) {
	kind := s.assumed
	if kind.knownKind == nil && len(meant) == 1 {
		kind = choice{knownKind: meant[0]}
	}
	if kind.knownKind == nil {
		return choice{}, false
	}
	c := s.componentOf(kind.knownKind)
	return kind, c != nil && c.AllowEmpty
}

// unparsed handles a text that doesn't parse to its end. That is reported if the text is ours.
func (s *search) unparsed(t *text) {
	content := t.whole.Text()
	searchable := t.searchable()
	if content == "" {
		content = string(s.report.texts[t.Name].data)
		searchable = content
	}
	kinds := s.kinds.mentionedIn(searchable)
	if kinds == nil {
		kinds = s.meantAsDropIn(t, nil)
	}
	fault := t.file.Fault
	isTooLarge := fault.Code == diag.TooLarge
	isWanted := kinds != nil || t.isNamed || t.isMeant || t.hasHost
	// Once the limits are passed, the rest of the outer file can't be searched either.
	stopsOuterFile := isTooLarge && t.isEmbedded()
	doubt := s.doubtOfFault(t)

	switch {
	case doubt != "" && !isTooLarge:
		if fault.InCharacter {
			doubt = "from here on, the text can't be read as YAML: " + causeOf(fault)
		} else if t.file.Source.JSON {
			doubt += ": " + fault.Message
		}
		// A string that only has a host's word in it is most likely prose.
		if isWanted || !t.isGuess && (t.mayHoldSettings() || fault.InCharacter && s.mayBeHosts(t)) {
			s.report.addNotChecked(NotChecked{Position: t.file.Source.Position(fault.At), Reason: doubt})
		}
	case isWanted || stopsOuterFile:
		s.reportUnparsed(t, content, kinds)
		return
	case isTooLarge:
		s.report.addNotChecked(NotChecked{Position: t.file.Source.Position(fault.At), Reason: fault.Message})
	case t.mayHoldSettings() || (fault.InCharacter || t.isYAMLByName()) && s.mayBeHosts(t):
		reason := "this may be a host's file, and can't be read as YAML: " + causeOf(fault)
		s.report.addNotChecked(NotChecked{Position: t.file.Source.Position(fault.At), Reason: reason})
	}
	if len(t.documents) == 0 {
		s.report.Skipped++
	}
}

// causeOf words a fault for a reason that something was not checked. The hint on a character says how it got there.
func causeOf(fault *tree.Fault) string {
	if fault.InCharacter {
		return fault.Message + "; " + fault.Hint
	}
	return fault.Message
}

// reportUnparsed reports a text's fault as an error. The kinds are those that its content may be of.
func (s *search) reportUnparsed(t *text, content string, kinds []*knownKind) {
	var plans []*plan.Type
	// Any other document may hold secrets that no plan knows of. With no plans, the excerpt shows no value.
	isOneConfig := len(t.file.Documents) == 0 && !hasSeveralKinds(content) && !wrapperKind().MatchString(content)
	for _, kind := range kinds {
		if c := s.componentOf(kind); c != nil && isOneConfig {
			plans = append(plans, c.Plans()...)
		}
	}
	var r report.Report
	r.Syntax(t.file, diag.Error, plans)
	s.addDiagnostics(r.List())
	s.report.Checked++
}

// doubtOfFault says why a text that doesn't parse may be in order, or returns "".
func (s *search) doubtOfFault(t *text) string {
	if s.allowsTemplates && template.HasActions(t.whole.Text()) {
		isReadAsItIs := t.isNamed && !t.isTemplateByName() && s.startsAsOwn(t)
		if !isReadAsItIs {
			return "from here on, the template can't be read as YAML without rendering it"
		}
	}
	hasConfigName := hasConfigExtension(t.Name)
	isExpected := t.isEmbedded() || t.isNamed || t.isMeant || hasConfigName
	mayBeAnything := !isExpected && len(t.documents) == 0 && !s.startsAsOwn(t)
	if t.isGuess || mayBeAnything {
		return "this text may hold settings, and can't be read as YAML"
	}
	return ""
}

func (t *text) isTemplateByName() bool { return template.NamedSo(filepath.ToSlash(t.Name)) }

// startsAsOwn reports whether a text looks like a component's own file: a known kind's, and no other's.
func (s *search) startsAsOwn(t *text) bool {
	content := t.whole.Text()
	kindLines := kindLineAndName().FindAllString(content, 2)
	return len(kindLines) == 1 && s.kinds.mentionedIn(kindLines[0]+"\n"+apiVersionLine().FindString(content)) != nil
}

var (
	kindLineAndName = lazy.Regexp(`(?m)^(kind:|\s*"kind":).*`)
	apiVersionLine  = lazy.Regexp(`(?m)^(apiVersion:|\s*"apiVersion":).*`)
)

var wrapperKind = lazy.Regexp(`kind"?: *"?(ConfigMap|List|Secret|Cluster)\b`)
