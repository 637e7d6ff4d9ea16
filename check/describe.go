package check

import (
	"cmp"
	"strings"

	"github.com/componentconfig/componentconfig/gates"
	"github.com/componentconfig/componentconfig/internal/component"
	"github.com/componentconfig/componentconfig/internal/describe"
)

// CommandDocs is what "explain" and editors say of a program's command line.
type CommandDocs struct {
	// Description says what the program is, if it has no config file.
	Description string
	// Flags holds them by name. One that the program doesn't have is passed over.
	Flags map[string]FlagDoc
	// Gates are those that its --feature-gates takes. They aren't needed if its spec has them.
	Gates gates.Table
}

// FlagDoc describes one flag. What it leaves empty comes from the spec's flag of that name, or else from the field that it sets.
type FlagDoc struct {
	Description string
	// Type is as pflag names it, or in plain words. Default is as the flag takes it.
	Type, Default string
	// Field is the one that says the same in a config file.
	Field string
	// Values lists those of a flag that takes only a few, or those of each item of a list. They are only shown.
	Values []string
	// Deprecated is advice for those who still use it.
	Deprecated string
}

// description is embedded in a Target, for describe.Of.
type description = describe.Handle

// variant is a kind in one release and on one system.
type variant struct{ release, system string }

// describe returns the kind in one of the suite's releases, or nil if its spec has a mistake.
func (k *knownKind) describe(v variant) *describe.Kind {
	if known, isKnown := k.descriptions.Load(v); isKnown {
		return known.(*describe.Kind)
	}
	source := describe.Source{Name: k.Name}
	if k.HasConfig() {
		target, err := choice{knownKind: k}.target(v.release, v.system)
		if err != nil {
			return nil
		}
		source.Component = component.Of(target.Compiled)
	}
	if k.CommandLine != nil {
		source.Command = func() describe.Command { return k.CommandLine(v.release).describe() }
	}
	// The releases are those of Kubernetes, and say nothing about another project's kind.
	isKubernetes := !k.HasConfig() || strings.HasSuffix(k.GroupKind.Group, ".k8s.io")
	if isKubernetes && len(k.releases) > 1 {
		source.Releases = k.releases
		source.In = func(release string) *describe.Kind { return k.describe(variant{release: release, system: v.system}) }
	}
	known, _ := k.descriptions.LoadOrStore(v, describe.New(source))
	return known.(*describe.Kind)
}

func (c CommandLine) describe() describe.Command {
	var docs CommandDocs
	if c.Docs != nil {
		docs = c.Docs()
	}
	command := describe.Command{Description: docs.Description, Flags: make(map[string]describe.Entry, len(c.Flags))}
	for name, spec := range c.Flags {
		command.Flags[name] = docs.Flags[name].entry(spec)
	}
	if c.Explain != nil {
		command.Absence = func(name string) string { return c.Explain(name).Message }
	}
	if docs.Gates == nil {
		return command
	}
	for _, name := range docs.Gates.Names() {
		gate, _ := docs.Gates.Lookup(name)
		command.Gates = append(command.Gates, component.Gate{
			Name:        name,
			Stage:       string(cmp.Or(gate.Stage, gates.GA)),
			Default:     gate.Default,
			Locked:      gate.Locked,
			Needs:       gate.Needs,
			Deprecated:  gate.Deprecated,
			Description: gate.Description,
			Releases:    gate.Releases,
		})
	}
	return command
}

func (d FlagDoc) entry(spec FlagSpec) describe.Entry {
	entry := describe.Entry{
		Description: d.Description,
		Type:        d.Type,
		Default:     d.Default,
		Sets:        d.Field,
		Allowed:     d.Values,
		Deprecated:  d.Deprecated,
	}
	if spec.Shorthand != "" {
		entry.Notes = append(entry.Notes, "also written -"+spec.Shorthand)
	}
	if spec.Adds {
		entry.Notes = append(entry.Notes, "each use adds to the earlier ones")
	}
	if spec.IgnoredWithFile {
		entry.Notes = append(entry.Notes, "it has no effect once there is a --config")
	}
	return entry
}
