package lost

import (
	"reflect"
	"slices"

	"github.com/componentconfig/componentconfig/internal/plan"
	"github.com/componentconfig/componentconfig/internal/tree"
)

func (w *writer) items(t *plan.Type, f *plan.Field, left, full reflect.Value) bool {
	existed := left.IsValid()
	if !existed {
		left = reflect.Zero(t.Go)
	}
	if existed && left.Len() == full.Len() && (full.Len() == 0 || reflect.DeepEqual(left.Interface(), full.Interface())) {
		return false
	}
	ids, count := make([]string, left.Len()), map[string]int{}
	for i := range ids {
		ids[i] = identify(t.Elem, f, left.Index(i))
		count[ids[i]]++
	}
	// A version that lacks part of the key can show two items under one.
	for i, id := range ids {
		if count[id] > 1 && isKeyed(t.Elem, f) {
			ids[i] = identify(t.Elem, nil, left.Index(i))
		}
	}
	from := align(t.Elem, f, left, full, ids)
	// Items that lost nothing are listed only to give others their place, or to be counted with their twins.
	complete := left.Len() != full.Len() || !slices.IsSorted(from) || slices.Contains(from, -1)
	start, records, changed := len(w.out), make([]string, full.Len()), map[string]bool{}
	for i, j := range from {
		var before reflect.Value
		if j >= 0 {
			before = left.Index(j)
		}
		w.path = append(w.path, tree.Index(i))
		if w.value(t.Elem, nil, before, full.Index(i)) && j >= 0 {
			changed[ids[j]] = true
		}
		records[i], w.out, w.path = string(w.out[start:]), w.out[:start], w.path[:len(w.path)-1]
	}
	if existed && !complete && len(changed) == 0 {
		return false
	}
	w.out = append(w.out, '[')
	used := make([]bool, len(ids))
	for i, j := range from {
		if j < 0 {
			w.item("", records[i])
		} else if used[j] = true; complete || changed[ids[j]] {
			w.item(ids[j], records[i])
		}
	}
	for j, id := range ids {
		if !used[j] {
			w.item(id, "null")
		}
	}
	w.out = append(w.out, ']')
	return true
}

func (w *writer) item(id, record string) {
	if w.out[len(w.out)-1] != '[' {
		w.out = append(w.out, ',')
	}
	switch {
	case id != "" && record != "":
		w.out = append(w.out, `{"was":"`+id+`","add":`+record+`}`...)
	case id != "":
		w.out = append(w.out, `{"was":"`+id+`"}`...)
	case record != "":
		w.out = append(w.out, `{"add":`+record+`}`...)
	default:
		w.out = append(w.out, `{"add":null}`...)
	}
}

// align returns, for each item of full, the item of left that it became, or -1.
func align(t *plan.Type, f *plan.Field, left, full reflect.Value, ids []string) []int {
	from, keyed := slices.Repeat([]int{-1}, full.Len()), isKeyed(t, f)
	byKey := map[string][]int{}
	for i := 0; keyed && i < full.Len(); i++ {
		id := identify(t, f, full.Index(i))
		byKey[id] = append(byKey[id], i)
	}
	var unplaced []int
	next, effort := 0, 64*(full.Len()+64)
	for j, id := range ids {
		found := -1
		if candidates := byKey[id]; len(candidates) > 0 {
			found, byKey[id] = candidates[0], candidates[1:]
		}
		// Conversions mostly keep the order, so the search starts after the last match.
		for step := 0; found < 0 && step < full.Len() && effort > 0; step, effort = step+1, effort-1 {
			if i := (next + step) % full.Len(); from[i] < 0 && within(t, left.Index(j), full.Index(i)) {
				found = i
			}
		}
		if found < 0 {
			unplaced = append(unplaced, j)
		} else {
			from[found], next = j, found+1
		}
	}
	// What is left was changed by the trip, and is paired in order.
	for i := 0; i < len(from) && len(unplaced) > 0; i++ {
		if from[i] < 0 {
			from[i], unplaced = unplaced[0], unplaced[1:]
		}
	}
	return from
}

// within reports whether all that part holds is in whole.
func within(t *plan.Type, part, whole reflect.Value) bool {
	part, whole = plan.Follow(part), plan.Follow(whole)
	switch {
	case !part.IsValid():
		return true
	case !whole.IsValid():
		return false
	case isLeaf(t):
		return !new(writer).leaf(t, part, whole)
	case t.Kind == plan.Struct:
		return !slices.ContainsFunc(t.Fields, func(f *plan.Field) bool {
			field := f.In(part)
			return field.IsValid() && !field.IsZero() && !within(f.Type, field, f.In(whole))
		})
	case t.Kind == plan.Map:
		return !slices.ContainsFunc(part.MapKeys(), func(key reflect.Value) bool { return !within(t.Elem, part.MapIndex(key), whole.MapIndex(key)) })
	}
	i := 0
	for j := 0; i < part.Len() && j < whole.Len(); j++ {
		if within(t.Elem, part.Index(i), whole.Index(j)) {
			i++
		}
	}
	return i == part.Len()
}
