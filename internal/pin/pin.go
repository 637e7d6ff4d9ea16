// Package pin writes values into a document until it has the effect of another config. Each such value is a pin.
package pin

import (
	"slices"

	"github.com/componentconfig/componentconfig/internal/diff"
	"github.com/componentconfig/componentconfig/internal/encode"
	"github.com/componentconfig/componentconfig/internal/loaded"
	"github.com/componentconfig/componentconfig/internal/pipeline"
	"github.com/componentconfig/componentconfig/internal/tree"
)

// Pinned is a document that comes as near to a target as a file can.
type Pinned struct {
	Document *tree.Node
	// Paths are those of the values that were written or removed. None could be left out.
	Paths []tree.Path
	// Left is what still differs, with the target's value as Old.
	Left []diff.Change
}

// Loader loads a candidate for the document, along with any other layers. It may return nil.
type Loader func(*tree.Node) *loaded.Result

// To finds what a document needs. One value can move a default that derives
// from it, so it loads and compares until nothing more helps.
func To(target *loaded.Result, doc *tree.Node, load Loader) (Pinned, error) {
	return ToExcept(target, doc, load, func(diff.Change) bool { return false })
}

// ToExcept is [To], but leaves alone the differences that are allowed.
func ToExcept(target *loaded.Result, doc *tree.Node, load Loader, allowed func(diff.Change) bool) (Pinned, error) {
	s := search{target: target, base: doc, load: load, allowed: allowed}
	best, err := s.grow()
	if err != nil {
		return Pinned{}, err
	}
	best = s.shrink(best)

	out := Pinned{Document: best.document, Left: best.left}
	for _, p := range best.pins {
		out.Paths = append(out.Paths, p.path)
	}
	return out, nil
}

type search struct {
	target  *loaded.Result
	base    *tree.Node
	load    Loader
	allowed func(diff.Change) bool
}

// pin is a value to write. A nil one removes what is there.
type pin struct {
	path  tree.Path
	value *tree.Node
}

func (p pin) equal(other pin) bool {
	return slices.Equal(p.path, other.path) && tree.Equal(p.value, other.value)
}

// trial is the document with some pins, loaded and compared with the target.
type trial struct {
	pins     []pin
	document *tree.Node
	config   *loaded.Result
	left     []diff.Change
}

func (s search) try(pins []pin) (trial, error) {
	t := trial{pins: pins, document: s.base}
	for _, p := range pins {
		t.document = t.document.Put(p.path, p.value)
	}
	t.config = s.load(t.document)
	if t.config == nil {
		return trial{}, pipeline.ErrNoConfig
	}
	changes, err := diff.Between(s.target, t.config)
	t.left = slices.DeleteFunc(changes, s.allowed)
	return t, err
}

// grow adds a pin for each difference, in rounds, until there is no new one to add.
func (s search) grow() (trial, error) {
	current, err := s.try(nil)
	for err == nil && len(current.left) > 0 {
		var pins []pin
		pins, err = s.morePins(current)
		if err != nil || len(pins) == len(current.pins) {
			break
		}
		current, err = s.try(pins)
	}
	return current, err
}

// morePins returns a trial's pins, followed by new ones for what still differs.
func (s search) morePins(t trial) ([]pin, error) {
	wanted, err := s.target.As(t.config)
	if err != nil {
		return nil, err
	}
	effective, err := t.config.As(t.config)
	if err != nil {
		return nil, err
	}
	pins, written := slices.Clone(t.pins), t.document
	for _, change := range t.left {
		p, ok := pinFor(change.Path, written, effective, wanted)
		if ok && !slices.ContainsFunc(pins, p.equal) {
			pins = append(pins, p)
			written = written.Put(p.path, p.value)
		}
	}
	return pins, nil
}

// pinFor returns what to write so that the value in effect at a path becomes the wanted one. All trees are in one version.
func pinFor(path tree.Path, written, effective, wanted *tree.Node) (pin, bool) {
	// An item can't be written without its list.
	for i, step := range path {
		if step.Kind == tree.IndexStep && written.Find(path[:i+1]) == nil {
			path = path[:i]
			break
		}
	}
	if value := wanted.Find(path); value != nil {
		return pin{path: path, value: encode.Prune(value, nil)}, true
	}

	// The value has to go.
	parent := path[:len(path)-1]
	inMap := path[len(path)-1].Kind == tree.KeyStep
	isDefault := written.Find(path) == nil && effective.Find(path) != nil
	switch {
	case isDefault && inMap:
		return emptied(parent, written, effective)
	case isDefault:
		return emptied(path, written, effective)
	case inMap && wanted.Find(parent) != nil:
		return pin{path: parent, value: wanted.Find(parent)}, true
	default:
		return pin{path: path}, true
	}
}

// emptied turns off a default map or list, by writing an empty one. No file can turn off a default scalar.
func emptied(path tree.Path, written, effective *tree.Node) (pin, bool) {
	unwanted := effective.Find(path)
	if unwanted.IsScalar() || written.Find(path) != nil {
		return pin{}, false
	}
	return pin{path: path, value: unwanted.WithChildren(nil)}, true
}

// shrink takes out each pin that makes no difference, the latest first.
func (s search) shrink(best trial) trial {
	isNeeded := s.neededEntries(best)
	for i := len(best.pins) - 1; i >= 0; i-- {
		if isNeeded[best.pins[i].path.String()] {
			continue
		}
		fewer, err := s.try(slices.Delete(slices.Clone(best.pins), i, i+1))
		if err == nil && isNoWorse(fewer.left, best.left) {
			best = fewer
		}
	}
	return best
}

// neededEntries returns the paths of the pinned map entries that would be missed. A map may have
// many, and one doesn't stand in for another, so they are all left out in one try.
func (s search) neededEntries(best trial) map[string]bool {
	isEntry := func(path tree.Path) bool { return len(path) > 0 && path[len(path)-1].Kind == tree.KeyStep }
	others := slices.DeleteFunc(slices.Clone(best.pins), func(p pin) bool { return isEntry(p.path) })
	if len(best.pins)-len(others) < 2 {
		return nil
	}
	without, err := s.try(others)
	if err != nil {
		return nil
	}
	needed := map[string]bool{}
	for _, change := range without.left {
		needed[change.Path.String()] = isEntry(change.Path)
	}
	for _, change := range best.left {
		delete(needed, change.Path.String()) // it differs with its pin too
	}
	return needed
}

// isNoWorse reports whether the differences are all at paths that differed before.
func isNoWorse(now, before []diff.Change) bool {
	for _, change := range now {
		samePath := func(other diff.Change) bool { return slices.Equal(other.Path, change.Path) }
		if !slices.ContainsFunc(before, samePath) {
			return false
		}
	}
	return len(now) <= len(before)
}
