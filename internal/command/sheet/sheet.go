// Package sheet writes the findings of an audit or a diagnosis as text, HTML or SARIF. Any string
// in a Sheet may come from a server, and stays text in each of them.
package sheet

import (
	"embed"
	html "html/template"
	"io"
	"strconv"
	text "text/template"

	"bulla/internal/output/terminal"
)

// Sheet is a report, whatever its format.
type Sheet struct {
	Title    string
	Subject  string // what was examined
	Version  string // of bulla
	Sections []Section
	Lead     []Figure // what a person can act on
	Figures  []Figure // the fee
	Note     string   // how to read the figures
	Picture  Picture
}

// Figure is a headline number.
type Figure struct {
	Key   string // as in the JSON report
	Label string
	Value int
}

// Kind is a kind of finding. It is a rule in SARIF, and a colour on the page.
type Kind string

// The kinds.
const (
	Missing      Kind = "missing-server"
	FailedGate   Kind = "failed-gate"
	New          Kind = "new-since-baseline"
	Disagreement Kind = "disagreement"
	Holonomy     Kind = "holonomy"
	Undisclosed  Kind = "undisclosed"
	Homonym      Kind = "homonym"
	Advice       Kind = "advice" // what to do about the findings
	Agreement    Kind = "agreement"
)

// Section holds the findings of one kind, or a block to paste.
type Section struct {
	Kind     Kind
	Title    string
	Meaning  string
	None     string // said in place of the rest if there is nothing; if empty, the section is left out
	Findings []Finding
	Block    string
}

// Empty reports whether the section has nothing to show.
func (s Section) Empty() bool { return len(s.Findings) == 0 && s.Block == "" }

// Finding is one thing to look at, with a small table about it.
type Finding struct {
	Title string
	Rows  [][]string // of one length; only the last cell may be long
	Files []string   // where it comes from
}

//go:embed sheet.txt sheet.html
var templates embed.FS

// WriteText writes the sheet for a terminal.
func (s *Sheet) WriteText(w io.Writer) error {
	funcs := text.FuncMap{"line": terminal.Line, "text": terminal.Text, "wrap": wrap, "table": table}
	return text.Must(text.New("sheet.txt").Funcs(funcs).ParseFS(templates, "sheet.txt")).Execute(w, s)
}

// WriteHTML writes the sheet as one page that loads nothing else.
func (s *Sheet) WriteHTML(w io.Writer) error {
	funcs := html.FuncMap{"line": terminal.Line, "text": terminal.Text, "draw": draw}
	return html.Must(html.New("sheet.html").Funcs(funcs).ParseFS(templates, "sheet.html")).Execute(w, s)
}

// Score is a measure that only ranks things. It shows six digits, so that rounding errors do not.
type Score float64

func (s Score) String() string { return strconv.FormatFloat(float64(s), 'g', 6, 64) }

// MarshalJSON implements json.Marshaler.
func (s Score) MarshalJSON() ([]byte, error) { return []byte(s.String()), nil }
