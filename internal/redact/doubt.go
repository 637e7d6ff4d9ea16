package redact

import (
	"cmp"
	"strings"

	"github.com/componentconfig/componentconfig/internal/lazy"
	"github.com/componentconfig/componentconfig/internal/plan"
	"github.com/componentconfig/componentconfig/internal/tree"
)

// Hide hides what may be a secret in a value that is in the wrong place, and in those that it overrides.
// Numbers, durations and the like stay readable, unless a key says that they are secrets.
func (r *Redactor) Hide(n *tree.Node) {
	r.scan()
	for ; n != nil; n = n.Overrides {
		if r.fields.meaningOf(n.Key) == secretKey {
			r.hideSecret(n)
		} else {
			r.hideDoubtful(n, unknownKey, nil)
		}
	}
}

// HideSecret hides a value that was probably meant for a secret field, and those that it overrides.
func (r *Redactor) HideSecret(n *tree.Node) {
	r.scan()
	for ; n != nil; n = n.Overrides {
		r.hideSecret(n)
	}
}

// HideKey hides a key that may have run together with a secret value, and does as Hide for the value.
func (r *Redactor) HideKey(n *tree.Node) {
	r.Hide(n)
	if !r.fields.isHarmless(n.Key) {
		put(&r.hidden, keyPlace(n), n.Key)
	}
}

// hideDoubtful hides what may be a secret in n. outer is what the key of the list that n is in says.
// It leaves out the documents whose roots are in read.
func (r *Redactor) hideDoubtful(n *tree.Node, outer meaning, read map[place]bool) {
	if n.Kind == tree.Map && read[valuePlace(n)] {
		return
	}
	key := outer
	if n.Key != "" {
		key = r.fields.meaningOf(n.Key)
	}
	if key == secretKey || n.GetText("kind") == "Secret" {
		r.hideAll(n)
		return
	}
	if n.IsScalar() && key != plainKey && !r.fields.isHarmless(n.Text) {
		r.hideAll(n)
	}
	for child := range children(n) {
		if isStrayKey(n, child) && !r.fields.isHarmless(child.Key) {
			put(&r.hidden, keyPlace(child), child.Key)
		}
		r.hideDoubtful(child, key, read)
	}
}

// hideAll hides each scalar in a value, and each key that may be a value.
func (r *Redactor) hideAll(n *tree.Node) {
	if n.IsScalar() && n.Kind != tree.Null {
		put(&r.hidden, valuePlace(n), cmp.Or(n.Raw, n.Text))
	}
	for child := range children(n) {
		if isStrayKey(n, child) {
			put(&r.hidden, keyPlace(child), child.Key)
		}
		r.hideAll(child)
	}
}

var nameLike = lazy.Regexp(`^([a-z0-9-]+(\.[a-z0-9-]+)+/)?[A-Za-z][A-Za-z0-9_.-]{0,63}$`)

// isStrayKey reports whether a key looks like a value. In a flow map, a value with a missing colon becomes a key.
func isStrayKey(parent, entry *tree.Node) bool {
	if parent.Kind != tree.Map {
		return false
	}
	lacksColon := entry.Kind == tree.Null && parent.Style == tree.Flow
	return lacksColon || !nameLike().MatchString(entry.Key)
}

// hideUnread puts in doubt what no plan covers: other kinds' documents, and nested ones
// that were never opened. It runs once all documents are open.
func (r *Redactor) hideUnread() {
	read := map[place]bool{}
	for _, doc := range r.documents {
		if doc.plan != nil {
			read[valuePlace(doc.root)] = true
		}
	}
	for _, doc := range r.documents {
		if doc.plan == nil {
			r.hideDoubtful(doc.root, unknownKey, read)
		} else {
			r.hideNested(doc.root, doc.plan, read)
		}
	}
}

func (r *Redactor) hideNested(n *tree.Node, t *plan.Type, read map[place]bool) {
	for child := range children(n) {
		// The values of a map or a list of scalars hold no field.
		if t.Elem != nil && child.IsScalar() {
			continue
		}
		childType, f := t.Child(child.Key)
		if f != nil && f.Nested {
			r.hideDoubtful(child.WithKey(""), unknownKey, read)
		} else if childType != nil {
			r.hideNested(child, childType, read)
		}
	}
}

// isHeader reports whether a key is one of the two that say what a document is.
func isHeader(key string) bool {
	return strings.EqualFold(key, "apiVersion") || strings.EqualFold(key, "kind")
}
