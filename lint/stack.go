package lint

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/diag"
)

// addLayerFlags adds the flags that name the files which go with a main file.
func addLayerFlags(cmd *cobra.Command, stack *check.Stack) {
	cmd.Flags().StringVar(&stack.ConfigDir, "config-dir", "", "the `folder` of drop-ins that goes with the file")
	cmd.Flags().StringVar(&stack.InstanceConfig, "instance-config", "", "the instance `file` that goes with it")
}

func addRootFlag(cmd *cobra.Command, root *string) {
	cmd.Flags().StringVar(root, "root", "", "a `folder` with a node's file system, or a copy of it, in place of files")
}

var errRootAndFiles = errors.New("--root finds a node's files and flags by itself, so it takes no others")

func (a *app) addKindFlag(cmd *cobra.Command) {
	const usage = "the `KIND` of a fragment with no header, or the one to take from a file with several"
	cmd.Flags().StringVar(&a.options.Kind, "kind", "", usage)
}

// splitAtDash returns a command's own arguments, and the component's flags that follow "--".
func splitAtDash(cmd *cobra.Command, args []string) (own, flags []string) {
	dash := cmd.ArgsLenAtDash()
	if dash < 0 {
		return args, nil
	}
	return args[:dash:dash], args[dash:]
}

func hasLayers(stack check.Stack) bool {
	return stack.ConfigDir != "" || stack.InstanceConfig != "" || len(stack.Flags) > 0
}

// load returns the config of a stack, and shows its warnings. If it has errors, they are the error.
func (a *app) load(ctx context.Context, w *check.Workspace, stack check.Stack) (*check.Result, error) {
	report, err := w.CheckStack(ctx, stack)
	if err != nil {
		return nil, err
	}
	return a.configOf(report, stack)
}

// configOf is load for a stack that has been checked.
func (a *app) configOf(report *check.Report, stack check.Stack) (*check.Result, error) {
	if report.Diagnostics.HasErrors() {
		return nil, report.Diagnostics
	}
	a.warn(report.Diagnostics)
	a.sayNotChecked(report.NotChecked)
	result := report.Results[0]
	if !result.Target.Kind.HasConfig() {
		return nil, fmt.Errorf("%s has only flags, and no config file to show", result.Target.Kind.Name)
	}
	if result.Config == nil {
		return nil, fmt.Errorf("%s can't be loaded as a config of release %s", stack.Config, result.Target.Release)
	}
	return result, nil
}

// configTarget returns a kind by its name, for a command that needs it to have a config file.
func configTarget(w *check.Workspace, name string) (check.Target, error) {
	target, err := w.Target(name)
	if err == nil && !target.Kind.HasConfig() {
		return check.Target{}, fmt.Errorf("%s has only flags, and no config file", name)
	}
	return target, err
}

// sayNotChecked tells what could not be judged in a file. Fragments are left to a summary.
func (c console) sayNotChecked(entries []check.NotChecked) {
	const mostShown = 5
	var lines []string
	for _, entry := range entries {
		if !entry.Fragment {
			lines = append(lines, placeOf(entry.Position)+": not checked: "+entry.Reason)
		}
	}
	lines = slices.Compact(lines) // entries may differ only in their columns
	for _, line := range lines[:min(len(lines), mostShown)] {
		c.say("%s", line)
	}
	if len(lines) > mostShown {
		c.say("%s: %d more not checked; -o json lists them", entries[0].Position.Source(), len(lines)-mostShown)
	}
}

// placeOf returns "file:line", or as much of that as there is.
func placeOf(p diag.Position) string {
	if p.Line == 0 {
		return p.Source()
	}
	return fmt.Sprintf("%s:%d", p.File, p.Line)
}
