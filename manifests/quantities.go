package manifests

import (
	"slices"

	"bulla/convention"
	"bulla/internal/parse/decimal"
	"bulla/internal/parse/phrase"
)

// quantifies reports whether tokens[from:to] could give a scale or a worked example, or lead to one in the next sentence.
func (s *passage) quantifies(from, to int) bool {
	return hasNumber(s.tokens[from:min(to+maxSubject, len(s.tokens))]) ||
		slices.ContainsFunc(s.between(from, to), func(m match) bool { return m.Meaning.cue == cueRising || m.Meaning.cue == cueFalling })
}

func hasNumber(tokens []phrase.Token) bool {
	return slices.ContainsFunc(tokens, func(t phrase.Token) bool { return t.Kind == phrase.Number })
}

// worked reads a worked example, such as "1999 = $19.99" or "5% is 0.05".
func (s *passage) worked(d *dimension, signal string) statement {
	var st statement
	for _, m := range s.mentions {
		if m.Meaning.dimension == d && m.standing == scaled && st.empty() {
			st = s.multiple(m, signal)
		}
		if m.Meaning.dimension != d || m.standing != counted {
			continue
		}
		count := s.count(m.match)
		first, last := min(count, m.Start), max(count, m.End-1)
		for _, bare := range []int{s.equated(first, -1), s.equated(last, 1)} {
			if bare >= 0 && st.empty() && !s.hasUnit(bare) {
				t := m.writtenAs(s.tokens[count].Text, decimal.Canonical(s.tokens[bare].Text))
				st.add(t, signal, s.quote(match{Start: min(bare, count, m.Start), End: max(bare+1, count+1, m.End)}))
			}
		}
	}
	return st
}

// multiple reads "dollars multiplied by 1,000,000" as the convention in which one dollar is that number.
func (s *passage) multiple(m mention, signal string) (st statement) {
	i := slices.IndexFunc(s.found, func(by match) bool { return by.Meaning.cue == cueScaled && by.Start == m.End })
	if i < 0 {
		return st
	}
	end := s.found[i].End
	if factor := s.tokens[end-1].Text; factor != "1" {
		st.add(m.writtenAs("1", factor), signal, s.quote(match{Start: m.Start, End: end}))
	}
	return st
}

// writtenAs returns the first convention in which so many of the mention's unit come to number, or nil.
func (m mention) writtenAs(many, number string) *term {
	for _, t := range m.Meaning.dimension.terms {
		if !t.Numeric() {
			continue
		}
		got, err := convention.Convert(many, convention.End{Convention: m.Meaning.term.Convention}, convention.End{Convention: t.Convention})
		if err == nil && got == number {
			return t
		}
	}
	return nil
}

// unwieldy reads the unit from a quantity such as "60000 milliseconds", which nobody writes unless the field
// counts so. "30 seconds" may be the friendlier form of any unit, and says nothing.
func (s *passage) unwieldy(d *dimension) statement {
	st := statement{implied: true}
	for _, m := range s.mentions {
		if m.Meaning.dimension == d && m.standing == counted && len(s.tokens[s.count(m.match)].Text) > 3 {
			st.add(m.Meaning.term, "description", s.quote(match{Start: m.Start - 1, End: m.End}))
		}
	}
	return st
}

// equated returns the number that a few words, going by step from at, equate it with, or -1.
func (s *passage) equated(at, step int) int {
	linked := false
	for next := at + step; next >= 0 && next < len(s.tokens) && (next-at)*step <= 5 && s.tokens[next].Sentence == s.tokens[at].Sentence; next += step {
		if s.tokens[next].Kind == phrase.Number && linked {
			return next
		}
		if s.tokens[next].Kind == phrase.Number || s.tokens[max(next, next-step)].Before == ',' {
			break
		}
		linked = linked || s.is(cueEquals, next)
	}
	return -1
}

func (s *passage) hasUnit(number int) bool {
	return slices.ContainsFunc(s.mentions, func(m mention) bool { return m.standing == counted && s.count(m.match) == number })
}
