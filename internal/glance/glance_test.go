package glance

import (
	"slices"
	"strings"
	"testing"
)

func TestHas(t *testing.T) {
	for _, c := range []struct {
		name, text string
		want       bool
	}{
		{name: "plain", text: "a: 1\nkind: Pod\n", want: true},
		{name: "JSON", text: `{"kind" : "Pod"}`, want: true},
		{name: "letter case", text: "KIND: pod", want: true},
		{name: "on the next line", text: "kind:\r\n  'Pod'", want: true},
		{name: "in a string", text: `text: "{\"kind\":\n\t\"Pod\"}"`, want: true},
		{name: "broken across lines", text: "kind: \"P\\\n   od\"", want: true},
		{name: "by numbers", text: `"\x6bind": "\u0050\U0000006fd"`, want: true},
		{name: "by numbers in a string", text: `text: "kind: \"\\x50od\""`, want: true},
		{name: "an escaped escape", text: `text: "kind: \"\x5cx50od\""`, want: true},
		{name: "binary", text: "kind: !!binary UG9k", want: true},
		{name: "binary by its long name", text: "kind: !<tag:yaml.org,2002:binary> UG9k", want: true},
		{name: "UTF-16 with no mark", text: strings.Join(strings.Split("kind: Pod", ""), "\x00"), want: true},
		{name: "an explicit key", text: "? kind # a comment\n: Pod", want: true},
		{name: "an explicit key in an item", text: "a: why? b\nc:\n- ? |-\n    kind\n  : Pod", want: true},
		{name: "an explicit key in a string", text: `text: "a: 1\n? kind # a comment\n: Pod"`, want: true},
		{name: "questions", text: "a: why? ? b"},
		{name: "empty"},
		{name: "another kind", text: "kind: Job\nname: Pod"},
		{name: "all its runs, apart", text: "kind:p ind:po d:pod"},
		{name: "Go's escapes in JSON", text: `{"kind": "\u003cPod\u003e"}`},
	} {
		index := NewIndex(c.text)
		if got := index.Has("kind: Pod"); got != c.want {
			t.Errorf("%s: got %t", c.name, got)
		}
		index.Release()
	}
}

func TestHasKey(t *testing.T) {
	for text, want := range map[string]bool{
		"cluster:\n  id: 1":             true,
		"cluster:":                      true,
		"a: cluster:load\ncluster : {}": true,
		`{"cluster":null}`:              true,
		`"{\"clu\x73ter\":true}"`:       true,
		`text: "cluster:\n  id: 1"`:     true,
		"text: \"clus\\\n  ter: {}\"":   true,
		"expr: cluster:load":            false,
		"Cluster: a":                    false,
		"name: cluster":                 false,
		"local-cluster: {}":             false,
		"- cluster: a":                  true,
	} {
		if got := NewIndex(text).HasKey("cluster"); got != want {
			t.Errorf("%q: got %t", text, got)
		}
	}
}

func TestHasSection(t *testing.T) {
	for text, want := range map[string]bool{
		"cluster:\n  id: 1":          true,
		"cluster: # a comment\n  a:": true,
		"cluster: *other":            true,
		"cluster: &name\n  id: 1":    true,
		"cluster: {{ .Values.id }}":  true,
		`{"cluster":{"id":1}}`:       true,
		`text: "cluster:\n  id: 1"`:  true,
		"cluster: a\ncluster: {}":    true,
		"cluster: home":              false,
		`cluster: "1"`:               false,
		`{"cluster": true}`:          false,
	} {
		if got := NewIndex(text).HasSection("cluster"); got != want {
			t.Errorf("%q: got %t", text, got)
		}
	}
}

func TestSeparateDocuments(t *testing.T) {
	for text, want := range map[string]int{
		"a: 1\n---\nb: 2":                        2,
		"a: x && y 2>&1 & /z?a&b &\n---\nb: '*'": 2,
		"a: &shared 1\n---\nb: *shared":          1,
		"a: 1\n{{/*\n---\n*/}}\nb: 2":            1,
		"a: 1\n{#\n---\n#}\nb: 2":                1,
		"&shared a: 1\n---\nb: *shared":          1,
		"a: [&shared 1]\n---\nb: *shared":        1,
	} {
		parts := slices.Collect(SeparateDocuments(text))
		if len(parts) != want || strings.Join(parts, "") != text {
			t.Errorf("%q became %q", text, parts)
		}
	}
}

func TestAnIndexKeepsNothingOfTheLast(t *testing.T) {
	NewIndex("kind: Pod !!binary").Release()
	if index := NewIndex("kind: Job"); index.Has("Pod") || !index.Has("job") {
		t.Error("the index answers for another text")
	}
}

func TestCountDocuments(t *testing.T) {
	for text, want := range map[string]int{
		"":                                   0,
		"# only a comment\n---\n":            0,
		"a: 1":                               1,
		"---\na: 1\n---\n# none\n---\nb: 2":  2,
		"a: 1\r\n---\r\nb: 2\r\n--- [c]":     3,
		"a: |\n  ---\n  b\n----: 1\n---b: 2": 1,
	} {
		if got := CountDocuments(text); got != want {
			t.Errorf("%q has %d documents, not %d", text, want, got)
		}
	}
}

func TestWithoutDefinitions(t *testing.T) {
	const definition = "apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\nspec:\n  names: {kind: Fleet}\n"
	for text, want := range map[string]string{
		definition: "",
		"{{/*\nA licence\n*/}}\n{{- if .Values.crds }}\n" + definition + "{{- end }}\n": "",
		"a: 1\n---\n" + definition + "---\nb: 2\n":                                      "a: 1\n---\nb: 2\n",
	} {
		if got := WithoutDefinitions(text); got != want {
			t.Errorf("%q became %q", text, got)
		}
	}
	for _, kept := range []string{
		definition + "kind: KubeletConfiguration\n",
		definition + "apiVersion: kubelet.config.k8s.io/v1beta1\n",
		definition + "status: {}\r---\rkind: KubeletConfiguration\r",
		"cat <<END\n" + definition + "END\n",
		"apiVersion: example.com/v1\nkind: CustomResourceDefinition\n",
	} {
		if got := WithoutDefinitions(kept); got != kept {
			t.Errorf("%q became %q", kept, got)
		}
	}
}

func TestDocumentAround(t *testing.T) {
	documents := []string{"a: 1\n---b: 2\n", "--- # c\r\nd: |\n  ---\n", "---\n", "---\ne: 3"}
	text := strings.Join(documents, "")
	offset := 0
	for _, want := range documents {
		for range len(want) {
			start, end := DocumentAround(text, offset)
			if text[start:end] != want {
				t.Errorf("around %d is %q, want %q", offset, text[start:end], want)
			}
			offset++
		}
	}
}
