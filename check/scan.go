package check

import (
	"context"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/componentconfig/componentconfig/internal/cmdline"
	"github.com/componentconfig/componentconfig/internal/files"
)

// Check checks files, and all that is in folders. It yields a report for each file, or for each
// stack of the project's settings, in order. It uses all cores, and its reports have no Results.
//
// A file that can't be read is a diagnostic. An error is a mistake in the settings or the suite, and ends the check.
func (w *Workspace) Check(ctx context.Context, paths ...string) iter.Seq2[*Report, error] {
	return func(yield func(*Report, error) bool) {
		r := w.newRun()
		check := func(j job) outcome {
			report, err := r.check(ctx, j, nil)
			if report != nil {
				report.texts = nil // many reports may wait for their turn
			}
			return outcome{report: report, err: err}
		}
		said := newRepeats()
		for o := range inOrder(r.jobs(paths), check) {
			said.dropFrom(o.report)
			if !yield(o.report, o.err) || o.err != nil {
				return
			}
		}
	}
}

// CheckFile checks one file, along with its stack if the project's settings give it one. The report has Results.
func (w *Workspace) CheckFile(ctx context.Context, name string) (*Report, error) {
	r := w.newRun()
	r.keepsResults = true
	for j := range r.jobs([]string{name}) {
		return r.check(ctx, j, nil)
	}
	return new(Report), nil // the settings exclude it
}

// CheckWithResults is [Workspace.Check] for one file or folder, with reports that have Results.
// It checks one thing at a time.
func (w *Workspace) CheckWithResults(ctx context.Context, path string) iter.Seq2[*Report, error] {
	return func(yield func(*Report, error) bool) {
		r := w.newRun()
		r.keepsResults = true
		for j := range r.jobs([]string{path}) {
			report, err := r.check(ctx, j, nil)
			if !yield(report, err) || err != nil {
				return
			}
		}
	}
}

// job is a file to check, or a stack.
type job struct {
	name string
	// isNamed says that someone asked for this very file, so it is meant to hold a config.
	isNamed bool
	// stack is set if the job is one config of several files.
	stack *Stack
	// patches is set if the job is several files of one host, and isRoot if its name is a machine's file system.
	patches []string
	isRoot  bool
	// words are the flags of a stack that the settings declare.
	words []cmdline.Word
	// err says why the job can't be done.
	err error
}

type outcome struct {
	report *Report
	err    error
}

// scanner turns paths into jobs. Its methods return false once no more are wanted.
type scanner struct {
	*run
	yield func(job) bool
	// doneStacks holds those of the settings that have had their job.
	doneStacks map[*settingsStack]bool
}

func (r *run) jobs(paths []string) iter.Seq[job] {
	return func(yield func(job) bool) {
		s := scanner{run: r, yield: yield, doneStacks: map[*settingsStack]bool{}}
		for _, path := range paths {
			if !s.path(path) {
				return
			}
		}
	}
}

func (s scanner) path(path string) bool {
	if !files.IsFolder(path) {
		return s.file(job{name: path, isNamed: !s.opts.Discover})
	}
	if kind := s.wholeFolderKind(path); kind != nil {
		return s.yield(job{name: path, stack: &Stack{Config: path}})
	}
	return s.folder(path)
}

// file yields a file's job, or those of the stacks that it is part of.
func (s scanner) file(j job) bool {
	absolute := s.absolute(j.name)
	p, err := s.projectIn(filepath.Dir(absolute))
	if err != nil {
		return s.yield(job{err: &fatal{error: err}})
	}
	if !j.isNamed && p.excludes(absolute) {
		return true
	}

	stacks := p.stacksWith(absolute)
	if filepath.Base(absolute) == SettingsName {
		// A change to the settings can be a change to any stack's flags.
		stacks = nil
		for i := range p.Stacks {
			stacks = append(stacks, i)
		}
	} else if len(stacks) == 0 {
		return s.yield(j)
	}
	for _, i := range stacks {
		if s.doneStacks[&p.Stacks[i]] {
			continue
		}
		s.doneStacks[&p.Stacks[i]] = true
		if !s.yield(s.stackJob(p, i)) {
			return false
		}
	}
	return true
}

