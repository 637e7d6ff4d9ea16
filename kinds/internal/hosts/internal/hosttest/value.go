package hosttest

import (
	"path/filepath"
	"testing"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/kinds"
)

// WithText calls a function with a file's whole text, as a finder gets it, and returns the report on that file.
func WithText(t testing.TB, text string, use func(check.Value)) *check.Report {
	t.Helper()
	isCalled := false
	suite := kinds.Suite()
	suite.Finders = []check.Finder{{Name: "test", FindText: func(doc *check.Document) bool {
		isCalled = true
		use(doc.Root)
		return true
	}}}
	workspace, err := check.NewWorkspace(suite, check.Options{Discover: true})
	if err != nil {
		t.Fatal(err)
	}
	name := filepath.Join(t.TempDir(), "text.yaml")
	workspace.SetText(name, []byte(text))
	report, err := workspace.CheckFile(t.Context(), name)
	if err != nil || !isCalled {
		t.Fatalf("the text was shown to no finder: %v", err)
	}
	return report
}
