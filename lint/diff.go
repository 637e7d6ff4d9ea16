package lint

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/internal/diff"
	"github.com/componentconfig/componentconfig/internal/files"
	"github.com/componentconfig/componentconfig/internal/loaded"
	"github.com/componentconfig/componentconfig/internal/parallel"
)

// diffRun is one run of the diff command.
type diffRun struct {
	*app
	ignoredFields []string
	format        string
}

func (a *app) diffCommand() *cobra.Command {
	d := &diffRun{app: a}
	cmd := &cobra.Command{
		Use:   "diff PATH...",
		Short: "Show what differs in effect between configs, defaults included",
		Long: `Show what differs in effect between configs, defaults included.

For two files it lists the changes from the first to the second. For more, it groups
them by their value of each field that differs, and names the odd ones out.
A folder stands for the files in it.
They may be of different versions, and any may be what /configz returned.
The exit code is 1 if they differ.`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error { return d.run(cmd.Context(), args) },
	}
	a.addKindFlag(cmd)

	fs := cmd.Flags()
	fs.StringArrayVar(&d.ignoredFields, "ignore-field", nil, "leave out the field at a `PATH`, and all under it; may be repeated")
	fs.StringVarP(&d.format, "output", "o", "text", "text or json")
	complete(cmd, "output", "text", "json")
	return cmd
}

func (d *diffRun) run(ctx context.Context, paths []string) error {
	if d.format != "text" && d.format != "json" {
		return fmt.Errorf("there is no output format %q; the formats are text and json", d.format)
	}
	w, err := d.workspace(pointersTo(paths)...)
	if err != nil {
		return err
	}
	names, err := d.filesOf(w, paths)
	if err != nil {
		return err
	}
	configs, failed, err := d.loadAll(ctx, w, names)
	if err != nil {
		return err
	}
	if len(configs) < 2 {
		// The errors of the others have been shown, and nothing is left to compare.
		if d.format == "json" {
			return d.printJSON(nil, names, nil)
		}
		return nil
	}
	ignored, err := diff.Ignore(configs, slices.Concat(d.ignoredFields, diff.GatesAlike(configs)))
	if err != nil {
		return err
	}
	hasMasked := slices.ContainsFunc(configs, func(config diff.Config) bool { return config.Masked })
	if hasMasked {
		d.say("secrets were not compared, because /configz masks them")
	}
	// The list of changes names no file, so it is only for two that were typed.
	if len(names) == 2 && slices.Equal(names, paths) && d.format == "text" {
		return d.printChanges(configs[0], configs[1], ignored)
	}

	fields, err := diff.Among(configs, ignored)
	if err != nil {
		return err
	}
	if len(fields) > 0 {
		d.exit = max(d.exit, exitFault)
	}
	if d.format == "json" {
		return d.printJSON(configs, failed, fields)
	}
	return d.printGroups(configs, failed, fields)
}

// filesOf returns the paths, with the files in each folder in its place. There are at least two.
func (d *diffRun) filesOf(w *check.Workspace, paths []string) ([]string, error) {
	var names []string
	for _, path := range paths {
		if !files.IsFolder(path) || len(paths) > 1 && w.IsOneConfig(path) {
			names = append(names, path)
			continue
		}
		members, err := d.membersOf(path)
		if err != nil {
			return nil, err
		}
		names = append(names, members...)
	}
	if len(names) < 2 {
		return nil, errors.New("name at least two files to compare, or a folder that has them")
	}
	return names, nil
}

// membersOf returns a folder's files whatever their extensions, since a dump is often named after its node.
func (d *diffRun) membersOf(folder string) ([]string, error) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, err
	}
	var members []string
	subfolders := 0
	for _, entry := range entries {
		name := filepath.Join(folder, entry.Name())
		switch {
		case strings.HasPrefix(entry.Name(), "."), isPipe(name):
		case files.IsFolder(name):
			subfolders++
		default:
			members = append(members, name)
		}
	}
	if subfolders > 0 {
		d.say("%s: %s in it left out", folder, count(subfolders, "folder"))
	}
	if len(members) == 0 {
		return nil, fmt.Errorf("%s has no file to compare", folder)
	}
	return members, nil
}

