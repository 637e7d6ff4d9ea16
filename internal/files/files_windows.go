package files

import (
	"bytes"
	"io/fs"
	"path/filepath"

	"github.com/gofrs/flock"
	"github.com/natefinch/atomic"
)

// replace leaves access to the folder's own rules, since Windows has no modes.
func replace(name string, data []byte, _ fs.FileMode, _ fs.FileInfo) error {
	return atomic.WriteFile(name, bytes.NewReader(data))
}

func lockFor(dir string) *flock.Flock { return flock.New(filepath.Join(dir, ".lock")) }
