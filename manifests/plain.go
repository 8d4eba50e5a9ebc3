package manifests

import (
	"slices"
	"strings"
	"unicode"

	"bulla/internal/parse/phrase"
)

// plain reports whether a mention stands where a statement of the field's convention does.
// Around says that the passage is about a whole tool or object.
func (s *passage) plain(m mention, around bool) bool {
	if m.Meaning.term.Name() != "plain" && s.doneForCaller(m) {
		return false
	}
	if around {
		return s.led(m) && s.followed(m) && !s.sometimes(m) && !s.besideUnknown(m)
	}
	return s.led(m) && !s.sometimes(m) && !s.ofSomethingElse(m)
}

// doneForCaller reports whether the mention's clause is about what the server sees to: "it travels as base64 automatically".
func (s *passage) doneForCaller(m mention) bool {
	return slices.ContainsFunc(s.found, func(cue match) bool {
		return cue.Meaning.cue == cueAutomatic && s.sameClause(cue.Start, m.Start) && !s.denied(cue.Start, cue.End)
	})
}

// understood reports whether a token is the cue, or has to do with the mention's dimension.
func (s *passage) understood(m mention, at int, c cue) bool {
	return s.is(c, at) || s.tokens[at].Kind != phrase.Word || slices.ContainsFunc(s.found, func(other match) bool {
		role := other.Meaning.role
		return other.Start <= at && at < other.End && (role >= implies || role == isCurrency || other.Meaning.dimension == m.Meaning.dimension)
	})
}

// led tells "in cents" from "to the nearest cent". One unknown word may open the clause, as in "Block minutes".
func (s *passage) led(m mention) bool {
	at := m.Start - 1
	for at >= 0 && s.sameClause(at, m.Start) && s.is(cueFillers, at) {
		at--
	}
	if at > 0 && m.Meaning.dimension.spec.Labelled && s.tokens[at].Text == "with" {
		return false // "a list with base64 content" is not itself encoded
	}
	return s.unmistakable(m) || at <= 0 || !s.sameClause(at-1, m.Start) || s.understood(m, at, cueLeads) || m.End-m.Start > 2 ||
		m.Meaning.dimension.Name() == idOffset && s.namesAt(m.Meaning.dimension, m.End)
}

// unmistakable reports whether words can only name a convention, whatever leads to them: "BCP 47", "YYYY-MM-DD", "relative to".
func (s *passage) unmistakable(m mention) bool {
	standard := m.End-m.Start == 2 && s.tokens[m.Start+1].Kind == phrase.Number && m.Meaning.role == says
	return (standard || s.tokens[m.Start].Kind == phrase.Literal || s.is(cueRelativeTo, m.Start)) &&
		!m.Meaning.dimension.spec.Labelled && !m.Meaning.dimension.spec.Facet && !s.within(cueCondition, m.Start, 1) && s.tokens[m.Start].Sentence == s.tokens[0].Sentence
}

// followed tells "zero-based lines" from "zero-based budgeting".
func (s *passage) followed(m mention) bool {
	noun := m.Meaning.role != says || s.tokens[m.Start].Kind == phrase.Literal || m.Meaning.term.Numeric() && m.End-m.Start == 1
	return noun || m.End == len(s.tokens) || !s.sameClause(m.End-1, m.End) || s.understood(m, m.End, cueFollows)
}

// sometimes reports whether a mention holds only in some cases: "base64 if it is binary", "for all-day events".
func (s *passage) sometimes(m mention) bool {
	first := s.tokens[m.Start]
	if m.Meaning.dimension.Name() == durationUnit && m.Meaning.term.Numeric() && !s.weighsValues(first.Sentence) {
		return false // "Seconds to wait if it is locked" says when it waits
	}
	for at, t := range s.tokens {
		if (t.Text == "unless" && t.Sentence == first.Sentence || t.Text == "otherwise") && t.Clause == first.Clause+1 && m.Meaning.dimension.Name() != timezone {
			return true
		}
		if t.Sentence != first.Sentence || t.Clause > s.tokens[m.End-1].Clause || t.Clause < first.Clause-1 || m.Start <= at && at < m.End {
			continue
		}
		if s.is(cueSometimes, at) && (t.Text != "when" || at > 0 && !s.timeWhen(m, at)) {
			return true
		}
		// "For the file" and "for filtering" name the field; "for files outside it" names a case.
		if t.Text == "for" && at+1 < len(s.tokens) && (at > 0 && at == s.sentenceStart(at) || at == m.End && !m.Meaning.term.Numeric() && !s.is(cueFillers, at+1) && !s.is(cueSometimes, at+1) && !strings.HasSuffix(s.tokens[at+1].Text, "ing")) {
			return true
		}
	}
	return false
}