// fatal wraps an error that must end the check. Unwrapped, a failure to read the settings would pass for that of
// any file, which is only a diagnostic.
type fatal struct{ error }

// folder follows no link to a folder, so it can't loop, and it opens only regular files, so it can't block.
func (s scanner) folder(dir string) bool {
	entries, err := os.ReadDir(dir)
	if err != nil && !s.yield(job{name: dir, err: err}) {
		return false
	}
	isSettings := func(entry fs.DirEntry) bool { return strings.EqualFold(entry.Name(), SettingsName) }
	absolute := s.absolute(dir)
	if err == nil && !slices.ContainsFunc(entries, isSettings) {
		s.lackSettings.Store(absolute, true)
	}
	p, err := s.projectIn(absolute)
	if err != nil {
		p = new(project) // the first file that these settings apply to reports their fault
	}
	for _, entry := range entries {
		if !s.entry(filepath.Join(dir, entry.Name()), entry, p) {
			return false
		}
	}
	return true
}

// entry yields the jobs for a file or a subfolder. The project is the one whose settings apply in the folder that holds it.
func (s scanner) entry(name string, entry fs.DirEntry, p *project) bool {
	// A mounted ConfigMap keeps a second copy of its files under "..data".
	if entry.Name() == ".git" || strings.HasPrefix(entry.Name(), "..") {
		return true
	}
	if entry.IsDir() {
		return p.excludes(s.absolute(name)) || s.folder(name)
	}
	if !s.opens(name) && !s.isDeclared(name, p) {
		return true
	}
	mode := entry.Type()
	if mode&fs.ModeSymlink != 0 {
		target, err := os.Stat(name)
		if err != nil {
			return s.file(job{name: name, err: err})
		}
		mode = target.Mode()
	}
	if !mode.IsRegular() {
		return true
	}
	return s.file(job{name: name})
}

// isDeclared reports whether the project's settings say that a file is a host's.
func (s scanner) isDeclared(name string, p *project) bool {
	if len(p.Hosts)+len(p.Stacks) == 0 {
		return false
	}
	return p.hasHostIn(s.absolute(name)) || p.hasPatch(s.absolute(name))
}

// hasConfigExtension reports whether a name ends as a config's does, in any letter case.
func hasConfigExtension(name string) bool {
	return slices.Contains([]string{".yaml", ".yml", ".json", ".conf"}, strings.ToLower(filepath.Ext(name)))
}

// opens reports whether a folder's scan looks into a file of this name.
func (w *Workspace) opens(name string) bool {
	if hasConfigExtension(name) {
		return true
	}
	extension := filepath.Ext(name)
	slashed := filepath.ToSlash(strings.TrimSuffix(name, extension) + strings.ToLower(extension))
	return slices.ContainsFunc(w.finders, func(f Finder) bool { return f.Opens != nil && f.Opens(slashed) })
}

// inOrder does jobs on all cores, and yields their outcomes in the order of the jobs. Few are held at a time.
func inOrder(jobs iter.Seq[job], do func(job) outcome) iter.Seq[outcome] {
	type task struct {
		job  job
		done chan outcome
	}
	return func(yield func(outcome) bool) {
		workers := runtime.GOMAXPROCS(0)
		// While one core is at a large file, the others get through this many small ones.
		ahead := 128 * workers
		toDo := make(chan task, ahead)
		toYield := make(chan task, ahead)
		stop := make(chan struct{})
		defer close(stop)

		for range workers {
			go func() {
				for t := range toDo {
					t.done <- do(t.job)
				}
			}()
		}
		go func() {
			defer close(toDo)
			defer close(toYield)
			for j := range jobs {
				t := task{job: j, done: make(chan outcome, 1)}
				select {
				case toYield <- t:
					toDo <- t
				case <-stop:
					return
				}
			}
		}()
		for t := range toYield {
			if !yield(<-t.done) {
				return
			}
		}
	}
}
