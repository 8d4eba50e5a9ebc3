package pack

import (
	"iter"
	"slices"
	"strings"

	"bulla/internal/parse/phrase"
)

// longestPhrase is more tokens than any cue spans.
const longestPhrase = 12

// Text is a description or a name, with the vocabulary found in it. It is never changed once it is made.
type Text struct {
	Tokens   []phrase.Token
	Found    []Match   // all but those that lie inside a longer phrase of their sort, by their start
	Mentions []Mention // those that name a convention or a currency

	dimensions []*Dimension
}

// Match is a phrase of the pack in a Text.
type Match = phrase.Match[Meaning]

// Mention is a convention or a currency that a text names.
type Mention struct {
	Match
	Standing Standing
}

// Standing is how a mention is used.
type Standing uint8

// The standings.
const (
	Stated  Standing = iota
	Denied           // "not in cents"
	Counted          // "at most 5 GB"
)

// Touches reports whether the text has any word of a dimension.
func (s *Text) Touches(d *Dimension) bool { return slices.Contains(s.dimensions, d) }

// Stated returns the mentions of d that are neither denied nor part of a quantity.
func (s *Text) Stated(d *Dimension) []Mention {
	var mentions []Mention
	for _, m := range s.Mentions {
		if m.Meaning.Dimension == d && m.Standing == Stated {
			mentions = append(mentions, m)
		}
	}
	return mentions
}

// Of yields the matches of a dimension that have one of the roles.
func (s *Text) Of(d *Dimension, roles ...Role) iter.Seq[Match] {
	return func(yield func(Match) bool) {
		for _, m := range s.Found {
			if m.Meaning.Dimension == d && slices.Contains(roles, m.Meaning.Role) && !yield(m) {
				return
			}
		}
	}
}

// Between returns what was found starting in Tokens[from:to].
func (s *Text) Between(from, to int) []Match {
	first := func(at int) int {
		i, _ := slices.BinarySearchFunc(s.Found, at, func(m Match, at int) int { return m.Start - at })
		return i
	}
	return s.Found[first(from):first(max(from, to))]
}

// token returns one of no clause or sentence for a place outside the text.
func (s *Text) token(at int) phrase.Token {
	if at < 0 || at >= len(s.Tokens) {
		return phrase.Token{Clause: -1, Sentence: -1}
	}
	return s.Tokens[at]
}

// Word returns a token's text, or "" outside the text.
func (s *Text) Word(at int) string { return s.token(at).Text }

// IsNumber reports whether there is a number at a place.
func (s *Text) IsNumber(at int) bool { return s.token(at).Kind == phrase.Number }

// SameClause reports whether two places are in one clause.
func (s *Text) SameClause(a, b int) bool { return s.token(a).Clause == s.token(b).Clause }

// Sentence returns the bounds of the one that holds a token.
func (s *Text) Sentence(at int) (from, to int) {
	return s.run(at, func(t phrase.Token) bool { return t.Sentence == s.Tokens[at].Sentence })
}

// Chunk returns the bounds of the tokens that were written with this one, with no blank between.
func (s *Text) Chunk(at int) (from, to int) {
	return s.run(at, func(t phrase.Token) bool { return t.Source == s.Tokens[at].Source })
}

func (s *Text) run(at int, belongs func(phrase.Token) bool) (from, to int) {
	for from = at; from > 0 && belongs(s.Tokens[from-1]); {
		from--
	}
	for to = at + 1; to < len(s.Tokens) && belongs(s.Tokens[to]); {
		to++
	}
	return from, to
}

// Is reports whether a token is part of the cue.
func (s *Text) Is(c Cue, at int) bool {
	return slices.ContainsFunc(s.Between(at-longestPhrase, at+1), func(m Match) bool { return m.Meaning.Cue == c && at < m.End })
}

// After reports whether the cue ends at most reach tokens before a place, in its clause.
func (s *Text) After(c Cue, at, reach int) bool {
	return slices.ContainsFunc(s.Between(at-reach-longestPhrase, at), func(m Match) bool {
		return m.Meaning.Cue == c && at-reach <= m.End && m.End <= at && s.SameClause(m.End-1, at)
	})
}

// Has reports whether the cue is anywhere in the text, and not denied.
func (s *Text) Has(c Cue) bool {
	return slices.ContainsFunc(s.Found, func(m Match) bool { return m.Meaning.Cue == c && !s.Denies(m) })
}

// Ending returns where the cue starts if the text ends with it, or -1.
func (s *Text) Ending(c Cue) int {
	for _, m := range s.Found {
		if m.Meaning.Cue == c && m.End == len(s.Tokens) {
			return m.Start
		}
	}
	return -1
}

// EndsIn reports whether the text ends with one of the cues.
func (s *Text) EndsIn(cues ...Cue) bool {
	return slices.ContainsFunc(cues, func(c Cue) bool { return s.Ending(c) >= 0 })
}

// IsAll reports whether the text is the cue and no more.
func (s *Text) IsAll(c Cue) bool { return s.Ending(c) == 0 }

// Denies reports whether a negation goes just before a match, or a rejection just after.
func (s *Text) Denies(m Match) bool {
	return s.After(Negation, m.Start, 3) || slices.ContainsFunc(s.Between(m.End, m.End+4), func(later Match) bool {
		return later.Meaning.Cue == Rejection && s.SameClause(later.Start, m.End-1)
	})
}

// Mentioned reports whether a token is part of a convention's phrase.
func (s *Text) Mentioned(at int) bool {
	return slices.ContainsFunc(s.Mentions, func(m Mention) bool {
		return m.Meaning.Term != nil && m.Meaning.Role != Symbol && m.Start <= at && at < m.End
	})
}

// Count returns the place of the number that makes m a quantity, as in "5 GB" or "$5", or -1.
func (s *Text) Count(m Match) int {
	if t := m.Meaning.Term; s.IsNumber(m.Start) || t != nil && !t.Numeric() {
		return -1
	}
	beside := func(at int) bool { return s.IsNumber(at) && s.SameClause(at, m.Start) }
	switch at := m.Start - 1; {
	case beside(m.End) && strings.ContainsAny(s.Word(m.Start), "$€£¥₹"):
		return m.End
	case !beside(at) || s.Mentioned(at):
		return -1
	case s.Tokens[at].Before == '-' && s.IsNumber(at-1):
		return -1 // a range, as in "1-300 seconds"
	default:
		return at
	}
}

// Quote returns Tokens[from:to] as they were written, in quotes.
func (s *Text) Quote(from, to int) string {
	var words []string
	for _, t := range s.Tokens[from:to] {
		if t.Source == "" {
			words = append(words, t.Text)
		} else if len(words) == 0 || words[len(words)-1] != t.Source {
			words = append(words, t.Source)
		}
	}
	return `"` + strings.Join(words, " ") + `"`
}
