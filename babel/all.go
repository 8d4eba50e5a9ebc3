package babel

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"bulla/babel/internal/bench"
	"bulla/babel/internal/live"
	"bulla/babel/internal/method"
	"bulla/babel/internal/report"
	"bulla/babel/internal/validate"
)

// manual makes the figures of docs/babel.md, in two parts.
type manual struct {
	dir            string
	stack          stack
	variants       variants
	books, offices *clusters
	chosen         *selection
}

func allCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "all DIR",
		Short: "Run the benchmark and both pipelines, print the tables, and write the plots",
		Example: `  babel all docs/babel --page docs/babel.md --bulla ./bulla
  babel all docs/babel --page docs/babel.md --bulla ./bulla --only live`,
		Args: cobra.ExactArgs(1),
	}
	m := &manual{
		chosen:  selectionFlags(cmd),
		books:   clustersFlag(cmd, "invoice-clusters", live.InvoiceClusters),
		offices: clustersFlag(cmd, "calendar-clusters", live.CalendarClusters),
	}
	m.stack.bullaFlag(cmd)
	m.stack.memoryFlag(cmd)
	m.variants.flag(cmd)
	page := pageFlag(cmd)
	only := cmd.Flags().String("only", "", "make only one `PART`: live, which runs the bulla program, or benchmark, which does not")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		m.dir = args[0]
		type part func(context.Context) ([]*report.Table, error)
		parts, ok := map[string][]part{"": {m.live, m.benchmark}, "live": {m.live}, "benchmark": {m.benchmark}}[*only]
		if !ok {
			return fmt.Errorf("--only is live or benchmark, not %q", *only)
		}
		if _, err := m.chosen.instances(); err != nil { // before minutes are spent
			return err
		}
		if err := update(*page, nil); err != nil {
			return err
		}
		for _, run := range parts {
			tables, err := run(cmd.Context())
			if err != nil {
				return err
			}
			fmt.Fprintln(cmd.OutOrStdout(), report.Text(tables))
			if err := update(*page, tables); err != nil {
				return failed(err)
			}
		}
		return nil
	}
	return cmd
}

func (m *manual) live(ctx context.Context) ([]*report.Table, error) {
	programs, err := m.stack.programs()
	if err != nil {
		return nil, err
	}
	invoices, err := m.variants.runInvoices(ctx, programs, m.books.chosen)
	if err != nil {
		return nil, failed(err)
	}
	calendar, err := live.RunCalendar(ctx, programs, m.offices.chosen)
	if err != nil {
		return nil, failed(err)
	}
	return slices.Concat(report.Invoices(invoices), report.Calendar(calendar)), failed(save(m.dir, "dollar-error.png", report.DollarPlot, invoices))
}

func (m *manual) benchmark(ctx context.Context) ([]*report.Table, error) {
	ours, err := method.Load()
	if err != nil {
		return nil, failed(err)
	}
	var census []bench.Census
	var results []*bench.Results
	for _, set := range []string{paperSet, uncancelledSet} {
		s := *m.chosen
		s.set = set
		instances, err := s.instances()
		if err != nil {
			return nil, err
		}
		r, err := bench.Run(ctx, instances, s.seed, ours.All())
		if err != nil {
			return nil, failed(err)
		}
		cycles, twisted := ours.Twisted(instances)
		results, census = append(results, r), append(census, bench.Census{Set: set, Instances: len(instances), Cycles: cycles, Twisted: twisted})
	}
	paper, uncancelled := results[0], results[1]
	seeds, err := m.nextSeeds(ctx, ours.Untuned())
	if err != nil {
		return nil, failed(err)
	}
	tables := slices.Concat(report.Benchmark(paper), report.Slices(paper), report.Phases(validate.Run(m.chosen.seed, ours.Predictors())),
		[]*report.Table{report.Seeds(slices.Insert(seeds, 0, paper)), report.Census(census...), report.Uncancelled(uncancelled)})
	return tables, failed(errors.Join(
		save(m.dir, "prediction.png", report.PredictionPlot, paper),
		save(m.dir, "frontier.png", report.FrontierPlot, paper)))
}

// nextSeeds scores a method on the two seeds after the chosen one.
func (m *manual) nextSeeds(ctx context.Context, scored method.Method) (runs []*bench.Results, err error) {
	for s := *m.chosen; len(runs) < 2; {
		s.seed++
		instances, err := s.instances()
		if err != nil {
			return nil, err
		}
		r, err := bench.Run(ctx, instances, s.seed, []method.Method{scored})
		if err != nil {
			return nil, err
		}
		runs = append(runs, r)
	}
	return runs, nil
}
