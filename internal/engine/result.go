package engine

import (
	"errors"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/runtime"

	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/internal/catalog"
	"github.com/componentconfig/componentconfig/internal/encode"
	"github.com/componentconfig/componentconfig/internal/merge"
	"github.com/componentconfig/componentconfig/internal/suggest"
	"github.com/componentconfig/componentconfig/internal/tree"
)

// ErrNoConfig says that a document which this module made could not be loaded.
var ErrNoConfig = errors.New("the new document can't be loaded")

// Result is a loaded config, and where it came from.
type Result struct {
	Component *Component
	Config    runtime.Object
	// Version is that of the main file. Layers and Written are in it.
	Version *catalog.Version
	Layers  []merge.Layer
	Keys    merge.Keys
	// Written is all that the files set, merged.
	Written *tree.Node
	Parts   []Loaded
	// Unbound lists the typed flags that set no field.
	Unbound []string

	finder    tree.Finder
	root      *tree.Node                        // the lowest layer's document, or nil
	versions  map[*tree.Source]*catalog.Version // what each file was written in
	outer     *Result
	prefix    tree.Path
	flagged   []flagged
	inherited []inheritance
	replaced  map[diag.Position]bool // the written zeros that gave way to a default
}

// Loaded is a nested document's result.
type Loaded struct {
	Part *Part
	// Slot is its path in the outer component's own version.
	Slot tree.Path
	*Result
}

// Tree returns the config as a document of a version, with its secrets marked
// and not masked. If version is nil it is the main file's, or the newest that
// can hold all that is set.
func (r *Result) Tree(version *catalog.Version) (*tree.Node, error) {
	if version != nil {
		return r.tree(version)
	}
	doc, err := r.tree(r.Version)
	for _, other := range r.Component.Kind().Versions {
		if err != nil && other != r.Version {
			if doc, otherErr := r.tree(other); otherErr == nil {
				return doc, nil
			}
		}
	}
	return doc, err
}

func (r *Result) tree(version *catalog.Version) (*tree.Node, error) {
	own := r.Component.Config
	if lost, err := r.Lost(version); err != nil {
		return nil, err
	} else if len(lost) > 0 {
		return nil, fmt.Errorf("%s can't hold %s", version.APIVersion(), suggest.Join(lost, "or"))
	}
	doc, err := own.Tree(r.Config, version)
	if err != nil {
		return nil, err
	}
	written := r.Written
	if version != r.Version {
		written = nil
	}
	doc = encode.Prune(doc, written)
	for _, part := range r.Parts {
		inner, err := part.Tree(nil)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", part.Part.Name, err)
		}
		if path, ok := own.PathIn(version, part.Slot); ok {
			doc = doc.Put(path, inner)
		}
	}
	return doc, nil
}

// As returns the config in the versions that another result and its parts have, with nothing pruned.
func (r *Result) As(other *Result) (*tree.Node, error) {
	own := r.Component.Config
	doc, err := own.Tree(r.Config, other.Version)
	if err != nil {
		return nil, err
	}
	theirs := other.partsBySlot()
	for _, part := range r.Parts {
		like, ok := theirs[part.Slot.String()]
		if !ok || like.Part != part.Part {
			like = part
		}
		inner, err := part.As(like.Result)
		if err != nil {
			return nil, err
		}
		if path, ok := own.PathIn(other.Version, part.Slot); ok {
			doc = doc.Put(path, inner)
		}
	}
	return doc, nil
}

func (r *Result) partsBySlot() map[string]Loaded {
	parts := make(map[string]Loaded, len(r.Parts))
	for _, part := range r.Parts {
		parts[part.Slot.String()] = part
	}
	return parts
}

// Lost names the values that a version can't hold and another can. What no version holds is the component's own business.
func (r *Result) Lost(version *catalog.Version) (names []string, err error) {
	own, versions := r.Component.Config, r.Component.Kind().Versions
	if len(versions) == 1 {
		return nil, nil
	}
	lost, err := own.Lost(r.Config, version)
	if len(lost) == 0 || err != nil {
		return nil, err
	}
	held := map[string]bool{}
	for _, other := range versions {
		lostThere, err := own.Lost(r.Config, other)
		if err != nil {
			continue
		}
		for _, path := range lost {
			held[own.Name(path)] = held[own.Name(path)] || !slices.ContainsFunc(lostThere, path.HasPrefix)
		}
	}
	for _, path := range lost {
		if held[own.Name(path)] {
			names = append(names, own.Name(path))
		}
	}
	return names, nil
}
