package main

import (
	"github.com/spf13/cobra"

	"bulla/internal/command/wrap"
	"bulla/internal/telemetry"
	"bulla/metatools"
)

func wrapCommand() *cobra.Command {
	var mode metatools.Mode
	cmd := &cobra.Command{
		Use:   "wrap [FILE]",
		Short: "Put bulla in front of the servers in a client's config",
		Long: `Move the servers of a config of Claude Code, Cursor, Claude Desktop or VS Code behind one bulla
entry, and turn on the log that "bulla report" reads. Run it again to take in new servers, or to
change the mode. "bulla unwrap" undoes it.

With no FILE, it takes this project's config, or else the user's.`,
		Example: `  bulla wrap --dry-run
  bulla wrap ~/.cursor/mcp.json --mode auto`,
		Args: atMostOne("FILE"),
	}
	cmd.Flags().Var(&mode, "mode", "observe, advise or auto (default advise, or the mode already set)")
	completeWith(cmd, "mode", "observe", "advise", "auto")
	dryRun := dryRunFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		path, err := chooseConfig(cmd, args, nil)
		if err != nil {
			return err
		}
		opts := wrap.Options{Mode: mode.String()}
		if opts.Program, err = wrap.Program(); err != nil && !*dryRun {
			return badInput(err)
		}
		if opts.Log, err = telemetry.DefaultPath(); err != nil {
			return err
		}
		change, err := wrap.Wrap(cmd.Context(), path, opts)
		if err != nil {
			return badInput(err)
		}
		return applyChange(cmd, change, *dryRun)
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
		change, err := wrap.Unwrap(path)
		if err != nil {
			return badInput(err)
		}
		return applyChange(cmd, change, *dryRun)
	}
	return cmd
}

func dryRunFlag(cmd *cobra.Command) *bool {
	return cmd.Flags().Bool("dry-run", false, "show the change, and do not make it")
}

func applyChange(cmd *cobra.Command, change *wrap.Change, dryRun bool) error {
	if !dryRun {
		if err := change.Apply(); err != nil {
			return err
		}
	}
	change.Print(cmd.OutOrStdout(), !dryRun)
	return nil
}
