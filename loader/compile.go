package loader

import (
	"errors"
	"fmt"
	"reflect"

	"github.com/spf13/pflag"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/componentconfig/componentconfig/codecs"
	"github.com/componentconfig/componentconfig/internal/catalog"
	"github.com/componentconfig/componentconfig/internal/component"
	"github.com/componentconfig/componentconfig/internal/source"
)

// AnySpec is a [Spec] of any type. Packages check, lint, edit and configtest take one.
type AnySpec interface {
	// Compile returns the spec ready for use, or its mistakes.
	Compile() (*Compiled, error)
}

// Compiled is a spec that has been found sound. It is an [AnySpec] itself, which saves compiling it again.
type Compiled struct{ handle }

type handle = component.Handle

// Compile implements [AnySpec].
func (c *Compiled) Compile() (*Compiled, error) { return c, nil }

// Members returns the specs of the parts that a container always has.
func (c *Compiled) Members() []*Compiled {
	var members []*Compiled
	for _, part := range component.Of(c).Members() {
		members = append(members, &Compiled{handle: component.HandleOf(part.Component)})
	}
	return members
}

// Compile implements [AnySpec].
func (s Spec[T]) Compile() (*Compiled, error) { return s.compile(reflect.TypeFor[T]()) }

// compile takes the config's type, which T doesn't tell if it is an interface.
func (s Spec[T]) compile(config reflect.Type) (*Compiled, error) {
	if s.Err != nil {
		return nil, s.Err
	}
	if s.Scheme == nil {
		return nil, errors.New("the spec has no scheme")
	}
	if err := s.Gates.Validate(); err != nil {
		return nil, err
	}
	nests, err := compileNests(s.Nested)
	if err != nil {
		return nil, err
	}
	c := &component.Component{
		Catalog:         catalog.Of(codecs.NewFactory(s.Scheme, s.Codecs)),
		MergedFlags:     s.MergedFlags,
		DeprecatedFlags: s.DeprecatedFlags,
		Gates:           compileGates(s.Gates),
		Live:            s.Live,
		CrossFields:     s.CrossFields,
		FileFlags:       untypedFileFlags(s.fileFlags()),
		AllowEmpty:      s.AllowEmpty,
		Folder:          s.DropIns.folder(),
		Merge:           s.DropIns.Merge,
		Nests:           nests,
		Docs:            compileDocs(s.Docs),

		AnyMainVersion:   s.AnyAPIVersion,
		AnyDropInVersion: s.DropIns.AnyAPIVersion,
		AnyKeyCase:       s.AnyKeyCase,
	}
	s.addHooks(c)
	if err := c.Init(config); err != nil {
		return nil, err
	}
	return &Compiled{handle: component.HandleOf(c)}, nil
}

// addHooks gives a component the spec's functions, for configs of any type.
func (s Spec[T]) addHooks(c *component.Component) {
	if s.Flags != nil {
		c.Flags = func(fs *pflag.FlagSet, config runtime.Object) { s.Flags(fs, config.(T)) }
	}
	if s.WithoutFile != nil {
		c.WithoutFile = func(config runtime.Object) { s.WithoutFile(config.(T)) }
	}
	if s.Complete != nil {
		c.Complete = func(config runtime.Object) error { return s.Complete(config.(T)) }
	}
	if s.Validate != nil || s.ValidateError != nil || s.Check != nil {
		c.Check = func(config runtime.Object, findings component.Findings) {
			s.validate(config.(T), &Checker{findings: findings})
		}
	}
}

func (s Spec[T]) validate(config T, checker *Checker) {
	if s.Validate != nil {
		checker.Refuse(s.Validate(config)...)
	}
	if s.ValidateError != nil {
		checker.RefuseError(s.ValidateError(config))
	}
	if s.Check != nil {
		s.Check(config, checker)
	}
}

func (d DropIns) folder() source.Folder {
	switch {
	case d.None:
		return source.Folder{}
	case d.Extensions == nil:
		return source.Folder{Extensions: []string{".conf", ".yaml", ".yml", ".json"}, Recursive: d.Recursive}
	}
	return source.Folder{Extensions: d.Extensions, Recursive: d.Recursive}
}

func compileNests(all []Nested) ([]*component.Nest, error) {
	var nests []*component.Nest
	for _, nested := range all {
		nest := &component.Nest{Path: nested.Path, NameField: nested.NameField}
		for _, part := range nested.Parts {
			if part.Spec == nil {
				return nil, fmt.Errorf("the part %q has no spec", part.Name)
			}
			inner, err := component.Compile(part.Spec)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", part.Name, err)
			}
			nest.Parts = append(nest.Parts, &component.Part{
				Name:      part.Name,
				Aliases:   part.Aliases,
				Component: inner,
				Pins:      part.Pins,
				Inherits:  part.Inherits,
			})
		}
		nests = append(nests, nest)
	}
	return nests, nil
}
