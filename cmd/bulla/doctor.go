package main

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"bulla/internal/command/doctor"
	"bulla/internal/command/install"
	"bulla/internal/command/wrap"
	"bulla/proxy"
)

func doctorCommand() *cobra.Command {
	var opts doctor.Options
	cmd := &cobra.Command{
		Use:   "doctor [FILE]",
		Short: "Start each server of a config, and say what is wrong",
		Long: `Start every server of a config, behind bulla or not, list its tools and stop it. Say what is wrong with
each, and what to do. Check the rules too. The exit status is 0 only if nothing failed.

With no FILE, it takes each config of this project's and the user's that "bulla install" has
changed. If there is none, it takes this project's config, or else the user's, a wrapped one first.`,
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
		paths, err := doctorConfigs(cmd, args)
		if err != nil {
			return err
		}
		if isTerminal(os.Stderr) {
			opts.Progress = os.Stderr
		}
		opts.Packs = *packs
		ctx, stop := interruptible(cmd)
		defer stop()
		defer proxy.AdoptOrphans()()
		var failures []error
		well := true
		for _, path := range paths {
			report, err := doctor.Check(ctx, path, opts)
			if ctx.Err() != nil {
				return errors.New("interrupted")
			}
			if err != nil {
				failures, well = append(failures, badInput(err)), false
				continue
			}
			report.Print(cmd.OutOrStdout())
			if err = report.Err(); err != nil && len(paths) > 1 {
				err = fmt.Errorf("%s: %w", path, err)
			}
			failures, well = append(failures, err), well && report.Well()
		}
		if well {
			fmt.Fprintln(cmd.OutOrStdout(), "All is well.")
		}
		return errors.Join(failures...)
	}
	return cmd
}

// doctorConfigs returns the file that args name, or else all that install has changed with any
// that wrap has, or else the one that chooseConfig picks.
func doctorConfigs(cmd *cobra.Command, args []string) ([]string, error) {
	if installed := install.Find(); len(args) == 0 && len(installed) > 0 {
		return append(slices.DeleteFunc(wrap.Find(), func(path string) bool { return slices.Contains(installed, path) }), installed...), nil
	}
	path, err := chooseConfig(cmd, args, wrap.Find)
	return []string{path}, err
}
