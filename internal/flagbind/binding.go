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

	mu       sync.Mutex
	defaults runtime.Object
	// scratch is the config that the binder was given, so the flags hold addresses within it.
	scratch  runtime.Object
	leaves   []leaf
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
	b := &Binding{defaults: defaults.DeepCopyObject(), scratch: defaults.DeepCopyObject()}
	b.leaves = leavesOf(b.scratch)
	for _, l := range b.leaves {
		l.allocate(b.scratch)
	}

	bound := pflag.NewFlagSet("", pflag.ContinueOnError)
	bound.SortFlags = false
	bound.SetNormalizeFunc(fs.GetNormalizeFunc())
	binder(bound, b.scratch)
	// The binder may have set one, to give its flags other spellings.
	fs.SetNormalizeFunc(bound.GetNormalizeFunc())

	var faults []Fault
	for _, name := range mergeByKey {
		if bound.Lookup(name) == nil {
			faults = append(faults, Fault{Flag: name, Err: errNoFlagToMerge})
		}
	}
	places := placesOf(b.scratch, b.leaves)
	bound.VisitAll(func(f *pflag.Flag) {
		if err := b.adopt(fs, f, places, slices.Contains(mergeByKey, f.Name)); err != nil {
			faults = append(faults, Fault{Flag: f.Name, Err: err})
		}
	})

	b.copyBindersMaps()
	b.showDefaults(fs)
	return b, faults
}

// adopt adds one of the binder's flags to fs, wrapped so that the binding sees when it is typed.
func (b *Binding) adopt(fs *pflag.FlagSet, f *pflag.Flag, places []place, mergesByKey bool) error {
	shorthandTaken := f.Shorthand != "" && fs.ShorthandLookup(f.Shorthand) != nil
	if fs.Lookup(f.Name) != nil || shorthandTaken {
		return ErrRedefined
	}
	found, err := findTarget(f.Value, places)
	v := &value{Value: f.Value, binding: b, name: f.Name, target: found, mergesByKey: mergesByKey}
	b.values = append(b.values, v)
	f.Value = v.withMethodsOfOwn()
	fs.AddFlag(f)
	return err
}

// copyBindersMaps gives each flag's field a map of its own, unless a flag holds the map itself. The binder may
// have put one of the program's variables there as the default, and maps in the scratch config are changed in place.
func (b *Binding) copyBindersMaps() {
	for _, v := range b.values {
		isHeld := slices.ContainsFunc(b.values, func(other *value) bool { return other.leaf == v.leaf && other.holdsMap })
		if v.leaf == nil || isHeld {
			continue
		}
		if field := v.leaf.in(b.scratch); field.Kind() == reflect.Map && !field.IsNil() {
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
