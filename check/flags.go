package check

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/internal/cmdline"
	"github.com/componentconfig/componentconfig/internal/redact"
)

// Flag is one use of a flag that the component has.
type Flag struct {
	// Name has no dashes in front. Value may be a secret.
	Name, Value string
	Position    diag.Position
	// Unknown says that nothing can be concluded from the value: it is a placeholder, or has been refused already.
	Unknown bool
	// Ignored says that the component drops the flag, because it has a config file.
	Ignored bool
	// Replaced says that a later use of the flag takes the place of this one.
	Replaced bool
	// Files are those that the value names, and that the component must be able to read to start.
	Files []string

	use cmdline.Flag
}

// Flags is a command line that has been read.
type Flags struct {
	// All lists the flags in order, once for each time that they are given.
	All []Flag
	// Complete says that there are no others. Conclude nothing from a flag's absence without it.
	Complete bool
	// HasProgram says that the command line starts with the program, and so is no mere extract.
	HasProgram bool
}

// Get returns the uses of a flag that are in effect: the last one, or all if they add up.
func (f Flags) Get(name string) []Flag {
	var uses []Flag
	for _, flag := range f.All {
		if flag.Name == name && !flag.Ignored && !flag.Replaced {
			uses = append(uses, flag)
		}
	}
	return uses
}

// FlagPass is a look at the flags of one result. Unlike a [Pass], it also takes place if the config could not be loaded.
type FlagPass struct {
	*Result
	// isNewer says that the setup's release is newer than any that is known.
	isNewer    bool
	notChecked *[]NotChecked
}

// NotChecked says that something about a flag could not be judged, and why.
func (p *FlagPass) NotChecked(flag Flag, reason string) {
	*p.notChecked = append(*p.notChecked, NotChecked{Position: flag.Position, Reason: reason})
}

// Report adds a diagnostic about a part of a flag's value, such as one item of a list, or about the flag itself if the
// part is "". Unless they are set, it is an error with the code invalid-value. The related flags are others that take part.
//
// To offer a replacement for the part, set Suggestion and Fixable.
func (p *FlagPass) Report(flag Flag, part string, d diag.Diagnostic, related ...Flag) {
	d.Code = cmp.Or(d.Code, diag.InvalidValue)
	p.reportFlag(flag, part, d, related)
}

// ReportUnknown is Report for a part that names something which the release doesn't have.
// For a release that is newer than the known ones, it is only a warning.
func (p *FlagPass) ReportUnknown(flag Flag, part string, d diag.Diagnostic) {
	if p.isNewer {
		d.Severity = diag.Warning
		d.Message += ", as far as " + p.Target.Release + " goes"
	}
	p.Report(flag, part, d)
}

// ReportFlag is [FlagPass.Report] for a rule. Unless they are set, the code is the rule's and it is a warning.
func (p *Pass) ReportFlag(flag Flag, part string, d diag.Diagnostic, related ...Flag) {
	d.Code = cmp.Or(d.Code, p.code)
	d.Severity = cmp.Or(d.Severity, diag.Warning)
	p.reportFlag(flag, part, d, related)
}

func (r *Result) reportFlag(flag Flag, part string, d diag.Diagnostic, related []Flag) {
	// The line to look at is one that the user wrote.
	if len(related) > 0 && flag.use.IsGiven() && !related[0].use.IsGiven() {
		givenByHost := flag
		flag = related[0]
		related = []Flag{givenByHost}
		part = ""
	}
	for _, other := range related {
		d.Related = append(d.Related, diag.Related{Position: other.Position, Message: "--" + other.Name + " is set here"})
	}
	r.flagReporter.Report(flag.use, part, d)
}

// setFlags reads the setup's flags, followed by some that were given apart from it.
func (t *trial) setFlags(more []cmdline.Word) error {
	setup := t.result.Setup
	var words []cmdline.Word
	for _, word := range setup.Flags {
		words = append(words, cmdline.Word{Text: word.Text, At: word.At.node, ValueAt: word.ValueAt.node, Unknown: word.Unknown})
	}
	words = append(words, more...)
	t.result.words = words
	if len(words) == 0 {
		t.line = new(cmdline.Line)
		return nil
	}

	hasMainFile := setup.hasMainFile()
	var program cmdline.Program
	if describe := t.result.Target.Kind.CommandLine; describe != nil {
		t.commandLine = describe(t.result.Target.Release)
		program = t.commandLine.program(hasMainFile)
	}
	program.IsStarted = setup.FollowProgram
	line, err := program.Parse(t.component, words)
	if err != nil {
		return err
	}
	t.line = line
	t.result.otherWords = line.Others
	t.input.Flags = line.Flags

	areAll := setup.AllFlags || len(setup.Flags) == 0
	t.result.flagReporter = line.NewReporter()
	t.result.Flags = Flags{
		All:        t.flagsOfLine(),
		Complete:   areAll && !setup.Partial && !line.Incomplete,
		HasProgram: line.HasProgram,
	}

	// An extract of a command line may have left out its --config.
	mayNameFile := line.NamesFile() || (len(setup.Layers) == 0 && !areAll)
	lacksFile := !hasMainFile && mayNameFile
	lacksValues := t.component.HasFlags() && (lacksFile || t.hidesConfigValues(words))
	t.input.Fragment = setup.Partial || lacksValues
	return nil
}

