package extract

import (
	"slices"

	"bulla/internal/judge/claim"
	"bulla/internal/judge/pack"
)

// fromName reads the field's name, or else that of its object.
func fromName(p *place, host, d *pack.Dimension) (claims []claim.Claim) {
	name, most := p.label(d), claim.Declared
	if name.Stated(d) == nil {
		name, most = p.parent, claim.Contextual
	}
	mentions := slices.DeleteFunc(name.Stated(d), func(m pack.Mention) bool {
		return isSymbol(m) && (d.Spec.Labelled || most < claim.Declared && !isNamed(name, d))
	})
	if len(mentions) == 0 {
		return nil
	}
	by := speaker{p, name, d, "name", min(most, p.parse(name, host, pack.InName).grade())}
	if p.isMinimum(name) {
		by.grade = claim.Hinted
	}
	for _, m := range mentions {
		claims = append(claims, by.mention(m)...)
	}
	return claims
}

// isMinimum reports whether a name that ends in "min" has a twin that ends in "max", and so gives no minutes.
func (p *place) isMinimum(name *pack.Text) bool {
	last := len(name.Tokens) - 1
	return name.Word(last) == "min" && slices.ContainsFunc(p.siblings, func(s sibling) bool {
		return joined(s.name.Tokens) == joined(name.Tokens[:last])+"max"
	})
}

// fromSetter doubts the unit of any number of a server that has a tool to set units.
func fromSetter(p *place, _, d *pack.Dimension) []claim.Claim {
	if p.Server.unitSetter == "" || !d.Counts || p.name.Stated(d) != nil {
		return nil
	}
	return []claim.Claim{{Stance: claim.Varies, Grade: claim.Declared, Evidence: claim.Evidence{Signal: "server", Detail: p.Server.unitSetter + " sets units"}}}
}
