// Package memory holds the recent results of tool calls, and finds their values by content.
// Nothing in it is ever written to a disk.
package memory

import (
	"hash/maphash"
	"slices"
	"sync"
	"time"

	"bulla/internal/judge/extract"
	"bulla/internal/parse/jsontree"
)

// The limits of the memory. Past any of them the oldest results are forgotten.
const (
	maxResults     = 2048
	maxBytes       = 8 << 20
	maxValues      = 50_000
	maxResultBytes = 4 << 20 // a larger result is not remembered
	lifetime       = time.Hour
	// MaxPlaces is how many sightings of one text are kept.
	MaxPlaces = 256
)

const (
	smallResult = 8 << 10
	idle        = 200 * time.Millisecond // after a result, before it is read unasked
)

// Memory is safe for concurrent use, and keeps none of the bytes that it is given.
//
// Taking a result in costs one copy. It is read when there has been a quiet moment, or when a
// verdict needs it, whichever comes first. While verdicts keep needing the index, small results
// are read at once, as the client is still busy with them.
type Memory struct {
	now  func() time.Time
	seed maphash.Seed

	mu      sync.Mutex // guards all below
	results []*Result  // oldest first
	unread  int        // how many at the end are not yet in the index
	source  string     // the server of all of those, or "" if they have several
	index   map[uint64]sightings
	asked   bool // a verdict has needed the index since the last result came

	bytes, values int
	calls, tidied uint64 // how many had come, now and when tidy last looked
	tidying       *time.Timer
	tidyDue       bool // within idle
}

// Result is one remembered call. Its exported fields never change once the memory has given it out.
type Result struct {
	Tool      *extract.Tool
	Call      uint64 // counted from 1
	Arguments jsontree.Node
	Values    *jsontree.Tree

	at    time.Time
	size  int
	raw   []byte // the arguments and then the result, until they are read
	split int
	keys  []uint64
}

// Value is one place where a text was seen.
type Value struct {
	*Result
	Node     jsontree.Node
	Unit     string // written beside the number, as in "68 °F"
	Part     int8   // 1 or 2 for the numbers of a pair written as one string
	Embedded bool   // it is in JSON within a string, which the tool only passes on
}

// New returns an empty memory that tells the age of results by a clock.
func New(now func() time.Time) *Memory {
	return &Memory{now: now, seed: maphash.MakeSeed(), index: map[uint64]sightings{}}
}

// Add remembers a CallToolResult, with the arguments as the server got them.
func (m *Memory) Add(tool *extract.Tool, arguments, outcome []byte) {
	if len(arguments) > maxResultBytes/16 {
		arguments = nil // they serve only to tie records together
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.calls++; len(outcome) > maxResultBytes {
		return
	}
	r := &Result{Tool: tool, Call: m.calls, at: m.now(), raw: slices.Concat(arguments, outcome), split: len(arguments)}
	r.size = len(r.raw)
	if m.unread == 0 {
		m.source = tool.Server.Name
	} else if m.source != tool.Server.Name {
		m.source = ""
	}
	m.results, m.unread, m.bytes = append(m.results, r), m.unread+1, m.bytes+r.size
	m.trim(r.at)
	if m.asked && r.size < smallResult {
		m.read(r.at)
	}
	m.asked = false
	if m.tidying == nil {
		m.tidying = time.AfterFunc(idle, m.tidy)
	} else if !m.tidyDue {
		m.tidying.Reset(idle)
	}
	m.tidyDue = true
}

// tidy reads new results once none has come for a moment, and comes back to drop those that expire.
func (m *Memory) tidy() {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.tidied != m.calls {
		m.tidied = m.calls
		m.tidying.Reset(idle)
		return
	}
	m.tidyDue = false
	now := m.now()
	if m.read(now); len(m.results) > 0 {
		m.tidying.Reset(lifetime - now.Sub(m.results[0].at))
	}
}

// Calls counts the results that have been added.
func (m *Memory) Calls() uint64 {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.calls
}

// Find returns the places where a text, or the same number, was seen, oldest first.
func (m *Memory) Find(text string) []Value {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.asked = true
	m.read(m.now())
	return slices.Clone(m.index[m.key(text)].places)
}

// Elsewhere reports whether a text may have come from another server than this one.
// It reads nothing while only this server has been answering.
func (m *Memory) Elsewhere(text, server string) bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.source != server {
		m.asked = true
		m.read(m.now())
	}
	seen, ok := m.index[m.key(text)]
	return ok && seen.server != server
}

// Recent returns at most so many of the latest results, newest first.
func (m *Memory) Recent(most int) []*Result {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.read(m.now())
	latest := slices.Clone(m.results[max(len(m.results)-most, 0):])
	slices.Reverse(latest)
	return latest
}
