package engine

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/spf13/pflag"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/flags"
	"github.com/componentconfig/componentconfig/internal/catalog"
	"github.com/componentconfig/componentconfig/internal/encode"
	"github.com/componentconfig/componentconfig/internal/fieldmap"
	"github.com/componentconfig/componentconfig/internal/plan"
	"github.com/componentconfig/componentconfig/internal/redact"
	"github.com/componentconfig/componentconfig/internal/suggest"
	"github.com/componentconfig/componentconfig/internal/tree"
)

// Flags are the flags of a component and of its parts, bound to one FlagSet.
type Flags struct {
	bindings map[*Component]*binding
	owners   map[string]string
}

type binding struct {
	*flags.Binding
	// fields holds paths in the component's own version.
	fields map[string]tree.Path
	// squashed gives each flag's name by its letters alone.
	squashed map[string]string
	// refused lists the secret flags whose value was refused.
	refused []string
}

// HasFlags reports whether the component's spec binds any.
func (c *Component) HasFlags() bool { return c.Flags != nil || len(c.Members()) > 0 }

// Bind adds the flags of the component and its parts to fs.
func (c *Component) Bind(fs *pflag.FlagSet) (*Flags, error) {
	f := &Flags{map[*Component]*binding{}, map[string]string{}}
	err := f.bind(fs, c, c.Kind().Kind, nil)
	for _, nest := range c.Nests {
		for _, part := range nest.Parts {
			if path, _ := c.Config.PathIn(c.Kind().Versions[0], nest.fields); nest.NameField == "" {
				err = errors.Join(err, f.bind(fs, part.Component, part.String(), path.Child(tree.Field(part.Name))))
			}
		}
	}
	return f, err
}

func (f *Flags) bind(fs *pflag.FlagSet, c *Component, owner string, prefix tree.Path) error {
	if c.Flags == nil {
		return nil
	}
	defaults, err := c.helpDefaults()
	if err != nil {
		return err
	}
	b := &binding{fields: map[string]tree.Path{}, squashed: map[string]string{}}
	b.Binding, err = flags.Bind(fs, defaults, c.Flags, c.MergedFlags...)
	if taken := (*flags.Error)(nil); errors.As(err, &taken) && errors.Is(taken, flags.ErrRedefined) {
		return fmt.Errorf("the flag --%s is registered twice: by %s and by %s", taken.Flag, cmp.Or(f.owners[taken.Flag], "the program"), owner)
	}
	f.bindings[c] = b
	var older map[string]string
	if c.WithoutFile != nil {
		c.WithoutFile(defaults)
		older = b.Show(defaults)
	}
	for _, s := range b.Flags() {
		flag := fs.Lookup(s.Flag)
		f.owners[s.Flag], b.squashed[suggest.Squash(s.Flag)] = owner, s.Flag
		path, ok := fieldmap.Resolve(c.Config.Plan, s.Field)
		if !ok || s.Field == "" {
			continue
		}
		if b.fields[s.Flag] = path; c.Config.Plan.SecretAt(path) {
			flag.Value, flag.DefValue = concealed{flag.Value, b, s.Flag}, ""
		} else if value, ok := older[s.Flag]; ok && value != flag.DefValue {
			flag.Usage += fmt.Sprintf(" (without a config file the default is %s)", cmp.Or(value, `""`))
		}
		if slices.Contains(c.DeprecatedFlags, s.Flag) {
			flag.Usage += fmt.Sprintf(" (DEPRECATED: set %s in the config file)", prefix.Child(tree.Field(c.Config.Name(path))))
		}
	}
	for _, name := range c.DeprecatedFlags {
		if fs.Lookup(name) == nil {
			err = errors.Join(err, fmt.Errorf("--%s is marked as deprecated, and %s has no such flag", name, owner))
		}
	}
	return err
}

// concealed keeps a secret flag's error from pflag, which would print the value.
type concealed struct {
	pflag.Value
	binding *binding
	name    string
}

