package check

import (
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/componentconfig/componentconfig/edit"
	"github.com/componentconfig/componentconfig/gates"
	"github.com/componentconfig/componentconfig/loader"
)

// Suite is all that a check knows. Only Kinds is required.
type Suite struct {
	Kinds []Kind
	// Unchecked lists kinds that share a group with one of Kinds, and are skipped.
	Unchecked []schema.GroupKind
	// Releases are those of Kubernetes that the kinds have specs for, such as "1.37", the newest last.
	Releases []string

	// Finders are asked in order, and before the built-in ones for a List, a ConfigMap and /configz.
	Finders []Finder
	Rules   []Rule
	// Boot finds the components that a machine starts, for [Workspace.CheckRoot]. It may be nil.
	Boot func(*Machine)
	// Codes describes the codes that finders and specs report, beyond those of package diag. A rule describes its own.
	Codes []Code
}

// Kind is a kind of config, and needs only a Spec. For a program that has only flags, it needs a Name and a CommandLine instead.
type Kind struct {
	// Spec returns the spec for one of the suite's Releases.
	Spec func(release string) loader.AnySpec
	// CommandLine returns the program's flags in one of those. Without it, the flags are the ones that the spec binds.
	CommandLine func(release string) CommandLine
	// Windows is nil unless the component differs there.
	Windows *Windows
	// Name is a short name for the command line.
	Name string
	// GroupKind lets the spec stay unbuilt until a document needs it. Leave it
	// out for a container, whose parts are only known from its spec.
	GroupKind schema.GroupKind
	// Configz is the name under which /configz serves it without a header.
	Configz string
	// ConfigzMoves is for a component whose /configz serves its internal type. It gives, by the path of each value
	// that a file has elsewhere, the path there. Both are written with Go's names. It may be nil.
	ConfigzMoves func(served Value) map[string]string
	// Folder says that the component can read all the files of a folder as one config.
	Folder bool
	// Retired lists the removed versions that migrate can rescue.
	Retired []edit.Retired
	// Security says that all of the kind bears on security, as an audit policy does.
	// A fix that changes its effect is then held back.
	Security bool
	// Example keeps the kind out of hints and guesses, unless a document names its group.
	Example bool
	// Follow is shown each setup of the kind, and adds to a layer's document the setups of the configs
	// that this one holds, or names by a path. See [Value.ReadFile]. Those add to a report's
	// diagnostics, and not to its results. It may be nil.
	Follow func(Setup)
	// Gates returns the feature gates as a result's setup has them, or the zero value if they aren't known.
	// An upgrade asks for them, also with a result that has only a Target, for the defaults. It may be nil.
	Gates func(*Result) gates.State
	// Reader is for a kind that takes its feature gates from a program's command line. That program's kind needs Gates.
	Reader Reader
	// FlagDefaults returns, by name, the defaults of the flags that set no field and that matter to a result.
	// An upgrade compares them. It may be nil.
	FlagDefaults func(*Result) map[string]string
	// IsIdle reports whether a flag does nothing in a release, so that an upgrade can remove it. It may be nil.
	IsIdle func(release string, flag Flag) bool
}

// KindOf returns the kind of a spec that is the same in every release.
func KindOf(spec loader.AnySpec) Kind {
	return Kind{Spec: func(string) loader.AnySpec { return spec }}
}
