package report

import (
	"embed"
	"fmt"
	html "html/template"
	"io"
	"slices"
	"strings"
	text "text/template"

	"bulla/internal/client/config"
	"bulla/internal/command/sheet"
	"bulla/internal/output/plain"
	"bulla/internal/output/terminal"
	"bulla/internal/telemetry"
)

//go:embed report.txt report.html
var templates embed.FS

const timeLayout = "2006-01-02 15:04"

// group is an index of headings, and of a Summary's Groups.
type group int

const (
	mended group = iota
	retried
	held
	resent
	explained
	doubted
	learned
	letThrough
	invalid
	undisclosed
)

var headings = []heading{
	mended:      {"mended", "Mended", "bulla corrected the call, and told the agent."},
	retried:     {"retried", "Retried", "The server rejected the call, so bulla corrected it and sent it once more."},
	held:        {"held", "Held", "The server never got the call, and the agent was told why."},
	resent:      {"resent", "Sent again", "The agent repeated a held call, so it went through unchanged."},
	explained:   {"explained", "Errors explained", "The call failed, and bulla added what the server's error left out."},
	doubted:     {"noted", "Noted", "The call went through unchanged, and the agent was told of a doubt."},
	learned:     {"learned", "Learned", "A value that was written and read back showed what a field takes."},
	letThrough:  {"let_through", "Wrong, but forwarded", "Observe mode changes nothing. --mode advise would hold these, and --mode auto would mend those that it can."},
	invalid:     {"invalid", "Outside the schema", "The call went through unchanged, since servers often take more than their schemas say."},
	undisclosed: {"undisclosed", "Undisclosed", "The value crossed servers, and the convention at one end is not stated."},
}

type heading struct {
	ID      string `json:"-"`
	Title   string `json:"-"`
	Meaning string `json:"-"`
}

// page is what text and HTML both show. Its text is free of control characters.
type page struct {
	Path, Period        string
	Calls, Skipped      int
	Sections            []section // those with a call
	Events              []story
	Settling, Silencing string // lists of rules, ready to paste
}

type section struct {
	heading
	Calls   int
	Outcome string
	Rows    []row
}

type row struct {
	Calls                                int
	Tool, Field, SourceTool, SourceField string
	Problem, Outcome                     string
}

type story struct {
	Time, Project, Headline, Outcome string
	Details                          []string
}

// WriteText writes the report for a terminal.
func (s *Summary) WriteText(w io.Writer) error {
	return text.Must(text.ParseFS(templates, "report.txt")).Execute(w, s.page())
}

// WriteHTML writes the report as one page that loads nothing else.
func (s *Summary) WriteHTML(w io.Writer) error {
	return html.Must(html.ParseFS(templates, "report.html")).Execute(w, s.page())
}

// WriteJSON writes the report for a program.
func (s *Summary) WriteJSON(w io.Writer) error { return sheet.WriteJSON(w, s) }

func (s *Summary) page() page {
	p := page{
		Path: terminal.Line(s.Log), Calls: s.Calls, Skipped: s.Skipped,
		Settling: config.FormatRules(slices.Values(s.Settling)), Silencing: config.FormatRules(slices.Values(s.Silencing)),
	}
	if !s.First.IsZero() {
		p.Period = s.First.Local().Format(timeLayout) + " to " + s.Last.Local().Format(timeLayout+" MST")
	}
	for _, g := range s.Groups {
		if g.Calls == 0 {
			continue
		}
		section := section{heading: g.heading, Calls: g.Calls, Outcome: g.outcome()}
		for _, seam := range g.Seams {
			section.Rows = append(section.Rows, newRow(seam))
		}
		p.Sections = append(p.Sections, section)
	}
	for _, e := range s.Events {
		p.Events = append(p.Events, story{e.Time.Local().Format(timeLayout), terminal.Line(e.Project), e.Headline(), e.Outcome(), e.Details()})
	}
	return p
}

func newRow(s Seam) row {
	r := row{Calls: s.Calls, Tool: terminal.Line(s.Server + "__" + s.Tool), Field: terminal.Line(s.Field), Outcome: s.outcome()}
	switch {
	case s.Kind != "":
		r.Problem = telemetry.Finding{Kind: s.Kind, Dimension: s.Dimension, From: s.From, To: s.To}.Problem()
	case s.To != "":
		r.Problem = terminal.Line("takes " + plain.Convention(s.Dimension, s.To))
	}
	if from := s.Source; from.Server != "" {
		r.SourceTool, r.SourceField = terminal.Line(from.Server+"__"+from.Tool), terminal.Line(from.Field)
	}
	if s.Source.Column && s.From == "" {
		r.Problem += "; no rule can describe a query's column, but its name can, as in total_cents"
	}
	return r
}

// outcome says what came of the calls, such as "2 took the advice, then 2 worked".
func (t Tally) outcome() string {
	list := func(counts []int, words ...string) string {
		var parts []string
		for i, n := range counts {
			if n > 0 {
				parts = append(parts, fmt.Sprint(n, " ", words[i]))
			}
		}
		return strings.Join(parts, ", ")
	}
	responses := list([]int{t.TookAdvice, t.Changed, t.SentAgain}, "took the advice", "came back with another value", "came back unchanged")
	answers := list([]int{t.Worked, t.Failed}, "worked", "failed")
	if responses != "" && answers != "" {
		return responses + "; then " + answers
	}
	return responses + answers
}
