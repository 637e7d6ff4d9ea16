package main

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	gocmp "github.com/google/go-cmp/cmp"

	"github.com/componentconfig/componentconfig/internal/sample"
)

const readme = "../../README.md"

var (
	consoleBlock = regexp.MustCompile("(?s)```console\n.*?```")
	// linkToFile captures the path and the anchor of a link that is not a URL.
	linkToFile = regexp.MustCompile(`\]\(([^)#:]*)#?([^):]*)\)`)
	heading    = regexp.MustCompile(`(?m)^#+ (.*)$`)
	// notInAnchor matches what GitHub leaves out of a heading's anchor.
	notInAnchor = regexp.MustCompile(`[^\w -]`)
	// codeLikeALink matches code blocks, and inline code such as `Get[T](c)`.
	codeLikeALink = regexp.MustCompile("(?s)```.*?```|`[^`\n]*\\]\\([^`\n]*`")
)

func docPages(t *testing.T) []string {
	t.Helper()
	return slices.Concat(sample.Glob(t, "../../docs/*.md"), sample.Glob(t, "../../docs/reference/*.md"), []string{readme})
}

// TestDocs runs the commands in each page's console blocks, and compares their output.
func TestDocs(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("the commands need a shell")
	}
	for _, page := range docPages(t) {
		dir := folderForCommands(t)
		want := textOf(t, page)
		got := consoleBlock.ReplaceAllStringFunc(want, func(block string) string { return replay(t, dir, block) })
		if got == want {
			continue
		}
		if !*update {
			t.Errorf("%s (-want +got):\n%s", page, gocmp.Diff(want, got))
			continue
		}
		if err := os.WriteFile(page, []byte(got), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

// folderForCommands returns a fresh copy of the manual's sample repository.
func folderForCommands(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("../../docs/cluster")); err != nil {
		t.Fatal(err)
	}
	return dir
}

// replay returns a console block with what its commands print now.
func replay(t *testing.T, dir, block string) string {
	out := "```console\n"
	for line := range strings.Lines(block) {
		command, isCommand := strings.CutPrefix(line, "$ ")
		if !isCommand {
			continue
		}
		cmd := exec.CommandContext(t.Context(), "sh", "-c", command)
		cmd.Dir = dir
		printed, _ := cmd.CombinedOutput() // some fail on purpose
		out += line + string(printed)
	}
	return out + "```"
}

func TestDocsLinkToFilesAndHeadingsThatExist(t *testing.T) {
	for _, page := range docPages(t) {
		prose := codeLikeALink.ReplaceAllString(textOf(t, page), "")
		for _, link := range linkToFile.FindAllStringSubmatch(prose, -1) {
			target := filepath.Join(filepath.Dir(page), cmp.Or(link[1], filepath.Base(page)))
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s: %v", page, err)
			} else if link[2] != "" && !slices.Contains(anchorsOf(t, target), link[2]) {
				t.Errorf("%s: %s has no heading #%s", page, target, link[2])
			}
		}
	}
}

func anchorsOf(t *testing.T, page string) []string {
	t.Helper()
	var anchors []string
	for _, match := range heading.FindAllStringSubmatch(textOf(t, page), -1) {
		words := notInAnchor.ReplaceAllString(strings.ToLower(match[1]), "")
		anchors = append(anchors, strings.ReplaceAll(words, " ", "-"))
	}
	return anchors
}

func TestDocsListEachKind(t *testing.T) {
	text := textOf(t, "../../docs/reference/kinds.md")
	for _, kind := range linter().Kinds {
		if kind.Name != "" && !strings.Contains(text, "| `"+kind.Name+"` |") {
			t.Errorf("%s is missing", kind.Name)
		}
	}
}
