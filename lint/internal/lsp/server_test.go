package lsp

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"path/filepath"
	"strings"
	"testing"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/examples/kubelet/apis/config"
	"github.com/componentconfig/componentconfig/examples/kubelet/options"
	"github.com/componentconfig/componentconfig/internal/sample"
	"github.com/componentconfig/componentconfig/internal/sample/editor"
)

// lenient is the header of a lenient version, in which an unknown key is a warning.
const lenient = sample.V1beta1

// serverWith returns a server of the example kubelet, with a rule that is shown each config. The rule may be nil.
func serverWith(log io.Writer, rule func(*config.KubeletConfiguration)) func(io.Reader, io.Writer) int {
	suite := check.Suite{Kinds: []check.Kind{check.KindOf(options.Spec())}}
	if rule != nil {
		run := check.For(func(_ *check.Pass, c *config.KubeletConfiguration) { rule(c) })
		suite.Rules = []check.Rule{{Code: "probe", Run: run}}
	}
	return func(in io.Reader, out io.Writer) int {
		wasShutDown, err := Serve(context.Background(), Config{Suite: suite, In: in, Out: out, Log: log})
		if err != nil || !wasShutDown {
			return 1
		}
		return 0
	}
}

func start(t *testing.T) *editor.Editor {
	t.Helper()
	return editor.Start(t, serverWith(io.Discard, nil))
}

// project writes some files, and returns a function that gives the URI of one.
func project(t *testing.T, files map[string]string) func(name string) string {
	t.Helper()
	dir := sample.Write(t, t.TempDir(), files)
	return func(name string) string { return editor.URI(filepath.Join(dir, name)) }
}

func TestAMalformedMessageGetsAnErrorAndTheServerGoesOn(t *testing.T) {
	request := func(rest string) string { return editor.Frame(`{"jsonrpc":"2.0","id":"x",` + rest + "}") }
	tests := map[string]struct {
		raw  string
		code int
	}{
		"no JSON":          {raw: editor.Frame("{not json"), code: -32700},
		"empty":            {raw: editor.Frame(""), code: -32700},
		"broken params":    {raw: request(`"method":"shutdown","params":{"a":tru}`), code: -32700},
		"no length":        {raw: "Content-Type: text\r\n\r\n", code: -32700},
		"wrong length":     {raw: "Content-Length: many\r\n\r\n{}", code: -32700},
		"negative length":  {raw: "Content-Length: -2\r\n\r\n{}", code: -32700},
		"a list":           {raw: editor.Frame("[1]"), code: -32600},
		"another version":  {raw: editor.Frame(`{"jsonrpc":"1.0","id":1,"method":"shutdown"}`), code: -32600},
		"oversized":        {raw: editor.Frame(strings.Repeat(" ", 64<<20+1)), code: -32600},
		"initialize again": {raw: request(`"method":"initialize","params":{}`), code: -32600},
		"unknown method":   {raw: request(`"method":"textDocument/rename"`), code: -32601},
		"no params":        {raw: request(`"method":"textDocument/codeAction"`), code: -32602},
		"no document":      {raw: request(`"method":"textDocument/codeAction","params":{}`), code: -32602},
		"wrong type":       {raw: request(`"method":"textDocument/codeAction","params":{"range":7}`), code: -32602},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			e := start(t)
			e.Write(test.raw)
			if got := e.Await(func(m editor.Message) bool { return m.Error != nil }).Error; got.Code != test.code {
				t.Errorf("got %+v, want the code %d", got, test.code)
			}
			if got := e.Open("untitled:1", lenient+"MaxPods: 1\n").Diagnostics(); len(got) != 1 {
				t.Errorf("afterwards the diagnostics are %+v", got)
			}
		})
	}
}

func TestTheOrderOfASession(t *testing.T) {
	e := editor.Connect(t, serverWith(io.Discard, nil))
	e.Open("untitled:early", lenient+"MaxPods: 1\n")
	if got := e.Call("shutdown", nil).Error; got == nil || got.Code != -32002 {
		t.Errorf("a request before initialize gets %+v", got)
	}
	e.Ask("initialize", editor.Object{}, new(editor.Object))
	if got := e.Call("shutdown", nil); string(got.Result) != "null" {
		t.Errorf("shutdown gets %+v", got)
	}
	e.Open("untitled:late", lenient+"MaxPods: 1\n")
	if got := e.Call("textDocument/codeAction", editor.Object{}).Error; got == nil || got.Code != -32600 {
		t.Errorf("a request after shutdown gets %+v", got)
	}
	e.Notify("exit", nil)
	if rest, exit := e.Leave(); exit != 0 || len(rest) > 0 {
		t.Errorf("the server exits %d, after %+v", exit, rest)
	}

	e = start(t)
	e.Notify("exit", nil)
	if _, exit := e.Leave(); exit != 1 {
		t.Errorf("with no shutdown the server exits %d", exit)
	}
}

func TestAPanicEndsOnlyOneCheck(t *testing.T) {
	var log bytes.Buffer
	e := editor.Start(t, serverWith(&log, func(c *config.KubeletConfiguration) {
		if c.MaxPods == 13 {
			panic("hunter2")
		}
	}))
	b := e.Open("untitled:1", lenient+"maxPods: 13\n")
	e.Await(func(m editor.Message) bool { return m.Method == "window/showMessage" })
	params := editor.Object{"textDocument": editor.Object{"uri": b.URI}}
	if got := e.Call("textDocument/codeAction", params).Error; got == nil || got.Code != -32603 {
		t.Errorf("the request gets %+v", got)
	}
	b.Set(lenient + "MaxPods: 14\n")
	if got := b.Diagnostics(); len(got) != 1 {
		t.Errorf("afterwards the diagnostics are %+v", got)
	}
	e.Leave()
	if !strings.Contains(log.String(), "panic") || strings.Contains(log.String(), "hunter2") {
		t.Errorf("the log is:\n%s", &log)
	}
}

func TestWhatTheEditorOffersIsTaken(t *testing.T) {
	e := editor.Connect(t, serverWith(io.Discard, nil))
	var result initializeResult
	e.Ask("initialize", editor.Object{"capabilities": json.RawMessage(`{
		"general": {"positionEncodings": ["utf-16", "utf-8"]},
		"workspace": {"didChangeWatchedFiles": {"dynamicRegistration": true}}
	}`)}, &result)
	if got := result.Capabilities.PositionEncoding; got != utf8Bytes {
		t.Errorf("the encoding is %s", got)
	}
	e.Notify("initialized", nil)
	e.Await(func(m editor.Message) bool { return m.Method == "client/registerCapability" })

	const line = "authentication: {x509: {clientCAFile: é😀}, Webhook: {}}"
	got := e.Open("untitled:1", lenient+line).Diagnostics()
	if want := (editor.Position{Line: 2, Character: strings.Index(line, "Webhook")}); len(got) != 1 || got[0].Range.Start != want {
		t.Errorf("got %+v, want one at %+v", got, want)
	}
}
