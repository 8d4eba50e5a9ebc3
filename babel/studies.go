package babel

import (
	"path/filepath"

	"github.com/spf13/cobra"

	"bulla/babel/internal/bench"
	"bulla/babel/internal/generate"
	"bulla/babel/internal/instance"
	"bulla/babel/internal/method"
	"bulla/babel/internal/report"
	"bulla/babel/internal/tune"
	"bulla/babel/internal/validate"
)

func validateCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "validate",
		Short: "Correlate the paper's holonomy with executed error: phases 1 and 2 of its section 6",
		Args:  cobra.NoArgs,
	}
	var seed uint64
	seedFlag(cmd, &seed)
	format := formatFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		ours, err := method.Load()
		if err != nil {
			return failed(err)
		}
		scopes := validate.Run(seed, ours.Predictors())
		return format.print(cmd, scopes, report.Phases(scopes))
	}
	return cmd
}

func costCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "cost",
		Short:   "Time each method on instances of 5, 20 and 50 tools",
		Example: "  babel cost --page docs/babel.md",
		Args:    cobra.NoArgs,
	}
	format, page := formatFlag(cmd), pageFlag(cmd)
	count := cmd.Flags().Uint8("count", 10, "time `N` instances of each size")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		ours, err := method.Load()
		if err != nil {
			return failed(err)
		}
		var instances [len(bench.CostSizes)][]*instance.Instance
		for i, tools := range bench.CostSizes {
			instances[i] = generate.Complex(1, tools, max(int(*count), 1))
		}
		costs := bench.Costs(instances, ours.All())
		if err := format.print(cmd, costs, report.Costs(costs)); err != nil {
			return err
		}
		return failed(update(*page, report.Costs(costs)))
	}
	return cmd
}

func tuneCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "tune FILE",
		Short:   "Fit the weights of the tuned methods on the dev split, and write them to a file",
		Example: "  babel tune babel/internal/method/weights.json",
		Args:    cobra.ExactArgs(1),
	}
	chosen := &selection{set: paperSet, split: "dev"}
	seedFlag(cmd, &chosen.seed)
	limitFlag(cmd, &chosen.limit)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		instances, ours, err := chosen.withBulla()
		if err != nil {
			return err
		}
		tuning, err := tune.Run(cmd.Context(), instances, chosen.seed, ours.Tunables())
		if err != nil {
			return failed(err)
		}
		return failed(save(filepath.Dir(args[0]), filepath.Base(args[0]), encode, any(tuning)))
	}
	return cmd
}
