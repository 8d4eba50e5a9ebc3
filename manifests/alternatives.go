package manifests

import (
	"slices"
	"strings"

	"bulla/internal/parse/phrase"
)

// offered reports whether an "or" stands between two mentions, outside any remark in brackets.
func (s *passage) offered(a, b mention) bool {
	from, to := min(a.End, b.End), max(a.Start, b.Start)
	bracket := s.tokens[a.Start].Bracket
	if bracket != s.tokens[b.Start].Bracket {
		return s.is(cueAlternative, to-1) && s.tokens[to-1].Before == '('
	}
	return slices.ContainsFunc(s.found, func(m match) bool {
		return m.Meaning.cue == cueAlternative && m.Start >= from && m.End <= to+3 && s.tokens[m.Start].Bracket == bracket &&
			(m.End <= to || s.tokens[m.Start].Text == "also")
	})
}

// open reports whether the passage allows more than the conventions that it names,
// as "a date (YYYY-MM-DD) or a named period" does.
func (s *passage) open(d *dimension) bool {
	mentions := s.live(d, "")
	besides := slices.ContainsFunc(s.found, func(too match) bool {
		return too.Meaning.cue == cueBesides && !s.denied(too.Start, too.End) &&
			!slices.ContainsFunc(mentions, func(m mention) bool { return s.sameClause(m.Start, too.Start) })
	})
	// A form that the server converts to is one that it takes.
	target := slices.ContainsFunc(s.mentions, func(m mention) bool {
		return m.Meaning.dimension == d && m.standing == aside && d.Name() == pathConvention
	})
	// "Airports or countries (alpha-2)" takes other codes too.
	i := slices.IndexFunc(s.found, func(m match) bool { return m.Meaning.dimension == d && m.Meaning.role == isName })
	second := strings.HasSuffix(d.Name(), "_code") && i >= 0 && s.within(cueAlternative, s.found[i].Start, 0)
	return besides || target || second || s.unreadLayout(mentions) || s.has(cueOpen) || slices.ContainsFunc(mentions, s.besideUnknown)
}

// unreadLayout reports whether a layout of time that could not be read stands beside one that could.
func (s *passage) unreadLayout(mentions []mention) bool {
	for at := range s.tokens {
		if s.unknownLayout(at) {
			return slices.ContainsFunc(mentions, func(m mention) bool { return s.tokens[m.Start].Kind == phrase.Literal })
		}
	}
	return false
}

// besideUnknown reports whether an "or" joins a mention to something that is no known convention.
func (s *passage) besideUnknown(m mention) bool {
	d := m.Meaning.dimension
	if s.tokens[m.Start].Text == "no" || s.tokens[m.Start].Text == "not" {
		return false // what it lists is ruled out
	}
	mentions := s.live(d, "")
	// known is true if the tokens from at, going by step, soon reach something that was understood.
	known := func(at, step, reach int) bool {
		for ; reach > 0 && at >= 0 && at < len(s.tokens); at, reach = at+step, reach-1 {
			if s.tokens[at].Quoted || s.tokens[at].Kind != phrase.Word || s.is(cueNothing, at) ||
				slices.ContainsFunc(mentions, func(m mention) bool { return m.Start <= at && at < m.End }) {
				return true
			}
		}
		return false
	}
	for or := max(m.Start-3, 0); or < min(m.End+2, len(s.tokens)); or++ {
		switch {
		case s.tokens[or].Text != "or" || s.tokens[or].Sentence != s.tokens[m.Start].Sentence:
		case s.namesAt(d, or+1) && (d.Name() != dateFormat || or < m.End):
		case or >= m.End && !known(or+1, 1, 5), or < m.Start && !known(or-1, -1, 6) && !s.namesAt(d, or-1):
			return true
		}
	}
	return false
}
