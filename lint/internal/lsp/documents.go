package lsp

import (
	"slices"
	"sync"

	"go.lsp.dev/uri"

	"github.com/componentconfig/componentconfig/check"
)

// document is a file that is open in the editor.
type document struct {
	// name is absolute, and uri is as the editor spells it.
	name, uri string
	version   int32
	content   string
	// changedAt is the count of all changes, to any document, at this one's last.
	changedAt int
	// consulted names the files that had a say in its last check. It is nil if that failed, so that any file may mend it.
	consulted []string
}

func (d document) dependsOn(name string) bool {
	return d.consulted == nil || slices.Contains(d.consulted, name)
}

// documents holds the open ones, and says which need a check. It is safe for concurrent use.
type documents struct {
	// workspace has their texts.
	workspace *check.Workspace
	// wake has a value if a check may be due.
	wake chan struct{}

	mu      sync.Mutex
	open    map[string]document
	changes int
	// due names those that need a check, the most urgent first. One that has been closed needs its diagnostics cleared.
	due []string
}

func newDocuments(workspace *check.Workspace) *documents {
	return &documents{workspace: workspace, wake: make(chan struct{}, 1), open: map[string]document{}}
}

func (d *documents) get(name string) (doc document, isOpen bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	doc, isOpen = d.open[name]
	return doc, isOpen
}

// uriOf returns the URI of any file, open or not.
func (d *documents) uriOf(name string) string {
	if doc, isOpen := d.get(name); isOpen {
		return doc.uri
	}
	return uri.File(name).String()
}

// put adds or replaces a document. Its check is then due first, and after that those of the ones that depend on it.
func (d *documents) put(doc document) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.changes++
	doc.changedAt = d.changes
	d.open[doc.name] = doc
	d.workspace.SetText(doc.name, []byte(doc.content))

	d.due = slices.DeleteFunc(d.due, func(name string) bool { return name == doc.name })
	d.due = slices.Insert(d.due, 0, doc.name)
	for name, other := range d.open {
		if name == doc.name || other.dependsOn(doc.name) {
			d.makeDue(name)
		}
	}
}

func (d *documents) remove(name string) {
	d.mu.Lock()
	delete(d.open, name)
	d.workspace.ForgetText(name)
	d.makeDue(name)
	d.mu.Unlock()
	// What is on disk may differ from the text that the others were checked with.
	d.checkAll()
}

func (d *documents) checkAll() {
	d.mu.Lock()
	defer d.mu.Unlock()
	for name := range d.open {
		d.makeDue(name)
	}
}

// makeDue needs the lock to be held.
func (d *documents) makeDue(name string) {
	if !slices.Contains(d.due, name) {
		d.due = append(d.due, name)
	}
	select {
	case d.wake <- struct{}{}:
	default:
	}
}

// getWithDue is get, along with the names of all that are due at the same moment.
func (d *documents) getWithDue(name string) (doc document, isOpen bool, due []string) {
	d.mu.Lock()
	defer d.mu.Unlock()
	doc, isOpen = d.open[name]
	return doc, isOpen, slices.Clone(d.due)
}

// turn is one check of one document.
type turn struct {
	name string
	// startedAt is the count of changes when it began.
	startedAt int
}

// nextTurn returns false if no check is due.
func (d *documents) nextTurn() (turn, bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if len(d.due) == 0 {
		return turn{}, false
	}
	next := turn{name: d.due[0], startedAt: d.changes}
	d.due = slices.Delete(d.due, 0, 1)
	return next, true
}

// endTurn notes which files a check has consulted. If one of them has changed since it
// began, the check is stale, and is due again.
func (d *documents) endTurn(t turn, consulted []string) (isStale bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if doc, isOpen := d.open[t.name]; isOpen {
		doc.consulted = consulted
		d.open[t.name] = doc
	}
	hasChanged := func(name string) bool { return d.open[name].changedAt > t.startedAt }
	if slices.ContainsFunc(consulted, hasChanged) && !slices.Contains(d.due, t.name) {
		d.due = append(d.due, t.name)
	}
	return slices.Contains(d.due, t.name)
}
