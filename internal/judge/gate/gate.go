// Package gate turns proposals into findings. It is the only code that can order a rewrite or a hold.
package gate

import (
	"slices"

	"bulla/internal/judge/check"
	"bulla/internal/judge/claim"
	"bulla/internal/parse/jsontree"
)

// Gate holds what the operator may choose. The zero Gate mends only on proof.
type Gate struct {
	// MendProbable also mends a value that is probably wrong, for scripts that have no model to ask.
	MendProbable bool
}

// latent is the kind of a proposal that is no finding, but whose fix may answer the server's error.
const latent Kind = "latent"

// kind is the table.
func (g Gate) kind(pr *check.Proposal) Kind {
	evidence := min(pr.Held.Grade, pr.Wanted.Grade)
	proven := evidence >= claim.Declared && pr.Sureness == check.Sure
	fixed := pr.Fix != "" && !pr.Widens
	copied := pr.Source != nil && pr.Sureness == check.Sure
	switch {
	case evidence == claim.None:
		return Undisclosed
	case fixed && proven:
		return Mismatch
	case fixed && pr.Noise == check.Invalid && evidence >= claim.Contextual:
		return Mismatch
	case pr.Noise == check.Invalid, pr.Noise == check.Loud && proven:
		return Invalid
	case pr.Noise == check.Loud, evidence == claim.Hinted && pr.Fix == "" && !copied:
		return latent
	case proven:
		return Unfixable
	case fixed && g.MendProbable:
		return Mismatch
	}
	return Probable
}

type ruling struct {
	*check.Proposal
	kind Kind
}

// Judge returns the verdict on the arguments at root.
func (g Gate) Judge(root jsontree.Node, proposals []*check.Proposal) Judgement {
	j := Judgement{Verdict: Safe}
	var mends, guesses []jsontree.Edit
	for _, r := range g.rule(proposals) {
		f := newFinding(r.Proposal, r.kind)
		if r.kind == latent {
			j.Latent = append(j.Latent, f)
			continue
		}
		j.Findings = append(j.Findings, f)
		switch edit := (jsontree.Edit{Node: r.Node, JSON: r.Fix}); {
		case r.kind == Mismatch:
			mends = append(mends, edit)
		case r.kind == Probable && f.Otherwise != nil:
			guesses = append(guesses, edit)
		}
	}
	if mends != nil {
		j.Arguments = jsontree.Splice(root, mends)
	}
	if guesses != nil {
		j.Otherwise = jsontree.Splice(root, append(guesses, mends...))
	}
	return j.settled()
}

// rule keeps the gravest ruling on each value, and any note of an unknown convention. While one
// value on a dimension is in doubt, none that was copied is mended.
func (g Gate) rule(proposals []*check.Proposal) (rulings []ruling) {
	place, doubted := map[jsontree.Node]int{}, map[string]bool{}
	for _, pr := range proposals {
		r := ruling{pr, g.kind(pr)}
		doubted[pr.Dimension] = doubted[pr.Dimension] || r.kind == Probable
		switch i, seen := place[pr.Node]; {
		case r.kind == Undisclosed:
			rulings = append(rulings, r)
		case !seen:
			place[pr.Node], rulings = len(rulings), append(rulings, r)
		case slices.Index(gravity, r.kind) < slices.Index(gravity, rulings[i].kind):
			rulings[i] = r
		}
	}
	for i, r := range rulings {
		if r.kind == Mismatch && r.Source != nil && r.Noise == check.Silent && doubted[r.Dimension] {
			rulings[i].kind = Probable
		}
	}
	return rulings
}
