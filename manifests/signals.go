package manifests

import (
	"slices"
	"strings"
	"time"

	"bulla/internal/parse/decimal"
)

// signals are the paper's three, each 0 (silent), weak or strong.
type signals struct {
	name, schema, description int
	evidence                  []Evidence
}

const (
	weak   = 1
	strong = 3
)

func (s signals) total() int { return s.name + s.schema + s.description }

func (s signals) tier() Tier {
	fired := 0
	for _, strength := range []int{s.name, s.schema, s.description} {
		fired += min(strength, 1)
	}
	switch {
	case max(s.name, s.schema, s.description) < strong:
		return Unknown
	case fired > 1:
		return Declared
	}
	return Inferred
}

func (s *signals) raise(signal *int, strength int, e Evidence) {
	if strength > *signal {
		*signal = strength
		s.evidence = append(slices.DeleteFunc(s.evidence, func(have Evidence) bool { return have.Signal == e.Signal }), e)
	}
}

// weigh says how strongly the place is on dimension d.
func (p *place) weigh(d *dimension) signals {
	var s signals
	if !p.types.Has(d.types) || p.choosesWords() && slices.ContainsFunc(d.terms, (*term).Numeric) {
		return s
	}
	p.weighName(d, &s)
	p.weighDescription(d, &s)
	for _, format := range p.shape.Formats {
		if name, ok := d.spec.Formats[format]; ok && (name != "" || s.total() > 0) {
			s.raise(&s.schema, strong+2, Evidence{"schema", "the format is " + format})
		}
	}
	if d.Name() == dateFormat && p.shape.Patterns != nil && !p.shape.Matches("1") && !p.shape.Matches("any-thing-1") &&
		slices.ContainsFunc(d.terms, func(t *term) bool { return strings.Contains(t.spec.Sample, "T") && p.matches(t) }) {
		s.raise(&s.schema, strong+2, Evidence{"schema", "its pattern is that of a time"})
	}
	members := 0
	for _, member := range p.shape.Enum {
		if slices.Contains(d.spec.Members, strings.ToLower(member)) {
			members++
		}
	}
	if members >= 2 {
		s.raise(&s.schema, strong, Evidence{"schema", "its enum holds the usual members"})
	}
	if s.schema == 0 && p.lookalike(d) {
		return signals{}
	}
	return s
}

func (p *place) weighName(d *dimension, s *signals) {
	label := p.label(d)
	if label.never() || p.description.has(cueIdentifier) {
		return
	}
	if m, last := label.head(d); m.Meaning.dimension != nil {
		strength := weak
		if last && m.Meaning.role == isName {
			strength = strong
		}
		s.raise(&s.name, strength, Evidence{"name", "it is named " + label.quote(m)})
	}
	for _, m := range label.live(d, "") {
		if r := m.Meaning.role; d.Name() != timezone && (r == says || r == implies || r == symbol && s.name > 0 && !d.spec.Labelled) {
			s.raise(&s.name, max(s.name, strong), Evidence{"name", "its name holds " + label.quote(m.match)})
		}
	}
}

// never reports whether a name ends as those of ids, counts and labels do.
func (s *passage) never() bool {
	at := s.ending(cueNever)
	return at >= 0 && !slices.ContainsFunc(s.found, func(m match) bool {
		return (m.Meaning.role == isName || m.Meaning.role == says) && m.End == len(s.tokens) && m.Start < at
	})
}

// opening is how far into a description a stated convention is taken to be about the field
// when nothing else puts it on that dimension.
const opening = 16

