package merge

import (
	"cmp"
	"slices"

	"github.com/componentconfig/componentconfig/internal/catalog"
	"github.com/componentconfig/componentconfig/internal/plan"
	"github.com/componentconfig/componentconfig/internal/tree"
)

// Problem says why a written value isn't carried to another version.
type Problem int

// The problems.
const (
	// NoPlace is a value that nothing in the other version stands for.
	NoPlace Problem = iota
	// NoForm is a value that would have another effect there, as one that is rounded would.
	NoForm
	// Idle is a value that has no effect in its own version either, as in a section that is off. It is left out.
	Idle
	// Failed is a value that the scheme's conversion refuses.
	Failed
	// NeedsBelow is a value whose form depends on lower layers, which aren't known.
	NeedsBelow
)

// Fault is a written value that isn't carried.
type Fault struct {
	Problem Problem
	Node    *tree.Node
	// Path is in the layer's version. It is empty if the fault is the whole document's.
	Path tree.Path
	// Err is the conversion's, if it Failed.
	Err error
}

// prove looks for each value that the layers wrote in the config that they give once they are carried.
func (s *step) prove() []Fault {
	written := s.leaves(s.merged, func(n *tree.Node) bool { return n.Source != nil })
	doubtful := slices.DeleteFunc(written, func(l leaf) bool { return l.node.Kind == tree.Null || s.keepsForm(l) })
	if len(doubtful) == 0 {
		return nil
	}
	// If the way back fails, each doubtful value is judged by its effect on the hub.
	result, _ := convert(s.Below, s.To, s.From, withDefaults)
	result.converted = inOrderOf(s.is.own, result.converted, s.From)
	result.hub = inOrderOf(s.is.hub, result.hub, s.From.Kind.Hub)
	doubtful = slices.DeleteFunc(doubtful, func(l leaf) bool {
		// A zero that its own version replaces with a default only says "not set", so it needn't come back.
		meansUnset := isZero(s.find(s.is.own, l.path)) && !isZero(s.find(s.defaulted().own, l.path))
		meansUnset = meansUnset && l.typ.Kind != plan.Struct
		return meansUnset || s.comesBack(l, result.converted)
	})

	var faults []Fault
	for _, group := range byField(doubtful) {
		problem, isFault := s.judge(group, result.hub)
		for _, l := range group {
			isHarmless := problem == Idle && (isZero(s.find(s.is.own, l.path)) || s.isSwitchedOffLater(l))
			if isFault && !isHarmless {
				faults = append(faults, Fault{Problem: problem, Node: l.node, Path: l.path})
			}
		}
	}
	return faults
}

// inOrderOf returns an encoded tree whose keyed lists are in the order of a model's, so that
// an index means the same item in both. Where a list is a map in another version, it loses its order.
func inOrderOf(model, doc *tree.Node, version *catalog.Version) *tree.Node {
	if model == nil || doc == nil {
		return doc
	}
	keys := Keys{}
	keys.Add(model, version, nil, nil)
	keys.Add(doc, version, nil, nil)
	version.Plan.Visit(model, func(path tree.Path, modelList *tree.Node, f *plan.Field) bool {
		if f == nil || f.Keys == nil || doc.Find(path) == nil {
			return true
		}
		list := doc.Find(path)
		byKey := keys.index(list)
		items := make([]*tree.Node, len(modelList.Children))
		for i, item := range modelList.Children {
			items[i] = cmp.Or(byKey[keys[item]], emptyMap())
		}
		doc = doc.Put(path, list.WithChildren(items))
		return true
	})
	return doc
}

// comesBack reports whether a value is in the resulting config, once that is in the layers' version again.
func (s *step) comesBack(l leaf, back *tree.Node) bool {
	value := s.find(s.is.own, l.path)
	_, field := s.From.Plan.At(l.path)
	switch {
	case back == nil || field.Index == nil:
		return false
	case l.typ.Kind == plan.Struct:
		return s.find(back, l.path) != nil
	case field.Pointer || l.path[len(l.path)-1].Kind == tree.KeyStep:
		return tree.Equal(value, s.find(back, l.path))
	}
	return sameForm(value, s.find(back, l.path))
}

