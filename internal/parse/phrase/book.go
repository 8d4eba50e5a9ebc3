package phrase

import (
	"fmt"
	"slices"
	"strings"
)

// maxGap is the most tokens that "..." stands for.
const maxGap = 4

// Book finds phrases and gives their meanings. The zero Book is empty.
//
// A phrase is a list of slots parted by spaces. A slot is words parted by |, where word~ also
// stands for its plural, word* for anything that begins so (but not first), and # for any number. A slot in [brackets]
// may be left out, "..." skips up to four words, though not a number that ends a clause, and a leading ^ ties the phrase to the start.
// Punctuation in the text is passed over, but no phrase crosses the end of a sentence.
type Book[M any] struct {
	byFirst map[string][]*entry[M]
}

type entry[M any] struct {
	slots    []slot
	anchored bool
	meaning  M
}

type slot struct {
	words    []string
	optional bool
	gap      bool
}

// Match is a phrase found in tokens[Start:End].
type Match[M any] struct {
	Meaning    M
	Start, End int
	gap        [2]int // what "..." passed over
}

// Covers reports whether the phrase's own words take in some of other, and its span all of it.
func (m Match[M]) Covers(other Match[M]) bool {
	return m.Start <= other.Start && other.End <= m.End && (other.Start < m.gap[0] || other.End > m.gap[1])
}

// Add puts a phrase in the book.
func (b *Book[M]) Add(phrase string, meaning M) error {
	e := &entry[M]{meaning: meaning}
	var body string
	body, e.anchored = strings.CutPrefix(strings.ToLower(phrase), "^")
	for text := range strings.FieldsSeq(body) {
		e.slots = append(e.slots, parseSlot(text))
	}
	required := slices.IndexFunc(e.slots, func(s slot) bool { return !s.optional })
	if required < 0 || e.slots[required].gap || e.slots[len(e.slots)-1].gap {
		return fmt.Errorf("the phrase %q must begin and end with a word", phrase)
	}
	if slices.ContainsFunc(e.slots[:required+1], func(s slot) bool { return strings.Contains(strings.Join(s.words, ""), "*") }) {
		return fmt.Errorf("the phrase %q must begin with a whole word", phrase)
	}
	if b.byFirst == nil {
		b.byFirst = map[string][]*entry[M]{}
	}
	for _, s := range e.slots[:required+1] {
		for _, word := range s.words {
			if !slices.Contains(b.byFirst[word], e) {
				b.byFirst[word] = append(b.byFirst[word], e)
			}
		}
	}
	return nil
}

func parseSlot(text string) slot {
	s := slot{gap: text == "...", optional: strings.HasPrefix(text, "[")}
	for word := range strings.SplitSeq(strings.Trim(text, "[]"), "|") {
		if stem, plural := strings.CutSuffix(word, "~"); plural {
			s.words = append(s.words, stem, stem+"s")
		} else {
			s.words = append(s.words, word)
		}
	}
	return s
}

// Find returns every phrase in tokens, in order of its start. Matches may overlap.
func (b *Book[M]) Find(tokens []Token) []Match[M] {
	var found []Match[M]
	try := func(entries []*entry[M], start int) {
		for _, e := range entries {
			if e.anchored && start > 0 {
				continue
			}
			m := matcher{tokens: tokens, sentence: tokens[start].Sentence}
			if end := m.match(e.slots, start); end > start {
				found = append(found, Match[M]{e.meaning, start, end, m.gap})
			}
		}
	}
	for start, t := range tokens {
		try(b.byFirst[t.Text], start)
		if t.Kind == Number {
			try(b.byFirst["#"], start)
		}
	}
	return found
}

type matcher struct {
	tokens   []Token
	sentence int
	gap      [2]int
}

// match returns where the slots end if they begin at tokens[at], or -1.
func (m *matcher) match(slots []slot, at int) int {
	if len(slots) == 0 {
		return at
	}
	s, rest := slots[0], slots[1:]
	if s.gap {
		for skip := range maxGap + 1 {
			if end := m.match(rest, at+skip); end >= 0 {
				m.gap = [2]int{at, at + skip}
				return end
			}
			if passed := m.tokens[min(at+skip, len(m.tokens)):]; len(passed) > 1 && passed[0].Kind == Number && passed[0].Clause != passed[1].Clause {
				break // "count from 1, columns from 0" does not count from 0
			}
		}
		return -1
	}
	if at < len(m.tokens) && m.tokens[at].Sentence == m.sentence && s.takes(m.tokens[at]) {
		if end := m.match(rest, at+1); end >= 0 {
			return end
		}
	}
	if s.optional {
		return m.match(rest, at)
	}
	return -1
}

func (s slot) takes(t Token) bool {
	return slices.ContainsFunc(s.words, func(word string) bool {
		if prefix, open := strings.CutSuffix(word, "*"); open {
			return strings.HasPrefix(t.Text, prefix)
		}
		return word == t.Text || word == "#" && t.Kind == Number
	})
}
