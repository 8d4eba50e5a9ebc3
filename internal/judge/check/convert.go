package check

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"bulla/convention"
	"bulla/internal/judge/claim"
	"bulla/internal/judge/extract"
	"bulla/internal/judge/pack"
)

// facts are what a conversion may depend on at one end, beside the convention.
type facts convention.End

func context(r *extract.Reading) facts {
	return facts{Currency: r.Currency, Zone: r.Zone.Location, Midnight: r.On.Is(pack.Dates) && r.Has(pack.Midnight)}
}

func (f facts) in(c *convention.Convention) convention.End {
	f.Convention = c
	return convention.End(f)
}

type converted struct {
	text string
	to   *convention.Convention
}

// convert returns the one value that the argument becomes, whichever of the held conventions it is in.
func convert(a *argument, held claim.Belief, source facts) (converted, error) {
	first, errFirst := convertFrom(a, held.Conventions[0], source)
	for _, other := range held.Conventions[1:] {
		if got, err := convertFrom(a, other, source); got.text != first.text || (err == nil) != (errFirst == nil) {
			return converted{}, fmt.Errorf("%w: whether it is %s or %s", convention.ErrUndecided, held.Conventions[0].Name(), other.Name())
		}
	}
	return first, errFirst
}

// convertFrom picks among the wanted conventions: one that the value already has, else the first
// that takes it exactly. Two that look alike and give different values leave it undecided.
func convertFrom(a *argument, held *convention.Convention, source facts) (converted, error) {
	var results []converted
	var failure error
	for _, wanted := range a.want.Conventions {
		text, err := convention.Convert(a.text, source.in(held), context(a.want).in(wanted))
		if failure = cmp.Or(failure, err); err != nil {
			continue
		}
		if sameValue(text, a.text) && allowed(a, a.text) {
			return converted{text, wanted}, nil
		}
		results = append(results, converted{text, wanted})
	}
	if len(results) == 0 {
		return converted{}, failure
	}
	best := results[max(slices.IndexFunc(results, func(r converted) bool { return spell(a, r.text) != "" }), 0)]
	for _, r := range results {
		if r.text != best.text && r.to.Fits(best.text) && best.to.Fits(r.text) {
			return converted{}, fmt.Errorf("%w: whether %s or %s is wanted", convention.ErrUndecided, best.to.Name(), r.to.Name())
		}
	}
	return best, nil
}

// recode converts text where neither end has facts of its own.
func recode(text string, from, to *convention.Convention) (string, error) {
	return convention.Convert(text, convention.End{Convention: from}, convention.End{Convention: to})
}

// sameOrder reports whether a date means the same to its field as in the conventions that it came in,
// which 04/03/2026 may not.
func sameOrder(a *argument, held claim.Belief) bool {
	neutral, fits := a.want.On.Term("epoch_nanos"), a.want.Fitting(a.text)
	if neutral == nil || fits.Grade == claim.None {
		return false
	}
	means := func(in *convention.Convention) string {
		nanos, _ := convention.Convert(a.text, facts{Zone: time.UTC}.in(in), facts{Midnight: true}.in(neutral.Convention))
		return nanos
	}
	return !slices.ContainsFunc(held.Conventions, func(c *convention.Convention) bool { return means(c) != means(fits.Conventions[0]) })
}
