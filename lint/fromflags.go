package lint

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/internal/cmdline"
	"github.com/componentconfig/componentconfig/internal/component"
	"github.com/componentconfig/componentconfig/internal/decode"
	"github.com/componentconfig/componentconfig/internal/loaded"
	"github.com/componentconfig/componentconfig/internal/pin"
	"github.com/componentconfig/componentconfig/internal/pipeline"
	"github.com/componentconfig/componentconfig/internal/source"
	"github.com/componentconfig/componentconfig/internal/textedit"
	"github.com/componentconfig/componentconfig/internal/tree"
)

func (a *app) fromFlagsCommand() *cobra.Command {
	var name string
	cmd := &cobra.Command{
		Use:   "from-flags KIND [--config FILE] -- FLAGS",
		Short: "Print the smallest file that has the effect of a command line",
		Long: `Print the smallest file that has the effect of a command line.

With --config, the flags are written into that file's text. Flags that must stay
on the command line are listed on standard error. Secrets are not masked.`,
		RunE: func(cmd *cobra.Command, args []string) error {
			kinds, flags := splitAtDash(cmd, args)
			if len(kinds) != 1 {
				return errors.New(`from-flags takes a KIND, then "--" and the component's flags`)
			}
			return a.fromFlags(cmd.Context(), kinds[0], name, flags)
		},
	}
	cmd.Flags().StringVar(&name, "config", "", "the `file` that the flags are laid over")
	return cmd
}

// flagsToFile is a command line, and the file that is to take its place.
type flagsToFile struct {
	component *component.Component
	line      *cmdline.Line
	file      *textedit.File
	// above is what is laid over the main file, without the flags.
	above pipeline.Input
	// hasMainFile says that the file is one that the command line reads already.
	hasMainFile bool
}

func (a *app) fromFlags(ctx context.Context, kind, name string, flags []string) error {
	f, err := a.openFlags(ctx, kind, name, flags)
	if err != nil {
		return err
	}
	target, faults := f.loadWithFlags()
	if faults.HasErrors() {
		return faults
	}
	pinned, err := pin.To(target, f.file.Parsed().Documents[0], f.loadWithoutFlags)
	if err != nil {
		return err
	}
	if err := f.file.Become(0, pinned.Document); err != nil {
		return err
	}

	a.warn(slices.Concat(leftOver(target, pinned), relativePaths(target, pinned)))
	if kept := slices.Compact(target.Unbound); len(kept) > 0 {
		a.say("these flags have no field, so keep them on the command line: --%s", strings.Join(kept, " --"))
	}
	for _, d := range f.line.Unknown {
		d.Severity = diag.Warning
		d.Message = "unknown flag, which has no field"
		a.warn(diag.List{d})
	}
	return a.print(f.file.Bytes())
}

func (a *app) openFlags(ctx context.Context, kind, name string, flags []string) (*flagsToFile, error) {
	w, err := a.workspace(&name)
	if err != nil {
		return nil, err
	}
	target, err := configTarget(w, kind)
	if err != nil {
		return nil, err
	}
	c, version, err := versionOf(target)
	if err != nil {
		return nil, err
	}
	if !c.HasFlags() {
		return nil, fmt.Errorf("the flags that go with a %s are not known", c.Kind().Kind)
	}
	words, err := cmdline.Pasted(flags)
	if err != nil {
		return nil, err
	}
	line, err := cmdline.Parse(c, words)
	if err != nil {
		return nil, err
	}

	name = cmp.Or(name, line.Config)
	data := tree.YAML(version.Header(), nil)
	if name != "" {
		if err := refuseIgnoredFlags(target, line); err != nil {
			return nil, err
		}
		data, err = w.Text(name)
		if err != nil {
			return nil, fmt.Errorf(`%w; name a copy of the main file with --config, before the "--"`, err)
		}
	}
	// The file has no folder here, so relative paths are compared as they are written.
	file, err := textedit.Open(cmp.Or(name, "the new file"), data, a.limits())
	if err != nil {
		return nil, err
	}
	snapshot, err := c.Read(ctx, source.Paths{ConfigDir: line.ConfigDir, InstanceConfig: line.InstanceConfig, Beside: name})
	if err != nil {
		return nil, err
	}
	above := pipeline.Parse(c, snapshot)
	namesVersion := strings.Count(kind, "/") == 2 // as in GROUP/VERSION/Kind
	if name == "" && namesVersion {
		above.Assume = version
	}
	return &flagsToFile{component: c, line: line, file: file, above: above, hasMainFile: name != ""}, nil
}

// refuseIgnoredFlags returns an error for a flag that the component ignores when it has a config file.
// Written into that file, its value would start to count.
func refuseIgnoredFlags(target check.Target, line *cmdline.Line) error {
	if target.Kind.CommandLine == nil {
		return nil
	}
	specs := target.Kind.CommandLine(target.Release).Flags
	for _, use := range line.Uses {
		if specs[use.Name].IgnoredWithFile {
			const format = "--%s has no effect beside a config file, so writing it there would be a change; leave it out"
			return fmt.Errorf(format, use.Name)
		}
	}
	return nil
}

// loadWithFlags returns the effect that the command line has now.
func (f *flagsToFile) loadWithFlags() (*loaded.Result, diag.List) {
	in := f.above
	in.Flags = f.line.Flags
	if f.hasMainFile {
		in.Layers = slices.Concat([]pipeline.Layer{{File: f.file.Parsed()}}, in.Layers)
	}
	res, faults := pipeline.Load(f.component, in)
	return res, append(faults, f.line.Faults...)
}

// loadWithoutFlags returns the effect that the file would have with another first document.
func (f *flagsToFile) loadWithoutFlags(root *tree.Node) *loaded.Result {
	candidate := *f.file.Parsed()
	candidate.Documents = slices.Concat([]*tree.Node{root}, candidate.Documents[1:])
	in := f.above
	in.Layers = slices.Concat([]pipeline.Layer{{File: &candidate}}, in.Layers)
	res, _ := pipeline.Load(f.component, in) // a candidate's faults don't matter
	return res
}

// leftOver warns of what no file can say, such as a zero that a default would replace.
func leftOver(target *loaded.Result, pinned pin.Pinned) diag.List {
	var warnings diag.List
	for _, change := range pinned.Left {
		origin, _ := target.Origin(change.Path.String())
		warnings = append(warnings, diag.Diagnostic{
			Position: origin.Position,
			Severity: diag.Warning,
			Code:     diag.IgnoredValue,
			Path:     change.Path.String(),
			Message:  "the file can't say this, and would change " + change.String(),
			Hint:     "keep it on the command line as a flag",
		})
	}
	return warnings
}

// relativePaths warns of the paths that have another meaning in a file than in a flag.
func relativePaths(target *loaded.Result, pinned pin.Pinned) diag.List {
	var warnings diag.List
	for _, path := range pinned.Paths {
		value := pinned.Document.Find(path)
		_, field := target.Version.Plan.At(path)
		if field == nil || !field.RelativePath || value == nil || !decode.IsRelative(value.Text) {
			continue
		}
		origin, _ := target.Origin(path.String())
		warnings = append(warnings, diag.Diagnostic{
			Position: origin.Position,
			Severity: diag.Warning,
			Code:     diag.SuspectValue,
			Path:     path.String(),
			Message:  "in a file, this relative path starts from the file's folder and not from the working directory",
			Hint:     "save the file in the component's working directory, or make the path absolute",
		})
	}
	return warnings
}
