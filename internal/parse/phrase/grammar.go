package phrase

import (
	"fmt"
	"math/bits"
	"slices"
	"strings"
)

// MaxSentence is the most tokens of a sentence that a Grammar reads.
const MaxSentence = 63

// Grammar holds named rules, each with one or more forms. The zero Grammar is empty.
//
// A form is slots parted by spaces. A slot is words and <classes> parted by |, where word~ also
// stands for its plural. A class is a rule, or else whatever the Sentence has marked with that name.
// A slot in [brackets] may be left out. One that ends in + repeats within its clause, and in ++
// across clauses. A lone comma demands a break between clauses, which is otherwise passed over.
type Grammar struct {
	rules map[string][][]step
}

type step struct {
	words, classes []string

	optional, repeats, crosses, pause bool
}

// Add gives a rule one more form.
func (g *Grammar) Add(rule, form string) {
	var steps []step
	for text := range strings.FieldsSeq(form) {
		body := strings.Trim(text, "[]")
		s := step{optional: body != text, repeats: strings.HasSuffix(body, "+"), crosses: strings.HasSuffix(body, "++"), pause: body == ","}
		for _, word := range parseSlot(strings.TrimRight(body, "+")).words {
			if len(word) > 2 && word[0] == '<' {
				s.classes = append(s.classes, strings.Trim(word, "<>"))
			} else {
				s.words = append(s.words, strings.ToLower(word))
			}
		}
		steps = append(steps, s)
	}
	if g.rules == nil {
		g.rules = map[string][][]step{}
	}
	g.rules[rule] = append(g.rules[rule], steps)
}

// Check returns an error if a rule uses itself, or a class that is neither a rule nor marked.
func (g *Grammar) Check(rule string, marked func(class string) bool) error {
	return g.check([]string{rule}, marked, map[string]bool{})
}

func (g *Grammar) check(way []string, marked func(string) bool, done map[string]bool) error {
	rule := way[len(way)-1]
	for _, s := range slices.Concat(g.rules[rule]...) {
		for _, class := range s.classes {
			switch {
			case done[class]:
			case slices.Contains(way, class):
				return fmt.Errorf("<%s> is defined by itself", class)
			case g.rules[class] == nil && !marked(class):
				return fmt.Errorf("%s uses <%s>, which is no term, cue or class", rule, class)
			default:
				if err := g.check(append(way, class), marked, done); err != nil {
					return err
				}
			}
		}
	}
	done[rule] = true
	return nil
}

// places is a set of positions in a sentence. Position n is before its token n.
type places uint64

// Sentence is up to MaxSentence tokens, with the classes that spans of them belong to.
type Sentence struct {
	tokens []Token
	pauses places // where a clause begins or ends
	spans  map[string][][2]int
}

// NewSentence returns a sentence with nothing marked.
func NewSentence(tokens []Token) *Sentence {
	s := &Sentence{tokens: tokens, pauses: 1 | 1<<len(tokens), spans: map[string][][2]int{}}
	for at := 1; at < len(tokens); at++ {
		if tokens[at].Clause != tokens[at-1].Clause || tokens[at].Before == '[' {
			s.pauses |= 1 << at
		}
	}
	return s
}

// Mark puts tokens[from:to] in a class.
func (s *Sentence) Mark(class string, from, to int) {
	s.spans[class] = append(s.spans[class], [2]int{from, to})
}

// ClauseEnd returns where the clause that holds a token ends.
func (s *Sentence) ClauseEnd(at int) int {
	return at + 1 + bits.TrailingZeros64(uint64(s.pauses>>(at+1)))
}

// Reads returns the end of the longest run of whole clauses that a rule matches from a token on, or 0.
func (g *Grammar) Reads(rule string, s *Sentence, from int) int {
	ends := g.class(rule, s, 1<<from) & s.pauses &^ (1 << from)
	return max(bits.Len64(uint64(ends))-1, 0)
}

// class returns where a class can end if it starts at one of from.
func (g *Grammar) class(name string, s *Sentence, from places) (ends places) {
	for _, span := range s.spans[name] {
		ends |= from >> span[0] & 1 << span[1]
	}
	for _, form := range g.rules[name] {
		at := from
		for i := 0; i < len(form) && at != 0; i++ {
			at = g.repeat(form[i], s, at)
		}
		ends |= at
	}
	return ends
}

func (g *Grammar) repeat(st step, s *Sentence, from places) places {
	ends := g.once(st, s, from)
	for fresh := ends; st.repeats && fresh != 0; ends |= fresh {
		if !st.crosses {
			fresh &^= s.pauses
		}
		fresh = g.once(st, s, fresh) &^ ends
	}
	if st.optional {
		return ends | from
	}
	return ends
}

func (g *Grammar) once(st step, s *Sentence, from places) (ends places) {
	if st.pause {
		return from & s.pauses
	}
	for rest := from &^ (1 << len(s.tokens)); rest != 0; rest &= rest - 1 {
		if at := bits.TrailingZeros64(uint64(rest)); slices.Contains(st.words, s.tokens[at].Text) {
			ends |= 2 << at
		}
	}
	for _, class := range st.classes {
		ends |= g.class(class, s, from)
	}
	return ends
}
