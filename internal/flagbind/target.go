package flagbind

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/spf13/pflag"
)

// Values can hold themselves, so the search through a flag's value stops at this depth.
const maxFlagDepth = 8

// target is what a flag sets.
type target struct {
	// leaf is the field, if its address tells.
	leaf *leaf
	// deferred says that only running the flag shows which fields it sets.
	deferred bool
	// holdsMap says that the flag holds the field's map itself.
	holdsMap bool
	// err says why the flag can't be bound.
	err error
}

// findTarget looks for the one field of a config whose address a flag's value holds.
//
// The flag is deferred if addresses don't show what it sets: it holds those of several
// fields, as a pointer to a section does, or it holds none but has a function.
func findTarget(flagValue pflag.Value, places []place) target {
	s := targetSearch{places: places}
	s.visit(reflect.ValueOf(flagValue), 0)
	if s.several || s.holdsFunc && s.found == nil {
		return target{deferred: true, err: s.err}
	}
	return target{leaf: s.found, holdsMap: s.holdsMap, err: s.err}
}

// targetSearch looks through a flag's value for pointers into a config.
type targetSearch struct {
	places []place

	found     *leaf
	several   bool
	holdsFunc bool
	holdsMap  bool
	err       error
}

func (s *targetSearch) visit(v reflect.Value, depth int) {
	if depth > maxFlagDepth {
		return
	}
	switch v.Kind() {
	case reflect.Func:
		s.holdsFunc = s.holdsFunc || !v.IsNil()
	case reflect.Interface:
		s.visit(v.Elem(), depth+1)
	case reflect.Struct:
		for i := range v.NumField() {
			s.visit(v.Field(i), depth+1)
		}
	case reflect.Pointer, reflect.Map:
		if v.IsNil() {
			return
		}
		intoConfig := s.match(v)
		if !intoConfig && v.Kind() == reflect.Pointer {
			s.visit(v.Elem(), depth+1)
		}
	default:
	}
}

// match notes the fields that a pointer or a map shares memory with, and reports whether there are any.
func (s *targetSearch) match(ref reflect.Value) bool {
	matched := false
	referred := spanOfReferent(ref)
	for _, p := range s.places {
		l := p.leaf
		switch {
		case slices.ContainsFunc(p.spans, referred.overlaps):
			if s.found != nil && s.found != l {
				s.several = true
			}
			s.found = l
			s.holdsMap = s.holdsMap || ref.Kind() == reflect.Map
			matched = true
		case ref.Kind() == reflect.Pointer && slices.ContainsFunc(p.itemSpans, referred.overlaps):
			s.err = fmt.Errorf(
				"it is bound to an item of %s, which a file may not have; bind it with a function, to the whole field", l.path)
		}
	}
	return matched
}
