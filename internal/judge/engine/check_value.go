package engine

import (
	"errors"
	"regexp"
	"slices"
	"strings"
	"time"

	"bulla/convention"
	"bulla/internal/parse/decimal"
	"bulla/internal/parse/jsontree"
	"bulla/internal/parse/results"
	"bulla/internal/parse/schema"
	"bulla/manifests"
)

// checkValue is the common mechanism: what is wanted, what is held, and whether the two agree.
func (c *call) checkValue(a argument) *fault {
	number := decimal.Is(a.text)
	if (number || a.want.Dimension.Name() == currencyCode) && a.want.Sentinel(a.text) {
		return nil
	}
	if len(a.want.Conventions) == 0 {
		return c.checkUnsaid(a)
	}
	if f := c.checkWrittenUnit(a); f != nil {
		return f
	}
	fits := fitting(a.want.Conventions, a.text)
	valid := allowed(a, a.text)
	switch {
	case len(fits) == 0 && valid && (a.want.Open || a.want.Offers(a.text)):
		return nil
	case len(fits) == 0 && valid && a.want.Conventions[0].Numeric() && a.want.Dimension.Name() != dateFormat:
		return nil // "90s", where the schema allows a string
	case len(fits) == 0 || !valid:
		return c.checkMisfit(a, fits)
	case number:
		return c.checkNumber(a, fits)
	case fits[0].Floats(a.text):
		return c.checkWallTime(a, fits)
	case a.want.Dimension.Name() != dateFormat:
		return nil // a code or a quantity with its unit means the same everywhere
	case a.want.Usual(fits[0]) || !strings.ContainsAny(a.text[:4], "/.-"):
		return c.checkInstant(a, fits[0])
	}
	return c.checkDayOrder(a, fits)
}

// numericDate matches what is written as a day. Years that begin with 0 or 9 stand for "never", and a month or day of 00 for "not known".
var numericDate = regexp.MustCompile(`^(?:[12]\d{3}-\d\d-\d\d|\d\d[/.]\d\d[/.][12]\d{3})$`)

// checkMisfit handles a value that is surely not what the field takes.
func (c *call) checkMisfit(a argument, fits []*convention.Convention) *fault {
	o, _ := c.trace(a, true)
	if o != nil && !sameCurrency(a, o) {
		return refuseCurrency(a, o)
	}
	var held []*convention.Convention
	switch {
	case o != nil && len(o.held) > 0:
		held = o.held
	case o != nil && majorUnits(a, o) != nil:
		held = majorUnits(a, o)
	case len(fits) > 0 && !decimal.Is(a.text):
		held = fits
	case len(fits) > 0:
		if held = bySize(a, fits); held == nil && a.shape.Types.Has(schema.String) {
			held = fits[:1] // it may only be spelled wrongly
		}
	default:
		held = shownBy(a.want.Dimension, a.text)
	}
	switch {
	case len(held) > 0:
		return c.compare(a, held, o, false)
	case !allowed(a, a.text):
		return refuse(a, "", o, "the schema rejects it")
	case a.want.Dimension.Name() == dateFormat && a.want.Certainty == manifests.Stated && numericDate.MatchString(a.text) && !strings.Contains(a.text, "-00"):
		return refuse(a, "", o, "there is no such day")
	}
	return nil
}

// checkNumber handles a number that the field could take, and that only its source or its size can show to be wrong.
func (c *call) checkNumber(a argument, fits []*convention.Convention) *fault {
	o, agreed := c.trace(a, exceeds(a))
	switch {
	case agreed:
		return nil
	case o == nil:
		if held := bySize(a, fits); held != nil {
			return c.compare(a, held, nil, true)
		}
		return nil
	case !sameCurrency(a, o):
		return c.checkCurrency(a, o)
	case len(o.held) > 0:
		return c.compare(a, o.held, o, true)
	}
	// "27.35" as text, for a field of numbers, was not meant as it stands either.
	if major := majorUnits(a, o); major != nil && (slices.Contains(fits, major[0]) || !a.shape.Takes(a.node.Kind(), "0")) {
		return c.compare(a, major, o, true)
	}
	if sameInEitherUnit(a) || o.basis != manifests.Natural || o.reading.Qualified || o.reading.Tier == manifests.Unknown && !a.want.Alike(o.reading) || c.mayBeConverted(a, fits, o.reading, o) {
		return nil
	}
	return c.unsaidSource(a, o)
}

// checkDayOrder handles a date such as 04/03/2026, which fits whichever comes first.
func (c *call) checkDayOrder(a argument, fits []*convention.Convention) *fault {
	o, _ := c.trace(a, false)
	switch {
	case o == nil || sameOrder(a, o, fits):
		return nil
	case !o.stated:
		return c.unsaidSource(a, o)
	}
	return c.compare(a, o.held, o, true)
}

