// Package files locates people's files and replaces them safely.
package files

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"
)

// Dir returns the absolute path of a file's folder.
func Dir(name string) string {
	abs, _ := filepath.Abs(name) // with no working directory this gives ".", and the file can't be read either
	return filepath.Dir(abs)
}

// Write replaces a file in one step. A file that exists keeps its owner, its
// mode and any symlink to it. If private, only the owner may read the result.
func Write(name string, data []byte, private bool) error {
	mode := fs.FileMode(0o644)
	old, err := os.Stat(name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return err
	case !old.Mode().IsRegular():
		return fmt.Errorf("%s is not a regular file", name)
	default:
		mode = old.Mode().Perm()
		if name, err = filepath.EvalSymlinks(name); err != nil {
			return err
		}
	}
	if private {
		mode &= 0o700
	}
	return replace(name, data, mode, old)
}

// Lock waits for its turn at a folder. The lock ends with the process, if not before.
func Lock(ctx context.Context, dir string) (unlock func(), err error) {
	lock := lockFor(dir)
	if _, err := lock.TryLockContext(ctx, 10*time.Millisecond); err != nil {
		return nil, fmt.Errorf("locking %s: %w", dir, err)
	}
	return func() { _ = lock.Unlock() }, nil
}
