package manifests

import (
	"slices"
	"strings"

	"bulla/internal/parse/phrase"
)

// closeness is how surely a mention in a tool's or an object's description is about one field.
type closeness uint8

const (
	aboutOther  closeness = iota
	aboutOne              // "Saves it to a path relative to the root", or "Measures in inches"
	aboutAll              // "All amounts are in cents"
	aboutFamily           // "Lines are 0-based", for start_line
	aboutField            // "start_line is 0-based"
)

// maxSubject is how many words may stand between a subject and what is said of it.
const maxSubject = 20

// about returns the mentions of d that come closest to speaking of the field at p.
func (c context) about(d *dimension, p *place, measure string) []mention {
	s := c.passage
	var best []mention
	closest, from, last := aboutOne, 0, aboutOne
	mentions := s.live(d, "")
	sole := !slices.ContainsFunc(mentions, func(m mention) bool { return m.Meaning.term.Name() != mentions[0].Meaning.term.Name() })
	// A tool that names one way to write dates writes all of them so.
	datesAlike := sole && p.result && d.Name() == dateFormat
	for i, m := range mentions {
		first := i == 0 || s.tokens[mentions[i-1].Start].Sentence != s.tokens[m.Start].Sentence
		if first {
			from, last = s.sentenceStart(m.Start), aboutOne
		}
		// "0-based lines" names its subject after it, and "lines are 0-based" before it.
		// With neither, it goes on about the subject of the mention before.
		end := m.End
		for end < min(m.End+2, len(s.tokens)) && s.sameClause(m.End-1, end) && !s.is(cueThrough, end) {
			end++
		}
		for end+1 < len(s.tokens) && end > m.End && s.tokens[end].Text == "and" && s.namesAt(d, end+1) {
			end += 2 // "0-based line and column"
		}
		next := m.End
		after, namedAfter := s.subject(d, p, m.End, end)
		before, namedBefore := s.subject(d, p, s.subjectStart(d, p, min(max(from, m.Start-maxSubject), m.Start), m.Start), m.Start)
		if namedBefore && s.turned(d, p, max(from, m.Start-maxSubject), m.Start) {
			before = min(before, aboutOne)
		}
		within, namedWithin := s.subject(d, p, m.Start, m.End)
		switch {
		case namedAfter && (after > aboutAll || after == aboutOther && before != aboutField):
			last, next = after, end
		case namedBefore && (before == aboutField || within <= aboutOne):
			last = before
		case namedWithin && within > aboutOther:
			last = within
		case first && (m.Meaning.role == unit && s.tokens[m.Start].Before != '(' || s.strangeSubject(m.Start)):
			last = aboutOther
		}
		// The one unit in an object's own description, "Size in cm", is that of all its parts.
		unitOfObject := last == aboutOne && c.signal == "schema" && sole && len(p.description.tokens) == 0 && m.Meaning.term.Measure() != ""
		if unitOfObject || datesAlike && m.Meaning.role == says {
			last = max(last, aboutAll)
		}
		if i+1 == len(mentions) || mentions[i+1].Start > m.Start {
			from = next
		}
		t := m.Meaning.term
		if !s.reaches(last, d, p) || strings.HasSuffix(t.Name(), "relative") && (p.name.has(cueLocal) || p.description.has(cueLocal)) {
			continue
		}
		if s.is(cueDigest, m.End) && !p.name.has(cueDigest) {
			continue
		}
		if last < closest || !s.introduced(m) || s.otherSide(m.Start, p.result) || !p.result && s.product(m) || measure != "" && t.Measure() != "" && t.Measure() != measure {
			continue
		}
		if last > closest {
			best, closest = nil, last
		}
		best = append(best, m)
	}
	return best
}

