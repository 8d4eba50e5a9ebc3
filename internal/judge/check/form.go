package check

import (
	"errors"
	"regexp"
	"strings"

	"bulla/convention"
	"bulla/internal/judge/claim"
	"bulla/internal/judge/pack"
	"bulla/internal/output/plain"
	"bulla/internal/parse/decimal"
	"bulla/internal/parse/jsontree"
	"bulla/internal/parse/results"
)

// numericDate matches what is written as a day. Years that begin with 0 or 9 stand for "never", and a month or day of 00 for "not known".
var numericDate = regexp.MustCompile(`^(?:[12]\d{3}(?:-(?:0[1-9]|[1-9]\d)){2}|\d\d[/.]\d\d[/.][12]\d{3})$`)

// possible reports whether the field could take the value as it stands.
func possible(a *argument) bool {
	return a.want.Fitting(a.text).Grade > claim.None && allowed(a, a.text)
}

func checkForm(p *Pass, a *argument) *Proposal {
	valid := allowed(a, a.text)
	// Where the schema allows a string, "90s" is understood or refused.
	if possible(a) || valid && a.want.Conventions[0].Numeric() && !a.want.On.Is(pack.Dates) {
		return nil
	}
	o, held := p.trace(a).source, ownForm(a)
	if o != nil && o.server() == p.server() && valid && a.want.Grade < claim.Declared {
		return nil // it is going back where it came from
	}
	if o != nil && o.held.Grade > claim.None {
		held = o.held
	}
	if held.Grade == claim.None {
		if a.want.On.Is(pack.Dates) && numericDate.MatchString(a.text) {
			return propose(a, byForm(""), o).because("is no day of the calendar")
		}
		return nil
	}
	pr := p.compare(a, held, o)
	if pr != nil && valid && !misleads(a, held, pr) {
		pr.Noise = Loud
	}
	return pr
}

// misleads reports whether a server might take a value of another form for something else. Mostly
// it either knows that form too, or says that it does not.
func misleads(a *argument, held claim.Belief, pr *Proposal) bool {
	unplaced := held.Conventions[0].Floats(a.text) || ambiguous(a.text) && len(held.Conventions) > 1
	if pr.Fix == "" {
		return unplaced || !a.want.On.Is(pack.Dates) || a.number
	}
	if a.want.On.Is(pack.Dates) {
		// One that drops an offset, or supplies its own, reads another time.
		before, after := clockTime.FindString(a.text), clockTime.FindString(pr.Fix)
		return a.want.Grade > claim.Hinted || before != "" && after != "" && before != after
	}
	return a.want.Grade > claim.Hinted || pr.Source != nil && !a.want.RestsOn("example")
}

// ownForm returns what a value that its field cannot take shows of itself.
func ownForm(a *argument) claim.Belief {
	fits := a.want.Fitting(a.text)
	if fits.Grade == claim.None {
		return shown(a.want.On, a.text)
	}
	if a.number {
		return bySize(a)
	}
	if !ambiguous(a.text) {
		return formed(fits.Conventions...)
	}
	return fits
}

// compare converts the argument from what it is held in, and proposes the difference if there is one.
func (p *Pass) compare(a *argument, held claim.Belief, o *Origin) *Proposal {
	from, source := endOf(held), facts{Zone: a.want.Zone.Local}
	if held.RestsOn("value") {
		from.Name = held.Conventions[0].Name()
	}
	pr := propose(a, from, o)
	if o != nil {
		pr.Sureness, source.Currency = o.sureness, o.Reading.Currency
		if !sameCurrency(a, o) {
			return otherCurrency(a, pr)
		}
	}
	source.Zone = placeTime(a, held, pr, source.Zone)
	got, err := convert(a, held, source)
	switch {
	case errors.Is(err, convention.ErrUndecided) && possible(a):
		return p.unstated(a, o, from.Name, a.want.Name())
	case err != nil:
		return pr.but(err.Error())
	case allowed(a, a.text) && needless(a, held, source, got):
		return nil
	}
	return pr.to(a, got.text, got.to.Name())
}

// needless reports whether the field takes the argument as well as it would the converted value.
func needless(a *argument, held claim.Belief, source facts, got converted) bool {
	if held.Conventions[0].Floats(a.text) && a.want.Zone.Beside && strings.Contains(a.text, "T") {
		return !got.to.Numeric() && source.Zone == a.want.Zone.Location && !possible(a) // its zone travels beside it
	}
	return got.text == a.text || got.to.Numeric() && sameValue(got.text, a.text)
}

// checkWrittenUnit handles text such as "$1,200.50".
func checkWrittenUnit(_ *Pass, a *argument) *Proposal {
	if a.shape.Takes(jsontree.String, "") {
		return nil
	}
	number, unit, ok := results.Quantity(a.text)
	if !ok || !strings.Contains(number, ".") && strings.Count(a.text, ",") == 1 && unit != "$" {
		return nil // in much of the world 1,200 is 1.2
	}
	source := a.want.WithUnit(unit)
	if source == nil || shown(a.want.On, a.text).Grade > claim.None {
		return nil
	}
	pr, bare := propose(a, endOf(source.Belief), nil), *a
	bare.text = number
	got, err := convert(&bare, source.Belief, context(source))
	if err != nil {
		return pr.but(err.Error())
	}
	return pr.to(a, got.text, got.to.Name())
}

func checkLimit(_ *Pass, a *argument) *Proposal {
	if !exceeds(a) || !allowed(a, a.text) {
		return nil
	}
	pr := propose(a, byForm(""), nil).because("is over the limit of " + a.want.Most.RatString() + " that the tool gives, so it may not be in " + plain.Convention(a.want.On.Name(), a.want.Name()))
	pr.Sureness = Likely // a server may cut it down, and mean no harm
	if a.want.Wording < claim.Declared {
		pr.Noise = Loud
	}
	return pr
}

func exceeds(a *argument) bool {
	if a.want.Most == nil {
		return false
	}
	n, err := decimal.Parse(a.text)
	return err == nil && n.Cmp(a.want.Most) > 0
}
