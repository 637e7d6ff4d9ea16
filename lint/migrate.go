package lint

import (
	"bytes"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/edit"
	"github.com/componentconfig/componentconfig/internal/files"
	"github.com/componentconfig/componentconfig/internal/textedit"
	"github.com/componentconfig/componentconfig/internal/tree"
)

type migrator struct {
	*app
	layers
	edit.MigrateOptions
	write bool
}

func (a *app) migrateCommand() *cobra.Command {
	m := &migrator{app: a}
	cmd := &cobra.Command{
		Use:   "migrate FILE --to VERSION",
		Short: "Move a file to another API version, keeping its comments and its effect",
		Args:  cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if m.To == "" {
				return errors.New("name the version to migrate to with --to")
			}
			if name := args[0]; !cmd.Flags().Changed("drop-in") && (filepath.Ext(name) == ".conf" || filepath.Ext(files.Dir(name)) == ".d") {
				m.DropIn = true
				m.say("%s is taken for a drop-in, so no default is written into it; if it is a main file, add --drop-in=false", name)
			}
			return m.run(args[0])
		},
	}
	m.addKindFlag(cmd)
	fs := cmd.Flags()
	fs.StringVar(&m.To, "to", "", "the `version` to move to")
	fs.BoolVarP(&m.write, "write", "w", false, "replace the file, instead of printing the new one")
	fs.BoolVar(&m.Drop, "drop", false, "drop unknown keys, and what the version has no place for")
	fs.BoolVar(&m.DropIn, "drop-in", false, "the file is laid over another (default for *.conf, and in a folder named *.d)")
	return cmd
}

func (m *migrator) run(name string) error {
	if m.write && name == "-" {
		return errors.New("standard input can't be written; leave out --write")
	}
	assumed, err := m.chosen(m.layers)
	if err != nil {
		return err
	}
	original, err := m.read(name)
	if err != nil {
		return err
	}
	d, err := m.discover(name, original, true, assumed)
	if err != nil {
		return err
	}
	configs, err := m.movable(d, name)
	if err != nil {
		return err
	}
	// The last comes first, so that the lines of the others are still the old file's.
	data := original
	for _, c := range slices.Backward(configs) {
		if data, err = m.migrate(c, displayName(name), data); err != nil {
			return err
		}
	}
	switch {
	case !m.write:
		return m.print(data)
	case bytes.Equal(data, original):
		m.say("%s needs no change", name)
		return nil
	}
	return files.Write(name, data, false)
}

// movable returns the configs whose kind has the wanted version: one for each text and kind.
func (m *migrator) movable(d *discovery, name string) (configs []config, err error) {
	if d.faults.HasErrors() {
		return nil, d.faults
	}
	err = fmt.Errorf("%s holds no config of a known kind", displayName(name))
	for _, c := range d.configs {
		if _, missing := c.component.Kind().Named(m.To); missing != nil {
			err = missing
		} else if (d.assumed == nil || d.assumed.known == c.known) && !slices.ContainsFunc(configs, func(other config) bool { return other.known == c.known && other.block == c.block }) {
			configs = append(configs, c)
		}
	}
	if len(configs) == 0 {
		return nil, err
	}
	return configs, nil
}

func (m *migrator) migrate(c config, name string, data []byte) ([]byte, error) {
	opts := m.MigrateOptions
	if opts.Retired = c.Retired; c.block == nil {
		migrated, notes, err := edit.Migrate(c.known, name, data, opts)
		m.warn(notes)
		return migrated, err
	}
	opts.DropIn = opts.DropIn || c.input.Fragment
	text, notes, err := edit.Migrate(c.known, name, []byte(c.block.node.Text), opts)
	if errors.As(err, &notes) {
		return nil, shifted(notes, c.block.node)
	} else if err != nil {
		return nil, err
	}
	m.warn(shifted(notes, c.block.node))
	file, err := textedit.Open(name, data, m.limits)
	if err != nil {
		return nil, err
	}
	for doc, root := range file.Parsed().Documents {
		if path := root.PathTo(c.block.node.Start()); path != nil && c.block.outer == nil {
			err := file.SetBlock(doc, path, string(text))
			return file.Bytes(), err
		}
	}
	return nil, fmt.Errorf("%s: this config is embedded too deeply to be edited", c.block.node.Position())
}

// shifted moves diagnostics about a string's text to the file that holds the string.
func shifted(faults diag.List, holder *tree.Node) diag.List {
	shift := shiftFor(holder)
	move := func(p *diag.Position) {
		*p = holder.Source.Position(shift(tree.Point{Line: int32(p.Line), Column: int32(p.Column)}))
	}
	for i := range faults {
		move(&faults[i].Position)
		for j := range faults[i].Related {
			move(&faults[i].Related[j].Position)
		}
	}
	return faults
}
