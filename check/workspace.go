package check

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/componentconfig/componentconfig/codecs"
	"github.com/componentconfig/componentconfig/internal/describe"
	"github.com/componentconfig/componentconfig/internal/suggest"
	"github.com/componentconfig/componentconfig/internal/tree"
	"github.com/componentconfig/componentconfig/loader"
)

// Options tunes a [Workspace]. The zero value is the default, and what is set wins over the project's settings.
type Options struct {
	// Release is that of Kubernetes to judge by, as in "1.35" or "v1.35.2".
	Release string
	// UpgradeFrom is an earlier release than Release. With it, a report has only what the upgrade between the two
	// brings, and a fix is safe only if it keeps the effect in the earlier one and works in both.
	UpgradeFrom string
	// OS is the system to judge for, "linux" or "windows".
	OS string
	// Select turns on rules that are off by default, by their group or their code.
	Select []string
	// Ignore leaves out the warnings of some codes or groups. Errors can't be ignored.
	Ignore []string
	// Kind is that of a document with no header, and the one to take from a file with several.
	// It is a short name, or "GROUP/VERSION/Kind".
	Kind string
	// Discover treats a file that is named as one that was found in a folder: it needn't hold a config.
	// An editor and a commit hook want that.
	Discover bool
	// Settings is a file to use in place of the nearest .config-lint.yaml.
	Settings string
	Limits   codecs.Limits
}

// Stdin names a text that is no file, and so has no folder for its relative paths to start from.
const Stdin = "<stdin>"

// Workspace checks files with a suite. It is safe for concurrent use.
//
// Each check reads the files and the project's settings anew, so one workspace can serve an editor for as long as it runs.
type Workspace struct {
	suite   Suite
	opts    Options
	limits  tree.Limits
	kinds   *registry
	finders []Finder
	// assumed is Options.Kind, and has no kind if that is empty.
	assumed choice
	// workingDir is what relative names start from.
	workingDir string
	// step lists the releases of the upgrade, oldest first. It is nil without Options.UpgradeFrom.
	step []string

	// largeFile is held while one is being checked.
	largeFile sync.Mutex

	mu sync.RWMutex
	// unsaved holds texts by their absolute names.
	unsaved map[string][]byte
}

// NewWorkspace returns a workspace, or the mistake in the suite or in the options.
func NewWorkspace(suite Suite, opts Options) (*Workspace, error) {
	limits := tree.Limits(opts.Limits)
	kinds, err := newRegistry(suite, limits)
	if err != nil {
		return nil, err
	}
	workingDir, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	w := &Workspace{
		suite:      suite,
		opts:       opts,
		limits:     limits,
		kinds:      kinds,
		finders:    slices.Concat(suite.Finders, builtInFinders),
		workingDir: workingDir,
		unsaved:    map[string][]byte{},
	}
	if err := w.checkOptions(); err != nil {
		return nil, err
	}
	w.step, err = w.upgradeStep()
	if err != nil {
		return nil, err
	}
	if opts.Kind != "" {
		w.assumed, err = kinds.choose(opts.Kind)
	}
	return w, err
}

func (w *Workspace) checkOptions() error {
	if w.opts.Release != "" {
		if _, err := w.suite.parseRelease(w.opts.Release); err != nil {
			return err
		}
	}
	if systems := []string{linux, windows}; w.opts.OS != "" && !slices.Contains(systems, w.opts.OS) {
		return fmt.Errorf("there is no system %q; %s", w.opts.OS, choicesHint(w.opts.OS, systems))
	}
	for _, name := range w.opts.Select {
		if choices := w.suite.selectable(); !slices.Contains(choices, name) {
			return fmt.Errorf("there is no rule %q to select; %s", name, choicesHint(name, choices))
		}
	}
	for _, name := range w.opts.Ignore {
		if choices := w.suite.ignorable(); !slices.Contains(choices, name) {
			return fmt.Errorf("there is no code %q; %s", name, choicesHint(name, choices))
		}
	}
	return nil
}

