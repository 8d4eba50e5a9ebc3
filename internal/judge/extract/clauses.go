package extract

import (
	"slices"
	"strings"

	"bulla/internal/judge/pack"
	"bulla/internal/parse/phrase"
)

// clause is Tokens[from:to] of a text, with the pattern that reads it, or nil.
type clause struct {
	from, to int
	pattern  *pack.Pattern
}

func (c clause) is(purpose pack.Purpose) bool { return c.pattern != nil && c.pattern.Is == purpose }

// parse is a text as the patterns read it, for a field on some dimension.
type parse struct {
	*pack.Text
	host    *pack.Dimension
	opening pack.Site
	clauses []clause // of the sentences that bear on the convention
	unread  []clause // those of them that no pattern reads
}

// parse reads the sentences of a text that bear on how values of host are written. First is the site of
// its opening clause.
func (p *place) parse(text *pack.Text, host *pack.Dimension, first pack.Site) *parse {
	for _, ps := range p.parses {
		if ps.Text == text && ps.host == host && ps.opening == first {
			return ps
		}
	}
	ps := &parse{Text: text, host: host, opening: first}
	if p.parses != nil {
		p.parses = append(p.parses, ps)
	}
	if !ps.bears(0, len(text.Tokens)) {
		return ps
	}
	site := first
	for from, to := 0, 0; to < len(text.Tokens); {
		if from, to = text.Sentence(to); first == pack.InProse {
			site = first
		}
		clauses := p.readSentence(ps, from, to, &site)
		if !ps.bears(from, to) {
			continue
		}
		for _, c := range clauses {
			if ps.clauses = append(ps.clauses, c); c.pattern == nil {
				ps.unread = append(ps.unread, c)
			}
		}
	}
	return ps
}

// readSentence gives each clause to the pattern that reads furthest. Once one is more than a remark, the opening is over.
func (p *place) readSentence(ps *parse, from, to int, site *pack.Site) (clauses []clause) {
	if to-from > phrase.MaxSentence {
		*site = pack.Anywhere
		return []clause{{from, to, nil}}
	}
	sentence := p.mark(ps, from, to)
	for at := 0; at < to-from; {
		sites := []pack.Site{pack.Anywhere, *site}
		if *site == pack.InName {
			sites = sites[1:]
		}
		pattern, end := p.pack.Longest(sentence, at, sites...)
		c := clause{from + at, from + end, pattern}
		if clauses, at = append(clauses, c), end; !c.is(pack.Remark) {
			*site = pack.Anywhere
		}
	}
	return clauses
}

// concerns reports whether a mention is of the field's dimension, or of something that qualifies it.
func (ps *parse) concerns(m pack.Meaning) bool {
	return m.Role == pack.IsCurrency || m.Dimension == ps.host || m.Dimension.Spec.Facet
}

// bears reports whether Tokens[from:to] name a convention, speak of form, or give a number for a field of numbers.
func (ps *parse) bears(from, to int) bool {
	return ps.counts() && hasNumber(ps.Tokens[from:to]) || speaksOfForm(ps.Text, from, to) ||
		slices.ContainsFunc(ps.mentionsIn(from, to), func(m pack.Mention) bool { return ps.concerns(m.Meaning) })
}

func (ps *parse) counts() bool { return ps.host != nil && ps.host.Counts }

func hasNumber(tokens []phrase.Token) bool {
	return slices.ContainsFunc(tokens, func(t phrase.Token) bool { return t.Kind == phrase.Number })
}

func speaksOfForm(text *pack.Text, from, to int) bool {
	return slices.ContainsFunc(text.Between(from, to), func(m pack.Match) bool {
		return (m.Meaning.Cue == pack.Form || m.Meaning.Cue == pack.Open) && !text.Mentioned(m.Start)
	})
}

func (ps *parse) mentionsIn(from, to int) (in []pack.Mention) {
	for _, m := range ps.Mentions {
		if from <= m.Start && m.Start < to {
			in = append(in, m)
		}
	}
	return in
}

