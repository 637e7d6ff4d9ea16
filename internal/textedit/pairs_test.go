package textedit_test

import (
	"testing"

	"github.com/componentconfig/componentconfig/internal/textedit"
	"github.com/componentconfig/componentconfig/internal/tree"
)

func TestListPairs(t *testing.T) {
	// With no want, the change must be refused.
	cases := []struct{ text, want string }{
		{text: "args:\n  a: b", want: "args:\n  - name: a\n    value: b"},
		{
			text: "args:\r\n  # Why.\r\n  'a': b # so\r\n\r\n  c: |\r\n    d\r\nrest: 1\r\n",
			want: "args:\r\n  # Why.\r\n  - name: 'a'\r\n    value: b # so\r\n\r\n  - name: c\r\n    value: |\r\n      d\r\nrest: 1\r\n",
		},
		{text: `{"args": {"a": "b"}}`, want: `{"args": [{"name":"a","value":"b"}]}`},
		{text: "args: {}\n", want: "args: []\n"},
		{text: "args: text\n"},
		{text: "args:\n  'a:b': c\n"},
		{text: "args: &all\n  a: b\nrest: *all\n"},
		{text: "base: &all\n  a: b\nargs:\n  <<: *all\n  c: d\n"},
	}
	for _, c := range cases {
		file, err := textedit.Open("a.yaml", []byte(c.text), tree.Limits{})
		if err != nil {
			t.Fatal(err)
		}
		got := ""
		if err := file.ListPairs(0, tree.ParsePath("args")); err == nil {
			got = string(file.Bytes())
		}
		if got != c.want {
			t.Errorf("%q became %q, want %q", c.text, got, c.want)
		}
	}
}
