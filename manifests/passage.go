package manifests

import (
	"slices"
	"strings"

	"bulla/convention"
	"bulla/internal/parse/phrase"
)

// maxPassage is how much of a description is read.
const maxPassage = 8 << 10

// maxMentions is how often a description may name one dimension's conventions. Past it, it states none.
const maxMentions = 32

// longestPhrase is more tokens than any cue spans.
const longestPhrase = 12

// passage is a description or a name with the vocabulary found in it.
type passage struct {
	tokens     []phrase.Token
	found      []match // all but those that lie inside a longer phrase of their sort
	mentions   []mention
	examples   []string
	dimensions []*dimension // of all that was found
	argument   bool
}

type match = phrase.Match[meaning]

// mention is a convention or a currency that a passage names.
type mention struct {
	match
	standing standing
}

// standing is what a mention means for the field.
type standing uint8

const (
	stated   standing = iota
	denied            // "not in cents"
	aside             // "stored as UTC"
	instance          // "e.g. USD"
	counted           // "at most 5 GB"
	scaled            // "dollars times 1000"
)

// prose reads a description. Argument says that it is an argument's own.
func (p *Pack) prose(text string, argument bool) *passage {
	text = text[:min(len(text), maxPassage)]
	s := p.passage(phrase.Prose(text))
	s.argument = argument
	for at, t := range s.tokens {
		p.coin(s, at)
		if (t.Kind == phrase.Literal || t.Quoted || s.within(cueExample, at, 6) && s.standsAlone(at)) &&
			!slices.Contains(s.examples, t.Source) && !s.denied(at, at+1) && !s.mentioned(at) && !s.within(cueRelativeTo, at, 4) && !s.oneCase(at) {
			s.examples = append(s.examples, t.Source)
		}
	}
	s.addLongExamples(text)
	slices.SortStableFunc(s.mentions, func(a, b mention) int { return a.Start - b.Start })
	s.mentions = slices.DeleteFunc(s.mentions, func(m mention) bool { return m.Meaning.role == symbol && !s.introducesSymbol(m.match) })
	counts := map[*dimension]int{}
	for _, m := range s.mentions {
		counts[m.Meaning.dimension]++
	}
	s.mentions = slices.DeleteFunc(s.mentions, func(m mention) bool { return counts[m.Meaning.dimension] > maxMentions })
	for i := range s.mentions {
		s.mentions[i].standing = s.standing(i)
	}
	return s
}

// name reads a field's name. What follows "per" says what the value is spread over, not what it is.
func (p *Pack) name(text string) *passage {
	if s, ok := p.names.Get(text); ok {
		return s
	}
	tokens := phrase.Name(text[:min(len(text), 200)])
	s := p.passage(tokens)
	if i := slices.IndexFunc(s.found, func(m match) bool { return m.Meaning.cue == cuePer && m.Start > 0 && !s.mentioned(m.Start) }); i >= 0 {
		s = p.passage(tokens[:s.found[i].Start])
	}
	s.mentions = slices.DeleteFunc(s.mentions, func(m mention) bool {
		return m.Meaning.role == symbol && m.End < len(s.tokens) || m.Start > 0 && s.tokens[m.Start-1].Kind == phrase.Number && m.End < len(s.tokens)
	})
	if len(text) <= 200 {
		p.names.Add(strings.Clone(text), s)
	}
	return s
}

func (p *Pack) passage(tokens []phrase.Token) *passage {
	s := &passage{tokens: tokens}
	all := p.book.Find(tokens)
	for i, m := range all {
		// No phrase is longer than this many matches can span, so only near ones are compared.
		near := all[max(i-64, 0):min(i+64, len(all))]
		if slices.ContainsFunc(near, func(outer match) bool { return swallows(outer, m) }) {
			continue
		}
		s.found = append(s.found, m)
		s.note(m.Meaning.dimension)
		if m.Meaning.role >= implies || m.Meaning.role == isCurrency {
			s.mentions = append(s.mentions, mention{match: m})
		}
	}
	return s
}

func (s *passage) note(d *dimension) {
	if d != nil && !slices.Contains(s.dimensions, d) {
		s.dimensions = append(s.dimensions, d)
	}
}

