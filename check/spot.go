package check

import (
	"cmp"
	"context"
	"slices"

	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/internal/tree"
)

// Spot is what a place in a file means to one setup: a value of its config, or a word of its command line.
type Spot struct {
	Result *Result
	// Values leads from the root of a layer down to the value at the place. It is empty on a command line.
	Values []Value
	// OnKey says that the place is in the last one's key.
	OnKey bool
	// Word is the argument at the place as the component gets it, which may differ from what the host's file has.
	Word string
	// Flag is the one whose name or value that is. It is nil if the component has no such flag.
	Flag *Flag
}

// SpotsAt returns what the character at a place means to each setup that it is part of, in whichever host.
// The project's settings count as a config too. An error is a mistake in those, or in the suite.
func (w *Workspace) SpotsAt(ctx context.Context, at diag.Position) ([]Spot, error) {
	reports, err := w.reportsOn(ctx, at.File)
	finder := spotFinder{Workspace: w, file: w.absolute(at.File), point: tree.Point{Line: int32(at.Line), Column: int32(at.Column)}}
	var spots []Spot
	for _, report := range reports {
		for _, res := range report.Results {
			spots = slices.Concat(spots, finder.inFlags(res), finder.inLayers(res))
		}
	}
	return spots, err
}

// reportsOn is a review that has a look at the file itself, even if that is the settings, or if its stack is broken.
func (w *Workspace) reportsOn(ctx context.Context, name string) ([]*Report, error) {
	review, err := w.Review(ctx, name)
	if w.isSettings(name) {
		// Settings that are being typed are mostly wrong, and then have no stacks.
		own, err := w.newReviewRun().judgeSettings(name)
		if review == nil {
			return []*Report{own}, err
		}
		return append(review.Reports, own), err
	}
	if err != nil {
		return nil, err
	}
	if _, wasRead := review.Texts[w.absolute(name)]; !wasRead && len(review.Reports) > 0 {
		err = w.newReviewRun().addToReview(ctx, review, job{name: name})
	}
	return review.Reports, err
}

// judgeSettings takes a file of settings for a config like any other.
func (r *run) judgeSettings(name string) (*Report, error) {
	s := r.newSearch(r.policyOf(fileChoices{}), choice{})
	data, err := r.Text(name)
	if err != nil {
		return s.report, err
	}
	s.allowsTemplates = false
	t := s.openFile(name, data, true)
	s.parseFile(t)
	if len(t.documents) == 0 {
		return s.report, nil
	}
	keepReleasesAsWritten(t.documents[0].Root.node)
	kind := newKnownKind(KindOf(r.suite.SettingsSpec()), []string{s.policy.release.judgedAs}, r.limits)
	return s.report, s.judge(found{Setup: alone(t.documents[0], false), kind: choice{knownKind: kind}, mayLackHeader: true}, nil)
}

// spotFinder looks for one point of one file.
type spotFinder struct {
	*Workspace
	file  string
	point tree.Point
}

// isInFile is false for what a host adds, and for a value of an embedded text that has lost its lines.
func (f spotFinder) isInFile(n *tree.Node) bool {
	return n != nil && n.Source != nil && n.Source.Text != "" && f.absolute(n.Source.Name) == f.file
}

func (f spotFinder) inFlags(res *Result) []Spot {
	var spots []Spot
	for _, word := range res.words {
		if !word.Covers(f.point) || !f.isInFile(word.At) {
			continue
		}
		spot := Spot{Result: res, Word: word.Text}
		hasWord := func(flag Flag) bool { return flag.use.Word == word || flag.use.ValueWord == word }
		if i := slices.IndexFunc(res.Flags.All, hasWord); i >= 0 {
			spot.Flag = &res.Flags.All[i]
		}
		spots = append(spots, spot)
	}
	return spots
}

func (f spotFinder) inLayers(res *Result) []Spot {
	for _, layer := range res.Setup.Layers {
		roots := []*tree.Node{layer.Value.node}
		if layer.file != nil {
			roots = layer.file.Documents // a container's parts may be documents of their own
		}
		for _, root := range roots {
			nodes, onKey := f.descend(root)
			if nodes == nil {
				continue
			}
			spot := Spot{Result: res, OnKey: onKey}
			for _, n := range nodes {
				spot.Values = append(spot.Values, layer.Value.at(n))
			}
			return []Spot{spot}
		}
	}
	return nil
}

// descend returns the nodes from one down to the deepest at the point, or nil.
// It also looks in those that lost to a later patch, or to a later use of their key.
func (f spotFinder) descend(n *tree.Node) (nodes []*tree.Node, onKey bool) {
	for ; n != nil; n = cmp.Or(n.Overrides, n.Below) {
		for _, child := range n.Children {
			if below, onKey := f.descend(child); below != nil {
				return slices.Insert(below, 0, n), onKey
			}
		}
		isOnKey := f.isFrom(n.KeyAt) && f.point.Column < n.KeyEnd().Column
		isOnValue := f.isFrom(n.At) && f.point.Column < n.End().Column
		if (isOnKey || isOnValue) && f.isInFile(n) {
			return []*tree.Node{n}, isOnKey
		}
	}
	return nil, false
}

// isFrom reports whether the point is on the line of another, and not before it.
func (f spotFinder) isFrom(start tree.Point) bool {
	return start.Line == f.point.Line && start.Column <= f.point.Column
}
