package pack

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"bulla/convention"
	"bulla/internal/parse/phrase"
)

// Limits on what is read.
const (
	MaxProse    = 8 << 10 // bytes of a description
	maxName     = 200     // bytes of a name
	maxMentions = 32      // of one dimension's conventions; a text with more has none
	nearby      = 64      // matches, which is more than any phrase can span
)

// Prose finds the vocabulary in a description.
func (p *Pack) Prose(text string) *Text {
	s := p.find(phrase.Prose(text[:min(len(text), MaxProse)]))
	for at := range s.Tokens {
		p.coin(s, at)
	}
	slices.SortStableFunc(s.Mentions, func(a, b Mention) int { return a.Start - b.Start })
	s.Mentions = slices.DeleteFunc(s.Mentions, func(m Mention) bool { return !s.isUnit(m.Match) })
	counts := map[*Dimension]int{}
	for _, m := range s.Mentions {
		counts[m.Meaning.Dimension]++
	}
	s.Mentions = slices.DeleteFunc(s.Mentions, func(m Mention) bool { return counts[m.Meaning.Dimension] > maxMentions })
	for i := range s.Mentions {
		s.Mentions[i].Standing = s.standing(i)
	}
	return s
}

// Name finds the vocabulary in a key. What follows "per" says what the value is spread over, not what it is.
func (p *Pack) Name(text string) *Text {
	text = text[:min(len(text), maxName)]
	if s, ok := p.names.Get(text); ok {
		return s
	}
	text = strings.Clone(text)
	s := p.find(phrase.Name(text))
	for _, m := range s.Found {
		if m.Meaning.Cue == Per && m.Start > 0 && !s.Mentioned(m.Start) {
			s = p.find(s.Tokens[:m.Start])
			break
		}
	}
	// Only at the end of a name is a letter a unit, or a unit after a number the value's own.
	s.Mentions = slices.DeleteFunc(s.Mentions, func(m Mention) bool {
		return m.End < len(s.Tokens) && (m.Meaning.Role == Symbol || s.IsNumber(m.Start-1))
	})
	p.names.Add(text, s)
	return s
}

func (p *Pack) find(tokens []phrase.Token) *Text {
	s := &Text{Tokens: tokens}
	all := p.book.Find(tokens)
	for i, m := range all {
		near := all[max(i-nearby, 0):min(i+nearby, len(all))]
		if slices.ContainsFunc(near, func(outer Match) bool { return swallows(outer, m) }) {
			continue
		}
		s.Found = append(s.Found, m)
		s.note(m.Meaning.Dimension)
		if m.Meaning.Role >= Implies || m.Meaning.Role == IsCurrency {
			s.Mentions = append(s.Mentions, Mention{Match: m})
		}
	}
	return s
}

func (s *Text) note(d *Dimension) {
	if d != nil && !s.Touches(d) {
		s.dimensions = append(s.dimensions, d)
	}
}

// swallows reports whether inner has no meaning of its own inside outer, as "second" has none
// in "thousandths of a second", nor "urgent" in "least urgent".
func swallows(outer, inner Match) bool {
	if !outer.Covers(inner) || outer.End-outer.Start == inner.End-inner.Start {
		return false
	}
	a, b := outer.Meaning, inner.Meaning
	disguise := a.Role == IsLookalike && a.Dimension == b.Dimension
	switch {
	case b.Role >= IsLookalike:
		return a.Role >= Implies || disguise
	case b.Role == IsName, b.Role == IsWeakName:
		return a.Role == IsName || disguise
	case b.Cue == Negation:
		return a.Role >= Implies
	}
	return slices.Contains(Gradings, a.Cue) && slices.Contains(Gradings, b.Cue)
}

var utcOffset = regexp.MustCompile(`^(?:utc|gmt)([-+−])(\d\d?):?(\d\d)?$`)

// coin adds a mention for a convention that is written out, such as DD/MM/YYYY, Asia/Tokyo or UTC+8.
func (p *Pack) coin(s *Text, at int) {
	t, from, to := s.Tokens[at], at, at+1
	d, name := p.Dimension(Zones), t.Source
	switch {
	case t.Kind == phrase.Literal && utcOffset.MatchString(t.Text):
		name = offsetName(utcOffset.FindStringSubmatch(t.Text))
	case t.Kind == phrase.Literal && strings.Contains(t.Text, "yyyy") && !s.Mentioned(at):
		d, name = p.Dimension(Dates), strings.ToUpper(name)
	case t.Text == "/" && isZone(name):
		from, to = s.Chunk(at)
	default:
		return
	}
	if d == nil {
		return
	}
	if coined := d.Term(name); coined != nil {
		s.note(d)
		s.Mentions = append(s.Mentions, Mention{Match: Match{Meaning: Meaning{Role: Says, Dimension: d, Term: coined}, Start: from, End: to}})
	}
}

func isZone(name string) bool {
	if len(name) < len("Asia/Aden")-1 || name[0] > 'Z' {
		return false // which spares most words the look-up
	}
	_, err := convention.Zone(name)
	return err == nil
}

// offsetName spells what utcOffset matched as the name of a zone.
func offsetName(parts []string) string {
	name := fmt.Sprintf("UTC%s%02s:%s", strings.Replace(parts[1], "−", "-", 1), parts[2], cmp.Or(parts[3], "00"))
	if strings.HasSuffix(name, "00:00") {
		return "UTC"
	}
	return name
}

func (s *Text) standing(i int) Standing {
	m := s.Mentions[i]
	switch {
	case s.Denies(m.Match):
		return Denied
	case s.Count(m.Match) >= 0:
		return Counted
	}
	// "Not cents or millis" denies both.
	for _, before := range s.Mentions[:i] {
		if before.Standing == Denied && before.End+1 == m.Start && s.Is(Alternative, before.End) {
			return Denied
		}
	}
	return Stated
}

// isUnit reports whether a match is used as a unit. The end of some field's name is not. A symbol
// is only after a number or "in", or as a clause of its own.
func (s *Text) isUnit(m Match) bool {
	if first, _ := s.Chunk(m.Start); first < m.Start && strings.Contains(s.Tokens[first].Source, "_") {
		return false
	}
	if m.Meaning.Role != Symbol || s.Count(m) >= 0 {
		return true
	}
	ends := !s.SameClause(m.Start, m.End) || s.Is(Alternative, m.End)
	_, end := s.Sentence(m.Start)
	alone := strings.ContainsRune("([", s.Tokens[m.Start].Before) || m.End == end && !s.SameClause(m.Start-1, m.Start)
	return ends && (alone || s.Word(m.Start-1) == "in" || s.IsNumber(m.Start-1))
}
