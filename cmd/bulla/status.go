package main

import (
	"github.com/spf13/cobra"

	"bulla/internal/command/install"
)

func statusCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "status",
		Short: "Show which servers are behind bulla, what is running, and what it did last",
		Long: `Show which servers of the clients' configs are behind bulla, and why the others are not; which bulla
processes are running, and in which group; and the last few things that bulla did.
It starts no server. "bulla doctor" does.`,
		Example: `  bulla status`,
		Args:    cobra.NoArgs,
		RunE:    func(cmd *cobra.Command, _ []string) error { return install.Status(cmd.Context(), cmd.OutOrStdout()) },
	}
}
