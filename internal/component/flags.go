package component

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/spf13/pflag"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/internal/fieldmap"
	"github.com/componentconfig/componentconfig/internal/flagbind"
	"github.com/componentconfig/componentconfig/internal/plan"
	"github.com/componentconfig/componentconfig/internal/redact"
	"github.com/componentconfig/componentconfig/internal/suggest"
	"github.com/componentconfig/componentconfig/internal/tree"
)

// Flags are the flags of a component and of its parts, bound to one FlagSet.
type Flags struct {
	// Written gives, by name, the word of each flag that stands in a file and was not typed.
	Written map[string]*tree.Node

	bindings map[*Component]*Binding
	// owners says who registered each flag, for the error about a second one.
	owners map[string]string
	// needsNoHelp says that nobody will print the flags' usage.
	needsNoHelp bool
}

// Of returns the flags of the component itself or of one part. It is nil if that has none, or if f is nil.
func (f *Flags) Of(c *Component) *Binding {
	if f == nil {
		return nil
	}
	return f.bindings[c]
}

// Position returns the place of a flag, which is named without its dashes.
func (f *Flags) Position(name string) diag.Position {
	var position diag.Position
	if word := f.Written[name]; word != nil {
		position = word.Position()
	}
	position.Flag = "--" + name
	return position
}

// Binding is the flags of one component.
type Binding struct {
	*flagbind.Binding
	// Fields gives the path that each flag sets, in the component's own version.
	Fields map[string]tree.Path

	// byLetters gives each flag's name by its letters alone.
	byLetters map[string]string
}

// Spelt returns the flag that a word names in any spelling, as maxPods names max-pods.
func (b *Binding) Spelt(word string) (flag string, ok bool) {
	flag, ok = b.byLetters[suggest.Squash(word)]
	return flag, ok
}

// HasFlags reports whether the component or its parts bind any.
func (c *Component) HasFlags() bool { return c.Flags != nil || len(c.Members()) > 0 }

// Untyped returns the component's flags with none of them typed, or nil if it has none.
func (c *Component) Untyped() *Binding {
	if c.Flags == nil {
		return nil
	}
	return c.untyped()
}

// Bind adds the flags of the component and its parts to fs.
func (c *Component) Bind(fs *pflag.FlagSet) (*Flags, error) { return c.bindAll(fs, false) }

// BindWithoutHelp is Bind for a command line that is only read. From its second call on, it is several times as fast.
func (c *Component) BindWithoutHelp(fs *pflag.FlagSet) (*Flags, error) { return c.bindAll(fs, true) }

func (c *Component) bindAll(fs *pflag.FlagSet, needsNoHelp bool) (*Flags, error) {
	flags := &Flags{bindings: map[*Component]*Binding{}, owners: map[string]string{}, needsNoHelp: needsNoHelp}
	errs := []error{flags.bind(fs, c, c.Kind().Kind, nil)}
	for _, nest := range c.Nests {
		if !nest.IsMap() {
			continue
		}
		nestPath, _ := c.Config.PathIn(c.Kind().Versions[0], nest.ownPath)
		for _, part := range nest.Parts {
			errs = append(errs, flags.bind(fs, part.Component, part.String(), nestPath.Child(tree.Field(part.Name))))
		}
	}
	return flags, errors.Join(errs...)
}

// bind adds one component's flags. The prefix is where its fields are in a file.
func (f *Flags) bind(fs *pflag.FlagSet, c *Component, owner string, prefix tree.Path) error {
	if c.Flags == nil {
		return nil
	}
	binding, faults, err := f.newBinding(fs, c, prefix)
	if err != nil {
		return err
	}

	var errs []error
	for _, fault := range faults {
		if errors.Is(fault.Err, flagbind.ErrRedefined) {
			first := cmp.Or(f.owners[fault.Flag], "the program")
			return fmt.Errorf("the flag --%s is registered twice: by %s and by %s", fault.Flag, first, owner)
		}
		errs = append(errs, fmt.Errorf("--%s: %w", fault.Flag, fault.Err))
	}
	for _, name := range c.DeprecatedFlags {
		if fs.Lookup(name) == nil {
			errs = append(errs, fmt.Errorf("--%s is marked as deprecated, and %s has no such flag", name, owner))
		}
	}

	for _, setting := range binding.Flags() {
		f.owners[setting.Flag] = owner
	}
	binding.Withhold = func(flag, text string) bool { return c.holdsSecret(binding, flag, text) }
	f.bindings[c] = binding
	return errors.Join(errs...)
}

