package extract

import (
	"cmp"
	"slices"
	"strings"

	"bulla/convention"
	"bulla/internal/judge/claim"
	"bulla/internal/judge/pack"
	"bulla/internal/parse/decimal"
	"bulla/internal/parse/jsontree"
	"bulla/internal/parse/schema"
)

// among completes a field's reading from the values beside n: a unit, a currency, a zone, a switch.
func (r *Reading) among(n jsontree.Node, root *schema.Shape) *Reading {
	number := n.Scalar() && len(n.Raw()) < maxNeighbour && decimal.Is(n.Text())
	if r.Ignored || r.On == nil && !number {
		return r
	}
	s := surroundings{r, n.Member(), root}
	if number || s.On.Spec.Labelled {
		s.Reading = s.withUnit()
	}
	if number {
		s.Reading = s.withMoney()
	}
	if s.On.Is(pack.Dates) {
		s.Reading = s.withZone()
	}
	if s.On == nil {
		return r
	}
	return s.With(s.switches()...)
}

func besideClaim(stance claim.Stance, grade claim.Grade, t *pack.Term, n neighbour) claim.Claim {
	c := claim.Claim{Stance: stance, Grade: grade, Evidence: claim.Evidence{Signal: "sibling", Detail: n.key + " may change it"}}
	if t != nil {
		c.Convention, c.Detail = t.Convention, n.key+" says "+t.Name()
	}
	return c
}

// withUnit lets a value such as "unit": "ms" state the convention, unless the field's name does.
func (s surroundings) withUnit() *Reading {
	unit, found := s.unit()
	if !found || s.ofResult(unit) || s.On != nil && s.place.name.Stated(s.On) != nil {
		return s.Reading
	}
	on, terms := s.On, []*pack.Term(nil)
	if on != nil {
		terms = s.conventionsNamed(unit.text)
	}
	nameless := s.place.generic() || on == nil && s.suits(unit.key, pack.UnitKey) == namesField
	if terms == nil && nameless {
		on, terms = s.place.pack.AnyUnit(unit.text)
	}
	if terms == nil {
		return s.Reading
	}
	r := *s.moveTo(on)
	r.Tier, r.Currency = Declared, cmp.Or(soleCurrency(s.name(unit.text).Mentions), r.Currency)
	if r.RestsOn("profile") && on.Spec.Labelled && !r.place.result {
		r.claims = nil // a server whose caller may choose the encoding has outgrown its profile
	}
	var claims []claim.Claim
	for _, t := range terms {
		claims = append(claims, besideClaim(claim.Is, claim.Proven, t, unit))
	}
	// Words that leave the unit to the sibling have no more to say.
	if s.cites(unit) && r.Grade < claim.Ruled || len(r.Conventions) > 1 {
		r.claims = nil
	}
	return r.With(claims...)
}

// unit finds the value that gives the field's unit, beside it or in a table such as "units": {"wind_speed": "m/s"}.
func (s surroundings) unit() (neighbour, bool) {
	if found, ok := s.find(pack.UnitKey); ok {
		return found, s.On == nil || !s.On.Spec.Labelled || s.labelledBy(found)
	}
	for object := s.member.Parent(); object.Valid(); object = object.Member().Parent() {
		for table := range firstChildren(object) {
			if table.Kind() != jsontree.Object {
				continue // searching a list of rows from each of them would take quadratic time
			}
			if unit := table.String(s.member.Key()); unit != "" && s.name(table.Key()).EndsIn(pack.UnitKey) {
				return neighbour{table.Key(), unit, schema.Unknown}, true
			}
		}
	}
	return neighbour{}, false
}

// labelledBy reports whether a key such as "encoding" speaks of this field, and not of another beside it.
func (s surroundings) labelledBy(label neighbour) bool {
	holdsBytes := func(name *pack.Text) bool {
		_, last := head(name, s.On)
		return last
	}
	alone := holdsBytes(s.place.name) && !slices.ContainsFunc(s.place.siblings, func(other sibling) bool { return holdsBytes(other.name) })
	return s.place.result || alone || s.cites(label) || s.suits(label.key, pack.UnitKey) == namesField
}

// conventionsNamed reads a value as the name of a convention. "Imperial" picks the pounds out of "kg or lb".
func (s surroundings) conventionsNamed(text string) (terms []*pack.Term) {
	for _, t := range s.place.pack.Unit(text, s.On) {
		if !differ(t.Measure(), s.noun.Measure) {
			terms = append(terms, t)
		}
	}
	for _, own := range s.Conventions {
		if t := s.On.Term(own.Name()); len(terms) == 1 && terms[0].Spec.Form == "unscaled" && slices.Contains(t.Spec.Refines, terms[0].Name()) {
			return []*pack.Term{t}
		}
	}
	return terms
}

