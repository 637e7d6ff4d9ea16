package lsp

import (
	"context"
	"errors"
	"maps"
	"reflect"
	"slices"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/internal/redact"
)

// publisher checks the documents that are due, and tells the editor what it finds. It is used by one goroutine.
type publisher struct {
	*server
	// findings holds what the last check of each open document found, by the document's name.
	findings map[string]findings
	// shown holds what the editor has been told of each file, by the file's name.
	shown map[string]publishParams
}

// findings are those of one document's check. They may be about other files too, such as those of its stack.
type findings struct {
	byFile map[string][]diagnostic
	// isOurs says that the document has been recognised at some time since it was opened. A host's
	// file can't be recognised while it doesn't parse, and that is just when the user wants to know why.
	isOurs bool
	// failure says why the document could not be checked at all.
	failure string
}

func (f findings) add(name string, d diagnostic) { f.byFile[name] = append(f.byFile[name], d) }

func newPublisher(s *server) *publisher {
	return &publisher{server: s, findings: map[string]findings{}, shown: map[string]publishParams{}}
}

func (p *publisher) run(ctx context.Context) {
	for range p.documents.wake {
		for ctx.Err() == nil {
			next, isDue := p.documents.nextTurn()
			if !isDue {
				break
			}
			p.takeTurn(ctx, next)
		}
	}
}

func (p *publisher) takeTurn(ctx context.Context, t turn) {
	before := p.findings[t.name]
	doc, isOpen := p.documents.get(t.name)
	if !isOpen {
		delete(p.findings, t.name)
		p.publishFiles(t.name, before, findings{})
		return
	}

	var consulted []string
	after, err := guarded(p.Log, func() (findings, error) {
		review, err := p.documents.workspace.Review(ctx, doc.name)
		if err != nil {
			return findings{}, err
		}
		consulted = review.Consulted
		return p.findingsOf(doc, review), nil
	})
	if err != nil {
		after = p.findingsOfFailure(doc, err)
	}
	isStale := p.documents.endTurn(t, consulted)
	if isStale {
		return
	}
	p.sayOnce(after.failure)
	p.findings[t.name] = after
	p.publishFiles(t.name, before, after)
}

func (p *publisher) findingsOf(doc document, review *check.Review) findings {
	found := findings{byFile: map[string][]diagnostic{}, isOurs: review.Recognised || p.findings[doc.name].isOurs}
	c := p.newConverter(doc.name, review.Texts)
	for _, report := range review.Reports {
		for _, fault := range report.Diagnostics {
			found.add(c.diagnostic(fault))
		}
		for _, entry := range report.NotChecked {
			if found.isOurs {
				found.add(c.caveat(entry))
			}
		}
	}
	return found
}

func (p *publisher) findingsOfFailure(doc document, err error) findings {
	found := findings{byFile: map[string][]diagnostic{}, isOurs: p.findings[doc.name].isOurs}
	settings, ok := errors.AsType[*check.SettingsError](err)
	if !ok {
		found.failure = "a file could not be checked: " + redact.Message(err.Error())
		return found
	}

	c := p.newConverter(doc.name, nil)
	for _, fault := range settings.Faults {
		found.add(c.diagnostic(fault))
	}
	// Someone who is editing the settings sees their faults there, and wants no message at each keystroke.
	first := settings.Faults[0]
	if _, isOpen := p.documents.get(absolute(first.Position.File)); !isOpen {
		found.failure = "nothing is checked until the settings are mended: " + first.String()
	}
	return found
}

// sayOnce shows a failure, unless some document has it already.
func (p *publisher) sayOnce(failure string) {
	if failure == "" {
		return
	}
	for _, found := range p.findings {
		if found.failure == failure {
			return
		}
	}
	p.conn.notify("window/showMessage", showMessageParams{Type: messageError, Message: serverName + ": " + diag.Printable(failure)})
}

// publishFiles brings the editor up to date on a document, and on each file that its check had or has something to say of.
func (p *publisher) publishFiles(name string, before, after findings) {
	others := slices.Concat(slices.Collect(maps.Keys(before.byFile)), slices.Collect(maps.Keys(after.byFile)))
	slices.Sort(others)
	p.publish(name)
	for _, other := range slices.Compact(others) {
		if other != name {
			p.publish(other)
		}
	}
}

func (p *publisher) publish(name string) {
	doc, isOpen, due := p.documents.getWithDue(name)
	if slices.Contains(due, name) {
		return // its own turn will come
	}
	last, wasShown := p.shown[name]
	params := publishParams{URI: p.documents.uriOf(name), Diagnostics: p.diagnosticsOf(name, due)}
	if isOpen {
		params.Version = &doc.version
	} else if wasShown {
		params.URI = last.URI
	}

	isEmpty := len(params.Diagnostics) == 0
	isForeign := isEmpty && !wasShown && !p.findings[name].isOurs
	if isForeign || reflect.DeepEqual(params, last) {
		return
	}
	p.conn.notify("textDocument/publishDiagnostics", params)
	p.shown[name] = params
	if isEmpty && !isOpen {
		delete(p.shown, name)
	}
}

// diagnosticsOf gathers what the checks of all open documents say of a file, once each.
// Those that are due are left out, since their positions may be in an older text.
func (p *publisher) diagnosticsOf(name string, due []string) []diagnostic {
	type saying struct {
		where   span
		message string
	}
	said := map[saying]bool{}
	list := []diagnostic{}
	for _, checked := range slices.Sorted(maps.Keys(p.findings)) {
		found := p.findings[checked].byFile[name]
		if len(found) == 0 || slices.Contains(due, checked) {
			continue
		}
		for _, d := range found {
			key := saying{where: d.Range, message: d.Message}
			if !said[key] {
				said[key] = true
				list = append(list, d)
			}
		}
	}
	return list
}
