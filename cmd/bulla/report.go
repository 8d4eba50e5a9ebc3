package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"time"

	"github.com/spf13/cobra"

	"bulla/internal/command/report"
	"bulla/internal/telemetry"
)

func reportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "report [LOG]",
		Short: "Show what bulla mended, held or left undisclosed, and what came of it",
		Long: `Read a telemetry log, and show by seam what bulla mended, held or left undisclosed, and whether
those calls then worked. It ends with the latest events, and the rules that would settle the rest.
Without LOG, read the log that "bulla install" and "bulla wrap" turn on.`,
		Example: `  bulla report
  bulla report --since 7d --format json
  bulla report calls.jsonl --format html > report.html`,
		Args: atMostOne("LOG"),
	}
	format := cmd.Flags().String("format", "text", "text, json or html")
	completeWith(cmd, "format", "text", "json", "html")
	events := cmd.Flags().Uint16("events", 10, "list the last `N` events")
	since := sinceFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		write, ok := map[string]func(*report.Summary, io.Writer) error{
			"text": (*report.Summary).WriteText,
			"json": (*report.Summary).WriteJSON,
			"html": (*report.Summary).WriteHTML,
		}[*format]
		if !ok {
			return badInput(fmt.Errorf("--format is text, json or html, not %q", *format))
		}
		summary, err := readLog(args, func(path string) (*report.Summary, error) { return report.Read(path, *since, int(*events)) })
		if err != nil {
			return badInput(err)
		}
		return write(summary, cmd.OutOrStdout())
	}
	return cmd
}

// sinceFlag adds --since to a command, and returns where its value will be.
func sinceFlag(cmd *cobra.Command) *time.Time {
	since := new(time.Time)
	cmd.Flags().Func("since", "leave out what is older than `WHEN`: a span such as 12h or 7d, or a date", func(text string) (err error) {
		*since, err = report.ParseSince(text, time.Now())
		return err
	})
	return since
}

// readLog reads the log that args name, or else the user's own.
func readLog[T any](args []string, read func(path string) (*T, error)) (*T, error) {
	if len(args) == 1 {
		return read(args[0])
	}
	path, err := telemetry.DefaultPath()
	if err != nil {
		return nil, err
	}
	summary, err := read(path)
	if errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("there is no log at %s yet. It begins when a client is restarted after \"bulla install\". For another log, name its file", path)
	}
	return summary, err
}
