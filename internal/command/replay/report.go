package replay

import (
	"bytes"
	"slices"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"bulla/internal/output/terminal"
	"bulla/internal/parse/results"
	"bulla/metatools"
)

const (
	formatVersion = 1
	// maxKept bounds each text of an example, since a call may carry a whole file.
	maxKept = 4096
	// allSources is the key of the counts over every source.
	allSources = "all"
)

// Action is what bulla would have done with a call. Of those that fit, it is the first.
type Action string

// The actions.
const (
	Rejected  Action = "rejected"  // refused as a protocol error, as for a tool that no server has
	Held      Action = "held"      // answered in the server's place
	Recovered Action = "recovered" // it failed, and bulla's correction is the one that later worked
	Retried   Action = "retried"   // corrected after the server's error, and sent again
	Mended    Action = "mended"    // corrected before it was sent
	Noted     Action = "noted"     // sent unchanged, with a note on its result or error
)

// Label is how a call went when it was recorded.
type Label string

// The labels.
const (
	Right   Label = "right" // the server took it
	Failed  Label = "failed"
	Unknown Label = "unknown"
)

// Report is what a replay found, in the shape of its JSON.
type Report struct {
	Version       int                          `json:"version"`
	Mode          metatools.Mode               `json:"mode"`
	Files         int                          `json:"n_files"`
	Conversations int                          `json:"n_conversations"` // that call an MCP server, and episodes
	Total         Counts                       `json:"total"`
	Counts        map[string]map[Label]*Counts `json:"counts"` // by source
	Skipped       Skipped                      `json:"skipped"`
	Warnings      []string                     `json:"warnings"`
	Examples      []*Example                   `json:"examples"` // every call that has an Action
}

// Counts says what became of some calls.
type Counts struct {
	Calls     int `json:"calls"`
	Mended    int `json:"mended"`
	Held      int `json:"held"`
	Noted     int `json:"noted"`
	Rejected  int `json:"rejected"`
	Recovered int `json:"recovered"`
	Retried   int `json:"retried"`
	Changed   int `json:"changed"` // the server got other arguments, whatever the action
}

// Skipped is what could not be replayed.
type Skipped struct {
	Lines   int              `json:"lines"`
	Copies  int              `json:"copied_calls"` // that an earlier file has too
	Files   []SkippedFile    `json:"files"`
	Servers []*SkippedServer `json:"servers"`
}

// SkippedFile is one that could not be read to its end.
type SkippedFile struct {
	File  string `json:"file"`
	Cause string `json:"cause"`
}

// SkippedServer counts the calls to a server that could not be judged for one cause.
type SkippedServer struct {
	Server string `json:"server"`
	Calls  int    `json:"calls"`
	Cause  string `json:"cause"`
}

// Example is one call.
type Example struct {
	Source  string    `json:"source"`
	Episode string    `json:"episode,omitempty"`
	Index   *int      `json:"index,omitzero"` // among the episode's calls, from 0
	File    string    `json:"file,omitempty"`
	Time    time.Time `json:"time,omitzero"`
	Project string    `json:"project,omitempty"`

	Server    string         `json:"server"`
	Tool      string         `json:"tool"`
	Label     Label          `json:"label"`
	Error     string         `json:"error,omitempty"` // as it was recorded
	Action    Action         `json:"action"`
	Sent      jsontext.Value `json:"sent,omitzero"`
	Forwarded jsontext.Value `json:"forwarded,omitzero"`
	Said      string         `json:"said"` // to the agent
}

func newReport(mode metatools.Mode) *Report {
	return &Report{Version: formatVersion, Mode: mode, Counts: map[string]map[Label]*Counts{}}
}

func (r *Report) add(e *Example) {
	r.Total.add(e)
	for _, source := range slices.Compact([]string{e.Source, allSources}) {
		if r.Counts[source] == nil {
			r.Counts[source] = map[Label]*Counts{}
		}
		if r.Counts[source][e.Label] == nil {
			r.Counts[source][e.Label] = new(Counts)
		}
		r.Counts[source][e.Label].add(e)
	}
	if e.Action != "" {
		e.Sent, e.Forwarded, e.Said = clipJSON(e.Sent), clipJSON(e.Forwarded), clip(e.Said)
		r.Examples = append(r.Examples, e)
	}
}

func (c *Counts) add(e *Example) {
	if c.Calls++; e.Forwarded != nil {
		c.Changed++
	}
	if n := c.of(e.Action); n != nil {
		*n++
	}
}

func (c *Counts) of(action Action) *int {
	return map[Action]*int{Mended: &c.Mended, Held: &c.Held, Noted: &c.Noted, Rejected: &c.Rejected, Recovered: &c.Recovered, Retried: &c.Retried}[action]
}

func (r *Report) skip(server, cause string) {
	i := slices.IndexFunc(r.Skipped.Servers, func(s *SkippedServer) bool { return s.Server == server && s.Cause == cause })
	if i < 0 {
		i, r.Skipped.Servers = len(r.Skipped.Servers), append(r.Skipped.Servers, &SkippedServer{Server: server, Cause: cause})
	}
	r.Skipped.Servers[i].Calls++
}

func (r *Report) warn(text string) {
	if !slices.Contains(r.Warnings, text) {
		r.Warnings = append(r.Warnings, text)
	}
}

// setError keeps the text of a recorded result if it is a failure, and reports whether it is.
func (e *Example) setError(result jsontext.Value) bool {
	if !results.Failed(result) {
		return false
	}
	e.Error = clip(textOf(result))
	return true
}

// replace changes a text wherever the example quotes it.
func (e *Example) replace(old, text string) {
	e.Said, e.Error = strings.ReplaceAll(e.Said, old, text), strings.ReplaceAll(e.Error, old, text)
	e.Sent, e.Forwarded = bytes.ReplaceAll(e.Sent, []byte(old), []byte(text)), bytes.ReplaceAll(e.Forwarded, []byte(old), []byte(text))
}

func clip(text string) string { return strings.Clone(terminal.Clip(text, maxKept)) }

// clipJSON returns a value as it is, or if it is long, the start of its JSON as a string.
func clipJSON(value jsontext.Value) jsontext.Value {
	if len(value) <= maxKept && value.IsValid(jsontext.AllowInvalidUTF8(true)) {
		return value
	}
	if len(value) == 0 {
		return nil
	}
	text, _ := json.Marshal(clip(string(value)), lenient) // any string can be written
	return text
}
