package catalog

import (
	"fmt"
	"maps"
	"reflect"
	"slices"

	"k8s.io/apimachinery/pkg/runtime"

	"github.com/componentconfig/componentconfig/internal/plan"
	"github.com/componentconfig/componentconfig/internal/tree"
)

// Fields is what is known of a kind's fields beyond their tags. Its paths may be any version's.
type Fields struct {
	// Moved is by version, then by the hub's path.
	Moved map[string]map[string]string
	Marks map[string]plan.Marks
	// Removed gives advice for keys that are no field.
	Removed map[string]string
	// Accepted keys take any value, and are stored nowhere.
	Accepted []string
}

// Mark adds marks to the field at a path.
func (f *Fields) Mark(path string, marks plan.Marks) {
	if f.Marks == nil {
		f.Marks = map[string]plan.Marks{}
	}
	marks.Add(f.Marks[path])
	f.Marks[path] = marks
}

// applyFields writes what is known of the fields into the plan of every version.
func (k *Kind) applyFields(fields Fields) error {
	if err := k.applyMoves(fields.Moved); err != nil {
		return err
	}
	for text, marks := range fields.Marks {
		v, path, found := k.Resolve(text)
		if !found || len(path) == 0 {
			return fmt.Errorf("no version has a field %q", text)
		}
		v.addMarks(path.Fields(), marks)
	}
	k.shareMarks()
	for _, v := range k.Versions {
		v.acceptAndRemove(fields)
	}
	for _, v := range k.All() {
		v.summarize()
	}
	return nil
}

func (k *Kind) applyMoves(byVersion map[string]map[string]string) error {
	for name, moves := range byVersion {
		v := k.Version(name)
		if v == nil {
			return fmt.Errorf("there is no version %q", name)
		}
		for hubPath, ownPath := range moves {
			if err := v.Move(&k.Hub.Side, hubPath, ownPath); err != nil {
				return err
			}
		}
	}
	return nil
}

// shareMarks gives each field the marks that it has in any version, so that a secret in one is a secret in all.
func (k *Kind) shareMarks() {
	all := k.All()
	for _, from := range all {
		from.Plan.Walk(func(path tree.Path, f *plan.Field) {
			if reflect.ValueOf(&f.Marks).Elem().IsZero() {
				return
			}
			for _, to := range all {
				if to != from {
					copyMarks(from, to, path, f.Marks)
				}
			}
		})
	}
}

// copyMarks gives one version the marks that another has at a path, if it has that field.
func copyMarks(from, to *Version, path tree.Path, marks plan.Marks) {
	there, ok := from.PathIn(to, path)
	if !ok {
		return
	}
	marks.Keys = keysIn(from, to, path, there, marks.Keys)
	// Most marks come from tags that every version has, and to edit a plan is to copy it.
	_, field := to.Plan.At(there)
	if field == nil || !reflect.DeepEqual(field.Marks, marks) {
		to.addMarks(there, marks)
	}
}

// keysIn returns another version's names for the key fields of a list, which is at fromPath in one
// version and toPath in the other. It is nil unless each key is a field of the item there too.
func keysIn(from, to *Version, fromPath, toPath tree.Path, keys []string) []string {
	var names []string
	for _, key := range keys {
		keyPath, ok := from.PathIn(to, fromPath.Child(tree.Field(key)))
		if !ok || len(keyPath) != len(toPath)+1 {
			return nil
		}
		names = append(names, keyPath[len(toPath)].Name)
	}
	return names
}

func (v *Version) acceptAndRemove(fields Fields) {
	for _, text := range fields.Accepted {
		v.editParent(tree.ParsePath(text), (*plan.Type).Accept)
	}
	for _, text := range slices.Sorted(maps.Keys(fields.Removed)) {
		advice := fields.Removed[text]
		v.editParent(tree.ParsePath(text), func(parent *plan.Type, name string) { parent.Remove(name, advice) })
	}
}

// summarize notes what the stages of a load would otherwise search the plan for each time.
func (v *Version) summarize() {
	v.Plan.Walk(func(path tree.Path, f *plan.Field) {
		v.HoldsSecret = v.HoldsSecret || f.Secret
		v.HoldsRaw = v.HoldsRaw || !f.Nested && f.Type.Item().Go == reflect.TypeFor[runtime.RawExtension]()
		if f.Gate != "" {
			v.Gated = append(v.Gated, slices.Clone(path))
		}
		if f.Allowed != nil && !f.Conditional && f.Type.Item().Kind == plan.String {
			v.Enumerations = append(v.Enumerations, slices.Clone(path))
		}
	})
}

func (v *Version) addMarks(path tree.Path, marks plan.Marks) {
	v.editParent(path, func(parent *plan.Type, name string) {
		parent.EditField(name, func(f *plan.Field) { f.Add(marks) })
	})
}

// editParent changes the plan of the struct that holds the last field of a path.
func (v *Version) editParent(path tree.Path, change func(parent *plan.Type, name string)) {
	if len(path) == 0 {
		return
	}
	last := len(path) - 1
	v.Plan = v.Plan.Edit(path[:last], func(parent *plan.Type) { change(parent, path[last].Name) })
}
