package sample

import (
	"os"
	"regexp"
	"strings"
	"testing"
)

var indentation = regexp.MustCompile(`(?m)^\t+`)

// unindented returns a file's text with no line indented by tabs, since a page shows a function's body at the margin.
func unindented(t testing.TB, name string) string {
	t.Helper()
	data, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return indentation.ReplaceAllString(strings.ReplaceAll(string(data), "\r\n", "\n"), "")
}

// Blocks returns the code in one language that a page of the manual shows. The test fails if there is none.
func Blocks(t testing.TB, page, language string) []string {
	t.Helper()
	fenced := regexp.MustCompile("(?s)```" + language + "\n(.*?)```")
	var blocks []string
	for _, match := range fenced.FindAllStringSubmatch(unindented(t, page), -1) {
		blocks = append(blocks, match[1])
	}
	if len(blocks) == 0 {
		t.Fatalf("%s has no %s", page, language)
	}
	return blocks
}

// WantCodeIn fails the test for each block of Go in a page that is in none of some source files.
func WantCodeIn(t testing.TB, page string, sources ...string) {
	t.Helper()
	var tested strings.Builder
	for _, name := range sources {
		tested.WriteString(unindented(t, name))
	}
	for _, block := range Blocks(t, page, "go") {
		if !strings.Contains(tested.String(), "\n"+block) {
			t.Errorf("no test has these lines of %s:\n%s", page, block)
		}
	}
}
