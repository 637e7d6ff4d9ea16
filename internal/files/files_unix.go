//go:build unix

package files

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"github.com/gofrs/flock"
	"github.com/google/renameio/v2"
)

func replace(name string, data []byte, mode fs.FileMode, old fs.FileInfo) error {
	pending, err := renameio.NewPendingFile(name, renameio.WithTempDir(filepath.Dir(name)), renameio.WithStaticPermissions(mode))
	if err != nil {
		return err
	}
	defer pending.Cleanup() //nolint:errcheck // it does nothing after the rename
	if old != nil {
		owner := old.Sys().(*syscall.Stat_t)
		if err := pending.Chown(int(owner.Uid), int(owner.Gid)); err != nil {
			return fmt.Errorf("%s would not keep its owner: %w", name, err)
		}
	}
	if _, err := pending.Write(data); err != nil {
		return err
	}
	return pending.CloseAtomicallyReplace()
}

// lockFor locks the folder itself, so that it holds nothing but drop-ins.
func lockFor(dir string) *flock.Flock { return flock.New(dir, flock.SetFlag(os.O_RDONLY)) }
