// Package lint is the config-lint command line, as a library.
//
// A component's authors get the whole tool for their own kinds by passing the
// spec that their binary loads with:
//
//	func main() { lint.Main(options.Spec()) }
//
// Every command goes through that spec, so the linter can't disagree with the component.
package lint

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"runtime/debug"
	"slices"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/internal/redact"
	"github.com/componentconfig/componentconfig/internal/tree"
	"github.com/componentconfig/componentconfig/loader"
)

// Main runs a linter for the kinds of some specs, and exits.
func Main(specs ...loader.AnySpec) {
	var l Linter
	for _, spec := range specs {
		l.Kinds = append(l.Kinds, check.KindOf(spec))
	}
	l.Main()
}

// Linter is the command line, for those who need more than [Main].
// All its fields but Version are those of a [check.Suite].
type Linter struct {
	// Version is what --version prints. The default is the main module's.
	Version   string
	Kinds     []Kind
	Unchecked []schema.GroupKind
	Releases  []string
	Finders   []check.Finder
	Rules     []check.Rule
	Boot      func(*check.Machine)
	Codes     []check.Code
}

// Kind is a kind of config.
type Kind = check.Kind

// For returns the command line of a suite.
func For(suite check.Suite) Linter {
	return Linter{
		Kinds:     suite.Kinds,
		Unchecked: suite.Unchecked,
		Releases:  suite.Releases,
		Finders:   suite.Finders,
		Rules:     suite.Rules,
		Boot:      suite.Boot,
		Codes:     suite.Codes,
	}
}

func (l Linter) suite() check.Suite {
	return check.Suite{
		Kinds:     l.Kinds,
		Unchecked: l.Unchecked,
		Releases:  l.Releases,
		Finders:   l.Finders,
		Rules:     l.Rules,
		Boot:      l.Boot,
		Codes:     l.Codes,
	}
}

// Main runs the linter on the process's arguments, and exits.
func (l Linter) Main() {
	os.Exit(l.Run(context.Background(), os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

// The exit codes other than 0.
const (
	exitFault = 1
	exitUsage = 2
)

// Run runs one command, and returns its exit code: 0 for success, 1 for an error in a config
// or a difference, and 2 for wrong usage, wrong settings or a path that can't be read.
func (l Linter) Run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	a := &app{Linter: l, console: console{stdin: stdin, stdout: stdout, stderr: stderr}}
	root := a.command()
	root.SetArgs(append([]string{}, args...)) // cobra takes nil for the process's own
	err := root.ExecuteContext(ctx)
	if err == nil {
		return a.exit
	}
	return a.fail(err)
}

// fail shows an error, and returns the exit code that goes with it.
func (c console) fail(err error) int {
	var faults diag.List
	if !errors.As(err, &faults) {
		// Such an error may quote the command line.
		printerFor(c.stderr).PrintError(c.stderr, errors.New(redact.Message(err.Error())))
		return exitUsage
	}
	printerFor(c.stderr).PrintError(c.stderr, err)
	if errors.As(err, new(*check.SettingsError)) || hasUnreadable(faults) {
		return exitUsage
	}
	return exitFault
}

func hasUnreadable(faults diag.List) bool {
	return slices.ContainsFunc(faults, func(d diag.Diagnostic) bool { return d.Code == diag.Unreadable })
}

// app is one run of the command line.
type app struct {
	Linter
	console
	// options is filled in by the flags.
	options check.Options
	exit    int
}

func (a *app) command() *cobra.Command {
	root := a.checkCommand()
	root.Use = "config-lint [check] PATH... [-- FLAGS]"
	root.Version = a.version()
	root.SilenceErrors = true
	root.SilenceUsage = true
	root.SetIn(a.stdin)
	root.SetOut(a.stdout)
	root.SetErr(a.stderr)
	// Defined here, it wins over one that a linked package put among pflag's global flags.
	root.Flags().Bool("version", false, "print the version")

	fs := root.PersistentFlags()
	if len(a.Releases) > 0 {
		usage := "the `release` to judge by, from " + a.Releases[0] + " to " + a.Releases[len(a.Releases)-1] +
			" (default: what the file or the settings say, or else the newest)"
		fs.StringVar(&a.options.Release, "kubernetes-version", "", usage)
		complete(root, "kubernetes-version", a.Releases...)
	}
	if slices.ContainsFunc(a.Kinds, func(kind check.Kind) bool { return kind.Windows != nil }) {
		const usage = "the `system` to judge for, linux or windows (default: what the file or the settings say, or else linux)"
		fs.StringVar(&a.options.OS, "os", "", usage)
		complete(root, "os", "linux", "windows")
	}
	fs.StringVar(&a.options.Settings, "settings", "", "the `file` to use in place of the nearest "+check.SettingsName)
	limits := &a.options.Limits
	fs.IntVar(&limits.FileBytes, "max-file-bytes", 0, "the limit on a file's size (default 16 MiB)")
	fs.IntVar(&limits.Values, "max-values", 0, "the limit on the number of values in a file (default 500,000)")
	fs.IntVar(&limits.Depth, "max-depth", 0, "the limit on nesting (default 100)")
	fs.IntVar(&limits.AliasBytes, "max-alias-bytes", 0, "the limit on what YAML aliases expand to (default 16 MiB)")

	root.AddCommand(a.checkCommand(), a.renderCommand(), a.diffCommand(), a.migrateCommand(),
		a.upgradeCommand(), a.fromFlagsCommand(), a.applyCommand(), a.explainCommand(), a.schemaCommand(), a.lspCommand())
	return root
}

func complete(cmd *cobra.Command, flag string, choices ...string) {
	completions := cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp)
	_ = cmd.RegisterFlagCompletionFunc(flag, completions) // the flag exists
}

func (a *app) version() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		return cmp.Or(a.Version, info.Main.Version, "(devel)")
	}
	return cmp.Or(a.Version, "(devel)")
}

// workspace returns a workspace with the command line's options. The names are those of the files that
// the command will read. If one is "-", it is changed to [check.Stdin], and the workspace gets standard input as its text.
func (a *app) workspace(names ...*string) (*check.Workspace, error) {
	w, err := check.NewWorkspace(a.suite(), a.options)
	if err != nil {
		return nil, err
	}
	hasRead := false
	for _, name := range names {
		if *name != "-" {
			continue
		}
		*name = check.Stdin
		if hasRead {
			return nil, errors.New("standard input can be read only once")
		}
		data, err := a.limits().ReadAll(a.stdin)
		if err != nil {
			return nil, err
		}
		w.SetText(check.Stdin, data)
		hasRead = true
	}
	return w, nil
}

func (a *app) limits() tree.Limits { return tree.Limits(a.options.Limits) }
