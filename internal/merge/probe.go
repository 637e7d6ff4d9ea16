package merge

import (
	"math"
	"slices"
	"strconv"
	"time"

	"github.com/componentconfig/componentconfig/internal/plan"
	"github.com/componentconfig/componentconfig/internal/tree"
)

// A conversion is a function, and doesn't say which field it makes from which.
// A probe finds out: it varies one field, converts again, and sees what changes.

// influence lists the paths that change with a field, in the hub and in version To.
type influence struct {
	hub, converted []tree.Path
}

// cause is the written value that a value in version To is made from.
type cause struct {
	node *tree.Node
	// reach is how many values the written one changes. Of two causes, the one with less reach is the nearer.
	reach int
	// explicit says that the value is to be written even if it is in effect already.
	explicit bool
}

// variation returns another value for a leaf, or nil to leave it out.
type variation func(leaf) *tree.Node

func removed(leaf) *tree.Node { return nil }

// altered returns a value that is far enough from a leaf's for a conversion that rounds to show it.
func altered(l leaf) *tree.Node {
	n := &tree.Node{Key: l.node.Key, Kind: tree.String}
	switch l.typ.Kind {
	case plan.Bool:
		n.Kind = tree.Bool
		n.Text = strconv.FormatBool(l.node.Text != "true")
	case plan.Int, plan.Uint, plan.Float:
		number, _ := strconv.ParseFloat(l.node.Text, 64) // a null counts as zero
		n.Kind = tree.Number
		n.Text = strconv.FormatFloat(math.Abs(number)*2+100, 'f', -1, 64)
	case plan.Duration:
		duration, _ := time.ParseDuration(l.node.Text) // a null counts as zero
		n.Text = (duration + 24*time.Hour).String()
	case plan.String:
		n.Text = "1" + l.node.Text
	case plan.Struct:
		n.Kind = tree.Map
	default:
		return nil
	}
	return n
}

// byField groups the leaves that are one field of several items. They are varied
// together, so the number of probes depends on the type and not on the length of a list.
func byField(leaves []leaf) [][]leaf {
	var groups [][]leaf
	index := map[string]int{}
	for _, l := range leaves {
		field := l.path.Fields().String()
		i, seen := index[field]
		if !seen {
			i = len(groups)
			index[field] = i
			groups = append(groups, nil)
		}
		groups[i] = append(groups[i], l)
	}
	return groups
}

// vary returns the resolved view with other values for some leaves.
func (s *step) vary(group []leaf, other variation) *tree.Node {
	doc := s.resolved
	with := make(map[*tree.Node]*tree.Node, len(group))
	for _, l := range group {
		if current := s.find(s.resolved, l.path); current != nil {
			l.node = current
			with[current] = other(l)
		} else {
			doc = doc.Put(l.path, other(l))
		}
	}
	return doc.Replace(with)
}

// probe finds what a field changes. It is left out first, since any other value may be one that the conversion refuses.
func (s *step) probe(group []leaf) influence {
	var found influence
	for _, other := range []variation{removed, altered} {
		varied, err := convert(s.vary(group, other), s.From, s.To, s.mode)
		if err != nil {
			continue
		}
		if found.hub == nil {
			found.hub = differences(s.is.hub, varied.hub, s.From.Kind.Hub.Plan)
		}
		found.converted = differences(s.is.converted, varied.converted, s.To.Plan)
		if found.converted != nil {
			break
		}
	}
	return found
}

// findCauses probes the values that the field map can't carry.
func (s *step) findCauses() {
	s.causes = map[string]cause{}
	s.fromDefaults = map[string]bool{}
	s.visit = map[string]bool{}

	for _, group := range byField(slices.DeleteFunc(slices.Clone(s.written), s.keepsForm)) {
		found := s.probe(group)
		s.addCauses(group, found)
		if len(group) == 1 {
			s.addLinks(group[0], found)
		}
	}
	if s.mode == asWritten {
		return
	}
	// The conversion was given version From's defaults too. What it made of those is not the layers' doing.
	isNoNewDefault := func(l leaf) bool {
		return !s.isDefault(l.path) || s.keepsForm(l) || tree.Equal(l.node, s.find(s.was.own, l.path))
	}
	values := s.leaves(s.is.own, func(n *tree.Node) bool { return !n.Optional })
	for _, group := range byField(slices.DeleteFunc(values, isNoNewDefault)) {
		// In a list, one item stands for all.
		for _, path := range s.probe(group[:1]).converted {
			s.fromDefaults[path.Fields().String()] = true
		}
	}
}

// isDefault reports whether version From's defaulter gave the value at a path.
func (s *step) isDefault(path tree.Path) bool {
	given := s.find(s.resolved, path)
	isUnset := !isSet(given) || given.Source == nil && isZero(given)
	return s.mode == withDefaults && isUnset && !isZero(s.find(s.is.own, path))
}

// addCauses notes, for each value that changes with a field, which of the field's written values it is made from.
func (s *step) addCauses(group []leaf, found influence) {
	byItem := map[string]leaf{}
	for _, l := range group {
		byItem[subscripts(l.path)] = l
	}
	for _, path := range found.converted {
		l, sameItem := byItem[subscripts(path)]
		if !sameItem {
			l = group[0]
		}
		// A switch changes the fields that it turns on, but it doesn't set them: each has a namesake to do that.
		source, hasNamesake := s.To.PathIn(s.From, path)
		setsIt := !hasNamesake || l.path.Fields().HasPrefix(source.Fields())

		next := cause{node: l.node, reach: len(found.converted) / len(group), explicit: setsIt}
		if earlier, known := s.causes[path.String()]; !known || next.isNearerThan(earlier) {
			s.setCause(path, next)
		}
	}
}

func (c cause) isNearerThan(other cause) bool {
	if c.explicit != other.explicit {
		return c.explicit
	}
	return c.reach < other.reach
}

func (s *step) setCause(path tree.Path, c cause) {
	s.causes[path.String()] = c
	for depth := range len(path) + 1 {
		s.visit[path[:depth].String()] = true
	}
}

// addLinks records where a value went, for its own field and for those that it sets in the hub.
func (s *step) addLinks(l leaf, found influence) {
	if len(found.converted) == 0 {
		return
	}
	to := found.converted[0]
	if l.namesake == nil {
		s.links = append(s.links, Link{Version: s.From, Move: Move{Node: l.node, From: l.path, To: to}})
	}
	hub := s.From.Kind.Hub
	for _, path := range found.hub {
		if _, hasNamesake := hub.PathIn(s.To, path); !hasNamesake && hub != s.From {
			s.links = append(s.links, Link{Version: hub, Move: Move{Node: l.node, From: path, To: to}})
		}
	}
}

// findRevived looks for values of lower layers that had no effect, and have one once the repaired layer is laid over them:
// those of a section that was off. The layer's version never saw them, so they have to go. It reports whether there are any.
func (s *step) findRevived(laid *tree.Node) bool {
	if s.isMain {
		return false
	}
	result, err := convert(laid, s.To, s.From, withDefaults)
	if err != nil {
		return false
	}
	again, err := convert(result.converted, s.From, s.To, s.mode)
	if err != nil {
		return false
	}
	found := false
	for _, path := range differences(s.is.converted, again.converted, s.To.Plan) {
		lower := s.find(laid, path)
		isFromBelow := isSet(lower) && !s.isOwn(lower)
		gainsEffect := isZero(s.find(s.is.converted, path)) && !isZero(s.find(again.converted, path))
		if isFromBelow && gainsEffect {
			s.setCause(path, cause{explicit: true})
			found = true
		}
	}
	return found
}
