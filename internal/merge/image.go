package merge

import (
	"slices"

	"github.com/componentconfig/componentconfig/internal/catalog"
	"github.com/componentconfig/componentconfig/internal/decode"
	"github.com/componentconfig/componentconfig/internal/plan"
	"github.com/componentconfig/componentconfig/internal/tree"
)

// image is a document at each stage of its conversion. The trees are made
// from Go values, so each meaning has one spelling, and zeros are written out.
type image struct {
	// own is in the document's version, hub in the one that conversions go through, and converted in the other version.
	own, hub, converted *tree.Node
}

// defaulting says whether a document gets its version's defaults before it is converted.
type defaulting bool

const (
	asWritten    defaulting = false
	withDefaults defaulting = true
)

// convert takes a document through the scheme. With an error, the image has the stages that were reached.
// Each stage is encoded before the next one runs, because a conversion may change its input.
func convert(doc *tree.Node, from, to *catalog.Version, mode defaulting) (image, error) {
	var out image
	obj := decode.Checked(doc, from)
	if mode == withDefaults {
		from.Default(obj)
	}
	own, err := from.Body(obj)
	if err != nil {
		return out, err
	}
	out.own = own

	hub := from.Kind.Hub
	obj, err = from.Convert(obj, hub)
	if err != nil {
		return out, err
	}
	out.hub = own
	if hub != from {
		out.hub, _ = hub.Body(obj) // an internal type may hold what has no text
	}
	if hub == to && out.hub != nil {
		out.converted = out.hub
		return out, nil
	}

	obj, err = hub.Convert(obj, to)
	if err != nil {
		return out, err
	}
	out.converted, err = to.Body(obj)
	return out, err
}

// sameForm reports whether two encoded values are the same. Conversions don't tell a zero or an empty list from none.
func sameForm(a, b *tree.Node) bool {
	if a == nil || b == nil {
		return isZero(a) && isZero(b)
	}
	return tree.Equal(a, b)
}

// isZero reports whether a value is absent, empty, or the zero of its type.
func isZero(n *tree.Node) bool {
	switch {
	case n == nil || n.Optional:
		return true
	case n.Kind == tree.String:
		return n.Text == "" || n.Text == "0s"
	case n.IsScalar():
		return n.Kind == tree.Null || n.Text == "0" || n.Text == "false"
	}
	return len(n.Children) == 0
}

func isSet(n *tree.Node) bool { return n != nil && n.Kind != tree.Null }

// differences returns the outermost paths at which two encoded trees of a plan differ.
func differences(a, b *tree.Node, t *plan.Type) []tree.Path {
	var paths []tree.Path
	tree.Compare(a, b, func(path tree.Path, _, _ *tree.Node) { paths = append(paths, t.Spell(path)) })
	return paths
}

// isSection reports whether a plan has a struct at a path.
func isSection(t *plan.Type, path tree.Path) bool {
	at, _ := t.At(path)
	return at != nil && at.Kind == plan.Struct
}

// subscripts returns the keys and indexes of a path, which tell the item that it is in: "[2]" for lanes[2].size.
func subscripts(path tree.Path) string {
	return slices.DeleteFunc(slices.Clone(path), func(step tree.Step) bool { return step.Kind == tree.FieldStep }).String()
}
