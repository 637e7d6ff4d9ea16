package k3s_test

import (
	"strings"
	"testing"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/kinds"
	"github.com/componentconfig/componentconfig/kinds/internal/hosts/k3s"
)

func TestAddCommand(t *testing.T) {
	suite := kinds.Suite()
	suite.Finders = []check.Finder{{Name: "words", Find: func(doc *check.Document) bool {
		var words []check.Word
		for _, field := range doc.Root.Get("command").Fields() {
			words = append(words, check.Word{Text: field.Text(), At: field})
		}
		return k3s.AddCommand(doc, words)
	}}}
	workspace, err := check.NewWorkspace(suite, check.Options{Discover: true})
	if err != nil {
		t.Fatal(err)
	}

	// Each command has the text that its diagnostics point at.
	for command, want := range map[string]string{
		"/usr/local/bin/k3s server --kubelet-arg=max-pod=3":       "max-pod",
		"rke2 --debug agent --kube-proxy-arg proxy-mod=ipvs":      "proxy-mod",
		"k3s server --kubelet-args v=2":                           "kubelet-args",
		"k3s server --disable-kube-proxy --kube-proxy-arg gone=1": "",
		"k3s server --kubelet-arg":                                "",
		"k3s kubectl --kubelet-arg=max-pod=3":                     "",
		"k3d server --kubelet-arg=max-pod=3":                      "",
	} {
		text := "command: " + command
		workspace.SetText("command.yaml", []byte(text))
		report, err := workspace.CheckFile(t.Context(), "command.yaml")
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, d := range report.Diagnostics {
			got = append(got, text[d.Position.Column-1:d.End.Column-1])
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: got %q, want %q", command, got, want)
		}
	}
}
