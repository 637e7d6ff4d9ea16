package check

import (
	"context"
	"errors"
	"io/fs"
	"math"
	"slices"

	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/internal/cmdline"
	"github.com/componentconfig/componentconfig/internal/component"
	"github.com/componentconfig/componentconfig/internal/loaded"
	"github.com/componentconfig/componentconfig/internal/pipeline"
	"github.com/componentconfig/componentconfig/internal/redact"
	"github.com/componentconfig/componentconfig/internal/report"
	"github.com/componentconfig/componentconfig/internal/source"
	"github.com/componentconfig/componentconfig/internal/tree"
)

// overlay holds texts that one check sees in place of files, by their names in diagnostics.
type overlay map[string][]byte

// check does one job.
func (r *run) check(ctx context.Context, j job, changed overlay) (*Report, error) {
	if r.byRelease != nil {
		return r.checkUpgrade(ctx, j, changed)
	}
	var ending *fatal
	if errors.As(j.err, &ending) {
		return nil, ending.error
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	p, err := r.policyFor(j.name)
	if err != nil {
		return nil, err
	}
	s := r.newSearch(p, r.assumed)
	s.report.job = j
	s.changed = changed

	switch {
	case j.err != nil:
		err = j.err
	case j.isRoot:
		err = s.checkRoot(ctx, j.name)
	case j.patches != nil:
		defer s.takeTurnIfLarge(math.MaxInt)()
		err = s.checkPatches(j.patches)
	case j.stack != nil:
		defer s.takeTurnIfLarge(math.MaxInt)() // its size isn't known until its layers are read
		err = s.checkStack(ctx, j)
	default:
		err = s.checkFile(j)
	}
	var unreadable *fs.PathError
	if errors.As(err, &unreadable) {
		s.addUnreadable(unreadable)
		err = nil
	}
	if err := errors.Join(s.err, err); err != nil {
		return nil, err
	}
	return s.report, nil
}

func (s *search) addUnreadable(err *fs.PathError) {
	var r report.Report
	r.Add(diag.Diagnostic{
		Position: diag.Position{File: redact.Word(err.Path), Line: 1, Column: 1},
		Code:     diag.Unreadable,
		Message:  "can't be read: " + err.Err.Error(),
		Cause:    err,
	})
	s.addDiagnostics(r.List())
}

func (s *search) read(name string) ([]byte, error) {
	if data, ok := s.changed[name]; ok {
		return data, nil
	}
	return s.Text(name)
}

// checkFile judges each setup that a file holds.
func (s *search) checkFile(j job) error {
	data, err := s.read(j.name)
	if err != nil {
		return err
	}
	defer s.takeTurnIfLarge(len(data))()

	t := s.searchFile(j.name, data, j.isNamed)
	s.countOthers(j.name)
	if err := s.judgeFound(); err != nil {
		return err
	}
	if t != nil {
		s.noteLookalike(t)
		s.noteLoneReturns(t)
	}
	report.SortByLine(s.report.Diagnostics)

	if j.isNamed && s.report.Checked == 0 {
		s.report.addNotChecked(NotChecked{Position: diag.Position{File: j.name}, Reason: "it holds no config of a known kind"})
	}
	return nil
}

// takeTurnIfLarge lets only one large file be checked at a time, which bounds memory. It returns the end of the turn.
func (r *run) takeTurnIfLarge(size int) (done func()) {
	const large = 256 << 10
	if size < large {
		return func() {}
	}
	r.largeFile.Lock()
	return r.largeFile.Unlock
}

// judge loads a setup and runs the rules on it. The function, which may be nil, can lay more over it.
func (s *search) judge(f found, extend func(*trial) error) error {
	release := s.releaseOf(f.Setup)
	f.OS = s.osOf(f)
	target, err := f.kind.target(release.judgedAs, f.OS)
	if err != nil {
		return err
	}
	isFragment := f.Partial
	asWritten := f
	f = s.withoutUnknowns(f, component.Of(target.Compiled))
	f.Partial = f.Partial || f.lacksValues
	result := &Result{Setup: f.Setup, Target: target, Masked: f.isMasked, run: s.run}
	t := &trial{result: result, component: component.Of(target.Compiled)}
	if err := t.prepare(f); err != nil {
		return err
	}
	if extend != nil {
		if err := extend(t); err != nil {
			return err
		}
	}
	rules := append(s.rulesThatRun(), s.readerRules(t.result)...)
	if f.Inspect != nil {
		rules = append(rules, Rule{Run: f.Inspect})
	}
	t.input.Gates = s.outerGatesOf(t.result)
	t.load(rules)
	s.noteProgram(f, t.result)

	t.result.Diagnostics = t.checkFlags(t.result.Diagnostics, release)
	t.result.Diagnostics = adjusted(t.result.Diagnostics, f.Adjust)
	t.result.Diagnostics = release.keepCertain(t.result.Diagnostics)
	s.addDiagnostics(t.result.Diagnostics)
	s.addCaveats(t, release, isFragment)
	if s.keepsResults && (!f.isInner || s.keepsInnerResults) {
		s.report.Results = append(s.report.Results, t.result)
	}
	asWritten.Partial = f.Partial
	return s.follow(asWritten)
}

// adjusted returns diagnostics as a host sees them. The function may be nil.
func adjusted(list diag.List, adjust func(*diag.Diagnostic) bool) diag.List {
	if adjust == nil {
		return list
	}
	var kept diag.List
	for _, d := range list {
		if adjust(&d) {
			kept = append(kept, d)
		}
	}
	return kept
}

// releaseOf returns the release that a setup is judged for: the options', or else its host's, or else the settings'.
func (s *search) releaseOf(setup Setup) release {
	if setup.Release == "" || s.policy.isForced {
		return s.policy.release
	}
	hosts, err := s.suite.parseRelease(setup.Release)
	if err != nil {
		return s.policy.release
	}
	return hosts
}

func (s *search) rulesThatRun() []Rule {
	var rules []Rule
	for _, rule := range s.suite.Rules {
		if s.policy.runs(rule) {
			rules = append(rules, rule)
		}
	}
	return rules
}

// addCaveats says in which ways a setup was not judged in full.
func (s *search) addCaveats(t *trial, release release, isFragment bool) {
	start := t.result.Setup.start()
	if isFragment {
		const reason = "it was judged only as a fragment, so rules that span fields were not applied"
		s.report.addNotChecked(NotChecked{Position: start, Reason: reason, Fragment: true})
	}
	if t.result.Masked {
		s.report.addNotChecked(NotChecked{Position: start, Reason: "its secrets were masked when it was served"})
	}
	if caveat := release.caveat(); caveat != "" {
		s.report.addNotChecked(NotChecked{Position: start, Reason: caveat})
	}
	for _, entry := range slices.Concat(t.uncheckedFlags(), t.notChecked) {
		s.report.addNotChecked(entry)
	}
	if t.line.Unchecked {
		reason := "the flags that go with a " + t.component.Kind().Kind + " are not known, so they were left out"
		s.report.addNotChecked(NotChecked{Position: start, Reason: reason})
	}
}

// trial is a setup on its way through the pipeline.
type trial struct {
	result    *Result
	component *component.Component
	input     pipeline.Input
	line      *cmdline.Line
	// commandLine is empty unless the setup has flags, and its kind describes them.
	commandLine CommandLine
	// notChecked is what the rules for its flags could not judge.
	notChecked []NotChecked
}

func (t *trial) prepare(f found) error {
	t.input = pipeline.Input{Fragment: f.Partial, Served: f.Served}
	for _, layer := range f.Layers {
		t.input.Layers = append(t.input.Layers, layer.inPipeline())
	}
	if f.mayLackHeader {
		version, err := f.kind.versionIn(t.component)
		if err != nil {
			return err
		}
		t.input.Assume = version
	}

	return t.setFlags(nil)
}

func (l Layer) inPipeline() pipeline.Layer {
	if l.file != nil {
		return pipeline.Layer{Role: l.Role.inPipeline(), File: l.file}
	}
	n := l.Value.node
	layer := pipeline.Layer{Role: l.Role.inPipeline(), File: &tree.File{Source: n.Source, Documents: []*tree.Node{n}}}

	// In flow style a line may also have the outer document's values, which an excerpt must then hide.
	// The style of a value that is merged from several documents says nothing about its lines.
	// A larger file has either short lines, or one that is too long to be shown.
	const largest = 64 << 10
	if n != l.Value.document.top && len(n.Source.Text) < largest {
		tops := l.Value.tops()
		if n.Style == tree.Flow || len(tops) > 1 {
			layer.Outer = tops
		}
	}
	return layer
}

func (t *trial) load(rules []Rule) {
	if len(rules) > 0 {
		t.input.Inspect = func(res *loaded.Result, findings component.Findings) {
			t.keep(res)
			for _, rule := range rules {
				rule.Run(&Pass{Result: t.result, code: rule.Code, findings: findings})
			}
		}
	}
	res, faults := pipeline.Load(t.component, t.input)
	t.keep(res)
	t.result.Diagnostics = faults

	if layers := t.result.Setup.Layers; len(layers) == 1 && layers[0].Role == MainOrDropIn {
		t.result.Diagnostics = append(t.result.Diagnostics, t.faultsAsMainFile()...)
	}
}

func (t *trial) keep(res *loaded.Result) {
	if res != nil {
		t.result.Config = res.Config
		t.result.handle = loaded.HandleOf(res)
	}
}

// faultsAsMainFile returns, as warnings, the further errors that a supposed drop-in has if it is a main file.
func (t *trial) faultsAsMainFile() diag.List {
	asMain := pipeline.Layer{Role: source.Main, File: t.input.Layers[0].File}
	_, faults := pipeline.Load(t.component, pipeline.Input{Layers: []pipeline.Layer{asMain}})
	known := map[diag.Position]bool{}
	for _, d := range t.result.Diagnostics {
		known[d.Position] = known[d.Position] || d.Severity == diag.Error
	}
	var warnings diag.List
	for _, d := range faults {
		if d.Severity == diag.Error && !known[d.Position] {
			d.Severity = diag.Warning
			d.Hint = "this is an error if the file is a main file; " +
				"if it is a drop-in, check it along with that: MAIN --config-dir FOLDER"
			d.Edits = nil
			warnings = append(warnings, d)
		}
	}
	return warnings
}
