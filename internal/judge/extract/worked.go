package extract

import (
	"slices"
	"time"

	"bulla/convention"
	"bulla/internal/judge/claim"
	"bulla/internal/judge/pack"
	"bulla/internal/parse/decimal"
)

// workedReach is how many words may part the two numbers of a worked example.
const workedReach = 5

// workedExample says that so many of a unit are written as some number: "1999 = $19.99", "1250 for 12.50".
type workedExample struct {
	from, to      int
	unit          *pack.Term
	many, written string
	explicit      bool // the unit is given
	holdsIn       func(*convention.Convention) bool
}

// worked lets the field be in the convention that its worked examples show. One that fits none is a doubt.
func (by speaker) worked(from, to int) (claims []claim.Claim) {
	for _, w := range workedExamples(by.text, by.d, from, to) {
		c := by.claim(claim.Is, w.term(by.d), by.text.Quote(w.from, w.to))
		if c.Admits = w.holdsIn; c.Convention == nil {
			c.Stance = claim.Varies
		}
		claims = append(claims, c)
	}
	return claims
}

func (w workedExample) converts(c *convention.Convention) bool {
	if !c.Numeric() {
		return false
	}
	got, err := convention.Convert(w.many, convention.End{Convention: w.unit.Convention}, convention.End{Convention: c})
	return err == nil && decimal.Canonical(got) == decimal.Canonical(w.written)
}

// term returns the first convention in which the example holds, or nil.
func (w workedExample) term(d *pack.Dimension) *pack.Term {
	if i := slices.IndexFunc(d.Terms, func(t *pack.Term) bool { return w.holdsIn(t.Convention) }); i >= 0 {
		return d.Terms[i]
	}
	return nil
}

// workedExamples finds the pairs of numbers that Tokens[from:to] equate, of which one is bare.
func workedExamples(text *pack.Text, d *pack.Dimension, from, to int) (all []workedExample) {
	if d.Is(pack.Dates) {
		return workedDates(text, d, from, to)
	}
	for first := from; first < to && d.Counts; first++ {
		second := equated(text, first, text.IsNumber)
		if second < 0 {
			continue
		}
		w := workedExample{from: first, to: second + 1, many: text.Word(first), written: text.Word(second)}
		left, right := unitOf(text, first, d), unitOf(text, second, d)
		switch {
		case left.Term != nil && right.Term != nil:
			continue
		case left.Dimension == d:
			w.unit, w.explicit = left.Term, true
		case right.Dimension == d:
			w.unit, w.explicit, w.many, w.written = right.Term, true, w.written, w.many
		case isPrice(w.written):
			w.unit, w.many, w.written = spoken(d), w.written, w.many
		case isPrice(w.many):
			w.unit = spoken(d)
		}
		if w.holdsIn = w.converts; w.unit != nil {
			all = append(all, w)
		}
	}
	return all
}

// equated returns the place of the figure that a few words equate the one at first with, or -1.
func equated(text *pack.Text, first int, isFigure func(at int) bool) int {
	if text.IsNumber(first) && isFigure(first) && isFigure(first+1) && text.Tokens[first+1].Before == '(' {
		return first + 1 // 30000 (30 seconds)
	}
	linked := false
	for at := first + 1; isFigure(first) && at <= first+workedReach && (text.SameClause(at-1, at) || text.Is(pack.Equals, at)); at++ {
		if isFigure(at) && linked {
			return at
		}
		linked = linked || text.Is(pack.Equals, at)
	}
	return -1
}

// unitOf returns the unit that makes a number a quantity, if it has one: that on d, where it can be read on several dimensions.
func unitOf(text *pack.Text, number int, d *pack.Dimension) (unit pack.Meaning) {
	for _, m := range text.Mentions {
		if m.Meaning.Term != nil && m.Standing == pack.Counted && text.Count(m.Match) == number {
			if unit = m.Meaning; unit.Dimension == d {
				break
			}
		}
	}
	return unit
}

// workedDates finds the numbers that are equated with a date: "45292 for 2024-01-01".
func workedDates(text *pack.Text, d *pack.Dimension, from, to int) (all []workedExample) {
	day := d.Term("iso_date")
	dateAt := func(at int) string { return dayOf(text.Word(at)) }
	for first := from; first < to && day != nil; first++ {
		second := equated(text, first, func(at int) bool { return text.IsNumber(at) && !text.Mentioned(at) || dateAt(at) != "" })
		if second < 0 || text.IsNumber(first) == text.IsNumber(second) {
			continue
		}
		w := workedExample{from: first, to: second + 1, many: dateAt(first) + dateAt(second), written: text.Word(first)}
		if text.IsNumber(second) {
			w.written = text.Word(second)
		}
		// A Unix time shows its unit by its size, and may be of any hour in any zone.
		w.holdsIn = func(c *convention.Convention) bool {
			got, err := convention.Convert(w.written, convention.End{Convention: c}, convention.End{Convention: day.Convention})
			return c.Numeric() && err == nil && got == w.many || slices.Contains(d.RecogniseSize(w.written), c)
		}
		all = append(all, w)
	}
	return all
}

// dayOf returns the ISO date with which a word begins, or "".
func dayOf(word string) string {
	day := word[:min(len(word), len(time.DateOnly))]
	if _, err := time.Parse(time.DateOnly, day); err != nil {
		return ""
	}
	return day
}