// ofResult reports whether an argument beside the field is about the result, as "Output encoding" is.
func (s surroundings) ofResult(n neighbour) bool {
	return !s.place.result && (s.name(n.key).Has(pack.Gives) || s.describe(n).Has(pack.Gives))
}

func (s surroundings) describe(n neighbour) *pack.Text {
	if r := s.place.declared[n.shape]; r != nil {
		return r.place.description
	}
	return new(pack.Text)
}

// cites reports whether the field's description refers to a neighbour.
func (s surroundings) cites(n neighbour) bool {
	text := s.place.description
	return spells(text, s.name(n.key).Tokens, 1, len(text.Tokens))
}

// withMoney reads an amount's currency and exponent. A "value" beside a currency is an amount.
func (s surroundings) withMoney() *Reading {
	amounts := s.place.pack.Dimension(pack.Amounts)
	if amounts == nil || s.On != amounts && (s.On != nil || !s.place.generic()) {
		return s.Reading
	}
	code, _ := s.findNear(pack.CurrencyKey)
	own := soleCurrency(s.place.name.Mentions) != "" || s.place.result && soleCurrency(s.place.description.Mentions) != ""
	if len(code.text) == 3 && !decimal.Is(code.text) && !own {
		r := *s.moveTo(amounts)
		r.Currency, r.CurrencyBeside = strings.ToUpper(code.text), true
		s.Reading = &r
	}
	places, found := s.find(pack.ExponentKey)
	i := slices.IndexFunc(amounts.Terms, func(t *pack.Term) bool { return t.Spec.Scale == "1e-"+places.text })
	if !found || i < 0 || s.On == nil || s.Grade > claim.None || strings.Contains(s.member.Raw(), ".") {
		return s.Reading
	}
	return s.With(besideClaim(claim.Is, claim.Proven, amounts.Terms[i], places))
}

func (s surroundings) withZone() *Reading {
	name, found := s.findNear(pack.ZoneKey)
	if !found {
		return s.Reading
	}
	r := *s.Reading
	r.Zone = r.Zone.beside(name.key, name.text)
	return &r
}

// switches doubts the field's convention wherever a flag or a choice beside it may bear on that, and
// does not plainly agree.
func (s surroundings) switches() (claims []claim.Claim) {
	for n := range s.neighbours(s.member.Parent()) {
		if !s.switchedBy(n) {
			continue
		}
		terms, on := s.conventionsNamed(n.text), true
		if isFlag(n.text) {
			terms, on = s.flagged(n), n.text == "true"
		}
		doubt := besideClaim(claim.Also, claim.Proven, nil, n)
		doubt.Admits = func(c *convention.Convention) bool {
			named := slices.ContainsFunc(terms, func(t *pack.Term) bool { return t.Name() == c.Name() })
			return terms != nil && named == on || terms == nil && !on
		}
		claims = append(claims, doubt)
		// A layout beside a date may be that of the answer.
		if on && len(terms) == 1 && s.Grade < claim.Declared && (terms[0].Numeric() || !s.On.Is(pack.Dates)) {
			claims = append(claims, besideClaim(claim.Is, claim.Contextual, terms[0], n))
		}
	}
	return claims
}

// switchedBy reports whether a neighbour may set how the field is read.
func (s surroundings) switchedBy(n neighbour) bool {
	name, flag := s.name(n.key), isFlag(n.text)
	if !flag && n.shape.Enum == nil && !name.EndsIn(pack.CeilingKey, pack.SwitchKey, pack.UnitKey) {
		return false
	}
	if name.EndsIn(pack.CurrencyKey, pack.ZoneKey) || s.ofResult(n) {
		return false
	}
	named := s.place.name.Stated(s.On) != nil
	switch {
	case s.On.Scaled() && name.EndsIn(pack.CeilingKey):
		return true
	case flag && s.flagged(n) != nil, (flag || n.shape.Enum != nil) && (s.cites(n) || s.describe(n).Stated(s.On) != nil):
		return true
	case named || flag:
		return false
	}
	offers := slices.ContainsFunc(n.shape.Enum, func(member string) bool { return s.conventionsNamed(member) != nil })
	return name.EndsIn(pack.SwitchKey) && offers || s.suits(n.key, pack.SwitchKey) == namesField || s.On.Counts && s.suits(n.key, pack.UnitKey) > unsuited
}

// flagged returns the conventions that a flag such as in_cents is named for.
func (s surroundings) flagged(n neighbour) (terms []*pack.Term) {
	for _, m := range s.name(n.key).Stated(s.On) {
		if !isSymbol(m) {
			terms = append(terms, m.Meaning.Term)
		}
	}
	return terms
}
