package merge

import (
	"slices"
	"sync"

	"github.com/componentconfig/componentconfig/internal/plan"
	"github.com/componentconfig/componentconfig/internal/tree"
)

// step is what the scheme says of one layer, or of a few that follow each other.
type step struct {
	*carrier
	layers []Layer
	// sources has the files of those layers.
	sources map[*tree.Source]bool

	// merged is the view with the layers laid over it. In resolved, each null has given way to the main file's default.
	merged, resolved *tree.Node
	// was and is are the images of the view without the layers and with them.
	was, is image
	mode    defaulting
	// defaulted returns the image of resolved with its own version's defaults, as far as that can be converted.
	defaulted func() image

	// written has the values of this step's layers, and meanings each one's encoded form.
	written  []leaf
	meanings map[origin]*tree.Node

	// The probes fill these in. Their keys are paths in version To.
	causes map[string]cause
	// fromDefaults has the fields that the conversion made from version From's defaults, without keys or indexes.
	fromDefaults map[string]bool
	// visit has the paths at and above which the repair has to look, even if the layers change nothing there.
	visit map[string]bool
	links []Link

	// lookups indexes the large maps of the step's trees.
	lookups *tree.Finder
	// isForgotten says that forgetEntries has dealt with the step.
	isForgotten bool
}

// find is [tree.Node.Find], for the lookups that are made for each written value.
func (s *step) find(root *tree.Node, path tree.Path) *tree.Node { return s.lookups.Find(root, path) }

// origin identifies a written value, in a layer and in every copy of it.
type origin struct {
	source *tree.Source
	at     tree.Point
}

func originOf(n *tree.Node) origin { return origin{source: n.Source, at: n.At} }

// leaf is a value that is converted as a whole: a scalar, an empty section, or a list that doesn't go by item.
type leaf struct {
	node *tree.Node
	// path is in version From, with the indexes of the merged lists.
	path tree.Path
	typ  *plan.Type
	// namesake is its path in version To. It is nil if the field map has none.
	namesake tree.Path
}

// newStep lays layers over the view, and converts it. With an error, the step is only good for finding the culprit.
func (c *carrier) newStep(layers []Layer) (*step, error) {
	s := &step{
		carrier:  c,
		layers:   layers,
		sources:  map[*tree.Source]bool{},
		meanings: map[origin]*tree.Node{},
		lookups:  new(tree.Finder),
	}
	for _, layer := range layers {
		s.sources[layer.Node.Source] = true
	}
	view := s.viewWithoutDefaultCollections()
	s.merged = Over(view, layers, c.From).Without("apiVersion", "kind")
	s.written = s.leaves(s.merged, s.isOwn)
	s.resolved = s.resolveNulls()

	s.defaulted = sync.OnceValue(func() image {
		defaulted, _ := convert(s.resolved, c.From, c.To, withDefaults)
		return defaulted
	})

	// A main file has its own version's defaults. A layer gets them only if the conversion can't do without.
	s.mode = asWritten
	if c.isMain {
		s.mode = withDefaults
	}
	err := s.convertBoth(view)
	if err != nil && s.mode == asWritten {
		s.mode = withDefaults
		err = s.convertBoth(view)
	}
	if err != nil {
		return s, err
	}
	for _, l := range s.written {
		s.meanings[originOf(l.node)] = s.find(s.is.own, l.path)
	}
	s.findCauses()
	return s, nil
}

// convertBoth fills in is and was.
func (s *step) convertBoth(view *tree.Node) error {
	var err error
	s.is, err = convert(s.resolved, s.From, s.To, s.mode)
	if err != nil {
		return err
	}
	s.was, err = convert(view, s.From, s.To, s.mode)
	if s.mode == withDefaults {
		// There is nothing else to try. If only the layers make the view fit to convert, all that it holds counts as their doing.
		return nil
	}
	return err
}

// isOwn reports whether one of this step's layers wrote a value.
func (s *step) isOwn(n *tree.Node) bool { return s.sources[n.Source] }

