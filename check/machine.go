package check

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"

	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/internal/files"
	"github.com/componentconfig/componentconfig/internal/source"
	"github.com/componentconfig/componentconfig/internal/tree"
)

// CheckRoot checks the components of a machine as they would start, given its file system or a copy of that. No
// path or link leads out of the folder. The report has Results, of which the first of a kind is the one that starts.
func (w *Workspace) CheckRoot(ctx context.Context, dir string) (*Report, error) {
	if w.suite.Boot == nil {
		return nil, errors.New("this linter doesn't know how a machine starts its components")
	}
	if !files.IsFolder(dir) {
		return nil, fmt.Errorf("%s is no folder", dir)
	}
	r := w.newRun()
	r.keepsResults = true
	// The settings that apply are those beside the folder. One inside it is the machine's, and could be a link.
	return r.check(ctx, job{name: dir, isRoot: true}, nil)
}

// Machine is a node's file system, as [Suite.Boot] sees it. Its methods take the node's own paths.
// Nothing on a machine is a template, so a placeholder there was left in.
type Machine struct {
	// Release is that of each setup which names none. Boot may set it.
	Release string

	ctx    context.Context
	search *search
}

func (s *search) checkRoot(ctx context.Context, dir string) error {
	s.root = source.Rooted(dir)
	s.allowsTemplates = false
	s.isAlone = true
	s.assumed = choice{}
	s.suite.Boot(&Machine{ctx: ctx, search: s})
	return ctx.Err()
}

// Has reports whether a file or a folder exists.
func (m *Machine) Has(name string) bool {
	_, err := m.search.root.Stat(name)
	return !errors.Is(err, fs.ErrNotExist)
}

// IsFolder reports whether a path is that of a folder.
func (m *Machine) IsFolder(name string) bool {
	info, err := m.search.root.Stat(name)
	return err == nil && info.IsDir()
}

// List returns the paths of the files in a folder, in order. It is empty if there is no such folder.
func (m *Machine) List(dir string) []string {
	if !m.IsFolder(dir) {
		return nil
	}
	entries, err := m.search.root.ReadDir(dir)
	m.complain(err)
	var names []string
	for _, entry := range entries {
		name := path.Join(dir, entry.Name())
		if info, err := m.search.root.Stat(name); err == nil && info.Mode().IsRegular() {
			names = append(names, name)
		}
	}
	return names
}

// Read returns a file's text, which doesn't exist if the file doesn't. A file that can't be read is reported.
func (m *Machine) Read(name string) Value {
	local, data, ok := m.read(name)
	if !ok {
		return Value{}
	}
	t, ok := m.search.openReadable(local, data)
	if !ok {
		return Value{}
	}
	return t.whole
}

// Search checks a file that is meant to hold a config, unless it has been read before.
func (m *Machine) Search(name string) { m.searchFile(name, true) }

func (m *Machine) searchFile(name string, isNamed bool) {
	s := m.search
	local, err := s.root.Resolve(name)
	if _, isRead := s.report.texts[local]; err != nil || isRead {
		return
	}
	if _, data, ok := m.read(name); ok {
		s.searchFile(local, data, isNamed)
		s.report.texts[local].source.Dir = path.Dir(name)
		m.JudgeAdded()
	}
}

// SearchFolder checks the configs in a folder that haven't been read yet, and passes over all else.
func (m *Machine) SearchFolder(dir string) {
	for _, name := range m.List(dir) {
		if hasConfigExtension(name) {
			m.searchFile(name, false)
		}
	}
}

// JudgeAdded judges the setups that have been added to the documents of the texts that were read.
func (m *Machine) JudgeAdded() {
	s := m.search
	for i, f := range s.found {
		s.found[i].Release = cmp.Or(f.Release, m.Release)
	}
	s.fail(s.judgeFound())
	s.found = nil
}

// Start judges a setup with a main file and a folder of drop-ins under its flags. Either may be "".
// The result is nil if one of them can't be read, which has then been reported.
func (m *Machine) Start(setup Setup, config, configDir string) *Result {
	s := m.search
	kind, err := s.kinds.choose(setup.Kind)
	if err != nil {
		s.fail(err)
		return nil
	}
	if config != "" {
		layer, ok := m.mainLayer(config)
		if !ok {
			return nil
		}
		setup.Layers = []Layer{layer}
	}

	setup.Kind = kind.label()
	setup.Release = cmp.Or(setup.Release, m.Release)
	s.report.Checked++
	var result *Result
	err = s.judge(found{Setup: setup, kind: kind}, func(t *trial) error {
		err := s.addLayers(m.ctx, t, source.Paths{ConfigDir: configDir, Beside: config, FS: s.root})
		if err == nil {
			result = t.result
		}
		return err
	})
	m.refuse(err)
	return result
}

func (m *Machine) mainLayer(name string) (Layer, bool) {
	local, data, ok := m.read(name)
	if !ok {
		return Layer{}, false
	}
	t := m.search.openFile(local, data, true)
	m.search.parseFile(t)
	t.file.Source.Dir = path.Dir(name)
	layer := Layer{Role: MainFile, file: t.file, Value: t.whole}
	if len(t.documents) > 0 {
		layer.Value = t.documents[0].Root
	}
	return layer, true
}

// read returns a file's name on this machine, and what it holds. Each file has the limits to itself.
func (m *Machine) read(name string) (local string, data []byte, ok bool) {
	s := m.search
	local, data, err := s.readInRoot(name)
	m.complain(err)
	s.parser.Budget = tree.NewBudget(s.limits)
	return local, data, err == nil && m.ctx.Err() == nil
}

// readInRoot returns the name that a file of the machine has on this one, and what it holds.
func (s *search) readInRoot(name string) (local string, data []byte, err error) {
	local, err = s.root.Resolve(name)
	if err != nil {
		return "", nil, err
	}
	if text, isChanged := s.changed[local]; isChanged {
		return local, text, nil
	}
	file, err := s.root.Open(name)
	if err != nil {
		return local, nil, err
	}
	defer file.Close() //nolint:errcheck // it was only read
	data, err = s.limits.ReadAll(file)
	return local, data, err
}

// complain reports an error, unless it only says that something doesn't exist. It may be nil.
func (m *Machine) complain(err error) {
	if !errors.Is(err, fs.ErrNotExist) {
		m.refuse(err)
	}
}

// refuse reports an error, which may be nil.
func (m *Machine) refuse(err error) {
	var unreadable *fs.PathError
	switch {
	case err == nil:
	case errors.As(err, &unreadable):
		m.search.addUnreadable(unreadable)
	default:
		m.search.fail(err)
	}
}

// localize gives the files that were read in a machine's root their names on this one.
func (s *search) localize(snapshot source.Snapshot) error {
	for i, text := range snapshot.Texts {
		local, err := s.root.Resolve(text.Name)
		if err != nil {
			return err
		}
		snapshot.Texts[i].Name = local
	}
	for i, d := range snapshot.Ignored {
		place := diag.Position{File: filepath.Join(string(s.root), d.Position.File), Line: 1, Column: 1}
		snapshot.Ignored[i].Position = place
		snapshot.Ignored[i].End = place
	}
	return nil
}