// hidesConfigValues reports whether a placeholder may set a value of the config.
func (t *trial) hidesConfigValues(words []cmdline.Word) bool {
	binding := t.line.Flags.Of(t.component)
	placeholders := 0
	for _, word := range words {
		if word.Unknown {
			placeholders++
		}
	}
	for _, use := range t.line.Uses {
		hasNoField := binding != nil && binding.Fields[use.Name] == nil
		if use.Unknown && (hasNoField || use.Ignored) {
			placeholders--
		}
	}
	return placeholders > 0
}

func (t *trial) flagsOfLine() []Flag {
	flags := make([]Flag, len(t.line.Uses))
	seen := map[string]bool{}
	for i, use := range slices.Backward(t.line.Uses) {
		spec, isDescribed := t.commandLine.Flags[use.Name]
		flag := Flag{
			Name:     use.Name,
			Value:    use.Value,
			Position: use.Position(),
			Unknown:  use.Unknown || use.Refused,
			Ignored:  use.Ignored,
			Replaced: seen[use.Name] && isDescribed && !spec.Adds,
			use:      use,
		}
		isInEffect := !flag.Unknown && !flag.Ignored && !flag.Replaced
		if spec.Files != nil && isInEffect && flag.Value != "" {
			flag.Files = spec.Files(flag.Value)
		}
		seen[use.Name] = true
		flags[i] = flag
	}
	return flags
}

// checkFlags returns the pipeline's diagnostics together with those about the command line.
func (t *trial) checkFlags(faults diag.List, release release) diag.List {
	reporter := t.result.flagReporter
	if reporter == nil {
		return faults
	}
	ofConfig := slices.DeleteFunc(faults, reporter.Move)
	pass := &FlagPass{Result: t.result, isNewer: release.distance > 0, notChecked: &t.notChecked}
	if t.commandLine.Check != nil {
		t.commandLine.Check(pass)
	}
	warnOfReplaced(pass)

	ofFlags := slices.Concat(t.line.Faults, t.line.Unknown, reporter.List())
	slices.SortStableFunc(ofFlags, func(a, b diag.Diagnostic) int {
		return cmp.Or(a.Position.Line-b.Position.Line, a.Position.Column-b.Position.Column)
	})
	return append(ofConfig, ofFlags...)
}

// warnOfReplaced warns of a value that is lost because the same file gives its flag again.
func warnOfReplaced(pass *FlagPass) {
	last := map[string]Flag{}
	for _, flag := range pass.Flags.All {
		last[flag.Name] = flag
	}
	for _, flag := range pass.Flags.All {
		winner := last[flag.Name]
		isLost := flag.Replaced && !flag.Ignored && !flag.Unknown && !winner.Unknown && flag.Value != winner.Value
		if !isLost || flag.Position.File != winner.Position.File || flag.use.IsGiven() {
			continue
		}
		pass.Report(flag, "", diag.Diagnostic{
			Severity: diag.Warning,
			Code:     diag.Overridden,
			Message:  fmt.Sprintf("--%s is given again later, and only the last value counts", flag.Name),
			Hint:     "keep one of the two",
		}, winner)
	}
}

// uncheckedFlags lists the words that are placeholders, and the config file that a flag names if it isn't at hand.
func (t *trial) uncheckedFlags() []NotChecked {
	var entries []NotChecked
	for _, word := range t.result.Setup.Flags {
		if word.Unknown && !word.At.IsGiven() {
			name, _, _ := strings.Cut(word.Text, "=")
			what := "a word of the command line"
			if strings.HasPrefix(name, "-") {
				what = "the value of " + redact.Shorten(name)
			}
			entries = append(entries, NotChecked{Position: word.At.Position(), Reason: what + " is filled in later"})
		}
	}
	uses := t.result.Flags.Get("config")
	if len(uses) > 0 && t.line.NamesFile() && !t.result.Setup.hasMainFile() {
		const reason = "the file that --config names is not at hand, so the flags were judged as a fragment"
		entries = append(entries, NotChecked{Position: uses[0].Position, Reason: reason, Fragment: true})
	}
	return entries
}

func (s Setup) hasMainFile() bool {
	return slices.ContainsFunc(s.Layers, func(layer Layer) bool { return layer.Role == MainFile })
}
