// Package container gives a manager of many controllers one config file, in
// which each controller has a part with a kind and a version of its own.
//
//	generic:
//	  controllers: ["*", "-job"]   # which ones run
//	shared:
//	  resyncPeriod: 30s            # taken by those that share the field
//	controllers:
//	  deployment:
//	    concurrentSyncs: 10
//
// The container's own type has those three fields and names no controller, so
// one from another module plugs in as any other does. A part can also be a
// further document in the file, or a drop-in of the part's own kind.
package container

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

	"github.com/componentconfig/componentconfig/internal/fieldmap"
	"github.com/componentconfig/componentconfig/internal/plan"
	"github.com/componentconfig/componentconfig/loader"
)

// The paths of a container's fields.
const (
	switchesPath = "generic.controllers"
	partsPath    = "controllers"
	sharedPath   = "shared."
)

// Controller registers a controller whose config is a T. To run it as a binary
// of its own, load with its Spec and call its Run.
type Controller[T runtime.Object] struct {
	Name string
	// Aliases are older names, which still work.
	Aliases []string
	Spec    loader.Spec[T]
	// OffByDefault leaves it out of "*".
	OffByDefault bool
	// Pins gives the version of a part with no header, by the container's
	// version. The default is the oldest, so a new version changes no old file.
	Pins map[string]string
	// Shared lists the fields that take the value of the same field under "shared", unless the part sets them.
	Shared []string
	// Run runs the controller until the context ends.
	Run func(context.Context, T) error
}

// Registration is a [Controller] of any type.
type Registration interface{ member() member }

type member struct {
	loader.Part
	off bool
	run func(context.Context, runtime.Object) error
}

func (c Controller[T]) member() member {
	m := member{Part: loader.Part{Name: c.Name, Aliases: c.Aliases, Spec: c.Spec, Pins: c.Pins, Inherits: map[string]string{}}, off: c.OffByDefault}
	for _, path := range c.Shared {
		m.Inherits[path] = sharedPath + path
	}
	if c.Run != nil {
		m.run = func(ctx context.Context, config runtime.Object) error { return c.Run(ctx, config.(T)) }
	}
	return m
}

// Container is a config of type T, and the controllers that have parts in it.
// T needs a []string at generic.controllers, and a map[string]runtime.RawExtension at controllers.
type Container[T runtime.Object] struct {
	spec    loader.Spec[T]
	members []member
	// names gives the controller that a name or an alias stands for.
	names map[string]string
}

// New joins a container's own spec with its controllers. The spec's Validate
// sees the loaded parts, so it can hold rules that span them.
func New[T runtime.Object](spec loader.Spec[T], controllers ...Registration) *Container[T] {
	c := &Container[T]{spec: spec, names: map[string]string{}}
	for _, controller := range controllers {
		m := controller.member()
		c.members = append(c.members, m)
		for _, name := range append([]string{m.Name}, m.Aliases...) {
			c.names[name] = m.Name
		}
	}
	return c
}

// Spec returns the spec to load with. A name, a kind or a flag that is registered twice is an error of loader.New.
func (c *Container[T]) Spec() loader.Spec[T] {
	spec, nested := c.spec, loader.Nested{Path: partsPath}
	for _, m := range c.members {
		nested.Parts = append(nested.Parts, m.Part)
	}
	spec.Nested = append(slices.Clip(spec.Nested), nested)
	spec.Flags = func(fs *pflag.FlagSet, config T) {
		if c.spec.Flags != nil {
			c.spec.Flags(fs, config)
		}
		if list, ok := field[[]string](config, switchesPath); ok && fs.Lookup("controllers") == nil {
			fs.StringSliceVar(list, "controllers", *list, c.usage())
		}
	}
	spec.Check = func(config T, checker *loader.Checker) {
		if c.check(config, checker); c.spec.Check != nil {
			c.spec.Check(config, checker)
		}
	}
	return spec
}

func (c *Container[T]) usage() string {
	var names []string
	for _, m := range c.members {
		if names = append(names, m.Name); m.off {
			names[len(names)-1] += " (off by default)"
		}
	}
	return `the controllers to run: "*" for all that are on by default, "name" for one, "-name" to leave one out. They are ` + strings.Join(names, ", ")
}

// field returns the address of one of a container's own fields.
func field[F any](config runtime.Object, name string) (*F, bool) {
	t := plan.For(reflect.TypeOf(config))
	path, ok := fieldmap.Resolve(t, name)
	v := t.Get(reflect.ValueOf(config), path)
	if !ok || !v.IsValid() {
		return new(F), false
	}
	if address, ok := v.Addr().Interface().(*F); ok {
		return address, true
	}
	return new(F), false
}

func parts(config runtime.Object) map[string]runtime.RawExtension {
	byName, _ := field[map[string]runtime.RawExtension](config, partsPath)
	return *byName
}

// Get returns the part of a loaded container that has type P. It is nil only if no such controller is registered.
func Get[P runtime.Object](config runtime.Object) (part P) {
	for _, slot := range parts(config) {
		if part, ok := slot.Object.(P); ok {
			return part
		}
	}
	return part
}

// Run runs the controllers that are on, each with its part, until the context
// ends or one fails. It returns once all have stopped.
func (c *Container[T]) Run(ctx context.Context, config T) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	var running sync.WaitGroup
	on, errs := c.switches(config), make([]error, len(c.members))
	for i, m := range c.members {
		if on.runs(m) && m.run != nil {
			running.Go(func() {
				if err := m.run(ctx, parts(config)[m.Name].Object); err != nil && (ctx.Err() == nil || !errors.Is(err, ctx.Err())) {
					errs[i] = fmt.Errorf("%s: %w", m.Name, err)
					stop()
				}
			})
		}
	}
	<-ctx.Done()
	running.Wait()
	return errors.Join(errs...)
}
