package babel

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"bulla/babel/internal/live"
	"bulla/babel/internal/report"
	"bulla/babel/internal/servers"
)

// stack says where the programs of a live run are.
type stack struct{ bulla, nodeModules string }

func (s *stack) bullaFlag(cmd *cobra.Command) {
	cmd.Flags().StringVar(&s.bulla, "bulla", "bulla", "the `PATH` of the bulla program")
}

func (s *stack) memoryFlag(cmd *cobra.Command) {
	cmd.Flags().StringVar(&s.nodeModules, "node-modules", "",
		"a `DIR` that holds the npm memory server (default: install it in a temporary one)")
}

func (s *stack) programs() (p live.Programs, err error) {
	if p.Bulla, err = exec.LookPath(s.bulla); err == nil {
		p.Bulla, err = filepath.Abs(p.Bulla)
	}
	if err != nil {
		return p, fmt.Errorf("--bulla: %w", err)
	}
	if s.nodeModules != "" {
		if p.Memory, err = filepath.Abs(live.MemoryScript(s.nodeModules)); err == nil {
			_, err = os.Stat(p.Memory)
		}
		if err != nil {
			return p, fmt.Errorf("--node-modules: %w", err)
		}
	}
	p.Babel, err = os.Executable()
	return p, failed(err)
}

// variants is the value of --variants.
type variants struct{ chosen []servers.Wording }

// flag starts with every wording but the silent one, which has rows of its own.
func (v *variants) flag(cmd *cobra.Command) {
	v.chosen = slices.DeleteFunc(slices.Clone(servers.Wordings()), func(w servers.Wording) bool { return w.Name == servers.Silent })
	cmd.Flags().Var(v, "variants", "score only these wordings of the invoice servers, or none")
}

func (v *variants) String() string { return "all" }
func (v *variants) Type() string   { return "NAME,..." }

func (v *variants) Set(value string) error {
	v.chosen = nil
	if value == "none" {
		return nil
	}
	for name := range strings.SplitSeq(value, ",") {
		w, err := servers.WordingNamed(name)
		if err != nil {
			return err
		}
		v.chosen = append(v.chosen, w)
	}
	return nil
}

func (v *variants) runInvoices(ctx context.Context, p live.Programs, clusters string) (*live.Invoices, error) {
	return live.RunInvoices(ctx, p, clusters, v.chosen)
}

// clusters is the value of --clusters: some letters of all.
type clusters struct{ chosen, all string }

func clustersFlag(cmd *cobra.Command, name, all string) *clusters {
	c := &clusters{all, all}
	cmd.Flags().Var(c, name, "use only these clusters")
	return c
}

func (c *clusters) String() string { return c.chosen }
func (c *clusters) Type() string   { return "LETTERS" }

// Set keeps the order of all, so that the reference stays first.
func (c *clusters) Set(value string) error {
	if value == "" || strings.Trim(value, c.all) != "" {
		return fmt.Errorf("give some of the letters %s", c.all)
	}
	c.chosen = ""
	for _, letter := range c.all {
		if strings.ContainsRune(value, letter) {
			c.chosen += string(letter)
		}
	}
	return nil
}

func liveCommand() *cobra.Command {
	return group("live", "Run a pipeline of real MCP servers, directly and through bulla", invoiceCommand(), calendarCommand())
}

func invoiceCommand() *cobra.Command {
	v := new(variants)
	cmd := pipelineCommand("invoice", "A parser and a settlement engine: the dollar error", live.InvoiceClusters, new(stack), v.runInvoices, report.Invoices)
	v.flag(cmd)
	return cmd
}

func calendarCommand() *cobra.Command {
	s := new(stack)
	cmd := pipelineCommand("calendar", "Three calendar servers and the npm memory server: the inconsistency", live.CalendarClusters, s, live.RunCalendar, report.Calendar)
	s.memoryFlag(cmd)
	return cmd
}

func pipelineCommand[R any](name, short, all string, s *stack,
	run func(context.Context, live.Programs, string) (R, error), tables func(R) []*report.Table,
) *cobra.Command {
	cmd := &cobra.Command{Use: name, Short: short, Example: "  babel live " + name + " --bulla ./bulla", Args: cobra.NoArgs}
	s.bullaFlag(cmd)
	clusters, format := clustersFlag(cmd, "clusters", all), formatFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		programs, err := s.programs()
		if err != nil {
			return err
		}
		results, err := run(cmd.Context(), programs, clusters.chosen)
		if err != nil {
			return failed(err)
		}
		return format.print(cmd, results, tables(results))
	}
	return cmd
}
