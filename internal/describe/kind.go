// Package describe gives, as data, all that is known of the fields, the flags and the feature gates of a kind in one
// release. "explain", the schemas, the reference, the sample and the language server all read it from here.
//
// [Of] returns the [Kind] of a check.Target. Nothing is worked out until it is asked for, and then only once.
// All is safe for concurrent use, and nothing that is returned may be changed.
package describe

import (
	"slices"
	"sync"

	"github.com/componentconfig/componentconfig/internal/catalog"
	"github.com/componentconfig/componentconfig/internal/component"
)

// Source is what a description is made from. It needs a Component or a Command.
type Source struct {
	// Name is the kind's short name, if it has one.
	Name string
	// Component is nil for a program that has only flags.
	Component *component.Component
	// Command describes all the program's flags. Without it, they are those that the component binds.
	Command func() Command

	// Releases are those in which the kind may differ, the newest last. In returns the kind in one of them, or nil.
	Releases []string
	In       func(release string) *Kind
}

// Kind describes a kind of config in one release, with the flags and the gates of its program.
type Kind struct {
	Source

	command   func() Command
	flags     func() []Entry
	gates     func() []Entry
	documents memo[*catalog.Version, *document]
	docs      memo[*component.Component, component.Docs]
}

// New does no work yet.
func New(source Source) *Kind {
	k := &Kind{Source: source, command: func() Command { return Command{} }}
	if source.Command != nil {
		k.command = sync.OnceValue(source.Command)
	}
	k.flags = sync.OnceValue(k.listFlags)
	k.gates = sync.OnceValue(k.listGates)
	return k
}

// Root returns the whole document of one of the component's versions, or of the newest for nil.
// It is nil for a program that has only flags.
func (k *Kind) Root(version *catalog.Version) *Field {
	if k.Component == nil {
		return nil
	}
	if version == nil {
		version = k.Component.Kind().Versions[0]
	}
	return k.document(k.Component, version).root()
}

// Description says what the kind is for, or the program if it has only flags.
func (k *Kind) Description() string {
	if k.Component == nil {
		return k.command().Description
	}
	return k.Root(nil).Description
}

// docsOf returns what the author says of the kind's component, or of one of its parts.
func (k *Kind) docsOf(c *component.Component) component.Docs {
	if c == nil || c.Docs == nil {
		return component.Docs{}
	}
	return k.docs.get(c, c.Docs)
}

// releasesWith returns the first and the last release that has a thing, or "" if none does.
// Most things are in all releases, so it looks from both ends, and builds no spec of those between.
func (k *Kind) releasesWith(has func(*Kind) bool) string {
	isIn := func(release string) bool {
		other := k.In(release)
		return other != nil && has(other)
	}
	first := slices.IndexFunc(k.Releases, isIn)
	if first < 0 {
		return ""
	}
	last := len(k.Releases) - 1
	for !isIn(k.Releases[last]) {
		last--
	}
	if first == 0 {
		return k.Releases[first] + " or earlier to " + k.Releases[last]
	}
	return k.Releases[first] + " to " + k.Releases[last]
}

// memo keeps the value of each key once it has been worked out. The zero value is ready for use.
type memo[K comparable, V any] struct{ getters sync.Map }

func (m *memo[K, V]) get(key K, compute func() V) V {
	getter, isKnown := m.getters.Load(key)
	if !isKnown {
		getter, _ = m.getters.LoadOrStore(key, sync.OnceValue(compute))
	}
	return getter.(func() V)()
}
