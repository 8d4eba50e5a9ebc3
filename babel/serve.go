package babel

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"bulla/babel/internal/servers"
)

func serveCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "serve SERVER CLUSTER",
		Short: "Run one server of a pipeline on standard input and output",
		Long: `The servers are parser and settlement (clusters V to Z), and calendar, escalation and router (A to D).
The flags are for the first two.`,
		Example: "  babel serve parser Y",
		Args:    cobra.ExactArgs(2),
	}
	var o servers.Options
	wording := cmd.Flags().String("wording", servers.Original, "describe the tools in the wording of this `NAME`")
	silent := cmd.Flags().Bool("silent", false, "state no units, as --wording silent does")
	cmd.MarkFlagsMutuallyExclusive("wording", "silent")
	cmd.Flags().BoolVar(&o.Inbox, "inbox", false, "have the parser take an invoice's number in place of its text")
	cmd.Flags().StringVar((*string)(&o.ReadBack), "read-back", "", "show a stored settlement in the booking's result, or in a later read (`result|read`)")
	cmd.RunE = func(_ *cobra.Command, args []string) (err error) {
		if *silent {
			*wording = servers.Silent
		}
		if o.Wording, err = servers.WordingNamed(*wording); err != nil {
			return err
		}
		if !slices.Contains([]servers.ReadBack{"", servers.InResult, servers.InLaterRead}, o.ReadBack) {
			return fmt.Errorf("--read-back is result or read, not %q", o.ReadBack)
		}
		return servers.Serve(args[0], args[1], o)
	}
	return cmd
}
