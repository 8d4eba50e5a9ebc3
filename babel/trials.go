package babel

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"bulla/babel/internal/instance"
	"bulla/babel/internal/jsonl"
	"bulla/babel/internal/llm/experiment"
	"bulla/babel/internal/llm/trial"
	"bulla/internal/command/audit"
	"bulla/manifests"
)

func trialsCommand() *cobra.Command {
	return group("export", "Write the trials of one experiment to a file",
		severityCommand(),
		fieldsCommand(trial.Ecology, "The same tool beside different partners, in three forms of prompt", experiment.Ecology),
		fieldsCommand(trial.Ablation, "The filesystem server's paths, with one kind of context taken away at a time", experiment.Ablation),
		fieldsCommand(trial.Vocabulary, "Which names of blind spots a model finds on real servers", experiment.Vocabulary),
		fieldsCommand(trial.Lexical, "One field under three names", experiment.Lexical))
}

// experimentCommand writes what trials returns.
func experimentCommand(name trial.Experiment, short string, trials func() ([]trial.Trial, error)) *cobra.Command {
	return &cobra.Command{
		Use:   string(name) + " FILE",
		Short: short,
		Args:  cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			all, err := trials()
			if err != nil {
				return err
			}
			if err := save(filepath.Dir(args[0]), filepath.Base(args[0]), jsonl.Encode, all); err != nil {
				return failed(err)
			}
			_, err = fmt.Fprintln(cmd.OutOrStdout(), len(all), "trials")
			return failed(err)
		},
	}
}

// severityCommand takes the paper's sample by default: ten of each family that is not shaped like servers.
func severityCommand() *cobra.Command {
	var chosen *selection
	cmd := experimentCommand(trial.Severity, "BABEL's plain, guided and oracle prompts", func() ([]trial.Trial, error) {
		chosen.limit = cmp.Or(chosen.limit, 10)
		instances, err := chosen.instances()
		if err != nil {
			return nil, err
		}
		if chosen.file == "" {
			instances = slices.DeleteFunc(instances, func(in *instance.Instance) bool { return strings.HasPrefix(in.Family, "mcp_") })
		}
		return experiment.Severity(instances, chosen.seed)
	})
	chosen = sourceFlags(cmd)
	return cmd
}

func fieldsCommand(name trial.Experiment, short string, trials func([]manifests.Listing, uint64) ([]trial.Trial, error)) *cobra.Command {
	var dir string
	var seed uint64
	cmd := experimentCommand(name, short, func() ([]trial.Trial, error) {
		if dir == "" {
			return trials(nil, seed)
		}
		servers, err := audit.Open(dir)
		if err != nil {
			return nil, err
		}
		var listings []manifests.Listing
		for _, s := range servers.Found {
			listings = append(listings, s.Listing)
		}
		return trials(listings, seed)
	})
	cmd.Flags().StringVar(&dir, "manifests", "", "a `DIR` of servers' tools, as bulla audit --save writes it")
	cmd.Flags().Uint64Var(&seed, "seed", 1, "draws the pairs of servers")
	if name != trial.Ecology { // which has servers of its own
		_ = cmd.MarkFlagRequired("manifests") // it fails only for an unknown flag
	}
	return cmd
}
