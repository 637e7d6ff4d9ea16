package lsp

import (
	"cmp"
	"testing"

	"github.com/componentconfig/componentconfig/internal/sample/editor"
)

func TestCompletion(t *testing.T) {
	const inJSON = "{\n\"apiVersion\": \"kubelet.config.example.com/v1beta1\",\n\"kind\": \"KubeletConfiguration\",\n"
	const settings = ".config-lint.yaml"
	uriOf := project(t, map[string]string{"kubelet.yaml": lenient})
	tests := map[string]editor.Completion{
		"half a key":     {Text: lenient + "maxP‸\nport: 1\n", Pick: "maxPods", Line: "maxPods: ", Lacks: "port"},
		"empty line":     {Text: lenient + "‸", Pick: "authentication", Line: "authentication:", Lacks: "kind"},
		"within a key":   {Text: lenient + "ma‸xPods: 1\n", Pick: "port", Line: "port: 1"},
		"first in a map": {Text: lenient + "authentication:\r\n  an‸\r\n", Pick: "anonymous", Line: "  anonymous:", Lacks: "port"},
		"after a BOM":    {Text: byteOrderMark + "‸\n" + lenient, Pick: "port", Line: byteOrderMark + "port: "},
		"open brace": {
			Text: lenient + "authentication: {x509: {clientCAFile: 😀}, webhook: {ca‸\n",
			Pick: "cacheTTL", Line: "authentication: {x509: {clientCAFile: 😀}, webhook: {cacheTTL: ",
		},
		"value":       {Text: lenient + "authorization:\n  mode: W‸\n", Pick: "Webhook", Line: "  mode: Webhook"},
		"open quote":  {Text: lenient + "authorization:\n  mode: \"‸\n", Pick: "Webhook", Line: `  mode: "Webhook"`},
		"boolean":     {Text: lenient + "failSwapOn: ‸\n", Pick: "false", Line: "failSwapOn: false"},
		"free value":  {Text: lenient + "clusterDomain: ‸\n"},
		"comment":     {Text: lenient + "# max‸\n"},
		"not ours":    {Text: "kind: Deployment\nmax‸\n"},
		"JSON's last": {Text: inJSON + "\"maxP‸\n}", Pick: "maxPods", Line: `"maxPods": `},
		"JSON's pair": {Text: inJSON + "\"maxP‸\"\n\"port\": 1}", Pick: "maxPods", Line: `"maxPods": `, Lacks: "port"},
		"JSON's none": {Text: inJSON + "‸\n}", Pick: "maxPods", Line: `"maxPods": `},
		"JSON's text": {Text: inJSON + "\"authorization\": {\"mode\":\n‸\n}}", Pick: "Webhook", Line: `"Webhook"`},
		"JSON's true": {Text: inJSON + "\"failSwapOn\": t‸\n}", Pick: "true", Line: `"failSwapOn": true`},
		"embedded": {
			Text: "apiVersion: v1\nkind: ConfigMap\ndata:\n  a: |\n" + indented(lenient+"maxP‸\n"),
			Pick: "maxPods", Line: "    maxPods: ",
		},
		"drop-in with no header": {File: "kubelet.d/1.conf", Text: "maxP‸\n", Pick: "maxPods", Line: "maxPods: "},
		"a new drop-in's first key": {
			File: "kubelet.d/1.conf", Text: "api‸\nport: 1\n",
			Pick: "apiVersion", Line: "apiVersion: ",
		},
		"a new drop-in's version": {
			File: "kubelet.d/1.conf", Text: "apiVersion: ‸",
			Pick: "kubelet.config.example.com/v1beta1", Line: "apiVersion: kubelet.config.example.com/v1beta1",
		},
		"version in JSON": {
			Text: "{\"kind\": \"KubeletConfiguration\",\n\"apiVersion\": ‸\n}",
			Pick: "kubelet.config.example.com/v1beta2", Line: `"apiVersion": "kubelet.config.example.com/v1beta2"`,
		},
		"another's version": {Text: "apiVersion: ‸\nkind: Deployment\n"},
		"another's kind":    {Text: "apiVersion: apps/v1\nkind: ‸\n"},
		"anybody's version": {Text: "apiVersion: ‸\n"},
		"empty settings":    {File: settings, Text: "‸", Pick: "ignore", Line: "ignore:", Lacks: "kind"},
		"code in the settings": {
			File: settings, Text: "ignore: [deprecated, unk‸]\n",
			Pick: "unknown-field", Line: "ignore: [deprecated, unknown-field]", Lacks: "deprecated",
		},
		"flag in the settings": {
			File: settings, Text: "stacks:\n- config: kubelet.yaml\n  flags:\n  - --max‸\n",
			Pick: "--max-pods", Line: "  - --max-pods=",
		},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) { start(t).Expect(uriOf(cmp.Or(test.File, "a.yaml")), test) })
	}
}

func TestCompletionLeavesTheTextAsItWas(t *testing.T) {
	b := start(t).Open("untitled:1", lenient+"MaxPods: 1\n")
	wantCodes(t, b.Diagnostics(), "unknown-field")
	b.Complete(len(lenient))
	if got := b.Actions(fixAll); len(got) != 1 {
		t.Errorf("afterwards the fixes are %+v", got)
	}
	if rest, _ := b.Leave(); len(rest) > 0 {
		t.Errorf("the server sent %s", rest[0].Params)
	}
}
