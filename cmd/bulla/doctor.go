package main

import (
	"errors"
	"io/fs"
	"os"
	"time"

	"github.com/spf13/cobra"

	"bulla/internal/command/doctor"
	"bulla/internal/command/wrap"
	"bulla/proxy"
)

func doctorCommand() *cobra.Command {
	var opts doctor.Options
	cmd := &cobra.Command{
		Use:   "doctor [FILE]",
		Short: "Start each server of a config, and say what is wrong",
		Long: `Start every server of a config, wrapped or not, list its tools and stop it. Say what is wrong with
each, and what to do. Check the rules too. The exit status is 0 only if nothing failed.

With no FILE, it takes this project's config, or else the user's, and a wrapped one first.`,
		Example: `  bulla doctor
  bulla doctor servers.yaml --timeout 2m`,
		Args: atMostOne("FILE"),
	}
	cmd.Flags().DurationVar(&opts.Timeout, "timeout", 30*time.Second, "how long each server may take to list its tools")
	packs := packFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if opts.Timeout <= 0 {
			return badInput(errors.New("--timeout must be above zero"))
		}
		path, err := chooseConfig(cmd, args, wrap.Find)
		if err != nil {
			return err
		}
		if info, err := os.Stderr.Stat(); err == nil && info.Mode()&fs.ModeCharDevice != 0 {
			opts.Progress = os.Stderr
		}
		opts.Packs = *packs
		ctx, stop := interruptible(cmd)
		defer stop()
		defer proxy.AdoptOrphans()()
		report, err := doctor.Check(ctx, path, opts)
		if ctx.Err() != nil {
			return errors.New("interrupted")
		}
		if err != nil {
			return badInput(err)
		}
		report.Print(cmd.OutOrStdout())
		return report.Err()
	}
	return cmd
}