// loadAll returns the configs of the files, and the names of those that gave none. It shows why, and sets the exit code.
func (d *diffRun) loadAll(
	ctx context.Context, w *check.Workspace, names []string,
) (configs []diff.Config, failed []string, err error) {
	type outcome struct {
		stack  check.Stack
		report *check.Report
		err    error
	}
	outcomes := parallel.Map(names, func(name string) outcome {
		stack := check.Stack{Config: name, Dir: borrowedDir(name, names)}
		report, err := w.CheckStack(ctx, stack)
		return outcome{stack: stack, report: report, err: err}
	})

	warned := warnedOf{}
	for _, o := range outcomes {
		var result *check.Result
		err := o.err
		if err == nil {
			if len(names) > 2 {
				warned.dropRepeats(o.report)
			}
			result, err = d.configOf(o.report, o.stack)
		}
		if endsTheRun(err) {
			return nil, nil, err
		}
		if err != nil {
			d.exit = max(d.exit, d.fail(err))
			failed = append(failed, o.stack.Config)
			continue
		}
		configs = append(configs, diff.Config{Result: loaded.Of(result), Name: o.stack.Config, Masked: result.Masked})
	}
	if repeats := warned.repeats(); repeats > 0 {
		d.say("%s left out, since an earlier file has the same", count(repeats, "warning"))
	}
	configs, others := d.ofCommonestKind(configs)
	return configs, append(failed, others...), nil
}

// ofCommonestKind returns the configs of the kind that most have, and the names of the others. It says why those are left out.
func (d *diffRun) ofCommonestKind(all []diff.Config) (configs []diff.Config, others []string) {
	counts := map[schema.GroupKind]int{}
	var model diff.Config
	most := 0
	for _, config := range all {
		counts[kindOf(config)]++
		if counts[kindOf(config)] > most {
			model = config
			most = counts[kindOf(config)]
		}
	}
	for _, config := range all {
		if kindOf(config) == kindOf(model) {
			configs = append(configs, config)
			continue
		}
		const format = "%s is a %s and %s is a %s, so they can't be compared"
		d.exit = max(d.exit, d.fail(fmt.Errorf(format, model.Name, kindOf(model), config.Name, kindOf(config))))
		others = append(others, config.Name)
	}
	return configs, others
}

func kindOf(config diff.Config) schema.GroupKind { return config.Version.GVK.GroupKind() }

// warnedOf counts the warnings of a fleet by their messages. Its files are much alike, so each is shown once.
type warnedOf map[string]int

func (w warnedOf) dropRepeats(report *check.Report) {
	report.Diagnostics = slices.DeleteFunc(report.Diagnostics, func(d diag.Diagnostic) bool {
		if d.Severity == diag.Error {
			return false
		}
		w[d.Message]++
		return w[d.Message] > 1
	})
}

func (w warnedOf) repeats() int {
	total := 0
	for _, times := range w {
		total += times - 1
	}
	return total
}

// endsTheRun reports whether an error is no fault of one file, so that all the others would have it too.
func endsTheRun(err error) bool {
	return errors.As(err, new(*check.SettingsError)) || errors.Is(err, context.Canceled)
}

func pointersTo(names []string) []*string {
	pointers := make([]*string, len(names))
	for i := range names {
		pointers[i] = &names[i]
	}
	return pointers
}

// borrowedDir returns the first real file's folder if a name is that of a pipe, which has none
// for its relative paths. A pipe is most likely that file as it was, or as it will be.
func borrowedDir(name string, all []string) string {
	if !isPipe(name) {
		return ""
	}
	for _, other := range all {
		if !isPipe(other) {
			return files.Dir(other)
		}
	}
	return files.Dir(check.Stdin) // all then start from the working directory
}

func isPipe(name string) bool {
	if name == check.Stdin {
		return true
	}
	info, err := os.Stat(name)
	return err == nil && !info.Mode().IsRegular() && !info.IsDir()
}