func (f *Flags) newBinding(fs *pflag.FlagSet, c *Component, prefix tree.Path) (*Binding, []flagbind.Fault, error) {
	if f.needsNoHelp && c.Untyped() != nil {
		binding := *c.Untyped()
		again, faults := binding.Again(fs)
		binding.Binding = again
		return &binding, faults, nil
	}

	defaults, err := c.defaultsForHelp()
	if err != nil {
		return nil, nil, err
	}
	bound, faults := flagbind.Bind(fs, defaults, c.Flags, c.MergedFlags)
	binding := &Binding{Binding: bound, Fields: map[string]tree.Path{}, byLetters: map[string]string{}}
	for _, setting := range bound.Flags() {
		binding.byLetters[suggest.Squash(setting.Flag)] = setting.Flag
		if path, ok := c.FieldOf(setting); ok {
			binding.Fields[setting.Flag] = path
		}
	}
	c.describeFlags(fs, binding, defaults, prefix)
	return binding, faults, nil
}

// FieldOf returns the field that a flag sets, in the component's own version.
func (c *Component) FieldOf(setting flagbind.Setting) (tree.Path, bool) {
	if setting.Field == "" {
		return nil, false
	}
	return fieldmap.Resolve(c.Config.Plan, setting.Field)
}

// describeFlags adds to each flag's help what the binder doesn't know, and keeps secrets out of it.
func (c *Component) describeFlags(fs *pflag.FlagSet, binding *Binding, defaults runtime.Object, prefix tree.Path) {
	var withFile, withoutFile map[string]string
	if c.WithoutFile != nil {
		withFile = binding.Show(defaults)
		c.WithoutFile(defaults)
		withoutFile = binding.Show(defaults)
	}
	for name, path := range binding.Fields {
		flag := fs.Lookup(name)
		isSecret := c.Config.Plan.SecretAt(path)
		if older := withoutFile[name]; !isSecret && older != withFile[name] {
			flag.Usage += fmt.Sprintf(" (without a config file the default is %s)", cmp.Or(redact.Word(older), `""`))
		}
		flag.DefValue = redact.Word(flag.DefValue)
		if isSecret {
			flag.DefValue = ""
		}
		if slices.Contains(c.DeprecatedFlags, name) {
			field := prefix.Child(tree.Field(c.Config.Name(path)))
			flag.Usage += fmt.Sprintf(" (DEPRECATED: set %s in the config file)", field)
		}
	}
}

// holdsSecret reports whether a flag's text is a secret: by the mark on its field, by its name or by its look.
func (c *Component) holdsSecret(binding *Binding, flag, text string) bool {
	path, hasField := binding.Fields[flag]
	if !hasField {
		return false
	}
	argument := "--" + flag + "=" + text
	return c.Config.Plan.SecretAt(path) || redact.Word(argument) != argument
}

// defaultsForHelp returns the newest version's defaults, those of its optional sections included.
func (c *Component) defaultsForHelp() (runtime.Object, error) {
	version := c.Kind().Versions[0]
	obj := version.New()
	version.Default(obj)
	makeSections(version.Plan, reflect.ValueOf(obj).Elem(), 0)
	version.Default(obj)
	return version.Convert(obj, c.Config)
}

// makeSections allocates the optional sections of a struct, but not the members of a union.
func makeSections(t *plan.Type, v reflect.Value, depth int) {
	const deepest = 4 // a type may hold itself
	if depth == deepest {
		return
	}
	for _, field := range t.Fields {
		if field.Type.Kind == plan.Struct && field.Member == "" {
			makeSections(field.Type, plan.Allocate(field.Make(v)), depth+1)
		}
	}
}
