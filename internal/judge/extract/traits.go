package extract

import (
	"slices"
	"strings"

	"bulla/internal/judge/claim"
	"bulla/internal/judge/pack"
)

// terseWords is the length up to which a description can be taken to have been understood in full.
const terseWords = 8

var extremes = []string{"2147483647", "4294967295", "9007199254740991", "9223372036854775807"}

// Sentinel reports whether a value is a signal, such as -1 for "no limit", and not a quantity.
func (r *Reading) Sentinel(value string) bool {
	if slices.Contains(extremes, value) || slices.Contains(r.On.Spec.Signals, value) || r.On.Spec.Unsigned && strings.HasPrefix(value, "-") {
		return true
	}
	// The numbers of a scale or a count from 0 have meanings, and are converted all the same.
	return !r.On.Scaled() && !r.On.Is(pack.Offsets) && defines(r.place.description, value)
}

// defines reports whether a text gives a number a meaning in words, as "-1 = unlimited" and "0 disables it" do.
func defines(text *pack.Text, number string) bool {
	for at := range text.Tokens {
		if text.Word(at) != number || !text.SameClause(at, at+1) || unitOf(text, at, nil).Term != nil || equated(text, at, text.IsNumber) >= 0 {
			continue
		}
		if opens := !text.SameClause(at-1, at) && rangeEnd(text, at) < 0; opens || text.Is(pack.Equals, at+1) {
			return true
		}
	}
	return false
}

// SizeMisleads reports whether a number's size says nothing of its unit in this field. A birth may lie
// far back, and a round number for an "expiry in milliseconds" may be 30 days.
func (r *Reading) SizeMisleads(number string) bool {
	const roundDigits = 5
	round := len(strings.TrimRight(number, "0")) <= roundDigits
	return r.Has(pack.Historic) || round && r.Grade < claim.Ruled && !r.Has(pack.Epoch) && !r.Says(pack.Epoch)
}

// Offers reports whether the field's own words give this value, as "or 'all'" and "use auto" do.
func (r *Reading) Offers(value string) bool {
	text := r.place.description
	for at, t := range text.Tokens {
		if t.Source == value && !text.IsNumber(at) && !text.Denies(pack.Match{Start: at, End: at + 1}) {
			return !r.RestsOn("rule")
		}
	}
	return value == r.place.shape.Default || slices.Contains(r.place.shape.Examples, value)
}

// Silent reports whether the field plainly says nothing of its convention: no claim is made, and
// its description is too short and too ordinary to hold one in words that the pack lacks.
func (r *Reading) Silent() bool {
	p := r.place
	if r.Grade > claim.None || r.Open || len(p.description.Tokens) > terseWords || !p.confirms(r.On) {
		return false
	}
	said := func(text *pack.Text) bool { return p.parse(text, r.On, pack.Opening).clauses != nil }
	strange := 0
	for at := range p.description.Tokens {
		known := p.description.Is(pack.Grammar, at) || slices.Contains(r.words, singular(p.description.Word(at)))
		strange += count(!known && len(p.description.Between(at, at+1)) == 0)
	}
	return strange <= 1 && !said(p.description) && examples(p.description) == nil && p.reader.context[0].Stated(r.On) == nil
}

// Bare reports whether the field has no description to speak of.
func (r *Reading) Bare() bool { return len(r.place.description.Tokens) <= 3 }

// Relative reports whether the field holds a difference, or a bound that is left out, which no convention's offset applies to.
func (r *Reading) Relative() bool {
	p := r.place
	if r.On.Is(pack.Offsets) {
		return p.description.Has(pack.Exclusive) || p.name.Has(pack.End) && p.says(pack.Exclusive)
	}
	return r.Measure() == "temperature" && p.has(pack.Difference)
}
