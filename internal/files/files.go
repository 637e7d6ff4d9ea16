// Package files locates people's files and replaces them safely.
package files

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"time"
)

// Dir returns the absolute path of a file's folder.
func Dir(name string) string {
	abs, _ := filepath.Abs(name) // with no working directory this gives ".", and the file can't be read either
	return filepath.Dir(abs)
}

// IsFolder reports whether a path leads to a folder.
func IsFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// Lock waits for its turn at a folder. The lock ends with the process, if not before.
func Lock(ctx context.Context, dir string) (unlock func(), err error) {
	lock := lockFor(dir)
	if _, err := lock.TryLockContext(ctx, 10*time.Millisecond); err != nil {
		return nil, fmt.Errorf("locking %s: %w", dir, err)
	}
	return func() { _ = lock.Unlock() }, nil
}
