package report

import (
	"cmp"
	"embed"
	html "html/template"
	"io"
	"maps"
	text "text/template"

	"bulla/internal/client/config"
	"bulla/internal/output/terminal"
	"bulla/session"
)

//go:embed report.txt report.html
var templates embed.FS

var headings = [outcomes]heading{
	mended:      {"mended", "Mended", "bulla converted the value, and told the agent."},
	held:        {"held", "Held", "The server never got the call, and the agent was told why."},
	resent:      {"resent", "Sent again", "The agent repeated a held call, so it went through unchanged."},
	letThrough:  {"through", "Wrong, but forwarded", "Observe mode changes nothing. --mode advise would hold these, and --mode auto would mend those that it can."},
	undisclosed: {"undisclosed", "Undisclosed", "The value crossed servers, and the convention at one end is not stated."},
}

type heading struct{ ID, Title, Meaning string }

// page is what both formats show. Its text is free of control characters.
type page struct {
	Path, Period        string
	Calls, Skipped      int
	Sections            []section
	Found               bool
	Settling, Silencing string // lists of rules, ready to paste
}

type section struct {
	heading
	Calls int
	Rows  []row
}

type row struct {
	Calls                                int
	Tool, Field, SourceTool, SourceField string
	Dimension, Conventions               string
}

// WriteText writes the report for a terminal.
func (s *Summary) WriteText(w io.Writer) error {
	return text.Must(text.ParseFS(templates, "report.txt")).Execute(w, s.page())
}

// WriteHTML writes the report as one page that loads nothing else.
func (s *Summary) WriteHTML(w io.Writer) error {
	return html.Must(html.ParseFS(templates, "report.html")).Execute(w, s.page())
}

func (s *Summary) page() page {
	p := page{
		Path: terminal.Line(s.path), Calls: s.calls, Skipped: s.skipped,
		Settling: config.FormatRules(maps.Keys(s.settling)), Silencing: config.FormatRules(maps.Keys(s.silencing)),
	}
	if !s.first.IsZero() {
		const layout = "2006-01-02 15:04"
		p.Period = s.first.Local().Format(layout) + " to " + s.last.Local().Format(layout+" MST")
	}
	for o, seams := range s.seams {
		section := section{heading: headings[o], Calls: s.callsWith[o]}
		for _, at := range busiestFirst(seams) {
			section.Rows = append(section.Rows, newRow(at, seams[at]))
		}
		p.Sections = append(p.Sections, section)
		p.Found = p.Found || section.Calls > 0
	}
	return p
}

func newRow(at seam, calls int) row {
	conventions := cmp.Or(at.From, "unknown") + " → " + cmp.Or(at.To, "unknown")
	if at.Kind == session.Unfixable {
		conventions += " (no exact conversion)"
	}
	r := row{
		Calls: calls, Tool: terminal.Line(at.Server + "__" + at.Tool), Field: terminal.Line(at.Field),
		Dimension: terminal.Line(at.Dimension), Conventions: terminal.Line(conventions),
	}
	if from := at.Source; from.Server != "" {
		r.SourceTool, r.SourceField = terminal.Line(from.Server+"__"+from.Tool), terminal.Line(from.Field)
	}
	return r
}
