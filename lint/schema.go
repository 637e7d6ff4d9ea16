package lint

import (
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/componentconfig/componentconfig/internal/jsonschema"
	"github.com/componentconfig/componentconfig/internal/tree"
)

func (a *app) schemaCommand() *cobra.Command {
	var dir string
	cmd := &cobra.Command{
		Use:   "schema --out DIR",
		Short: "Write JSON Schemas for editors and kubeconform, as GROUP/kind_version.json",
		Args:  cobra.NoArgs,
		RunE:  func(*cobra.Command, []string) error { return a.schemas(dir) },
	}
	cmd.Flags().StringVar(&dir, "out", "", "the `folder` to write to")
	return cmd
}

func (a *app) schemas(dir string) error {
	if dir == "" {
		return errors.New("name the folder to write to with --out")
	}
	kinds, err := a.kinds.all()
	if err != nil {
		return err
	}
	written := 0
	for _, k := range kinds {
		c, err := k.compile()
		if err != nil {
			return err
		}
		for _, version := range c.Kind().Versions {
			if version.GVK.Group == "" {
				continue // the layout has no place for it
			}
			schema, err := treeOf(jsonschema.For(c, version))
			if err != nil {
				return err
			}
			name := filepath.Join(dir, strings.ToLower(filepath.Join(version.GVK.Group, version.GVK.Kind+"_"+version.GVK.Version+".json")))
			if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o755), os.WriteFile(name, tree.JSON(schema), 0o644)); err != nil {
				return err
			}
			written++
		}
	}
	a.say("wrote %s to %s", count(written, "schema"), dir)
	return nil
}
