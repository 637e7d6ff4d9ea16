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
	point := tree.Point{Line: int32(at.Line), Column: int32(at.Column)}
	finder := spotFinder{Workspace: w, file: w.absolute(at.File), point: point}
	var reports []*Report
	review, err := w.Review(ctx, at.File)
	if err == nil {
		reports = review.Reports
	}
	if w.isSettings(at.File) {
		// Settings that are being typed are mostly wrong, and then have no stacks.
		own, err := w.newReviewRun().judgeSettings(at.File)
		return finder.in(append(reports, own)...), err
	}

	spots := finder.in(reports...)
	if spots != nil || len(reports) == 0 || !reports[0].job.isOfSeveralFiles() {
		return spots, err
	}
	return finder.lostIn(ctx, reports[0], at.File)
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

func (f spotFinder) in(reports ...*Report) []Spot {
	var spots []Spot
	for _, report := range reports {
		for _, res := range report.Results {
			spots = append(spots, f.inFlags(res)...)
			spots = append(spots, f.inLayers(res)...)
		}
	}
	return spots
}

// lostIn finds what has left no trace in a stack: a flag that a later patch replaced, or anything if the main file is broken.
// The file by itself says what it is, and the stack's result, if there is one, what is in effect.
func (f spotFinder) lostIn(ctx context.Context, stack *Report, name string) ([]Spot, error) {
	alone, err := f.newReviewRun().check(ctx, job{name: name}, nil)
	if err != nil {
		return nil, err
	}
	spots := f.in(alone)
	for i, spot := range spots {
		isOfKind := func(res *Result) bool { return res.Setup.Kind == spot.Result.Setup.Kind }
		if at := slices.IndexFunc(stack.Results, isOfKind); at >= 0 {
			spots[i].Result = stack.Results[at]
		}
	}
	return spots, nil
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
