package telemetry

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"time"

	"bulla/manifests"
	"bulla/session"
)

// History is a log, with each call joined to what came of it.
type History struct {
	First, Last time.Time
	Calls       int
	Skipped     int      // lines that are no events
	Entries     []*Entry // oldest first
}

// Entry is a call that was not safe, a failure that was reviewed, or a lesson.
type Entry struct {
	Time     time.Time `json:"time"`
	Project  string    `json:"project,omitempty"` // the client's folder
	Server   string    `json:"server"`
	Tool     string    `json:"tool"`
	Action   Action    `json:"action"`
	Findings []Finding `json:"findings"`
	Lesson   *Lesson   `json:"lesson,omitzero"`
	Response Response  `json:"response,omitempty"` // to a hold
	Answer   Answer    `json:"answer,omitempty"`   // to the call; after a hold, to the response

	followsHold bool
}

// ReadHistory reads the events of the log at path that are not before since.
func ReadHistory(path string, since time.Time) (*History, error) {
	type callID struct {
		run string
		n   uint64
	}
	h, events := new(History), 0
	entries := map[callID]*Entry{}
	responses := map[callID]*Entry{} // the hold that each call responds to
	var err error
	h.Skipped, err = Read(path, func(e Event) {
		if events++; e.Time.Before(since) {
			return
		}
		h.span(e.Time)
		id := callID{e.Run, e.Call}
		switch e.Event {
		case eventCall:
			h.Calls++
			if held := entries[callID{e.Run, e.Follows}]; held != nil && e.Response != "" {
				held.Response, held.Answer, responses[id] = e.Response, "", held
			}
		case eventVerdict:
			if e.Action != Asked {
				entries[id] = h.add(e, e.Action)
				entries[id].followsHold = responses[id] != nil
			}
		case eventLesson:
			if e.Lesson != nil {
				h.add(e, Learned)
			}
		case eventAnswer:
			for _, entry := range []*Entry{entries[id], responses[id]} {
				if entry != nil {
					entry.Answer = e.Answer
				}
			}
		}
	})
	if err != nil {
		return nil, err
	}
	// One bad line may be a torn one.
	if events == 0 && h.Skipped > 1 {
		return nil, fmt.Errorf("%s is not a bulla log: none of its %d lines is an event", path, h.Skipped)
	}
	// Each process writes in batches of its own.
	slices.SortStableFunc(h.Entries, func(a, b *Entry) int { return a.Time.Compare(b.Time) })
	return h, nil
}

func (h *History) span(t time.Time) {
	if h.First.IsZero() || t.Before(h.First) {
		h.First = t
	}
	if t.After(h.Last) {
		h.Last = t
	}
}

func (h *History) add(e Event, action Action) *Entry {
	for i := range e.Findings {
		e.Findings[i].dropRulesOnColumns()
	}
	entry := &Entry{Time: e.Time, Project: e.Project, Server: e.Server, Tool: e.Tool, Action: action, Findings: e.Findings, Lesson: e.Lesson}
	h.Entries = append(h.Entries, entry)
	return entry
}

// dropRulesOnColumns goes by the tool's name as well, since the first release did not mark columns.
func (f *Finding) dropRulesOnColumns() {
	if f.Source.Column = f.Source.Column || namesQueryTool(f.Source.Tool); f.Source.Column {
		f.Rules = slices.DeleteFunc(f.Rules, func(r manifests.Rule) bool { return r.Result != "" })
	}
}

// Recent returns the last n entries that are worth a person's time, oldest first. Left out are the
// doubts that bulla said nothing of, and the resent calls that their holds tell of.
func (h *History) Recent(n int) []*Entry {
	return last(slices.DeleteFunc(slices.Clone(h.Entries), func(e *Entry) bool {
		if e.Action == Forwarded {
			return !slices.ContainsFunc(e.Findings, Finding.Wrong)
		}
		return e.Action == Resent && e.followsHold
	}), n)
}

// Recent returns the last n things that bulla did, from the log at path. A log that does not exist
// has none.
func Recent(path string, n int) ([]*Entry, error) {
	h, err := ReadHistory(path, time.Time{})
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	return h.Recent(n), nil
}

// Wrong reports whether the value is surely or probably not what the agent meant.
func (f Finding) Wrong() bool { return f.Kind != session.Undisclosed && f.Kind != session.Invalid }
