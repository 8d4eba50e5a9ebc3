package main

import (
	"github.com/spf13/cobra"

	"bulla/internal/group"
	"bulla/proxy"
)

func metaCommand() *cobra.Command {
	var f policyFlags
	cmd := &cobra.Command{
		Use:   "meta [flags]",
		Short: "Serve the five meta-tools for the servers behind bulla run",
		Long: `Serve bulla__fee, bulla__blind_spots, bulla__should_proceed, bulla__bridge and bulla__why on
stdio, for all the servers that the same client launches through bulla run. It is one more entry
in the client's config, named bulla. Calls are checked and values shared without it too.`,
		Example: `  bulla meta --mode auto --log`,
		Args:    cobra.NoArgs,
		PreRunE: func(*cobra.Command, []string) error { return f.check() },
	}
	f.add(cmd, rulesUsage)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		judge, err := f.open(cmd, groupSources())
		if err != nil {
			return err
		}
		defer judge.close()
		member := judge.join(cmd.Context(), group.Options{Name: "bulla", Meta: true})
		defer member.Leave()
		ctx, stop := interruptible(cmd)
		defer stop()
		return proxy.Serve(ctx, cmd.InOrStdin(), cmd.OutOrStdout(), proxy.Options{Hooks: member, Version: buildVersion(), Log: judge.log})
	}
	return cmd
}
