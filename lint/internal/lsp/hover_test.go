package lsp

import (
	"cmp"
	"strings"
	"testing"

	"github.com/componentconfig/componentconfig/internal/sample"
	"github.com/componentconfig/componentconfig/internal/sample/editor"
)

func TestHover(t *testing.T) {
	const settings = "stacks:\n" +
		"- {config: kubelet.yaml, configDir: kubelet.d, flags: [--port=7, '--manifest-url-header=a:hunter2']}\n"
	uriOf := project(t, map[string]string{
		".config-lint.yaml":   settings,
		"kubelet.yaml":        lenient + "maxPods: 10\n",
		"kubelet.d/1.conf":    lenient,
		"kubelet.d/9 *a.conf": lenient + "maxPods: 90\n",
	})
	tests := map[string]struct {
		file, text string
		// want are parts of the answer, which is empty if there are none.
		want []string
	}{
		"key": {text: lenient + "max‸Pods: 64\n", want: []string{
			"`maxPods`", "Default: `110`", "Flag: `--max-pods`", "**In effect:** `64`, from `alone.yaml:3`.",
		}},
		"value":           {text: lenient + "authorization: {mode: Web‸hook}\n", want: []string{"mode`", "`AlwaysAllow`"}},
		"after the word":  {text: lenient + "maxPods‸: 64\n", want: []string{"`maxPods`"}},
		"after non-ASCII": {text: lenient + "evictionHard: {😀é: 1, ‸b: 5%}\r\n", want: []string{"`evictionHard[b]`", "`5%`"}},
		"a drop-in that loses": {file: "kubelet.d/1.conf", text: lenient + "‸maxPods: 20\n", want: []string{
			"`90`, from `9 *a.conf:3 (overrides 1.conf:3, ../kubelet.yaml:3)`.",
		}},
		"a flag wins":     {file: "kubelet.yaml", text: lenient + "‸port: 1\n", want: []string{"`7`, from `.config-lint.yaml:2"}},
		"a lone drop-in":  {file: "far/other.d/1.conf", text: lenient + "‸port: 1\n", want: []string{"unless a layer"}},
		"another version": {file: "kubelet.d/1.conf", text: sample.V1beta2 + "tls: {cert‸File: /a}\n", want: []string{"`/a`"}},
		"markup":          {text: lenient + "‸clusterDomain: \"a`[b](c)\\n\"\n", want: []string{"`` \"a`[b](c)\\n\" ``"}},
		"secret":          {text: lenient + "‸staticPodURLHeader: {a: [hunter2]}\n", want: []string{"<redacted>"}},
		"secret's item":   {text: lenient + "staticPodURLHeader: {a: [hun‸ter2]}\n", want: []string{"<redacted>"}},
		"secret by alias": {
			text: lenient + "staticPodURLHeader: {a: [&s hunter2]}\n‸clusterDomain: *s\n",
			want: []string{"<redacted>"},
		},
		"password in a URL": {text: lenient + "‸staticPodURL: https://me:hunter2@example.com\n", want: []string{"example.com"}},
		"settings":          {file: ".config-lint.yaml", text: "ex‸clude: [a]\nwrong: 1\n", want: []string{"Patterns of"}},
		"flag in the settings": {
			file: ".config-lint.yaml", text: strings.Replace(settings, "--port", "--p‸ort", 1),
			want: []string{"`--port`", "Sets: `port`", "`7`"},
		},
		"secret flag": {
			file: ".config-lint.yaml", text: strings.Replace(settings, "--manifest", "--mani‸fest", 1),
			want: []string{"<redacted>"},
		},
		"unknown key": {text: lenient + "non‸sense: 1\n"},
		"comment":     {text: lenient + "maxPods: 1 # max‸Pods\n"},
		"not ours":    {text: "max‸Pods: 1\n"},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			text, cursor := editor.Cursor(test.text)
			got := start(t).Open(uriOf(cmp.Or(test.file, "alone.yaml")), text).Hover(cursor)
			for _, part := range test.want {
				if !strings.Contains(got, part) {
					t.Errorf("%q is missing", part)
				}
			}
			if t.Failed() || strings.Contains(got, "hunter2") || test.want == nil && got != "" {
				t.Errorf("got:\n%s", got)
			}
		})
	}
}

func TestHoverTakesAMainFileAndTheFolderBesideItForAStack(t *testing.T) {
	uriOf := project(t, map[string]string{
		"kubelet.yaml":     lenient + "maxPods: 10\n",
		"other.yaml":       lenient,
		"kubelet.d/1.conf": lenient,
		"kubelet.d/9.conf": lenient + "maxPods: 90\n",
		"far/a.d/1.conf":   lenient,
	})
	tests := []struct{ file, line, want string }{
		{
			file: "kubelet.d/1.conf", line: "maxPods: 20",
			want: "`90`, from `9.conf:3 (overrides 1.conf:3, ../kubelet.yaml:3)`, " +
				"if `../kubelet.yaml` is read with the drop-ins in `kubelet.d`.",
		},
		{
			file: "kubelet.yaml", line: "maxPods: 20",
			want: "`90`, from `kubelet.d/9.conf:3 (overrides kubelet.yaml:3)`, " +
				"if `kubelet.yaml` is read with the drop-ins in `kubelet.d`.",
		},
		{file: "other.yaml", line: "maxPods: 20", want: "`20`, from `other.yaml:3`."},
		{
			file: "kubelet.d/unsaved.conf", line: "maxPods: 20",
			want: "`20`, from `unsaved.conf:3`, unless a layer that isn't known here says otherwise.",
		},
		{file: "far/a.d/1.conf", line: "maxPods: null"},
	}
	for _, test := range tests {
		got := start(t).Open(uriOf(test.file), lenient+test.line).Hover(len(lenient))
		if _, effect, _ := strings.Cut(got, "**In effect:** "); got == "" || effect != test.want {
			t.Errorf("in %s got:\n%s", test.file, got)
		}
	}
}

func TestADropInIsUnderstoodWhileItsMainFileIsBroken(t *testing.T) {
	uriOf := project(t, map[string]string{
		".config-lint.yaml": stackSettings,
		"kubelet.yaml":      lenient + "[",
		"kubelet.d/1.conf":  "",
	})
	got := start(t).Open(uriOf("kubelet.d/1.conf"), lenient+"maxPods: 3\n").Hover(len(lenient))
	if !strings.Contains(got, "`3`, from `1.conf:3`, unless") {
		t.Errorf("got:\n%s", got)
	}
}

func TestHoverNamesNoValueThatIsNotKnown(t *testing.T) {
	for _, line := range []string{"maxPods: many", "maxPods: ${PODS}", "evictionHard: {a: [1]}"} {
		got := start(t).Open("untitled:1", lenient+line).Hover(len(lenient))
		if got == "" || strings.Contains(got, "In effect") {
			t.Errorf("for %q got:\n%s", line, got)
		}
	}
}
