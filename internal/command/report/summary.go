// Package report tells from a telemetry log what bulla did, and what came of it.
package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"time"

	"bulla/internal/telemetry"
	"bulla/manifests"
	"bulla/session"
)

// formatVersion is that of the JSON.
const formatVersion = 1

// Summary is a log, added up.
type Summary struct {
	Version int       `json:"version"`
	Log     string    `json:"log"`
	First   time.Time `json:"from,omitzero"`
	Last    time.Time `json:"to,omitzero"`
	Calls   int       `json:"calls"`
	Skipped int       `json:"skipped_lines"`
	Groups  []*Group  `json:"groups"`
	Events  []Event   `json:"events"` // oldest first
	// Settling would disclose conventions, and Silencing would stop holds that the agent overruled.
	Settling  []manifests.Rule `json:"rules_to_settle"`
	Silencing []manifests.Rule `json:"rules_to_ignore"`
}

// Event is an entry of the log, with its story in words.
type Event struct {
	*telemetry.Entry
	Text string `json:"text"`
}

// Group is the calls with which bulla did one kind of thing.
type Group struct {
	Name string `json:"name"`
	Tally
	Seams []Seam `json:"seams"` // the busiest first

	heading
	seams map[place]*Tally
}

// Tally counts calls, and what came of them as far as the log tells.
type Tally struct {
	Calls      int `json:"calls"`
	Worked     int `json:"worked"`
	Failed     int `json:"failed"`
	TookAdvice int `json:"took_advice,omitzero"`
	Changed    int `json:"changed,omitzero"`
	SentAgain  int `json:"sent_again,omitzero"`
}

// Seam is an argument, the way in which it was wrong or in doubt, and how often.
type Seam struct {
	place
	Tally
}

type place struct {
	Server    string           `json:"server"`
	Tool      string           `json:"tool"`
	Field     string           `json:"field"`
	Kind      session.Kind     `json:"kind,omitempty"`
	Dimension string           `json:"dimension,omitempty"`
	From      string           `json:"from,omitempty"`
	To        string           `json:"to,omitempty"`
	Source    telemetry.Source `json:"source,omitzero"`
}

// Read adds up the events of the log at path that are not before since. It lists the most recent.
func Read(path string, since time.Time, most int) (*Summary, error) {
	h, err := telemetry.ReadHistory(path, since)
	if err != nil {
		return nil, err
	}
	s := &Summary{Version: formatVersion, Log: path, First: h.First, Last: h.Last, Calls: h.Calls, Skipped: h.Skipped}
	for _, heading := range headings {
		s.Groups = append(s.Groups, &Group{Name: heading.ID, heading: heading, seams: map[place]*Tally{}})
	}
	for _, e := range h.Entries {
		s.add(e)
	}
	for _, g := range s.Groups {
		g.Seams = busiestFirst(g.seams)
	}
	for _, e := range h.Recent(most) {
		s.Events = append(s.Events, Event{e, e.String()})
	}
	s.Settling, s.Silencing = settling(h.Entries), silencing(h.Entries)
	return s, nil
}

// add counts a call once in each group and on each seam, however many array items were on it.
func (s *Summary) add(e *telemetry.Entry) {
	findings := e.Findings
	switch {
	case e.Lesson != nil:
		findings = []telemetry.Finding{{Field: e.Lesson.Field, Dimension: e.Lesson.Dimension, To: e.Lesson.Convention}}
	case len(findings) == 0:
		findings = []telemetry.Finding{{}}
	}
	counted := map[*Tally]bool{}
	for _, f := range findings {
		if f.Kind == session.Invalid {
			f.Dimension, f.From, f.To = "", "", "" // which keyword of the schema it broke makes no other seam
		}
		g, at := s.Groups[groupOf(f, e)], place{e.Server, e.Tool, f.Field, f.Kind, f.Dimension, f.From, f.To, f.Source}
		if g.seams[at] == nil {
			g.seams[at] = new(Tally)
		}
		counted[&g.Tally], counted[g.seams[at]] = true, true
	}
	for tally := range counted {
		tally.add(e)
	}
}

func (t *Tally) add(e *telemetry.Entry) {
	t.Calls++
	switch e.Answer {
	case telemetry.Worked:
		t.Worked++
	case telemetry.Failed:
		t.Failed++
	}
	switch e.Response {
	case telemetry.TookAdvice:
		t.TookAdvice++
	case telemetry.Changed:
		t.Changed++
	case telemetry.SentAgain:
		t.SentAgain++
	}
}

var groupByAction = map[telemetry.Action]group{
	telemetry.Mended: mended, telemetry.Held: held, telemetry.Resent: resent, telemetry.Noted: doubted,
	telemetry.Retried: retried, telemetry.Explained: explained, telemetry.Learned: learned,
}

func groupOf(f telemetry.Finding, e *telemetry.Entry) group {
	g, acted := groupByAction[e.Action]
	switch {
	case g == retried || g == explained:
		return g
	// A lesser finding is the cause of a hold only under --strict, when nothing is wrong beside it.
	case g == held && !slices.ContainsFunc(e.Findings, telemetry.Finding.Wrong):
		return held
	case f.Kind == session.Undisclosed:
		return undisclosed
	case f.Kind == session.Invalid:
		return invalid
	case acted:
		return g
	}
	return letThrough
}

// busiestFirst orders seams by their calls, and equal ones by name.
func busiestFirst(tallies map[place]*Tally) []Seam {
	var seams []Seam
	for _, at := range slices.SortedFunc(maps.Keys(tallies), byText) {
		seams = append(seams, Seam{at, *tallies[at]})
	}
	slices.SortStableFunc(seams, func(a, b Seam) int { return b.Calls - a.Calls })
	return seams
}

func byText[T any](a, b T) int { return cmp.Compare(fmt.Sprint(a), fmt.Sprint(b)) }
