package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"bulla/internal/output/terminal"
)

// execute runs the command line and returns the exit status: 1 if a command's RunE returned an
// error, and 2 if that error came from badInput or if the command line never reached a RunE.
func execute(root *cobra.Command) int {
	reached := false
	for _, cmd := range root.Commands() {
		run := cmd.RunE
		cmd.RunE = func(cmd *cobra.Command, args []string) error {
			reached = true
			return run(cmd, args)
		}
	}
	refuseUnknownTopics(root)
	cmd, err := root.ExecuteC()
	if err == nil {
		return 0
	}
	fmt.Fprintln(root.ErrOrStderr(), "bulla:", terminal.Text(err.Error()))
	switch {
	case !reached:
		fmt.Fprintf(root.ErrOrStderr(), "Run '%s --help' for usage.\n", cmd.CommandPath())
		return 2
	case errors.As(err, new(inputError)):
		return 2
	}
	return 1
}

type inputError struct{ error }

func (e inputError) Unwrap() error { return e.error }

// badInput marks an error as the user's to mend, for exit status 2. It passes nil through.
func badInput(err error) error {
	if err == nil {
		return nil
	}
	return inputError{err}
}
