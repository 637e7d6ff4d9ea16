package check

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/componentconfig/componentconfig/internal/lazy"
	"github.com/componentconfig/componentconfig/internal/suggest"
	"github.com/componentconfig/componentconfig/internal/tree"
)

// This file tells a drop-in from a main file.
// Nothing in a config says which it is, so the signs are its name and its neighbours.

var (
	// numbered matches a name such as 10-pods.conf, which gives a drop-in its turn.
	numbered = lazy.Regexp(`^\d+([-_.]|$)`)
	// appliedMark starts a drop-in that apply wrote.
	appliedMark = "# field-manager: "
)

// roleOf returns the role of a text that holds one config of a kind.
func (s *search) roleOf(t *text, kind *knownKind) Role {
	c := s.componentOf(kind)
	if c == nil || kind.Folder || !c.Folder.Reads(t.Name) {
		return MainFile
	}
	hasFolder := !t.isEmbedded() || strings.Contains(t.Name, "/")
	if hasFolder && s.dropInFolderOf(t.Name, c.Folder.Recursive) != "" {
		return DropIn
	}
	base := filepath.Base(t.Name)
	if filepath.Ext(base) != ".conf" {
		return MainFile
	}

	switch {
	case numbered().MatchString(base) || strings.HasPrefix(t.file.Source.Text, appliedMark):
		return DropIn
	case isNamedAfter(base, kind):
		return MainFile
	case s.hasMainFileNearby(t, kind):
		return DropIn
	}
	return MainOrDropIn
}

// isNamedAfter reports whether a file has the name of a component's whole config, such as kubelet.conf or config.conf.
func isNamedAfter(base string, kind *knownKind) bool {
	stem := suggest.Squash(strings.ReplaceAll(strings.TrimSuffix(base, filepath.Ext(base)), ".", ""))
	stem = strings.TrimSuffix(strings.TrimSuffix(stem, "configuration"), "config")
	component := suggest.Squash(strings.TrimSuffix(kind.GroupKind.Kind, "Configuration"))
	return slices.Contains([]string{"", "main", component, suggest.Squash(kind.Name)}, stem)
}

// dropInFolderOf returns the absolute folder named *.d that holds a file, or "".
// It may be further up if drop-ins are read recursively.
func (s *search) dropInFolderOf(name string, recursive bool) string {
	levels := 1
	if recursive {
		levels = 3
	}
	dir := s.absolute(name)
	if !strings.Contains(dir, ".d") {
		return ""
	}
	for range levels {
		dir = filepath.Dir(dir)
		if filepath.Ext(dir) == ".d" {
			return dir
		}
	}
	return ""
}

// hasMainFileNearby reports whether a main file of a kind is beside a text, or beside its folder.
func (s *search) hasMainFileNearby(t *text, kind *knownKind) bool {
	if t.isEmbedded() {
		return hasMainKey(t.holder, kind)
	}
	dir := filepath.Dir(s.absolute(t.Name))
	isOfKind := func(m mainFile) bool { return m.kind == kind }
	return slices.ContainsFunc(s.mainFilesIn(dir), isOfKind) || slices.ContainsFunc(s.mainFilesIn(filepath.Dir(dir)), isOfKind)
}

// hasMainKey reports whether the ConfigMap that has a key also has a main file of a kind.
func hasMainKey(key Value, kind *knownKind) bool {
	return slices.ContainsFunc(key.document.Root.Get("data").node.Items(), func(other *tree.Node) bool {
		couldBeMain := filepath.Ext(other.Key) != ".conf" || isNamedAfter(other.Key, kind)
		return couldBeMain && mentions(other.Text, kind.GroupKind)
	})
}

// mainFile is a file that is one config, and no drop-in.
type mainFile struct {
	base string
	kind *knownKind
}

// mainFilesIn returns the main files in an absolute folder.
func (s *search) mainFilesIn(dir string) []mainFile {
	if s.isAlone {
		return nil
	}
	list, known := s.mainFiles.Load(dir)
	if !known {
		list, _ = s.mainFiles.LoadOrStore(dir, sync.OnceValue(func() []mainFile { return s.listMainFiles(dir) }))
	}
	return list.(func() []mainFile)()
}

