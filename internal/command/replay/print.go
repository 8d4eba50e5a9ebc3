package replay

import (
	"bufio"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"bulla/internal/command/sheet"
	"bulla/internal/output/terminal"
)

// maxShown bounds each text of an example in a terminal. The JSON has more.
const maxShown = 600

// sections are in the order in which they are printed.
var sections = []struct {
	action         Action
	title, meaning string
}{
	{Mended, "Mended", "bulla would have corrected the call, and told the agent."},
	{Recovered, "Recovered", "The call failed. bulla would have made the very correction that the agent made later."},
	{Retried, "Retried", "After the server's error, bulla would have sent a corrected call. The recording has no answer to that."},
	{Held, "Held", "The server would not have got the call, unless the agent sent it again."},
	{Noted, "Noted", "The call would have gone through unchanged, with a note for the agent."},
	{Rejected, "Rejected", "bulla would have answered with a protocol error."},
}

var labelWords = map[Label]string{Right: "the server took the call", Failed: "the call failed", Unknown: "its outcome is not known"}

// WriteJSON writes the report for a program.
func (r *Report) WriteJSON(w io.Writer) error { return sheet.WriteJSON(w, r) }

// WriteText writes so many examples of each action, or all if most is negative, and then the counts.
func (r *Report) WriteText(out io.Writer, most int) error {
	w := bufio.NewWriter(out)
	var done []string
	for _, s := range sections {
		examples := slices.DeleteFunc(slices.Clone(r.Examples), func(e *Example) bool { return e.Action != s.action })
		if len(examples) == 0 {
			continue
		}
		done = append(done, fmt.Sprint(s.action, " ", len(examples)))
		if most == 0 {
			continue
		}
		fmt.Fprintf(w, "== %s: %s\n%s\n\n", s.title, terminal.Count(len(examples), "call"), s.meaning)
		for i, e := range examples {
			if i == most {
				fmt.Fprintf(w, "and %d more\n\n", len(examples)-most)
				break
			}
			e.write(w)
		}
	}
	r.writeSkipped(w)
	r.writeCounts(w)
	fmt.Fprintf(w, "Replayed %s from %s in %s.", terminal.Count(r.Total.Calls, "call"), terminal.Count(r.Conversations, "conversation"), terminal.Count(r.Files, "file"))
	switch {
	case len(done) > 0:
		fmt.Fprintf(w, " In %s mode, bulla would have %s.", r.Mode, strings.Join(done, ", "))
	case r.Total.Calls > 0:
		fmt.Fprintf(w, " In %s mode, bulla would have left them all alone.", r.Mode)
	}
	fmt.Fprintln(w)
	return w.Flush()
}

func (e *Example) write(w io.Writer) {
	where := e.File
	switch {
	case e.Index != nil:
		where = fmt.Sprintf("%s#%d", e.Episode, *e.Index)
	case !e.Time.IsZero():
		where = e.Time.Local().Format("2006-01-02 15:04") + ", " + e.Source + " in " + e.Project
	}
	fmt.Fprintln(w, terminal.Line(e.Server+"__"+e.Tool+", "+where))
	happened := labelWords[e.Label]
	if e.Error != "" {
		happened += ": " + strings.Join(strings.Fields(e.Error), " ")
	}
	for _, row := range [][2]string{{"agent sent", compact(e.Sent)}, {"bulla sends", compact(e.Forwarded)}, {"bulla says", e.Said}, {"as recorded", happened}} {
		if row[1] != "" {
			text := terminal.Text(terminal.Clip(row[1], maxShown))
			fmt.Fprintf(w, "  %-13s%s\n", row[0], strings.ReplaceAll(text, "\n", fmt.Sprintf("\n%15s", "")))
		}
	}
	fmt.Fprintln(w)
}

func compact(value jsontext.Value) string {
	text, _ := jsontext.AppendFormat(nil, value, lenient) // on an error, as it is
	return string(text)
}

func (r *Report) writeSkipped(w io.Writer) {
	var rows []string
	for _, s := range r.Skipped.Servers {
		rows = append(rows, fmt.Sprintf("%s to the server %s: %s", terminal.Count(s.Calls, "call"), s.Server, s.Cause))
	}
	for _, f := range r.Skipped.Files {
		rows = append(rows, f.File+": "+f.Cause)
	}
	if n := r.Skipped.Lines; n > 0 {
		rows = append(rows, terminal.Count(n, "line")+" that could not be read")
	}
	if n := r.Skipped.Copies; n > 0 {
		rows = append(rows, terminal.Count(n, "call")+" that a resumed conversation repeats from another file")
	}
	if rows = append(rows, r.Warnings...); len(rows) == 0 {
		return
	}
	fmt.Fprintln(w, "== Skipped")
	for _, row := range rows {
		fmt.Fprintln(w, terminal.Line(row))
	}
	fmt.Fprintln(w)
}

// writeCounts writes a row for each source and label, and the sums if there are several sources.
func (r *Report) writeCounts(w io.Writer) {
	sources := slices.DeleteFunc(slices.Sorted(maps.Keys(r.Counts)), func(source string) bool { return source == allSources })
	if len(sources) != 1 {
		sources = append(sources, allSources)
	}
	if r.Total.Calls == 0 {
		return
	}
	width := len("source")
	for _, source := range sources {
		width = max(width, terminal.Width(terminal.Line(source)))
	}
	row := func(source string, label Label, cells ...any) {
		fmt.Fprintf(w, "%s  %-7s"+strings.Repeat("%10v", len(cells))+"\n", append([]any{terminal.Pad(terminal.Line(source), width), terminal.Line(string(label))}, cells...)...)
	}
	row("source", "label", "calls", Mended, Held, Noted, Rejected, Recovered, Retried, "changed")
	for _, source := range sources {
		for _, label := range []Label{Right, Failed, Unknown} {
			if c := r.Counts[source][label]; c != nil {
				row(source, label, c.Calls, c.Mended, c.Held, c.Noted, c.Rejected, c.Recovered, c.Retried, c.Changed)
			}
		}
	}
	fmt.Fprintln(w)
}
