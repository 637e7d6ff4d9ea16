package check

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/componentconfig/componentconfig/internal/cmdline"
	"github.com/componentconfig/componentconfig/internal/files"
	"github.com/componentconfig/componentconfig/internal/pipeline"
	"github.com/componentconfig/componentconfig/internal/source"
	"github.com/componentconfig/componentconfig/internal/tree"
)

// Stack names the files and the flags that one component reads together.
type Stack struct {
	// Config is the main file, which may be a host that carries one config. For a kind that
	// can be a folder it may be that folder. If it is empty, Kind says whose the rest is.
	Config string
	// ConfigDir is the folder of drop-ins, and InstanceConfig the instance file. Flags may name them too.
	ConfigDir, InstanceConfig string
	// Flags is the command line, as separate words or as it is pasted from a unit file.
	Flags []string
	// Kind takes the place of Options.Kind.
	Kind string
	// Dir is what the main file's relative paths start from, if not its own folder.
	Dir string
}

// CheckStack checks one config with all its layers. Unless the main file has errors
// that hide its config, the report has exactly one result.
func (w *Workspace) CheckStack(ctx context.Context, stack Stack) (*Report, error) {
	words, err := cmdline.Pasted(stack.Flags)
	if err != nil {
		return nil, err
	}
	r := w.newRun()
	r.keepsResults = true
	return r.check(ctx, job{name: cmp.Or(stack.Config, stack.ConfigDir, Stdin), stack: &stack, words: words, isNamed: true}, nil)
}

func (s *search) checkStack(ctx context.Context, j job) error {
	stack := *j.stack
	if stack.Kind != "" {
		kind, err := s.kinds.choose(stack.Kind)
		if err != nil {
			return err
		}
		s.assumed = kind
	}
	if files.IsFolder(stack.Config) {
		return s.checkWholeFolder(ctx, stack)
	}

	main, ok, err := s.mainOf(stack)
	if !ok {
		return err
	}
	isForWindows := func(word cmdline.Word) bool { return main.kind.Windows.isPlainInWord(word.Text) }
	if main.OS == "" && main.kind.Windows != nil && slices.ContainsFunc(j.words, isForWindows) {
		main.OS = windows
	}
	if main.kind.Reader.Kind != "" && main.kind.CommandLine == nil && len(j.words) > 0 {
		if err := s.judgeReader(main, j.words); err != nil {
			return err
		}
		j.words = nil
	}
	return s.judge(main, func(t *trial) error {
		if len(j.words) > 0 {
			if err := t.setFlags(j.words); err != nil {
				return err
			}
		}
		paths := source.Paths{
			ConfigDir:      cmp.Or(stack.ConfigDir, t.line.ConfigDir),
			InstanceConfig: cmp.Or(stack.InstanceConfig, t.line.InstanceConfig),
			Beside:         stack.Config,
		}
		// The flags of the project's settings name folders of the machine that they are for.
		if len(j.words) > 0 && j.words[0].At != nil {
			paths.ConfigDir, paths.InstanceConfig = stack.ConfigDir, stack.InstanceConfig
		}
		return s.addLayers(ctx, t, paths)
	})
}

// mainOf returns the setup that a stack's other layers go over.
// It is false if there is none, and the report or the error says why.
func (s *search) mainOf(stack Stack) (main found, ok bool, err error) {
	if stack.Config == "" {
		if s.assumed.knownKind == nil {
			return found{}, false, errors.New("name a file, or with --kind the kind of a config that has none")
		}
		s.add(found{kind: s.assumed, mayLackHeader: s.assumed.version != ""})
		return s.found[0], true, nil
	}

	data, err := s.read(stack.Config)
	if err != nil {
		return found{}, false, err
	}
	s.searchFile(stack.Config, data, true)
	if s.report.Diagnostics.HasErrors() {
		return found{}, false, nil
	}
	main, err = s.onlySetup(stack.Config)
	if err != nil {
		return found{}, false, err
	}
	s.report.Checked = 1
	if stack.Dir != "" && !main.Served {
		s.report.texts[stack.Config].source.Dir = stack.Dir
	}
	// Whatever its name suggests, the file was named as the main one.
	if len(main.Layers) == 1 && main.Layers[0].file != nil {
		main.Layers[0].Role = MainFile
		main.Partial = false
	}
	return main, true, nil
}