func (c concealed) Set(text string) error {
	if c.Value.Set(text) != nil {
		c.binding.refused = append(c.binding.refused, c.name)
	}
	return nil
}

// helpDefaults returns the newest version's defaults, those of its optional sections included.
func (c *Component) helpDefaults() (runtime.Object, error) {
	version := c.Kind().Versions[0]
	obj := version.New()
	version.Default(obj)
	var open func(t *plan.Type, v reflect.Value, depth int)
	open = func(t *plan.Type, v reflect.Value, depth int) {
		for _, f := range t.Fields {
			if f.Type.Kind == plan.Struct && f.Member == "" && depth < 4 {
				open(f.Type, plan.Allocate(f.Make(v)), depth+1)
			}
		}
	}
	open(version.Plan, reflect.ValueOf(obj).Elem(), 0)
	version.Default(obj)
	return version.Convert(obj, c.Config)
}

func (l *load) binding() *binding {
	if l.Input.Flags == nil {
		return nil
	}
	return l.Input.Flags.bindings[l.Component]
}

// FlagFields returns the path that each of the component's flags sets, in its own version.
func (c *Component) FlagFields() map[string]tree.Path {
	if b := c.unparsed().bindings[c]; b != nil {
		return b.fields
	}
	return nil
}

func (l *load) flagField(name string, version *catalog.Version) (tree.Path, bool) {
	// The binder isn't called again if it needn't be: it may reset variables that flags have set.
	b := l.binding()
	if b == nil {
		b = l.unparsed().bindings[l.Component]
	}
	if b == nil {
		return nil, false
	}
	flag, ok := b.squashed[suggest.Squash(name)]
	if path := b.fields[flag]; path != nil {
		return l.Config.PathIn(version, path)
	}
	return nil, ok
}

// flagSections returns the written tree with the optional sections that typed
// flags are about to set, so that these get their defaults. It is nil if all exist.
func (l *load) flagSections(res *Result, defaulted runtime.Object) (written *tree.Node) {
	b := l.binding()
	if b == nil || l.Merge != nil {
		return nil
	}
	for _, s := range b.Typed() {
		path, ok := l.Config.PathIn(res.Version, b.fields[s.Flag])
		if ok && len(path) > 1 && !res.Version.Plan.Get(reflect.ValueOf(defaulted), path).IsValid() {
			written = cmp.Or(written, res.Written).Put(path[:len(path)-1], &tree.Node{Kind: tree.Map})
		}
	}
	return written
}

// applyWithoutFile sets the older defaults, except where a drop-in has a value.
func (l *load) applyWithoutFile(res *Result) {
	if l.WithoutFile == nil || l.Fragment || l.Merge != nil && len(res.Layers) > 0 {
		return
	}
	older := res.Config.DeepCopyObject()
	l.WithoutFile(older)
	config := reflect.ValueOf(res.Config)
	l.Config.Plan.Walk(func(path tree.Path, f *plan.Field) {
		if value := l.Config.Plan.Get(config, path); f.Type.Kind != plan.Struct && value.IsValid() && res.written(l.Config, path).isSet() {
			l.Config.Plan.Set(reflect.ValueOf(older), path, value)
		}
	})
	res.Config = older
}

// flagged is a value that a flag set.
type flagged struct {
	name string
	// path is in the component's own version.
	path tree.Path
}

