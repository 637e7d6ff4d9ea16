package hosts_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/componentconfig/componentconfig/kinds/internal/hosts/internal/hosttest"
)

// Each host's own cases are compared in the same way, by hosttest.Run.
func TestPassingOverFilesChangesNoResult(t *testing.T) {
	for _, folder := range []string{"../../../testdata/kubernetes", "../../../../shared/hosts", "../../../../shared/corpus"} {
		t.Run(filepath.Base(folder), func(t *testing.T) {
			if _, err := os.Stat(folder); err != nil && strings.Contains(folder, "shared") {
				t.Skip("this folder of files is absent: ", folder)
			}
			if compared := compareFiles(t, folder); compared < 50 {
				t.Errorf("only %d files were compared", compared)
			}
		})
	}
}

func compareFiles(t *testing.T, folder string) (compared int) {
	err := filepath.WalkDir(folder, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := os.ReadFile(name)
		if err != nil {
			return err
		}
		t.Run(entry.Name(), func(t *testing.T) {
			hosttest.CompareSkipping(t, hosttest.Case{File: entry.Name(), Text: string(text)})
		})
		compared++
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return compared
}
