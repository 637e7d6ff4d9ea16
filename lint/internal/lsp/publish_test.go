package lsp

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/componentconfig/componentconfig/examples/kubelet/apis/config"
	"github.com/componentconfig/componentconfig/internal/sample/editor"
)

const stackSettings = "stacks:\n- {config: kubelet.yaml, configDir: kubelet.d}\n"

func codesOf(diagnostics []editor.Diagnostic) []string {
	var codes []string
	for _, d := range diagnostics {
		codes = append(codes, d.Code)
	}
	return codes
}

func wantCodes(t *testing.T, diagnostics []editor.Diagnostic, codes ...string) {
	t.Helper()
	if !slices.Equal(codesOf(diagnostics), codes) {
		t.Errorf("got %+v, want the codes %q", diagnostics, codes)
	}
}

func TestADiagnosticCoversItsWord(t *testing.T) {
	const inFlow = "authentication: {x509: {clientCAFile: \"é😀日\"}, Webhook: {}}\n"
	const inJSON = `{"apiVersion": "kubelet.config.example.com/v1beta1", "kind": "KubeletConfiguration",`
	tests := map[string]string{
		"non-ASCII":             lenient + inFlow,
		"CRLF":                  strings.ReplaceAll(lenient+"# é\n"+inFlow, "\n", "\r\n"),
		"lone CR":               strings.ReplaceAll(lenient+inFlow, "\n", "\r"),
		"byte order mark":       byteOrderMark + strings.TrimSuffix(inFlow, "\n") + "\n" + lenient,
		"YAML's own line break": lenient + "clusterDomain: \"a\u2028  b\u0085  c\"\n" + inFlow,
		"lone CR in JSON":       inJSON + "\r\"clusterDomain\": \"😀\u2028\",\r\"authentication\": {\"Webhook\": {}}}",
		"embedded":              "apiVersion: v1\nkind: ConfigMap\ndata:\n  😀: |\n" + indented(lenient+inFlow),
	}
	for name, text := range tests {
		t.Run(name, func(t *testing.T) {
			b := start(t).Open("untitled:1", text)
			got := b.Diagnostics()
			i := slices.Index(codesOf(got), "unknown-field")
			if i < 0 || strings.Trim(b.Under(got[i].Range), `"`) != "Webhook" {
				t.Errorf("got %+v", got)
			}
		})
	}
}

func indented(text string) string {
	return "    " + strings.ReplaceAll(strings.TrimSuffix(text, "\n"), "\n", "\n    ") + "\n"
}

func TestADocumentKeepsItsURI(t *testing.T) {
	uriOf := project(t, map[string]string{"a b/é#%/.config-lint.yaml": "ignore: [duplicate-field]\n"})
	withSettings := strings.ReplaceAll(uriOf("a b/é#%/kubelet.yaml"), "%C3%A9", "%c3%a9")
	tests := map[string][]string{
		withSettings:                          {"unknown-field"},
		"file:///C%3A/Users/me/kubelet.yaml":  {"unknown-field", "duplicate-field"},
		"file:///c:/Users/other/kubelet.yaml": {"unknown-field", "duplicate-field"},
		"untitled:Untitled-1":                 {"unknown-field", "duplicate-field"},
	}
	e := start(t)
	for uri, codes := range tests {
		b := e.Open(uri, lenient+"MaxPods: 1\nport: 1\nport: 2\n")
		wantCodes(t, b.Diagnostics(), codes...)
		b.Close()
		for len(e.Published(uri).Diagnostics) > 0 {
			t.Log("an earlier close has had the file checked again")
		}
	}
}

func TestOtherProgramsFilesGetNothing(t *testing.T) {
	uriOf := project(t, nil)
	e := start(t)
	for name, text := range map[string]string{
		"deployment.yaml": "apiVersion: apps/v1\nkind: Deployment\n",
		"broken.yaml":     "a: [1\nb: }\n",
		"template.yaml":   "{{ if .a }}\n- : {{\n",
		"empty.yaml":      "",
		"notes.md":        "# A kubelet\n\n`x`: y: z\n\n" + indented(lenient),
	} {
		b := e.Open(uriOf(name), text)
		if actions := b.Actions(); len(actions) > 0 {
			t.Errorf("%s gets %+v", name, actions)
		}
	}
	if rest, _ := e.Leave(); len(rest) > 0 {
		t.Errorf("the server sent %s", rest[0].Params)
	}
}

func TestWhatIsNotCheckedIsSaid(t *testing.T) {
	uriOf := project(t, nil)
	e := start(t)
	for name, test := range map[string]struct {
		text     string
		severity int
	}{
		"kubelet.d/10-pods.conf": {text: lenient + "maxPods: 1\n", severity: severityHint},
		"kubelet.yaml":           {text: lenient + "clusterDomain: ${DOMAIN}\n", severity: severityInformation},
	} {
		got := e.Open(uriOf(name), test.text).Diagnostics()
		if len(got) != 1 || got[0].Code != notCheckedCode || got[0].Severity != test.severity {
			t.Errorf("%s gets %+v", name, got)
		}
	}
}

func TestEditingAMainFileRefreshesItsDropIns(t *testing.T) {
	const dropIn = lenient + "imageGCLowThresholdPercent: 70\nMaxPods: 1\n"
	uriOf := project(t, map[string]string{
		".config-lint.yaml":    stackSettings,
		"kubelet.yaml":         lenient,
		"kubelet.d/10-gc.conf": dropIn,
	})
	e := start(t)
	dropInURI := uriOf("kubelet.d/10-gc.conf")
	main := e.Open(uriOf("kubelet.yaml"), lenient)
	wantCodes(t, main.Diagnostics())
	wantCodes(t, e.Published(dropInURI).Diagnostics, "unknown-field")

	b := e.Open(dropInURI, lenient+"imageGCLowThresholdPercent: 70\n")
	wantCodes(t, b.Diagnostics())
	main.Set(lenient + "imageGCHighThresholdPercent: 60\n")
	wantCodes(t, slices.Concat(main.Diagnostics(), b.Diagnostics()), "invalid-value")

	// What is on disk counts again.
	main.Close()
	wantCodes(t, b.Diagnostics())
}

