package babel

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"bulla/babel/internal/live"
	"bulla/babel/internal/report"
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
		if err := update(*page, nil); err != nil { // before minutes are spent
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
	results, tables, err := m.chosen.run(ctx)
	if err != nil {
		return nil, err
	}
	return tables, failed(errors.Join(
		save(m.dir, "prediction.png", report.PredictionPlot, results),
		save(m.dir, "frontier.png", report.FrontierPlot, results)))
}

func pageFlag(cmd *cobra.Command) *string {
	return cmd.Flags().String("page", "", "also replace the tables in this Markdown `FILE`")
}

// update replaces the tables in a page, if one is named.
func update(path string, tables []*report.Table) error {
	if path == "" {
		return nil
	}
	old, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	page, err := report.Splice(string(old), tables)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return os.WriteFile(path, []byte(page), 0o666)
}