func (l *load) applyFlags(res *Result) {
	b := l.binding()
	if b == nil || len(b.Typed())+len(b.refused) == 0 {
		return
	}
	before := res.Config.DeepCopyObject()
	settings, err := b.Apply(res.Config)
	warned := map[string]bool{}
	for _, s := range settings {
		field, ok := fieldmap.Resolve(l.Config.Plan, s.Field)
		if !ok || s.Field == "" {
			res.Unbound = append(res.Unbound, s.Flag)
			continue
		}
		paths := []tree.Path{field}
		if s.Keys != nil {
			paths = nil
			for _, key := range s.Keys {
				paths = append(paths, field.Child(tree.Key(key)))
			}
		}
		for _, path := range paths {
			if res.flagged = append(res.flagged, flagged{s.Flag, path}); !warned[path.String()] {
				warned[path.String()] = true
				l.noteOverride(res, s.Flag, path, before)
			}
		}
		if slices.Contains(l.DeprecatedFlags, s.Flag) && !warned["--"+s.Flag] {
			warned["--"+s.Flag] = true
			name := l.nameOf(res, field)
			l.r.Add(diag.Diagnostic{
				Position: flagPosition(s.Flag), Severity: diag.Warning, Code: diag.Deprecated, Path: name,
				Message: "the flag is deprecated", Hint: "set " + name + " in the config file",
			})
		}
	}
	l.dropOtherMembers(res, before)
	for _, name := range b.refused {
		l.r.Add(diag.Diagnostic{Position: flagPosition(name), Code: diag.InvalidValue, Message: "the value can't be read; it is not shown because it is a secret"})
	}
	if joined, ok := err.(interface{ Unwrap() []error }); ok { // Apply joins its errors
		for _, err := range joined.Unwrap() {
			if refused := (*flags.Error)(nil); errors.As(err, &refused) {
				l.r.Add(diag.Diagnostic{Position: flagPosition(refused.Flag), Code: diag.InvalidValue, Message: l.r.Scrub(refused.Err.Error())})
			}
		}
	}
}

// dropOtherMembers does for a flag that changes a union's discriminator what a layer does.
func (l *load) dropOtherMembers(res *Result, before runtime.Object) {
	config := reflect.ValueOf(res.Config)
	for _, set := range res.flagged {
		if _, f := l.Config.Plan.At(set.path); !f.Discriminator || sameAt(l.Config, set.path, before, res.Config) {
			continue
		}
		at, chosen := set.path[:len(set.path)-1], fmt.Sprint(plan.Follow(l.Config.Plan.Get(config, set.path)))
		union, _ := l.Config.Plan.At(at)
		for _, f := range union.Fields {
			path := at.Child(tree.Field(f.Name))
			if f.Member != "" && f.Member != chosen && !slices.ContainsFunc(res.flagged, func(other flagged) bool { return other.path.HasPrefix(path) }) {
				l.Config.Plan.Get(config, path).SetZero()
			}
		}
	}
}

func flagPosition(name string) diag.Position { return diag.Position{File: "--" + name} }

// nameOf returns a path of the component's own version as the file would write it.
func (l *load) nameOf(res *Result, path tree.Path) string {
	if there, ok := l.Config.PathIn(res.Version, path); ok {
		return l.prefix.Child(there...).String()
	}
	return l.prefix.Child(tree.Field(l.Config.Name(path))).String()
}

// noteOverride warns if a flag replaced another value that a file has.
func (l *load) noteOverride(res *Result, flag string, path tree.Path, before runtime.Object) {
	t, _ := l.Config.Plan.At(path)
	was, _ := encode.Value(l.Config.Plan.Get(reflect.ValueOf(before), path), t) // what fails to encode is null
	now, _ := encode.Value(l.Config.Plan.Get(reflect.ValueOf(res.Config), path), t)
	secret := l.Config.Plan.SecretAt(path) || t.HoldsSecret()
	for n := range now.All() {
		if n.IsScalar() && (n.Secret || l.Config.Plan.SecretAt(path)) {
			l.r.AddSecret(n.Text)
		}
	}
	at := res.written(l.Config, path)
	if !at.isSet() || tree.Equal(was, now) {
		return
	}
	name := l.nameOf(res, path)
	d := diag.Diagnostic{Severity: diag.Warning, Code: diag.Overridden, Path: name, Message: fmt.Sprintf("--%s overrides this value of %s", flag, name)}
	if !secret {
		d.Message += " with " + redact.Shorten(tree.Inline(now))
	}
	l.r.AtValue(at.node, d)
}
