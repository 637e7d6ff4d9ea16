// Package engine is the one pipeline from files and flags to a validated
// config. Package loader gives it types; the linter and the editors run it as
// it is, so they can't disagree with a component.
package engine

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/spf13/pflag"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/componentconfig/componentconfig/internal/catalog"
	"github.com/componentconfig/componentconfig/internal/fieldmap"
	"github.com/componentconfig/componentconfig/internal/plan"
	"github.com/componentconfig/componentconfig/internal/tree"
)

// Component is a loader.Spec without its type parameter. The hooks take a config of Config's type.
type Component struct {
	Catalog *catalog.Catalog
	// Config is the version that the component works with.
	Config *catalog.Version

	Flags                        func(*pflag.FlagSet, runtime.Object)
	MergedFlags, DeprecatedFlags []string
	WithoutFile                  func(runtime.Object)
	Complete                     func(runtime.Object) error
	Validate                     func(runtime.Object) field.ErrorList
	Check                        func(runtime.Object, *Checker)
	Live                         []string

	Extensions []string
	Recursive  bool
	// Merge replaces the way that layers combine. It gets the defaulted main
	// file in its version, or nil, and the other layers as JSON.
	Merge func(main runtime.Object, layers [][]byte) (runtime.Object, error)

	Nests []*Nest

	live     []tree.Path // Live in the component's own version
	unparsed func() *Flags
}

// Nest is a field that holds documents of other kinds.
type Nest struct {
	// Path leads to a runtime.RawExtension, or to a map of them by name.
	Path string
	// NameField is the sibling that holds the name, if the field is no map.
	NameField string
	Parts     []*Part

	fields tree.Path // Path in the component's own version
	byName map[string]*Part
}

// Fields returns the nest's path in the component's own version.
func (n *Nest) Fields() tree.Path { return n.fields }

// Named returns the part that has a name or an alias, or nil.
func (n *Nest) Named(name string) *Part { return n.byName[name] }

// Part is a kind that a nest can hold.
type Part struct {
	Name      string
	Aliases   []string
	Component *Component
	// Pins gives the version of a part with no header, by the outer document's version.
	Pins map[string]string
	// Inherits gives the outer field that each of the part's fields takes unless it is set.
	Inherits map[string]string

	inherits []inheritance
}

type inheritance struct{ field, from tree.Path }

// Kind returns the component's kind.
func (c *Component) Kind() *catalog.Kind { return c.Config.Kind }

// Init finds the kind of a config's type, and checks the component's set-up.
func (c *Component) Init(config reflect.Type) (err error) {
	if config.Kind() != reflect.Pointer {
		return fmt.Errorf("the config's type must be a pointer to a struct, and it is %s", config)
	}
	var nested []string
	for _, nest := range c.Nests {
		nested = append(nested, nest.Path)
	}
	c.Catalog.Dedicate(config.Elem(), nested)
	if c.Config, err = c.Catalog.VersionOf(reflect.New(config.Elem()).Interface().(runtime.Object)); err != nil {
		return err
	}
	if c.Extensions == nil {
		c.Extensions = []string{".conf", ".yaml", ".yml", ".json"}
	}
	c.unparsed = sync.OnceValue(func() *Flags {
		bound, _ := c.Bind(pflag.NewFlagSet("", pflag.ContinueOnError)) // what could be bound is enough for hints
		return bound
	})
	for _, text := range c.Live {
		path, liveErr := c.own(strings.TrimPrefix(text, "*"))
		c.live, err = append(c.live, path), errors.Join(err, liveErr)
	}
	for _, nest := range c.Nests {
		err = errors.Join(err, c.initNest(nest))
	}
	return err
}

// Resolve finds a field that is named as the component's own type or any version names it.
func (c *Component) Resolve(text string) (*catalog.Version, tree.Path, bool) {
	if path, ok := fieldmap.Resolve(c.Config.Plan, text); ok {
		return c.Config, path, true
	}
	return c.Kind().Resolve(text)
}

