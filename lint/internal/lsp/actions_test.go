package lsp

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/componentconfig/componentconfig/internal/sample/editor"
)

// outcomes returns the text that each action leaves, by its title.
func outcomes(b *editor.Buffer, only ...string) map[string]string {
	texts := map[string]string{}
	for _, action := range b.Actions(only...) {
		texts[action.Title] = editor.Apply(b.Text, action.Edit.Changes[b.URI]...)
	}
	return texts
}

func TestFixes(t *testing.T) {
	const safe, unsafe, quoted = "MaxPods: 64 # é\r\n", "read-only-port: 1234\r\n", "HealthzPort: \"7\"\r\n"
	const unsafeTitle = "[unsafe] Change to readOnlyPort (readOnlyPort: 10255 -> 1234): it may weaken security"
	b := start(t).Open("untitled:1", lenient+safe+unsafe+quoted)
	all := lenient + "maxPods: 64 # é\r\n" + unsafe + "healthzPort: 7\r\n"

	got := outcomes(b)
	delete(got, "Ignore this warning (unknown-field)")
	want := map[string]string{
		"Change to maxPods (maxPods: 110 -> 64)":          lenient + "maxPods: 64 # é\r\n" + unsafe + quoted,
		"Change to healthzPort (healthzPort: 10248 -> 7)": lenient + safe + unsafe + "healthzPort: 7\r\n",
		unsafeTitle:            lenient + safe + "readOnlyPort: 1234\r\n" + quoted,
		"Apply all safe fixes": all,
	}
	if change := cmp.Diff(want, got); change != "" {
		t.Errorf("-want +got:\n%s", change)
	}
	if change := cmp.Diff(map[string]string{"Apply all safe fixes": all}, outcomes(b, "source")); change != "" {
		t.Errorf("for the kind source, -want +got:\n%s", change)
	}
	for _, action := range b.Actions(quickFix) {
		if isSafeFix := strings.HasPrefix(action.Title, "Change"); action.IsPreferred != isSafeFix || action.Kind != quickFix {
			t.Errorf("got %+v", action)
		}
	}

	b.Set(lenient + unsafe)
	if got := b.Actions(fixAll); len(got) > 0 {
		t.Errorf("with only an unsafe fix, all fixes are %+v", got)
	}
}

func TestIgnoringAWarning(t *testing.T) {
	const comment = "# config-lint: ignore=unknown-field"
	const configMap = "apiVersion: v1\nkind: ConfigMap\ndata:\n  a: |\n"
	const asJSON = `{"apiVersion": "kubelet.config.example.com/v1beta1", "kind": "KubeletConfiguration",`
	tests := map[string]struct{ text, want string }{
		"plain": {text: lenient + "nonsense: 1", want: lenient + comment + "\nnonsense: 1"},
		"indented, with CRLF": {
			text: "#\r\n" + lenient + "authentication:\r\n  nonsense: 1\r\n",
			want: "#\r\n" + lenient + "authentication:\r\n  " + comment + "\r\n  nonsense: 1\r\n",
		},
		"byte order mark": {
			text: byteOrderMark + "nonsense: 1\n" + lenient,
			want: byteOrderMark + comment + "\nnonsense: 1\n" + lenient,
		},
		"beside another code": {
			text: lenient + "# config-lint: ignore=deprecated\nnonsense: 1\n",
			want: lenient + comment + ",deprecated\nnonsense: 1\n",
		},
		"under another line's comment": {
			text: lenient + "port: 1 # config-lint: ignore=deprecated\nnonsense: 1\n",
			want: lenient + "port: 1 # config-lint: ignore=deprecated\n" + comment + "\nnonsense: 1\n",
		},
		"embedded": {
			text: configMap + indented(lenient+"nonsense: 1\n"),
			want: configMap + indented(lenient+comment+"\nnonsense: 1\n"),
		},
		"in flow style": {
			text: lenient + "authentication:\n  {nonsense: 1}\n",
			want: lenient + "authentication:\n  {nonsense: 1} " + comment + "\n",
		},
		"between lines of strings": {text: lenient + "authentication: {x509: {clientCAFile: \"a\n  b\"}, nonsense: \"c\n  d\"}\n"},
		"JSON":                     {text: asJSON + "\n\"nonsense\": 1\n}"},
		"JSON on one line":         {text: asJSON + `"nonsense": 1}`},
		"embedded JSON":            {text: configMap + indented(asJSON+"\n\"nonsense\": 1}\n")},
		"an error":                 {text: lenient + "maxPods: many\n"},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			b := start(t).Open("untitled:1", test.text)
			if len(b.Diagnostics()) != 1 {
				t.Fatal("the text should have one fault")
			}
			got := outcomes(b)
			if got["Ignore this warning (unknown-field)"] != test.want || test.want == "" && len(got) > 0 {
				t.Fatalf("got %q", got)
			}
			if test.want != "" {
				b.Set(test.want)
				wantCodes(t, b.Diagnostics())
			}
		})
	}
}
