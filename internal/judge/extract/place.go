package extract

import (
	"slices"
	"strings"

	"bulla/internal/judge/pack"
	"bulla/internal/parse/phrase"
	"bulla/internal/parse/schema"
)

// place is a field with all the text that may speak of it.
type place struct {
	*reader
	path, key string
	result    bool
	shape     *schema.Shape
	types     schema.Types

	name, parent *pack.Text // parent is the name of the object that holds it
	description  *pack.Text
	siblings     []sibling
	context      []context // nearest first

	parses []*parse // kept only during readFirst, when no other goroutine has the place
}

// readFirst is read for a place that has just been made. Several extractors parse each text.
func (p *place) readFirst() *Reading {
	p.parses = []*parse{}
	defer func() { p.parses = nil }()
	return p.read(nil)
}

// context is a description of something larger than a field.
type context struct {
	*pack.Text
	signal string
}

// generic reports whether the field's name is one such as "value" or "start", which says nothing itself.
func (p *place) generic() bool { return p.name.IsAll(pack.Generic) }

// label is the name that says what the field holds on d: its own, or else its object's.
func (p *place) label(d *pack.Dimension) *pack.Text {
	if !p.generic() || isNamed(p.name, d) {
		return p.name
	}
	if isNamed(p.parent, d) || p.parent.Stated(d) != nil {
		return p.parent
	}
	return p.name
}

// noun is the name, from the label or else the description, of what the field holds on d.
func (p *place) noun(d *pack.Dimension) pack.Meaning {
	m, _ := head(p.label(d), d)
	if m.Meaning.Role != pack.IsName {
		for described := range p.description.Of(d, pack.IsName) {
			return described.Meaning
		}
	}
	return m.Meaning
}

// confirms reports whether the field's description, if it has one, bears out what its name suggests.
// A ttl that is an "IP hop limit" is no duration, whatever its tool says of those.
func (p *place) confirms(d *pack.Dimension) bool {
	text, words := p.description, stem(p.name)
	if len(text.Tokens) == 0 || d.Spec.Facet {
		return true
	}
	if m, last := head(p.name, d); m.Meaning.Dimension != nil && !last {
		words = p.name.Tokens[m.Start:m.End] // a date_code is not shown to be a date by being a code
	}
	ofDimension := func(m pack.Match) bool { return m.Meaning.Dimension == d && m.Meaning.Role != pack.IsLookalike }
	return slices.ContainsFunc(text.Found, ofDimension) || spells(text, words[max(len(words)-1, 0):], 0, len(text.Tokens))
}

// says reports whether the field's description or its tool's has the cue.
func (p *place) says(c pack.Cue) bool { return p.description.Has(c) || p.reader.context[0].Has(c) }

// has reports whether the field's name or description has the cue.
func (p *place) has(c pack.Cue) bool { return p.name.Has(c) || p.description.Has(c) }

// words returns those of the field's name in the singular, and of its object's where its own says nothing.
func (p *place) words() []string {
	tokens := stem(p.name)
	if p.generic() {
		tokens = slices.Concat(tokens, stem(p.parent))
	}
	words := make([]string, len(tokens))
	for i, t := range tokens {
		words[i] = singular(t.Text)
	}
	return words
}

func singular(word string) string { return strings.TrimSuffix(word, "s") }

// stem returns a name without the unit that ends it.
func stem(name *pack.Text) []phrase.Token {
	end := len(name.Tokens)
	for _, m := range slices.Backward(name.Mentions) {
		isUnit := m.Meaning.Term == nil || m.Meaning.Term.Numeric() || m.Meaning.Role == pack.Says
		if isUnit && m.End == end && m.Start > 0 {
			end = m.Start
		}
	}
	if 1 < end && end < len(name.Tokens) && name.Word(end-1) == "in" {
		end--
	}
	return name.Tokens[:end]
}

// head returns the phrase with which a name says what it holds on d, and whether the name ends with it.
func head(name *pack.Text, d *pack.Dimension) (best pack.Match, last bool) {
	top, stemEnd := 0, len(stem(name))
	if endsInAnother(name, d) {
		stemEnd = len(name.Tokens)
	}
	for m := range name.Of(d, pack.IsName, pack.IsWeakName) {
		ends := m.End == stemEnd || m.End == len(name.Tokens)
		if worth := 2*count(ends) + count(m.Meaning.Role == pack.IsName); worth > top || worth == 1 && top == 1 {
			best, last, top = m, ends, worth
		}
	}
	return best, last
}

// endsInAnother reports whether a name ends in the name of another dimension, as fee_percentage does for amounts.
func endsInAnother(name *pack.Text, d *pack.Dimension) bool {
	return slices.ContainsFunc(name.Found, func(m pack.Match) bool {
		return m.End == len(name.Tokens) && m.Meaning.Role == pack.IsName && m.Meaning.Dimension != d && !m.Meaning.Dimension.Spec.Facet
	})
}

func isNamed(name *pack.Text, d *pack.Dimension) bool {
	m, _ := head(name, d)
	return m.Meaning.Role == pack.IsName
}

// count is 1 for true.
func count(b bool) int {
	if b {
		return 1
	}
	return 0
}

// spells reports whether Tokens[from:to] hold a name, in the singular or plural, and not as part of a longer one.
func spells(text *pack.Text, name []phrase.Token, from, to int) bool {
	whole := singular(joined(name))
	for at := from; at < to && name != nil; at++ {
		source := text.Tokens[at].Source
		forms := []string{text.Word(at), joined(text.Tokens[at:min(at+len(name), to)])}
		if isIdentifier(source) {
			forms = []string{phrase.Fold(source[strings.LastIndex(source, ".")+1:])}
		}
		if slices.ContainsFunc(forms, func(form string) bool { return form != "" && singular(form) == whole }) {
			return true
		}
	}
	return false
}

func joined(tokens []phrase.Token) (text string) {
	for _, t := range tokens {
		text += t.Text
	}
	return text
}

// isIdentifier reports whether a word is written in snake case or camel case.
func isIdentifier(word string) bool {
	return len(word) > 3 && (strings.Contains(word, "_") || word[0] >= 'a' && word != strings.ToLower(word))
}
