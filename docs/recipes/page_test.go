package recipes_test

import (
	"testing"

	"github.com/componentconfig/componentconfig/internal/sample"
)

func TestThePagesShowOnlyCodeThatIsTested(t *testing.T) {
	// The scheduler's recipe needs Kubernetes' own types, so it is with the kinds.
	tests := append(sample.Glob(t, "*_test.go"), "../../kinds/custom_test.go")
	for _, page := range []string{"../component.md", "../porting.md", "../versions.md"} {
		sample.WantCodeIn(t, page, tests...)
	}
}
