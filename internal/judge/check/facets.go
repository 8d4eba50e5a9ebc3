package check

import (
	"slices"
	"strings"

	"bulla/internal/judge/claim"
	"bulla/internal/judge/pack"
	"bulla/internal/output/plain"
	"bulla/internal/parse/jsontree"
)

// checkPlaces adds or drops zeros after the point. It invents no digit that was lost, as in 4.0128E+11.
func checkPlaces(_ *Pass, a *argument) *Proposal {
	if !a.number || strings.ContainsAny(a.text, "eE") {
		return nil
	}
	if a.shape.Matches(a.text) {
		return checkFacet(a, pack.Precision, a.want.Places)
	}
	i := slices.IndexFunc(padded(a.text), a.shape.Matches)
	if i < 0 || !a.want.Measurable() || !strings.Contains(a.text, ".") && a.want.On == nil {
		return nil
	}
	pr := breach(a, pack.Precision, respelled, "its pattern", "has too many or too few zeros for its pattern")
	pr.Fix, _ = jsontree.Quote(padded(a.text)[i])
	return pr
}

func checkLineEnding(_ *Pass, a *argument) *Proposal {
	return checkFacet(a, pack.LineEndings, a.want.LineEnding)
}

func checkFacet(a *argument, dimension string, facet claim.Belief) *Proposal {
	if len(facet.Conventions) != 1 || facet.Open || facet.Conventions[0].Fits(a.text) {
		return nil
	}
	pr := &Proposal{
		Node: a.node, Dimension: dimension, Held: byForm(respelled), Wanted: endOf(facet), Sureness: Sure,
		Reason: "must be written with " + plain.Convention(dimension, facet.Name()),
	}
	if facet.Grade == claim.Hinted && dimension == pack.Precision {
		pr.Noise = Loud
	}
	got, err := recode(a.text, facet.Conventions[0], facet.Conventions[0])
	switch {
	case err != nil:
		return pr.but(err.Error())
	case dimension == pack.Precision && !a.want.Padded:
		return nil
	}
	pr.Fix, _ = jsontree.Quote(got)
	return pr
}
