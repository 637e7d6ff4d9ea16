package loader

import (
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/gates"
	"github.com/componentconfig/componentconfig/internal/component"
	"github.com/componentconfig/componentconfig/internal/loaded"
	"github.com/componentconfig/componentconfig/internal/render"
)

// Result is a valid config, and where its values came from.
type Result[T runtime.Object] struct {
	Config T
	// Gates says which feature gates the config turns on, if the spec has any.
	Gates gates.State
	// Warnings say where the config doesn't do what its files say. Show them to the operator.
	Warnings diag.List

	loaded *loaded.Result
	// emptyFiles names the layers that had nothing in them, as Spec.AllowEmpty lets them.
	emptyFiles []string
}

// Origin says who set a value.
type Origin struct {
	// Position is the line of a file, or a flag. It is empty for a default.
	Position diag.Position
	// Via is the shared field that a part took the value from, if it did.
	Via string
	// Overrode lists the places whose value lost, the nearest first.
	Overrode []diag.Position
}

// String returns "file:line", the flag or "default", and what that overrode.
func (o Origin) String() string { return component.Origin(o).String() }

// Origin says who set the value at a path such as "maxPods",
// "evictionHard[memory.available]" or "listeners[0].port". The path may be any
// version's. For a path that names no field, the position's file says so.
func (r *Result[T]) Origin(path string) Origin {
	origin, ok := r.loaded.Origin(path)
	if !ok {
		origin.Position.File = "no such field"
	}
	return Origin(origin)
}

// RenderOptions says how a config is printed. The zero value is YAML in the main file's version.
type RenderOptions struct {
	// Version is another version to print it in.
	Version string
	JSON    bool
	// ShowOrigin adds a comment to each value. JSON becomes an object of "config" and "origins".
	ShowOrigin bool
	// ShowSecrets prints secrets. Otherwise they are masked, and a load refuses the mask.
	ShowSecrets bool
}

// Render prints the config in effect, defaults included, as a file that loads to the same config.
func (r *Result[T]) Render(opts RenderOptions) ([]byte, error) {
	return render.Text(r.loaded, render.Options(opts))
}
