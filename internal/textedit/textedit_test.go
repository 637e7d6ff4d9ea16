package textedit_test

import (
	"strings"
	"testing"

	"github.com/componentconfig/componentconfig/internal/textedit"
	"github.com/componentconfig/componentconfig/internal/tree"
)

func edit(text, operation, at, argument string) (*textedit.File, error) {
	f, err := textedit.Open("f", []byte(text), tree.Limits{})
	if err != nil || len(f.Parsed().Documents) == 0 {
		return nil, err
	}
	path, to, value := tree.ParsePath(at), tree.ParsePath(argument), tree.Parse("", []byte(argument), tree.Limits{}).Documents
	isKey := func(p tree.Path) bool { return len(p) > 0 && p[len(p)-1].Kind != tree.IndexStep }
	switch {
	case len(path) == 0:
	case operation == "set" && len(value) > 0:
		err = f.Set(0, path, value[0])
	case operation == "remove":
		err = f.Remove(0, path)
	case operation == "move" && f.Parsed().Documents[0].Find(path) != nil && isKey(path) && isKey(to) && len(to.Fields()) == len(to) && !to.HasPrefix(path):
		err = f.Move(0, path, to)
	}
	return f, err
}

var cases = []struct{ text, operation, at, argument, want string }{
	{"a: 1 # one\nb: 'x'\n", "set", "a", "2", "a: 2 # one\nb: 'x'\n"},
	{"a: 1\nb: 'x'", "set", "b", "z", "a: 1\nb: 'z'"},
	{"a:\n    b: 1\n\n# c\nc: 2", "set", "a.d.e", "[1]", "a:\n    b: 1\n    d:\n      e:\n      - 1\n\n# c\nc: 2"},
	{"\ufeffa: 1\r\n---\r\nb: 2\r\n", "set", "c", "d: 1", "\ufeffa: 1\r\nc:\r\n  d: 1\r\n---\r\nb: 2\r\n"},
	{"a: # none yet\nb: 1\n", "set", "a.c", "1", "a: # none yet\n  c: 1\nb: 1\n"},
	{"a: |\n  # text\n  more\nb: 1\n", "set", "a", "x", "a: x\nb: 1\n"},
	{"{\n  \"a\": 1\n}", "set", "b.c", "x", "{\n  \"a\": 1,\n  \"b\": {\"c\":\"x\"}\n}"},
	{"a: {b: [1, 2], } # c\n", "set", "a.d", "'yes'", "a: {b: [1, 2], d: \"yes\", } # c\n"},
	{"# a\na:\n- 1\n- 2\n# b\nb: 1\n", "remove", "a", "", "# a\n# b\nb: 1\n"},
	{"a:\n- b: 1\n  c: 2\n- b: 3\n", "remove", "a[0].b", "", "a:\n- c: 2\n- b: 3\n"},
	{"a:\n-\n  b: 1\n- b: 3\n", "remove", "a[0]", "", "a:\n- b: 3\n"},
	{"a:\n  b: 1\nc: 2\n", "remove", "a.b", "", "a: {}\nc: 2\n"},
	{`{"a": 1, "b": {"c": []}}`, "remove", "b", "", `{"a": 1}`},
	{"x: 0\n# why\na: 1 # one\nz: 2\n", "move", "a", "b.c", "x: 0\nb:\n  # why\n  c: 1 # one\nz: 2\n"},
	{"x: 0\nb: # section\n  c: |\n    text\nz: 2\n", "move", "b.c", "a", "x: 0\n# section\na: |\n  text\nz: 2\n"},
	{`{"a": 1, "z": 2}`, "move", "a", "b.c", `{"z": 2, "b": {"c":1}}`},
	{"a: &x {b: 1}\nc: *x\n", "set", "c.b", "2", "refused"},
	{"a: 1\nb: 0\na: 2\n", "remove", "a", "", "refused"},
}

func TestEdits(t *testing.T) {
	for _, c := range cases {
		f, err := edit(c.text, c.operation, c.at, c.argument)
		if got := string(f.Bytes()); c.want == "refused" && (err == nil || got != c.text) || c.want != "refused" && got != c.want {
			t.Errorf("%s %s in %q:\ngot  %q, %v\nwant %q", c.operation, c.at, c.text, got, err, c.want)
		}
	}
	if _, err := edit("\xff\xfea\x00:\x00 \x001\x00", "remove", "a", ""); err == nil || !strings.Contains(err.Error(), "not UTF-8") {
		t.Errorf("UTF-16: %v", err)
	}
}

func FuzzEdit(f *testing.F) {
	for _, c := range cases {
		f.Add(c.text, c.operation, c.at, c.argument)
	}
	f.Fuzz(func(t *testing.T, text, operation, at, argument string) {
		edited, err := edit(text, operation, at, argument)
		if edited == nil {
			return
		}
		before, after := tree.Parse("", []byte(text), tree.Limits{}), tree.Parse("", edited.Bytes(), tree.Limits{})
		if after.Fault != nil || len(after.Documents) != len(before.Documents) || err != nil && operation != "move" && string(edited.Bytes()) != text {
			t.Fatalf("%q became %q (%v)", text, edited.Bytes(), err)
		}
		tree.Compare(before.Documents[0], after.Documents[0], func(path tree.Path, _, _ *tree.Node) {
			touches := func(text string) bool { p := tree.ParsePath(text); return len(p) > 0 && p[0].Name == path[0].Name }
			if len(path) > 0 && !touches(at) && !touches(argument) && path[0].Kind != tree.IndexStep {
				t.Fatalf("%s changed as well: %q became %q", path, text, edited.Bytes())
			}
		})
	})
}
