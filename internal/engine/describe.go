package engine

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/componentconfig/componentconfig/internal/catalog"
	"github.com/componentconfig/componentconfig/internal/plan"
	"github.com/componentconfig/componentconfig/internal/tree"
)

// Defaults returns what is in effect for a file that has only a header. It may be nil.
func (c *Component) Defaults(version *catalog.Version) *tree.Node {
	res, _ := c.Load(made(version.Header()))
	if res == nil {
		return nil
	}
	doc, _ := res.Tree(version) // with an error there is nothing to show
	return doc
}

func made(doc *tree.Node) Input {
	return Input{Layers: []Layer{{File: tree.Parse("", tree.JSON(doc), tree.Limits{})}}}
}

var quoted = regexp.MustCompile(`"(?:[^"\\]|\\.)*"`)

// supported reads the list out of a field.NotSupported error's detail.
func supported(detail string) (values []string) {
	_, list, _ := strings.Cut(detail, "supported values: ")
	list, _, _ = strings.Cut(list, "; ")
	for _, text := range quoted.FindAllString(list, -1) {
		if text, _ = strconv.Unquote(text); text != "" {
			values = append(values, text)
		}
	}
	return values
}

// Allowed returns the values that a text field takes, if they are few. It asks
// the component's own validation, by giving it one that it can't take.
func (c *Component) Allowed(version *catalog.Version, path tree.Path) []string {
	var probe func(t *plan.Type, rest tree.Path) *tree.Node
	probe = func(t *plan.Type, rest tree.Path) *tree.Node {
		switch {
		case t.Kind == plan.List:
			return &tree.Node{Kind: tree.List, Children: []*tree.Node{probe(t.Elem, rest)}}
		case t.Kind == plan.Struct && len(rest) > 0:
			return &tree.Node{Kind: tree.Map, Children: []*tree.Node{probe(t.Field(rest[0].Name).Type, rest[1:]).WithKey(rest[0].Name)}}
		}
		return tree.NewString("", "?")
	}
	doc := version.Header()
	doc.Children = append(doc.Children, probe(version.Plan, path.Fields()).Children...)
	_, faults := c.Load(made(doc))
	for _, d := range faults {
		if values := supported(d.Message); values != nil && tree.ParsePath(d.Path).Fields().String() == path.Fields().String() {
			return values
		}
	}
	return nil
}
