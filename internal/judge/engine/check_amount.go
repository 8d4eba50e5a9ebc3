package engine

import (
	"slices"
	"strings"

	"bulla/convention"
	"bulla/internal/parse/decimal"
	"bulla/internal/parse/jsontree"
	"bulla/manifests"
)

// majorUnits returns that convention for an amount that was returned with a fraction, since minor units have none.
func majorUnits(a argument, o *origin) []*convention.Convention {
	fraction := decimal.Is(a.text) && (!decimal.Whole(a.text) || o.node.Kind() == jsontree.String && strings.Contains(o.node.Text(), "."))
	if a.want.Dimension.Name() != amountUnit || !fraction {
		return nil
	}
	if major, err := a.want.Dimension.Convention("dollars"); err == nil {
		return []*convention.Convention{major}
	}
	return nil
}

// sameInEitherUnit reports whether the amount is in a currency, such as the won, that has no minor unit to mistake.
func sameInEitherUnit(a argument) bool {
	if a.want.Dimension.Name() != amountUnit || a.want.Currency == "" {
		return false
	}
	return !slices.ContainsFunc([]string{"dollars", "minor_units"}, func(name string) bool {
		held, err := a.want.Dimension.Convention(name)
		if err != nil {
			return true
		}
		got, err := convertFrom(a, held, a.want)
		return err != nil || !sameValue(got.text, a.text)
	})
}

// timesQuantity reports whether an amount is its conversion multiplied or divided by a number beside it,
// as 100 washers at 37 cents come to 37 dollars.
func (c *call) timesQuantity(a argument, converted string) bool {
	if a.want.Dimension.Name() != amountUnit {
		return false
	}
	ratio, ok := decimal.Fraction(a.text, converted)
	if !ok || ratio.Sign() == 0 {
		return false
	}
	return slices.ContainsFunc(c.marks(a.node), func(n jsontree.Node) bool {
		if !c.pack.Plays(n.Key(), manifests.CountKey) {
			return false
		}
		count, err := decimal.Parse(n.Text())
		return err == nil && count.Sign() != 0 && (count.Cmp(ratio) == 0 || count.Inv(count).Cmp(ratio) == 0)
	})
}

// checkCurrency handles an amount that was given in another currency. Where the call itself names
// the currency, it may be an exchange or a price set to match, so it is only noted.
func (c *call) checkCurrency(a argument, o *origin) *fault {
	f := refuseCurrency(a, o)
	if !a.want.CurrencyBeside {
		return f
	}
	for other := range a.node.Parent().Children() {
		if strings.EqualFold(other.Text(), o.reading.Currency) {
			return nil
		}
	}
	f.kind, f.dimension, f.from, f.to = Undisclosed, currencyCode, "", ""
	f.reason = "was copied from " + o.name() + ", where it is in " + o.reading.Currency + " and not in " + a.want.Currency
	return f
}

func refuseCurrency(a argument, o *origin) *fault {
	return refuse(a, names(o.held), o, o.reading.Currency+" cannot become "+a.want.Currency+" without an exchange rate")
}
