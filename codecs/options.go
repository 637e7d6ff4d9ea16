package codecs

import (
	"github.com/componentconfig/componentconfig/internal/catalog"
	"github.com/componentconfig/componentconfig/internal/plan"
	"github.com/componentconfig/componentconfig/internal/tree"
)

// Options is what a component decides beyond its scheme. The zero value is the default.
type Options struct {
	// Lenient names the versions in which an unknown or duplicate field is a
	// warning and not an error, each as "v1" or as "group/v1". The default is
	// v1beta1 alone. An empty list that isn't nil means none.
	Lenient []string
	// Strict makes every version strict, whatever Lenient says.
	Strict bool
	// AssumeVersion is the version of a file that has no header. By default such a file is refused.
	AssumeVersion string
	// Unserved is advice for files of a version that the scheme lacks, by
	// "group/version" or by "group/version/Kind".
	Unserved map[string]string
	// Fields says, by kind, what the types' tags don't.
	Fields map[string]Fields
	Limits Limits
}

// Limits bound what a file may cost. A zero means the default.
type Limits struct {
	// FileBytes is 16 MiB by default.
	FileBytes int
	// Depth is how deep values may nest, 100 levels by default.
	Depth int
	// AliasBytes is what YAML aliases may expand to, 16 MiB by default. A value counts as its text plus 64.
	AliasBytes int
	// Values is how many documents, entries of maps and items of lists a file may hold, 500,000 by default.
	Values int
}

// Fields describes a kind's fields by path, for types whose tags can't be
// edited. A path has dots and no indexes, as in "providers.env.value", and may
// be any version's: a mark holds in all of them.
type Fields struct {
	// Moved lists the fields that a version has in another place than the hub,
	// which is the internal type, or else the type that a loader returns, or else
	// the newest version. It is keyed by version, then by the hub's path. Other fields match by name.
	Moved map[string]map[string]string

	// Secret fields are never shown. The tag is `datapolicy`.
	Secret []string
	// RelativePath fields are resolved against the file that sets them. The tag is `config:"path"`.
	RelativePath []string
	// Instance fields belong to one machine. The tag is `config:"instance"`.
	Instance []string
	// ListKeys gives the fields by which a list's items merge. The tag is
	// `config:"keys=port+protocol"`, or `patchStrategy:"merge"` with `patchMergeKey`.
	ListKeys map[string][]string
	// Unions gives, by the path of a discriminator, the sibling that each of its
	// values chooses. The tags are `config:"discriminator"` and `config:"member=VALUE"`.
	Unions map[string]map[string]string
	// Durations and Quantities are fields of text that are compared as such, so that
	// 1Gi equals 1024Mi. The tags are `config:"duration"` and `config:"quantity"`.
	Durations, Quantities []string
	// Allowed lists the values of a text field that takes only a few, or of the items of such a list. A loader refuses
	// any other but empty text, and "explain" and schemas show them. The tag is `config:"allowed=TCP|UDP"`.
	Allowed map[string][]string
	// Conditional names the fields in Allowed that the component doesn't always look at.
	// They are held to their values only where loader.Checker.Allowed is called.
	Conditional []string
	// Gated gives the feature gate that has to be on for a field to have another value than its default.
	// The gates are those of loader.Spec.Gates. The tag is `config:"gate=Name"`.
	Gated map[string]string
	// Deprecated gives advice for files that still set a field.
	Deprecated map[string]string

	// Removed gives advice for keys that are no field, and makes them none if the type has them.
	Removed map[string]string
	// Accepted keys take any value, and are stored nowhere.
	Accepted []string
}

func (o Options) policy() catalog.Policy {
	if o.Strict {
		o.Lenient = nil
	} else if o.Lenient == nil {
		o.Lenient = []string{"v1beta1"}
	}
	return catalog.Policy{
		Lenient: o.Lenient, Assume: o.AssumeVersion, Unserved: o.Unserved, Limits: tree.Limits(o.Limits),
		Fields: func(kind string) catalog.Fields { return o.Fields[kind].marks() },
	}
}

func (f Fields) marks() catalog.Fields {
	out := catalog.Fields{Moved: f.Moved, Removed: f.Removed, Accepted: f.Accepted}
	mark := func(paths []string, marks plan.Marks) {
		for _, path := range paths {
			out.Mark(path, marks)
		}
	}
	mark(f.Secret, plan.Marks{Secret: true})
	mark(f.RelativePath, plan.Marks{RelativePath: true})
	mark(f.Instance, plan.Marks{Instance: true})
	mark(f.Durations, plan.Marks{Amount: "duration"})
	mark(f.Quantities, plan.Marks{Amount: "quantity"})
	mark(f.Conditional, plan.Marks{Conditional: true})
	for path, values := range f.Allowed {
		out.Mark(path, plan.Marks{Allowed: values})
	}
	for path, keys := range f.ListKeys {
		out.Mark(path, plan.Marks{Keys: keys})
	}
	for path, gate := range f.Gated {
		out.Mark(path, plan.Marks{Gate: gate})
	}
	for path, advice := range f.Deprecated {
		out.Mark(path, plan.Marks{Deprecated: advice})
	}
	for path, members := range f.Unions {
		out.Mark(path, plan.Marks{Discriminator: true})
		steps := tree.ParsePath(path)
		for value, member := range members {
			out.Mark(steps[:max(len(steps)-1, 0)].Child(tree.Field(member)).String(), plan.Marks{Member: value})
		}
	}
	return out
}
