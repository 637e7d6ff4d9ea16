// Package flagbind lays command-line flags over a config that was loaded from files.
//
// It calls a component's binder once, on a scratch config, and remembers which
// flags are then typed. Only those reach the real config.
package flagbind

import (
	"errors"
	"reflect"
	"slices"
	"sync"

	"github.com/spf13/pflag"
	"k8s.io/apimachinery/pkg/runtime"
)

// ErrRedefined says that a flag's name or shorthand is taken.
var ErrRedefined = errors.New("the flag is defined twice")

var errNoFlagToMerge = errors.New("it is to merge by key, and the binder has no such flag")

// Binding remembers which of a binder's flags were typed. It is safe for concurrent use.
type Binding struct {
	// Withhold is asked about text that a flag has refused. If it says yes, pflag gets no error, since it would
	// print the text. The flag is listed by Withheld instead. It may be nil, and is set before any parsing.
	Withhold func(flag, text string) bool

	// These never change once the flags are bound.
	binder     func(*pflag.FlagSet, runtime.Object)
	mergeByKey []string
	defaults   runtime.Object
	leaves     []leaf
	targets    map[string]target

	mu sync.Mutex
	// scratch is the config that the binder was given, so the flags hold addresses within it.
	scratch  runtime.Object
	values   []*value
	typed    []occurrence
	withheld []string
}

// Setting is a flag and a field that it sets.
type Setting struct {
	Flag string
	// Field is a path of Go field names. It is empty for a flag that is bound to
	// something other than the config.
	Field string
	// Keys lists the entries that a flag set, if it merges by key.
	Keys []string
}

// Fault is a flag that can't be bound, or a value that a flag refused when it was applied.
type Fault struct {
	Flag string
	Err  error
}

// Bind adds a binder's flags to fs, with the values in defaults as those that
// help shows. A typed list or map replaces the config's, except that the flags
// named in mergeByKey add to a map.
//
// A flag's field is found by the address that the flag holds. A flag that holds
// only a function, or a whole struct, is deferred: it is not run when it is parsed
// but once in each Apply, and its fields are those that it changes.
func Bind(
	fs *pflag.FlagSet, defaults runtime.Object, binder func(*pflag.FlagSet, runtime.Object), mergeByKey []string,
) (*Binding, []Fault) {
	b := &Binding{defaults: defaults.DeepCopyObject(), leaves: leavesOf(defaults), binder: binder, mergeByKey: mergeByKey}
	faults := b.bind(fs, nil)
	b.showDefaults(fs)
	return b, faults
}

// Again returns another binding of the same flags, none of them typed, and adds those to fs. It is for a program that
// reads many command lines: it reuses what is known of each flag, and leaves help as the binder writes it.
func (b *Binding) Again(fs *pflag.FlagSet) (*Binding, []Fault) {
	again := &Binding{defaults: b.defaults, leaves: b.leaves, binder: b.binder, mergeByKey: b.mergeByKey}
	faults := again.bind(fs, b.targets)
	again.assign(again.defaults)
	return again, faults
}

// bind calls the binder on a new scratch config. It searches only for the targets that aren't known.
func (b *Binding) bind(fs *pflag.FlagSet, known map[string]target) []Fault {
	b.scratch = b.defaults.DeepCopyObject()
	for _, l := range b.leaves {
		l.allocate(b.scratch)
	}

	bound := pflag.NewFlagSet("", pflag.ContinueOnError)
	bound.SortFlags = false
	bound.SetNormalizeFunc(fs.GetNormalizeFunc())
	b.binder(bound, b.scratch)
	// The binder may have set one, to give its flags other spellings.
	fs.SetNormalizeFunc(bound.GetNormalizeFunc())

	var faults []Fault
	for _, name := range b.mergeByKey {
		if bound.Lookup(name) == nil {
			faults = append(faults, Fault{Flag: name, Err: errNoFlagToMerge})
		}
	}
	places := sync.OnceValue(func() []place { return placesOf(b.scratch, b.leaves) })
	b.targets = make(map[string]target, len(known))
	bound.VisitAll(func(f *pflag.Flag) {
		found, isKnown := known[f.Name]
		if !isKnown {
			found = findTarget(f.Value, places())
		}
		b.targets[f.Name] = found
		if err := b.adopt(fs, f, found); err != nil {
			faults = append(faults, Fault{Flag: f.Name, Err: err})
		}
	})
	b.copyBindersMaps()
	return faults
}

// adopt adds one of the binder's flags to fs, wrapped so that the binding sees when it is typed.
func (b *Binding) adopt(fs *pflag.FlagSet, f *pflag.Flag, found target) error {
	shorthandTaken := f.Shorthand != "" && fs.ShorthandLookup(f.Shorthand) != nil
	if fs.Lookup(f.Name) != nil || shorthandTaken {
		return ErrRedefined
	}
	v := &value{Value: f.Value, binding: b, name: f.Name, target: found, mergesByKey: slices.Contains(b.mergeByKey, f.Name)}
	b.values = append(b.values, v)
	f.Value = v.withMethodsOfOwn()
	fs.AddFlag(f)
	return found.err
}

// copyBindersMaps gives each flag's field a map of its own, unless a flag holds the map itself. The binder may
// have put one of the program's variables there as the default, and maps in the scratch config are changed in place.
func (b *Binding) copyBindersMaps() {
	for _, v := range b.values {
		if v.leaf == nil {
			continue
		}
		holdsIt := func(other *value) bool { return other.leaf == v.leaf && other.holdsMap }
		field := v.leaf.in(b.scratch)
		if field.Kind() == reflect.Map && !field.IsNil() && !slices.ContainsFunc(b.values, holdsIt) {
			own := reflect.MakeMap(field.Type())
			copyEntries(own, field)
			field.Set(own)
		}
	}
}

// Flags lists the binder's flags, each with its field if its address tells.
func (b *Binding) Flags() []Setting {
	all := make([]Setting, len(b.values))
	for i, v := range b.values {
		all[i] = v.setting()
	}
	return all
}

// Typed lists the flags that were typed, in order and once for each time, as Flags does.
func (b *Binding) Typed() []Setting {
	b.mu.Lock()
	defer b.mu.Unlock()
	var typed []Setting
	for _, o := range b.typed {
		typed = append(typed, o.setting())
	}
	return typed
}

// Withheld lists the flags that refused a value without telling pflag.
func (b *Binding) Withheld() []string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return slices.Clone(b.withheld)
}

// Show returns how each flag that has a field would print a config's value. Call it before parsing.
func (b *Binding) Show(config runtime.Object) map[string]string {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.assign(config)
	defer b.assign(b.defaults)
	shown := map[string]string{}
	for _, v := range b.values {
		if v.leaf != nil {
			shown[v.name] = v.String()
		}
	}
	return shown
}

// assign gives the scratch config the values of another, and keeps the addresses that flags hold.
func (b *Binding) assign(config runtime.Object) {
	config = config.DeepCopyObject()
	for _, l := range b.leaves {
		assignInPlace(l.in(b.scratch), l.in(config))
	}
}
