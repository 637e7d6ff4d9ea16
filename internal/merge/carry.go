package merge

import (
	"github.com/componentconfig/componentconfig/internal/catalog"
	"github.com/componentconfig/componentconfig/internal/tree"
)

// Crossing says between which versions layers are carried, and what they are laid over.
type Crossing struct {
	From, To *catalog.Version
	// Below is what the lower layers write, merged, in version To. It may be nil.
	Below *tree.Node
	// AnyBelow says that the lower layers aren't known, so a value whose form depends on them is a fault.
	AnyBelow bool
}

// Carried is the outcome of [Carry].
type Carried struct {
	// Layers has each layer in the target version. A value that the conversion
	// made has the position of the written value that it was made from.
	Layers []Layer
	Faults []Fault
	Links  []Link
}

// Link says which field of the target version stands for one that has no namesake there.
type Link struct {
	// Version is the one that Move.From is in: that of the layers, or the hub.
	Version *catalog.Version
	Move
}

// Carry returns layers of one version, lowest first, as layers of another that have the same effect.
//
// The scheme's conversion defines that effect. What lies below gets its defaults and is converted to the
// layers' version, the layers are laid over it there, and the outcome is converted back. Whatever that
// changes is the layers' doing. So they bring no defaults of their own version, and they leave alone
// what their version can't see. A layer that is no patch is a main file, which has nothing below it.
//
// The work has three stages. [Translate] moves the keys, so that values keep their spelling and position.
// The repair then writes what the conversion gives wherever that is something else. Last,
// the proof looks for each written value in the config that results.
func Carry(crossing Crossing, layers []Layer) Carried {
	return carryAll(crossing, layers, len(layers) >= manyLayers)
}

func carryAll(crossing Crossing, layers []Layer, mayForget bool) Carried {
	c := newCarrier(crossing, layers)
	c.mayForget = mayForget
	c.carry(layers)
	if c.hasForgotten && !c.forgotHarmlessly(layers) {
		return carryAll(crossing, layers, false)
	}
	if c.last != nil {
		c.out.Faults = append(c.out.Faults, c.last.prove()...)
	}
	return c.out
}

// carrier holds the state of one call of Carry. Its Below grows with each layer that is done.
type carrier struct {
	Crossing
	out Carried

	// isMain says that the one layer is a main file.
	isMain bool
	// rank gives each file's place among the layers.
	rank map[*tree.Source]int
	// view is Below in version From. It also has what the layers so far wrote and version To can't hold, so that
	// one layer can fill in a section and the next turn it on. Only the values that those layers wrote have a Source.
	view *tree.Node
	// belowErr is set if Below can't be converted to version From. The view then starts empty, so no layer can be repaired.
	belowErr error
	// defaults is what a main file with only a header gives. It is made when it is first needed.
	defaults *image
	// last is the latest step that succeeded.
	last *step

	// start is the crossing as it was given, and finder is for its Below.
	start  Crossing
	finder tree.Finder
	// mayForget allows forgetEntries, and hasForgotten says that it has taken something out of view and Below.
	mayForget, hasForgotten bool
}

func newCarrier(crossing Crossing, layers []Layer) *carrier {
	c := &carrier{Crossing: crossing, start: crossing, isMain: !layers[0].Patch, rank: map[*tree.Source]int{}, view: emptyMap()}
	for i, layer := range layers {
		c.rank[layer.Node.Source] = i
	}
	if c.Below == nil {
		c.Below = emptyMap()
	}
	if c.isMain {
		return c
	}
	below, err := convert(c.Below, c.To, c.From, withDefaults)
	if err != nil {
		c.belowErr = err
		return c
	}
	c.view = below.converted
	return c
}

// carry takes layers all at once if moving their keys is enough, which keeps many plain drop-ins cheap.
// Otherwise it halves them, until the layer that needs a repair is alone.
func (c *carrier) carry(layers []Layer) {
	c.forgetEntries()
	if len(layers) == 1 {
		c.carryOne(layers[0])
		return
	}
	moved := make([]Layer, len(layers))
	for i, layer := range layers {
		moved[i].Node, _ = Translate(layer.Node, c.From, c.To)
		moved[i].Patch = layer.Patch
	}
	s, err := c.newStep(layers)
	if err == nil {
		laid := Over(c.Below, moved, c.To)
		if _, repaired := s.repair(s.ownPart(laid), laid); !repaired {
			c.finish(s, moved, laid)
			return
		}
	}
	half := len(layers) / 2
	c.carry(layers[:half])
	c.carry(layers[half:])
}

func (c *carrier) carryOne(layer Layer) {
	moved, _ := Translate(layer.Node, c.From, c.To)
	s, err := c.newStep([]Layer{layer})
	if err != nil {
		c.fail(layer, s.culprit(), err)
		return
	}
	over := func(root *tree.Node) *tree.Node {
		return Over(c.Below, []Layer{{Node: root, Patch: layer.Patch}}, c.To)
	}

	laid := over(moved)
	root, repaired := s.repair(moved, laid)
	if !repaired {
		c.finish(s, []Layer{{Node: moved, Patch: layer.Patch}}, laid)
		return
	}
	if c.belowErr != nil {
		c.fail(layer, s.firstConverted(), c.belowErr)
		return
	}
	if s.findRevived(over(root)) {
		root, _ = s.repair(moved, laid)
	}
	c.finish(s, []Layer{{Node: root, Patch: layer.Patch}}, over(root))
}

func (c *carrier) finish(s *step, layers []Layer, laid *tree.Node) {
	c.out.Layers = append(c.out.Layers, layers...)
	c.out.Links = append(c.out.Links, s.links...)
	if c.AnyBelow {
		c.out.Faults = append(c.out.Faults, s.dependsOnBelow(laid)...)
	}
	c.Below = laid
	c.view = s.resolved
	c.last = s
}

// fail puts an empty layer in the place of one that can't be converted.
func (c *carrier) fail(layer Layer, at leaf, err error) {
	c.out.Layers = append(c.out.Layers, Layer{Node: layer.Node.WithChildren(nil), Patch: layer.Patch})
	c.out.Faults = append(c.out.Faults, Fault{Problem: Failed, Node: at.node, Path: at.path, Err: err})
}

// mainDefaults returns the defaults of version To. Its trees are nil as far as they can't be converted.
func (c *carrier) mainDefaults() *image {
	if c.defaults == nil {
		defaults, _ := convert(emptyMap(), c.To, c.From, withDefaults)
		c.defaults = &defaults
	}
	return c.defaults
}

// Over returns layers of a version merged over a tree that is merged already, and may be nil.
func Over(below *tree.Node, layers []Layer, version *catalog.Version) *tree.Node {
	if below == nil {
		below = emptyMap()
	}
	all := append([]Layer{{Node: below}}, layers...)
	keys := Keys{}
	for _, layer := range all {
		keys.Add(layer.Node, version, nil, nil)
	}
	return Layers(all, version.Plan, keys)
}

func emptyMap() *tree.Node { return &tree.Node{Kind: tree.Map} }
