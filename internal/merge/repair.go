package merge

import (
	"cmp"
	"slices"

	"github.com/componentconfig/componentconfig/internal/catalog"
	"github.com/componentconfig/componentconfig/internal/decode"
	"github.com/componentconfig/componentconfig/internal/plan"
	"github.com/componentconfig/componentconfig/internal/tree"
)

// spot is a place in version To, and what each tree has there. Any of them may have nothing.
type spot struct {
	path tree.Path
	typ  *plan.Type
	// field is nil for an entry of a map and an item of a list.
	field *plan.Field

	// moved is the layer with its keys moved, and laid is that merged over the lower layers.
	moved, laid *tree.Node
	// was and is are what the conversion gives without the layer and with it.
	was, is *tree.Node
	// anchor is the nearest written value. It gives its position to one that has no better cause.
	anchor *tree.Node
}

// repairer makes a layer whose keys have been moved say what the conversion says.
// Its methods return what the layer has to write at a spot, or nil for nothing.
type repairer struct {
	*step
	keys     Keys
	repaired bool
}

// repair returns the right layer, and whether that differs from the moved one.
func (s *step) repair(moved, laid *tree.Node) (*tree.Node, bool) {
	r := repairer{step: s, keys: Keys{}}
	root := spot{typ: s.To.Plan, moved: moved, laid: laid, was: s.was.converted, is: s.is.converted, anchor: moved}
	for _, doc := range []*tree.Node{moved, laid, root.was, root.is} {
		if doc != nil {
			r.keys.Add(doc, s.To, nil, nil)
		}
	}
	out := moved.WithChildren(r.entries(root))
	return out, r.repaired
}

// value picks the way to repair a spot, by its type and by what the layer and the conversion have there.
func (r *repairer) value(at spot) *tree.Node {
	if at.moved == nil && tree.Equal(at.was, at.is) && !r.visit[at.path.String()] {
		return nil
	}
	at.anchor = cmp.Or(r.causeOf(at), at.anchor)
	isNull := at.moved != nil && at.moved.Kind == tree.Null

	switch {
	case at.field != nil && at.field.Nested && at.moved != nil:
		return at.moved // a nested document is carried when it is loaded
	case at.typ.Kind == plan.Struct && isNull:
		return r.removedSection(at)
	case isNull:
		return at.moved
	case at.typ.Kind == plan.Struct && at.is == nil:
		return r.absentSection(at)
	case at.is == nil || r.keepsSpelling(at):
		return r.whole(at)
	case at.typ.Kind == plan.Struct, at.typ.Kind == plan.Map && at.is.Kind == tree.Map:
		return r.collection(at, r.entries(at))
	case at.typ.Kind == plan.List && at.field != nil && at.field.Keys != nil:
		return r.collection(at, r.keyedItems(at))
	case at.typ.Kind == plan.List && holdsStructs(at.typ) && len(at.moved.Items()) == len(at.is.Children):
		return r.collection(at, r.items(at))
	}
	return r.whole(at)
}

// causeOf returns the written value that the one at a spot comes from, or nil.
func (r *repairer) causeOf(at spot) *tree.Node {
	found := r.causes[at.path.String()]
	if at.moved != nil && (found.node == nil || isSet(at.is)) {
		return at.moved
	}
	if source, hasNamesake := r.To.PathIn(r.From, at.path); hasNamesake && isSet(at.is) {
		if written := r.find(r.merged, source); written != nil && written.Source != nil {
			return written
		}
	}
	return found.node
}

// keepsSpelling reports whether the layer wrote a leaf, and the conversion leaves it as it is.
func (r *repairer) keepsSpelling(at spot) bool {
	if at.moved == nil || at.typ.Kind == plan.Struct {
		return false
	}
	meaning, isLeaf := r.meanings[originOf(at.moved)]
	if at.is == nil {
		return isLeaf && isZero(meaning) && r.hasSameType(at)
	}
	return isLeaf && tree.Equal(meaning, at.is) && !slices.ContainsFunc(at.moved.Children, Deletes)
}

// hasSameType reports whether both versions have the same kind of value at a spot.
func (r *repairer) hasSameType(at spot) bool {
	source, _ := r.To.PathIn(r.From, at.path)
	sourceType, _ := r.From.Plan.At(source)
	return sourceType != nil && sourceType.Kind == at.typ.Kind
}

