package loader

import "github.com/componentconfig/componentconfig/internal/component"

// Docs is what "explain", schemas and editors say of a kind's fields, where the types' doc comments don't say it.
// It wins over those comments, and changes no load.
//
// A path has dots and no indexes or keys, as in "profiles.schedulerName". It may be any version's, and holds in all
// that have the field. One that no version has is passed over. configtest.Spec reports it as a mistake,
// unless the config lacks that whole section, as it may if several configs share one Docs.
type Docs struct {
	// Descriptions says what each field is for. The path "" is the kind itself.
	// A path may end in a map's key, as in "evictionHard[memory.available]", which editors then offer.
	Descriptions map[string]string
	// Ranges gives the bounds to which the component's validation holds a number, or each number of a list or a map.
	Ranges map[string]Range
	// Values lists the values of a field that takes only a few. To have the loader refuse others, use codecs.Fields.Allowed.
	Values map[string][]string
	// ValuesHold names the fields whose other values the component's own validation always refuses, so that schemas can too.
	// It is for Values, for enum markers and for codecs.Fields.Conditional, which are otherwise only shown.
	ValuesHold []string
	// Gates gives the feature gate that a field needs. It is only shown. To have it checked, use codecs.Fields.Gated.
	Gates map[string]string
	// Flags describes flags by name, in place of their usage. A flag that has neither gets the description of its field.
	Flags map[string]string

	// NoComments leaves out all that the types say of themselves, through DocComments and SwaggerDoc methods.
	NoComments bool
	// MarkersHold says that the component refuses what the +kubebuilder:validation markers of its types rule out,
	// whatever the other fields say. Schemas then refuse it too. Otherwise the markers are only shown.
	MarkersHold bool
}

// Range holds a field's bounds, each as a file writes it: "1", "0.5" or "10s". An empty one is no bound.
//
// A schema refuses a number outside them, once it has tried such numbers on the component and found them refused.
// Bounds that fail that trial are only shown, and so are those of durations and quantities.
type Range struct {
	Min, Max string
	// ExclusiveMin and ExclusiveMax say that the bound itself is outside.
	ExclusiveMin, ExclusiveMax bool
	// Conditional says that the bounds hold only at times, as when a section is turned on. They are then only shown.
	Conditional bool
}

// compileDocs returns nil for nil.
func compileDocs(read func() Docs) func() component.Docs {
	if read == nil {
		return nil
	}
	return func() component.Docs {
		docs := read()
		ranges := make(map[string]component.Range, len(docs.Ranges))
		for path, bounds := range docs.Ranges {
			ranges[path] = component.Range(bounds)
		}
		return component.Docs{
			Descriptions: docs.Descriptions,
			Ranges:       ranges,
			Values:       docs.Values,
			ValuesHold:   docs.ValuesHold,
			Gates:        docs.Gates,
			Flags:        docs.Flags,
			NoComments:   docs.NoComments,
			MarkersHold:  docs.MarkersHold,
		}
	}
}
