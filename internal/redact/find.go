package redact

import (
	"iter"
	"strings"

	"github.com/componentconfig/componentconfig/internal/plan"
	"github.com/componentconfig/componentconfig/internal/tree"
)

// Holds reports whether a document holds a secret, whole or as part of a text. The plan may be nil.
func Holds(root *tree.Node, t *plan.Type) bool {
	found := false
	eachSecret(root, t, func(n *tree.Node) { found = found || n.Kind != tree.Null })
	eachNode(root, func(n *tree.Node) { found = found || hasPart(n.Key) || hasPart(n.Text) })
	return found
}

// IsMasked reports whether a text is one that printed output has in the place of a real one.
func IsMasked(text string) bool {
	// Decoding asks this of each string, so the cheap tests come first.
	if len(text) < len(Mask) || strings.IndexByte(text, '<') < 0 {
		return false
	}
	return text == Mask || (strings.Contains(text, Mask) && hasPart(text))
}

// hasPart reports whether part of a value is a secret, as the password of a URL is.
func hasPart(text string) bool { return len(secretsIn(text, oneValue)) > 0 }

// eachSecret calls found for each value under n that is a secret as a whole. The plan may be nil.
func eachSecret(n *tree.Node, t *plan.Type, found func(*tree.Node)) {
	switch n.Kind {
	case tree.List:
		secretItems(n, t, found)
	case tree.Map:
		secretEntries(n, t, found)
	default:
	}
}

func secretItems(list *tree.Node, t *plan.Type, found func(*tree.Node)) {
	itemType, _ := t.Child("")
	for i, item := range list.Children {
		if i > 0 && endsInSecretFlag(list.Children[i-1]) && !isFlag(item.Text) {
			underSecretName(item, found)
		} else {
			eachSecret(item, itemType, found)
		}
	}
}

// endsInSecretFlag allows for two slips: a flag that is indented too far runs
// into the item before it, and one with a colon after it becomes a map's key.
func endsInSecretFlag(item *tree.Node) bool {
	text := item.Text
	if len(item.Children) == 1 {
		text = item.Children[0].Key
	}
	return isSecretFlag(text[strings.LastIndexByte(text, ' ')+1:])
}

func secretEntries(n *tree.Node, t *plan.Type, found func(*tree.Node)) {
	// A struct's own fields are secret only if they are marked. A name decides for other keys.
	// The exception is a map of structs, whose keys only name its entries.
	isMapOfStructs := t != nil && t.Kind == plan.Map && t.Elem.Kind == plan.Struct
	for child := range children(n) {
		childType, f := t.Child(child.Key)
		switch {
		case f != nil && f.Secret:
			found(child)
		case child.Kind == tree.Bool:
			// A switch is no secret, whatever its name.
		case f != nil && f.Nested && f.Type.Kind == plan.Map:
			// The keys name parts, such as a controller for tokens.
			for part := range children(child) {
				eachSecret(part, nil, found)
			}
		case f == nil && !isMapOfStructs && Name(child.Key), isValueOfSecretPair(n, child):
			underSecretName(child, found)
		default:
			eachSecret(child, childType, found)
		}
	}
}

// isValueOfSecretPair reports whether an entry is the value of a pair such as {name: PASSWORD, value: x}.
func isValueOfSecretPair(pair, entry *tree.Node) bool {
	if !strings.EqualFold(entry.Key, "value") {
		return false
	}
	const largestPair = 16
	for _, sibling := range pair.Children[:min(len(pair.Children), largestPair)] {
		// With no space after its colon, the name is part of the key.
		key, nameInKey, _ := strings.Cut(sibling.Key, ":")
		isName := strings.EqualFold(key, "name") || strings.EqualFold(key, "key")
		if isName && Name(nameInKey+sibling.Text) {
			return true
		}
	}
	return false
}

// underSecretName finds the scalars of a value whose name suggests a secret. It spares
// booleans, and the entries that only describe the secret, as in credentials: {file: x}.
func underSecretName(n *tree.Node, found func(*tree.Node)) {
	if n.IsScalar() && n.Text != "" && !isBoolean(n.Text) {
		found(n)
	}
	for child := range children(n) {
		if aboutWords[lastWord(child.Key)] {
			eachSecret(child, nil, found)
		} else {
			underSecretName(child, found)
		}
	}
}

// children yields a node's entries or items, with the duplicates that lost to them.
func children(n *tree.Node) iter.Seq[*tree.Node] {
	return func(yield func(*tree.Node) bool) {
		for _, child := range n.Children {
			for ; child != nil; child = overridden(child) {
				if !yield(child) {
					return
				}
			}
		}
	}
}

// overridden returns the duplicate that lost to n. A JSON map lists that one among its children already.
func overridden(n *tree.Node) *tree.Node {
	if n.Overrides == nil || n.Source == nil || n.Source.JSON {
		return nil
	}
	return n.Overrides
}

// eachNode visits n and all that is written under it.
func eachNode(n *tree.Node, visit func(*tree.Node)) {
	visit(n)
	for child := range children(n) {
		eachNode(child, visit)
	}
}
