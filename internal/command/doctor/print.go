package doctor

import (
	"fmt"
	"io"
	"strings"

	"bulla/internal/output/terminal"
)

func (r *Report) count(s status) (n int) {
	for _, f := range r.findings {
		if f.status == s {
			n++
		}
	}
	return n
}

// Well reports whether there is neither a failure nor a warning.
func (r *Report) Well() bool { return r.count(failed)+r.count(warning) == 0 }

// Err returns nil if nothing failed.
func (r *Report) Err() error {
	if n := r.count(failed); n > 0 {
		return fmt.Errorf("found %s", terminal.Count(n, "problem"))
	}
	return nil
}

// Print writes the findings, a few lines for each.
func (r *Report) Print(w io.Writer) {
	width := 0
	for _, f := range r.findings {
		width = max(width, terminal.Width(terminal.Line(f.subject)))
	}
	fmt.Fprintln(w, terminal.Line(r.path))
	for _, f := range r.findings {
		lines := strings.Split(f.text, "\n")
		for _, line := range f.stderr {
			lines = append(lines, "| "+line)
		}
		if f.remedy != "" {
			lines = append(lines, f.remedy)
		}
		label := fmt.Sprintf("%-4s  %s", f.status, terminal.Line(f.subject))
		for _, line := range lines {
			fmt.Fprintf(w, "  %s  %s\n", terminal.Pad(label, width+6), terminal.Line(line))
			label = ""
		}
	}
}