// whole handles a value that replaces the one below it.
func (r *repairer) whole(at spot) *tree.Node {
	if r.keepsSpelling(at) {
		return at.moved
	}
	found := r.causes[at.path.String()]
	// explicit says that the layer names this value, under this key or another, and doesn't just happen to change it.
	explicit := at.moved != nil || found.explicit
	asksForDefault := found.node != nil && found.node.Removed && sameForm(at.is, r.mainDefaults().own.Find(at.path))

	switch {
	case asksForDefault && explicit:
		return r.null(at)
	case at.is != nil && explicit && (at.moved != nil || found.node != nil):
		return r.made(at, at.is)
	case !explicit && tree.Equal(at.was, at.is):
		return nil
	case at.is != nil && !r.isLeftToDefault(at):
		return r.made(at, at.is)
	case isSet(at.laid) && (explicit || !isZero(at.was)):
		return r.removal(at)
	}
	return nil
}

// isLeftToDefault reports whether a value that the layer didn't write is only a zero that
// stands for "not set", or one of its own version's defaults. The main file's default applies there.
func (r *repairer) isLeftToDefault(at spot) bool {
	if at.field == nil {
		return false
	}
	if isZero(at.is) && !at.field.Pointer {
		return true
	}
	source, hasNamesake := r.To.PathIn(r.From, at.path)
	if !hasNamesake {
		return r.fromDefaults[at.path.Fields().String()] || isZero(at.is) && r.awaitsDefault(at)
	}
	// A field that is no pointer, in the layer's version or in the hub, turns "not set" into a zero.
	isUnsetZero := isZero(at.is) && (!r.isPointerIn(r.From, at) || !r.isPointerIn(r.From.Kind.Hub, at))
	// The defaults that a main file needs are for its editor to find, so that none is written needlessly.
	return r.isMain || isUnsetZero || r.isDefault(source)
}

func (r *repairer) isPointerIn(version *catalog.Version, at spot) bool {
	path, _ := r.To.PathIn(version, at.path)
	_, field := version.Plan.At(path)
	return field != nil && field.Pointer
}

// awaitsDefault reports whether the conversion gives a zero only because its input lacks the defaults.
func (r *repairer) awaitsDefault(at spot) bool {
	return !isZero(r.find(r.defaulted().converted, at.path))
}

// collection returns a section, a map or a list with its repaired children.
func (r *repairer) collection(at spot, children []*tree.Node) *tree.Node {
	if at.moved != nil && at.moved.Kind == at.is.Kind {
		return at.moved.WithChildren(children)
	}
	// An optional section, an entry and an item say something just by being there.
	countsIfEmpty := at.field == nil || at.field.Pointer && !r.isDefaultSection(at)
	isNew := at.was == nil || r.causes[at.path.String()].explicit
	saysSomething := len(children) > 0 || at.moved != nil || countsIfEmpty && isNew
	if !saysSomething {
		return nil
	}
	out := r.made(at, at.is.WithChildren(nil))
	out.Children = children
	return out
}

func (r *repairer) isDefaultSection(at spot) bool {
	source, hasNamesake := r.To.PathIn(r.From, at.path)
	return hasNamesake && r.isDefault(source)
}

// entries repairs the entries of a section or a map. Those that the layer wrote keep their order.
func (r *repairer) entries(at spot) []*tree.Node {
	moved := at.moved.Index()
	laid := at.laid.Index()
	was := at.was.Index()
	is := at.is.Index()

	var children []*tree.Node
	done := map[string]bool{}
	for _, entry := range slices.Concat(at.moved.Items(), at.is.Items(), at.was.Items(), at.laid.Items()) {
		key := entry.Key
		child := spot{moved: moved[key], laid: laid[key], was: was[key], is: is[key], anchor: at.anchor}
		child.typ, child.field = at.typ.Child(key)
		if done[key] || child.typ == nil {
			continue
		}
		done[key] = true
		child.path = at.path.Child(tree.Field(key))
		if at.typ.Kind == plan.Map {
			child.path = at.path.Child(tree.Key(key))
		}
		n := r.value(child)
		if n != nil {
			children = append(children, n.WithKey(key))
		}
	}
	return children
}

// absentSection handles a section that the conversion leaves out.
func (r *repairer) absentSection(at spot) *tree.Node {
	_, hasNamesake := r.To.PathIn(r.From, at.path)
	isSwitchedOff := r.causes[at.path.String()].node != nil && r.isSwitch(at)
	switch {
	case at.was != nil && !hasNamesake && !isSwitchedOff && at.moved != nil:
		// Its fields are elsewhere in the layer's version, and are empty now. It may have others that stay.
		return at.moved.WithChildren(r.entries(at))
	case isSwitchedOff && !r.isMain:
		return r.null(at)
	case at.was != nil && isSet(at.laid):
		return r.removal(at)
	}
	r.repaired = r.repaired || at.moved != nil
	return nil
}

// isSwitch reports whether the cause of a section's absence is a value of its own, and no field of the section.
func (r *repairer) isSwitch(at spot) bool {
	written := originOf(r.causes[at.path.String()].node)
	return !slices.ContainsFunc(at.moved.Items(), func(n *tree.Node) bool { return originOf(n) == written })
}

