package engine

import (
	"cmp"
	"fmt"
	"slices"

	"bulla/convention"
	"bulla/manifests"
)

type converted struct {
	text string
	to   *convention.Convention
}

// convert returns the one value that the argument becomes, whichever of held it is in.
func convert(a argument, held []*convention.Convention, source *manifests.Reading) (converted, error) {
	first, errFirst := convertFrom(a, held[0], source)
	for _, other := range held[1:] {
		if got, err := convertFrom(a, other, source); got.text != first.text || (err == nil) != (errFirst == nil) {
			return converted{}, fmt.Errorf("%w: whether it is %s or %s", convention.ErrUndecided, held[0].Name(), other.Name())
		}
	}
	return first, errFirst
}

// convertFrom picks among the wanted conventions: one that the value already has, else the first
// that takes it exactly. Two that look alike and give different values leave it undecided.
func convertFrom(a argument, held *convention.Convention, source *manifests.Reading) (converted, error) {
	var results []converted
	var failure error
	for _, wanted := range a.want.Conventions {
		text, err := convention.Convert(a.text, end(held, source), end(wanted, a.want))
		if err == nil && sameValue(text, a.text) && allowed(a, a.text) {
			return converted{text, wanted}, nil
		}
		if err == nil {
			results = append(results, converted{text, wanted})
		}
		failure = cmp.Or(failure, err)
	}
	if len(results) == 0 {
		return converted{}, failure
	}
	best := results[max(slices.IndexFunc(results, func(r converted) bool { _, ok := spell(a, r.text); return ok }), 0)]
	for _, r := range results {
		if r.text != best.text && r.to.Fits(best.text) && best.to.Fits(r.text) {
			return converted{}, fmt.Errorf("%w: whether %s or %s is wanted", convention.ErrUndecided, best.to.Name(), r.to.Name())
		}
	}
	return best, nil
}

func end(c *convention.Convention, r *manifests.Reading) convention.End {
	return convention.End{Convention: c, Currency: r.Currency, Zone: r.Zone, Midnight: r.Midnight}
}
