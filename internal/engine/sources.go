package engine

import (
	"bytes"
	"context"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/internal/suggest"
	"github.com/componentconfig/componentconfig/internal/tree"
)

// Role is a layer's place among a config's sources.
type Role uint8

// The roles, lowest first.
const (
	Main Role = iota
	DropIn
	Instance
)

// Sources names a config's files. Any may be empty.
type Sources struct {
	Config, ConfigDir, InstanceConfig string
	// Beside is a main file that has been read already, in case it is in the folder.
	Beside string
	// FS is nil for the machine's own files.
	FS fs.FS
}

// Text is a layer that has been read and not yet parsed.
type Text struct {
	Role Role
	// Dir is what the layer's relative paths are resolved against.
	Name, Dir string
	Data      []byte
}

// Snapshot is what a config's files held at one time.
type Snapshot struct {
	Texts []Text
	// Ignored warns of the files in the drop-in folder that aren't read.
	Ignored diag.List
	Folder  bool
}

// Equal reports whether two snapshots hold the same files.
func (s Snapshot) Equal(other Snapshot) bool {
	return slices.EqualFunc(s.Texts, other.Texts, func(a, b Text) bool { return a.Name == b.Name && bytes.Equal(a.Data, b.Data) }) &&
		slices.EqualFunc(s.Ignored, other.Ignored, func(a, b diag.Diagnostic) bool { return a.Position == b.Position })
}

// Read reads a config's files. If a mounted ConfigMap is updated meanwhile it
// starts again, so that it never returns files of two generations.
func (c *Component) Read(ctx context.Context, s Sources) (Snapshot, error) {
	for {
		if err := ctx.Err(); err != nil {
			return Snapshot{}, err
		}
		r := reader{Sources: s, component: c}
		if r.FS == nil {
			r.FS = machine{}
		}
		before := r.generation()
		if err := r.read(); r.generation() == before {
			return r.Snapshot, err
		}
	}
}

type reader struct {
	Sources
	Snapshot
	component *Component
}

// generation returns where the ConfigMap volumes among the sources point.
func (r *reader) generation() (links [3]string) {
	for i, name := range []string{r.Config, r.ConfigDir, r.InstanceConfig} {
		if dir := filepath.ToSlash(name); name != "" {
			if i != 1 {
				dir = path.Dir(dir)
			}
			links[i], _ = fs.ReadLink(r.FS, path.Join(dir, "..data")) // most folders have none
		}
	}
	return links
}

func (r *reader) read() error {
	if err := r.file(Main, r.Config); err != nil {
		return err
	}
	if r.Folder = r.ConfigDir != ""; r.Folder {
		if info, err := fs.Lstat(r.FS, r.ConfigDir); err == nil && r.component.Recursive && info.Mode()&fs.ModeSymlink != 0 {
			r.ignore(r.ConfigDir, "the drop-in folder is a symlink, and is not read", "end its name with a slash in --config-dir, so that the link is followed")
		} else if err := r.folder(r.ConfigDir); err != nil {
			return err
		}
	}
	return r.file(Instance, r.InstanceConfig)
}

func (r *reader) file(role Role, name string) error {
	if name == "" {
		return nil
	}
	f, err := r.FS.Open(name)
	if err != nil {
		return err
	}
	defer f.Close() //nolint:errcheck // it was only read
	data, err := r.component.Catalog.Limits().ReadAll(f)
	r.Texts = append(r.Texts, Text{role, name, filepath.Dir(r.absolute(name)), data})
	return err
}

func (r *reader) absolute(name string) string {
	if r.FS == (machine{}) {
		if abs, err := filepath.Abs(name); err == nil {
			return abs
		}
	}
	return path.Clean(name)
}

func (r *reader) folder(dir string) error {
	entries, err := fs.ReadDir(r.FS, dir)
	if err != nil {
		return err
	}
	c := r.component
	for _, entry := range entries {
		name := path.Join(filepath.ToSlash(dir), entry.Name())
		matches, hidden := slices.Contains(c.Extensions, path.Ext(name)), strings.HasPrefix(entry.Name(), ".")
		mode := entry.Type()
		if mode&fs.ModeSymlink != 0 && (!hidden || c.Recursive) {
			// As in the kubelet, a link to a folder isn't followed, so there can be no loop.
			if info, err := fs.Stat(r.FS, name); err == nil && !info.IsDir() {
				mode = info.Mode()
			} else if matches && err != nil {
				return err
			}
		}
		switch {
		case c.Recursive && mode.IsDir():
			err = r.folder(name)
		case c.Recursive && matches && mode.IsRegular():
			err = r.file(DropIn, name)
		case hidden, r.isNamed(name):
		case matches && mode.IsRegular():
			err = r.file(DropIn, name)
		case mode.IsRegular():
			r.ignore(name, notRead, "a drop-in's name ends in "+suggest.Join(c.Extensions, "or"))
		default:
			r.ignore(name, notRead, "only regular files in the folder itself are drop-ins")
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// isNamed reports whether a file in the folder is the main or the instance file, which are read once.
func (r *reader) isNamed(name string) bool {
	return slices.ContainsFunc([]string{r.Config, r.InstanceConfig, r.Beside}, func(other string) bool {
		return filepath.Base(other) == path.Base(name) && r.absolute(other) == r.absolute(name)
	})
}

const notRead = "this file is in the drop-in folder and is not read"

func (r *reader) ignore(name, message, hint string) {
	r.Ignored = append(r.Ignored, diag.Diagnostic{
		Position: diag.Position{File: name, Line: 1, Column: 1}, Severity: diag.Warning, Code: diag.IgnoredFile,
		Message: message, Hint: hint,
	})
}

// Parse turns a snapshot into the input of a load.
func (c *Component) Parse(s Snapshot) Input {
	in := Input{Ignored: s.Ignored, Folder: s.Folder, Layers: make([]Layer, len(s.Texts))}
	for i, text := range s.Texts {
		in.Layers[i] = Layer{Role: text.Role, File: tree.Parse(text.Name, text.Data, c.Catalog.Limits())}
		// A replaced merge gets its layers as they are written.
		if c.Merge == nil || text.Role == Main {
			in.Layers[i].File.Source.Dir = text.Dir
		}
	}
	return in
}

// machine is the operating system's files. Unlike os.DirFS it takes any path.
type machine struct{}

func (machine) Open(name string) (fs.File, error)          { return os.Open(name) }
func (machine) Stat(name string) (fs.FileInfo, error)      { return os.Stat(name) }
func (machine) Lstat(name string) (fs.FileInfo, error)     { return os.Lstat(name) }
func (machine) ReadLink(name string) (string, error)       { return os.Readlink(name) }
func (machine) ReadDir(name string) ([]fs.DirEntry, error) { return os.ReadDir(name) }
