package check

import (
	"slices"
	"strings"

	"bulla/internal/judge/claim"
	"bulla/internal/judge/extract"
	"bulla/internal/judge/pack"
	"bulla/internal/parse/decimal"
)

// checkCopy handles a value that the field could take, and that only its source can show to be wrong.
func checkCopy(p *Pass, a *argument) *Proposal {
	dayOrder := a.want.On.Is(pack.Dates) && ambiguous(a.text)
	if !a.number && !dayOrder || !possible(a) {
		return nil
	}
	o := p.trace(a).source
	switch {
	case o == nil, !a.number && sameOrder(a, o.held):
		return nil
	case o.held.Grade == claim.None && sameCurrency(a, o):
		return p.unstatedSource(a, o)
	}
	pr := p.compareCopy(a, o.held, o)
	if pr == nil || p.explained(a, o.Reading, o) {
		return nil
	}
	return pr
}

// compareCopy is compare for a value that may be meant as it stands.
func (p *Pass) compareCopy(a *argument, held claim.Belief, o *Origin) *Proposal {
	if held.Grade == claim.None {
		return otherCurrency(a, propose(a, byForm(""), o))
	}
	pr := p.compare(a, held, o)
	if pr == nil {
		return nil
	}
	pr.plausible = true
	if picked := a.shape.Numbers != nil && pr.Fix == ""; picked || p.timesQuantity(a, pr.Fix) {
		return nil
	}
	return pr
}

// timesQuantity reports whether an amount is its conversion multiplied or divided by a count beside it,
// as 100 washers at 37 cents come to 37 dollars.
func (p *Pass) timesQuantity(a *argument, fix string) bool {
	ratio, ok := decimal.Fraction(a.text, strings.Trim(fix, `"`))
	return ok && slices.ContainsFunc(p.marks(a.node), func(m mark) bool {
		count, ok := decimal.Fraction("1", m.text)
		return ok && p.pack().Plays(m.Key(), pack.CountKey) && (count.Cmp(ratio) == 0 || count.Inv(count).Cmp(ratio) == 0)
	})
}

// otherCurrency handles an amount that was given in another currency. Where the call itself names
// the currency, it may be an exchange or a price set to match, so there is only a doubt.
func otherCurrency(a *argument, pr *Proposal) *Proposal {
	o := pr.Source
	pr.because("was copied from " + o.name() + ", where it is in " + o.Reading.Currency + " and not in " + a.want.Currency)
	if !a.want.CurrencyBeside {
		return pr.but("no exchange rate is known")
	}
	for other := range a.node.Parent().Children() {
		if strings.EqualFold(other.Text(), o.Reading.Currency) {
			return nil
		}
	}
	pr.Held = End{}
	return pr.on(pack.Currencies, End{})
}

func checkSize(p *Pass, a *argument) *Proposal {
	held := bySize(a)
	if held.Grade == claim.None || a.want.Find(held.Name()) != nil || !possible(a) || p.trace(a).agreed || p.explained(a, a.want, nil) {
		return nil
	}
	return p.compareCopy(a, held, nil)
}

// bySize returns the convention that a number's size shows.
func bySize(a *argument) claim.Belief {
	if !a.number || !a.want.Conventions[0].Numeric() || a.want.SizeMisleads(a.text) {
		return claim.Belief{}
	}
	return formed(a.want.On.RecogniseSize(a.text)...)
}

// unstatedSource handles a value that fits the field, but came from a server that does not say what it gives.
func (p *Pass) unstatedSource(a *argument, o *Origin) *Proposal {
	vague := o.Reading.Tier == extract.Unknown && a.want.Likeness(o.Reading) < extract.Alike
	if o.basis != extract.Natural || vague || !o.Reading.Silent() || sameInEitherUnit(a) || p.explained(a, o.Reading, nil) {
		return nil
	}
	return p.unstated(a, o, "", a.want.Name())
}

// sameInEitherUnit reports whether the amount is in a currency, such as the won, that has no minor unit to mistake.
func sameInEitherUnit(a *argument) bool {
	major, minor := a.want.On.Term("dollars"), a.want.On.Term("minor_units")
	if major == nil || minor == nil {
		return false
	}
	got, err := convert(a, formed(major.Convention, minor.Convention), context(a.want))
	return err == nil && sameValue(got.text, a.text)
}
