package describe

import (
	"cmp"
	"maps"
	"reflect"
	"slices"
	"strings"
	"sync"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/componentconfig/componentconfig/internal/catalog"
	"github.com/componentconfig/componentconfig/internal/component"
	"github.com/componentconfig/componentconfig/internal/pipeline"
	"github.com/componentconfig/componentconfig/internal/tree"
)

// document is one version of a kind's component, or of one of its parts.
type document struct {
	kind      *Kind
	component *component.Component
	version   *catalog.Version
	docs      component.Docs

	// defaults is nil if an empty file gives no config.
	defaults func() *tree.Node
	// flags gives the names of the flags that set a field, by its path.
	flags func() map[string][]string
	// sections holds the defaults within the sections that aren't there by default, by their places.
	sections memo[string, *tree.Node]
	comments memo[reflect.Type, comments]
}

func (k *Kind) document(c *component.Component, version *catalog.Version) *document {
	return k.documents.get(version, func() *document {
		d := &document{kind: k, component: c, version: version, docs: k.docsOf(c)}
		d.defaults = sync.OnceValue(func() *tree.Node { return pipeline.Defaults(c, version) })
		d.flags = sync.OnceValue(d.flagsByField)
		return d
	})
}

func (d *document) root() *Field {
	root := &Field{Plan: d.version.Plan, document: d}
	root.Name = d.version.GVK.Kind
	root.Description = cmp.Or(d.docs.Descriptions[""], d.commentOfType(root.Plan).Text)
	return root
}

// spellings returns the texts under which an author may have listed a path: its own first, and then as other versions have it.
func (d *document) spellings(path tree.Path) []string {
	texts := []string{path.String()}
	for _, other := range d.component.Kind().All() {
		there, isPlaced := d.version.PathIn(other, path)
		if isPlaced && other != d.version {
			texts = append(texts, there.String())
		}
	}
	return texts
}

// listed returns the value of the first spelling that a table has, or a zero.
func listed[V any](table map[string]V, spellings []string) (value V) {
	for _, spelling := range spellings {
		if found, isListed := table[spelling]; isListed {
			return found
		}
	}
	return value
}

// describedKeys returns the keys of a map that have a description of their own.
func (d *document) describedKeys(mapPath tree.Path) []string {
	var keys []string
	for _, spelling := range d.spellings(mapPath.Fields()) {
		for path := range d.docs.Descriptions {
			key, isUnder := strings.CutPrefix(path, spelling+"[")
			if isUnder && strings.HasSuffix(key, "]") {
				keys = append(keys, strings.TrimSuffix(key, "]"))
			}
		}
	}
	return keys
}

func (d *document) flagsByField() map[string][]string {
	fields := map[string]string{}
	if binding := d.component.Untyped(); binding != nil {
		for name, own := range binding.Fields {
			if path, isPlaced := d.component.Config.PathIn(d.version, own); isPlaced {
				fields[name] = path.String()
			}
		}
	}
	if d.component == d.kind.Component {
		for name, flag := range d.kind.command().Flags {
			fields[name] = cmp.Or(fields[name], flag.Sets)
		}
	}

	flags := map[string][]string{}
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		flags[fields[name]] = append(flags[fields[name]], name)
	}
	return flags
}

// nestAt returns the nest at a path, or nil.
func (d *document) nestAt(path tree.Path) *component.Nest {
	for _, nest := range d.component.Nests {
		there, isPlaced := d.component.Config.PathIn(d.version, nest.Fields())
		if isPlaced && slices.Equal(there, path.Fields()) {
			return nest
		}
	}
	return nil
}

// releasesOf says which releases have a path of this document.
func (d *document) releasesOf(path tree.Path) string {
	groupKind := d.component.Kind().GroupKind
	text := path.String()
	return d.kind.releasesWith(func(other *Kind) bool {
		c := componentOfKind(other.Component, groupKind)
		if c == nil {
			return false
		}
		version, there, isFound := c.Resolve(text)
		return isFound && other.document(c, version).keyFault(there) == ""
	})
}

// componentOfKind returns a component, or the one among its parts, that is of a kind. It is nil if none is.
func componentOfKind(c *component.Component, groupKind schema.GroupKind) *component.Component {
	if c.Kind().GroupKind == groupKind {
		return c
	}
	for _, nest := range c.Nests {
		for _, part := range nest.Parts {
			if found := componentOfKind(part.Component, groupKind); found != nil {
				return found
			}
		}
	}
	return nil
}
