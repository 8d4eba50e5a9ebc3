package manifests

import (
	"regexp"
	"slices"
	"strings"

	"bulla/internal/parse/phrase"
)

var quotedDate = regexp.MustCompile(`["'\x60]((?:\pL{3,9},? )?\d\d?,? (?:\pL{3,9},? )?\d{4}[^"'\x60]{0,24})["'\x60]`)

// addLongExamples adds the dates in quotes that are several words long, as "April 20, 2010" is.
func (s *passage) addLongExamples(text string) {
	if !slices.ContainsFunc(s.tokens, func(t phrase.Token) bool { return t.Quoted }) {
		return
	}
	for _, quoted := range quotedDate.FindAllStringSubmatch(text, 8) {
		at := slices.IndexFunc(s.tokens, func(t phrase.Token) bool { return t.Quoted && strings.HasPrefix(quoted[1], t.Source) })
		if at >= 0 && !s.denied(at, at+1) {
			s.examples = append(s.examples, quoted[1])
		}
	}
}

// oneCase reports whether an example is of one case among others: "a bare date (2026-11-27) means midnight".
func (s *passage) oneCase(at int) bool {
	return s.tokens[at].Before == '(' && at > 0 && s.within(cueCondition, at-1, 1)
}

// standsAlone reports whether a token's source is an item of a list, not a word of a longer phrase.
func (s *passage) standsAlone(at int) bool {
	source, first, last := s.tokens[at].Source, at, at
	for first > 0 && s.tokens[first-1].Source == source {
		first--
	}
	for last+1 < len(s.tokens) && s.tokens[last+1].Source == source {
		last++
	}
	edge := func(beside int) bool {
		return beside < 0 || beside == len(s.tokens) || !s.sameClause(beside, at) || s.is(cueExample, beside) || s.is(cueAlternative, beside) || s.is(cueEquals, beside)
	}
	return edge(first-1) && edge(last+1) && !s.is(cueAlternative, at) && !s.is(cueExample, at) && !s.is(cueOpen, at)
}