// swallows reports whether inner has no meaning of its own inside outer, as "second" has none
// in "thousandths of a second".
func swallows(outer, inner match) bool {
	if !outer.Covers(inner) || outer.End-outer.Start == inner.End-inner.Start {
		return false
	}
	a, b := outer.Meaning, inner.Meaning
	switch {
	case b.role >= isLookalike:
		return a.role > isLookalike || a.role == isLookalike && a.dimension == b.dimension
	case b.role == isName || b.role == isWeakName:
		return a.role == isName || a.role == isLookalike && a.dimension == b.dimension
	case b.role == isCue:
		return a.role == isCue && slices.Contains(gradings, a.cue) && slices.Contains(gradings, b.cue) ||
			b.cue == cueNegation && a.role >= implies
	}
	return false
}

// coin adds a mention for a convention that is written out, such as DD/MM/YYYY, Asia/Tokyo or UTC+8.
func (p *Pack) coin(s *passage, at int) {
	t := s.tokens[at]
	name := t.Source
	var d *dimension
	switch {
	case t.Kind == phrase.Literal && utcOffset.MatchString(t.Text):
		d, name = p.dimension(timezone), offsetName(utcOffset.FindStringSubmatch(t.Text))
	case s.unknownLayout(at):
		d = p.dimension(dateFormat)
	case t.Text == "/" && t.Source[0] <= 'Z' && len(t.Source) > 7:
		if _, err := convention.Zone(t.Source); err == nil {
			d = p.dimension(timezone)
		}
	}
	if d == nil {
		return
	}
	if d.Name() == dateFormat {
		name = strings.ToUpper(name)
	}
	for t.Text == "/" && at > 0 && s.tokens[at-1].Source == t.Source {
		at--
	}
	if coined := d.term(name); coined != nil {
		s.note(d)
		s.mentions = append(s.mentions, mention{match: match{Meaning: meaning{role: says, dimension: d, term: coined}, Start: at, End: at + 1}})
	}
}

// unknownLayout reports whether a token is a layout of time that no mention covers.
func (s *passage) unknownLayout(at int) bool {
	return s.tokens[at].Kind == phrase.Literal && strings.Contains(s.tokens[at].Text, "yyyy") && !s.mentioned(at)
}

func (s *passage) standing(i int) standing {
	m := s.mentions[i]
	switch {
	case s.denied(m.Start, m.End):
		return denied
	case s.partOfName(m.match), s.properName(m.match), s.partOfRate(m.match), s.standardOffset(m), s.supposed(m):
		return aside
	case s.count(m.match) >= 0:
		return counted
	case s.rescaled(m.match):
		return scaled
	case s.besideUnknownUnit(m.match):
		return aside
	case m.Meaning.dimension != nil && m.Meaning.dimension.Name() == timezone && m.Start > 0 && s.tokens[m.Start-1].Text == "for":
		return instance // "add a Z for UTC"
	case s.within(cueAside, m.Start, 5), s.argument && s.within(cueShown, m.Start, 5):
		return aside
	case m.Meaning.dimension != nil && m.Meaning.dimension.Name() == timezone && (s.tokens[m.Start].Quoted && m.Meaning.term.Name() != "UTC" || s.within(cueExample, m.Start, maxPassage)):
		return instance
	case s.within(cueExample, m.Start, 3) && (s.namesCurrency(m.Start) && m.Meaning.role != says || m.Meaning.dimension.spec.Facet):
		return instance
	}
	// "not cents or millis" denies both.
	for _, before := range slices.Backward(s.mentions[:i]) {
		if before.End <= m.Start {
			if before.standing == denied && before.End+1 == m.Start && s.is(cueAlternative, before.End) {
				return denied
			}
			break
		}
	}
	return stated
}

// supposed reports whether a way to write a time is only one case of several:
// "if it has no offset", "times without an offset are in UTC".
func (s *passage) supposed(m mention) bool {
	if m.Meaning.role != unit || m.Meaning.dimension.Name() != dateFormat || m.Meaning.term.Numeric() {
		return false
	}
	return slices.ContainsFunc(s.found, func(cue match) bool {
		return s.tokens[cue.Start].Sentence == s.tokens[m.Start].Sentence &&
			(cue.Meaning.cue == cueCondition || cue.Meaning.cue == cueCopula && cue.Start >= m.End && cue.Start <= m.End+1 && s.sameClause(m.End-1, cue.Start))
	})
}

func (s *passage) namesCurrency(at int) bool {
	return slices.ContainsFunc(s.mentions, func(m mention) bool { return m.Meaning.role == isCurrency && m.Start == at })
}

