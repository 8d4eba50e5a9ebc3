package main

import (
	"errors"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"bulla/internal/output/terminal"
)

// execute runs the command line and returns the exit status: 1 if a command's RunE returned an
// error, and 2 if that error came from badInput or if the command line never reached a RunE.
// A serverExit gives its own.
func execute(root *cobra.Command) int {
	reached := false
	for commands := root.Commands(); len(commands) > 0; commands = commands[1:] {
		cmd := commands[0]
		commands = slices.Concat(commands, cmd.Commands())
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
	if exit, ok := errors.AsType[serverExit](err); ok {
		return exit.repeat()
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

// serverExit has bulla exit as the server that it stands in for did.
type serverExit struct{ *os.ProcessState }

func (e serverExit) Error() string { return e.String() }

// repeat dies of the signal that ended the server, if the Go runtime would do so without a word.
// Otherwise it returns the exit status, which for a signal is the one that a shell gives.
func (e serverExit) repeat() int {
	status, ok := e.Sys().(syscall.WaitStatus)
	if !ok || !status.Signaled() {
		return e.ExitCode()
	}
	sig := status.Signal()
	if self, err := os.FindProcess(os.Getpid()); err == nil && (sig == syscall.SIGKILL || slices.Contains(stopSignals, os.Signal(sig))) {
		if signal.Reset(sig); self.Signal(sig) == nil {
			time.Sleep(time.Second) // It arrives on another thread.
		}
	}
	return 128 + int(sig)
}
