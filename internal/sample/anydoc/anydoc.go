// Package anydoc draws documents of any kind, to hold its schema against its loader.
package anydoc

import (
	"bytes"
	"encoding/json"
	"slices"
	"strconv"
	"strings"
	"testing"

	validator "github.com/santhosh-tekuri/jsonschema/v6"
	"pgregory.net/rapid"

	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/internal/describe"
	"github.com/componentconfig/componentconfig/internal/jsonschema"
	"github.com/componentconfig/componentconfig/internal/pipeline"
	"github.com/componentconfig/componentconfig/internal/plan"
	"github.com/componentconfig/componentconfig/internal/tree"
)

// Validator returns a function that says what the schema of a document has against one.
func Validator(t testing.TB, root *describe.Field) func(*tree.Node) error {
	t.Helper()
	data, err := json.Marshal(jsonschema.For(root))
	if err != nil {
		t.Fatal(err)
	}
	compiler := validator.NewCompiler()
	if err := compiler.AddResource("schema.json", read(data)); err != nil {
		t.Fatal(err)
	}
	compiled := compiler.MustCompile("schema.json")
	return func(doc *tree.Node) error { return compiled.Validate(read(tree.JSON(doc))) }
}

func read(data []byte) any {
	value, _ := validator.UnmarshalJSON(bytes.NewReader(data)) // it has just been written as JSON
	return value
}

// CheckSchema fails if a document loads with no error and no unknown field, and the schema refuses it.
// It returns how many did load.
func CheckSchema(t *testing.T, root *describe.Field) (loaded int) {
	t.Helper()
	validate := Validator(t, root)
	rapid.Check(t, func(t *rapid.T) {
		doc := root.Version().Header()
		doc.Children = append(doc.Children, draw(t, root).Children...)
		_, faults := pipeline.Load(root.Component(), pipeline.Input{Layers: []pipeline.Layer{pipeline.Made("f", doc)}})
		if faults.HasErrors() || slices.ContainsFunc(faults, func(d diag.Diagnostic) bool { return d.Code == diag.UnknownField }) {
			return
		}
		loaded++
		if err := validate(doc); err != nil {
			t.Fatalf("this loads:\n%s\nand the schema says: %v", tree.YAML(doc, nil), err)
		}
	})
	return loaded
}

// draw returns a value that mostly has the field's type, and is often at or just past one of its limits.
func draw(t *rapid.T, f *describe.Field) *tree.Node {
	isOdd := f.Declared != nil && rapid.IntRange(0, 9).Draw(t, "odd") == 9
	switch {
	case isOdd || f.IsRecursive():
		return parse(rapid.SampledFrom(odd).Draw(t, "value"))
	case f.Plan.Kind == plan.Struct:
		return drawSection(t, f)
	case f.Plan.Kind == plan.List:
		return &tree.Node{Kind: tree.List, Children: []*tree.Node{draw(t, f.Item())}}
	case f.Plan.Kind == plan.Map:
		keys := []string{"other"}
		for _, entry := range f.Keys() {
			keys = append(keys, entry.Name)
		}
		key := rapid.SampledFrom(keys).Draw(t, "key")
		value := f.Child(key)
		if value == nil {
			return parse("{other: {}}")
		}
		return &tree.Node{Kind: tree.Map, Children: []*tree.Node{draw(t, value).WithKey(key)}}
	}
	return parse(rapid.SampledFrom(scalarsFor(f)).Draw(t, "value"))
}

func drawSection(t *rapid.T, f *describe.Field) *tree.Node {
	section := &tree.Node{Kind: tree.Map}
	fields := slices.DeleteFunc(f.Keys(), (*describe.Field).IsHeader)
	if len(fields) == 0 {
		return section
	}
	// Rapid prefers the start of a list.
	for _, field := range rapid.Permutation(fields).Draw(t, "fields")[:min(len(fields), rapid.IntRange(1, 2).Draw(t, "count"))] {
		if nest := field.Nest(); nest != nil && !nest.IsMap() {
			part := rapid.SampledFrom(field.Parts()).Draw(t, "part")
			name := tree.NewString(f.Component().NameFieldIn(f.Version(), nest), part.Name)
			return &tree.Node{Kind: tree.Map, Children: []*tree.Node{name, draw(t, part).WithKey(field.Name)}}
		}
		section.Children = append(section.Children, draw(t, field).WithKey(field.Name))
	}
	return section
}

var odd = []string{"null", `""`, "0", "1", "0.5", "true", "text", "[]", "{}", "[null]", "[1]", "{other: null}"}

// scalarsFor returns values in YAML.
func scalarsFor(f *describe.Field) []string {
	var values []string
	switch f.Plan.Kind {
	case plan.Bool:
		values = []string{"true", "false"}
	case plan.Int, plan.Uint, plan.Float:
		values = append([]string{"0", "-1", "1", "2", "0.5", "100", "1e3", "70000"}, f.Allowed...)
		for _, text := range []string{f.Range.Min, f.Range.Max} {
			if bound, err := strconv.Atoi(text); err == nil {
				values = append(values, strconv.Itoa(bound-1), text, strconv.Itoa(bound+1))
			}
		}
	case plan.String:
		values = []string{`""`, "other", "/other", "1Gi", "30s", "127.0.0.1"}
		for _, text := range f.Allowed {
			values = append(values, strconv.Quote(text), strconv.Quote(strings.ToUpper(text)), strconv.Quote(strings.ToLower(text)))
		}
	default:
		values = []string{`"0"`, "0s", "-1s", "1.5h", "+1m30s", ".5s", "1µs", "0", "2", "0.5", "100m", "1Gi", "YQ=="}
	}
	return values
}

func parse(text string) *tree.Node {
	return tree.Parse("", []byte("value: "+text), tree.Limits{}).Documents[0].Get("value").WithKey("")
}
