// Package babel is the BABEL benchmark, regenerated from its paper, with the paper's two live
// pipelines. It measures bulla, and bulla never imports it. docs/babel.md describes it.
package babel

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"bulla/internal/output/terminal"
)

// Main runs the babel command and returns its exit status: 1 for a failed run, 2 for bad usage or input.
// The live pipelines start their servers by running the current program with the arguments "serve ...",
// so it must pass those to Main too.
func Main(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	root := &cobra.Command{
		Use:           "babel",
		Short:         "The BABEL benchmark and its live pipelines, with and without bulla",
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.AddCommand(allCommand(), runCommand(), exportCommand(), scoreCommand(),
		validateCommand(), costCommand(), tuneCommand(), liveCommand(), serveCommand(), llmCommand())
	root.SetArgs(args)
	root.SetOut(stdout)
	root.SetErr(stderr)
	err := root.ExecuteContext(ctx)
	if err == nil {
		return 0
	}
	fmt.Fprintln(stderr, "babel:", terminal.Text(err.Error()))
	if errors.As(err, new(runError)) {
		return 1
	}
	return 2
}

// group makes a command that only holds others, and refuses a name that is none of theirs.
func group(name, short string, commands ...*cobra.Command) *cobra.Command {
	cmd := &cobra.Command{
		Use:   name,
		Short: short,
		Args:  cobra.NoArgs,
		RunE:  func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.AddCommand(commands...)
	return cmd
}

// runError is a failure that is not the fault of the command line or of an input.
type runError struct{ error }

func (e runError) Unwrap() error { return e.error }

// failed marks an error for exit status 1. It passes nil through.
func failed(err error) error {
	if err == nil {
		return nil
	}
	return runError{err}
}
