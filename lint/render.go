package lint

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/edit"
	"github.com/componentconfig/componentconfig/internal/loaded"
	"github.com/componentconfig/componentconfig/internal/render"
	"github.com/componentconfig/componentconfig/internal/tree"
)

// renderRun is one run of the render command.
type renderRun struct {
	*app
	stack         check.Stack
	printing      render.Options
	root, format  string
	managedFields bool
}

func (a *app) renderCommand() *cobra.Command {
	r := &renderRun{app: a}
	cmd := &cobra.Command{
		Use:   "render FILE [-- FLAGS]",
		Short: "Print the config in effect, with its defaults",
		RunE: func(cmd *cobra.Command, args []string) error {
			names, flags := splitAtDash(cmd, args)
			if len(names) > 1 {
				return errors.New(`render takes one file; put the component's flags after "--"`)
			}
			if len(names) == 1 {
				r.stack.Config = names[0]
			}
			r.stack.Flags = flags
			return r.run(cmd.Context())
		},
	}
	addLayerFlags(cmd, &r.stack)
	addRootFlag(cmd, &r.root)
	a.addKindFlag(cmd)

	fs := cmd.Flags()
	fs.StringVarP(&r.format, "output", "o", "yaml", "yaml or json")
	fs.BoolVar(&r.printing.ShowOrigin, "show-origin", false, "say who set each value")
	fs.BoolVar(&r.printing.ShowSecrets, "show-secrets", false, "don't mask secrets")
	fs.BoolVar(&r.managedFields, "managed-fields", false, "print which drop-in owns which fields, and no values")
	complete(cmd, "output", "yaml", "json")
	return cmd
}

func (r *renderRun) run(ctx context.Context) error {
	if r.format != "yaml" && r.format != "json" {
		return fmt.Errorf("there is no output format %q; the formats are yaml and json", r.format)
	}
	r.printing.JSON = r.format == "json"

	w, err := r.workspace(&r.stack.Config)
	if err != nil {
		return err
	}
	result, err := r.result(ctx, w)
	if err != nil {
		return err
	}
	if r.managedFields {
		return r.printOwners(ctx, result.Target)
	}
	if result.Masked && r.printing.ShowSecrets {
		return fmt.Errorf("the secrets of %s can't be shown, because /configz masked them", r.stack.Config)
	}
	text, err := render.Text(loaded.Of(result), r.printing)
	if err != nil {
		return err
	}
	return r.print(text)
}

// result returns the config to print. A machine's is printed even if it has errors, since that is when people ask for it.
func (r *renderRun) result(ctx context.Context, w *check.Workspace) (*check.Result, error) {
	switch {
	case r.root == "":
		return r.load(ctx, w, r.stack)
	case r.stack.Config != "" || hasLayers(r.stack) || r.managedFields:
		return nil, errRootAndFiles
	case r.options.Kind == "":
		return nil, errors.New("a machine has several configs; choose one with --kind, as in --kind kubelet")
	}
	target, err := configTarget(w, r.options.Kind)
	if err != nil {
		return nil, err
	}
	report, err := w.CheckRoot(ctx, r.root)
	if err != nil {
		return nil, err
	}
	i := slices.IndexFunc(report.Results, func(result *check.Result) bool {
		return result.Target.Kind.GroupKind == target.Kind.GroupKind
	})
	switch {
	case i < 0 && report.Diagnostics.HasErrors():
		return nil, report.Diagnostics
	case i < 0:
		return nil, fmt.Errorf("found no %s in %s", target.Kind.GroupKind.Kind, r.root)
	}
	result := report.Results[i]
	if result.Config == nil {
		return nil, result.Diagnostics
	}
	r.warn(result.Diagnostics)
	if result.Diagnostics.HasErrors() {
		r.exit = exitFault
	}
	return result, nil
}

func (r *renderRun) printOwners(ctx context.Context, target check.Target) error {
	entries, err := edit.ManagedFields(ctx, target.Compiled, r.stack.Config, r.stack.ConfigDir)
	if err != nil {
		return err
	}
	list, err := treeOf(entries)
	if err != nil {
		return err
	}
	doc := &tree.Node{Kind: tree.Map, Children: []*tree.Node{list.WithKey("managedFields")}}
	if r.printing.JSON {
		return r.print(tree.JSON(doc))
	}
	return r.print(tree.YAML(doc, nil))
}
