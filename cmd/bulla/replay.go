package main

import (
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/spf13/cobra"

	"bulla/internal/client/config"
	"bulla/internal/command/replay"
	"bulla/manifests"
	"bulla/metatools"
	"bulla/proxy"
)

type replayFlags struct {
	replay.Options
	modeFlags
	packs    *[]string
	since    *time.Time
	format   string
	examples int
}

func replayCommand() *cobra.Command {
	var f replayFlags
	cmd := &cobra.Command{
		Use:   "replay [FILE...]",
		Short: "Show what bulla would have done in your past conversations",
		Long: `Play recorded calls to bulla's checks, and show which it would have mended, held or noted.

Without FILE, read your own conversations with Claude Code and Codex. A FILE is one such
conversation, a file of episodes, or a folder of either. Each server that was called is started
once, only to list its tools, but not one of a project's that you have yet to approve or trust in
the client. No tool is called, and nothing is changed.`,
		Example: `  bulla replay
  bulla replay --since 7d --manifests manifests
  bulla replay episodes.jsonl.gz --examples 0`,
		RunE: f.run,
	}
	flags := cmd.Flags()
	f.addMode(cmd, metatools.Auto)
	flags.StringVar(&f.ConfigPath, "config", "", "take servers and rules from `FILE`, in place of each client's own")
	folderFlag(cmd, &f.Manifests, "manifests", "read each server's tools from SERVER.json in `DIR`, and start none")
	flags.DurationVar(&f.Timeout, "timeout", 30*time.Second, "how long each server may take to list its tools")
	flags.StringVar(&f.Only, "only", "", "play only the episodes whose id, or the conversations whose path, holds `TEXT`")
	flags.StringVar(&f.format, "format", "text", "text or json")
	flags.IntVar(&f.examples, "examples", -1, "print at most `N` examples of each kind; -1 for all")
	f.packs, f.since = packFlag(cmd), sinceFlag(cmd)
	completeWith(cmd, "format", "text", "json")
	return cmd
}

func (f *replayFlags) load() (err error) {
	switch {
	case f.format != "text" && f.format != "json":
		return fmt.Errorf("--format is text or json, not %q", f.format)
	case f.Timeout <= 0:
		return errors.New("--timeout must be above zero")
	case f.ConfigPath != "":
		if f.Config, err = config.Read(f.ConfigPath); err != nil {
			return err
		}
	}
	f.Mode, f.Strict, f.MendProbable = f.mode, f.strict, f.mend == "probable"
	f.Since, f.Progress, f.Terminal = *f.since, os.Stderr, isTerminal(os.Stderr)
	f.Pack, err = manifests.Load(*f.packs...)
	return err
}

func (f *replayFlags) run(cmd *cobra.Command, paths []string) error {
	if err := errors.Join(f.checkMode(), f.load()); err != nil {
		return badInput(err)
	}
	ctx, stop := interruptible(cmd)
	defer stop()
	defer proxy.AdoptOrphans()()
	report, err := replay.Run(ctx, paths, f.Options)
	switch {
	case ctx.Err() != nil:
		return errors.New("interrupted")
	case err != nil:
		return badInput(err)
	case f.format == "json":
		return report.WriteJSON(cmd.OutOrStdout())
	}
	return report.WriteText(cmd.OutOrStdout(), f.examples)
}
