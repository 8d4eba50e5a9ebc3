package main

import (
	"os"

	"github.com/spf13/cobra"

	"bulla/internal/command/demo"
)

func demoCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "demo",
		Short: "See wrong calls go through directly, then be caught by the proxy",
		Long: `Start four small built-in servers, and make the same wrong calls twice: directly, and through
the real proxy in auto mode. It needs no network, and works in a temporary folder.`,
		Example:           "  bulla demo",
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	backend := cmd.Flags().String("backend", "", "serve one of the demo's servers on stdio")
	cmd.Flag("backend").Hidden = true
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if *backend != "" {
			return demo.Serve(cmd.Context(), *backend, cmd.InOrStdin(), cmd.OutOrStdout())
		}
		self, err := os.Executable()
		if err != nil {
			return err
		}
		ctx, stop := interruptible(cmd)
		defer stop()
		return demo.Run(ctx, self, cmd.OutOrStdout())
	}
	return cmd
}
