package lost

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"k8s.io/apimachinery/pkg/runtime"

	"github.com/componentconfig/componentconfig/internal/decode"
	"github.com/componentconfig/componentconfig/internal/plan"
	"github.com/componentconfig/componentconfig/internal/redact"
	"github.com/componentconfig/componentconfig/internal/tree"
)

// Restore returns a copy of obj with as much of a record as holds lets through.
// That function says whether a candidate still shows what the other version
// showed, which is how an edit made there wins over the record.
func Restore(t *plan.Type, obj runtime.Object, record *tree.Node, holds func(runtime.Object) bool) (runtime.Object, error) {
	var best runtime.Object
	fewest := -1
	// An item that was removed may have to leave a blank behind, or a hidden one would show in its place.
	for _, pad := range []bool{false, true} {
		s := search{t: t, obj: obj, record: record, holds: holds, pad: pad, kept: map[*tree.Node]bool{}, best: obj}
		steps, err := s.attempt(true)
		if err == nil && s.best == obj {
			err = s.bisect(steps)
		} else {
			steps = nil
		}
		if err != nil {
			return nil, err
		}
		if dropped := len(steps) - len(s.kept); fewest < 0 || dropped < fewest {
			best, fewest = s.best, dropped
		}
		if fewest == 0 {
			break
		}
	}
	return best, nil
}

type search struct {
	t         *plan.Type
	obj, best runtime.Object
	record    *tree.Node
	holds     func(runtime.Object) bool
	pad       bool
	kept      map[*tree.Node]bool
	work      int
}

// attempt takes all steps or those that are kept, and makes the result the best if it holds. It returns all the steps there are.
func (s *search) attempt(all bool) ([]*tree.Node, error) {
	candidate := s.obj.DeepCopyObject()
	r := restorer{all: all, kept: s.kept, pad: s.pad}
	if r.entries(s.t, nil, reflect.ValueOf(candidate).Elem(), s.record, true); r.err != nil {
		return nil, r.err
	}
	const most = 20_000_000
	if s.work += len(r.steps); s.work > most {
		return nil, errors.New("too much of it contradicts the object")
	}
	if s.holds(candidate) {
		s.best = candidate
	}
	return r.steps, nil
}

// bisect keeps what it can of steps that don't hold all together.
func (s *search) bisect(steps []*tree.Node) error {
	if len(steps) < 2 {
		return nil
	}
	for _, half := range [][]*tree.Node{steps[:len(steps)/2], steps[len(steps)/2:]} {
		for _, step := range half {
			s.kept[step] = true
		}
		before := s.best
		if _, err := s.attempt(false); err != nil {
			return err
		}
		if s.best != before {
			continue
		}
		for _, step := range half {
			delete(s.kept, step)
		}
		if err := s.bisect(half); err != nil {
			return err
		}
	}
	return nil
}

// restorer is one pass over a record. A step is a node of it that can be taken or left by itself.
type restorer struct {
	all, pad bool
	kept     map[*tree.Node]bool
	steps    []*tree.Node
	// whole is above zero within a value that is one step.
	whole int
	path  tree.Path
	err   error
}

func (r *restorer) take(step *tree.Node) bool {
	if r.whole > 0 {
		return true
	}
	r.steps = append(r.steps, step)
	return r.all || r.kept[step]
}

func (r *restorer) fail(problem string) {
	if r.err == nil {
		r.err = fmt.Errorf("%s %s", redact.Shorten(r.path.String()), problem)
	}
}

// value applies a record to a settable value.
func (r *restorer) value(t *plan.Type, f *plan.Field, v reflect.Value, n *tree.Node) {
	switch fresh := !plan.Follow(v).IsValid(); {
	case n.Kind == tree.Null:
		if r.take(n) {
			v.SetZero()
		}
	case isLeaf(t):
		leaf := reflect.New(v.Type()).Elem()
		if target := plan.Allocate(leaf); (t.Marshals || !decode.SetScalar(n, t, target)) && json.Unmarshal(tree.AppendWire(nil, n), target.Addr().Interface()) != nil {
			r.fail("has a value of the wrong type")
		} else if r.take(n) {
			v.Set(leaf)
		}
	case n.IsScalar() || (n.Kind == tree.List) != (t.Kind == plan.List):
		r.fail("has a value of the wrong type")
	case fresh:
		r.create(n, func() { r.value(t, f, plan.Allocate(v), n) })
	case t.Kind == plan.List:
		r.items(t, f, plan.Follow(v), n)
	default:
		r.entries(t, f, plan.Follow(v), n, false)
	}
}

// create makes something that the object lacks, as one step.
func (r *restorer) create(step *tree.Node, build func()) {
	if r.take(step) {
		r.whole++
		build()
		r.whole--
	}
}

