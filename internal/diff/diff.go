// Package diff compares loaded configs by meaning.
package diff

import (
	"reflect"
	"slices"
	"sync"

	"github.com/componentconfig/componentconfig/internal/catalog"
	"github.com/componentconfig/componentconfig/internal/loaded"
	"github.com/componentconfig/componentconfig/internal/redact"
	"github.com/componentconfig/componentconfig/internal/tree"
)

const notSet = "(not set)"

// Change is a value that differs in effect between two configs.
type Change struct {
	// Path is in the newer config's version, if that has a place for it.
	Path tree.Path
	// Old or New is nil where that config has no value.
	Old, New *tree.Node
	// Live says that the component takes the change without a restart.
	Live bool
	// Idle says that the change is of an entry for feature gates, and turns none on or off.
	Idle bool

	// oldSecrets and newSecrets are those of the two configs. Each masks both values.
	oldSecrets, newSecrets *redact.Redactor
}

// Secret reports whether nothing but a secret changed.
func (c Change) Secret() bool {
	before := c.shown(c.Old)
	after := c.shown(c.New)
	mask := tree.QuoteYAML(redact.Mask)
	return before == after || before == mask || after == mask || c.Old != nil && c.Old.Secret || c.New != nil && c.New.Secret
}

// ShownPath returns the path with its secrets masked. The key of a map may hold one, as a URL does.
func (c Change) ShownPath() string { return masker{c.newSecrets, c.oldSecrets}.path(c.Path) }

// String describes the change with its secrets masked.
func (c Change) String() string {
	path := c.ShownPath()
	before := c.shown(c.Old)
	after := c.shown(c.New)
	if before == after {
		return path + ": a secret changed"
	}
	return path + ": " + before + " -> " + after
}

func (c Change) shown(n *tree.Node) string {
	return Group{Value: masker{c.newSecrets, c.oldSecrets}.value(n)}.Text()
}

// Between compares two configs of one component.
//
// One version may lack a field or round its value, so they are compared in the newer one's version,
// then in the older one's, and then in the component's own. Each adds what those before it didn't show.
func Between(before, after *loaded.Result) ([]Change, error) {
	own := after.Component.Config
	versions := []*catalog.Version{after.Version, before.Version, own}
	if reflect.DeepEqual(before.Config, after.Config) {
		versions = nil // no version can show a difference, and only the parts are left to compare
	}
	// If the first version holds both configs whole, the others can only show its changes again under other names.
	firstShowsAll := sync.OnceValue(func() bool {
		return own.Survives(before.Config, versions[0]) && own.Survives(after.Config, versions[0])
	})
	reported := pathSet{}
	var changes []Change
	for i, version := range versions {
		if slices.Contains(versions[:i], version) {
			continue
		}
		oldDoc, err := own.Tree(before.Config, version)
		if err != nil {
			return nil, err
		}
		newDoc, err := own.Tree(after.Config, version)
		if err != nil {
			return nil, err
		}
		compare(version.Plan, nil, oldDoc, newDoc, func(path tree.Path, oldValue, newValue *tree.Node) {
			ownPath, _ := version.PathIn(own, path)
			name, inAFile := pathInFile(version, path, after.Version)
			if !inAFile || i > 0 && (reported.overlaps(ownPath) || firstShowsAll()) {
				return
			}
			reported.add(ownPath)
			change := Change{Path: name, Old: oldValue, New: newValue, Live: after.Component.IsLive(ownPath)}
			change.judgeGate(before, after, ownPath)
			changes = append(changes, change)
		})
	}
	inParts, err := betweenParts(before, after)
	changes = append(changes, inParts...)
	for i := range changes {
		changes[i].oldSecrets = before.Secrets
		changes[i].newSecrets = after.Secrets
	}
	return changes, err
}

// pathInFile returns a path as a file has it, in the preferred version if it can.
// It is false for a field that no file can set, which is the component's own business.
func pathInFile(version *catalog.Version, path tree.Path, preferred *catalog.Version) (tree.Path, bool) {
	for _, other := range slices.Concat([]*catalog.Version{preferred}, version.Kind.Versions) {
		if there, ok := version.PathIn(other, path); ok {
			return there, true
		}
	}
	return nil, false
}

func betweenParts(before, after *loaded.Result) ([]Change, error) {
	oldParts := before.PartsBySlot()
	newParts := after.PartsBySlot()
	var changes []Change

	for _, part := range before.Parts {
		if newParts[part.Slot.String()].Part == part.Part {
			continue
		}
		body, err := bodyOf(part)
		if err != nil {
			return nil, err
		}
		changes = append(changes, Change{Path: part.Prefix, Old: body, Live: after.Component.IsLive(part.Slot)})
	}
	for _, part := range after.Parts {
		inPart, err := inOnePart(oldParts[part.Slot.String()], part)
		if err != nil {
			return nil, err
		}
		for _, change := range inPart {
			change.Path = part.Prefix.Child(change.Path...)
			change.Live = change.Live || after.Component.IsLive(part.Slot)
			changes = append(changes, change)
		}
	}
	return changes, nil
}

// inOnePart compares what two configs have in one slot. If that was another part, or none, the whole of it is new.
func inOnePart(before, after loaded.Part) ([]Change, error) {
	if before.Part == after.Part {
		return Between(before.Result, after.Result)
	}
	body, err := bodyOf(after)
	return []Change{{New: body}}, err
}

func bodyOf(part loaded.Part) (*tree.Node, error) {
	doc, err := part.Tree(nil)
	if err != nil {
		return nil, err
	}
	return doc.Without("apiVersion", "kind"), nil
}
