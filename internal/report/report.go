// Package report collects the diagnostics of one load. Every diagnostic about
// a file passes through it, and leaves with its position, its excerpt, and no secrets.
package report

import (
	"cmp"
	"slices"

	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/internal/plan"
	"github.com/componentconfig/componentconfig/internal/redact"
	"github.com/componentconfig/componentconfig/internal/tree"
)

// Detailed is how many diagnostics of each severity get an excerpt and a
// search for what was meant. It keeps a flood of faults cheap.
const Detailed = 2 * diag.MaxShown

// Report is ready to use as it is. It is not safe for concurrent use.
type Report struct {
	redact.Redactor
	entries []*entry
	files   []string
	errors  int
	faulty  map[diag.Position]bool
}

type entry struct {
	diag.Diagnostic
	node  *tree.Node
	onKey bool
}

// Open says how a document is read, which tells its secrets apart. Files are
// listed in the order they were opened.
func (r *Report) Open(root *tree.Node, t *plan.Type) {
	if root.Source != nil {
		r.Order(root.Source.Name)
		r.Redactor.Open(root, t)
	}
}

// Order gives a file its place in the list, if it has none yet.
func (r *Report) Order(file string) {
	if len(r.files) == 0 || r.files[len(r.files)-1] != file {
		r.files = append(r.files, file)
	}
}

// Add records a diagnostic as it is. The result can be amended until List is called.
func (r *Report) Add(d diag.Diagnostic) *diag.Diagnostic { return r.add(&entry{Diagnostic: d}) }

// AtKey records a diagnostic about a node's key.
func (r *Report) AtKey(n *tree.Node, d diag.Diagnostic) *diag.Diagnostic {
	d.Position = n.Position()
	return r.add(&entry{d, n, n.KeyAt.Line > 0})
}

// AtValue records a diagnostic about a node's value. A map, a list or a value
// that isn't there is shown by its key.
func (r *Report) AtValue(n *tree.Node, d diag.Diagnostic) *diag.Diagnostic {
	if !n.IsScalar() || n.Kind == tree.Null && n.Raw == "" {
		d.Fixable = false
		return r.AtKey(n, d)
	}
	d.Position = n.Source.Position(n.At)
	return r.add(&entry{d, n, false})
}

// Refuse records that a value could not be read, so that what follows from that isn't reported too.
func (r *Report) Refuse(n *tree.Node, d diag.Diagnostic) {
	if r.faulty == nil {
		r.faulty = map[diag.Position]bool{}
	}
	r.faulty[n.Position()] = true
	r.AtValue(n, d)
}

// Refused reports whether Refuse was called for the node.
func (r *Report) Refused(n *tree.Node) bool { return r.faulty[n.Position()] }

// Incomplete reports whether any value could not be read.
func (r *Report) Incomplete() bool { return len(r.faulty) > 0 }

// Syntax records why a file didn't parse. The plans are those of the kinds that it may hold.
func (r *Report) Syntax(file *tree.File, severity diag.Severity, plans []*plan.Type) {
	r.Order(file.Source.Name)
	fault := file.Fault
	d := diag.Diagnostic{Position: file.Source.Position(fault.At), Severity: severity, Code: fault.Code, Message: fault.Message, Hint: fault.Hint}
	if fault.Code == diag.Syntax {
		d.Excerpt = redact.UnparsedExcerpt(file.Source, fault.At, plans)
	}
	r.Add(d)
}

func (r *Report) add(e *entry) *diag.Diagnostic {
	if e.Severity = cmp.Or(e.Severity, diag.Error); e.Severity == diag.Error {
		r.errors++
	}
	r.entries = append(r.entries, e)
	return &e.Diagnostic
}

// SortByLine orders one file's diagnostics that come from several reports.
func SortByLine(list diag.List) {
	slices.SortStableFunc(list, func(a, b diag.Diagnostic) int { return a.Position.Line - b.Position.Line })
}

// Len returns the number of diagnostics so far.
func (r *Report) Len() int { return len(r.entries) }

// Errors returns the number of errors so far.
func (r *Report) Errors() int { return r.errors }

// List returns the diagnostics in file order, with those about flags last.
func (r *Report) List() diag.List {
	if len(r.entries) == 0 {
		return nil
	}
	rank := make(map[string]int, len(r.files))
	for i, file := range slices.Backward(r.files) {
		rank[file] = i - len(r.files)
	}
	slices.SortStableFunc(r.entries, func(x, y *entry) int {
		a, b := x.Position, y.Position
		return cmp.Or(rank[a.File]-rank[b.File], a.Line-b.Line, a.Column-b.Column)
	})
	list := make(diag.List, 0, len(r.entries))
	shown := map[diag.Severity]int{}
	for i, e := range r.entries {
		if i > 0 {
			// One anchor can bring the same fault to many places.
			if last := r.entries[i-1]; e.Position == last.Position && e.Message == last.Message && e.Hint == last.Hint {
				continue
			} else if e.Position.File != last.Position.File {
				clear(shown)
			}
		}
		if shown[e.Severity]++; e.node != nil && shown[e.Severity] <= Detailed {
			e.Excerpt = r.Excerpt(e.node, e.onKey)
		}
		list = append(list, e.Diagnostic)
	}
	return list
}
