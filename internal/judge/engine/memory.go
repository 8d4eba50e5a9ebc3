package engine

import (
	"hash/maphash"
	"iter"
	"slices"
	"strings"
	"time"

	"bulla/internal/parse/decimal"
	"bulla/internal/parse/jsontree"
	"bulla/internal/parse/results"
	"bulla/manifests"
)

// The limits of the memory. Past any of them the oldest results are forgotten.
const (
	maxResults     = 2048
	maxBytes       = 8 << 20
	maxValues      = 50_000
	maxResultBytes = 4 << 20 // a larger result is not remembered
	maxPlaces      = 256     // for one text
	smallResult    = 8 << 10
	lifetime       = time.Hour
)

// memory holds recent results, and finds their values by content.
//
// Taking a result in costs one copy. It is read when the session has been idle for a moment, or
// when a verdict needs it, whichever comes first. While verdicts keep needing the index, small
// results are read at once, as the client is still busy with them.
type memory struct {
	results []*result // oldest first
	unread  int       // how many at the end are not yet in the index
	source  string    // the server of all of those, or "" if they have several
	index   map[uint64]sightings
	seed    maphash.Seed
	asked   bool // a verdict has needed the index since the last result came

	bytes, values int
	calls         uint64
}

// result is one remembered call.
type result struct {
	server string
	tool   *manifests.Tool
	call   uint64
	at     time.Time
	size   int

	raw       []byte // the arguments and then the result, until they are read
	split     int
	arguments jsontree.Node
	values    *jsontree.Tree
	keys      []uint64
}

// sightings are the latest places where one text was seen, oldest first.
type sightings struct {
	places []value
	server string // the one that gave them all, or ""
}

// value is one place where a text was seen.
type value struct {
	*result
	node jsontree.Node
	unit string // written beside the number, as in "68 °F"
	part int8   // 1 or 2 for the numbers of a pair written as one string

	embedded bool // it is in JSON within a string, which the tool only passes on
}

func newMemory() *memory {
	return &memory{index: map[uint64]sightings{}, seed: maphash.MakeSeed()}
}

func (m *memory) add(server string, tool *manifests.Tool, arguments, outcome []byte, now time.Time) {
	m.calls++
	if len(arguments) > maxResultBytes/16 {
		arguments = nil // they serve only to tie records together
	}
	if len(outcome) > maxResultBytes {
		return
	}
	r := &result{server: server, tool: tool, call: m.calls, at: now, raw: slices.Concat(arguments, outcome), split: len(arguments)}
	r.size = len(r.raw)
	if m.unread == 0 {
		m.source = server
	} else if m.source != server {
		m.source = ""
	}
	m.results, m.unread, m.bytes = append(m.results, r), m.unread+1, m.bytes+r.size
	m.trim(now)
	if m.asked && r.size < smallResult {
		m.read(now)
	}
	m.asked = false
}

// trim forgets what has expired or no longer fits. The newest result always fits.
func (m *memory) trim(now time.Time) {
	for len(m.results) > 0 {
		oldest := m.results[0]
		full := len(m.results) > maxResults || m.bytes > maxBytes || m.values > maxValues
		if (!full || len(m.results) == 1) && now.Sub(oldest.at) < lifetime {
			return
		}
		for _, key := range oldest.keys {
			switch seen := m.index[key]; {
			case len(seen.places) == 0 || seen.places[0].result != oldest: // crowded out already
			case len(seen.places) == 1:
				delete(m.index, key)
			default:
				seen.places[0], seen.places = value{}, seen.places[1:]
				m.index[key] = seen
			}
		}
		m.results[0], m.results = nil, m.results[1:]
		m.bytes, m.values, m.unread = m.bytes-oldest.size, m.values-len(oldest.keys), min(m.unread, len(m.results))
	}
}

// read brings the index up to date.
func (m *memory) read(now time.Time) {
	for m.trim(now); m.unread > 0; m.trim(now) {
		r := m.results[len(m.results)-m.unread]
		m.unread--
		r.arguments, _ = new(jsontree.Tree).Parse(r.raw[:r.split]) // no node if there were none
		var own int
		r.values, own = results.Read(r.raw[r.split:], maxValues)
		r.raw = nil
		for n := range r.values.All() {
			if own--; n.Scalar() && len(r.keys) < maxValues {
				m.enter(value{result: r, node: n, embedded: own < 0})
			}
		}
		// Nodes that hold no value take room too.
		extra := max(r.values.Len()-len(r.keys), 0) * 32
		m.values, m.bytes, r.size = m.values+len(r.keys), m.bytes+extra, r.size+extra
	}
}

func (m *memory) enter(v value) {
	put := func(text string, v value) {
		key := m.key(text)
		seen := m.index[key]
		if len(seen.places) == 0 {
			seen.server = v.server
		} else if seen.server != v.server {
			seen.server = ""
		}
		if len(seen.places) == maxPlaces {
			seen.places[0], seen.places = value{}, seen.places[1:]
		}
		seen.places, v.keys = append(seen.places, v), append(v.keys, key)
		m.index[key] = seen
	}
	text := v.node.Text()
	put(text, v)
	if v.node.Kind() != jsontree.String {
		return
	}
	if first, second, ok := splitPair(text); ok {
		put(first, value{result: v.result, node: v.node, part: 1, embedded: v.embedded})
		put(second, value{result: v.result, node: v.node, part: 2, embedded: v.embedded})
	} else if number, unit, ok := results.Quantity(text); ok {
		v.unit = unit
		put(number, v)
	}
}

func (m *memory) key(text string) uint64 { return maphash.String(m.seed, decimal.Canonical(text)) }

// find returns the places where text was seen, oldest first.
func (m *memory) find(text string, now time.Time) []value {
	m.asked = true
	m.read(now)
	return m.index[m.key(text)].places
}

// elsewhere reports whether text may have come from another server than this one.
// It reads nothing while only this server has been answering.
func (m *memory) elsewhere(text, server string, now time.Time) bool {
	if m.source != server {
		m.asked = true
		m.read(now)
	}
	seen, ok := m.index[m.key(text)]
	return ok && seen.server != server
}

// recent yields the results, newest first.
func (m *memory) recent(now time.Time) iter.Seq2[int, *result] {
	m.read(now)
	return slices.Backward(m.results)
}

// splitPair reads two numbers with fractions, written as "59.91, 10.74" or in brackets.
func splitPair(text string) (first, second string, ok bool) {
	if len(text) > 80 {
		return "", "", false
	}
	first, second, _ = strings.Cut(strings.Trim(text, "[]() "), ",")
	first, second = strings.TrimSpace(first), strings.TrimSpace(second)
	return first, second, decimal.Is(first) && decimal.Is(second) && strings.Contains(first, ".")
}