// onlySetup returns the one setup of the file, or its one of the assumed kind.
func (s *search) onlySetup(name string) (found, error) {
	var setups []found
	for _, f := range s.found {
		if s.assumed.knownKind == nil || s.assumed.knownKind == f.kind.knownKind {
			setups = append(setups, f)
		}
	}
	// A host may have several command lines for one component, and only one config.
	lacksConfig := func(f found) bool { return len(f.Layers) == 0 }
	if withConfig := slices.DeleteFunc(slices.Clone(setups), lacksConfig); len(withConfig) > 0 {
		setups = withConfig
	}
	var kinds []*knownKind
	for _, f := range setups {
		kinds = append(kinds, f.kind.knownKind)
	}
	slices.SortFunc(kinds, func(a, b *knownKind) int { return cmp.Compare(a.label(), b.label()) })
	kinds = slices.Compact(kinds)

	switch {
	case len(setups) == 0:
		return found{}, fmt.Errorf("%s holds no config of a known kind", name)
	case len(kinds) > 1:
		return found{}, fmt.Errorf("%s holds several configs; choose one with --kind %s", name, labels(kinds))
	case len(setups) > 1 && setups[0].mayLackHeader:
		// A host's file may describe several machines, and can't be split as a list of configs can.
		reason := fmt.Sprintf("the file has %d setups of this kind, and only the first was taken", len(setups))
		s.report.addNotChecked(NotChecked{Position: setups[0].start(), Reason: reason})
	case len(setups) > 1 && !areDocumentsOfOneFile(setups[0], setups[1]):
		return found{}, fmt.Errorf("%s holds several %s configs; give each a file of its own", name, labels(kinds))
	}
	return setups[0], nil
}

// areDocumentsOfOneFile reports whether two setups are whole documents of one text. A component then reads the first.
func areDocumentsOfOneFile(a, b found) bool {
	if len(a.Layers) != 1 || len(b.Layers) != 1 {
		return false
	}
	first, second := a.Layers[0].Value, b.Layers[0].Value
	return first.document.text == second.document.text && first.node == first.document.top && second.node == second.document.top
}

// checkWholeFolder judges the files of a folder as the drop-ins of an empty main file.
func (s *search) checkWholeFolder(ctx context.Context, stack Stack) error {
	kind := s.wholeFolderKind(stack.Config)
	if kind == nil || stack.ConfigDir != "" || stack.InstanceConfig != "" || len(stack.Flags) > 0 {
		return fmt.Errorf("%s is a folder; name one file: the config, or a file that holds it", stack.Config)
	}
	return s.judge(found{kind: choice{knownKind: kind}, Setup: Setup{Kind: kind.label()}}, func(t *trial) error {
		// The newest version can hold what any file of the folder has.
		newest := t.component.Kind().Versions[0]
		t.input.Layers = []pipeline.Layer{pipeline.Made(stack.Config, newest.Header())}
		return s.addLayers(ctx, t, source.Paths{ConfigDir: stack.Config})
	})
}

// addLayers reads drop-ins and an instance file as the component does, and lays them over a trial's.
func (s *search) addLayers(ctx context.Context, t *trial, paths source.Paths) error {
	snapshot, err := t.component.Read(ctx, paths)
	if err != nil {
		return err
	}
	if s.root != "" {
		if err := s.localize(snapshot); err != nil {
			return err
		}
	}
	for i, text := range snapshot.Texts {
		if data, ok := s.changed[text.Name]; ok {
			snapshot.Texts[i].Data = data
		} else if data, ok := s.unsavedText(filepath.FromSlash(text.Name)); ok {
			snapshot.Texts[i].Data = data
		}
	}

	above := pipeline.Parse(t.component, snapshot)
	t.input.Layers = append(t.input.Layers, above.Layers...)
	t.input.Ignored = above.Ignored
	t.input.Folder = above.Folder
	for i, layer := range above.Layers {
		text := snapshot.Texts[i]
		s.report.texts[text.Name] = fileText{data: text.Data, source: layer.File.Source}
		s.report.Checked++
		t.result.Setup.Layers = append(slices.Clip(t.result.Setup.Layers), s.layerOf(text, layer.File))
	}
	return nil
}

func (s *search) layerOf(read source.Text, file *tree.File) Layer {
	layer := Layer{Role: DropIn, file: file}
	if read.Role == source.Instance {
		layer.Role = InstanceFile
	}
	if len(file.Documents) > 0 {
		t := &text{search: s, file: file, Embedded: Embedded{Name: read.Name}}
		layer.Value = t.newDocument(file.Documents[0], file.Documents[0]).Root
	}
	return layer
}
