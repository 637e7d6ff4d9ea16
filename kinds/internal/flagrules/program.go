// Package flagrules turns a component's table of flags into a check.CommandLine,
// and holds the words in which the rules about flags are written.
package flagrules

import (
	"maps"
	"strings"

	utilruntime "k8s.io/apimachinery/pkg/util/runtime"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/kinds/internal/release"
)

// Program is what the tables don't say about a component's flags. Only Name is required.
type Program struct {
	// Name is one of release.Components.
	Name string
	// ConfigKind is the kind of its config file, if it has one.
	ConfigKind string
	// Windows holds the flags that only its build for Windows has.
	Windows map[string]release.Flag
	// Files names the flags whose value is a file that it can't start without.
	Files []string
	// Choices lists the values of its own flags that take only a few. A rule says when they count: see [Checker.HoldToChoices].
	Choices map[string][]string
	// Sections gives, for a flag that lists names such as those of plugins, the section of the release's table that has them.
	Sections map[string]string
	// IgnoredWithFile reports whether a --config makes it drop a flag, and if so which field says the same.
	IgnoredWithFile func(name string, flag release.Flag) (field string, isIgnored bool)
	// Advice says what to do about a flag that is deprecated or removed, if that is more than to remove it.
	Advice map[string]string
	// Check holds its own rules.
	Check func(Checker)
}

// CommandLine describes the program in a release, which must be a known one.
func (p Program) CommandLine(kubernetesVersion string) check.CommandLine {
	r, err := release.Get(kubernetesVersion)
	utilruntime.Must(err)
	command := r.Command(p.Name)

	flags := maps.Clone(command.Flags)
	maps.Copy(flags, p.Windows)
	specs := make(map[string]check.FlagSpec, len(flags))
	for name, flag := range flags {
		specs[name] = p.specOf(name, flag)
	}
	for _, name := range p.Files {
		if spec, exists := specs[name]; exists {
			spec.Files = filesIn(flags[name])
			specs[name] = spec
		}
	}

	return check.CommandLine{
		Flags:   specs,
		Explain: explainer{Program: p, command: command}.explain,
		Docs:    func() check.CommandDocs { return p.docs(command, flags) },
		Check: func(pass *check.FlagPass) {
			c := Checker{FlagPass: pass, Command: command, choices: p.Choices}
			p.warnOfIgnored(c, flags)
			p.warnOfDeprecated(c)
			if p.Check != nil {
				p.Check(c)
			}
		},
	}
}

func (p Program) specOf(name string, flag release.Flag) check.FlagSpec {
	valueType := typeOf(flag)
	spec := check.FlagSpec{Shorthand: flag.Shorthand, NoValue: flag.NoValue, Parse: valueType.parse, Adds: valueType.adds}
	if p.IgnoredWithFile != nil {
		_, spec.IgnoredWithFile = p.IgnoredWithFile(name, flag)
	}
	return spec
}

// filesIn returns the function that finds the files in a flag's value.
func filesIn(flag release.Flag) func(value string) []string {
	if flag.Type != "namedCertKey" {
		return func(value string) []string { return []string{value} }
	}
	return func(value string) []string {
		files, _, _ := strings.Cut(value, ":")
		certificate, key, _ := strings.Cut(files, ",")
		return []string{strings.TrimSpace(certificate), strings.TrimSpace(key)}
	}
}
