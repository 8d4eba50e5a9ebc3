package main

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"bulla/internal/command/sheet"
)

// findingsFlags are those that diagnose and audit share.
type findingsFlags struct {
	packs  *[]string
	format string
	budget int
}

const maxBudget = 1000

var sheetFormats = map[string]func(*sheet.Sheet, io.Writer) error{
	"text": (*sheet.Sheet).WriteText, "sarif": (*sheet.Sheet).WriteSARIF, "html": (*sheet.Sheet).WriteHTML,
}

func addFindingsFlags(cmd *cobra.Command) *findingsFlags {
	f := &findingsFlags{packs: packFlag(cmd)}
	cmd.Flags().StringVar(&f.format, "format", "text", "text, json, sarif or html")
	cmd.Flags().IntVar(&f.budget, "budget", 0, "report the severity, the worst seams, and the `K` repairs to make first")
	completeWith(cmd, "format", "text", "json", "sarif", "html")
	return f
}

func (f *findingsFlags) check() error {
	if f.format != "json" && sheetFormats[f.format] == nil {
		return fmt.Errorf("--format is text, json, sarif or html, not %q", f.format)
	}
	if f.budget < 0 || f.budget > maxBudget {
		return fmt.Errorf("--budget is from 0 to %d, not %d", maxBudget, f.budget)
	}
	return nil
}

func (f *findingsFlags) write(w io.Writer, report any, asSheet func() *sheet.Sheet) error {
	if write, ok := sheetFormats[f.format]; ok {
		s := asSheet()
		s.Version = buildVersion()
		return write(s, w)
	}
	return sheet.WriteJSON(w, report)
}
