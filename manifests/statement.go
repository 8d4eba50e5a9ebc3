package manifests

import (
	"slices"

	"bulla/internal/parse/phrase"
)

// statement is what some text says of one dimension.
type statement struct {
	terms    []*term // alternatives
	implied  bool
	guessed  bool // it rests on examples or a lower bound alone
	loose    bool // nothing in it is plainly stated
	evidence []Evidence
}

func (st statement) empty() bool { return len(st.terms) == 0 }

func (st statement) firm() bool { return !st.empty() && !st.implied }

func (st *statement) add(t *term, signal, detail string) {
	if t != nil && !slices.ContainsFunc(st.terms, func(have *term) bool { return have.Name() == t.Name() }) {
		st.terms = append(st.terms, t)
		st.evidence = append(st.evidence, Evidence{signal, detail + " means " + t.Name()})
	}
}

// join takes in another statement. Two that disagree become alternatives, so neither causes a rewrite.
func (st statement) join(other statement) statement {
	yields := func(a, b statement) bool {
		return a.empty() || a.implied && b.firm() && !b.loose && !slices.ContainsFunc(a.terms, func(t *term) bool { return !t.yieldsTo(b.terms[0]) })
	}
	if yields(st, other) {
		return other
	}
	if yields(other, st) {
		return st
	}
	st.implied, st.loose = st.implied && other.implied, st.loose && other.loose
	for i, t := range other.terms {
		if !slices.ContainsFunc(st.terms, func(have *term) bool { return have.Name() == t.Name() }) {
			st.terms, st.evidence = append(st.terms, t), append(st.evidence, other.evidence[i])
		}
	}
	return st
}

// live returns the mentions of d that speak of the field.
func (s *passage) live(d *dimension, measure string) []mention {
	var mentions []mention
	for _, m := range s.mentions {
		if t := m.Meaning.term; m.Meaning.dimension == d && m.standing == stated && (measure == "" || t.Measure() == "" || t.Measure() == measure) {
			mentions = append(mentions, m)
		}
	}
	return mentions
}

func (s *passage) states(d *dimension, name string) bool {
	return slices.ContainsFunc(s.live(d, ""), func(m mention) bool { return m.Meaning.term.Name() == name })
}

// state settles what the mentions add up to. A vague one gives way to an exact one,
// unless the passage offers them as alternatives.
func (s *passage) state(mentions []mention, signal string) statement {
	st := statement{implied: true, loose: signal != "name" && signal != "sibling"}
	for _, m := range mentions {
		if !slices.ContainsFunc(mentions, func(other mention) bool { return s.overrules(other, m) }) {
			st.add(m.Meaning.term, signal, s.quote(m.match))
			st.implied = st.implied && m.Meaning.role == implies
			st.loose = st.loose && !s.plain(m, signal != "description")
			st.loose = st.loose || m.Meaning.role == implies && s.foreign() // which may well refine it
		}
	}
	// "May be absolute" allows one form, and demands none.
	st.loose = st.loose || len(mentions) == 1 && s.within(cuePermits, mentions[0].Start, 2)
	// Layouts given for one case each cover all cases between them.
	if st.loose && signal == "description" && len(st.terms) > 1 {
		layouts := slices.DeleteFunc(slices.Clone(mentions), func(m mention) bool { return s.tokens[m.Start].Kind != phrase.Literal || !s.led(m) })
		st.loose = len(layouts) < 2
	}
	return st
}

func (s *passage) overrules(a, b mention) bool {
	if a.Start == b.Start {
		return a.Meaning.term != b.Meaning.term && s.hinted(a.Meaning.term) && !s.hinted(b.Meaning.term)
	}
	return s.moreExact(a, b) && !s.offered(a, b) && s.plain(a, false)
}

func (s *passage) moreExact(a, b mention) bool {
	if b.Meaning.role == implies && b.End <= a.Start && s.tokens[a.Start].Text == "relative" && s.is(cueRelativeTo, a.Start) && s.tokens[a.Start].Sentence == s.tokens[b.Start].Sentence {
		return true // "the full path, relative to the root"
	}
	if (a.Meaning.role == implies) != (b.Meaning.role == implies) {
		return b.Meaning.role == implies && b.Meaning.term.yieldsTo(a.Meaning.term)
	}
	return slices.Contains(a.Meaning.term.spec.Refines, b.Meaning.term.Name())
}

// yieldsTo reports whether t, where it is only implied, is the same thing as other said less exactly.
// If it is not, the two are alternatives.
func (t *term) yieldsTo(other *term) bool {
	return t.Numeric() == other.Numeric() && (t.Numeric() || t.spec.Yields) || slices.Contains(other.spec.Refines, t.Name())
}

func (s *passage) hinted(t *term) bool {
	return slices.ContainsFunc(s.found, func(m match) bool {
		return m.Meaning.role == isHint && m.Meaning.term == t && !s.denied(m.Start, m.End)
	})
}

// namesAt reports whether a name of d's fields covers a token, as in "the file or directory".
func (s *passage) namesAt(d *dimension, at int) bool {
	return slices.ContainsFunc(s.found, func(m match) bool {
		return m.Meaning.dimension == d && m.Meaning.role == isName && m.Start <= at && at < m.End
	})
}

func (s *passage) namesOrGeneral(d *dimension, at int) bool {
	return slices.ContainsFunc(s.found, func(m match) bool {
		return m.Meaning.dimension == d && (m.Meaning.role == isName || m.Meaning.role == isGeneral) && m.End == at+1
	})
}

// currency returns the one currency that the passage fixes, if any.
func (s *passage) currency() string {
	code := ""
	for _, m := range s.mentions {
		if m.Meaning.role != isCurrency || m.standing != stated || m.Start > 0 && s.tokens[m.Start-1].Text == "for" {
			continue
		}
		if code != "" && code != m.Meaning.currency {
			return ""
		}
		code = m.Meaning.currency
	}
	return code
}