// reaches reports whether words that come this close can be taken to speak of the field.
// Words about one thing must have no other field to mean, and the passage must not name this one elsewhere.
func (s *passage) reaches(c closeness, d *dimension, p *place) bool {
	if c != aboutOne {
		return c == aboutField || c > aboutOne && p.confirms(d)
	}
	for at, t := range s.tokens {
		if (t.Quoted || isIdentifier(t.Source)) && s.spells(p.name.stem(), at, at+1) {
			return false
		}
	}
	return p.confirms(d) && !p.rivalled(d)
}

func (s *passage) sentenceStart(at int) int {
	for at > 0 && s.tokens[at-1].Sentence == s.tokens[at].Sentence {
		at--
	}
	return at
}

// strangeSubject reports whether the sentence says, up to at, that some unknown thing is so: "Partitions are numbered".
func (s *passage) strangeSubject(at int) bool {
	for verb := at - 1; verb > s.sentenceStart(at); verb-- {
		if text := s.tokens[verb].Text; text == "is" || text == "are" {
			return !s.is(cueAnything, verb-1)
		}
	}
	return false
}

// turned reports whether the words after the last subject lead away from it, as "at" does in
// "a local file at a relative path".
func (s *passage) turned(d *dimension, p *place, from, to int) bool {
	turned := false
	for at := to - 1; at >= from; at-- {
		if _, named := s.subject(d, p, at, to); named {
			break
		}
		if s.is(cueCopula, at) || s.tokens[at+1].Before == ':' {
			return false
		}
		turned = turned || s.is(cueTurns, at)
	}
	return turned
}

// subjectStart returns where the last subject in tokens[from:to] begins. A subject may be a list,
// as in "lines and columns".
func (s *passage) subjectStart(d *dimension, p *place, from, to int) int {
	start := max(to-1, from)
	for ; start > from; start-- {
		if _, named := s.subject(d, p, start, to); named {
			break
		}
	}
	start = max(start-max(len(p.name.stem())-1, 0), from) // the words that qualify it
	for start > from {
		here, before := s.tokens[start], s.tokens[start-1]
		if here.Before != ',' && here.Source != before.Source && !slices.Contains([]string{"and", "or", "/"}, before.Text) {
			break
		}
		start = max(start-2, from)
	}
	return start
}

// subject says what tokens[from:to] speak of, and whether they name any field at all.
func (s *passage) subject(d *dimension, p *place, from, to int) (c closeness, named bool) {
	if stem := p.name.stem(); s.spells(stem, from, to) {
		// In "attachment content", the content is that of the field beside this one.
		for at := max(from, 1); at < to; at++ {
			if s.spells(stem, at, min(at+len(stem), to)) && s.sameClause(at-1, at) && p.holdsOthers(s.tokens[at-1].Text) {
				return aboutOther, true
			}
		}
		return aboutField, true
	}
	if s.spells(p.name.tokens, from, to) {
		return aboutField, true
	}
	for _, m := range s.between(from, to) {
		if m.Meaning.dimension != d || m.End > to {
			continue
		}
		// In "start is UTC (YYYY-MM-DD)", UTC is what is said, and no new subject.
		if d.Name() == dateFormat && slices.ContainsFunc(s.mentions, func(said mention) bool {
			return said.Covers(m) && (said.Start != from || said.End != to)
		}) {
			continue
		}
		last := s.tokens[m.End-1]
		several := strings.HasSuffix(last.Text, "s") || s.within(cueEvery, m.Start, 1)
		role, own := m.Meaning.role, m.Meaning.family == p.family(d)
		switch {
		case role != isName && role != isGeneral && (role != isWeakName || d.Name() != pathConvention):
			continue
		case isIdentifier(last.Source) || last.Quoted:
		case role == isName && own && several:
			c = aboutFamily
		case role == isGeneral && several:
			c = max(c, aboutAll)
		case role == isName && own, role == isGeneral && !s.namesAt(d, m.Start):
			c = max(c, aboutOne)
		}
		named = true
	}
	return c, named
}

