// Package component holds what an author declares about a config: its kind, its
// hooks, its flags and its parts. It is a loader.Spec without the type parameter.
// It loads nothing: package pipeline does.
package component

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/spf13/pflag"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/componentconfig/componentconfig/internal/catalog"
	"github.com/componentconfig/componentconfig/internal/fieldmap"
	"github.com/componentconfig/componentconfig/internal/plan"
	"github.com/componentconfig/componentconfig/internal/source"
	"github.com/componentconfig/componentconfig/internal/tree"
)

// Component describes one kind of config. Fill in its fields, and then call Init.
// Each hook may be nil, and takes a config of Config's type.
type Component struct {
	Catalog *catalog.Catalog
	// Config is the version that the component works with. Init sets it.
	Config *catalog.Version

	Flags                        func(*pflag.FlagSet, runtime.Object)
	MergedFlags, DeprecatedFlags []string
	WithoutFile                  func(runtime.Object)
	Complete                     func(runtime.Object) error
	// Check is the whole of the component's validation.
	Check func(runtime.Object, Findings)
	// Gates is nil for a component that has no feature gates.
	Gates *Gates
	// Live lists the fields that may change while it runs.
	Live []string
	// CrossFields lists the fields that its rules spanning fields read. Nil means that they aren't known.
	CrossFields []string

	// FileFlags adds the flags that name the config's files. Its result returns what those then hold.
	FileFlags func(*pflag.FlagSet) func() source.Paths
	// AllowEmpty says that an empty file is one that sets nothing.
	AllowEmpty bool
	// AnyMainVersion and AnyDropInVersion say that it doesn't look at the apiVersion of such a file.
	AnyMainVersion, AnyDropInVersion bool
	// AnyKeyCase says that it matches keys in any letter case.
	AnyKeyCase bool

	Folder source.Folder
	// Merge replaces the way that layers combine. It gets the defaulted main
	// file in its version, or nil, and the other layers as JSON.
	Merge func(main runtime.Object, layers [][]byte) (runtime.Object, error)

	Nests []*Nest
	// Docs is for package describe alone.
	Docs func() Docs

	// live and crossFields are Live and CrossFields in the component's own version.
	live, crossFields []tree.Path
	// untyped is a binding of the flags that no command line has touched.
	untyped func() *Binding
}

// Init finds the kind of a config's type, and checks the component's set-up.
func (c *Component) Init(config reflect.Type) error {
	if config.Kind() != reflect.Pointer {
		return fmt.Errorf("the config's type must be a pointer to a struct, and it is %s", config)
	}
	var nestedPaths []string
	for _, nest := range c.Nests {
		nestedPaths = append(nestedPaths, nest.Path)
	}
	c.Catalog.Dedicate(config.Elem(), nestedPaths)

	version, err := c.Catalog.VersionOf(reflect.New(config.Elem()).Interface().(runtime.Object))
	if err != nil {
		return err
	}
	c.Config = version
	c.untyped = sync.OnceValue(func() *Binding {
		flags, _ := c.Bind(pflag.NewFlagSet("", pflag.ContinueOnError)) // what could be bound is enough for hints
		return flags.Of(c)
	})

	var liveErr, crossErr error
	c.live, liveErr = c.ownPaths(c.Live)
	c.crossFields, crossErr = c.ownPaths(c.CrossFields)
	errs := []error{liveErr, crossErr, c.initGates()}
	for _, nest := range c.Nests {
		errs = append(errs, c.initNest(nest))
	}
	return errors.Join(errs...)
}

// Kind returns the component's kind.
func (c *Component) Kind() *catalog.Kind { return c.Config.Kind }

// Read reads a config's files as the component does.
func (c *Component) Read(ctx context.Context, paths source.Paths) (source.Snapshot, error) {
	if paths.ConfigDir != "" && !c.HasDropIns() {
		return source.Snapshot{}, fmt.Errorf("a %s is one file, and has no folder of drop-ins", c.Kind().Kind)
	}
	return source.Read(ctx, paths, c.Folder, c.Catalog.Limits())
}

// HasDropIns reports whether the component reads a folder of drop-ins.
func (c *Component) HasDropIns() bool { return len(c.Folder.Extensions) > 0 }

// Resolve finds a field that is named as the component's own type or any version names it.
func (c *Component) Resolve(text string) (*catalog.Version, tree.Path, bool) {
	if path, ok := fieldmap.Resolve(c.Config.Plan, text); ok {
		return c.Config, path, true
	}
	return c.Kind().Resolve(text)
}

// IsLive reports whether the value at a path of the component's own version may change while it runs.
func (c *Component) IsLive(path tree.Path) bool { return covers(c.live, path) }

// MayBeCrossField reports whether a rule that spans fields may read the value at
// a path of the component's own version. Unless the author has listed them, any rule may.
func (c *Component) MayBeCrossField(path tree.Path) bool {
	if c.gatesRead(path) {
		return true
	}
	if c.CrossFields == nil {
		return c.Check != nil || c.Complete != nil
	}
	return overlaps(c.crossFields, path)
}

// overlaps reports whether a path is at, under or above one of some fields.
func overlaps(fields []tree.Path, path tree.Path) bool {
	holdsOne := slices.ContainsFunc(fields, func(field tree.Path) bool { return field.HasPrefix(path.Fields()) })
	return holdsOne || covers(fields, path)
}

// covers reports whether a path is at or under one of some fields, which may leave out their keys and indexes.
func covers(fields []tree.Path, path tree.Path) bool {
	return slices.ContainsFunc(fields, func(field tree.Path) bool {
		return path.HasPrefix(field) || path.Fields().HasPrefix(field)
	})
}

// Plans returns the plans of all that the component's files can hold.
func (c *Component) Plans() []*plan.Type {
	plans := c.Kind().Plans()
	if slices.ContainsFunc(c.Kind().Versions, (*catalog.Version).DecodesNested) {
		plans = append(plans, c.Catalog.Plans()...)
	}
	for _, nest := range c.Nests {
		for _, part := range nest.Parts {
			plans = append(plans, part.Component.Plans()...)
		}
	}
	return plans
}

// ownPath returns a field's path in the component's own type.
func (c *Component) ownPath(text string) (tree.Path, error) {
	version, path, found := c.Resolve(text)
	own, placed := version.PathIn(c.Config, path)
	if !found || !placed {
		return nil, fmt.Errorf("%s has no field %q", c.Kind().Kind, text)
	}
	return own, nil
}

// ownPaths is ownPath for a list, in which "*" is the whole config.
func (c *Component) ownPaths(texts []string) ([]tree.Path, error) {
	var paths []tree.Path
	var errs []error
	for _, text := range texts {
		path, err := c.ownPath(strings.TrimPrefix(text, "*"))
		paths = append(paths, path)
		errs = append(errs, err)
	}
	return paths, errors.Join(errs...)
}
