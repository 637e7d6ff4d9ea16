package doccomment_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/componentconfig/componentconfig/internal/component"
	"github.com/componentconfig/componentconfig/internal/doccomment"
)

func TestParse(t *testing.T) {
	const validation = "+kubebuilder:validation:"
	for text, want := range map[string]doccomment.Comment{
		"":                                   {},
		"One\nline.\n\n\nAnother.\n":         {Text: "One line.\n\nAnother."},
		"It is:\n- a,\n  or\n- b":            {Text: "It is:\n- a, or\n- b"},
		"As in:\n\n\ta: 1\n\tb: 2":           {Text: "As in:\n\n  a: 1\n  b: 2"},
		"A\n+optional\nTODO(me): more\nb":    {Text: "A b"},
		"A\n+1 more":                         {Text: "A +1 more"},
		"A\n\nDeprecated: use\nb.":           {Text: "A", Deprecated: "use b."},
		"A\n---\nB\n+k8s:minimum=2":          {Text: "A", Range: component.Range{Min: "2"}},
		validation + `Enum=A; "b;c";""`:      {Enum: []string{"A", "b;c", ""}},
		validation + `items:Enum:={"a", b}`:  {Enum: []string{"a", "b"}},
		validation + "MinimumLength=1":       {},
		validation + "ExclusiveMaximum=0.5":  {Range: component.Range{Max: "0.5", ExclusiveMax: true}},
		validation + "ExclusiveMinimum":      {Range: component.Range{ExclusiveMin: true}},
		validation + "Enum=A\n+enum":         {Enum: []string{"A"}, ListsConstants: true},
		"+k8s:enum":                          {ListsConstants: true},
		doccomment.EnumMarker([]string{`"`}): {Enum: []string{`"`}},
	} {
		for _, form := range []string{text, doccomment.Trim(text)} {
			got, err := doccomment.Parse(form)
			if difference := cmp.Diff(want, got); err != nil || difference != "" {
				t.Errorf("%q: %v %s", form, err, difference)
			}
		}
	}
}

func TestMarkersThatCannotBeRead(t *testing.T) {
	for _, marker := range []string{"Minimum=one", "Maximum=", "Maximum=Inf", "ExclusiveMinimum=yes"} {
		got, err := doccomment.Parse("Text.\n+kubebuilder:validation:" + marker)
		if err == nil || !strings.Contains(err.Error(), marker) || got.Text != "Text." || !got.Range.IsZero() {
			t.Errorf("%s: got %+v and %v", marker, got, err)
		}
	}
}
