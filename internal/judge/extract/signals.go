package extract

import (
	"slices"
	"strings"
	"time"

	"bulla/internal/judge/pack"
	"bulla/internal/parse/decimal"
	"bulla/internal/parse/schema"
)

// How many words into a description a name, a convention, or one that is introduced as such, is taken to be the field's.
const (
	nameReach       = 4
	conventionReach = 3
	introducedReach = 16
)

// outcomeReach is how many words may part "stored" or "shown" from the convention that it leads to.
const outcomeReach = 5

// signals says how strongly the place is on d.
func (p *place) signals(d *pack.Dimension) (s signals) {
	if !p.types.Has(d.Types) || d.Counts && p.choosesWords() {
		return s
	}
	if !p.description.Has(pack.Identifier) {
		s.name = p.nameSignal(d)
	}
	s.description = p.descriptionSignal(d, s.name.strength > 0)
	s.schema = p.schemaSignal(d, s.total() > 0)
	if s.total() > 0 && s.schema.strength == 0 && p.lookalike(d) {
		return signals{}
	}
	return s
}

// choosesWords reports whether the field is an enum of words, which is no quantity whatever its name.
func (p *place) choosesWords() bool {
	return p.shape.Enum != nil && p.types&^schema.Null == schema.String && !strings.ContainsAny(strings.Join(p.shape.Enum, ""), "0123456789")
}

// measures reports whether a name may be that of a measurement, and does not end as those of ids, counts and labels do.
func measures(name *pack.Text) bool {
	at := name.Ending(pack.Never)
	return at < 0 || slices.ContainsFunc(name.Between(0, at), func(m pack.Match) bool {
		return m.End == len(name.Tokens) && (m.Meaning.Role == pack.IsName || m.Meaning.Role == pack.Says)
	})
}

func (p *place) nameSignal(d *pack.Dimension) (s signal) {
	label := p.label(d)
	if !label.Touches(d) || !measures(label) {
		return s
	}
	if m, last := head(label, d); m.Meaning.Dimension != nil {
		s.raise(max(weak, strong*count(last && m.Meaning.Role == pack.IsName)), "name", "it is named "+label.Quote(m.Start, m.End))
	}
	for _, m := range label.Stated(d) {
		namedSymbol := isSymbol(m) && s.strength > 0 && !d.Spec.Labelled
		if (statesDimension(m) || namedSymbol) && !d.Is(pack.Zones) {
			s.raise(strong, "name", "its name holds "+label.Quote(m.Start, m.End))
		}
	}
	return s
}

// statesDimension reports whether a mention shows its dimension, as "cents" does and "lowercase" does not.
func statesDimension(m pack.Mention) bool {
	return m.Meaning.Role == pack.Says || m.Meaning.Role == pack.Implies
}

func (p *place) descriptionSignal(d *pack.Dimension, named bool) (s signal) {
	text, measured := p.description, measures(p.name) && !p.description.Has(pack.Identifier)
	if measured {
		s = p.topicSignal(d)
	}
	topical := s.strength > 0
	for _, m := range p.offered(d) {
		counts := m.Meaning.Role == pack.Says || m.Meaning.Role == pack.Implies && measured
		early := m.Start < conventionReach || m.Start < introducedReach && introduced(text, m)
		if !counts || !early && !topical && !named {
			continue
		}
		strength := strong + count(m.End-m.Start > 1) + count(topical)
		if d.Spec.Facet {
			strength = strong - count(d.Is(pack.Zones)) // it yields to any other dimension
		}
		s.raise(strength, "description", "it says "+text.Quote(m.Start, m.End))
	}
	if !measured || d.Spec.Facet {
		return s
	}
	if slices.ContainsFunc(workedExamples(text, d, 0, len(text.Tokens)), func(w workedExample) bool { return w.explicit && w.term(d) != nil }) {
		s.raise(strong+2, "description", "it gives a worked example")
	}
	if s.strength < strong {
		p.raiseByContext(&s, d)
	}
	return s
}

// offered returns the description's mentions of d, less what the server makes of the value, and currencies that are examples.
func (p *place) offered(d *pack.Dimension) []pack.Mention {
	return slices.DeleteFunc(p.description.Stated(d), func(m pack.Mention) bool {
		return p.description.After(pack.Outcome, m.Start, outcomeReach) || m.Meaning.Role == pack.Implies && d.Counts && afterExample(p.description, m.Start)
	})
}

