package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"

	"github.com/spf13/cobra"

	"bulla/internal/command/report"
	"bulla/internal/telemetry"
)

func reportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "report [LOG]",
		Short: "Show what bulla mended, held or left undisclosed",
		Long: `Read a telemetry log, and show by seam what bulla mended, held or left undisclosed, with the
rules that would settle the rest. Without LOG, read the log that "bulla wrap" turns on.`,
		Example: `  bulla report
  bulla report calls.jsonl --format html > report.html`,
		Args: atMostOne("LOG"),
	}
	format := cmd.Flags().String("format", "text", "text or html")
	completeWith(cmd, "format", "text", "html")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		write, ok := map[string]func(*report.Summary, io.Writer) error{
			"text": (*report.Summary).WriteText,
			"html": (*report.Summary).WriteHTML,
		}[*format]
		if !ok {
			return badInput(fmt.Errorf("--format is text or html, not %q", *format))
		}
		summary, err := readLog(args)
		if err != nil {
			return badInput(err)
		}
		return write(summary, cmd.OutOrStdout())
	}
	return cmd
}

func readLog(args []string) (*report.Summary, error) {
	if len(args) == 1 {
		return report.Read(args[0])
	}
	path, err := telemetry.DefaultPath()
	if err != nil {
		return nil, err
	}
	summary, err := report.Read(path)
	if errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("there is no log at %s yet: run \"bulla wrap\" and restart your client, or name the file given to --telemetry-out", path)
	}
	return summary, err
}
