package manifests

import (
	"cmp"
	"math/big"
	"slices"
	"strings"

	"bulla/internal/parse/decimal"
	"bulla/internal/parse/phrase"
	"bulla/internal/parse/schema"
)

// gradings are the cues that say which end of a scale is which. The longest of them wins,
// so "least urgent" is not also "urgent".
var gradings = []cue{cueBottom, cueLow, cueOffScale, cueHigh, cueTop, cueRising, cueFalling}

// directed is the measure whose scales may run either way, and so must say which.
const directed = "priority"

// scale is what is known of a range of numbers.
type scale struct {
	low, high *big.Rat
	direction int // +1 if more is better or more urgent, -1 if less is, 0 if unsaid
}

// graded is a number that the text places on a scale, from -2 (the bottom) to +2 (the top).
type graded struct {
	number *big.Rat
	grade  int
}

// scale reads tokens[from:to] for the ends of a range and their meaning. The shape's bounds fill in.
func (s *passage) scale(from, to int, shape *schema.Shape) scale {
	sc := scale{low: shape.Min, high: shape.Max}
	if low, high := s.span(from, to); low != nil {
		if shape.Max != nil && shape.Max.Cmp(high) != 0 {
			return scale{} // the words and the schema disagree
		}
		sc.low, sc.high = low, high
	}
	var ends []graded
	for _, g := range s.grades(from, to) {
		if g.grade != 0 {
			ends = append(ends, g)
		} else if sc.low != nil && g.number.Cmp(sc.low) == 0 { // "0 = no priority" is no step of the scale
			sc.low = new(big.Rat).Add(sc.low, big.NewRat(1, 1))
		}
	}
	if len(ends) > 0 {
		sc.grade(ends)
	}
	for _, m := range s.found {
		if c := m.Meaning.cue; m.Start >= from && m.End <= to && (c == cueRising || c == cueFalling) {
			sc.direction = 2*rank(c == cueRising) - 1 // said outright, it outranks the ends
		}
	}
	return sc
}

func (sc *scale) grade(ends []graded) {
	slices.SortStableFunc(ends, func(a, b graded) int { return a.grade - b.grade })
	worst, best := ends[0], ends[len(ends)-1]
	byNumber := func(a, b graded) int { return a.number.Cmp(b.number) }
	if worst.grade < 0 && best.grade > 0 {
		sc.low, sc.high = cmp.Or(sc.low, slices.MinFunc(ends, byNumber).number), cmp.Or(sc.high, slices.MaxFunc(ends, byNumber).number)
	}
	switch {
	case worst.grade != best.grade:
		sc.direction = byNumber(best, worst)
	case len(ends) > 1 && sc.low != nil && sc.high != nil && slices.MinFunc(ends, byNumber).number.Cmp(sc.low) == 0 && slices.MaxFunc(ends, byNumber).number.Cmp(sc.high) == 0:
		// Both ends cannot be the top, so one was misread.
	case sc.low != nil && best.number.Cmp(sc.low) == 0:
		sc.direction = -cmp.Compare(best.grade, 0)
	case sc.high != nil && best.number.Cmp(sc.high) == 0:
		sc.direction = cmp.Compare(best.grade, 0)
	}
}

// span finds "0 to 100", "1-5", "[0, 1]", "0 < x < 1" or "1 (worst) to 5 (best)".
func (s *passage) span(from, to int) (low, high *big.Rat) {
	for at := from; at < to; at++ {
		if low = s.number(at); low == nil || s.within(cueAside, at, 6) || s.argument && s.within(cueShown, at, 6) {
			continue
		}
		next, linked := at+1, false
		for next < min(to, at+8) && s.tokens[next].Kind != phrase.Number {
			linked = s.is(cueThrough, next) && (next == at+1 || s.tokens[next-1].Bracket || s.tokens[next].Text == "to") ||
				s.tokens[at+1].Text == "<" && next > at+2 && (s.tokens[next].Text == "<" || s.tokens[next-1].Text == "<" && s.tokens[next].Text == "=")
			next++
		}
		if next == to || s.tokens[next].Sentence != s.tokens[at].Sentence {
			continue
		}
		joined := next == at+1 && (s.tokens[next].Before == '-' || s.tokens[next].Before == ',' && s.tokens[at].Before == '[')
		prefixed := next == at+2 && s.tokens[next-1].Before == '-' // P0-P4
		if high = s.number(next); high != nil && (linked || joined || prefixed) && low.Cmp(high) != 0 {
			if low.Cmp(high) > 0 {
				return high, low
			}
			return low, high
		}
	}
	return nil, nil
}

