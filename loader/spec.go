package loader

import (
	"github.com/spf13/pflag"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/componentconfig/componentconfig/codecs"
	"github.com/componentconfig/componentconfig/gates"
)

// Spec describes a component's config. T is a pointer to the type that the
// component works with: the internal one, or any version if there is none.
// Only Scheme is required.
type Spec[T runtime.Object] struct {
	// Scheme holds the kind's versions, with their defaults and conversions.
	Scheme *runtime.Scheme
	// Codecs sets which versions are lenient, the limits, and marks on fields.
	Codecs codecs.Options

	// AllowEmpty takes a file with nothing in it, or only comments, as one that sets nothing.
	// A reload still refuses a file that has become empty, since that is how a write in place begins.
	AllowEmpty bool
	// AnyAPIVersion is for a component that looks only at the kind of its main file. One
	// with an apiVersion that isn't served is then read as the newest, with a warning.
	AnyAPIVersion bool
	// AnyKeyCase is for a component that reads its one file with encoding/json's rule for keys.
	// A key in another letter case than its field's is then applied, with a warning.
	AnyKeyCase bool

	// FileFlags binds the flags that name the config's files, in place of --config, --config-dir
	// and --instance-config. A source that it doesn't bind has no flag.
	FileFlags func(*pflag.FlagSet, *Sources)
	// Flags binds flags to a config. It is the binder that the component already has.
	Flags func(*pflag.FlagSet, T)
	// MergedFlags names the flags that add to a map by key. Others replace their field.
	MergedFlags []string
	// DeprecatedFlags names the flags that warn, and point to their field.
	DeprecatedFlags []string
	// WithoutFile sets the older defaults that apply when there is no main file.
	WithoutFile func(T)

	// Gates names the component's feature gates. The loader then judges the config's featureGates and the fields that
	// need a gate, and binds --feature-gates. A part that has none shares those of the config around it.
	Gates gates.Spec

	// Complete derives values once files and flags have had their say.
	Complete func(T) error
	// Validate returns what stops the component from starting. Its paths may be any version's.
	Validate func(T) field.ErrorList
	// ValidateError is Validate for a function that returns an error: a plain one, an aggregate or the result
	// of errors.Join. Each field.Error in it is put on its line, and each other error at the start of the config.
	ValidateError func(T) error
	// Check is for findings that a field.Error can't express, warnings above all.
	Check func(T, *Checker)

	// Live lists the fields that may change while the component runs, for [Loader.Watch].
	// A path covers all that is under it, and "*" covers everything.
	Live []string

	// CrossFields lists the fields that the rules which span fields read, whether in Validate or in Check.
	// In a drop-in that it sees alone, "config-lint --fix" then mends the others, and a forced apply
	// takes them over from many owners in one go. If it is nil, any field may be one.
	CrossFields []string

	DropIns DropIns
	// Nested lists the fields that hold documents of other kinds. See also package container.
	Nested []Nested

	// Docs describes the fields for "explain", schemas and editors, where the types' doc comments don't.
	// No load and no check calls it.
	Docs func() Docs

	// Err lets a function that builds a spec fail. [New] and every other user of the spec return it.
	Err error
}

// DropIns says how the drop-in folder is read. The zero value is the default.
type DropIns struct {
	// None says that the component reads no folder of drop-ins.
	None bool
	// Extensions are those of the files that are read: by default .conf, .yaml, .yml and .json.
	Extensions []string
	// Recursive reads as the Kubernetes kubelet does: subfolders and hidden files too.
	Recursive bool
	// AnyAPIVersion is [Spec.AnyAPIVersion] for drop-ins.
	AnyAPIVersion bool
	// Merge replaces the way that layers combine, for a component that has to
	// keep the kubelet's. It gets the defaulted main file in its own version, or
	// nil, and each later layer as JSON. It returns the defaulted whole. In those
	// layers keys then match in any letter case, a duplicate key is an error, and
	// relative paths stay as written.
	Merge func(main runtime.Object, layers [][]byte) (runtime.Object, error)
}

// Nested is a field that holds documents of other kinds. Each is loaded by its
// own spec, under its own version's policy, and stored as the Object of its
// runtime.RawExtension, or in the field itself if that is a runtime.Object.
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