// topicSignal finds the dimension's own words in the description.
func (p *place) topicSignal(d *pack.Dimension) (s signal) {
	text := p.description
	for m := range text.Of(d, pack.IsKeyword, pack.IsWord, pack.IsName) {
		if text.Denies(m) || m.Meaning.Role == pack.IsName && m.Start >= nameReach {
			continue
		}
		s.raise(max(weak, strong*count(m.Meaning.Role == pack.IsKeyword)), "description", "it says "+text.Quote(m.Start, m.End))
	}
	if !d.Is(pack.Dates) {
		return s
	}
	for _, example := range examples(text) {
		if len(example) >= len(time.DateOnly) && !decimal.Is(example) && shownBy(d, example) != nil {
			s.raise(weak, "description", "it gives the example "+example)
		}
	}
	return s
}

// raiseByContext finds a convention that the text around the field gives it by name.
func (p *place) raiseByContext(s *signal, d *pack.Dimension) {
	for _, c := range p.context {
		for _, m := range c.Stated(d) {
			// "Relative to the root" says little, but "paths relative to the root" says all.
			shows := statesDimension(m) || m.Meaning.Role == pack.Unit && nameEndsAt(c.Text, d, m.Start, pack.IsName, pack.IsGeneral)
			if shows && attaches(c.Text, m, stem(p.name)) && !otherSide(c.Text, m.Start, p.result) {
				s.raise(strong+count(m.End-m.Start > 1), c.signal, "it says "+c.Quote(m.Start, m.End)+" of this field")
			}
		}
	}
}

func nameEndsAt(text *pack.Text, d *pack.Dimension, end int, roles ...pack.Role) bool {
	for m := range text.Of(d, roles...) {
		if m.End == end {
			return true
		}
	}
	return false
}

func (p *place) schemaSignal(d *pack.Dimension, suspected bool) (s signal) {
	for _, format := range p.shape.Formats {
		if name, ok := d.Spec.Formats[format]; ok && (name != "" || suspected) {
			s.raise(strong+2, "schema", "the format is "+format)
		}
	}
	isTime := func(t *pack.Term) bool { return strings.Contains(t.Spec.Sample, "T") }
	if d.Is(pack.Dates) && !p.shape.Matches("1") && slices.ContainsFunc(p.patterned(d), isTime) {
		s.raise(strong+2, "schema", "its pattern is that of a time")
	}
	usual := 0
	for _, member := range p.shape.Enum {
		usual += count(slices.Contains(d.Spec.Members, strings.ToLower(member)))
	}
	if usual >= 2 {
		s.raise(strong, "schema", "its enum holds the usual members")
	}
	return s
}

// lookalike reports whether the field only resembles one on d. A number with a stated unit is no such thing.
func (p *place) lookalike(d *pack.Dimension) bool {
	hasUnit := func(text *pack.Text) bool {
		return slices.ContainsFunc(text.Stated(d), func(m pack.Mention) bool { return m.Meaning.Role == pack.Says && m.Meaning.Term.Numeric() })
	}
	if hasUnit(p.description) {
		return false
	}
	if hasUnit(p.name) {
		return p.explainsAway(d)
	}
	return disguised(p.name, d) || disguised(p.description, d)
}

// disguised reports whether a text has a sign of something else, before any clause that gives a convention.
func disguised(text *pack.Text, d *pack.Dimension) bool {
	for m := range text.Of(d, pack.IsLookalike) {
		settles := func(said pack.Mention) bool {
			return said.Meaning.Role != pack.Unit && text.Tokens[said.Start].Clause < text.Tokens[m.Start].Clause
		}
		if !text.Denies(m) && !slices.ContainsFunc(text.Stated(d), settles) {
			return true
		}
	}
	return false
}

// explainsAway reports whether the description uses the name's unit in another sense, as "minutes of arc" does.
func (p *place) explainsAway(d *pack.Dimension) bool {
	for m := range p.description.Of(d, pack.IsLookalike) {
		words := joined(p.description.Tokens[m.Start:m.End])
		if slices.ContainsFunc(p.name.Stated(d), func(unit pack.Mention) bool { return strings.Contains(words, singular(p.name.Word(unit.Start))) }) {
			return true
		}
	}
	return false
}
