package main

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"
	"time"

	"github.com/componentconfig/componentconfig/internal/sample"
)

var luaBlock = regexp.MustCompile("(?s)```lua\n(.*?)```")

// TestNeovim has a real editor, set up as the manual says, see a diagnostic, apply a fix and complete a key.
func TestNeovim(t *testing.T) {
	if _, err := exec.LookPath("nvim"); err != nil {
		if os.Getenv("CI") == "true" {
			t.Fatal("CI must have nvim")
		}
		t.Skip("nvim is not on the PATH")
	}
	dir := sample.Write(t, t.TempDir(), map[string]string{
		"init.lua":               luaBlock.FindStringSubmatch(textOf(t, "../../docs/editors.md"))[1],
		"session.lua":            textOf(t, "testdata/neovim.lua"),
		".config-lint.yaml":      "stacks: [{config: kubelet.yaml, configDir: kubelet.d}]\n",
		"kubelet.yaml":           realKubelet,
		"kubelet.d/10-pods.conf": realKubelet + "evictionSoft: {}\nMaxPods: 64 # é😀\n",
	})

	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	nvim := exec.CommandContext(ctx, "nvim", "--headless", "-n", "-i", "NONE", "-u", "init.lua", "-S", "session.lua")
	nvim.Dir = dir
	nvim.Env = os.Environ()
	for _, folder := range []string{"CONFIG", "DATA", "STATE", "CACHE"} {
		nvim.Env = append(nvim.Env, "XDG_"+folder+"_HOME="+filepath.Join(dir, folder))
	}
	if out, err := nvim.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}

	want := realKubelet + "evictionSoft: {}\nmaxPods: 64 # é😀\npodPidsLimit: 4096\n"
	if got := textOf(t, filepath.Join(dir, "kubelet.d/10-pods.conf")); got != want {
		t.Errorf("the editor saved:\n%s", got)
	}
}
