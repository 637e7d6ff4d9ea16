package textedit

import (
	"fmt"
	"slices"
	"strings"

	"github.com/componentconfig/componentconfig/internal/tree"
)

// ListPairs turns a map into a list of maps that have a name and a value. Each comment stays with its entry.
func (f *File) ListPairs(doc int, path tree.Path) error {
	root := f.parsed.Documents[doc]
	old := root.Find(path)
	if old == nil || old.Kind != tree.Map {
		return fmt.Errorf("%s is no map in %s", path, f.name)
	}
	list := &tree.Node{Kind: tree.List}
	for _, child := range old.Children {
		pair := []*tree.Node{tree.NewString("name", child.Key), child.WithKey("value")}
		list.Children = append(list.Children, &tree.Node{Kind: tree.Map, Children: pair})
	}
	want := root.Put(path, list)
	if old.Style == tree.Flow || len(old.Children) == 0 {
		return f.Become(doc, want)
	}

	holder := f.document(doc)
	for _, step := range path {
		holder = f.child(holder, slices.Index(holder.Children, holder.Step(step)))
	}
	var splices []splice
	for i := range holder.Children {
		e := f.child(holder, i)
		from := f.offset(e.start)
		to := max(from, f.below(e))
		// A key with a colon in it is cut too early. The result then has other values, and is refused.
		key, value, _ := strings.Cut(f.withPlainBreaks(f.text[from:to]), ":")
		firstLine, furtherLines, _ := strings.Cut(value, "\n")
		text := "- name: " + key + "\n" + spaces(e.margin()+2) + "value:" + firstLine + "\n" + indented(furtherLines, 2)
		splices = append(splices, splice{from: from, to: to, text: text})
	}
	return f.commitDocument(doc, want, splices)
}
