package lint

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"

	"github.com/spf13/cobra"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/internal/suggest"
)

// checkRun is one run of the check command.
type checkRun struct {
	*app
	layers check.Stack
	root   string
	format string
	strict bool
	fixOptions
}

func (a *app) checkCommand() *cobra.Command {
	c := &checkRun{app: a}
	cmd := &cobra.Command{
		Use:   "check PATH... [-- FLAGS]",
		Short: "Say whether components will start on their config files, and which lines are wrong",
		Long: `Say whether components will start on their config files, and which lines are wrong.

A PATH is a file, a folder to search, or - for standard input. An error means that
the component won't start; a warning, that it won't do what the file says.
The exit code is 0 for no errors, 1 for errors, and 2 if the check couldn't be made.`,
		Args: cobra.ArbitraryArgs,
		RunE: func(cmd *cobra.Command, args []string) error {
			paths, flags := splitAtDash(cmd, args)
			c.layers.Flags = flags
			return c.run(cmd.Context(), paths)
		},
	}
	c.addFlags(cmd)
	return cmd
}

// addFlags adds those that check and upgrade share.
func (c *checkRun) addFlags(cmd *cobra.Command) {
	a := c.app
	addLayerFlags(cmd, &c.layers)
	addRootFlag(cmd, &c.root)
	a.addKindFlag(cmd)

	fs := cmd.Flags()
	fs.StringVarP(&c.format, "output", "o", "text", "text, json, github or sarif")
	fs.BoolVar(&c.strict, "strict", false, "fail on warnings too")
	fs.BoolVar(&c.fix, "fix", false, "mend what has one right answer, and list the effect")
	fs.BoolVar(&c.diff, "diff", false, "print what --fix would change, and write nothing")
	fs.BoolVar(&c.unsafe, "unsafe-fixes", false,
		"with --fix or --diff: also those that may weaken security or stop the component")
	fs.StringSliceVar(&a.options.Select, "select", nil, "turn on a `GROUP` of rules that are off by default, or one of them")
	fs.StringSliceVar(&a.options.Ignore, "ignore", nil, "leave out the warnings of a `CODE`")
	fs.BoolVar(&a.options.Discover, "discover", false, "pass over files that hold no config, as in a folder, even if all do")

	var codes, groups []string
	for _, code := range a.suite().AllCodes() {
		codes = append(codes, string(code.Code))
		if code.Group != "" && !slices.Contains(groups, code.Group) {
			groups = append(groups, code.Group)
		}
	}
	complete(cmd, "output", formats...)
	complete(cmd, "ignore", codes...)
	complete(cmd, "select", groups...)
}

func (c *checkRun) checkUsage(paths []string) error {
	// With --kind, drop-ins and flags can be checked without a main file.
	hasOnlyLayers := c.options.Kind != "" && hasLayers(c.layers)
	switch {
	case !slices.Contains(formats, c.format):
		return fmt.Errorf("there is no output format %q; the formats are %s", c.format, suggest.Join(formats, "and"))
	case c.root != "" && (len(paths) > 0 || hasLayers(c.layers)):
		return errRootAndFiles
	case c.root == "" && len(paths) == 0 && !hasOnlyLayers:
		return errors.New(`name a file or a folder to check, or see "config-lint --help"`)
	case c.diff && c.format != "text":
		return errors.New("--diff prints a diff, so it takes no --output")
	case c.unsafe && !c.fix && !c.diff:
		return errors.New("--unsafe-fixes goes with --fix or --diff")
	case c.fix && !c.diff && slices.Contains(paths, "-"):
		return errors.New("standard input can't be fixed in place; use --diff")
	}
	return nil
}

func (c *checkRun) run(ctx context.Context, paths []string) error {
	if err := c.checkUsage(paths); err != nil {
		return err
	}
	names := make([]*string, len(paths))
	for i := range paths {
		names[i] = &paths[i]
	}
	w, err := c.workspace(names...)
	if err != nil {
		return err
	}

	out := c.newOutput()
	for report, err := range c.reports(ctx, w, paths) {
		if err == nil {
			err = c.handle(ctx, w, report, out)
		}
		if err != nil {
			return errors.Join(err, out.flush())
		}
	}
	if err := out.close(); err != nil {
		return err
	}

	switch {
	case out.unreadable || out.unwritten:
		c.exit = exitUsage
	case out.errors > 0, c.strict && out.warnings > 0:
		c.exit = exitFault
	case out.checked == 0 && !c.options.Discover:
		return fmt.Errorf("found no config of a known kind; %s skipped", count(out.skipped, "document"))
	}
	return nil
}

// reports checks the paths by themselves, or else each as the main file of the layers that were named.
func (c *checkRun) reports(ctx context.Context, w *check.Workspace, paths []string) iter.Seq2[*check.Report, error] {
	if c.root != "" {
		return func(yield func(*check.Report, error) bool) { yield(w.CheckRoot(ctx, c.root)) }
	}
	if !hasLayers(c.layers) {
		return w.Check(ctx, paths...)
	}
	if len(paths) == 0 {
		paths = []string{""}
	}
	return func(yield func(*check.Report, error) bool) {
		for _, path := range paths {
			stack := c.layers
			stack.Config = path
			if !yield(w.CheckStack(ctx, stack)) {
				return
			}
		}
	}
}

// handle mends a report's files if that was asked for, and writes out what is left.
func (c *checkRun) handle(ctx context.Context, w *check.Workspace, report *check.Report, out *output) error {
	needsFixes := c.fix || c.diff || c.format == "sarif"
	if !needsFixes || !report.HasFixes() {
		return out.add(report)
	}
	if c.options.UpgradeFrom != "" && !c.fix && !c.diff {
		return errors.Join(w.AddUpgradeEdits(ctx, report), out.add(report))
	}
	fixes, err := w.Fix(ctx, report, c.unsafe)
	if err != nil {
		return err
	}
	switch {
	case c.diff:
		err = c.printPatch(report, fixes, out)
	case c.fix:
		report = c.writeFixes(report, fixes, out)
	default:
		keepSafeEdits(report, fixes)
	}
	return errors.Join(err, out.add(report))
}