// weighsValues reports whether a sentence speaks of some field's value, or of more than one case.
func (s *passage) weighsValues(sentence int) bool {
	for at, t := range s.tokens {
		if t.Sentence == sentence && (t.Quoted || t.Kind != phrase.Word || isIdentifier(t.Source) || t.Text == "=" || t.Text == "for" && at == s.sentenceStart(at) ||
			s.is(cueSwitchKey, at) || s.is(cueUnitKey, at) || s.is(cueSometimes, at) && t.Text != "if" && t.Text != "when") {
			return true
		}
	}
	return false
}

// timeWhen reports whether a "when" only says which time is meant: "the Unix time when the token expires".
func (s *passage) timeWhen(m mention, when int) bool {
	d := m.Meaning.dimension
	if d.Name() != dateFormat && d.Name() != timezone || when+1 == len(s.tokens) || isIdentifier(s.tokens[when+1].Source) || s.tokens[when].Before == ',' {
		return false
	}
	return s.is(cueTimeNoun, when-1) || s.is(cueTells, when-1) || m.End == when && (m.Meaning.term.Numeric() || s.tokens[when].Before == ')')
}

// ofSomethingElse reports whether a clause of the field's description is not about its value:
// "attachments must be base64", "the absolute path is returned", "the ISO form goes in other_field".
func (s *passage) ofSomethingElse(m mention) bool {
	from, to := m.Start, m.End
	for from > 0 && s.sameClause(from-1, m.Start) {
		from--
	}
	for to < len(s.tokens) && s.sameClause(to, m.End-1) {
		to++
	}
	for at := from; at < to; at++ {
		verb := s.is(cueVerb, at) && !s.mentioned(at)
		switch {
		case s.argument && s.is(cueGives, at) && at > 0 && s.is(cueVerb, at-1) && !s.says("this", from, at):
			return true
		case s.argument && s.is(cueGives, at) && from > 0 && at <= from+1 && at < m.Start && !s.says("this", at, m.End):
			return true
		case m.Meaning.dimension.spec.Labelled && at < m.Start && s.tokens[at].Sentence > s.tokens[0].Sentence && s.strange(m, at):
			return true // "HTML body. Inline images as base64."
		case m.Meaning.dimension.spec.Labelled && at == m.End && s.tokens[at].Text == "optional":
			return true
		case m.Meaning.dimension.spec.Labelled && at == from && s.tokens[at].Text == "which" && m.Start > at+1 && !s.is(cueVerb, at+1):
			return true // "text, which the mailer sends as base64"
		case at > m.End && isIdentifier(s.tokens[at].Source) && s.tokens[at-1].Text == "in":
			return true
		case verb && at >= m.End && at <= m.End+1 && m.Start-from <= 1 && (from > 0 || s.tokens[at].Text == "are") && at+1 < to && (!s.is(cueDemanded, at+1) || !s.understood(m, at-1, cueFollows)):
			return true
		case verb && at < m.Start && from > 0 && (at == from || !s.is(cueVerb, at-1)):
			for subject := from; subject < at; subject++ {
				if !s.understood(m, subject, cueAnything) && !s.is(cueFillers, subject) && !s.is(cueEvery, subject) {
					return true
				}
			}
		}
	}
	return false
}

func (s *passage) says(word string, from, to int) bool {
	return slices.ContainsFunc(s.tokens[from:to], func(t phrase.Token) bool { return t.Text == word })
}

// strange reports whether a token is a plural that has nothing to do with the mention.
func (s *passage) strange(m mention, at int) bool {
	return strings.HasSuffix(s.tokens[at].Text, "s") && !s.understood(m, at, cueLeads) && !s.is(cueAnything, at) && !s.is(cueFillers, at)
}

// foreign reports whether the passage has words in a script that no built-in pack reads.
func (s *passage) foreign() bool {
	return slices.ContainsFunc(s.tokens, func(t phrase.Token) bool {
		return slices.ContainsFunc([]rune(t.Text), func(r rune) bool {
			return unicode.IsLetter(r) && !unicode.In(r, unicode.Latin, unicode.Greek, unicode.Common)
		})
	})
}
