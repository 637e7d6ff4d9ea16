package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

var (
	consoleBlock = regexp.MustCompile("(?s)```console\n.*?```")
	link         = regexp.MustCompile(`\]\(([^)#:]+)[)#]`)
)

// TestDocs runs the commands in each page's console blocks, compares their output, and follows its links.
func TestDocs(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("the commands need a shell")
	}
	pages, _ := filepath.Glob("../../docs/*.md")
	for _, page := range append(pages, "../../README.md") {
		dir := "../.."
		if filepath.Base(page) != "README.md" {
			if dir = t.TempDir(); os.CopyFS(dir, os.DirFS("../../docs/node")) != nil {
				t.Fatal("the docs' files can't be copied")
			}
		}
		text, _ := os.ReadFile(page)
		got := consoleBlock.ReplaceAllStringFunc(string(text), func(block string) string {
			out := "```console\n"
			for line := range strings.Lines(block) {
				if command, ok := strings.CutPrefix(line, "$ "); ok {
					cmd := exec.CommandContext(t.Context(), "sh", "-c", strings.Replace(command, "go run ./cmd/config-lint", "config-lint", 1))
					cmd.Dir = dir
					printed, _ := cmd.CombinedOutput() // some fail on purpose
					out += line + string(printed)
				}
			}
			return out + "```"
		})
		if change := cmp.Diff(string(text), got); change != "" && (!*update || os.WriteFile(page, []byte(got), 0o644) != nil) {
			t.Errorf("%s (-want +got):\n%s", page, change)
		}
		for _, target := range link.FindAllStringSubmatch(regexp.MustCompile("(?s)```.*?```|`[^`\n]*\\]\\([^`\n]*`").ReplaceAllString(got, ""), -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(page), target[1])); err != nil {
				t.Errorf("%s: %v", page, err)
			}
		}
	}
}

func TestDocsListEachKind(t *testing.T) {
	text, _ := os.ReadFile("../../docs/kinds.md")
	for _, kind := range linter().Kinds {
		if kind.Name != "" && !strings.Contains(string(text), "| `"+kind.Name+"` |") {
			t.Errorf("%s is missing", kind.Name)
		}
	}
}
