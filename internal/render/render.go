// Package render prints the config in effect, as a file that loads to the same config.
package render

import (
	"github.com/componentconfig/componentconfig/internal/catalog"
	"github.com/componentconfig/componentconfig/internal/component"
	"github.com/componentconfig/componentconfig/internal/loaded"
	"github.com/componentconfig/componentconfig/internal/tree"
)

// Options says how a config is printed. loader.RenderOptions documents the fields.
type Options struct {
	Version     string
	JSON        bool
	ShowOrigin  bool
	ShowSecrets bool
}

// Text prints a config. JSON has no comments, so with origins it is an object of "config" and "origins".
func Text(res *loaded.Result, opts Options) ([]byte, error) {
	doc, err := NewDocument(res, opts.Version, opts.ShowSecrets)
	if err != nil {
		return nil, err
	}
	switch {
	case opts.JSON && opts.ShowOrigin:
		both := []*tree.Node{doc.Shown.WithKey("config"), doc.OriginTable()}
		return tree.JSON(&tree.Node{Kind: tree.Map, Children: both}), nil
	case opts.JSON:
		return tree.JSON(doc.Shown), nil
	case opts.ShowOrigin:
		origins := doc.origins()
		return tree.YAML(doc.Shown, func(n *tree.Node) string { return origins[n] }), nil
	}
	return tree.YAML(doc.Shown, nil), nil
}

// Document is a config in one version.
type Document struct {
	// Shown has its secrets masked, unless they were asked for.
	Shown *tree.Node

	res *loaded.Result
	// unmasked has the same shape as Shown.
	unmasked *tree.Node
}

// NewDocument returns a config in the version of that name, or in its own if the name is empty.
func NewDocument(res *loaded.Result, versionName string, showSecrets bool) (Document, error) {
	var version *catalog.Version
	if versionName != "" {
		named, err := res.Component.Kind().Named(versionName)
		if err != nil {
			return Document{}, err
		}
		version = named
	}
	unmasked, err := res.Tree(version)
	if err != nil {
		return Document{}, err
	}
	doc := Document{Shown: unmasked, res: res, unmasked: unmasked}
	if !showSecrets {
		doc.Shown = res.Secrets.Tree(unmasked)
	}
	return doc, nil
}

// OriginTable returns the origins as a map from each path, under the key "origins".
func (d Document) OriginTable() *tree.Node {
	origins := d.origins()
	table := &tree.Node{Kind: tree.Map, Key: "origins"}
	d.res.Origins(d.Shown, func(path tree.Path, n *tree.Node, _ component.Origin) {
		table.Children = append(table.Children, tree.NewString(path.String(), origins[n]))
	})
	return table
}

// origins says who set each value of Shown. It asks about the unmasked values, because no file has a key that is masked.
func (d Document) origins() map[*tree.Node]string {
	shown := map[*tree.Node]*tree.Node{}
	pair(d.unmasked, d.Shown, shown)
	origins := map[*tree.Node]string{}
	d.res.Origins(d.unmasked, func(_ tree.Path, n *tree.Node, origin component.Origin) { origins[shown[n]] = origin.String() })
	return origins
}

// pair notes for each node of a tree the one in the same place of another, which has the same shape.
func pair(from, to *tree.Node, pairs map[*tree.Node]*tree.Node) {
	pairs[from] = to
	for i, child := range from.Children {
		pair(child, to.Children[i], pairs)
	}
}