func (r *run) listMainFiles(dir string) []mainFile {
	entries, _ := os.ReadDir(dir) // a folder that can't be read gives no sign
	var files []mainFile
	for _, entry := range entries {
		only, ok := r.onlyConfigIn(filepath.Join(dir, entry.Name()))
		if ok && only.Layers[0].Role == MainFile {
			files = append(files, mainFile{base: entry.Name(), kind: only.kind.knownKind})
		}
	}
	return files
}

// onlyConfigIn returns the setup of a file that is one config and nothing else.
func (r *run) onlyConfigIn(name string) (found, bool) {
	const largest = 1 << 20 // a look at a neighbour must stay cheap
	if !hasConfigExtension(name) {
		return found{}, false
	}
	info, err := os.Stat(name)
	if err != nil || !info.Mode().IsRegular() || info.Size() > largest {
		return found{}, false
	}
	data, _ := r.Text(name) // a file that can't be read holds no config
	s := r.newSearch(r.policyOf(fileChoices{}), choice{})
	s.isAlone = true
	s.searchFile(name, data, false)
	if len(s.found) != 1 || len(s.found[0].Layers) != 1 || s.found[0].Layers[0].Value.Holder().Exists() {
		return found{}, false
	}
	return s.found[0], true
}

// meantAsDropIn returns the kind that a file with no header is a drop-in of: it is in a folder named *.d, beside a main file
// whose component would read it. Other programs have such folders too, so the file must have a field of that kind,
// or the folder must be named after the main file. The root is nil if the file is empty or doesn't parse.
func (s *search) meantAsDropIn(t *text, root *tree.Node) []*knownKind {
	if t.isEmbedded() || t.Name == Stdin {
		return nil
	}
	dir := s.dropInFolderOf(t.Name, true)
	if dir == "" {
		return nil
	}
	for _, main := range s.mainFilesIn(filepath.Dir(dir)) {
		c := s.componentOf(main.kind)
		if c == nil || !c.Folder.Reads(t.Name) || s.dropInFolderOf(t.Name, c.Folder.Recursive) != dir {
			continue
		}
		if isFolderOf(dir, main) || s.hasFieldOf(root, main.kind) {
			return []*knownKind{main.kind}
		}
	}
	return nil
}

// isFolderOf reports whether a folder is named after a main file, as kubelet.d and kubelet.conf.d are after kubelet.yaml.
func isFolderOf(dir string, main mainFile) bool {
	stem := strings.TrimSuffix(main.base, filepath.Ext(main.base))
	if stem == "config" {
		return false // too many programs have a config.d
	}
	return slices.Contains([]string{stem + ".d", stem + ".conf.d", main.base + ".d"}, filepath.Base(dir))
}

// IsOneConfig reports whether a folder's files are read as one config, as the kubelet reads its credential providers.
func (w *Workspace) IsOneConfig(dir string) bool { return w.newRun().wholeFolderKind(dir) != nil }

// wholeFolderKind returns the kind that a folder is one config of: the one that all its files have, if that kind can be a folder.
func (r *run) wholeFolderKind(dir string) *knownKind {
	if !slices.ContainsFunc(r.suite.Kinds, func(kind Kind) bool { return kind.Folder }) {
		return nil
	}
	entries, _ := os.ReadDir(dir) // the scan will say why it can't be read
	var kind *knownKind
	for _, entry := range entries {
		name := filepath.Join(dir, entry.Name())
		isHidden := strings.HasPrefix(entry.Name(), ".")
		isOtherFile := !entry.IsDir() && !r.opens(name)
		if isHidden || isOtherFile {
			continue
		}
		only, ok := r.onlyConfigIn(name)
		differsFromOthers := kind != nil && kind != only.kind.knownKind
		if !ok || !only.kind.Folder || differsFromOthers {
			return nil
		}
		kind = only.kind.knownKind
	}
	return kind
}