// bySize returns the convention that a number's size shows, for a field of numbers.
func bySize(a argument, fits []*convention.Convention) []*convention.Convention {
	if !fits[0].Numeric() || a.want.SizeMisleads(a.text) {
		return nil
	}
	return a.want.Dimension.RecogniseSize(a.text)
}

// compare converts the argument from what it is held in, and reports the difference if there is one.
// Plausible says that it could be right as it stands.
func (c *call) compare(a argument, held []*convention.Convention, o *origin, plausible bool) *fault {
	from, source := held[0].Name(), &manifests.Reading{Zone: a.want.LocalZone}
	if o != nil && o.stated {
		from = names(held)
	}
	if o != nil && (o.reading.Zone != nil || a.want.Dimension.Name() != dateFormat) {
		source = o.reading
	}
	got, err := convert(a, held, source)
	var f *fault
	switch undecided := errors.Is(err, convention.ErrUndecided); {
	case err == nil && needless(a, held[0], source, got):
		return nil
	case plausible && a.shape.Numbers != nil && (err != nil || !allowed(a, got.text)):
		return nil // it was picked from the schema's list
	case err == nil:
		if f = mend(a, got.text, from, got.to.Name(), o); f == nil {
			f = refuse(a, from, o, "the schema rejects "+got.text)
		}
	case undecided && plausible && o != nil && o.server != c.server:
		return undisclosed(a, from, a.want.Convention(), o)
	case undecided && plausible, (a.want.Certainty == manifests.Guessed || undecided && a.want.Sketchy()) && allowed(a, a.text):
		return nil
	case plausible && decimal.Is(a.text) && rarity(a.text) < notable && !exceeds(a) && (o == nil || !c.handedOn(a, o)):
		return nil // a round number that will not convert is more likely meant as it stands
	default:
		f = refuse(a, from, o, err.Error())
	}
	if plausible && o != nil && (c.endsConvertedRange(a, held, source) || err == nil && c.timesQuantity(a, got.text)) {
		return nil
	}
	if f.doubted = plausible && c.mayBeConverted(a, held, source, o); f.doubted && (f.kind != Mismatch || o == nil) {
		return nil
	}
	return f
}

// needless reports whether the field takes the argument as well as it would the converted value.
func needless(a argument, held *convention.Convention, source *manifests.Reading, got converted) bool {
	valid, number := allowed(a, a.text), decimal.Is(a.text)
	switch {
	case got.text == a.text || number && got.to.Numeric() && sameValue(got.text, a.text):
		return valid
	case held.Floats(a.text): // its zone may travel beside it
		return a.want.ZoneBeside && !got.to.Numeric() && zoneName(source.Zone) == zoneName(a.want.Zone) &&
			a.shape.Matches(a.text) && strings.Contains(a.text, "T") && len(fitting(a.want.Conventions, a.text)) == 0
	}
	return false
}

// checkWrittenUnit handles text such as "$1,200.50" in a field that takes only a number.
func (c *call) checkWrittenUnit(a argument) *fault {
	if a.shape.Takes(jsontree.String, "") {
		return nil
	}
	number, unit, ok := results.Quantity(a.text)
	if !ok || !strings.Contains(number, ".") && strings.Count(a.text, ",") == 1 && unit != "$" {
		return nil // in much of the world 1,200 is 1.2
	}
	source := c.tool.WithUnit(a.want, unit)
	if source == nil || len(shownBy(a.want.Dimension, a.text)) > 0 && a.want.Dimension.Name() != amountUnit {
		return nil
	}
	a.text = number
	got, err := convert(a, source.Conventions, source)
	if err != nil {
		return refuse(a, source.Convention(), nil, err.Error())
	}
	return mend(a, got.text, source.Convention(), got.to.Name(), nil)
}

func exceeds(a argument) bool {
	if a.want.Most == nil {
		return false
	}
	n, err := decimal.Parse(a.text)
	return err == nil && n.Cmp(a.want.Most) > 0
}

// sameOrder reports whether text means the same in the conventions that it came in as in those that it fits,
// which 04/03/2026 does not.
func sameOrder(a argument, o *origin, fits []*convention.Convention) bool {
	neutral, err := a.want.Dimension.Convention("epoch_nanos")
	if err != nil || len(fits) == 0 {
		return false
	}
	means := func(in *convention.Convention) string {
		nanos, _ := convention.Convert(a.text, convention.End{Convention: in, Zone: time.UTC}, convention.End{Convention: neutral, Midnight: true})
		return nanos
	}
	return !slices.ContainsFunc(o.held, func(held *convention.Convention) bool { return means(held) != means(fits[0]) })
}
