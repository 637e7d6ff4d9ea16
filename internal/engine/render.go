package engine

import (
	"github.com/componentconfig/componentconfig/internal/catalog"
	"github.com/componentconfig/componentconfig/internal/redact"
	"github.com/componentconfig/componentconfig/internal/tree"
)

// RenderOptions says how a config is printed.
type RenderOptions struct {
	Version     string
	JSON        bool
	ShowOrigin  bool
	ShowSecrets bool
}

// Document returns the config in the version of that name, or in its own if
// the name is empty, with its secrets masked unless they are asked for.
func (r *Result) Document(versionName string, showSecrets bool) (doc *tree.Node, err error) {
	var version *catalog.Version
	if versionName != "" {
		if version, err = r.Component.Kind().Named(versionName); err != nil {
			return nil, err
		}
	}
	if doc, err = r.Tree(version); err != nil || showSecrets {
		return doc, err
	}
	return redact.Tree(doc), nil
}

// OriginTable returns a document's origins as a map from each path.
func (r *Result) OriginTable(doc *tree.Node) *tree.Node {
	table := &tree.Node{Kind: tree.Map, Key: "origins"}
	r.Origins(doc, func(path tree.Path, _ *tree.Node, o Origin) {
		table.Children = append(table.Children, tree.NewString(path.String(), o.String()))
	})
	return table
}

// Render prints the config. JSON has no comments, so with origins it is an object of "config" and "origins".
func (r *Result) Render(opts RenderOptions) ([]byte, error) {
	doc, err := r.Document(opts.Version, opts.ShowSecrets)
	switch {
	case err != nil:
		return nil, err
	case opts.JSON && opts.ShowOrigin:
		return tree.JSON(&tree.Node{Kind: tree.Map, Children: []*tree.Node{doc.WithKey("config"), r.OriginTable(doc)}}), nil
	case opts.JSON:
		return tree.JSON(doc), nil
	}
	comments := map[*tree.Node]string{}
	if opts.ShowOrigin {
		r.Origins(doc, func(_ tree.Path, n *tree.Node, o Origin) { comments[n] = o.String() })
	}
	return tree.YAML(doc, func(n *tree.Node) string { return comments[n] }), nil
}
