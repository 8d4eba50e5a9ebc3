package manifests

import (
	"slices"

	"bulla/internal/parse/jsontree"
	"bulla/internal/parse/phrase"
)

// Limits on how many members an enum of cases has, and how far into its sentence a case is named.
const (
	maxCases     = 12
	maxCaseWords = 6
)

// readCase reads a description that has a sentence for each member of an enum beside it:
// "For percentage discounts, 1 to 100; for fixed ones, cents". It reports whether this one has.
func (s *surroundings) readCase(other jsontree.Node) bool {
	members, text := s.root.At(other).Enum, s.prose
	if s.named || len(members) == 0 || len(members) > maxCases {
		return false
	}
	openings := text.caseOpenings()
	always := func(m mention) bool { return !slices.Contains(openings, text.sentenceStart(m.Start)) }
	if len(openings) < 2 || slices.ContainsFunc(text.live(s.on, ""), always) {
		return false
	}
	own := slices.DeleteFunc(slices.Clone(openings), func(first int) bool { return !text.namesCase(first, other.Text()) })
	rival := func(first int) bool {
		return first != own[0] && slices.ContainsFunc(members, func(member string) bool { return text.namesCase(first, member) })
	}
	if len(own) != 1 || !slices.ContainsFunc(openings, rival) {
		return false
	}
	mentions := slices.DeleteFunc(slices.Clone(text.mentions), func(m mention) bool {
		return text.tokens[m.Start].Sentence != text.tokens[own[0]].Sentence || m.standing != stated || m.Meaning.role != says ||
			m.Meaning.dimension.spec.Facet || !text.led(m)
	})
	if st := text.state(mentions, "sibling"); len(st.terms) == 1 {
		s.state(other.Key(), st)
		s.moveTo(mentions[0].Meaning.dimension)
		return true
	}
	return false
}

// caseOpenings returns where the sentences start that are each about one case.
func (s *passage) caseOpenings() (openings []int) {
	for at, t := range s.tokens {
		if (at == 0 || s.tokens[at-1].Sentence != t.Sentence) && (t.Text == "for" || t.Text == "if" || t.Text == "when") {
			openings = append(openings, at)
		}
	}
	return openings
}

// namesCase reports whether a sentence opens with a member: "For `flat` discounts", "If type is fixed".
func (s *passage) namesCase(first int, member string) bool {
	end := first
	for end < len(s.tokens) && end-first <= maxCaseWords && s.sameClause(first, end) && !s.is(cueNegation, end) {
		end++
	}
	return s.spells(phrase.Name(member), first, end)
}
