package check

import (
	"context"
	"slices"

	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/internal/tree"
)

// This file says what an editor can offer for a header that isn't whole yet.

// headerGap is an apiVersion or a kind that is empty, in a document that was plainly meant for a known kind.
type headerGap struct {
	entry   *tree.Node
	choices []string
}

// HeaderChoicesAt returns the values for an empty apiVersion or kind on the line of a place. There are
// none unless something else, such as the other of the two, shows that the document is the suite's business.
func (w *Workspace) HeaderChoicesAt(ctx context.Context, at diag.Position) ([]string, error) {
	r := w.newReviewRun()
	p, err := r.projectOf(at.File)
	if err != nil || p.excludes(w.absolute(at.File)) {
		return nil, err
	}
	report, err := r.check(ctx, job{name: at.File}, nil)
	if err != nil {
		return nil, err
	}
	for _, gap := range report.headerGaps {
		if place := gap.entry.Position(); place.File == at.File && place.Line == at.Line {
			return gap.choices, nil
		}
	}
	return nil, nil
}

// noteHeaderGaps does nothing unless the run is a review.
func (s *search) noteHeaderGaps(doc *Document, meant []*knownKind) {
	if s.consulted == nil {
		return
	}
	var apiVersions, kinds []string
	for _, kind := range meant {
		c := s.componentOf(kind)
		if c == nil {
			continue
		}
		for _, version := range c.Kind().Versions {
			apiVersions = append(apiVersions, version.APIVersion())
			if doc.Version == "" || doc.GroupVersion() == version.GVK.GroupVersion() {
				kinds = append(kinds, kind.GroupKind.Kind)
			}
		}
	}
	s.noteHeaderGap(doc.Root.node.Get("apiVersion"), apiVersions)
	s.noteHeaderGap(doc.Root.node.Get("kind"), kinds)
}

func (s *search) noteHeaderGap(entry *tree.Node, choices []string) {
	if entry != nil && (entry.Kind == tree.Null || entry.Text == "") {
		slices.Sort(choices)
		s.report.headerGaps = append(s.report.headerGaps, headerGap{entry: entry, choices: slices.Compact(choices)})
	}
}
