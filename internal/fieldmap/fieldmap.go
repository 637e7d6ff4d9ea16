// Package fieldmap says where a field of one version of a kind is in another.
//
// Every version is matched with the hub, which is the type that the component
// works with. Fields match by name, in the file or in Go; the few that moved
// are listed.
package fieldmap

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/componentconfig/componentconfig/internal/plan"
	"github.com/componentconfig/componentconfig/internal/tree"
)

// Side is one version's view of a kind. The hub is a Side with no moves.
type Side struct {
	Plan  *plan.Type
	moves []move
}

// move holds two paths without keys or indexes.
type move struct{ hub, here tree.Path }

// Move records that the hub's field is somewhere else in this version.
func (s *Side) Move(hub *Side, hubPath, path string) error {
	from, ok := Resolve(hub.Plan, hubPath)
	if !ok {
		return fmt.Errorf("%s has no field %q", hub.Plan.Go, hubPath)
	}
	to, ok := Resolve(s.Plan, path)
	if !ok {
		return fmt.Errorf("%s has no field %q", s.Plan.Go, path)
	}
	s.moves = append(s.moves, move{from.Fields(), to.Fields()})
	return nil
}

// ToHub returns where a path of this version is in the hub. If the hub has no
// such place it returns the nearest parent that has one, and false.
func (s *Side) ToHub(hub *Side, path tree.Path) (tree.Path, bool) {
	return carry(s.Plan, hub.Plan, path, s.moves, func(m move) (from, to tree.Path) { return m.here, m.hub })
}

// FromHub is the inverse of ToHub.
func (s *Side) FromHub(hub *Side, path tree.Path) (tree.Path, bool) {
	return carry(hub.Plan, s.Plan, path, s.moves, func(m move) (from, to tree.Path) { return m.hub, m.here })
}

// carry finds the fields of a path in another plan, then puts its keys and
// indexes back in wherever that plan has maps and lists.
func carry(source, target *plan.Type, path tree.Path, moves []move, direction func(move) (from, to tree.Path)) (tree.Path, bool) {
	if source == target {
		return path, true
	}
	fields, exact := path.Fields(), true
	var moved, found tree.Path
	for _, m := range moves {
		if from, to := direction(m); fields.HasPrefix(from) && len(from) > len(moved) {
			moved, found = from, slices.Clone(to)
		}
	}
	inSource, _ := source.At(moved)
	inTarget, _ := target.At(found)
	for _, step := range fields[len(moved):] {
		f := inSource.Item().Field(step.Name)
		match := inTarget.Item().Fold(step.Name)
		if match == nil && f != nil {
			match = inTarget.Item().Fold(f.GoName)
		}
		// A place that another field moved to is that field's.
		if exact = f != nil && match != nil && !slices.ContainsFunc(moves, func(m move) bool {
			_, to := direction(m)
			return slices.Equal(to, found.Child(tree.Field(match.Name)))
		}); !exact {
			break
		}
		found, inSource, inTarget = append(found, tree.Field(match.Name)), f.Type, match.Type
	}
	subscripts := slices.DeleteFunc(slices.Clone(path), func(s tree.Step) bool { return s.Kind == tree.FieldStep })
	if len(subscripts) == 0 {
		return found, exact
	}
	var out tree.Path
	for _, step := range found {
		out, target = append(out, step), target.Item().Field(step.Name).Type
		for len(subscripts) > 0 && target.Elem != nil && (target.Kind == plan.List) == (subscripts[0].Kind == tree.IndexStep) {
			out, target, subscripts = append(out, subscripts[0]), target.Elem, subscripts[1:]
		}
	}
	return out, exact && len(subscripts) == 0
}

// Resolve reads a path as people and validators write it: in any letter case,
// with Go's names, with a map's key after a dot. It returns the path as the
// plan spells it, as far as that goes, and whether that is all of it.
func Resolve(t *plan.Type, text string) (tree.Path, bool) {
	steps := tree.ParsePath(text)
	var path tree.Path
	for i := 0; i < len(steps); i++ {
		step := steps[i]
		switch f := t.Item().Fold(step.Name); {
		case t.Kind == plan.List && step.Kind == tree.IndexStep:
			t = t.Elem
		case t.Kind == plan.Map && (step.Kind != tree.FieldStep || f == nil):
			if t = t.Elem; step.Kind == tree.IndexStep {
				step.Name = strconv.Itoa(step.Index)
			}
			// A key may have dots in it if nothing with fields follows.
			for t.Item().Kind != plan.Struct && t.Item().Kind != plan.Opaque && i+1 < len(steps) && steps[i+1].Kind == tree.FieldStep {
				i++
				step.Name = strings.Join([]string{step.Name, steps[i].Name}, ".")
			}
			step = tree.Key(step.Name)
		case f != nil && step.Kind != tree.IndexStep:
			step, t = tree.Field(f.Name), f.Type
		default:
			return path, false
		}
		path = append(path, step)
	}
	return path, true
}
