//go:build unix

package main

import (
	"errors"
	"os"
	"strings"
	"syscall"
	"testing"

	"github.com/componentconfig/componentconfig/internal/sample"
)

func TestOddFilesHideNoResult(t *testing.T) {
	t.Chdir(sample.Write(t, t.TempDir(), map[string]string{"binary.json": strings.Repeat("\x00\xff", 9<<20), "z.yaml": realKubelet + "maxPods: -1\n"}))
	if err := errors.Join(syscall.Mkfifo("fifo.yaml", 0o600), os.Symlink("fifo.yaml", "link.yaml"), os.Symlink(".", "loop"), os.Symlink("self.yaml", "self.yaml")); err != nil {
		t.Fatal(err)
	}
	stdout, _, exit := run("", ".")
	if exit != 2 || !strings.HasPrefix(stdout, "self.yaml:1:1: error: can't be read") || !strings.Contains(stdout, "\nz.yaml:3:10") || strings.Count(stdout, "error") != 2 {
		t.Errorf("exit %d\n%s", exit, stdout)
	}
}
