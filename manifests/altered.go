package manifests

import (
	"slices"
	"strings"

	"bulla/internal/parse/phrase"
)

// The words around a unit may make it part of another one, or of a name. It then says nothing of the field.

// partOfName reports whether a unit is, or follows, the end of some field's name: "backoff_ms milliseconds".
func (s *passage) partOfName(m match) bool {
	if m.Start == 0 || !s.sameClause(m.Start-1, m.Start) {
		return false
	}
	name := s.tokens[m.Start-1].Source
	predicate := m.Meaning.role == unit && m.End-m.Start > 2 && s.tokens[m.Start].Source != name // "page_idx starts at 0"
	return strings.Contains(name, "_") && !strings.Contains(name, "/") && !predicate
}

// properName reports whether a unit only begins the name of something, as in "an MS Teams call".
func (s *passage) properName(m match) bool {
	if !isQuantity(m) || m.End-m.Start > 1 || m.End == len(s.tokens) || !s.sameClause(m.Start, m.End) {
		return false
	}
	word, next := s.tokens[m.Start], s.tokens[m.End]
	known := len(s.between(m.End, m.End+1)) > 0
	return capitalised(word) && capitalised(next) && word.Source != next.Source && !known
}

// partOfRate reports whether a unit is either half of one such as "dots per inch" or "MB/s".
// A price or an interest rate keeps its unit whatever it is spread over.
func (s *passage) partOfRate(m match) bool {
	if !isQuantity(m) {
		return false
	}
	if m.Start > 0 && s.is(cuePer, m.Start-1) && s.sameClause(m.Start-1, m.Start) {
		return true
	}
	return s.aboveLine(m) || m.Start > 1 && s.tokens[m.Start-1].Text == "/" && slices.ContainsFunc(s.between(m.Start-2, m.Start-1), s.aboveLine)
}

// aboveLine reports whether a unit is the first half of a rate.
func (s *passage) aboveLine(m match) bool {
	if !isQuantity(m) {
		return false
	}
	if d := m.Meaning.dimension.Name(); d == amountUnit || d == rateScale || m.End+1 >= len(s.tokens) || !s.is(cuePer, m.End) && s.tokens[m.End].Text != "/" {
		return false
	}
	return slices.ContainsFunc(s.between(m.End+1, m.End+2), func(below match) bool {
		// "seconds/milliseconds" offers two units, and is no rate.
		alike := func(other match) bool {
			return isQuantity(other) && other.Meaning.dimension == m.Meaning.dimension && other.Meaning.term.Measure() == m.Meaning.term.Measure()
		}
		return isQuantity(below) && (s.is(cuePer, m.End) || !slices.ContainsFunc(s.between(m.End+1, m.End+2), alike))
	})
}

// rescaled reports whether the words after a unit multiply or divide it, unless the server does that itself.
func (s *passage) rescaled(m match) bool {
	if !s.is(cueScaled, m.End) && !s.is(cueDivided, m.End) {
		return isQuantity(m) && !m.Meaning.term.spec.Minor && s.has(cueFixedPoint)
	}
	return !slices.ContainsFunc(s.found, func(cue match) bool { return cue.Meaning.cue == cueAutomatic && s.sameClause(cue.Start, m.End) })
}

// besideUnknownUnit reports whether the field's real unit is one that the pack lacks. A known one then
// only explains it, as in "in points (1/72 of an inch)", or is made more exact by it: "Unix time in ticks".
func (s *passage) besideUnknownUnit(m match) bool {
	unknown := func(at int) bool {
		t := s.tokens[at]
		return s.tokens[at-1].Text == "in" && s.sameClause(at-1, at) && !slices.ContainsFunc(s.between(at, at+1), func(known match) bool {
			return known.Meaning.dimension == m.Meaning.dimension || known.Meaning.role == isCurrency || known.Meaning.role == isCue
		}) && (strings.HasSuffix(t.Text, "s") || t.Kind == phrase.Number)
	}
	switch {
	case !isQuantity(m) || m.Meaning.dimension.Name() == idOffset:
		return false
	case m.Meaning.role == implies && m.End+1 < len(s.tokens) && unknown(m.End+1):
		return true
	case m.Start > 0 && s.tokens[m.Start-1].Text == "in":
		return false
	}
	for at := s.sentenceStart(m.Start) + 1; at < m.Start; at++ {
		if unknown(at) && !s.sameClause(at, at+1) {
			return true
		}
	}
	return false
}

func capitalised(t phrase.Token) bool { return t.Source[0] >= 'A' && t.Source[0] <= 'Z' }

func isQuantity(m match) bool { return m.Meaning.term != nil && m.Meaning.term.Numeric() }
