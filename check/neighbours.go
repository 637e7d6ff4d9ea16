package check

import (
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/componentconfig/componentconfig/internal/component"
)

// Neighbours are the signs that a config which was checked alone is one file of several.
type Neighbours struct {
	// DropInFolders are the folders beside it that are named *.d, and hold drop-ins of its kind.
	DropInFolders []string
	// MainFile is another file of its kind beside it that has the name of a main file, if it has no such name itself.
	MainFile string
}

// Neighbours looks around the file of a result. For the results of one check, each folder is read once.
func (w *Workspace) Neighbours(res *Result) Neighbours {
	if res.run == nil {
		return w.newRun().neighboursOf(res)
	}
	return res.run.neighboursOf(res)
}

// LikelyStacks guesses which stacks a file that was checked alone is part of, by the main
// files and the folders of drop-ins that lie beside each other. No diagnostic rests on such a guess.
func (w *Workspace) LikelyStacks(res *Result) []Stack {
	layers := res.Setup.Layers
	if len(layers) != 1 || layers[0].file == nil || layers[0].Value.Holder().Exists() {
		return nil
	}
	s := w.newRun().newSearch(policy{}, choice{})
	kind := s.kinds.exact(res.Target.Kind.GroupKind)
	name := s.absolute(res.Setup.start().File)
	if kind == nil {
		return nil
	}
	if layers[0].Role == DropIn {
		return s.stacksOfFolder(s.dropInFolderOf(name, component.Of(res.Target.Compiled).Folder.Recursive), kind)
	}
	var stacks []Stack
	for _, folder := range s.neighboursOf(res).DropInFolders {
		stacks = append(stacks, s.stacksOfFolder(s.absolute(folder), kind)...)
	}
	return slices.DeleteFunc(stacks, func(stack Stack) bool { return stack.Config != name })
}

// stacksOfFolder pairs an absolute folder of drop-ins with the main file that it is named after, or else with each beside it.
func (s *search) stacksOfFolder(dir string, kind *knownKind) []Stack {
	if dir == "" {
		return nil
	}
	var named, all []Stack
	for _, main := range s.mainFilesIn(filepath.Dir(dir)) {
		if main.kind != kind {
			continue
		}
		stack := Stack{Config: filepath.Join(filepath.Dir(dir), main.base), ConfigDir: dir}
		all = append(all, stack)
		if isFolderOf(dir, main) {
			named = append(named, stack)
		}
	}
	if named != nil {
		return named
	}
	return all
}

// neighbourhood is all that a file's neighbours depend on.
type neighbourhood struct {
	dir  string
	kind *knownKind
	// hasMainName says that the file has the name of a main file itself.
	hasMainName bool
}

func (r *run) neighboursOf(res *Result) Neighbours {
	name := res.Setup.start().File
	if len(res.Setup.Layers) == 0 || name == Stdin || res.Setup.Layers[0].Value.Holder().Exists() {
		return Neighbours{}
	}
	kind := r.kinds.exact(res.Target.Kind.GroupKind)
	around := neighbourhood{dir: filepath.Dir(name), kind: kind, hasMainName: isNamedAfter(filepath.Base(name), kind)}
	look, _ := r.neighbours.LoadOrStore(around, sync.OnceValue(func() Neighbours { return r.lookAround(around) }))
	found := look.(func() Neighbours)()
	found.DropInFolders = slices.Clone(found.DropInFolders)
	return found
}

func (r *run) lookAround(around neighbourhood) Neighbours {
	var out Neighbours
	entries, _ := os.ReadDir(around.dir) // a folder that can't be read gives no sign
	for _, entry := range entries {
		path := filepath.Join(around.dir, entry.Name())
		switch {
		case filepath.Ext(path) == ".d" && r.holdsDropIn(path, around.kind):
			out.DropInFolders = append(out.DropInFolders, path)
		case !around.hasMainName && isNamedAfter(entry.Name(), around.kind):
			if only, ok := r.onlyConfigIn(path); ok && only.kind.knownKind == around.kind {
				out.MainFile = path
			}
		}
	}
	return out
}

// holdsDropIn reports whether a folder, or one within it, has a drop-in of a kind.
func (r *run) holdsDropIn(dir string, kind *knownKind) bool {
	entries, _ := os.ReadDir(dir) // it may be no folder
	return slices.ContainsFunc(entries, func(entry os.DirEntry) bool {
		path := filepath.Join(dir, entry.Name())
		if entry.IsDir() {
			return r.holdsDropIn(path, kind)
		}
		only, ok := r.onlyConfigIn(path)
		return ok && only.Partial && only.kind.knownKind == kind
	})
}

// mayHaveLayers reports whether a main file that was checked alone has a folder of drop-ins beside it.
func (r *run) mayHaveLayers(res *Result) bool {
	layers := res.Setup.Layers
	folder := component.Of(res.Target.Compiled).Folder
	if len(layers) != 1 || layers[0].file == nil {
		return false
	}
	if holder := layers[0].Value.Holder(); holder.Exists() {
		return slices.ContainsFunc(holder.document.Root.Get("data").Items(), func(key Value) bool {
			return key.node != holder.node && folder.Reads(key.Key()) && mentions(key.Text(), res.Target.Kind.GroupKind)
		})
	}
	return len(r.neighboursOf(res).DropInFolders) > 0
}
