package header

import (
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/componentconfig/componentconfig/internal/plan"
	"github.com/componentconfig/componentconfig/internal/suggest"
)

// Served is what can be read, best first.
type Served struct {
	Kinds []schema.GroupVersionKind
	// Unserved holds advice on versions that once existed, or will, by "group/version" or by "group/version/Kind".
	Unserved map[string]string
	// Plans are those of the kinds. They tell which values of a document with a bad header can be shown.
	Plans []*plan.Type
}

// Plus returns what either serves.
func (s Served) Plus(other Served) Served {
	unserved := map[string]string{}
	maps.Copy(unserved, s.Unserved)
	maps.Copy(unserved, other.Unserved)
	return Served{Kinds: slices.Concat(s.Kinds, other.Kinds), Unserved: unserved, Plans: slices.Concat(s.Plans, other.Plans)}
}

// where returns the served kinds that pass a test.
func (s Served) where(test func(schema.GroupVersionKind) bool) []schema.GroupVersionKind {
	var kinds []schema.GroupVersionKind
	for _, gvk := range s.Kinds {
		if test(gvk) {
			kinds = append(kinds, gvk)
		}
	}
	return kinds
}

// list says what is served of a kind or a group, or everything if that is nothing.
func (s Served) list(kindOrGroup string) string {
	kinds := s.where(func(gvk schema.GroupVersionKind) bool { return gvk.Kind == kindOrGroup || gvk.Group == kindOrGroup })
	// No name at all is not meant as the core group's.
	if len(kinds) == 0 || kindOrGroup == "" {
		kinds = s.Kinds
	}
	var order []schema.GroupKind
	versions := map[schema.GroupKind][]string{}
	for _, gvk := range kinds {
		kind := gvk.GroupKind()
		if versions[kind] == nil {
			order = append(order, kind)
		}
		versions[kind] = append(versions[kind], gvk.GroupVersion().String())
	}
	parts := make([]string, len(order))
	for i, kind := range order {
		parts[i] = kind.Kind + " in " + suggest.Join(versions[kind], "or")
	}
	return "Served: " + strings.Join(parts, "; ")
}
