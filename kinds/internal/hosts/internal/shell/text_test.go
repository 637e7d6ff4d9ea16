package shell_test

import (
	"regexp"
	"testing"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/kinds/internal/hosts/internal/hosttest"
	"github.com/componentconfig/componentconfig/kinds/internal/hosts/internal/shell"
)

func TestAJoinedTextKeepsItsPlaces(t *testing.T) {
	const file = "text: |\n  DROP\n  outer: |\n    DROP\n    keDROPy: 1\n    last: 2\n"
	hosttest.WithText(t, file, func(v check.Value) {
		joined := shell.TextOf(v.Parse()[0].Root.Get("text")).Remove(regexp.MustCompile(`( *DROP\n|DROP)`)).Value()
		slice := joined.Slice(len("outer: |\n"), len(joined.Text()))
		for _, inner := range []check.Value{joined.Parse()[0].Root.Get("outer"), slice} {
			root := inner.Parse()[0].Root
			key := root.Get("key").Position()
			last := root.Get("last").Position()
			if key.Line != 5 || key.Column != 5 || last.Line != 6 || last.Column != 5 {
				t.Errorf("key is at %s, and last at %s", key, last)
			}
		}
	})
}