func (r *restorer) entries(t *plan.Type, holder *plan.Field, v reflect.Value, n *tree.Node, root bool) {
	// A union's members come back only if its choice does.
	var choice *tree.Node
	chosen := true
	if f := t.Discriminator(); f != nil && n.Get(f.Name) != nil {
		choice = n.Get(f.Name)
		r.value(f.Type, f, f.Make(v), choice)
		chosen = r.all || r.whole > 0 || r.kept[choice]
	}
	for _, child := range n.Children {
		childType, f := t.Child(child.Key)
		switch r.path = append(r.path, tree.Field(child.Key)); {
		case childType == nil:
			r.fail("is no field")
		case f != nil && (f.Secret || root && IsMetadata(t, f)):
			r.fail("is never stored there")
		case child == choice, f != nil && f.Member != "" && !chosen:
		case f != nil:
			r.value(childType, f, f.Make(v), child)
		default:
			r.mapEntry(t, holder, v, child)
		}
		r.path = r.path[:len(r.path)-1]
	}
}

func (r *restorer) mapEntry(t *plan.Type, holder *plan.Field, v reflect.Value, n *tree.Node) {
	key, entry := reflect.ValueOf(n.Key).Convert(t.Go.Key()), reflect.New(t.Go.Elem()).Elem()
	store := func() {
		if r.value(t.Elem, holder, entry, n); v.IsNil() {
			v.Set(reflect.MakeMap(t.Go))
		}
		v.SetMapIndex(key, entry)
	}
	switch old := v.MapIndex(key); {
	case n.Kind == tree.Null:
		if r.take(n) && old.IsValid() {
			v.SetMapIndex(key, reflect.Value{})
		}
	case old.IsValid():
		entry.Set(old)
		store()
	default:
		r.create(n, store)
	}
}

// match finds the item that each entry names, or -1. Twins can be told apart only while all are there.
func (r *restorer) match(t *plan.Type, f *plan.Field, v reflect.Value, n *tree.Node) []int {
	now, stored := map[string][]int{}, map[string]int{}
	for _, entry := range n.Children {
		was := entry.Get("was")
		if entry.Kind != tree.Map || was != nil && was.Kind != tree.String || len(entry.Without("was", "add").Children) > 0 || len(entry.Children) == 0 {
			r.fail("has an item of the wrong form")
		} else if was != nil {
			stored[was.Text]++
		}
	}
	for i := 0; len(stored) > 0 && i < v.Len(); i++ {
		id := identify(t.Elem, f, v.Index(i))
		if isKeyed(t.Elem, f) && stored[id] == 0 {
			id = identify(t.Elem, nil, v.Index(i))
		}
		now[id] = append(now[id], i)
	}
	found := slices.Repeat([]int{-1}, len(n.Children))
	for i, entry := range n.Children {
		if id := entry.GetText("was"); stored[id] > 0 && stored[id] == len(now[id]) {
			found[i], now[id] = now[id][0], now[id][1:]
			stored[id]--
		}
	}
	return found
}

// addedKeys returns the keys of the items that the record doesn't name. Such an item replaces a hidden one with its key.
func addedKeys(t *plan.Type, f *plan.Field, v reflect.Value, found []int) map[string]bool {
	if !isKeyed(t.Elem, f) {
		return nil
	}
	added, named := map[string]bool{}, map[int]bool{}
	for _, i := range found {
		named[i] = true
	}
	for i := range v.Len() {
		if !named[i] {
			added[identify(t.Elem, f, v.Index(i))] = true
		}
	}
	return added
}

func (r *restorer) items(t *plan.Type, f *plan.Field, v reflect.Value, n *tree.Node) {
	found := r.match(t, f, v, n)
	if r.err != nil {
		return
	}
	// after[i] holds the hidden items that follow the i-th that is shown, counting from 1.
	after, removed := map[int][]reflect.Value{}, map[int]bool{}
	var order []int
	shown, end, added := 0, v.Len(), addedKeys(t, f, v, found)
	for i, entry := range n.Children {
		add, at := entry.Get("add"), found[i]
		switch r.path = append(r.path, tree.Index(i)); {
		case entry.Get("was") == nil:
			r.create(entry, func() {
				item, place := reflect.New(t.Go.Elem()).Elem(), shown
				if r.value(t.Elem, nil, item, add); !r.pad {
					place = min(place, v.Len())
				}
				if len(added) == 0 || !added[identify(t.Elem, f, item)] {
					after[place], end = append(after[place], item), max(end, place)
				}
			})
		case at < 0:
			shown++
		case add != nil && add.Kind == tree.Null:
			removed[at], order = r.take(entry), append(order, at)
		default:
			if shown, order = at+1, append(order, at); add != nil {
				r.value(t.Elem, nil, v.Index(at), add)
			}
		}
		r.path = r.path[:len(r.path)-1]
	}
	// The trip may have sorted the list.
	if len(order) != v.Len() || slices.IsSorted(order) || !r.take(n) {
		order = nil
	}
	out := reflect.Append(reflect.MakeSlice(t.Go, 0, end+len(n.Children)), after[0]...)
	for i := range end {
		if i < len(order) {
			i = order[i]
		}
		if i >= v.Len() {
			out = reflect.Append(out, reflect.Zero(t.Go.Elem()))
		} else if !removed[i] {
			out = reflect.Append(out, v.Index(i))
		}
		out = reflect.Append(out, after[i+1]...)
	}
	if out.Len() > 0 || v.Len() > 0 {
		v.Set(out)
	}
}
