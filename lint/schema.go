package lint

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/internal/component"
	"github.com/componentconfig/componentconfig/internal/describe"
	"github.com/componentconfig/componentconfig/internal/jsonschema"
	"github.com/componentconfig/componentconfig/internal/tree"
)

func (a *app) schemaCommand() *cobra.Command {
	var dir string
	cmd := &cobra.Command{
		Use:   "schema --out DIR [KIND...]",
		Short: "Write JSON Schemas for editors and kubeconform, as GROUP/kind_version.json",
		RunE:  func(_ *cobra.Command, kinds []string) error { return a.writeSchemas(dir, kinds) },
	}
	cmd.Flags().StringVar(&dir, "out", "", "the `folder` to write to")
	return cmd
}

// schemas holds those that are to be written.
type schemas map[schema.GroupVersionKind]*jsonschema.Schema

// add adds the version that a kind was named with, or else all.
func (s schemas) add(target check.Target) error {
	c, named, err := versionOf(target)
	if err != nil {
		return err
	}
	kind := describe.Of(target)
	for _, version := range c.Kind().Versions {
		if target.Version == "" || version == named {
			s[version.GVK] = jsonschema.For(kind.Root(version))
		}
	}
	return nil
}

// namedSchemas returns those of some kinds.
func namedSchemas(w *check.Workspace, kinds []string) (schemas, error) {
	named := schemas{}
	for _, name := range kinds {
		target, err := configTarget(w, name)
		if err != nil {
			return nil, err
		}
		if target.Kind.GroupKind.Group == "" {
			return nil, fmt.Errorf("%s has no group, so its schema has no place among GROUP/kind_version.json", name)
		}
		if err := named.add(target); err != nil {
			return nil, err
		}
	}
	return named, nil
}

// allSchemas returns those of every kind that has a group, and that of the settings.
func (a *app) allSchemas(w *check.Workspace) (schemas, error) {
	targets, err := w.Targets()
	if err != nil {
		return nil, err
	}
	all := schemas{}
	for _, target := range targets {
		if target.Kind.GroupKind.Group == "" {
			continue
		}
		if err := all.add(target); err != nil {
			return nil, err
		}
	}

	settings, err := component.Compile(a.suite().SettingsSpec())
	if err != nil {
		return nil, err
	}
	all[settings.Config.GVK] = jsonschema.For(describe.New(describe.Source{Component: settings}).Root(nil))
	return all, nil
}

// schemasFor returns those of some kinds, or of all if none is named.
func (a *app) schemasFor(options check.Options, kinds []string) (schemas, error) {
	w, err := check.NewWorkspace(a.suite(), options)
	if err != nil {
		return nil, err
	}
	if len(kinds) == 0 {
		return a.allSchemas(w)
	}
	return namedSchemas(w, kinds)
}

func (a *app) writeSchemas(dir string, kinds []string) error {
	if dir == "" {
		return errors.New("name the folder to write to with --out")
	}
	chosen, err := a.schemasFor(a.options, kinds)
	if err != nil {
		return err
	}
	// A check tells a Windows node's file by its content. A schema can't, so it takes the values of both systems.
	if a.options.OS == "" {
		options := a.options
		options.OS = "windows"
		onWindows, err := a.schemasFor(options, kinds)
		if err != nil {
			return err
		}
		for gvk, one := range chosen {
			one.AllowValuesOf(onWindows[gvk])
		}
	}

	for gvk, one := range chosen {
		name := strings.ToLower(filepath.Join(gvk.Group, gvk.Kind+"_"+gvk.Version+".json"))
		if err := writeSchema(filepath.Join(dir, name), one); err != nil {
			return err
		}
	}
	a.say("wrote %s to %s", count(len(chosen), "schema"), dir)
	return nil
}

func writeSchema(name string, one *jsonschema.Schema) error {
	doc, err := treeOf(one)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
		return err
	}
	return os.WriteFile(name, tree.JSON(doc), 0o644)
}
