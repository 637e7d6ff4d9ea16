package lint

import (
	"errors"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

// job is a file to check.
type job struct {
	name string
	// named says that it was on the command line, and wasn't found in a folder.
	named bool
	// whole is set if name is a folder that is one config of that kind.
	whole *choice
	err   error
}

var extensions = []string{".yaml", ".yml", ".json", ".conf"}

func (c *checker) jobs(paths []string) iter.Seq[job] {
	return func(yield func(job) bool) {
		for _, path := range paths {
			var more bool
			if info, err := os.Stat(path); path == "-" || err != nil || !info.IsDir() {
				more = yield(job{name: path, named: true})
			} else if c.any() {
				more = yield(job{err: errors.New("drop-ins, an instance file and flags go with a main file, and " + path + " is a folder")})
			} else if kind := c.wholeFolder(path); kind != nil {
				more = yield(job{name: path, whole: kind})
			} else {
				more = walk(path, yield)
			}
			if !more {
				return
			}
		}
	}
}

// walk follows no link to a folder, so it can't loop, and it opens only regular files, so it can't block.
func walk(dir string, yield func(job) bool) bool {
	entries, err := os.ReadDir(dir)
	if err != nil && !yield(job{err: err}) {
		return false
	}
	for _, entry := range entries {
		j, mode, more := job{name: filepath.Join(dir, entry.Name())}, entry.Type(), true
		switch {
		// A mounted ConfigMap keeps a second copy of its files under "..".
		case entry.Name() == ".git" || strings.HasPrefix(entry.Name(), ".."):
		case mode.IsDir():
			more = walk(j.name, yield)
		case !slices.Contains(extensions, filepath.Ext(j.name)):
		case mode&fs.ModeSymlink != 0:
			var info fs.FileInfo
			if info, j.err = os.Stat(j.name); j.err != nil || info.Mode().IsRegular() {
				more = yield(j)
			}
		case mode.IsRegular():
			more = yield(j)
		}
		if !more {
			return false
		}
	}
	return true
}

// wholeFolder returns the kind that a folder is one config of: the one that all its files have, if that kind can be a folder.
func (a *app) wholeFolder(dir string) (whole *choice) {
	for j := range func(yield func(job) bool) { walk(dir, yield) } {
		if j.err != nil || filepath.Dir(j.name) != filepath.Clean(dir) {
			return nil
		}
		data, _ := a.read(j.name) // a file that can't be read holds no config
		d, err := a.discover(j.name, data, false, nil)
		if err != nil || len(d.configs) != 1 || !d.configs[0].Folder || d.configs[0].block != nil || whole != nil && whole.known != d.configs[0].known {
			return nil
		}
		whole = &choice{known: d.configs[0].known, Component: d.configs[0].component}
	}
	return whole
}

// inOrder does jobs on all cores, and yields their outcomes in the order of the jobs. Few are held at a time.
func inOrder(jobs iter.Seq[job], do func(job) outcome) iter.Seq[outcome] {
	type task struct {
		job  job
		done chan outcome
	}
	return func(yield func(outcome) bool) {
		workers := runtime.GOMAXPROCS(0)
		tasks, pending, stop := make(chan task, 32*workers), make(chan task, 32*workers), make(chan struct{})
		defer close(stop)
		for range workers {
			go func() {
				for t := range tasks {
					t.done <- do(t.job)
				}
			}()
		}
		go func() {
			defer close(tasks)
			defer close(pending)
			for j := range jobs {
				t := task{j, make(chan outcome, 1)}
				select {
				case pending <- t:
					tasks <- t
				case <-stop:
					return
				}
			}
		}()
		for t := range pending {
			if !yield(<-t.done) {
				return
			}
		}
	}
}
