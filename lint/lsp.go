package lint

import (
	"os"

	"github.com/spf13/cobra"

	"github.com/componentconfig/componentconfig/lint/internal/lsp"
)

func (a *app) lspCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "lsp",
		Short: "Serve an editor, as a language server on standard input and output",
		Long: `Serve an editor, as a language server on standard input and output.

It gives diagnostics, fixes, hover and completion, with the project's settings, and is silent on other programs' files.
The exit code is 0 if the editor asked for a shutdown, and 1 if it left without one.`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			// A stray print in a component's own validation would break the protocol.
			if stdout := os.Stdout; a.stdout == stdout {
				os.Stdout = os.Stderr
				defer func() { os.Stdout = stdout }()
			}
			wasShutDown, err := lsp.Serve(cmd.Context(), lsp.Config{
				Suite:   a.suite(),
				Options: a.options,
				Version: a.version(),
				In:      a.stdin,
				Out:     a.stdout,
				Log:     a.stderr,
			})
			if !wasShutDown {
				a.exit = exitFault
			}
			return err
		},
	}
	cmd.Flags().Bool("stdio", false, "has no effect; some editors always pass it")
	return cmd
}
