package extract

import (
	"slices"

	"bulla/internal/judge/claim"
	"bulla/internal/judge/pack"
	"bulla/internal/parse/phrase"
)

// closeness is how surely words in a tool's or an object's description are about one field.
type closeness uint8

const (
	aboutOther  closeness = iota
	aboutOne              // "Saves it to a path relative to the root", or "Measures in inches"
	aboutAll              // "All amounts are in cents"
	aboutFamily           // "Lines are 0-based", for start_line
	aboutField            // "start_line is 0-based"
)

// subjectReach is how many words may stand between a subject and what is said of it.
const subjectReach = 12

// fromProse reads the nearest description around the field that says anything of it, and keeps
// what comes closest. A sentence there that has the field as its subject is the field's own description.
func fromProse(p *place, host, d *pack.Dimension) []claim.Claim {
	for _, c := range p.context {
		if !c.Touches(d) {
			continue
		}
		said := map[closeness][]claim.Claim{}
		by := speaker{place: p, text: c.Text, d: d, signal: c.signal}
		for from, to := 0, 0; to < len(c.Tokens); {
			from, to = c.Sentence(to)
			by.readSentence(from, to, host, said)
		}
		for near := aboutField; near > aboutOther; near-- {
			if said[near] != nil && p.reachedBy(near, d) {
				return said[near]
			}
		}
	}
	return nil
}

func (by speaker) readSentence(from, to int, host *pack.Dimension, said map[closeness][]claim.Claim) {
	text, start, near := by.text, from, aboutOne
	for _, m := range text.Stated(by.d) {
		if m.Start < from || m.Start >= to || otherSide(text, m.Start, by.result) {
			continue
		}
		// "0-based lines" names its subject after it, and "lines are 0-based" before it.
		// With neither, it goes on about the subject of the mention before.
		end := m.End + count(text.SameClause(m.End-1, m.End))
		before, namedBefore := by.topic(by.subjectStart(max(min(start, m.Start), m.Start-subjectReach), m.Start), m.Start)
		if after, named := by.topic(m.End, end); named && before != aboutField {
			near, start = after, end
		} else if start = m.End; namedBefore {
			near = before
		} else if m.Start > from && isIdentifier(text.Tokens[m.Start-1].Source) {
			near = aboutOther
		}
		switch {
		case text.After(pack.Alternative, m.Start, 0):
			said[near] = append(said[near], by.claim(claim.Also, nil, text.Quote(m.Start-1, m.End)))
		case introduced(text, m) && (!isSymbol(m) || !by.d.Spec.Labelled):
			said[near] = append(said[near], by.graded(near, m.Start, host).mention(m)...)
		}
	}
	if near, named := by.topic(from, to); named && hasNumber(text.Tokens[from:to]) && !otherSide(text, to-1, by.result) {
		said[near] = append(said[near], by.graded(near, from, host).figures(from, to)...)
	}
}

// fromCaveats doubts the field's convention if the tool speaks of the form of such fields in words
// that no pattern reads, as in "Dates are parsed leniently".
func fromCaveats(p *place, host, d *pack.Dimension) (claims []claim.Claim) {
	text := p.reader.context[0].Text
	if !text.Touches(d) || !speaksOfForm(text, 0, len(text.Tokens)) {
		return nil
	}
	by := speaker{p, text, d, "tool", claim.Declared}
	for _, c := range p.parse(text, host, pack.InProse).unread {
		from, to := text.Sentence(c.from)
		if near, _ := by.topic(from, to); near > aboutOne && speaksOfForm(text, c.from, c.to) && !otherSide(text, c.to-1, p.result) {
			claims = append(claims, by.claim(claim.Varies, nil, "no pattern reads "+text.Quote(c.from, c.to)))
		}
	}
	return claims
}

// subjectStart returns where the last subject in Tokens[from:to] begins. It may be a list, as in "lines and columns".
func (by speaker) subjectStart(from, to int) int {
	start := max(to-1, from)
	for ; start > from; start-- {
		if _, named := by.topic(start, to); named {
			break
		}
	}
	start -= max(len(stem(by.name))-1, 0) // the words that qualify it
	for by.text.Word(start-1) == "and" || start > from && by.text.Tokens[start].Before == ',' {
		start -= 2
	}
	return max(start, from)
}