func choicesHint(name string, choices []string) string {
	if meant, _ := suggest.Closest(name, choices); meant != "" {
		return suggest.DidYouMean(meant)
	}
	if len(choices) == 0 {
		return "there are none"
	}
	return "there are " + suggest.Join(choices, "and")
}

// selectable lists the groups and the codes of the rules that are off by default.
func (s Suite) selectable() []string {
	optional := slices.DeleteFunc(s.AllCodes(), func(c Code) bool { return c.Group == "" })
	return namesOf(optional)
}

// ignorable lists all groups and codes.
func (s Suite) ignorable() []string { return namesOf(s.AllCodes()) }

func namesOf(codes []Code) []string {
	var names []string
	for _, code := range codes {
		if code.Group != "" && !slices.Contains(names, code.Group) {
			names = append(names, code.Group)
		}
		names = append(names, string(code.Code))
	}
	return names
}

// SetText makes the workspace see a text in place of what a file holds. The file needn't exist.
func (w *Workspace) SetText(name string, text []byte) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.unsaved[w.absolute(name)] = append([]byte{}, text...)
}

// ForgetText makes the workspace see the file itself again.
func (w *Workspace) ForgetText(name string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	delete(w.unsaved, w.absolute(name))
}

// Text returns what the workspace sees in a file. Of one that is past the limit on size, it returns a little more than that.
func (w *Workspace) Text(name string) ([]byte, error) {
	if text, ok := w.unsavedText(name); ok {
		return bytes.Clone(text), nil
	}
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close() //nolint:errcheck // it was only read
	return w.limits.ReadAll(file)
}

func (w *Workspace) unsavedText(name string) ([]byte, bool) {
	w.mu.RLock()
	defer w.mu.RUnlock()
	if len(w.unsaved) == 0 {
		return nil, false
	}
	text, ok := w.unsaved[w.absolute(name)]
	return text, ok
}

func (w *Workspace) absolute(name string) string {
	if filepath.IsAbs(name) {
		return filepath.Clean(name)
	}
	return filepath.Join(w.workingDir, name)
}

// Target is a kind in one release.
type Target struct {
	// Kind has its GroupKind filled in.
	Kind     Kind
	Release  string
	Compiled *loader.Compiled
	// Version is the one that the kind was named with, if any.
	Version string

	description
}

// Target returns a kind by its name, which is as for [Options.Kind], in the release that applies in the working directory.
// It may be a program that has only flags: see [Kind.HasConfig].
func (w *Workspace) Target(name string) (Target, error) {
	chosen, err := w.kinds.choose(name)
	if err != nil {
		return Target{}, err
	}
	policy, err := w.knownPolicy()
	if err != nil {
		return Target{}, err
	}
	return chosen.target(policy.release.judgedAs, policy.os)
}

// Targets is Target for every kind, the parts of containers included.
func (w *Workspace) Targets() ([]Target, error) {
	policy, err := w.knownPolicy()
	if err != nil {
		return nil, err
	}
	targets := make([]Target, len(w.kinds.kinds))
	for i, kind := range w.kinds.kinds {
		targets[i], err = choice{knownKind: kind}.target(policy.release.judgedAs, policy.os)
		if err != nil {
			return nil, err
		}
	}
	return targets, nil
}

// knownPolicy returns the one that applies in the working directory, if the suite has specs for its release.
func (w *Workspace) knownPolicy() (policy, error) {
	p, err := w.newRun().policyFor(Stdin)
	if err != nil {
		return policy{}, err
	}
	if r := p.release; r.distance != 0 {
		return policy{}, fmt.Errorf("release %s is not known; the nearest that is, is %s", r.name, r.judgedAs)
	}
	return p, nil
}

func (c choice) target(release, system string) (Target, error) {
	specs := c.compiled
	if system == windows && c.onWindows != nil {
		specs = c.onWindows
	}
	compiled, err := specs[release]()
	described := describe.HandleOf(func() *describe.Kind { return c.describe(variant{release: release, system: system}) })
	return Target{Kind: c.Kind, Release: release, Compiled: compiled, Version: c.version, description: described}, err
}