// spells reports whether tokens[from:to] hold a name, in the singular or plural, and not as part of a longer one.
func (s *passage) spells(name []phrase.Token, from, to int) bool {
	var whole string
	for _, t := range name {
		whole += t.Text
	}
	same := func(text string) bool { return strings.TrimSuffix(text, "s") == strings.TrimSuffix(whole, "s") }
	for at := from; at < to && whole != ""; at++ {
		if source := s.tokens[at].Source; isIdentifier(source) {
			if same(phrase.Fold(source[strings.LastIndex(source, ".")+1:])) {
				return true
			}
			continue
		}
		var words string
		for _, t := range s.tokens[at:min(at+len(name), to)] {
			words += t.Text
		}
		if same(words) || same(s.tokens[at].Text) {
			return true
		}
	}
	return false
}

// attaches reports whether a mention is said directly of a name: "total is in cents", "since (Unix time)", "0-based line".
func (s *passage) attaches(m mention, name []phrase.Token) bool {
	from := m.Start
	for reach := 6; reach > 0 && from > s.sentenceStart(m.Start) && s.tokens[from].Before != ',' && s.tokens[from].Text != "with"; reach-- {
		from--
	}
	to := m.End
	for to < min(m.End+len(name), len(s.tokens)) && s.sameClause(m.Start, to) {
		to++
	}
	return s.introduced(m) && s.spells(name, from, m.Start) || s.spells(name, m.End, to)
}

func isIdentifier(word string) bool {
	return len(word) > 3 && (strings.Contains(word, "_") || word[0] >= 'a' && word != strings.ToLower(word))
}

// introduced reports whether a lone unit is given as one ("in days"), and not in passing ("the past few days").
func (s *passage) introduced(m mention) bool {
	first := s.tokens[m.Start]
	return m.End-m.Start > 1 || !m.Meaning.term.Numeric() || first.Before != 0 || s.within(cueIntroduces, m.Start, 2)
}

// otherSide reports whether the sentence has turned, by at, to the results when an argument is being read, or the reverse.
func (s *passage) otherSide(at int, result bool) bool {
	other := false
	for _, m := range s.found {
		if c := m.Meaning.cue; (c == cueGives || c == cueTakes) && m.End <= at && s.tokens[m.Start].Sentence == s.tokens[at].Sentence {
			other = (c == cueGives) != result
		}
	}
	return other
}

// product reports whether a mention names what the tool makes: "Encode text as base64", "Get the Unix time of a date".
func (s *passage) product(m mention) bool {
	first, at := s.sentenceStart(m.Start), m.Start-1
	for at > first && s.is(cueFillers, at) {
		at--
	}
	switch {
	case at < first:
		return false
	case s.is(cueFetches, at):
		return at <= first+1
	case !s.is(cueMakes, first):
		return false
	}
	// With no "into" at all, as in "Encodes text in base64", whatever follows the object is the product.
	for into := first; into < len(s.tokens) && s.tokens[into].Sentence == s.tokens[first].Sentence; into++ {
		if s.is(cueMakesInto, into) {
			return into < m.Start
		}
	}
	return at > first
}

// stem returns a name without the unit that ends it.
func (s *passage) stem() []phrase.Token {
	end := len(s.tokens)
	for _, m := range slices.Backward(s.mentions) {
		if t := m.Meaning.term; m.End == end && m.Start > 0 && (t == nil || t.Numeric() || m.Meaning.role == says) {
			end = m.Start
		}
	}
	if end > 1 && end < len(s.tokens) && s.tokens[end-1].Text == "in" {
		end--
	}
	return s.tokens[:end]
}

// head returns the phrase with which a name says what it holds on d.
func (s *passage) head(d *dimension) (m match, last bool) {
	stem := len(s.stem())
	for _, found := range s.found {
		if r := found.Meaning.role; found.Meaning.dimension != d || r != isName && r != isWeakName {
			continue
		}
		ends := found.End == stem || found.End == len(s.tokens)
		if ends && (!last || found.Meaning.role == isName && m.Meaning.role != isName) || !last && found.Meaning.role == isName {
			m, last = found, ends
		}
	}
	return m, last
}
