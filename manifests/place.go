package manifests

import (
	"slices"
	"strings"

	"bulla/internal/parse/schema"
)

// place is a field with all the text that may speak of it.
type place struct {
	path   string
	result bool
	shape  *schema.Shape
	types  schema.Types

	name, parent *passage // parent is the name of the object that holds it
	description  *passage
	siblings     []*passage // the names and descriptions of the other fields of its object
	holders      []string   // the names, in the singular, of those that hold fields of their own
	context      []context  // nearest first
}

// context is a description of something larger than a field.
type context struct {
	*passage
	signal string
}

// label is the name that says what the field holds: its own, or its object's if its own is
// one such as "value" or "start".
func (p *place) label(d *dimension) *passage {
	if m, _ := p.name.head(d); m.Meaning.role != isName && p.name.ending(cueGeneric) == 0 {
		if m, _ := p.parent.head(d); m.Meaning.role == isName || len(p.parent.live(d, "")) > 0 {
			return p.parent
		}
	}
	return p.name
}

func (p *place) head(d *dimension) meaning {
	m, _ := p.label(d).head(d)
	if m.Meaning.role == isName {
		return m.Meaning
	}
	for _, found := range p.description.found {
		if found.Meaning.dimension == d && found.Meaning.role == isName {
			return found.Meaning
		}
	}
	return m.Meaning
}

func (p *place) family(d *dimension) string { return p.head(d).family }

// confirms reports whether the field's description, if it has one, bears out what its name suggests.
// A ttl that is an "IP hop limit" is no duration, whatever its tool says of those.
func (p *place) confirms(d *dimension) bool {
	text, stem := p.description, p.name.stem()
	return len(text.tokens) == 0 || d.Name() == timezone ||
		slices.ContainsFunc(text.found, func(m match) bool { return m.Meaning.dimension == d && m.Meaning.role != isLookalike }) ||
		len(stem) > 0 && text.spells(stem[len(stem)-1:], 0, min(len(text.tokens), 4))
}

// rivalled reports whether another field of the object has anything to do with d.
func (p *place) rivalled(d *dimension) bool {
	return slices.ContainsFunc(p.siblings, func(s *passage) bool {
		return slices.ContainsFunc(s.found, func(m match) bool {
			return m.Meaning.dimension == d && (m.Meaning.role == isName || m.Meaning.role >= implies && m.Meaning.role != symbol ||
				m.Meaning.role == isWeakName && d.Name() == pathConvention)
		})
	})
}

// ownOrTools reports whether something holds of the field's description, or of its tool's.
func (p *place) ownOrTools(holds func(*passage) bool) bool {
	return holds(p.description) || slices.ContainsFunc(p.context, func(c context) bool { return c.signal == "tool" && holds(c.passage) })
}

func (p *place) holdsOthers(word string) bool {
	return slices.Contains(p.holders, strings.TrimSuffix(word, "s"))
}

// choosesWords reports whether the field is an enum of words, which is no quantity whatever its name.
func (p *place) choosesWords() bool {
	return p.shape.Enum != nil && p.types&^schema.Null == schema.String && !strings.ContainsAny(strings.Join(p.shape.Enum, ""), "0123456789")
}

// words returns those of the field's name, and of its object's where its own says nothing.
func (p *place) words() []string {
	tokens := p.name.stem()
	if p.name.ending(cueGeneric) == 0 {
		tokens = slices.Concat(tokens, p.parent.stem())
	}
	words := make([]string, len(tokens))
	for i, t := range tokens {
		words[i] = strings.TrimSuffix(t.Text, "s")
	}
	return words
}

// exclusive reports whether the field is the end of a range that leaves its end out.
func (p *place) exclusive() bool {
	return p.description.has(cueExclusive) ||
		p.name.has(cueEnd) && slices.ContainsFunc(p.context, func(c context) bool { return c.has(cueExclusive) })
}