// ownPart returns what this step's layers wrote of a merged tree.
func (s *step) ownPart(n *tree.Node) *tree.Node {
	if len(n.Children) == 0 {
		return n
	}
	var children []*tree.Node
	for _, child := range n.Children {
		if s.isOwn(child) {
			children = append(children, s.ownPart(child))
		}
	}
	return n.WithChildren(children)
}

// viewWithoutDefaultCollections leaves out each map and keyed list that the layers write and
// no lower layer does. Such a default gives way to the written one, and doesn't merge with it.
func (s *step) viewWithoutDefaultCollections() *tree.Node {
	view := s.view
	for _, layer := range s.layers {
		s.From.Plan.Visit(layer.Node, func(path tree.Path, _ *tree.Node, f *plan.Field) bool {
			if f == nil || f.Type.Kind == plan.Struct {
				return f != nil
			}
			if f.Type.Kind != plan.Map && f.Keys == nil {
				return false
			}
			there, hasPlace := s.From.PathIn(s.To, path)
			current := view.Find(path)
			isOnlyADefault := hasPlace && current != nil && current.Source == nil && !isSet(s.Below.Find(there))
			if isOnlyADefault {
				view = view.Put(path, nil)
			}
			return false
		})
	}
	return view
}

// resolveNulls puts the main file's default where a layer removes a scalar.
// The conversion then sees what will be in effect, which matters where it joins two fields into one.
func (s *step) resolveNulls() *tree.Node {
	defaults := map[*tree.Node]*tree.Node{}
	for _, l := range s.written {
		if !l.node.Removed || subscripts(l.path) != "" {
			continue
		}
		if value := s.mainDefaults().converted.Find(l.path); value != nil && value.IsScalar() {
			defaults[l.node] = value
		}
	}
	if len(defaults) == 0 {
		return s.merged
	}
	return s.merged.Replace(defaults)
}

// leaves lists the wanted values of a tree in version From. It leaves out nested documents that keep their place.
func (s *step) leaves(root *tree.Node, wanted func(*tree.Node) bool) []leaf {
	var found []leaf
	s.From.Plan.Visit(root, func(path tree.Path, n *tree.Node, f *plan.Field) bool {
		if !wanted(n) {
			return false
		}
		l := s.leafAt(slices.Clone(path), n)
		switch {
		case f != nil && f.Nested && l.namesake != nil:
			return false
		case len(n.Children) > 0 && s.goesByChild(l):
			return true
		}
		found = append(found, l)
		return false
	})
	return found
}

func (s *step) leafAt(path tree.Path, n *tree.Node) leaf {
	l := leaf{node: n, path: path}
	l.typ, _ = s.From.Plan.At(path)
	if there, hasPlace := s.From.PathIn(s.To, path); hasPlace {
		l.namesake = there
	}
	return l
}

// goesByChild reports whether a value's children are carried one by one, so that it is no leaf.
func (s *step) goesByChild(l leaf) bool {
	if l.typ.Kind == plan.List && l.namesake != nil {
		there, _ := s.To.Plan.At(l.namesake)
		_, field := s.From.Plan.At(l.path)
		return field.Keys != nil || goesByItem(l.typ, there)
	}
	return l.typ.Kind == plan.Struct || l.typ.Kind == plan.Map
}

// keepsForm reports whether the conversion puts a value, as it is, where the field map does.
func (s *step) keepsForm(l leaf) bool {
	if l.namesake == nil {
		return false
	}
	here := s.find(s.is.own, l.path)
	there := s.find(s.is.converted, l.namesake)
	if l.typ.Kind == plan.Struct {
		return (here == nil) == (there == nil)
	}
	return sameForm(here, there)
}

// firstConverted returns the first written value that the field map can't carry, or else the document.
func (s *step) firstConverted() leaf {
	for _, l := range s.written {
		if !s.keepsForm(l) {
			return l
		}
	}
	return s.document()
}

// culprit returns the written value without which the conversion succeeds, or else the document.
func (s *step) culprit() leaf {
	for _, group := range byField(s.written) {
		if _, err := convert(s.vary(group, removed), s.From, s.To, withDefaults); err == nil {
			return group[0]
		}
	}
	return s.document()
}

func (s *step) document() leaf { return leaf{node: s.layers[0].Node} }
