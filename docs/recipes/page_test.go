package recipes_test

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/componentconfig/componentconfig/internal/sample"
)

var (
	goBlock     = regexp.MustCompile("(?s)```go\n(.*?)```")
	indentation = regexp.MustCompile(`(?m)^\t+`)
)

// unindented returns a file's text with no line indented, since the page shows a function's body at the margin.
func unindented(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return indentation.ReplaceAllString(strings.ReplaceAll(string(data), "\r\n", "\n"), "")
}

func TestThePagesShowOnlyCodeThatIsTested(t *testing.T) {
	// The scheduler's recipe needs Kubernetes' own types, so it is with the kinds.
	tested := unindented(t, "../../kinds/custom_test.go")
	for _, name := range sample.Glob(t, "*_test.go") {
		tested += unindented(t, name)
	}
	for _, page := range []string{"../component.md", "../porting.md", "../versions.md"} {
		blocks := goBlock.FindAllStringSubmatch(unindented(t, page), -1)
		if len(blocks) == 0 {
			t.Errorf("%s has no code", page)
		}
		for _, block := range blocks {
			if !strings.Contains(tested, "\n"+block[1]) {
				t.Errorf("no test has these lines of %s:\n%s", page, block[1])
			}
		}
	}
}
