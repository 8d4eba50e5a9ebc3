package pack

import (
	"regexp"
	"slices"
	"strings"
)

// joiner is what parts two words. Signs, and dashes between digits, carry meaning.
var joiner = regexp.MustCompile(`(\pL)[ _-]+([\pL\d])|(\d)[ _-]+(\pL)`)

// Member returns the members of an enum that mean the same as text: those spelled alike, or else its synonyms.
func (p *Pack) Member(text string, members []string) []string {
	keep := func(same func(member string) bool) []string {
		return slices.Compact(slices.DeleteFunc(slices.Sorted(slices.Values(members)), func(m string) bool { return !same(m) }))
	}
	plain := func(s string) string {
		return joiner.ReplaceAllString(joiner.ReplaceAllString(strings.ToLower(s), "$1$2$3$4"), "$1$2$3$4")
	}
	if found := keep(func(m string) bool { return plain(m) == plain(text) }); len(found) > 0 {
		return found
	}
	if group := p.synonyms[plain(text)]; group > 0 {
		return keep(func(m string) bool { return p.synonyms[plain(m)] == group })
	}
	d, terms := p.AnyUnit(text)
	return keep(func(m string) bool { return len(terms) == 1 && slices.Equal(terms, p.Unit(m, d)) })
}

// Unit returns the conventions of d that text may be the name of.
func (p *Pack) Unit(text string, d *Dimension) []*Term {
	if t := d.Term(text); t != nil {
		return []*Term{d.Term(t.Name())}
	}
	return p.Name(text).whole(d, Implies, Symbol, Unit, Says)
}

// AnyUnit is Unit on the one dimension that has such a unit, or nothing.
func (p *Pack) AnyUnit(text string) (on *Dimension, terms []*Term) {
	name := p.Name(text)
	for _, d := range name.dimensions {
		found := name.whole(d, Implies, Symbol, Says)
		switch {
		case found == nil, d.Spec.Facet:
		case on != nil:
			return nil, nil
		default:
			on, terms = d, found
		}
	}
	return on, terms
}

// whole returns the conventions that the whole text names.
func (s *Text) whole(d *Dimension, roles ...Role) (terms []*Term) {
	for m := range s.Of(d, roles...) {
		if m.End-m.Start == len(s.Tokens) && !slices.Contains(terms, m.Meaning.Term) {
			terms = append(terms, m.Meaning.Term)
		}
	}
	return terms
}
