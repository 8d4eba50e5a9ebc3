package manifests

import (
	"slices"
	"strings"

	"bulla/internal/parse/jsontree"
)

// sibling is a value that completes a field. Its text is empty if several disagree.
type sibling struct{ key, text string }

// find returns the nearest value, beside the field or above it, whose key ends in the cue.
// Failing that, a zone or a currency may stand in one object beside it, as in "venue": {"timezone": ...}.
func (s *surroundings) find(c cue) (sibling, bool) {
	var nested []sibling
	for below, object := s.member, s.member.Parent(); object.Valid(); below, object = object.Member(), object.Member().Parent() {
		if found, ok := s.findIn(object, c); ok {
			return found, true
		}
		for other := range object.Children() {
			if other.Index() > maxSiblings {
				break
			}
			// A table of units names the fields of its neighbours: "units": {"wind_speed": "m/s"}.
			if c == cueUnitKey && other.Kind() == jsontree.Object && s.pack.name(other.Key()).ending(c) >= 0 {
				if unit := other.String(s.member.Key()); unit != "" {
					return sibling{other.Key(), unit}, true
				}
			}
			if other.Kind() != jsontree.Object || other == below || c == cueUnitKey || other.Get(s.member.Key()).Valid() {
				continue
			}
			if name := s.pack.name(other.Key()); !name.has(cueForeign) && !name.has(cueEnd) {
				if found, ok := s.findIn(other, c); ok {
					nested = append(nested, found)
				}
			}
		}
	}
	if len(nested) != 1 {
		return sibling{}, false
	}
	return nested[0], true
}

// findIn returns the member of an object that suits the field best. A default in the schema stands in for one left out.
func (s *surroundings) findIn(object jsontree.Node, c cue) (found sibling, ok bool) {
	best := unsuited
	consider := func(key, text string) {
		fit := s.suits(key, c)
		if c == cueZoneKey && fit == namesNone && strings.Contains(text, " ") {
			fit = namesOther // "Japan Standard Time" is for people, and gives way to the zone's id
		}
		switch {
		case fit > best:
			best, found = fit, sibling{key, text}
		case fit == best && text != found.text:
			found.text = ""
		}
	}
	for other := range object.Children() {
		if other.Index() > maxSiblings {
			break
		}
		if other != s.member && len(other.Raw()) < 64 && (other.Kind() == jsontree.String || other.Kind() == jsontree.Number && (c == cueExponentKey || c == cueCeilingKey)) {
			consider(other.Key(), other.Text())
		}
	}
	shape := s.root.At(object)
	for _, key := range shape.Defaulted {
		if !object.Get(key).Valid() {
			consider(key, shape.Properties[key].Default)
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

func (s *surroundings) suits(key string, c cue) suitability {
	name := s.pack.name(key)
	at := name.ending(c)
	switch {
	case at < 0:
		return unsuited
	case at == 0 && name.tokens[len(name.tokens)-1].Text == "offset":
		return namesOther // a zone's name says more
	case at == 0:
		return namesNone
	case slices.Contains(s.words, strings.TrimSuffix(name.tokens[at-1].Text, "s")):
		return namesField
	case name.is(cueForeign, at-1):
		return unsuited
	case c != cueUnitKey:
		return namesOther
	}
	// timeUnit suits a timeout, but weight_unit does not suit a length.
	if s.on != nil && slices.ContainsFunc(name.found, func(m match) bool {
		return m.End == at && m.Meaning.dimension == s.on && m.Meaning.role <= isGeneral && m.Meaning.measure == s.measure
	}) {
		return namesOther
	}
	return unsuited
}
