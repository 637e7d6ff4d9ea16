package lint

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/internal/files"
)

// migrateRun is one run of the migrate command. It works out every move before it writes any file.
type migrateRun struct {
	*app
	// layers has those that the flags name.
	layers check.Stack
	to     string
	drop   bool
	write  bool
	dropIn bool
	// isRoleGiven says that --drop-in was typed, and isFolderGiven that --config-dir was, even as empty.
	isRoleGiven, isFolderGiven bool
	// isMany says that several files were named, or a folder.
	isMany bool

	workspace *check.Workspace
	moves     []*move
	// planned holds the key of each move, since a file can be reached in several ways.
	planned map[string]bool
}

func (a *app) migrateCommand() *cobra.Command {
	m := &migrateRun{app: a, planned: map[string]bool{}}
	cmd := &cobra.Command{
		Use:   "migrate PATH... --to VERSION [--config-dir DIR] [--instance-config FILE]",
		Short: "Move files, or whole stacks, to another API version, keeping their comments and their effect",
		Long: `Move files, or whole stacks, to another API version, keeping their comments and their effect.

A PATH is a file, - for standard input, or a folder to search for configs that have the version.
No file of a stack is written unless all of it can move.`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			m.isRoleGiven = cmd.Flags().Changed("drop-in")
			m.isFolderGiven = cmd.Flags().Changed("config-dir")
			m.isMany = len(args) > 1 || files.IsFolder(args[0])
			return m.run(cmd.Context(), args)
		},
	}
	addLayerFlags(cmd, &m.layers)
	a.addKindFlag(cmd)

	fs := cmd.Flags()
	fs.StringVar(&m.to, "to", "", "the `version` to move to")
	fs.BoolVarP(&m.write, "write", "w", false, "replace the files, instead of printing the new ones")
	fs.BoolVar(&m.drop, "drop", false, "drop unknown keys, and what the version has no place for")
	fs.BoolVar(&m.dropIn, "drop-in", false, "the file is laid over another; =false says that it is a main file")
	return cmd
}

func (m *migrateRun) checkUsage(paths []string) error {
	folder := slices.IndexFunc(paths, files.IsFolder)
	switch {
	case m.to == "":
		return errors.New("name the version to migrate to with --to")
	case m.write && slices.Contains(paths, "-"):
		return errors.New("standard input can't be written; leave out --write")
	case m.dropIn && hasLayers(m.layers):
		return errors.New("--config-dir and --instance-config go with a main file, so leave out --drop-in")
	case folder >= 0 && hasLayers(m.layers):
		return fmt.Errorf("%s is a folder; name a main file, and its drop-ins with --config-dir", paths[folder])
	}
	return nil
}

func (m *migrateRun) run(ctx context.Context, paths []string) error {
	if err := m.checkUsage(paths); err != nil {
		return err
	}
	w, err := m.app.workspace(pointersTo(paths)...)
	if err != nil {
		return err
	}
	m.workspace = w

	for _, path := range paths {
		if err := m.planPath(ctx, path, !files.IsFolder(path)); err != nil {
			return err
		}
	}
	if err := m.planOtherStacks(ctx); err != nil {
		return err
	}
	if len(m.moves) == 0 {
		return fmt.Errorf("found no config that has the version %s", m.to)
	}
	return m.finish(batchesOf(m.moves))
}

// planPath adds the moves of a file or a folder. What wasn't named is passed over if it has nothing to move.
func (m *migrateRun) planPath(ctx context.Context, path string, isNamed bool) error {
	stack := m.layers
	stack.Config = path
	for report, err := range m.workspace.CheckWithResults(ctx, path) {
		if err == nil && hasLayers(stack) && !m.namesAKey(report.Results) {
			report, err = m.workspace.CheckStack(ctx, stack)
		}
		if err != nil {
			return err
		}
		mv := &move{migrateRun: m, path: path, isNamed: isNamed, names: filesIn(report, path)}
		key := mv.key()
		if m.planned[key] {
			continue
		}
		mv.err = mv.plan(ctx, report)
		if mv.err != nil || len(mv.files) > 0 {
			m.planned[key] = true
			m.moves = append(m.moves, mv)
		}
	}
	return nil
}

// planOtherStacks adds the stacks of the settings that share a file with one that moves, and so have to move too.
func (m *migrateRun) planOtherStacks(ctx context.Context) error {
	if hasLayers(m.layers) {
		return nil // the flags win over the settings
	}
	searched := map[string]bool{}
	next := 0
	for next < len(m.moves) { // the list grows
		names := m.moves[next].names
		next++
		for _, name := range names {
			if len(names) == 1 || searched[name] {
				continue
			}
			searched[name] = true
			if err := m.planPath(ctx, name, false); err != nil {
				return err
			}
		}
	}
	return nil
}

// namesAKey reports whether --instance-config is a key of the ConfigMap that is being migrated, and no file.
func (m *migrateRun) namesAKey(results []*check.Result) bool {
	return m.layers.ConfigDir == "" && slices.ContainsFunc(results, func(result *check.Result) bool {
		layers := result.Setup.Layers
		return len(layers) > 0 && layers[0].Value.Holder().Key() == m.layers.InstanceConfig
	})
}
