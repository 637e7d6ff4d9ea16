package check

import (
	"cmp"
	"errors"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/componentconfig/componentconfig/internal/cmdline"
	"github.com/componentconfig/componentconfig/internal/tree"
)

// run is one call of a workspace. It remembers what it has learnt of folders, which may have changed by the next call.
type run struct {
	*Workspace
	// projects holds a func() (*project, error) for each absolute folder.
	projects sync.Map
	// lackSettings has the absolute folders in which a scan has seen no such file, which saves trying to open it.
	lackSettings sync.Map
	// mainFiles holds a func() []mainFile for each absolute folder.
	mainFiles sync.Map
	// neighbours holds a func() Neighbours for each neighbourhood.
	neighbours sync.Map
	// keepsResults says that reports have Results.
	keepsResults bool
	// keepsInnerResults says that those include the configs that another one holds or names.
	keepsInnerResults bool
	// byRelease holds, for an upgrade, a run for each of its releases. Each of those has that as its onlyRelease.
	byRelease   []*run
	onlyRelease string
	// consulted is nil, except in a review. It then gets the absolute name of each file that is asked for.
	consulted map[string]bool
}

func (w *Workspace) newRun() *run { return &run{Workspace: w, byRelease: w.runsOfStep()} }

// project is a file of settings. Files that have none share an empty one.
type project struct {
	settings
	// dir is the file's absolute folder.
	dir string
	// root is its document, which is nil if it is empty.
	root *tree.Node
}

// projectOf returns the settings that apply to a file.
func (r *run) projectOf(name string) (*project, error) {
	return r.projectIn(filepath.Dir(r.absolute(name)))
}

// projectIn returns the settings that apply in an absolute folder.
func (r *run) projectIn(dir string) (*project, error) {
	if r.opts.Settings != "" {
		dir = "" // all folders share them
	}
	find, known := r.projects.Load(dir)
	if !known {
		find, _ = r.projects.LoadOrStore(dir, sync.OnceValues(func() (*project, error) { return r.findProject(dir) }))
	}
	return find.(func() (*project, error))()
}

func (r *run) findProject(dir string) (*project, error) {
	if r.opts.Settings != "" {
		return r.readProject(r.opts.Settings)
	}
	name := filepath.Join(dir, SettingsName)
	_, isAbsent := r.lackSettings.Load(dir)
	_, isUnsaved := r.unsavedText(name)
	if !isAbsent || isUnsaved {
		found, err := r.readProject(r.display(name))
		if !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, syscall.ENOTDIR) {
			return found, err
		}
	}
	if parent := filepath.Dir(dir); parent != dir {
		return r.projectIn(parent)
	}
	return new(project), nil
}

func (r *run) readProject(name string) (*project, error) {
	data, err := r.Text(name)
	if err != nil {
		return nil, err
	}
	parsed, root, err := r.parseSettings(name, data)
	if err != nil {
		return nil, err
	}
	return &project{settings: *parsed, dir: filepath.Dir(r.absolute(name)), root: root}, nil
}

// display returns an absolute name as people would write it here: from the working directory, if it is under that.
func (r *run) display(absolute string) string {
	if relative, ok := within(r.workingDir, absolute); ok {
		return relative
	}
	return absolute
}

// within returns the path of a file from a folder that holds it. Both are absolute.
func within(dir, name string) (string, bool) {
	relative, err := filepath.Rel(dir, name)
	return relative, err == nil && filepath.IsLocal(relative)
}

// policyFor returns how a file is judged.
func (r *run) policyFor(name string) (policy, error) {
	absolute := r.absolute(name)
	p, err := r.projectIn(filepath.Dir(absolute))
	if err != nil {
		return policy{}, err
	}
	forFile := r.policyOf(p.choicesFor(absolute))
	forFile.finders = p.findersFor(absolute)
	if r.onlyRelease != "" {
		forFile.release = release{name: r.onlyRelease, judgedAs: r.onlyRelease}
	}
	return forFile, nil
}

// choicesFor applies the overrides that match a file, of which later ones win.
func (p *project) choicesFor(absolute string) fileChoices {
	choices := p.fileChoices
	for _, override := range p.Overrides {
		if p.matches(override.Paths, absolute) {
			choices.KubernetesVersion = cmp.Or(override.KubernetesVersion, choices.KubernetesVersion)
			choices.OS = cmp.Or(override.OS, choices.OS)
			choices.Select = orList(override.Select, choices.Select)
			choices.Ignore = orList(override.Ignore, choices.Ignore)
		}
	}
	return choices
}

func (p *project) excludes(absolute string) bool { return p.matches(p.Exclude, absolute) }

// matches reports whether a pattern matches a file, or a folder that holds it.
func (p *project) matches(patterns []string, absolute string) bool {
	if len(patterns) == 0 {
		return false
	}
	relative, ok := within(p.dir, absolute)
	if !ok {
		return false
	}
	for name := filepath.ToSlash(relative); name != "."; name = path.Dir(name) {
		matchesName := func(pattern string) bool {
			return doublestar.MatchUnvalidated(path.Clean(strings.TrimPrefix(pattern, "/")), name)
		}
		if slices.ContainsFunc(patterns, matchesName) {
			return true
		}
	}
	return false
}

// stacksWith returns the indexes of the project's stacks that a file is part of.
func (p *project) stacksWith(absolute string) []int {
	var indexes []int
	for i, stack := range p.Stacks {
		_, isWithin := within(p.resolve(stack.ConfigDir), absolute)
		isDropIn := stack.ConfigDir != "" && isWithin
		isNamed := absolute == p.resolve(stack.Config) || absolute == p.resolve(stack.InstanceConfig)
		if isNamed || isDropIn || p.isPatchOf(stack, absolute) {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

func (p *project) isPatchOf(stack settingsStack, absolute string) bool {
	return slices.ContainsFunc(stack.Patches, func(pattern string) bool {
		return doublestar.PathMatchUnvalidated(p.resolve(pattern), absolute)
	})
}

func (p *project) hasPatch(absolute string) bool {
	return slices.ContainsFunc(p.Stacks, func(stack settingsStack) bool { return p.isPatchOf(stack, absolute) })
}

// resolve returns a path of the settings as an absolute one. An empty one stays so.
func (p *project) resolve(name string) string {
	if name == "" || filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(p.dir, name)
}

// stackJob returns the job for one of a project's stacks.
func (r *run) stackJob(p *project, index int) job {
	declared := p.Stacks[index]
	if len(declared.Patches) > 0 {
		patches, err := r.patchesOf(p, declared.Patches)
		if err != nil {
			return job{name: r.display(p.resolve(SettingsName)), err: err}
		}
		return job{name: patches[0], patches: patches}
	}
	name := func(path string) string {
		if path == "" {
			return ""
		}
		return r.display(p.resolve(path))
	}
	stack := &Stack{
		Config:         name(declared.Config),
		ConfigDir:      name(declared.ConfigDir),
		InstanceConfig: name(declared.InstanceConfig),
		Kind:           declared.Kind,
	}
	// A final slash tells the kubelet to follow a link.
	if strings.HasSuffix(declared.ConfigDir, "/") {
		stack.ConfigDir += "/"
	}
	j := job{name: cmp.Or(stack.Config, stack.ConfigDir, name(SettingsName)), stack: stack, isNamed: true}
	for _, word := range p.root.Get("stacks").Step(tree.Index(index)).Get("flags").Items() {
		j.words = append(j.words, cmdline.Word{Text: word.Text, At: word})
	}
	return j
}
