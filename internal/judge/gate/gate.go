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
	fixed := pr.Mends() && !pr.Widens && (pr.Blamed || !pr.Presumes)
	copied := pr.Source != nil && pr.Sureness == check.Sure
	switch {
	case pr.Unread && pr.Noise != check.Invalid:
		return Unread
	case pr.Presumes && !fixed && pr.Noise != check.Invalid:
		return latent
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
		if r.Unread {
			j.Unread = append(j.Unread, f)
		}
		if r.kind == latent {
			j.Latent = append(j.Latent, f)
		} else if r.kind != Unread {
			j.Findings = append(j.Findings, f)
		}
		switch edit := r.Edit(); {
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

// Retries reports whether a call that its server rejected is to be sent again as the judgement has
// mended it. A mend must answer the error, and nothing else that the error blames may be left.
func Retries(j Judgement) bool {
	blamed := func(kind Kind) bool {
		return slices.ContainsFunc(j.Findings, func(f Finding) bool { return f.Blamed && f.Kind == kind })
	}
	return j.Verdict == Advise && blamed(Mismatch) && !blamed(Invalid)
}

// rule keeps the gravest ruling on each value, and any note of an unknown convention. While one
// value on a dimension is in doubt, none that was copied is mended.
func (g Gate) rule(proposals []*check.Proposal) (rulings []ruling) {
	place, doubted := map[jsontree.Node]int{}, map[string]bool{}
	for _, pr := range proposals {
		r := ruling{pr, g.kind(pr)}
		doubted[pr.Dimension] = doubted[pr.Dimension] || r.kind == Probable
		switch i, seen := place[pr.Node]; {
		case r.kind == Undisclosed, r.Missing != "":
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