// removedSection handles a null in the place of a section. That stands, unless the
// conversion spells the section's absence out, as with "enable: false".
func (r *repairer) removedSection(at spot) *tree.Node {
	if at.is == nil || r.isMain {
		return at.moved
	}
	inner := *r // a copy, so that looking doesn't count as a repair
	children := inner.entries(spot{path: at.path, typ: at.typ, is: at.is, anchor: at.anchor})
	if !slices.ContainsFunc(children, isSet) {
		return at.moved
	}
	out := r.made(at, emptyMap())
	out.Children = children
	for _, lower := range r.Below.Find(at.path).Items() {
		if out.Get(lower.Key) == nil {
			out.Children = append(out.Children, r.null(at).WithKey(lower.Key))
		}
	}
	return out
}

// items repairs a list that replaces the one below it, and has an item for each that the layer wrote.
func (r *repairer) items(at spot) []*tree.Node {
	items := make([]*tree.Node, len(at.is.Children))
	for i, is := range at.is.Children {
		item := spot{path: at.path.Child(tree.Index(i)), typ: at.typ.Elem, moved: at.moved.Children[i], is: is, anchor: at.anchor}
		items[i] = cmp.Or(r.value(item), item.moved)
	}
	return items
}

// keyedItems repairs a list that merges with the one below it.
func (r *repairer) keyedItems(at spot) []*tree.Node {
	laid := r.keys.index(at.laid)
	was := r.keys.index(at.was)
	is := r.keys.index(at.is)
	index := map[string]int{}
	for i, item := range at.is.Children {
		index[r.keys[item]] = i
	}
	deleted := map[string]bool{}
	done := map[string]bool{}

	// The items that the layer wrote come first, then those that the conversion adds, and last those that it takes away.
	var items []*tree.Node
	for i, item := range slices.Concat(at.moved.Items(), at.is.Items(), at.was.Items()) {
		key := r.keys[item]
		child := spot{path: at.path.Child(tree.Index(index[key])), typ: at.typ.Elem, anchor: at.anchor}
		child.laid = laid[key]
		child.is = is[key]
		if !deleted[key] {
			child.was = was[key]
		}
		if i < len(at.moved.Items()) {
			child.moved = item
		}

		switch {
		case child.moved != nil && Deletes(item):
			deleted[key] = true
			items = append(items, item)
			continue
		case done[key] && child.moved == nil:
			// An earlier turn has dealt with this key.
		case child.is != nil:
			n := r.value(child)
			if n != nil {
				items = append(items, r.withKeyFields(n, child, at.field.Keys))
			}
		case child.moved != nil:
			r.repaired = true // the conversion drops the item, or gives it another key
			continue
		case child.laid != nil:
			child.is = item
			directive := emptyMap().WithChildren([]*tree.Node{tree.NewString(decode.Directive, "delete")})
			items = append(items, r.withKeyFields(r.made(child, directive), child, at.field.Keys))
		}
		done[key] = true
	}
	return items
}

// withKeyFields gives an item that the layer didn't write the fields that identify it.
func (r *repairer) withKeyFields(item *tree.Node, at spot, keys []string) *tree.Node {
	for _, key := range keys {
		value := at.is.Get(key)
		if at.moved == nil && item.Get(key) == nil && !isZero(value) {
			item = item.Put(tree.Path{tree.Field(key)}, r.made(at, value))
		}
	}
	return item
}

// removal takes away the value that is laid at a spot. A main file does that by not writing it.
func (r *repairer) removal(at spot) *tree.Node {
	r.repaired = true
	if r.isMain || at.moved != nil && isZero(at.was) {
		return nil
	}
	return r.null(at)
}

func (r *repairer) null(at spot) *tree.Node { return r.made(at, &tree.Node{Kind: tree.Null}) }

// made returns a copy of a value that the conversion made, without its unset fields, at the position of its cause.
func (r *repairer) made(at spot, value *tree.Node) *tree.Node {
	r.repaired = true
	out := &tree.Node{
		Kind:   value.Kind,
		Key:    value.Key,
		Text:   value.Text,
		Secret: value.Secret,
		Source: at.anchor.Source,
		KeyAt:  at.anchor.KeyAt,
		At:     at.anchor.At,
		// The text at that position is another value's, so no fix may rewrite it.
		Shared: true,
	}
	if !at.anchor.IsScalar() {
		out.At = at.anchor.Start() // a section's value starts at its first field, which is not the cause
	}
	for _, child := range value.Children {
		if !child.Optional {
			out.Children = append(out.Children, r.made(at, child))
		}
	}
	return out
}
