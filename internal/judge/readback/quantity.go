package readback

import (
	"math/big"
	"slices"
	"strings"
	"time"

	"bulla/convention"
	"bulla/internal/judge/claim"
	"bulla/internal/judge/extract"
	"bulla/internal/judge/pack"
	"bulla/internal/parse/decimal"
	"bulla/internal/parse/jsontree"
)

// quantity is what a shown value means. Only one whose own convention is known can measure another.
type quantity struct {
	on       *pack.Dimension
	held     []*convention.Convention // alternatives
	number   *big.Rat                 // nil for text
	step     *big.Rat                 // what its last digit is worth
	currency string
}

func newQuantity(d *pack.Dimension, held []*convention.Convention, number, currency string) (quantity, bool) {
	n, err := decimal.Parse(number)
	_, fraction, _ := strings.Cut(number, ".")
	step, ok := decimal.Fraction("1", "1"+strings.Repeat("0", len(fraction)))
	return quantity{d, held, n, step, currency}, err == nil && ok
}

// quantityOf reads a node of the result as the sort of thing that a value is.
func (a *answer) quantityOf(v *value, n jsontree.Node) (quantity, bool) {
	text := n.Text()
	if v.isText() {
		return a.encodedOf(v, n)
	}
	if len(text) > maxMark || !strings.ContainsAny(text, "0123456789") {
		return quantity{}, false
	}
	r := a.tool.ReadResult(n)
	if v.reading.On != nil {
		if on, basis := a.tool.ReadResultOn(n, v.reading.On); on != nil && basis != extract.Foreign {
			r = on
		}
	}
	if r.Ignored || r.On == v.reading.On && r.On != nil && v.reading.Likeness(r) == extract.Different {
		return quantity{}, false
	}
	if q, ok := a.timeOf(v, text, r); ok {
		return q, true
	}
	if decimal.Is(text) {
		return stated(v, r, text)
	}
	if number, unit, ok := splitUnit(text); ok {
		return a.withUnit(v, number, unit, r.On)
	}
	return spelled(v, text)
}

// stated reads a bare number by what its field says. Money with a fraction, beside its currency, is in whole units.
func stated(v *value, r *extract.Reading, number string) (quantity, bool) {
	switch {
	case r.On == nil, r.Open, r.Relative(), r.Sentinel(number):
		return quantity{}, false
	case r.Grade >= claim.Declared:
		return newQuantity(r.On, r.Conventions, number, r.Currency)
	case r.On.Is(pack.Dates) && number != v.text:
		held := r.On.RecogniseSize(number)
		q, ok := newQuantity(r.On, held, number, "")
		return q, ok && held != nil
	}
	whole := r.On.Term("dollars")
	if whole == nil || r.Currency == "" || decimal.Whole(number) || decimal.Canonical(number) == decimal.Canonical(v.text) {
		return quantity{}, false
	}
	return newQuantity(r.On, []*convention.Convention{whole.Convention}, number, r.Currency)
}

// withUnit reads a number by the unit that is written beside it: on the value's dimension, else on
// that of its key, else on the only one that has such a unit.
func (a *answer) withUnit(v *value, number, unit string, keyed *pack.Dimension) (quantity, bool) {
	sole, _ := a.pack().AnyUnit(unit)
	for _, d := range []*pack.Dimension{v.reading.On, keyed, sole} {
		if d == nil || d.Is(pack.Dates) || !decimal.Is(v.text) {
			continue
		}
		if r := v.reading.Assuming(d, v.node).WithUnit(unit); r != nil && r.Conventions[0].Numeric() {
			return newQuantity(d, r.Conventions, number, r.Currency)
		}
	}
	return quantity{}, false
}

// spelled reads a quantity whose form carries its unit, such as PT1H30M.
func spelled(v *value, text string) (quantity, bool) {
	d := v.reading.On
	if d == nil || d.Is(pack.Dates) || !d.Terms[0].Numeric() {
		return quantity{}, false
	}
	base := d.Terms[0].Convention
	for _, form := range d.Recognise(text) {
		if number, err := convention.Convert(text, convention.End{Convention: form}, convention.End{Convention: base}); err == nil {
			return newQuantity(d, []*convention.Convention{base}, number, "")
		}
	}
	return quantity{}, false
}

// timeOf reads a time as seconds since 1970. One with no offset needs a zone from its field, if it is to measure a zone.
func (a *answer) timeOf(v *value, text string, field *extract.Reading) (quantity, bool) {
	d := a.pack().Dimension(pack.Dates)
	if d == nil || d.Term(unixSeconds) == nil {
		return quantity{}, false
	}
	var zone *time.Location
	if field != nil && field.Zone.Grade >= claim.Declared {
		zone = field.Zone.Location
	} else if decimal.Is(v.text) {
		zone = time.UTC
	}
	seconds, step, ok := instant(text, zone)
	if !decimal.Is(v.text) && step > 1 {
		return quantity{}, false
	}
	return quantity{on: d, held: []*convention.Convention{d.Term(unixSeconds).Convention}, number: big.NewRat(seconds, 1), step: big.NewRat(step, 1)}, ok
}

// encodedOf reads a string in the encoding that its field states, or else in any. An echo is read in none but a stated one.
func (a *answer) encodedOf(v *value, n jsontree.Node) (quantity, bool) {
	d := a.pack().Dimension(pack.Encodings)
	if d == nil || n.Kind() != jsontree.String {
		return quantity{}, false
	}
	r, _ := a.tool.ReadResultOn(n, d)
	switch {
	case r == nil, r.Open:
		return quantity{}, false
	case r.Grade >= claim.Declared && r.Name() != plainText:
		return quantity{on: d, held: r.Conventions}, true
	}
	return quantity{on: d, held: conventionsOf(d)}, n.Text() != v.text
}

func (v *value) isText() bool {
	return v.reading.On.Is(pack.Encodings) || v.reading.On == nil && !decimal.Is(v.text)
}

func conventionsOf(d *pack.Dimension) []*convention.Convention {
	all := make([]*convention.Convention, len(d.Terms))
	for i, t := range d.Terms {
		all[i] = t.Convention
	}
	return slices.Clip(all)
}
