package loader

import (
	"errors"
	"fmt"
	"reflect"

	"github.com/spf13/pflag"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/componentconfig/componentconfig/codecs"
	"github.com/componentconfig/componentconfig/internal/catalog"
	"github.com/componentconfig/componentconfig/internal/engine"
)

// Spec describes a component's config. T is a pointer to the type that the
// component works with: the internal one, or any version if there is none.
// Only Scheme is required.
type Spec[T runtime.Object] struct {
	// Scheme holds the kind's versions, with their defaults and conversions.
	Scheme *runtime.Scheme
	// Codecs sets which versions are lenient, the limits, and marks on fields.
	Codecs codecs.Options

	// Flags binds flags to a config. It is the binder that the component already has.
	Flags func(*pflag.FlagSet, T)
	// MergedFlags names the flags that add to a map by key. Others replace their field.
	MergedFlags []string
	// DeprecatedFlags names the flags that warn, and point to their field.
	DeprecatedFlags []string
	// WithoutFile sets the older defaults that apply when there is no main file.
	WithoutFile func(T)

	// Complete derives values once files and flags have had their say.
	Complete func(T) error
	// Validate returns what stops the component from starting. Its paths may be any version's.
	Validate func(T) field.ErrorList
	// Check is for findings that a field.Error can't express, warnings above all.
	Check func(T, *Checker)

	// Live lists the fields that may change while the component runs, for [Loader.Watch].
	// A path covers all that is under it, and "*" covers everything.
	Live []string

	DropIns DropIns
	// Nested lists the fields that hold documents of other kinds. See also package container.
	Nested []Nested
}

// DropIns says how the drop-in folder is read. The zero value is the default.
type DropIns struct {
	// Extensions are those of the files that are read: by default .conf, .yaml, .yml and .json.
	Extensions []string
	// Recursive reads as the Kubernetes kubelet does: subfolders and hidden files too.
	Recursive bool
	// Merge replaces the way that layers combine, for a component that has to
	// keep the kubelet's. It gets the defaulted main file in its own version, or
	// nil, and each later layer as JSON. It returns the defaulted whole. In those
	// layers keys then match in any letter case, a duplicate key is an error, and
	// relative paths stay as written.
	Merge func(main runtime.Object, layers [][]byte) (runtime.Object, error)
}

// Nested is a field that holds documents of other kinds. Each is loaded by its
// own spec, under its own version's policy, and stored as the Object of its
// runtime.RawExtension.
type Nested struct {
	// Path leads to a map of runtime.RawExtension by name, in which every part
	// exists, or to a single one that has a NameField.
	Path string
	// NameField is the sibling whose value names the part. A name that is no part's is left as it is.
	NameField string
	Parts     []Part
}

// Part is a kind of nested document.
type Part struct {
	Name string
	// Aliases are older names.
	Aliases []string
	Spec    AnySpec
	// Pins gives the part's version where it has no header, by the outer
	// document's version. The default is the part's oldest version.
	Pins map[string]string
	// Inherits gives, by the path of a field of the part, the outer field whose value it takes unless it is set.
	Inherits map[string]string
}

// AnySpec is a [Spec] of any type. Packages lint, edit and configtest take one.
type AnySpec interface {
	// Compile is for this module's own packages.
	Compile() (*engine.Component, error)
}

// Compile implements [AnySpec].
func (s Spec[T]) Compile() (*engine.Component, error) {
	if s.Scheme == nil {
		return nil, errors.New("the spec has no scheme")
	}
	c := &engine.Component{
		Catalog:     (*catalog.Catalog)(codecs.NewFactory(s.Scheme, s.Codecs)),
		MergedFlags: s.MergedFlags, DeprecatedFlags: s.DeprecatedFlags, Live: s.Live,
		Extensions: s.DropIns.Extensions, Recursive: s.DropIns.Recursive, Merge: s.DropIns.Merge,
	}
	if s.Flags != nil {
		c.Flags = func(fs *pflag.FlagSet, config runtime.Object) { s.Flags(fs, config.(T)) }
	}
	if s.WithoutFile != nil {
		c.WithoutFile = func(config runtime.Object) { s.WithoutFile(config.(T)) }
	}
	if s.Complete != nil {
		c.Complete = func(config runtime.Object) error { return s.Complete(config.(T)) }
	}
	if s.Validate != nil {
		c.Validate = func(config runtime.Object) field.ErrorList { return s.Validate(config.(T)) }
	}
	if s.Check != nil {
		c.Check = func(config runtime.Object, checker *engine.Checker) { s.Check(config.(T), &Checker{checker}) }
	}
	for _, nested := range s.Nested {
		nest := &engine.Nest{Path: nested.Path, NameField: nested.NameField}
		for _, part := range nested.Parts {
			inner, err := part.Spec.Compile()
			if err != nil {
				return nil, fmt.Errorf("%s: %w", part.Name, err)
			}
			nest.Parts = append(nest.Parts, &engine.Part{Name: part.Name, Aliases: part.Aliases, Component: inner, Pins: part.Pins, Inherits: part.Inherits})
		}
		c.Nests = append(c.Nests, nest)
	}
	if err := c.Init(reflect.TypeFor[T]()); err != nil {
		return nil, err
	}
	return c, nil
}