// judge says what is wrong with a field whose value doesn't come back. Nothing is, if the hub has its effect all the same.
func (s *step) judge(group []leaf, resultInHub *tree.Node) (problem Problem, isFault bool) {
	found := s.probe(group)
	// The other version has the field, and the conversion chooses to leave it out. The hub may still store it.
	if len(found.converted) == 0 && group[0].namesake != nil && s.isInAbsentSection(group[0]) {
		return Idle, true
	}
	if len(found.hub) == 0 && len(found.converted) == 0 {
		if group[0].namesake != nil || s.isInAbsentSection(group[0]) || s.isBehindSwitch(group[0]) {
			return Idle, true
		}
		return NoPlace, true
	}
	differs := func(path tree.Path) bool {
		want := s.find(s.is.hub, path)
		got := s.find(resultInHub, path)
		if isSection(s.From.Kind.Hub.Plan, path) {
			return (want == nil) != (got == nil)
		}
		return !sameForm(want, got)
	}
	switch {
	case !slices.ContainsFunc(found.hub, differs):
		return 0, false
	case len(found.converted) == 0 && group[0].namesake == nil:
		return NoPlace, true
	}
	return NoForm, true
}

// isInAbsentSection reports whether the conversion leaves out a section around a value.
func (s *step) isInAbsentSection(l leaf) bool {
	for depth := 1; depth < len(l.path); depth++ {
		section, hasNamesake := s.From.PathIn(s.To, l.path[:depth])
		if hasNamesake && isSection(s.To.Plan, section) && s.find(s.is.converted, section) == nil {
			return true
		}
	}
	return false
}

// isBehindSwitch reports whether a value would have an effect if a switch beside it were flipped.
func (s *step) isBehindSwitch(l leaf) bool {
	for _, sibling := range s.siblings(l) {
		if sibling.typ.Kind != plan.Bool {
			continue
		}
		flipped := *s
		flipped.resolved = s.vary([]leaf{sibling}, altered)
		var err error
		flipped.is, err = convert(flipped.resolved, s.From, s.To, s.mode)
		if err == nil && len(flipped.probe([]leaf{l}).converted) > 0 {
			return true
		}
	}
	return false
}

// isSwitchedOffLater reports whether a higher layer sets a switch beside a value. To turn a section off is then what it is for.
func (s *step) isSwitchedOffLater(l leaf) bool {
	return slices.ContainsFunc(s.siblings(l), func(sibling leaf) bool {
		written := s.find(s.merged, sibling.path)
		return sibling.typ.Kind == plan.Bool && written != nil && s.rank[written.Source] > s.rank[l.node.Source]
	})
}

// siblings returns the other fields of the struct that holds a value, whether they are set or not.
func (s *step) siblings(l leaf) []leaf {
	parent := l.path[:len(l.path)-1]
	parentType, _ := s.From.Plan.At(parent)
	var siblings []leaf
	for _, f := range parentType.Fields {
		path := parent.Child(tree.Field(f.Name))
		isHeader := len(parent) == 0 && (f.Name == "apiVersion" || f.Name == "kind")
		if isHeader || f.Name == l.node.Key {
			continue
		}
		value := s.find(s.is.own, path)
		if value == nil {
			value = &tree.Node{Kind: tree.Null, Key: f.Name}
		}
		siblings = append(siblings, s.leafAt(path, value))
	}
	return siblings
}

// dependsOnBelow finds the written values that would be carried otherwise if a lower layer set a field beside them.
func (s *step) dependsOnBelow(laid *tree.Node) []Fault {
	carried := s.ownPart(laid)
	// A section that is left out counts too, if the layer writes a field of it.
	moved, _ := Translate(s.layers[0].Node, s.From, s.To)
	isCarried := func(path tree.Path) bool { return carried.Find(path) != nil || moved.Find(path) != nil }

	var faults []Fault
	seenParents := map[string]bool{}
	for _, l := range s.written {
		parent := l.path[:len(l.path)-1].String()
		if seenParents[parent] || subscripts(l.path) != "" {
			continue
		}
		seenParents[parent] = true
		for _, sibling := range s.siblings(l) {
			given := s.find(s.merged, sibling.path)
			isWrittenHere := given != nil && s.isOwn(given)
			if isWrittenHere || sibling.typ.Kind == plan.Struct {
				continue
			}
			changed := s.probe([]leaf{sibling}).converted
			if i := slices.IndexFunc(changed, isCarried); i >= 0 {
				faults = append(faults, s.needsBelow(carried.Find(changed[i]), l))
				break
			}
		}
	}
	return faults
}

// needsBelow returns the fault of the written value that a carried one comes from, or else of a fallback. carried may be nil.
func (s *step) needsBelow(carried *tree.Node, fallback leaf) Fault {
	for _, l := range s.written {
		if carried != nil && l.node.Start() == carried.Start() {
			return Fault{Problem: NeedsBelow, Node: l.node, Path: l.path}
		}
	}
	return Fault{Problem: NeedsBelow, Node: fallback.node, Path: fallback.path}
}