// own returns a field's path in the component's own type.
func (c *Component) own(text string) (tree.Path, error) {
	v, path, ok := c.Resolve(text)
	if path, placed := v.PathIn(c.Config, path); ok && placed {
		return path, nil
	}
	return nil, fmt.Errorf("%s has no field %q", c.Kind().Kind, text)
}

func (c *Component) initNest(nest *Nest) (err error) {
	if nest.fields, err = c.own(nest.Path); err != nil {
		return err
	}
	t, _ := c.Config.Plan.At(nest.fields)
	if t.Item().Go != reflect.TypeFor[runtime.RawExtension]() || (t.Kind == plan.Map) != (nest.NameField == "") {
		return fmt.Errorf("%s must be a map of runtime.RawExtension, or one with a sibling that names it", nest.Path)
	}
	nest.byName = map[string]*Part{}
	kinds := map[string]*Part{}
	for _, part := range nest.Parts {
		for _, name := range slices.Concat([]string{part.Name}, part.Aliases) {
			if other := nest.byName[name]; other != nil {
				err = errors.Join(err, fmt.Errorf("the name %q is registered twice: by %s and by %s", name, other, part))
			}
			nest.byName[name] = part
		}
		kind := part.Component.Kind().String()
		if other := kinds[kind]; other != nil {
			err = errors.Join(err, fmt.Errorf("the kind %s is registered twice: by %s and by %s", kind, other, part))
		}
		kinds[kind] = part
		if partErr := c.initPart(part); partErr != nil {
			err = errors.Join(err, fmt.Errorf("%s: %w", part, partErr))
		}
	}
	return err
}

func (c *Component) initPart(part *Part) error {
	for outer, inner := range part.Pins {
		if _, err := part.Component.Kind().Named(inner); err != nil {
			return fmt.Errorf("the version for %s: %w", outer, err)
		}
	}
	for name, outer := range part.Inherits {
		to, err := part.Component.own(name)
		if err != nil {
			return err
		}
		from, err := c.own(outer)
		if err != nil {
			return err
		}
		toType, _ := part.Component.Config.Plan.At(to)
		if fromType, _ := c.Config.Plan.At(from); toType.Go != fromType.Go {
			return fmt.Errorf("%s is a %s, and can't take %s, which is a %s", name, toType.Go, outer, fromType.Go)
		}
		if c.Config.Plan.SecretAt(from) != part.Component.Config.Plan.SecretAt(to) {
			return fmt.Errorf("%s takes %s, and only one of them is marked as a secret; mark both", name, outer)
		}
		part.inherits = append(part.inherits, inheritance{to, from})
	}
	slices.SortFunc(part.inherits, func(a, b inheritance) int { return strings.Compare(a.field.String(), b.field.String()) })
	return nil
}

// String names the part and the package that it comes from.
func (p *Part) String() string {
	return fmt.Sprintf("%q (%s)", p.Name, p.Component.Config.Plan.Go.PkgPath())
}

// Pin returns the version of a part that has no header. Unless one is named it
// is the oldest, which a new version doesn't change.
func (p *Part) Pin(outer *catalog.Version) *catalog.Version {
	kind := p.Component.Kind()
	if v := kind.Version(p.Pins[outer.GVK.Version]); v != nil {
		return v
	}
	return kind.Versions[len(kind.Versions)-1]
}

// Plans returns the plans of all that the component's files can hold.
func (c *Component) Plans() []*plan.Type {
	plans := c.Kind().Plans()
	for _, nest := range c.Nests {
		for _, part := range nest.Parts {
			plans = append(plans, part.Component.Plans()...)
		}
	}
	return plans
}

// Members returns the parts that always exist, because a map holds them by name.
func (c *Component) Members() (parts []*Part) {
	for _, nest := range c.Nests {
		if nest.NameField == "" {
			parts = append(parts, nest.Parts...)
		}
	}
	return parts
}
