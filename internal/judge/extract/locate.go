package extract

import (
	"slices"

	"bulla/internal/judge/claim"
	"bulla/internal/judge/pack"
)

// Tier is the confidence that a field lies on its dimension.
type Tier uint8

// The tiers.
const (
	Nowhere  Tier = iota
	Unknown       // weak signals only
	Inferred      // one strong signal
	Declared      // two or more signals agree
)

// The strengths of a signal. A longer phrase, or a format, is stronger still.
const (
	weak   = 1
	strong = 3
)

// signal is one of the paper's three reasons to put a field on a dimension.
type signal struct {
	strength int
	claim.Evidence
}

func (s *signal) raise(strength int, source, detail string) {
	if strength > s.strength {
		*s = signal{strength, claim.Evidence{Signal: source, Detail: detail}}
	}
}

type signals struct{ name, description, schema signal }

func (s signals) all() []signal {
	return slices.DeleteFunc([]signal{s.name, s.description, s.schema}, func(each signal) bool { return each.strength == 0 })
}

func (s signals) total() int { return s.name.strength + s.description.strength + s.schema.strength }

func (s signals) tier() Tier {
	switch {
	case max(s.name.strength, s.description.strength, s.schema.strength) < strong:
		return Unknown
	case len(s.all()) > 1:
		return Declared
	}
	return Inferred
}

func (s signals) evidence() (all []claim.Evidence) {
	for _, each := range s.all() {
		if each.Signal != "" {
			all = append(all, each.Evidence)
		}
	}
	return all
}

// locate returns the dimension that the place is most likely on, or nil.
func (p *place) locate() (best *pack.Dimension, found signals) {
	top := 0
	for _, d := range p.pack.Dimensions {
		s, score := p.score(d)
		// Between weak signals, a name says more.
		byName := s.tier() == Unknown && s.name.strength > 0 && found.name.strength == 0
		if score > top || score == top && byName {
			best, found, top = d, s, score
		}
	}
	if dates := p.pack.Dimension(pack.Dates); best.Is(pack.Zones) && found.name.strength == 0 && dates != nil {
		return dates, found // it is in a zone, and does not name one
	}
	return best, found
}

// score adds to the signals of d a little for a convention of d that the field states.
func (p *place) score(d *pack.Dimension) (signals, int) {
	s := p.signals(d)
	score := 2 * s.total()
	if score == 0 {
		return s, 0
	}
	b := claim.Weigh(p.extract(saying, d, d))
	switch {
	case b.Grade == claim.None:
		return s, score + count(s.name.strength == strong && claim.Weigh(p.extract(showing, d, d)).Grade > claim.None)
	case len(b.Conventions) == 1 && d.Term(b.Name()).Spec.Apart && (b.Grade > claim.Hinted || !b.RestsOn("tool")):
		return signals{}, 0
	}
	// length_m is in meters, though a length may be a time.
	m, last := head(p.name, d)
	score += 1 + count(last && m.Meaning.Role == pack.IsName && slices.ContainsFunc(p.name.Stated(d), isSymbol))
	if s.tier() == Unknown && s.name.strength > 0 { // a vague name and a stated convention are two signals
		s.schema.strength, score = strong, score+2
	}
	return s, score
}

func isSymbol(m pack.Mention) bool { return m.Meaning.Role == pack.Symbol }
