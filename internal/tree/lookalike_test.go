package tree_test

import (
	"strings"
	"testing"

	"github.com/componentconfig/componentconfig/internal/tree"
)

func TestLookalike(t *testing.T) {
	// Each line has words of its message, or none if it is harmless.
	for line, want := range map[string]string{
		"\u00a0 kubelet:":            "no indentation",
		"\ufeffapiVersion: v1":       "no indentation",
		"  - path:\u00a0/etc/a":      "follows the colon",
		"kubelet\u00a0--v=2":         "before a flag",
		`ARGS="–max-pods 3"`:         "typographic dash",
		"  - —v=2":                   "typographic dash",
		"ARGS=“--v=2”":               "curly quotes",
		"# kubelet –max-pods=3":      "",
		"\u00a0 # a comment":         "",
		"text: one – or “two”—more":  "",
		"text: 3\u00a0GiB, 10–20 °C": "",
	} {
		source := tree.Source{Text: "first: line\n" + line + "\n"}
		fault := source.Lookalike()
		switch {
		case (fault == nil) != (want == ""):
			t.Errorf("%q: got %v, want %q", line, fault, want)
		case fault != nil && (fault.At.Line != 2 || !strings.Contains(fault.Message, want)):
			t.Errorf("%q: got %v, want %q on line 2", line, fault, want)
		}
	}
}
