package extract

import (
	"slices"
	"strings"

	"bulla/convention"
	"bulla/internal/judge/claim"
	"bulla/internal/judge/pack"
	"bulla/internal/parse/schema"
)

// citedRule is a rule with the place that it comes from.
type citedRule struct {
	pack.Rule
	signal, source string
}

func cite(rules []pack.Rule, signal, source string) []citedRule {
	cited := make([]citedRule, len(rules))
	for i, r := range rules {
		cited[i] = citedRule{r, signal, source}
	}
	return cited
}

// rule returns the last that switches the field off, or gives its convention.
func (p *place) rule() (citedRule, bool) {
	for _, r := range slices.Backward(p.rules) {
		if !pack.CoversField(r.Rule, p.path, p.result) {
			continue
		}
		if r.Ignore {
			return r, true
		}
		if d := p.pack.Dimension(r.Dimension); d != nil && !qualifies(d, r.Convention) {
			// A wildcard reaches objects and flags too.
			return r, p.types.Has(schema.Array | schema.String | schema.Integer)
		}
	}
	return citedRule{}, false
}

// qualifies reports whether a convention only adds to a field's reading, as a zone does to a time's.
func qualifies(d *pack.Dimension, name string) bool {
	if d.Is(pack.Zones) {
		_, err := convention.Zone(name)
		return err == nil
	}
	return d.Spec.Facet
}

func (r citedRule) claims(d *pack.Dimension) (claims []claim.Claim) {
	for name := range strings.SplitSeq(r.Convention, "|") {
		c := claim.Claim{Stance: claim.Also, Grade: claim.Ruled, Evidence: claim.Evidence{Signal: r.signal, Detail: r.source + " has it in " + name}}
		if t := d.Term(name); t != nil {
			c.Stance, c.Convention = claim.Is, t.Convention
		}
		claims = append(claims, c)
	}
	return claims
}

// ruledFacet returns the claims of the last rule that gives the field a convention of a facet.
func (p *place) ruledFacet(d *pack.Dimension) []claim.Claim {
	for _, r := range slices.Backward(p.rules) {
		if r.Timezone != "" && d.Is(pack.Zones) {
			r.Dimension, r.Convention = pack.Zones, r.Timezone
		}
		if d.Is(r.Dimension) && pack.CoversField(r.Rule, p.path, p.result) {
			return r.claims(d)
		}
	}
	return nil
}

// usersZone returns the claims of the last rule that gives a zone for no field in particular.
func (p *place) usersZone(zones *pack.Dimension) []claim.Claim {
	for _, r := range slices.Backward(p.rules) {
		if r.Timezone != "" && r.Argument+r.Result == "" {
			r.Convention = r.Timezone
			return r.claims(zones)
		}
	}
	return nil
}
