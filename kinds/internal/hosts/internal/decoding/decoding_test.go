package decoding_test

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"fmt"
	"strings"
	"testing"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/kinds/internal/hosts/internal/decoding"
	"github.com/componentconfig/componentconfig/kinds/internal/hosts/internal/hosttest"
)

func packed(text string) string {
	var out bytes.Buffer
	writer := gzip.NewWriter(&out)
	_, _ = writer.Write([]byte(text))
	_ = writer.Close()
	return base64.StdEncoding.EncodeToString(out.Bytes())
}

func TestFile(t *testing.T) {
	for _, c := range []struct{ file, want, notChecked string }{
		{file: "{content: hi}", want: "hi"},
		{file: "{content: hi, encoding: text/plain}", want: "hi"},
		{file: "{content: 'aG k=', encoding: B64}", want: "hi"},
		{file: "{content: " + packed("hi") + ", encoding: gzip+base64}", want: "hi"},
		{file: "{content: !!binary " + packed("hi") + ", encoding: gz}", want: "hi"},
		{file: "{content: 'a!', encoding: base64}", notChecked: "doesn't decode as base64"},
		{file: "{content: aGk=, encoding: gz+b64}", notChecked: "doesn't unpack as gzip"},
		{file: "{content: '${text}', encoding: b64}", notChecked: "comes from a template"},
	} {
		report := hosttest.WithText(t, "file: "+c.file, func(v check.Value) {
			if got := decoding.File(v.Parse()[0].Root.Get("file")).Text(); got != c.want {
				t.Errorf("%s: got %q", c.file, got)
			}
		})
		if listed := fmt.Sprint(report.NotChecked); !strings.Contains(listed, c.notChecked) {
			t.Errorf("%s: not checked: %s", c.file, listed)
		}
	}
}

func TestDataURLAndUnwrap(t *testing.T) {
	for _, c := range []struct {
		decode     func(check.Value) (check.Value, error)
		text, want string
	}{
		{decode: decoding.DataURL, text: "data:,a%3A%20b+c", want: "a: b+c"},
		{decode: decoding.DataURL, text: "data:text/plain;charset=utf-8;base64,aGk=", want: "hi"},
		{decode: decoding.DataURL, text: "data:;base64,!"},
		{decode: decoding.Unwrap, text: packed("hi") + "\n", want: "hi"},
		{decode: decoding.Unwrap, text: "a: b", want: "a: b"},
		{decode: decoding.Unwrap, text: "aVeryLongWordAlone", want: "aVeryLongWordAlone"},
	} {
		hosttest.WithText(t, c.text, func(v check.Value) {
			got, err := c.decode(v)
			if got.Text() != c.want || (err != nil) != (c.want == "") {
				t.Errorf("%s: got %q, %v", c.text, got.Text(), err)
			}
		})
	}
}

func TestWhatUnpacksPastTheLimitIsAnError(t *testing.T) {
	report := hosttest.WithText(t, packed(strings.Repeat("a", 32<<20)), func(v check.Value) {
		if got, _ := decoding.Unwrap(v); got.Exists() {
			t.Error("it was unpacked")
		}
	})
	if len(report.Diagnostics) != 1 || report.Diagnostics[0].Code != diag.TooLarge {
		t.Errorf("got %v", report.Diagnostics)
	}
}