func (p *place) weighDescription(d *dimension, s *signals) {
	text, never := p.description, p.name.never() || p.description.has(cueIdentifier)
	for _, m := range text.found {
		switch r := m.Meaning.role; {
		case never || m.Meaning.dimension != d || text.denied(m.Start, m.End):
		case r == isKeyword:
			s.raise(&s.description, strong, Evidence{"description", "it says " + text.quote(m)})
		case r == isWord || r == isName && m.Start < 4:
			s.raise(&s.description, weak, Evidence{"description", "it says " + text.quote(m)})
		}
	}
	for _, example := range text.examples {
		if !never && d.Name() == dateFormat && len(example) >= len(time.DateOnly) && !decimal.Is(example) && d.shownBy(example, true) != nil {
			s.raise(&s.description, weak, Evidence{"description", "it gives the example " + example})
		}
	}
	about := min(s.description, 1)
	for _, m := range text.live(d, "") {
		if r := m.Meaning.role; (r == says || r == implies && !never) && (m.Start < 3 || m.Start < opening && text.introduced(m) || about+s.name > 0) {
			strength := strong + min(m.End-m.Start-1, 1) + about
			if d.spec.Facet {
				strength = strong - rank(d.Name() == timezone) // it yields to any other dimension
			}
			s.raise(&s.description, strength, Evidence{"description", "it says " + text.quote(m.match)})
		}
	}
	if never || s.description >= strong || d.spec.Facet {
		return
	}
	if !text.worked(d, "").empty() {
		s.raise(&s.description, strong, Evidence{"description", "it gives a worked example"})
	}
	for _, c := range p.context {
		for _, m := range c.live(d, "") {
			// "Relative to the root" says little, but "paths relative to the root" says all.
			if r := m.Meaning.role; (r == says || r == implies || r == unit && c.namesOrGeneral(d, m.Start-1)) && c.attaches(m, p.name.stem()) && !c.otherSide(m.Start, p.result) {
				s.raise(&s.description, strong+min(m.End-m.Start-1, 1), Evidence{c.signal, "it says " + c.quote(m.match) + " of this field"})
			}
		}
	}
}

func rank(b bool) int {
	if b {
		return 1
	}
	return 0
}

// lookalike reports whether the field only resembles one on d. A number with a stated unit is no such thing.
func (p *place) lookalike(d *dimension) bool {
	looks := func(s *passage) bool {
		return slices.ContainsFunc(s.found, func(m match) bool {
			// Once a clause has given the convention, later ones may speak of anything.
			settled := func(said mention) bool {
				return said.Meaning.role != unit && s.tokens[said.Start].Clause < s.tokens[m.Start].Clause
			}
			return m.Meaning.dimension == d && m.Meaning.role == isLookalike && !s.denied(m.Start, m.End) && !slices.ContainsFunc(s.live(d, ""), settled)
		})
	}
	hasUnit := func(s *passage) bool {
		return slices.ContainsFunc(s.live(d, ""), func(m mention) bool {
			// "GPS epoch" explains "epoch seconds" away.
			return m.Meaning.role == says && m.Meaning.term.Numeric() && !slices.ContainsFunc(s.between(m.Start-1, m.Start), func(before match) bool {
				return before.Meaning.role == isLookalike && before.Meaning.dimension == d && before.End > m.Start
			})
		})
	}
	// "Minutes of arc" and "arcminutes" explain the unit in width_minutes away.
	explained := slices.ContainsFunc(p.description.found, func(m match) bool {
		return m.Meaning.dimension == d && m.Meaning.role == isLookalike &&
			slices.ContainsFunc(p.name.live(d, ""), func(unit mention) bool {
				return p.description.spells(p.name.tokens[unit.Start:unit.End], m.Start, m.End) ||
					strings.HasSuffix(p.description.tokens[m.Start].Text, p.name.tokens[unit.Start].Text) && !isSymbol(unit)
			})
	})
	return (looks(p.name) || looks(p.description)) && (explained || !hasUnit(p.name)) && !hasUnit(p.description)
}

// touches reports whether any signal could put the place on d. It spares most dimensions the weighing.
func (p *place) touches(d *dimension) bool {
	has := func(s *passage) bool { return slices.Contains(s.dimensions, d) }
	return has(p.name) || has(p.description) || has(p.parent) || slices.ContainsFunc(p.context, func(c context) bool { return has(c.passage) }) ||
		p.shape.Formats != nil && d.spec.Formats != nil || p.shape.Enum != nil && d.spec.Members != nil || d.Name() == dateFormat
}

// choose returns the dimension that the place is most likely on, or nil.
func (p *place) choose(dimensions []*dimension) (best *dimension, found signals) {
	top := 0
	for _, d := range dimensions {
		if !p.touches(d) {
			continue
		}
		s := p.weigh(d)
		score := 2 * s.total()
		if score == 0 {
			continue
		}
		st := p.state(d)
		if len(st.terms) == 1 && st.terms[0].spec.Apart {
			continue
		}
		if st.empty() && s.name == strong && !p.stateByExample(d, st).empty() {
			score++
		}
		if !st.empty() {
			// length_m is in meters, though a length may be a time.
			head, last := p.name.head(d)
			score += 1 + rank(last && head.Meaning.role == isName && slices.ContainsFunc(p.name.live(d, ""), isSymbol))
			if s.tier() == Unknown && s.name > 0 { // a vague name and a stated convention are two signals
				s.schema, score = strong, score+2
			}
		}
		if score > top || score == top && s.name > 0 && found.name == 0 && s.tier() == Unknown {
			best, found, top = d, s, score
		}
	}
	return best, found
}
