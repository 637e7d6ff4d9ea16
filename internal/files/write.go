package files

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// Change is the new content of one file.
type Change struct {
	Name string
	Data []byte
	// Private says that Data holds a secret. Only the owner may then use the
	// file: what its mode or its ACL gave to others is taken away.
	Private bool
}

// WriteAll replaces or creates files, each in one step, so that nobody reads half of one.
//
// It prepares a temporary file for each, so a refusal or a full disk changes none of them,
// and then renames them in order. If a rename fails, the error lists those that were done.
//
// A file that exists keeps its owner, mode, ACL and extended attributes, and
// any symlink to it. One that can't keep them, or that has a hard link, is
// refused. A new file has mode 0644, less the umask or as its folder's default ACL says.
func WriteAll(changes []Change) error {
	targets, err := locateAll(changes)
	if err != nil {
		return err
	}

	drafts := make([]*draft, len(targets))
	for i, target := range targets {
		drafts[i], err = newDraft(target)
		if err != nil {
			return target.failure(err)
		}
		defer drafts[i].discard()
	}

	var written []string
	for i, target := range targets {
		err := drafts[i].commit()
		if err != nil && len(written) > 0 {
			return fmt.Errorf("%w (written already: %s)", target.failure(err), strings.Join(written, ", "))
		}
		if err != nil {
			return target.failure(err)
		}
		written = append(written, target.Name)
	}
	return nil
}

// target is a change, and the place where it lands.
type target struct {
	Change
	// path is absolute, and has no symlinks.
	path string
	// old is the file that is there now, or nil.
	old fs.FileInfo
}

func (t target) failure(cause error) error {
	return fmt.Errorf("%s was not written: %w", t.Name, cause)
}

func locateAll(changes []Change) ([]target, error) {
	var targets []target
	nameOf := map[string]string{}
	for _, change := range changes {
		t := target{Change: change}
		if err := t.locate(); err != nil {
			return nil, t.failure(err)
		}
		if other, taken := nameOf[t.path]; taken {
			return nil, t.failure(fmt.Errorf("it is the same file as %s, and one change would undo the other", other))
		}
		nameOf[t.path] = t.Name
		targets = append(targets, t)
	}
	return targets, nil
}

// locate fills in path and old, and refuses a file that a rename would damage.
func (t *target) locate() error {
	old, err := os.Stat(t.Name)
	if errors.Is(err, fs.ErrNotExist) {
		return t.locateNew()
	}
	if err != nil {
		return err
	}
	if !old.Mode().IsRegular() {
		return errors.New("it is not a regular file")
	}
	t.old = old

	t.path, err = realPath(t.Name)
	if err != nil {
		return err
	}
	links, err := countLinks(*t)
	if err != nil {
		return err
	}
	if links > 1 {
		return fmt.Errorf("it has %d hard links, and the others would keep the old content; use symlinks, or edit a copy", links)
	}
	return checkReplaceable(t.path)
}

func (t *target) locateNew() error {
	if missing, err := os.Readlink(t.Name); err == nil {
		return fmt.Errorf("it is a symlink to %s, which doesn't exist", missing)
	}
	// Split, unlike Dir, keeps a ".." that comes after a symlink.
	folder, base := filepath.Split(t.Name)
	folder, err := realPath(folder + ".")
	t.path = filepath.Join(folder, base)
	return err
}

// realPath returns an absolute path without symlinks.
func realPath(name string) (string, error) {
	path, err := filepath.EvalSymlinks(name)
	if err != nil || filepath.IsAbs(path) {
		return path, err
	}
	// Abs starts from $PWD, which may go through a symlink, and then takes ".." to the wrong folder.
	here, err := os.Getwd()
	if err != nil {
		return "", err
	}
	here, err = filepath.EvalSymlinks(here)
	if err != nil {
		return "", err
	}
	if os.IsPathSeparator(path[0]) || filepath.VolumeName(path) != "" {
		return filepath.Abs(path) // Windows' \name and C:name
	}
	return filepath.Join(here, path), nil
}
