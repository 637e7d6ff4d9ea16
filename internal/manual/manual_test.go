package manual_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/componentconfig/componentconfig/internal/component"
	"github.com/componentconfig/componentconfig/internal/describe"
	"github.com/componentconfig/componentconfig/internal/diff"
	"github.com/componentconfig/componentconfig/internal/manual"
	"github.com/componentconfig/componentconfig/internal/sample/commented"
	"github.com/componentconfig/componentconfig/internal/sample/toy"
)

func wantAll(t *testing.T, text string, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(text, want) {
			t.Errorf("want %q in\n%s", want, text)
		}
	}
}

func TestASampleLoadsToTheDefaults(t *testing.T) {
	breakout := "One\rretries: 1\u2028retries: 2\u0085retries: 3\nretries: 4 " + strings.Repeat("word ", 50)
	kind := commented.Kind(t, component.Docs{Descriptions: map[string]string{"": breakout, "note": breakout}})
	text := string(manual.Sample(kind.Root(nil)))

	changes, err := diff.Between(toy.Load(t, kind.Component, "", commented.Header), toy.Load(t, kind.Component, "", text))
	if err != nil || len(changes) > 0 || strings.Contains(text, "built-in") {
		t.Errorf("got %v and %v from\n%s", err, changes, text)
	}
	wantAll(t, text, "# Range: from 10 to 1000\n# Flag: --max-items\nmaxItems: 100\n")
	wantAll(t, text, "\n#size: 7\n", "\n#token: ", "\n#shards:\n#-\n")
}

func TestASampleCanBeUncommented(t *testing.T) {
	fleet := toy.NewFleet(t)
	text := string(manual.Sample(describe.New(describe.Source{Component: fleet}).Root(nil)))
	wantAll(t, text, "\nparts:\n  web:\n", "    #workers: 4\n", "    mode: Safe\n")

	all := toy.Parse(t, "f", regexp.MustCompile(`(?m)^( *)#(\S)`).ReplaceAllString(text, "$1$2"))
	ports := all.Get("parts").Get("web").Get("ports").Items()
	if len(ports) != 1 || ports[0].GetText("protocol") != "TCP" {
		t.Errorf("got\n%s", text)
	}
}

func TestReference(t *testing.T) {
	text := string(manual.Reference(commented.Kind(t, component.Docs{}), nil, ""))
	wantAll(t, text,
		"# Cache\n\nCache keeps answers for a while.\n",
		"### `shards[].replicas`\n\nreplicas is how many copies it has.\n\n- Type: a whole number\n- Default: `2`\n",
		"### `shards[].shards`\n",
		"banner has \\<b>markup\\</b>, a \\[link\\](x), \\*stars\\* and `a_b`.\n\n\\# injected: true\n",
		"## Flags\n\n### `--codec`\n",
	)
}

func TestLongTextIsWrapped(t *testing.T) {
	kind := commented.Kind(t, component.Docs{Descriptions: map[string]string{"": strings.Repeat("word ", 30) + "\n\nMore."}})
	text := strings.Join(manual.Kind(kind, nil), "\n")
	wantAll(t, text, "word\n            word", "word\n\n            More.\nPOLICY:", "(default 100)\n      maxItems is how many")
}
