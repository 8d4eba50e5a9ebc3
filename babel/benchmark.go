package babel

import (
	"context"
	"errors"
	"io"

	"github.com/spf13/cobra"

	"bulla/babel/internal/bench"
	"bulla/babel/internal/exchange"
	"bulla/babel/internal/instance"
	"bulla/babel/internal/method"
	"bulla/babel/internal/report"
)

func runCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "run",
		Short:   "Score the paper's methods and bulla's on the three tracks",
		Example: "  babel run --split dev\n  babel run --set uncancelled\n  babel run --instances mine.json",
		Args:    cobra.NoArgs,
	}
	chosen, format := sourceFlags(cmd), formatFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		instances, ours, err := chosen.withBulla()
		if err != nil {
			return err
		}
		results, err := bench.Run(cmd.Context(), instances, chosen.seed, ours.All())
		if err != nil {
			return failed(err)
		}
		return format.print(cmd, results, append(report.Benchmark(results), report.Slices(results)...))
	}
	return cmd
}

func exportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "export DIR",
		Short:   "Write instances.jsonl, prompts.jsonl, and bulla's predictions as example.jsonl",
		Example: "  babel export out --split dev",
		Args:    cobra.ExactArgs(1),
	}
	chosen := sourceFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		instances, ours, err := chosen.withBulla()
		if err != nil {
			return err
		}
		return failed(export(cmd.Context(), args[0], instances, ours.Tuned()))
	}
	return cmd
}

func export(ctx context.Context, dir string, instances []*instance.Instance, example method.Method) error {
	predictions, err := bench.Predict(ctx, instances, example)
	if err != nil {
		return err
	}
	return errors.Join(
		save(dir, "instances.jsonl", exchange.Instances, instances),
		save(dir, "prompts.jsonl", exchange.Prompts, instances),
		save(dir, "example.jsonl", exchange.Predictions, predictions))
}

func scoreCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "score FILE",
		Short:   "Score a file of predictions, with the flags that its instances were exported with",
		Example: "  babel score out/example.jsonl --split dev",
		Args:    cobra.ExactArgs(1),
	}
	chosen, format := sourceFlags(cmd), formatFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		instances, err := chosen.instances()
		if err != nil {
			return err
		}
		predictions, err := load(args[0], func(r io.Reader) ([]instance.Prediction, error) { return exchange.Read(r, instances) })
		if err != nil {
			return err
		}
		results, err := bench.Run(cmd.Context(), instances, chosen.seed, []method.Method{method.Recorded("submitted", predictions)})
		if err != nil {
			return failed(err)
		}
		return format.print(cmd, results, report.Benchmark(results))
	}
	return cmd
}
