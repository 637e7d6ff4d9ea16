// Package loaded holds a config that has been loaded, and answers where each of its values came from.
package loaded

import (
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/internal/catalog"
	"github.com/componentconfig/componentconfig/internal/component"
	"github.com/componentconfig/componentconfig/internal/merge"
	"github.com/componentconfig/componentconfig/internal/redact"
	"github.com/componentconfig/componentconfig/internal/source"
	"github.com/componentconfig/componentconfig/internal/tree"
)

// Result is a loaded config. Package pipeline fills it in, and after that it is safe for concurrent use.
type Result struct {
	Component *component.Component
	// Config is in the component's own version.
	Config runtime.Object
	// Gates are the config's feature gates, or for a part that has none those of the config around it. It may be nil.
	Gates component.GateState

	// Version is that of the main file. Layers and Written are in it.
	Version *catalog.Version
	Layers  []merge.Layer
	Keys    merge.Keys
	// Links says where the fields of other versions' layers went, if they have no namesake in Version.
	Links []merge.Link
	// Written is all that the files set, merged.
	Written *tree.Node
	// Root is the lowest layer's document. It is nil if there is no file.
	Root *tree.Node
	// Versions says which version each file's document was written in.
	Versions map[*tree.Source]*catalog.Version
	// Roles gives the role of each file.
	Roles map[*tree.Source]source.Role
	// Replaced holds the written zeros that gave way to a default.
	Replaced map[diag.Position]bool
	// Secrets knows those of the files, and masks what is shown of the config.
	Secrets *redact.Redactor

	// Flagged lists what the typed flags set, in order.
	Flagged []Flagged
	// Unbound lists the typed flags that set no field.
	Unbound []string

	Parts []Part
	// Outer is the config that this one is a part of, if it is one, and Prefix its path there.
	Outer  *Result
	Prefix tree.Path
	// Inherited lists the fields for which the outer config has a value.
	Inherited []component.Inheritance

	finder      tree.Finder
	partsBySlot map[string]Part
}

// Flagged is a value that a flag set.
type Flagged struct {
	Position diag.Position
	// Word is the flag as it stands in a file. It is nil for a flag that was typed.
	Word *tree.Node
	// Path is in the component's own version.
	Path tree.Path
}

// Part is the result of a nested document.
type Part struct {
	*Result
	Part *component.Part
	// Slot is its path in the outer component's own version.
	Slot tree.Path
}

// AddPart adds the result of a nested document.
func (r *Result) AddPart(part Part) {
	if r.partsBySlot == nil {
		r.partsBySlot = map[string]Part{}
	}
	r.Parts = append(r.Parts, part)
	r.partsBySlot[part.Slot.String()] = part
}

// PartsBySlot returns the parts by the text of their slots. The map must not be changed.
func (r *Result) PartsBySlot() map[string]Part { return r.partsBySlot }
