package extract

import (
	"iter"
	"slices"
	"strings"

	"bulla/internal/judge/pack"
	"bulla/internal/parse/jsontree"
	"bulla/internal/parse/schema"
)

// maxNeighbour is the most bytes of a value that may complete another.
const maxNeighbour = 64

// neighbour is a short value beside a field, or the default of one that was left out.
type neighbour struct {
	key, text string
	shape     *schema.Shape
}

// surroundings is a value among the others of its call or result.
type surroundings struct {
	*Reading
	member jsontree.Node // the value, or the array that holds it
	root   *schema.Shape
}

func isFlag(text string) bool { return text == "true" || text == "false" }

// bystanders returns the keys of an object that bear on no other. It returns none if a default may.
func bystanders(p *pack.Pack, object *schema.Shape) (keys []string) {
	for key, own := range object.Properties {
		telling := p.Plays(key, pack.UnitKey, pack.SwitchKey, pack.CeilingKey, pack.CurrencyKey, pack.ExponentKey, pack.ZoneKey)
		if !telling && own.Enum == nil && !isFlag(own.Default) {
			keys = append(keys, key)
		} else if slices.Contains(object.Defaulted, key) {
			return nil
		}
	}
	slices.Sort(keys)
	return keys
}

// alone reports whether an argument has only bystanders beside it, as most have, and so needs no search among them.
func (r *reader) alone(n jsontree.Node) bool {
	if n.Parent().Parent().Valid() {
		return false
	}
	for other := range firstChildren(n.Parent()) {
		if _, idle := slices.BinarySearch(r.bystanders, other.Key()); !idle || !other.Scalar() || isFlag(other.Text()) {
			return false
		}
	}
	return true
}

func (s surroundings) name(key string) *pack.Text { return s.place.pack.Name(key) }

func (s surroundings) neighbours(object jsontree.Node) iter.Seq[neighbour] {
	return func(yield func(neighbour) bool) {
		if !object.Valid() {
			return
		}
		shape := s.root.At(object)
		for n := range firstChildren(object) {
			short := len(n.Raw()) < maxNeighbour && (n.Scalar() || n.Kind() == jsontree.Bool)
			if short && n != s.member && !yield(neighbour{n.Key(), n.Text(), shape.Child(n)}) {
				return
			}
		}
		for _, key := range shape.Defaulted {
			if !object.Get(key).Valid() && !yield(neighbour{key, shape.Properties[key].Default, shape.Properties[key]}) {
				return
			}
		}
	}
}

func firstChildren(object jsontree.Node) iter.Seq[jsontree.Node] {
	return func(yield func(jsontree.Node) bool) {
		for n := range object.Children() {
			if n.Index() > maxSiblings || !yield(n) {
				return
			}
		}
	}
}

// find returns the nearest value, beside the field or above it, whose key ends in the cue. Its text is empty if several disagree.
func (s surroundings) find(c pack.Cue) (neighbour, bool) {
	for object := s.member.Parent(); object.Valid(); object = object.Member().Parent() {
		if found, ok := s.findIn(object, c); ok {
			return found, true
		}
	}
	return neighbour{}, false
}

// findNear also looks in the one object beside the field that has such a key, as in "venue": {"timezone": ...}.
func (s surroundings) findNear(c pack.Cue) (neighbour, bool) {
	if found, ok := s.find(c); ok {
		return found, true
	}
	var nested []neighbour
	for other := range firstChildren(s.member.Parent()) {
		if other.Kind() != jsontree.Object || other.Get(s.member.Key()).Valid() || s.name(other.Key()).Has(pack.Foreign) {
			continue
		}
		if found, ok := s.findIn(other, c); ok {
			nested = append(nested, found)
		}
	}
	if len(nested) != 1 {
		return neighbour{}, false
	}
	return nested[0], true
}

// findIn returns the member of an object that suits the field best.
func (s surroundings) findIn(object jsontree.Node, c pack.Cue) (found neighbour, ok bool) {
	best := unsuited
	for n := range s.neighbours(object) {
		fit := s.suits(n.key, c)
		if fit == namesNone && strings.Contains(n.text, " ") {
			fit = namesOther // "Japan Standard Time" is for people, and gives way to the zone's id
		}
		switch {
		case fit > best:
			best, found = fit, n
		case fit == best && n.text != found.text:
			found.text = ""
		}
	}
	return found, best > unsuited
}

// suitability is how well a key suits a field as its unit, currency or zone.
type suitability uint8

const (
	unsuited   suitability = iota
	namesOther             // venue_timezone, for starts_at
	namesNone              // timezone
	namesField             // start_timezone, for start_time
)

func (s surroundings) suits(key string, c pack.Cue) suitability {
	name := s.name(key)
	at := name.Ending(c)
	switch {
	case at < 0, name.Is(pack.Foreign, 0):
		return unsuited
	case at == 0 && name.Word(len(name.Tokens)-1) == "offset":
		return namesOther // a zone's name says more
	case at == 0:
		return namesNone
	case slices.Contains(s.words, singular(name.Word(at-1))):
		return namesField
	case c == pack.ZoneKey, c == pack.CurrencyKey:
		return namesOther
	}
	// timeUnit suits a timeout, but weight_unit does not suit a length.
	for m := range name.Of(s.On, pack.IsName, pack.IsWeakName, pack.IsGeneral) {
		if m.End == at && m.Meaning.Measure == s.noun.Measure {
			return namesOther
		}
	}
	return unsuited
}
