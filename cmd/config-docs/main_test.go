package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/componentconfig/componentconfig/internal/sample"
)

// generated returns the output for some files, or "" if there is none.
func generated(t *testing.T, files map[string]string) (string, error) {
	t.Helper()
	dir := sample.Write(t, t.TempDir(), files)
	err := generateAll(dir + "/...")
	output, _ := os.ReadFile(filepath.Join(dir, outputName))
	return strings.Join(strings.Fields(string(output)), " "), err
}

// inPackage returns a file of declarations, which may write ' for a backtick.
func inPackage(declarations string) string {
	return "package p\n\n" + strings.ReplaceAll(declarations, "'", "`") + "\n"
}

// The tests of package describe read this one's output.
func TestTheCommentedSampleIsCurrent(t *testing.T) {
	read := func(name string) string {
		data, err := os.ReadFile("../../internal/sample/commented/" + name)
		if err != nil {
			t.Fatal(err)
		}
		return string(data)
	}
	got, err := generated(t, map[string]string{"types.go": read("types.go")})
	if want := strings.Join(strings.Fields(read(outputName)), " "); err != nil || got != want {
		t.Errorf("run go generate; got %v and\n%s", err, got)
	}
}

func TestWhichTypesGetAMethod(t *testing.T) {
	const config = "// C is.\ntype C struct{ F T 'json:\"f\"' }\n"
	for _, test := range []struct{ name, declarations, want, unwanted string }{
		{name: "no tags", declarations: "// T is.\ntype T struct{ A int }", unwanted: "func"},
		{name: "held by a config", declarations: config + "// T is.\ntype T struct{ A int }", want: "(*T)"},
		{name: "only markers", declarations: "// +kubebuilder:validation:Enum=a\ntype T string", want: "(*T)"},
		{name: "an interface", declarations: config + "// T is.\ntype T any", want: `"F": "T is."`, unwanted: "(*T)"},
		{name: "a pointer", declarations: config + "// T is.\ntype T *int", want: "(*C)", unwanted: "(*T)"},
		{name: "a circle", declarations: config + "type T = U\ntype U = T", want: "(*C)"},
		{name: "an alias", declarations: config + "type T = struct {\n// A is.\nA int\n}", want: `"F.A": "A is."`},
		{name: "defined by another", declarations: config + "type T U\ntype U struct {\n// A is.\nA int\n}", want: "(*T)"},
		{name: "generic", declarations: "// G is.\ntype G[A, B any] struct{ F A 'json:\"f\"' }", want: "(*G[_, _])"},
		{name: "in a group", declarations: "type (\n// T is.\nT struct{ A int 'json:\"a\"' }\nU int\n)", want: `"": "T is."`},
		{name: "two names", declarations: config + "type T struct {\n// Both.\nA, B int\n}", want: `"B": "Both."`},
		{name: "no key", declarations: "type T struct {\n// A is.\nA int 'json:\"-\"'\n}", unwanted: "func"},
		{
			name:         "a constant that is worked out",
			declarations: "// +enum\ntype T string\nconst (\nA T = \"a\"\nB T = A + \"b\"\n)",
			unwanted:     "Enum=",
		},
	} {
		got, err := generated(t, map[string]string{"types.go": inPackage(test.declarations)})
		if err != nil || !strings.Contains(got, test.want) || test.unwanted != "" && strings.Contains(got, test.unwanted) {
			t.Errorf("%s: got %v and %s", test.name, err, got)
		}
	}
}

func TestFilesAndFolders(t *testing.T) {
	config := inPackage("// C is.\ntype C struct{ F int 'json:\"f\"' }")
	badMarker := inPackage("type C struct {\n// +k8s:minimum=x\nF int 'json:\"f\"'\n}")
	for name, test := range map[string]struct {
		files     map[string]string
		wantError string
	}{
		"for one system":   {files: map[string]string{"a_linux.go": config, "b.go": "//go:build ignore\n\n" + config}},
		"a test":           {files: map[string]string{"a_test.go": config}},
		"stale output":     {files: map[string]string{"a.go": inPackage(""), outputName: outputHeader}},
		"not to be walked": {files: map[string]string{"testdata/a.go": "x", "other/go.mod": "", "other/a.go": "x"}},
		"a faulty file":    {files: map[string]string{"below/a.go": "package"}, wantError: "a.go:1"},
		"a faulty marker":  {files: map[string]string{"a.go": badMarker}, wantError: `a.go:5:1: +k8s:minimum=x: "x" is no number`},
		"another's file":   {files: map[string]string{"a.go": config, outputName: ""}, wantError: "was not written by config-docs"},
	} {
		got, err := generated(t, test.files)
		if got != "" || (err == nil) != (test.wantError == "") || err != nil && !strings.Contains(err.Error(), test.wantError) {
			t.Errorf("%s: got %v and %q", name, err, got)
		}
	}
}
