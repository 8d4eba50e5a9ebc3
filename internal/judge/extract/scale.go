package extract

import (
	"cmp"
	"math/big"
	"slices"

	"bulla/convention"
	"bulla/internal/judge/claim"
	"bulla/internal/judge/pack"
	"bulla/internal/parse/decimal"
)

// directed is the measure whose scales may run either way, and so must say which.
const directed = "priority"

// How many words may part the ends of a range, and a grading word from its number.
const (
	rangeReach = 7
	gradeReach = 4
)

// scale is what is known of a range of numbers.
type scale struct {
	low, high *big.Rat
	direction int // +1 if more is better or more urgent, -1 if less is, 0 if unsaid
}

// graded is a number that the text places on a scale, from -2 (the bottom) to +2 (the top). 0 is off it.
type graded struct {
	number *big.Rat
	grade  int
}

// scale reads Tokens[from:to] for the ends of a range and their meaning. The schema's bounds fill in.
func (by speaker) scale(from, to int) []claim.Claim {
	sc := scale{}
	sc.low, sc.high = span(by.text, from, to)
	grades := gradesIn(by.text, from, to)
	sc.direction = direction(by.text, from, to)
	if !by.d.Scaled() {
		return by.ranged(sc)
	}
	if sc == (scale{}) && grades == nil {
		return nil
	}
	sc.low, sc.high = cmp.Or(sc.low, by.shape.Min), cmp.Or(sc.high, by.shape.Max)
	return by.ranged(sc.graded(grades, by.noun(by.d).Measure == directed))
}

// bounds reads the schema's minimum and maximum, which any scale or unit that fits in them makes more exact.
func (by speaker) bounds() []claim.Claim {
	return by.ranged(scale{low: by.shape.Min, high: by.shape.Max})
}

// ranged returns the convention that a scale shows.
func (by speaker) ranged(sc scale) []claim.Claim {
	if sc.low == nil {
		return nil
	}
	low, high := formatted(sc.low), formatted(sc.high)
	t := by.rangedTerm(low, high, sc.direction)
	if t == nil {
		return nil
	}
	c := by.claim(claim.Is, t, "the range "+low+" to "+cmp.Or(high, "any"))
	c.Admits = func(other *convention.Convention) bool {
		return !by.d.Scaled() && other.Numeric() || sc.direction == 0 && other.Name() == high+".."+low
	}
	if len(t.Spec.Range) == 1 { // many things that are no positions start at 1
		c.Stance, c.Grade, c.Signal = claim.Also, claim.Hinted, "example"
	}
	return []claim.Claim{c}
}

func (by speaker) rangedTerm(low, high string, direction int) *pack.Term {
	for _, t := range by.d.Terms {
		if n := len(t.Spec.Range); n > 0 && slices.Equal(t.Spec.Range, []string{low, high}[:min(n, 2)]) {
			return t
		}
	}
	switch {
	case !by.d.Scaled(), high == "", direction == 0 && by.noun(by.d).Measure == directed:
		return nil
	case direction < 0:
		return by.d.Term(high + ".." + low)
	}
	return by.d.Term(low + ".." + high)
}

func formatted(n *big.Rat) string {
	if n == nil {
		return ""
	}
	text, _ := decimal.Format(n) // it was read from a decimal
	return text
}

// graded completes a scale from the numbers that have a meaning.
func (sc scale) graded(grades []graded, ofPriorities bool) scale {
	var ends []graded
	for _, g := range grades {
		if g.grade != 0 {
			ends = append(ends, g)
		} else if ofPriorities && same(g.number, sc.low) { // "0 = no priority" is no step of the scale
			sc.low = new(big.Rat).Add(sc.low, big.NewRat(1, 1))
		}
	}
	if ends == nil {
		return sc
	}
	byNumber := func(a, b graded) int { return a.number.Cmp(b.number) }
	byGrade := func(a, b graded) int { return a.grade - b.grade }
	worst, best := slices.MinFunc(ends, byGrade), slices.MaxFunc(ends, byGrade)
	if worst.grade < 0 && best.grade > 0 {
		sc.low, sc.high = cmp.Or(sc.low, slices.MinFunc(ends, byNumber).number), cmp.Or(sc.high, slices.MaxFunc(ends, byNumber).number)
	}
	side := count(same(best.number, sc.high)) - count(same(best.number, sc.low))
	if len(ends) == 1 {
		sc.direction = cmp.Or(sc.direction, side*cmp.Compare(best.grade, 0))
	}
	sc.direction = cmp.Or(sc.direction, byNumber(best, worst))
	return sc
}

func same(a, b *big.Rat) bool { return b != nil && a.Cmp(b) == 0 }

// direction finds "lower is more urgent" and the like.
func direction(text *pack.Text, from, to int) int {
	for _, m := range text.Between(from, to) {
		if sign := count(m.Meaning.Cue == pack.Rising) - count(m.Meaning.Cue == pack.Falling); sign != 0 {
			return sign
		}
	}
	return 0
}

// span finds "0 to 100", "1-5", "[0, 1]" or "1 (worst) to 5 (best)".
func span(text *pack.Text, from, to int) (low, high *big.Rat) {
	for first := from; first < to; first++ {
		low = number(text, first)
		if high = number(text, rangeEnd(text, first)); low == nil || high == nil || same(low, high) {
			continue
		}
		if low.Cmp(high) > 0 {
			return high, low
		}
		return low, high
	}
	return nil, nil
}

// rangeEnd returns the place of the number that closes a range which opens at first, or -1.
func rangeEnd(text *pack.Text, first int) int {
	if !text.IsNumber(first) {
		return -1
	}
	_, end := text.Sentence(first)
	for at := first + 1; at < min(end, first+rangeReach+1); at++ {
		if !text.IsNumber(at) {
			continue
		}
		dashed := at <= first+2 && text.Tokens[first+1].Before == '-' // 1-5, P0-P4
		paired := at == first+1 && text.Tokens[first].Before == '['
		adjoins := at <= first+2 || text.Tokens[at-2].Bracket || text.Word(at-1) == "to"
		if dashed || paired || text.Is(pack.Through, at-1) && adjoins {
			return at
		}
		break
	}
	return -1
}

// number returns the one at a place, unless it is part of a name such as "base 64".
func number(text *pack.Text, at int) *big.Rat {
	named := func(m pack.Mention) bool { return m.Meaning.Role == pack.Says && m.Start <= at && at < m.End }
	if !text.IsNumber(at) || slices.ContainsFunc(text.Mentions, named) {
		return nil
	}
	n, _ := decimal.Parse(text.Word(at)) // nil if it is too long
	return n
}

// gradesIn pairs each grading word with its number: the one before it ("1 = urgent") or, where
// the last number of a sentence follows its last grade, the one after ("urgent = 1").
func gradesIn(text *pack.Text, from, to int) (found []graded) {
	for _, m := range text.Between(from, to) {
		grade := slices.Index(pack.Gradings[:5], m.Meaning.Cue) - 2
		if grade < -2 {
			continue
		}
		start, step := m.Start-1, -1
		if text.Word(m.End) == "=" || text.Word(m.End) == "is" {
			start, step = m.End, 1
		}
		first, end := text.Sentence(m.Start)
		for at := start; first <= at && at < end && (at-start)*step < gradeReach; at += step {
			if n := number(text, at); n != nil {
				found = append(found, graded{n, grade})
				break
			}
		}
	}
	return found
}
