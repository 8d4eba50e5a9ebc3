package check

import (
	"slices"

	"bulla/internal/judge/claim"
	"bulla/internal/judge/extract"
	"bulla/internal/judge/pack"
	"bulla/internal/parse/decimal"
	"bulla/internal/parse/jsontree"
)

// company is a set of arguments on one dimension: the members of an object, or the items of a list.
type company struct {
	on     *pack.Dimension
	object jsontree.Node
	list   string
}

// together keeps values that belong together from being mended in part. An agent converts all of
// them or none, so one sure copy makes the rest sure, and one that cannot be told leaves all in doubt.
func (p *Pass) together() []*Proposal {
	if !slices.ContainsFunc(p.proposals, leads) {
		return p.proposals
	}
	var order []company
	members := map[company][]*argument{}
	for _, a := range p.arguments {
		for _, c := range companies(a) {
			if members[c] == nil {
				order = append(order, c)
			}
			members[c] = append(members[c], a)
		}
	}
	doubted := map[company]bool{}
	for _, c := range order {
		doubted[c] = !p.settle(members[c], c.list != "")
	}
	for _, a := range p.arguments {
		if leads(a.proposal) && slices.ContainsFunc(companies(a), func(c company) bool { return doubted[c] }) {
			a.proposal.Sureness = Likely
		}
	}
	return p.proposals
}

// leads reports whether a proposal would convert a value that might be right as it is.
func leads(pr *Proposal) bool { return pr != nil && pr.plausible && pr.Fix != "" }

func companies(a *argument) (all []company) {
	if !a.node.Scalar() {
		return nil
	}
	if parent := a.node.Parent(); parent.Kind() == jsontree.Object {
		all = append(all, company{on: a.want.On, object: parent})
	}
	if field := a.node.Field(); field != a.node.Path() {
		all = append(all, company{on: a.want.On, list: field})
	}
	return all
}

// settle reports whether every member is either mended with the others, or known to be right.
func (p *Pass) settle(members []*argument, listed bool) (settled bool) {
	i := slices.IndexFunc(members, func(a *argument) bool { return leads(a.proposal) && a.proposal.Sureness == Sure })
	if i < 0 {
		return true
	}
	lead := members[i]
	settled = true
	for _, a := range members {
		if a != lead && a.number == lead.number && !p.follows(a, lead, listed) {
			settled = false
		}
	}
	return settled
}

// follows mends a value that came with the lead, and reports whether it is accounted for.
func (p *Pass) follows(a, lead *argument, listed bool) bool {
	if a.proposal != nil && a.proposal.Rules == nil {
		if sameResult(a.proposal.Source, lead.proposal.Source) {
			a.proposal.Sureness = Sure
		}
		return true
	}
	if a.want.Sentinel(a.text) {
		return true
	}
	origins := p.origins(a.text, a.want.On)
	i := slices.IndexFunc(origins, func(o *Origin) bool {
		return sameResult(o, lead.proposal.Source) && o.basis == extract.Natural && a.want.Likeness(o.Reading) > extract.Different
	})
	if i < 0 || !a.number {
		return !belongs(a, lead, listed) || p.isRight(a)
	}
	o := origins[i]
	if o.held.Grade == claim.None || !isQuantity(a) {
		return false
	}
	o.sureness = Sure
	if pr := p.compare(a, o.held, o); pr != nil {
		pr.Check, pr.plausible, a.proposal = lead.proposal.Check, true, pr
		p.proposals = append(p.proposals, pr)
	}
	return true
}

func sameResult(a, b *Origin) bool { return a != nil && b != nil && a.Result == b.Result }

// belongs reports whether two values make sense only in one convention: the items of a list, the
// ends of a range, or an amount and its tax.
func belongs(a, lead *argument, listed bool) bool {
	counted := a.want.Tier > extract.Unknown || a.want.Has(pack.Generic)
	switch a.want.On.Name() {
	case pack.Amounts, pack.Dates, pack.Offsets:
		return listed || counted && a.want.Likeness(lead.want) > extract.Different
	}
	return listed || a.want.Has(pack.End) || lead.want.Has(pack.End)
}

// isRight reports whether something shows a value to be in its field's convention already.
func (p *Pass) isRight(a *argument) bool {
	if a.want.On.Is(pack.Amounts) && (sameValue(a.text, "0") || a.want.Find("dollars") != nil && !decimal.Whole(a.text)) {
		return true
	}
	form := shown(a.want.On, a.text)
	placed := form.Grade > claim.None && !form.Conventions[0].Floats(a.text) && !ambiguous(a.text) && a.want.Find(form.Conventions[0].Name()) != nil
	return placed || p.trace(a).agreed
}
