package check

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/internal/cmdline"
	"github.com/componentconfig/componentconfig/loader"
)

// CommandLine describes all the flags of a program in one release. Those that its spec binds also reach its config.
type CommandLine struct {
	// Flags holds them by their names, which have no dashes in front.
	Flags map[string]FlagSpec
	// Explain says what is known of a name that is no flag, such as "it was removed in 1.24". It sets Message, Hint
	// and Suggestion, or nothing if it knows nothing. It may be nil.
	Explain func(name string) diag.Diagnostic
	// Check judges the flags, once their names and types have been checked. It may be nil.
	Check func(*FlagPass)
	// Docs describes the flags for "explain" and editors. No check calls it. It may be nil.
	Docs func() CommandDocs
}

// FlagSpec describes one flag. The zero value is a flag that takes any text.
type FlagSpec struct {
	// Shorthand is its one-letter name, and NoValue what it means with no value. Without that it takes the next word.
	Shorthand, NoValue string
	// Parse returns an error for a value that the program can't read.
	Parse func(value string) error
	// Adds says that each use adds to the earlier ones. Otherwise the last one wins.
	Adds bool
	// IgnoredWithFile says that the flag has no effect once the program has a --config.
	IgnoredWithFile bool
	// Files returns the files that a value names, if the program must be able to read them to start.
	Files func(value string) []string
}

func (c CommandLine) program(hasFile bool) cmdline.Program {
	definitions := make(map[string]cmdline.Definition, len(c.Flags))
	for name, spec := range c.Flags {
		definitions[name] = cmdline.Definition(spec)
	}
	return cmdline.Program{Flags: definitions, Explain: c.Explain, HasFile: hasFile}
}

// HasConfig reports whether the kind has a config file. If not, it is only a command line.
func (k Kind) HasConfig() bool { return k.Spec != nil }

// specIn returns the kind's spec. A kind that is only flags gets one with no fields, and so takes the same way as any other.
func (k Kind) specIn(release string) loader.AnySpec {
	if k.HasConfig() {
		return k.Spec(release)
	}
	scheme := runtime.NewScheme()
	scheme.AddKnownTypeWithName(schema.GroupVersionKind{Group: "config-lint", Version: "v1", Kind: "Flags"}, new(noConfig))
	return loader.Spec[*noConfig]{Scheme: scheme, DropIns: loader.DropIns{None: true}}
}

type noConfig struct {
	metav1.TypeMeta `json:",inline"`
}

// DeepCopyObject implements runtime.Object.
func (c *noConfig) DeepCopyObject() runtime.Object { return &noConfig{TypeMeta: c.TypeMeta} }