func (s *passage) number(at int) *big.Rat {
	named := func(m mention) bool { return m.Meaning.role == says && m.Start <= at && at < m.End } // as in "base 64"
	if s.tokens[at].Kind != phrase.Number || slices.ContainsFunc(s.mentions, named) {
		return nil
	}
	n, _ := decimal.Parse(s.tokens[at].Text) // nil if it is too long
	return n
}

// gradesAbove reports whether the passage gives a meaning to a number past the top of a scale, as "9 = wonderful" is past 5.
func (s *passage) gradesAbove(top *big.Rat) bool {
	for at := range s.tokens {
		if n := s.number(at); n != nil && n.Cmp(top) > 0 && s.is(cueEquals, at+1) {
			return true
		}
	}
	return false
}

// grades pairs each grading word with its number: the one before it ("1 = urgent") or,
// where the sentence grades before it counts, the one after ("urgent = 1").
func (s *passage) grades(from, to int) []graded {
	var found []graded
	step, sentence := 0, -1
	for _, m := range s.found {
		grade := slices.Index(gradings[:5], m.Meaning.cue) - 2
		if grade < -2 || m.Start < from || m.End > to {
			continue
		}
		nearest := func(at, step int) *big.Rat {
			for reach := 4; reach > 0 && at >= from && at < to && s.tokens[at].Sentence == s.tokens[m.Start].Sentence; at, reach = at+step, reach-1 {
				if n := s.number(at); n != nil {
					return n
				}
			}
			return nil
		}
		if s.tokens[m.Start].Sentence != sentence {
			step, sentence = -1, s.tokens[m.Start].Sentence
			closesRange := m.Start >= 2 && s.tokens[m.Start-1].Kind == phrase.Number && s.tokens[m.Start].Before != 0 &&
				(s.tokens[m.Start-1].Before == '-' || s.is(cueThrough, m.Start-2))
			if nearest(m.Start-1, -1) == nil || closesRange && nearest(m.End, 1) != nil {
				step = 1
			}
		}
		start := m.Start - 1
		if step > 0 {
			start = m.End
		}
		if n := nearest(start, step); n != nil {
			found = append(found, graded{n, grade})
		}
	}
	return found
}

// state returns the convention of d that the scale shows.
func (sc scale) state(d *dimension, measure, signal string) statement {
	var st statement
	if sc.low == nil {
		return st
	}
	low, _ := decimal.Format(sc.low) // both were read from decimals
	high := ""
	if sc.high != nil {
		high, _ = decimal.Format(sc.high)
	}
	detail := "the range " + low + " to " + cmp.Or(high, "any")
	for _, t := range d.terms {
		if r := t.spec.Range; len(r) > 0 && r[0] == low && (len(r) == 1 || r[1] == high) {
			st.add(t, signal, detail)
			st.guessed = len(r) == 1 // many things that are no positions start at 1
		}
	}
	switch {
	case d.spec.Coins != "ranges" || sc.high == nil || measure == directed && sc.direction == 0:
	case sc.direction < 0:
		st.add(d.term(high+".."+low), signal, detail+", with less standing for more,")
	default:
		st.add(d.term(low+".."+high), signal, detail)
	}
	return st
}

// most returns the limit in "at most 30", unless it is in another unit than the one stated.
// A scale's top is such a limit too.
func (s *passage) most(d *dimension, st statement) *big.Rat {
	if _, high := s.span(0, len(s.tokens)); high != nil && len(st.terms) == 1 && slices.Contains(st.terms[0].spec.Range, high.RatString()) {
		return high
	}
	for _, m := range s.found {
		if m.Meaning.cue != cueAtMost || m.End == len(s.tokens) || len(st.terms) != 1 {
			continue
		}
		ends := m.End+1 == len(s.tokens) || !s.sameClause(m.End, m.End+1)
		if ends || slices.ContainsFunc(s.mentions, func(unit mention) bool {
			return unit.Start == m.End+1 && unit.Meaning.dimension == d && unit.Meaning.term == st.terms[0]
		}) {
			return s.number(m.End)
		}
	}
	return nil
}

// defines reports whether the passage gives a number a meaning in words, as "-1 = unlimited" and "0 disables it" do.
func (s *passage) defines(number string) bool {
	for at, t := range s.tokens[:max(len(s.tokens)-1, 0)] {
		if t.Kind != phrase.Number || t.Text != number || !s.sameClause(at, at+1) || s.hasUnit(at) || s.equated(at, 1) >= 0 {
			continue
		}
		opens := at == 0 || !s.sameClause(at-1, at)
		if s.is(cueEquals, at+1) || strings.HasPrefix(number, "-") || opens && !s.is(cueThrough, at+1) && s.tokens[at+1].Kind == phrase.Word {
			return true
		}
	}
	return false
}
