package lsp

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/componentconfig/componentconfig/internal/sample"
)

func TestEditsKeepTheTextInStep(t *testing.T) {
	sample.Seed(t, 300)
	pieces := rapid.SampledFrom([]string{"a", "b", "é", "è", "😀", "😁", "\n", "\r\n", "\r", byteOrderMark})
	texts := rapid.Map(rapid.SliceOf(pieces), func(list []string) string { return strings.Join(list, "") })
	rapid.Check(t, func(t *rapid.T) {
		before, after := texts.Draw(t, "before"), texts.Draw(t, "after")
		for _, encoding := range []encoding{utf16Units, utf8Bytes} {
			got := before
			for _, edit := range slices.Backward(newText(before, encoding).editsTo(after)) {
				got = newText(got, encoding).with(edit)
			}
			if got != after {
				t.Fatalf("%s: got %q", encoding, got)
			}
		}
	})
}
