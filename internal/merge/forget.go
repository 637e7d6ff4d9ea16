package merge

import (
	"maps"
	"slices"

	"github.com/componentconfig/componentconfig/internal/catalog"
	"github.com/componentconfig/componentconfig/internal/decode"
	"github.com/componentconfig/componentconfig/internal/plan"
	"github.com/componentconfig/componentconfig/internal/tree"
)

// Each step converts all that lies below it, so layers that each add to a map would cost the square of their number.
// Nearly always a map's entry has no bearing on the other values. The carrier then forgets it once its layer is done.
// At the end it checks that guess against the conversion of the whole, and if it was wrong, starts again without it.

// manyLayers is the number of layers from which forgetting pays for that check.
const manyLayers = 32

// forgetEntries takes the map entries that the latest step added, and that convert as they are, out of what the next one sees.
func (c *carrier) forgetEntries() {
	s := c.last
	if !c.mayForget || s == nil || s.isForgotten {
		return
	}
	s.isForgotten = true
	gone := map[*tree.Node]*tree.Node{}
	for _, l := range s.written {
		isNewEntry := isMapEntry(l.path) && isMapEntry(l.namesake) && c.finder.Find(c.start.Below, l.namesake) == nil
		if isNewEntry && s.keepsForm(l) {
			gone[s.find(c.view, l.path)] = nil
			gone[s.find(c.Below, l.namesake)] = nil
		}
	}
	if len(gone) > 0 {
		c.view = c.view.Replace(gone)
		c.Below = c.Below.Replace(gone)
		c.hasForgotten = true
	}
}

// isMapEntry reports whether a path leads through sections alone to an entry of a map.
func isMapEntry(path tree.Path) bool {
	first := slices.IndexFunc(path, func(step tree.Step) bool { return step.Kind != tree.FieldStep })
	return first >= 0 && first == len(path)-1 && path[first].Kind == tree.KeyStep
}

// forgotHarmlessly reports whether the carried layers are right with the forgotten entries, as they are without them.
// That is so if the entries change the same values in the same way, whether they are converted or carried.
func (c *carrier) forgotHarmlessly(layers []Layer) bool {
	whole, err := newCarrier(c.start, layers).newStep(layers)
	if err != nil {
		return false
	}
	partial, err := convert(c.view, c.From, c.To, whole.mode)
	if err != nil {
		return false
	}
	carriedWhole, err := c.To.Body(decode.Checked(Over(c.start.Below, c.out.Layers, c.To), c.To))
	if err != nil {
		return false
	}
	carriedPartial, err := c.To.Body(decode.Checked(c.Below, c.To))
	if err != nil {
		return false
	}
	converted := changesBetween(partial.converted, whole.is.converted, c.To)
	return maps.Equal(converted, changesBetween(carriedPartial, carriedWhole, c.To))
}

// changesBetween returns, by path, the old and the new text of each value that differs between two encoded trees.
func changesBetween(before, after *tree.Node, version *catalog.Version) map[string][2]string {
	texts := map[string][2]string{}
	for side, doc := range []*tree.Node{before, after} {
		version.Plan.Visit(doc, func(path tree.Path, n *tree.Node, _ *plan.Field) bool {
			t, _ := version.Plan.At(path)
			if t.Kind == plan.Map {
				return true // an empty map is the same as none
			}
			pair := texts[path.String()]
			pair[side] = "present"
			if !isCollection(t) {
				pair[side] = string(tree.AppendWire(nil, n))
			}
			texts[path.String()] = pair
			return true
		})
	}
	maps.DeleteFunc(texts, func(_ string, pair [2]string) bool { return pair[0] == pair[1] })
	return texts
}
