package check

import (
	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/internal/source"
	"github.com/componentconfig/componentconfig/internal/tree"
)

// Setup is all that is known of one component's start. Only Kind is required.
type Setup struct {
	// Kind is a short name, or "GROUP/VERSION/Kind". A layer with no header is of that version, or else of the newest.
	Kind string
	// Layers are in order, lowest first.
	Layers []Layer
	// Flags are the words of the command line. They may start with the program, unless FollowProgram is set.
	Flags []Word
	// FollowProgram says that the host has seen the program before Flags, so that a first word which is no flag is a fault.
	FollowProgram bool
	// AllFlags says that Flags is the whole command line. Otherwise the host may add its own, and no flag counts as missing.
	AllFlags bool
	// Release is that of Kubernetes, if the host says one. Text that is no release, such as "stable", counts as none.
	Release string
	// Partial says that this is only a part of what the component gets, as a patch is.
	// It then gets the checks that hold whatever the rest says.
	Partial bool
	// IsPatch says that it was judged over its host's base, although other patches that aren't at hand may lie between.
	// A fix is then held back if its effect depends on those.
	IsPatch bool
	// Served says that a running component served the config, so it has its defaults already.
	Served bool
	// OS is "linux" or "windows", if the host says which. In a [Result] it is the one that was judged for.
	OS string

	// Adjust lets a host change what a diagnostic means for it, as when it refuses a key that
	// the component would ignore. It returns false to leave the diagnostic out. It may be nil.
	// It also sees the diagnostics of the configs that this one holds.
	Adjust func(*diag.Diagnostic) bool
	// Inspect is a rule of the host's own, for this setup alone. Each diagnostic needs its code. It may be nil.
	Inspect func(*Pass)
}

// mayLackLayers reports whether something that isn't at hand may set the same values.
func (s Setup) mayLackLayers() bool { return s.Partial || s.IsPatch }

// start returns where the setup begins.
func (s Setup) start() diag.Position {
	switch {
	case len(s.Layers) > 0:
		return s.Layers[0].Value.Position()
	case len(s.Flags) > 0:
		return s.Flags[0].At.Position()
	}
	return diag.Position{}
}

// Layer is one document of a config.
type Layer struct {
	Role  Role
	Value Value

	// file is set if the layer is a whole text, which may have further documents or may not parse.
	file *tree.File
}

// Role is a layer's place in a config.
type Role uint8

// The roles, lowest first.
const (
	// MainFile is the file that --config names.
	MainFile = Role(iota)
	// DropIn is laid over it, so that a null removes a value.
	DropIn
	// InstanceFile is laid over the drop-ins.
	InstanceFile
	// MainOrDropIn is a file that could be either. It is judged as a drop-in,
	// and what would stop the component if it were a main file is a warning.
	MainOrDropIn
)

func (r Role) inPipeline() source.Role {
	switch r {
	case MainFile:
		return source.Main
	case InstanceFile:
		return source.Instance
	default:
		return source.DropIn
	}
}

// Word is one argument of a command line, such as "--max-pods=64".
type Word struct {
	Text string
	// At is where it is written.
	At Value
	// ValueAt is where a flag's value is written, if that is apart from its name.
	ValueAt Value
	// Unknown says that its value, or all of it if it is no flag, is filled in later, as a variable is.
	Unknown bool
}
