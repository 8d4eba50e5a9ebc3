package main

import (
	"github.com/spf13/cobra"

	"bulla/internal/command/diagnose"
	"bulla/manifests"
)

func diagnoseCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "diagnose FILE",
		Short: "Diagnose a composition written out in YAML or JSON",
		Long: `Read tools and the edges between them, and report the coherence fee, the blind spots and a
smallest set of fields to disclose. Where the file gives conventions or maps, also report holonomy,
severity and the worst seams, and with --budget the repairs to make first.`,
		Example: `  bulla diagnose pipeline.yaml
  bulla diagnose pipeline.yaml --budget 2 --format json`,
		Args: one("FILE"),
	}
	flags := addFindingsFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := flags.check(); err != nil {
			return badInput(err)
		}
		pack, err := manifests.Load(*flags.packs...)
		if err != nil {
			return badInput(err)
		}
		composition, err := diagnose.Read(args[0])
		if err != nil {
			return badInput(err)
		}
		diagnosis, err := composition.Diagnose(pack, flags.budget)
		if err != nil {
			return badInput(err)
		}
		return flags.write(cmd.OutOrStdout(), diagnosis, diagnosis.Sheet)
	}
	return cmd
}