// graded gives words that come so close their grade.
func (by speaker) graded(near closeness, at int, host *pack.Dimension) speaker {
	switch {
	case near == aboutOne:
		by.grade = claim.Hinted
	case near >= aboutFamily && by.signal != "server" && by.declares(near, at, host):
		by.grade = claim.Declared
	default:
		by.grade = claim.Contextual
	}
	return by
}

// declares reports whether the sentence at a place opens with the field, and the patterns read all that bears on it.
// A tool that gives one thing may be described as that thing is: "Area of a parcel in square metres".
func (by speaker) declares(near closeness, at int, host *pack.Dimension) bool {
	from, _ := by.text.Sentence(at)
	opens := func(site pack.Site) bool {
		ps := by.parse(by.text, host, site)
		return ps.unread == nil && slices.ContainsFunc(ps.clauses, func(c clause) bool {
			return c.from == from && c.is(pack.Statement) && c.pattern.In == site
		})
	}
	if near == aboutField {
		return opens(pack.InProse) || by.result && opens(pack.Opening)
	}
	_, last := head(by.label(by.d), by.d)
	return last && opens(pack.InProse)
}

// reachedBy reports whether words that come this close can be taken to speak of the field.
// Words about one thing must have no other field to mean.
func (p *place) reachedBy(near closeness, d *pack.Dimension) bool {
	rival := func(s sibling) bool {
		m, _ := head(s.name, d)
		return m.Meaning.Dimension != nil || isNamed(s.description, d) || slices.Concat(s.name.Stated(d), s.description.Stated(d)) != nil
	}
	switch near {
	case aboutField:
		return true
	case aboutOne:
		return p.confirms(d) && !slices.ContainsFunc(p.siblings, rival)
	}
	return p.confirms(d)
}

// topic says what Tokens[from:to] speak of, and whether they name any field at all.
func (by speaker) topic(from, to int) (near closeness, named bool) {
	text := by.text
	if spells(text, stem(by.name), from, to) || spells(text, by.name.Tokens, from, to) {
		return aboutField, true
	}
	family := by.noun(by.d).Family
	for _, m := range text.Between(from, to) {
		role, last := m.Meaning.Role, text.Tokens[m.End-1]
		if m.Meaning.Dimension != by.d || role != pack.IsName && role != pack.IsGeneral {
			continue
		}
		named = true
		several := singular(last.Text) != last.Text || text.After(pack.Every, m.Start, 1)
		switch own := m.Meaning.Family == family || role == pack.IsGeneral && (several || !nameEndsAt(text, by.d, m.End, pack.IsName)); {
		case isIdentifier(last.Source), last.Quoted, !own && (several || by.signal != "tool"):
		case !several: // A tool's one field is often called by another name than its key.
			near = max(near, aboutOne)
		case role == pack.IsGeneral:
			near = max(near, aboutAll)
		default:
			near = aboutFamily
		}
	}
	return near, named
}

// attachReach is how many words before a mention may hold the name that it is said of.
const attachReach = 6

// attaches reports whether a mention is said directly of a name: "total is in cents", "since (Unix time)", "0-based line".
func attaches(text *pack.Text, m pack.Mention, name []phrase.Token) bool {
	first, _ := text.Sentence(m.Start)
	from, to := m.Start, m.End
	for from > max(first, m.Start-attachReach) && text.Tokens[from].Before != ',' && text.Word(from) != "with" {
		from--
	}
	for to < m.End+len(name) && text.SameClause(m.Start, to) {
		to++
	}
	return introduced(text, m) && spells(text, name, from, m.Start) || spells(text, name, m.End, to)
}

// introduced reports whether a lone unit is given as one ("in days"), and not in passing ("the past few days").
func introduced(text *pack.Text, m pack.Mention) bool {
	lone := m.End-m.Start == 1 && m.Meaning.Term.Numeric()
	return !lone || text.Tokens[m.Start].Before != 0 || text.After(pack.Introduces, m.Start, 2)
}

// otherSide reports whether the sentence has turned, by a place, to the results when an argument is being read, or the reverse.
func otherSide(text *pack.Text, at int, result bool) (other bool) {
	from, _ := text.Sentence(at)
	for _, m := range text.Between(from, at) {
		if c := m.Meaning.Cue; m.End <= at && (c == pack.Gives || c == pack.Takes) {
			other = (c == pack.Gives) != result
		}
	}
	return other
}
