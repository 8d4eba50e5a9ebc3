package main

import (
	"github.com/spf13/cobra"

	"bulla/internal/client/change"
	"bulla/internal/command/wrap"
	"bulla/internal/telemetry"
	"bulla/metatools"
)

func wrapCommand() *cobra.Command {
	var mode metatools.Mode
	cmd := &cobra.Command{
		Use:   "wrap [FILE]",
		Short: "Merge the servers of a client's config behind one bulla entry",
		Long: `Move the servers of a config behind one bulla entry, and turn on the log that "bulla report"
reads. Run it again to take in new servers, or to change the mode. "bulla unwrap" undoes it.
Tool names change; "bulla install" keeps them.

With no FILE, it takes this project's config, or else the user's.`,
		Example: `  bulla wrap --dry-run
  bulla wrap ~/.cursor/mcp.json --mode auto`,
		Args: atMostOne("FILE"),
	}
	cmd.Flags().Var(&mode, "mode", "observe, advise or auto (default advise, or the mode already set)")
	completeWith(cmd, "mode", "observe", "advise", "auto")
	dryRun := dryRunFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		path, err := chooseConfig(cmd, args, wrap.Candidates)
		if err != nil {
			return err
		}
		opts := wrap.Options{Mode: mode.String()}
		if opts.Program, err = change.Program(); err != nil && !*dryRun {
			return badInput(err)
		}
		if opts.Log, err = telemetry.DefaultPath(); err != nil {
			return err
		}
		return applyChange(cmd, *dryRun, func() (*wrap.Change, error) { return wrap.Wrap(cmd.Context(), path, opts) })
	}
	return cmd
}

func unwrapCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "unwrap [FILE]",
		Short: "Take bulla out of a client's config again",
		Long: `Restore a config that "bulla wrap" changed, byte for byte. If it has been edited since, put the
servers back and keep the edits.

With no FILE, it takes this project's wrapped config, or else the user's.`,
		Example: `  bulla unwrap
  bulla unwrap ~/.cursor/mcp.json`,
		Args: atMostOne("FILE"),
	}
	dryRun := dryRunFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		path, err := chooseConfig(cmd, args, wrap.Find)
		if err != nil {
			return err
		}
		return applyChange(cmd, *dryRun, func() (*wrap.Change, error) { return wrap.Unwrap(path) })
	}
	return cmd
}

func dryRunFlag(cmd *cobra.Command) *bool {
	return cmd.Flags().Bool("dry-run", false, "show the change, and do not make it")
}

// locked runs a command that changes clients' files, alone. A dry run writes nothing, not even a lock.
func locked(dryRun bool, run func() error) error {
	if !dryRun {
		unlock, err := change.Lock()
		if err != nil {
			return err
		}
		defer unlock()
	}
	return run()
}

func applyChange(cmd *cobra.Command, dryRun bool, plan func() (*wrap.Change, error)) error {
	return locked(dryRun, func() error {
		c, err := plan()
		if err != nil {
			return badInput(err)
		}
		if !dryRun {
			if err := c.Apply(); err != nil {
				return err
			}
		}
		c.Print(cmd.OutOrStdout(), !dryRun)
		return nil
	})
}
