package main

import (
	"bufio"
	"cmp"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"bulla/internal/client/change"
	"bulla/internal/command/install"
	"bulla/internal/output/terminal"
	"bulla/metatools"
)

func installCommand() *cobra.Command {
	var opts install.Options
	var mode metatools.Mode
	cmd := &cobra.Command{
		Use:   "install [FILE...]",
		Short: "Put bulla in front of every server of every client, with no name changed",
		Long: `Have each server's entry launch "bulla run" in front of it, and turn on the log. Tool names, variables,
secrets and permission rules stay as they are. Run it again to take in new servers, to change the
mode, or after moving bulla. "bulla uninstall" undoes it.

With no FILE, it takes this project's configs and the user's, for Claude Code, Claude Desktop,
Cursor, VS Code, Codex, Gemini CLI, Windsurf, Zed and opencode. A file that git tracks is left
alone: for Claude Code, an override follows it.`,
		Example: `  bulla install --dry-run
  bulla install
  bulla install ~/.cursor/mcp.json --mode advise
  bulla install --shared .mcp.json`,
	}
	cmd.Flags().Var(&mode, "mode", "observe, advise or auto (default auto, or the mode already set)")
	completeWith(cmd, "mode", "observe", "advise", "auto")
	cmd.Flags().BoolVar(&opts.Shared, "shared", false, "write entries for a team to commit, in the FILEs or in this project's")
	cmd.Flags().BoolVar(&opts.TakeOver, "take-over", false, "undo bulla wrap first, without asking")
	dryRun := dryRunFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, files []string) (err error) {
		opts.Files, opts.Mode = files, mode.String()
		if opts.Program, err = change.Program(); err != nil && !*dryRun {
			return badInput(err)
		}
		if !cmd.Flags().Changed("take-over") && !*dryRun {
			opts.TakeOver = offerTakeOver(cmd, install.Wrapped(files))
		}
		return applyInstall(cmd, *dryRun, func() (*install.Change, error) { return install.Install(cmd.Context(), opts) })
	}
	return cmd
}

// offerTakeOver asks, if there are wrapped files and someone to ask.
func offerTakeOver(cmd *cobra.Command, wrapped []string) bool {
	if len(wrapped) == 0 || !isTerminal(os.Stdin) {
		return false
	}
	cmd.PrintErrf("bulla wrap has merged the servers of %s.\nTake over, and give their tools their own names back? [y/N] ",
		terminal.Line(strings.Join(wrapped, " and ")))
	answer, _ := bufio.NewReader(cmd.InOrStdin()).ReadString('\n')
	return strings.HasPrefix(strings.ToLower(strings.TrimSpace(answer)), "y")
}

func uninstallCommand() *cobra.Command {
	var opts install.Options
	cmd := &cobra.Command{
		Use:   "uninstall [FILE...]",
		Short: "Undo bulla install",
		Long: `Restore each config that "bulla install" changed, byte for byte. If one has been edited since, take
bulla out of its entries and keep the edits.

With no FILE, it takes all of them, in every project.`,
		Example: `  bulla uninstall
  bulla uninstall ~/.cursor/mcp.json`,
	}
	cmd.Flags().BoolVar(&opts.Shared, "shared", false, "also take out entries that someone else wrote to a file that git tracks")
	dryRun := dryRunFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, files []string) error {
		opts.Files = files
		return applyInstall(cmd, *dryRun, func() (*install.Change, error) { return install.Uninstall(opts) })
	}
	return cmd
}

func applyInstall(cmd *cobra.Command, dryRun bool, plan func() (*install.Change, error)) error {
	return locked(dryRun, func() error {
		c, err := plan()
		if err != nil {
			return badInput(err)
		}
		if !dryRun {
			c.Apply()
		}
		c.Print(cmd.OutOrStdout(), !dryRun)
		return cmp.Or(c.Unwritten(), badInput(c.Unread()))
	})
}
