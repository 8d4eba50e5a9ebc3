package readback

import (
	"regexp"
	"slices"
	"strings"

	"bulla/internal/judge/pack"
	"bulla/internal/parse/results"
)

const (
	maxSentences = 512
	maxLine      = 500
)

var (
	clauseEnd = regexp.MustCompile(`[,;.!]\s+|\s[-–—|]\s|\s(?:and|with|plus|including)\s`)
	// inClause matches a time, money, or a number and the word or bracket after it.
	inClause = regexp.MustCompile(`\d{4}-\d\d-\d\d[T ]\d\d:\d\d(?::[\d.]*\d)?(?:Z| UTC|[+-]\d\d:\d\d)|` +
		`(?:\p{Sc}|\b[A-Z]{3} )\d(?:[\d,.]*\d)?|(?:\B-)?\b\d(?:[\d,.]*\d)? ?(?:[%‰\p{Sc}]|°?\pL[\pL/]*|\([^()]{1,20}\))`)
)

// sentence is a quantity that a result gives in words, such as "Bid placed on lot 14: $25.00".
type sentence struct {
	text, clause, line string

	words *pack.Text // those of the clause, once they are needed
	alone *record    // the line's
}

func sentences(texts []string) (all []sentence) {
	for _, text := range texts {
		for line := range strings.Lines(text) {
			if len(all) >= maxSentences {
				return all
			}
			if len(line) <= maxLine && strings.ContainsAny(line, "0123456789") {
				all = append(all, sentencesIn(line)...)
			}
		}
	}
	return all
}

func sentencesIn(line string) (all []sentence) {
	alone := newRecord(nil, line, true)
	for _, clause := range clauseEnd.Split(line, -1) {
		for _, text := range inClause.FindAllString(clause, -1) {
			all = append(all, sentence{text: text, clause: strings.Replace(clause, text, "", 1), line: line, alone: alone})
		}
	}
	return all
}

// spoken finds a value in the sentences of a result. Where they give several quantities that may be
// it, each line is a record of its own.
func (a *answer) spoken(v *value) (found []shown) {
	quantities := 0
	for i := range a.sentence {
		s := &a.sentence[i]
		q, ok := a.quantityIn(v, s.text)
		if !ok {
			continue
		}
		if quantities++; s.words == nil {
			s.words = a.pack().Prose(s.clause)
		}
		if like := v.naming(q.on).ofClause(s.words); like > other {
			found = append(found, shown{place{sentence: i}, s.alone, s.text, like, q})
		}
	}
	if len(found) == 1 && (quantities == 1 || v.write == a.own) {
		found[0].record = newRecord(a.given, a.sentence[found[0].sentence].line, false)
	}
	return slices.DeleteFunc(found, func(s shown) bool { return s.tie(v, a) == untied })
}

// quantityIn reads one that is written with its unit, or a time with its offset.
func (a *answer) quantityIn(v *value, text string) (quantity, bool) {
	if q, ok := a.timeOf(v, text, nil); ok {
		return q, true
	}
	number, unit, ok := splitUnit(text)
	if !ok {
		return quantity{}, false
	}
	return a.withUnit(v, number, unit, nil)
}

// splitUnit takes the unit from a bracket if there is no other, as in "13 (1-based)".
func splitUnit(text string) (number, unit string, ok bool) {
	if number, unit, ok = results.Quantity(text); unit == "" {
		_, unit, _ = strings.Cut(strings.TrimSuffix(text, ")"), "(")
	}
	return number, unit, ok && unit != ""
}