// mark puts the tokens of a sentence in the classes that patterns are written in.
func (p *place) mark(ps *parse, from, to int) *phrase.Sentence {
	s := phrase.NewSentence(ps.Tokens[from:to])
	put := func(class string, start, end int) { s.Mark(class, start-from, end-from) }
	taken := markMentions(ps, from, to, put)
	for _, m := range ps.Between(from, to) {
		switch role := m.Meaning.Role; {
		case role == pack.IsCue:
			put(string(m.Meaning.Cue), m.Start, m.End)
		case m.Meaning.Dimension != ps.host:
		case role == pack.IsName && ps.opening == pack.Opening && !ps.SameClause(0, m.Start) && m.Meaning.Family != p.noun(ps.host).Family:
			// Past its first clause, a description may speak of other fields.
		case role == pack.IsName, role == pack.IsWeakName, role == pack.IsGeneral:
			put(pack.ClassName, m.Start, m.End)
		}
	}
	own := p.words()
	for at := from; at < to; at++ {
		for _, class := range ps.classesOf(at, taken[at], own) {
			put(class, at, at+1)
		}
		if first, end := ps.Chunk(at); first == at && !taken[at] && isShown(ps.Text, at) {
			put(pack.ClassValue, at, min(end, to))
		}
	}
	return s
}

// markMentions returns the tokens that are part of a unit, and so are no ordinary words.
func markMentions(ps *parse, from, to int, put func(class string, start, end int)) map[int]bool {
	taken := map[int]bool{}
	for _, m := range ps.mentionsIn(from, to) {
		numeric := m.Meaning.Term != nil && m.Meaning.Term.Numeric()
		strange := numeric && ps.counts() && m.Meaning.Role == pack.Says && !ps.After(pack.Per, m.Start, 0)
		for at := m.Start; at < m.End; at++ {
			taken[at] = taken[at] || strange || ps.concerns(m.Meaning)
		}
		switch {
		case !ps.concerns(m.Meaning):
		case m.Standing == pack.Denied:
			put(pack.ClassDenied, m.Start, m.End)
		case m.Standing == pack.Counted:
			number := ps.Count(m.Match)
			put(pack.ClassQuantity, min(m.Start, number), max(m.End, number+1))
		default:
			put(pack.ClassUnit, m.Start, m.End)
			if numeric || m.Meaning.Role == pack.IsCurrency {
				put(pack.ClassMeasure, m.Start, m.End)
			} else if ps.Tokens[m.Start].Kind == phrase.Literal || ps.Is(pack.RelativeTo, m.Start) {
				put(pack.ClassLayout, m.Start, m.End)
			}
		}
	}
	return taken
}

func (ps *parse) classesOf(at int, taken bool, own []string) (classes []string) {
	text, t := ps.Text, ps.Tokens[at]
	switch {
	case t.Kind == phrase.Number && !taken && !ps.counts():
		return []string{pack.ClassNumber, pack.ClassValue, pack.ClassAny, pack.ClassWord, pack.ClassNoun} // as in SHA-256
	case t.Kind == phrase.Number:
		return []string{pack.ClassNumber, pack.ClassValue}
	case taken:
		return nil
	case t.Kind == phrase.Literal && ps.host.Is(pack.Dates) && dayOf(t.Text) != "":
		return []string{pack.ClassValue, pack.ClassDate}
	case t.Kind == phrase.Literal:
		return []string{pack.ClassValue}
	case t.Quoted:
		classes = []string{pack.ClassValue}
	}
	switch {
	case text.Is(pack.Leads, at), text.Is(pack.Alternative, at):
		return classes
	case text.Is(pack.Grammar, at):
		return append(classes, pack.ClassAny)
	case slices.Contains(own, singular(t.Text)):
		return append(classes, pack.ClassAny, pack.ClassWord, pack.ClassNoun, pack.ClassSelf)
	case text.Is(pack.Form, at):
		return classes
	case strings.HasSuffix(t.Text, "ed"):
		return append(classes, pack.ClassAny, pack.ClassWord)
	}
	return append(classes, pack.ClassAny, pack.ClassWord, pack.ClassNoun)
}
