package memory

import (
	"hash/maphash"
	"time"

	"bulla/internal/parse/decimal"
	"bulla/internal/parse/jsontree"
	"bulla/internal/parse/results"
)

// sightings are the latest places where one text was seen, oldest first.
type sightings struct {
	places []Value
	server string // the one that gave them all, or ""
}

// trim forgets what has expired or no longer fits. The newest result always fits.
func (m *Memory) trim(now time.Time) {
	for len(m.results) > 0 {
		oldest := m.results[0]
		full := len(m.results) > maxResults || m.bytes > maxBytes || m.values > maxValues
		if (!full || len(m.results) == 1) && now.Sub(oldest.at) < lifetime {
			return
		}
		for _, key := range oldest.keys {
			switch seen := m.index[key]; {
			case len(seen.places) == 0 || seen.places[0].Result != oldest: // crowded out already
			case len(seen.places) == 1:
				delete(m.index, key)
			default:
				seen.places[0], seen.places = Value{}, seen.places[1:]
				m.index[key] = seen
			}
		}
		m.results[0], m.results = nil, m.results[1:]
		m.bytes, m.values, m.unread = m.bytes-oldest.size, m.values-len(oldest.keys), min(m.unread, len(m.results))
	}
}

// read brings the index up to date.
func (m *Memory) read(now time.Time) {
	for m.trim(now); m.unread > 0; m.trim(now) {
		r := m.results[len(m.results)-m.unread]
		m.unread--
		r.Arguments, _ = new(jsontree.Tree).Parse(r.raw[:r.split]) // no node if there were none
		var own int
		r.Values, own = results.Read(r.raw[r.split:], maxValues)
		r.raw = nil
		for n := range r.Values.All() {
			if own--; n.Scalar() && len(r.keys) < maxValues {
				m.enter(Value{Result: r, Node: n, Embedded: own < 0})
			}
		}
		// Nodes that hold no value take room too.
		extra := max(r.Values.Len()-len(r.keys), 0) * 32
		m.values, m.bytes, r.size = m.values+len(r.keys), m.bytes+extra, r.size+extra
	}
}

func (m *Memory) enter(v Value) {
	put := func(text string, v Value) {
		key := m.key(text)
		seen := m.index[key]
		if len(seen.places) == 0 {
			seen.server = v.Tool.Server.Name
		} else if seen.server != v.Tool.Server.Name {
			seen.server = ""
		}
		if len(seen.places) == MaxPlaces {
			seen.places[0], seen.places = Value{}, seen.places[1:]
		}
		seen.places, v.keys = append(seen.places, v), append(v.keys, key)
		m.index[key] = seen
	}
	text := v.Node.Text()
	put(text, v)
	if v.Node.Kind() != jsontree.String {
		return
	}
	if first, second, ok := results.Pair(text); ok {
		put(first, Value{Result: v.Result, Node: v.Node, Part: 1, Embedded: v.Embedded})
		put(second, Value{Result: v.Result, Node: v.Node, Part: 2, Embedded: v.Embedded})
	} else if number, unit, ok := results.Quantity(text); ok {
		v.Unit = unit
		put(number, v)
	} else if clock, _, ok := results.WallClock(text); ok {
		put(WallClock(clock), v)
	} else if v.Node.Name() == "" {
		if number, unit, ok := results.SoleQuantity(text); ok {
			v.Unit = unit
			put(number, v)
		}
	}
}

// WallClock returns the text under which Find has the times that show this date and time, whatever their offsets.
func WallClock(local string) string { return local + "±" }

func (m *Memory) key(text string) uint64 { return maphash.String(m.seed, decimal.Canonical(text)) }
