package edit

import (
	"errors"
	"fmt"

	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/internal/component"
	"github.com/componentconfig/componentconfig/loader"
)

// MigrateOptions says where files go.
type MigrateOptions struct {
	// To is a version, with or without its group.
	To string
	// Drop allows the loss of what has no place in that version, and of unknown keys.
	Drop bool
	// DropIn says that the files are laid over a main file that isn't given. No default is written
	// into them, and one that depends on a default which differs between the versions is refused.
	// It has no meaning for a stack that has its main file.
	DropIn bool
	// Retired lists the versions that can't be loaded any more, and can still be migrated.
	Retired []Retired
}

// Role is a file's place among the files of one config.
type Role int

// The roles, in the order in which a component reads them. A later file overrides an earlier one.
const (
	MainFile Role = iota
	DropInFile
	InstanceFile
)

// File is one file of a config. Its name is only for diagnostics.
type File struct {
	Name string
	Role Role
	Data []byte
}

// Migrate returns a file with its documents of the spec's kind in another
// version. Comments, key order and all other documents stay. A default that
// differs between the versions is written out, so that the effect is the same.
//
// The notes are warnings that tell of each such default, and of all that was dropped.
func Migrate(spec loader.AnySpec, name string, data []byte, opts MigrateOptions) (migrated []byte, notes diag.List, err error) {
	file := File{Name: name, Role: MainFile, Data: data}
	if opts.DropIn {
		file.Role = DropInFile
	}
	files, notes, err := MigrateStack(spec, []File{file}, opts)
	if err != nil {
		return nil, nil, err
	}
	return files[0].Data, notes, nil
}

// MigrateStack is [Migrate] for the files that a component reads together, in the order in which
// it reads them. They may be of different versions. It returns them all, in that order.
//
// Their merged effect stays the same, or the migration is refused. A default that differs between the
// versions is written into the main file. It is written into another file only where that file itself
// asks for the default, as a null does, and never over a value from a file below it.
//
// With no main file, no default is written at all. If one differs the files are then refused, unless opts.DropIn is set.
func MigrateStack(spec loader.AnySpec, files []File, opts MigrateOptions) (migrated []File, notes diag.List, err error) {
	if err := checkOrder(files); err != nil {
		return nil, nil, err
	}
	c, err := component.Compile(spec)
	if err != nil {
		return nil, nil, err
	}
	to, err := c.Kind().Named(opts.To)
	if err != nil {
		return nil, nil, err
	}
	layers := make([]*layer, len(files))
	for i, file := range files {
		layers[i], err = openLayer(c, file)
		if err != nil {
			return nil, nil, err
		}
	}

	whole := migration{component: c, opts: opts, to: to, layers: layers}
	if err := whole.run(); err != nil {
		return nil, nil, err
	}
	for _, l := range layers {
		if err := whole.migrateFurther(l); err != nil {
			return nil, nil, err
		}
	}
	notes = whole.notes
	whole.sort(notes)
	for i, file := range files {
		migrated = append(migrated, File{Name: file.Name, Role: file.Role, Data: layers[i].text.Bytes()})
	}
	return migrated, notes, nil
}

func checkOrder(files []File) error {
	if len(files) == 0 {
		return errors.New("there is no file to migrate")
	}
	for i, file := range files {
		if file.Role < MainFile || file.Role > InstanceFile {
			return fmt.Errorf("%s has the unknown role %d", file.Name, file.Role)
		}
		if i > 0 && (file.Role == MainFile || file.Role < files[i-1].Role) {
			return fmt.Errorf("%s can't come after %s: the order is one main file, the drop-ins, the instance file",
				file.Name, files[i-1].Name)
		}
	}
	return nil
}
