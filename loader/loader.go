// Package loader gives a component its config: files, layers and flags in, a
// validated config and its origins out.
//
// Precedence, lowest first: defaults, --config, --config-dir in lexical order,
// --instance-config, and the flags that were typed. Files are merged before
// defaulting, and each is checked under its own version's policy.
package loader

import (
	"context"
	"io/fs"
	"slices"

	"github.com/spf13/pflag"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/componentconfig/componentconfig/internal/component"
	"github.com/componentconfig/componentconfig/internal/pipeline"
	"github.com/componentconfig/componentconfig/internal/source"
)

// Loader loads configs of type T. Once it is set up it is safe for concurrent use.
type Loader[T runtime.Object] struct {
	// Sources is filled in by the flags of AddFlags, or can be set directly.
	Sources Sources

	component *component.Component
	fileFlags func(*pflag.FlagSet, *Sources)
	flags     *component.Flags
	flagsErr  error
}

// Sources says where a config's layers are. With none, the config is its defaults and flags.
type Sources struct {
	// Config is the main file, ConfigDir the folder of drop-ins, and InstanceConfig the file for this one instance.
	Config, ConfigDir, InstanceConfig string
	// FS holds those paths. The default is the machine's own files.
	FS fs.FS
	// Documents are layers held in memory. They come after the drop-ins, except
	// that the first is the main file if there is no Config.
	Documents []Document
}

// Document is a layer held in memory. Its relative paths stay as they are.
type Document struct {
	// Name stands for it in diagnostics and origins.
	Name string
	Data []byte
}

// New returns a loader, or the mistakes in a spec.
func New[T runtime.Object](spec Spec[T]) (*Loader[T], error) {
	c, err := component.Compile(spec)
	if err != nil {
		return nil, err
	}
	// Two parts may have a flag of the same name, which is best found now.
	if len(c.Members()) > 0 {
		if _, err := c.Bind(pflag.NewFlagSet("", pflag.ContinueOnError)); err != nil {
			return nil, err
		}
	}
	return &Loader[T]{component: c, fileFlags: spec.fileFlags()}, nil
}

// LoadFile loads one file, for a component that has no flags. The errors are those of [New] and [Loader.Load].
// With an empty name the config is its defaults, as Scheme.Default gives them: with no apiVersion and kind.
func LoadFile[T runtime.Object](spec Spec[T], name string) (*Result[T], error) {
	res, err := loadOnce(spec, Sources{Config: name})
	if err == nil && name == "" {
		res.Config.GetObjectKind().SetGroupVersionKind(schema.GroupVersionKind{})
	}
	return res, err
}

// LoadData is [LoadFile] for a file that is in memory. The name stands for it in diagnostics and origins.
func LoadData[T runtime.Object](spec Spec[T], name string, data []byte) (*Result[T], error) {
	return loadOnce(spec, Sources{Documents: []Document{{Name: name, Data: data}}})
}

func loadOnce[T runtime.Object](spec Spec[T], sources Sources) (*Result[T], error) {
	l, err := New(spec)
	if err != nil {
		return nil, err
	}
	l.Sources = sources
	return l.Load(context.Background())
}

// AddFlags adds to fs the component's own flags, and those that name its files: --config, --config-dir and
// --instance-config, unless [Spec.FileFlags] has others. If a name is taken already, Load returns the error.
func (l *Loader[T]) AddFlags(fs *pflag.FlagSet) {
	l.flagsErr = addFileFlags(fs, l.fileFlags, &l.Sources)
	if l.flagsErr == nil {
		l.flags, l.flagsErr = l.component.Bind(fs)
	}
}

// Load reads, merges, defaults, converts and validates the config.
//
// If the config is refused, the error is a diag.List with all its errors and
// warnings, and errors.Is and errors.As reach the component's own errors in it.
// If a file can't be read, it is the file system's error.
func (l *Loader[T]) Load(ctx context.Context) (*Result[T], error) {
	snapshot, err := l.read(ctx)
	if err != nil {
		return nil, err
	}
	return l.load(snapshot)
}

func (l *Loader[T]) read(ctx context.Context) (source.Snapshot, error) {
	if l.flagsErr != nil {
		return source.Snapshot{}, l.flagsErr
	}
	s := l.Sources
	paths := source.Paths{Config: s.Config, ConfigDir: s.ConfigDir, InstanceConfig: s.InstanceConfig, FS: s.FS}
	snapshot, err := l.component.Read(ctx, paths)
	for i, doc := range s.Documents {
		text := source.Text{Role: source.DropIn, Name: doc.Name, Data: doc.Data}
		if i == 0 && s.Config == "" {
			text.Role = source.Main
		}
		snapshot.Texts = append(snapshot.Texts, text)
	}
	slices.SortStableFunc(snapshot.Texts, func(a, b source.Text) int { return int(a.Role) - int(b.Role) })
	return snapshot, err
}

func (l *Loader[T]) load(snapshot source.Snapshot) (*Result[T], error) {
	in := pipeline.Parse(l.component, snapshot)
	in.Flags = l.flags
	res, faults := pipeline.Load(l.component, in)
	if faults.HasErrors() {
		return nil, faults
	}
	return &Result[T]{
		Config:     res.Config.(T),
		Gates:      publicState(res.Gates),
		Warnings:   faults,
		loaded:     res,
		emptyFiles: emptyFiles(in),
	}, nil
}