func TestEditingAMainFileRefreshesADropInThatOnlyItsNeighbourMakesOne(t *testing.T) {
	uriOf := project(t, map[string]string{"kubelet.yaml": lenient, "kubelet.d/1.conf": ""})
	e := start(t)
	b := e.Open(uriOf("kubelet.d/1.conf"), "maxPods: 1\n")
	wantCodes(t, b.Diagnostics(), "missing-header")
	e.Open(uriOf("kubelet.yaml"), "kind: Deployment\n")
	wantCodes(t, b.Diagnostics())
}

func TestADropInThatWasNeverSavedIsChecked(t *testing.T) {
	uriOf := project(t, map[string]string{".config-lint.yaml": stackSettings, "kubelet.yaml": lenient, "kubelet.d/1.conf": lenient})
	b := start(t).Open(uriOf("kubelet.d/2.conf"), lenient+"MaxPods: 1\n")
	wantCodes(t, b.Diagnostics(), "unknown-field", notCheckedCode)
}

func TestAStackWithNoConfigSaysSo(t *testing.T) {
	uriOf := project(t, map[string]string{".config-lint.yaml": stackSettings, "kubelet.yaml": lenient})
	b := start(t).Open(uriOf("kubelet.yaml"), lenient)
	if got := b.Diagnostics(); len(got) != 1 || !strings.Contains(got[0].Message, "kubelet.d can't be read") {
		t.Errorf("with no folder of drop-ins: %+v", got)
	}
	b.Set("apiVersion: v1\nkind: Pod\n")
	wantCodes(t, b.Diagnostics(), notCheckedCode)
}

func TestChangingTheSettingsRefreshesOpenFiles(t *testing.T) {
	dir := t.TempDir()
	settings := filepath.Join(dir, ".config-lint.yaml")
	e := start(t)
	b := e.Open(editor.URI(filepath.Join(dir, "nodes", "kubelet.yaml")), lenient+"MaxPods: 1\n")
	wantCodes(t, b.Diagnostics(), "unknown-field")

	unsaved := e.Open(editor.URI(settings), "ignore: [unknown-field]\n")
	wantCodes(t, b.Diagnostics())
	unsaved.Close()
	wantCodes(t, b.Diagnostics(), "unknown-field")

	if err := os.WriteFile(settings, []byte("ignore: [unknown-field]\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	e.Notify("workspace/didChangeWatchedFiles", editor.Object{})
	wantCodes(t, b.Diagnostics())
}

func TestBrokenSettingsAreSaidOnce(t *testing.T) {
	uriOf := project(t, map[string]string{".config-lint.yaml": "ignor: [deprecated]\n"})
	e := start(t)
	first := e.Open(uriOf("a.yaml"), lenient+"MaxPods: 1\n")
	wantCodes(t, e.Published(uriOf(".config-lint.yaml")).Diagnostics, "unknown-field")
	e.Open(uriOf("b.yaml"), lenient)
	first.Set(lenient + "MaxPods: 2\n")
	e.Call("shutdown", nil)
	rest, _ := e.Leave()
	if len(rest) != 1 || rest[0].Method != "window/showMessage" || !strings.Contains(string(rest[0].Params), "ignor") {
		t.Errorf("the server sent %+v", rest)
	}

	e = start(t)
	b := e.Open(uriOf("a.yaml"), lenient+"MaxPods: 1\n")
	e.Published(uriOf(".config-lint.yaml"))
	wantCodes(t, e.Open(uriOf(".config-lint.yaml"), "").Diagnostics())
	wantCodes(t, b.Diagnostics(), "unknown-field")
}

func TestAStaleRunIsDropped(t *testing.T) {
	started, release := make(chan struct{}), make(chan struct{})
	e := editor.Start(t, serverWith(io.Discard, func(c *config.KubeletConfiguration) {
		if c.MaxPods == 13 {
			close(started)
			<-release
		}
	}))
	b := e.Open("untitled:1", lenient+"maxPods: 13\nPort: 1\n")
	<-started
	b.Set(lenient)
	b.Actions() // once this is answered, the change has been taken
	close(release)
	if got := e.Published(b.URI); got.Version != b.Version || len(got.Diagnostics) > 0 {
		t.Errorf("the first diagnostics are %+v", got)
	}
}

func TestMemoryIsFlatOverManyEdits(t *testing.T) {
	uriOf := project(t, map[string]string{".config-lint.yaml": "ignore: [deprecated]\n"})
	b := start(t).Open(uriOf("kubelet.yaml"), lenient+"key0: 1\n")
	edit := func(from, to int) (heap int64) {
		for i := from; i < to; i++ {
			b.Replace(len(lenient), len(b.Text), fmt.Sprintf("key%d: %d\n", i, i))
			b.Diagnostics()
			if i%50 == 0 {
				b.Hover(0)
				b.Complete(len(lenient))
				b.Actions()
			}
		}
		runtime.GC()
		var stats runtime.MemStats
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	warm := edit(0, 100)
	const most = 128 << 10 // less than two words for each edit
	growth := edit(100, 10_100) - warm
	t.Logf("the heap grew by %d bytes from %d", growth, warm)
	if growth > most {
		t.Fail()
	}
}
