package check

import (
	"cmp"

	"k8s.io/apimachinery/pkg/runtime"

	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/internal/cmdline"
	"github.com/componentconfig/componentconfig/internal/component"
	"github.com/componentconfig/componentconfig/internal/loaded"
	"github.com/componentconfig/componentconfig/loader"
)

// Rule judges a config beyond what its component does.
type Rule struct {
	// Code is that of its diagnostics.
	Code diag.Code
	// Summary is one sentence on what it finds. Detail says why that matters, and what to do.
	Summary, Detail string
	// Group makes it a rule that is off unless that group, or its code, is selected.
	Group string
	// Run is called for each config that could be loaded, of any kind, also if it has errors. It may run on
	// several goroutines at once. [For] makes one for a single kind.
	Run func(*Pass)
}

// For returns a rule's Run that looks only at configs of type T.
func For[T runtime.Object](run func(pass *Pass, config T)) func(*Pass) {
	return func(pass *Pass) {
		if config, ok := pass.Config.(T); ok {
			run(pass, config)
		}
	}
}

// Result is a setup that has been loaded.
type Result struct {
	Setup Setup
	// Target is its kind, in the release that it was judged for.
	Target Target
	// Config is the config in effect, of the type that the kind's spec loads. It is nil if the files are
	// too broken to give one, and only a best effort if there are errors.
	Config runtime.Object
	// Diagnostics are those of this setup, before any are ignored or silenced.
	Diagnostics diag.List
	// Masked says that the config was served with its secrets masked. Config has other text in their place.
	Masked bool
	// Flags is the command line. It is empty if the setup has none.
	Flags Flags

	handle
	flagReporter *cmdline.Reporter
	// run is the check that made it.
	run *run
	// words are the setup's flags, followed by those that were given apart from it.
	words []cmdline.Word
	// otherWords are those that belong to no flag that the program has.
	otherWords []string
}

type handle = loaded.Handle

// Origin says who set the value at a path such as "maxPods" or "evictionHard[memory.available]".
func (r *Result) Origin(path string) loader.Origin {
	res := loaded.Of(r)
	if res == nil {
		return loader.Origin{}
	}
	origin, _ := res.Origin(path) // a field that isn't there has the default's
	return loader.Origin(origin)
}

// Pass is one rule's look at one result.
type Pass struct {
	*Result
	code     diag.Code
	findings component.Findings
}

// Report adds a diagnostic about the value at d.Path, on the line or the flag that set it. Unless they are set,
// its code is the rule's and it is a warning. The related paths are those of other values that take part.
//
// To offer a fix, set Suggestion and Fixable, or else Edits.
func (p *Pass) Report(d diag.Diagnostic, related ...string) {
	d.Code = cmp.Or(d.Code, p.code)
	d.Severity = cmp.Or(d.Severity, diag.Warning)
	p.findings.Report(d, related...)
}

// IsSet reports whether a file or a flag set the value at a path.
func (p *Pass) IsSet(path string) bool { return p.findings.IsSet(path) }

// Partial reports whether the config lacks values, because the setup is only a part or because one could not be read.
// Conclude nothing from a value that isn't set then.
func (p *Pass) Partial() bool { return p.findings.Partial() }