func (s *passage) denied(start, end int) bool {
	// What is said after a bracket is said of the examples in it too.
	after := end
	for after < len(s.tokens) && s.tokens[after].Bracket {
		after++
	}
	if s.tokens[start].Bracket && after+1 < len(s.tokens) && s.tokens[after].Sentence == s.tokens[start].Sentence && s.is(cueCopula, after) && s.is(cueRejection, after+1) {
		return true
	}
	return s.within(cueNegation, start, 3) || slices.ContainsFunc(s.between(end, end+4), func(m match) bool {
		return m.Meaning.cue == cueRejection && s.sameClause(m.Start, end-1)
	})
}

// count returns the place of the number that makes m a quantity, as in "5 GB" or "$5", or -1.
func (s *passage) count(m match) int {
	first := s.tokens[m.Start]
	if m.Meaning.term != nil && !m.Meaning.term.Numeric() || first.Kind == phrase.Number {
		return -1
	}
	if m.End < len(s.tokens) && s.tokens[m.End].Kind == phrase.Number && strings.ContainsAny(first.Text, "$€£¥₹") && s.sameClause(m.Start, m.End) {
		return m.End
	}
	at := m.Start - 1
	if at < 0 || s.tokens[at].Kind != phrase.Number || !s.sameClause(at, m.Start) || s.mentioned(at) {
		return -1
	}
	if at > 0 && s.tokens[at].Before == '-' && s.tokens[at-1].Kind == phrase.Number {
		return -1 // a range, as in "1-300 seconds"
	}
	return at
}

// introducesSymbol reports whether a symbol is used as a unit: "in s", "(m)", after a number, or as all that is said.
func (s *passage) introducesSymbol(m match) bool {
	ends := m.End == len(s.tokens) || !s.sameClause(m.Start, m.End) || s.is(cueAlternative, m.End)
	first := s.tokens[m.Start]
	afterRange := m.Start >= 2 && s.tokens[m.Start-1].Kind == phrase.Number && s.tokens[m.Start-1].Before == '-' && s.tokens[m.Start-2].Kind == phrase.Number
	return s.count(m) >= 0 || m.Start == 0 && m.End == len(s.tokens) || ends && afterRange || ends && m.Start > 0 && (first.Before == '(' || first.Before == '[' || first.Before == ',' && m.End == len(s.tokens) && m.Start < 6 || s.tokens[m.Start-1].Text == "in")
}

// between returns what was found starting in tokens[from:to].
func (s *passage) between(from, to int) []match {
	first := func(at int) int {
		i, _ := slices.BinarySearchFunc(s.found, at, func(m match, at int) int { return m.Start - at })
		return i
	}
	return s.found[first(from):first(max(from, to))]
}

func (s *passage) sameClause(a, b int) bool { return s.tokens[a].Clause == s.tokens[b].Clause }

// within reports whether the cue ends at most reach tokens before at, in the same clause.
// An example runs on past commas.
func (s *passage) within(c cue, at, reach int) bool {
	return slices.ContainsFunc(s.between(at-reach-longestPhrase, at), func(m match) bool {
		return m.Meaning.cue == c && m.End <= at && at-m.End <= reach &&
			(s.sameClause(m.End-1, at) || c == cueExample && s.tokens[m.End-1].Sentence == s.tokens[at].Sentence && s.tokens[m.End-1].Bracket == s.tokens[at].Bracket)
	})
}

func (s *passage) is(c cue, at int) bool {
	return slices.ContainsFunc(s.between(at-longestPhrase, at+1), func(m match) bool { return m.Meaning.cue == c && at < m.End })
}

// has reports whether the cue is anywhere in the passage, and not denied.
func (s *passage) has(c cue) bool {
	return slices.ContainsFunc(s.found, func(m match) bool { return m.Meaning.cue == c && !s.denied(m.Start, m.End) })
}

// ending returns where the cue starts if the passage ends with it, or -1.
func (s *passage) ending(c cue) int {
	for _, m := range s.found {
		if m.Meaning.cue == c && m.End == len(s.tokens) {
			return m.Start
		}
	}
	return -1
}

// mentioned reports whether a token is part of a convention's phrase.
func (s *passage) mentioned(at int) bool {
	return slices.ContainsFunc(s.mentions, func(m mention) bool {
		return m.Meaning.role >= implies && m.Meaning.role != symbol && m.Start <= at && at < m.End
	})
}

// quote returns the words of a match as they were written.
func (s *passage) quote(m match) string {
	var words []string
	for _, t := range s.tokens[m.Start:m.End] {
		if word := t.Source; word == "" {
			words = append(words, t.Text)
		} else if len(words) == 0 || words[len(words)-1] != word {
			words = append(words, word)
		}
	}
	return `"` + strings.Join(words, " ") + `"`
}
