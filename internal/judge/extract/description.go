package extract

import (
	"slices"

	"bulla/convention"
	"bulla/internal/judge/claim"
	"bulla/internal/judge/pack"
)

// fromDescription reads the field's own description. What it says is declared only if the
// patterns read every sentence that bears on the matter, to its end.
func fromDescription(p *place, host, d *pack.Dimension) []claim.Claim {
	ps := p.parse(p.description, host, pack.Opening)
	by := speaker{p, ps.Text, d, "description", ps.grade()}
	var claims []claim.Claim
	for _, c := range ps.clauses {
		for _, m := range ps.mentionsIn(c.from, c.to) {
			if c.pattern == nil && m.Standing == pack.Stated && ps.After(pack.Outcome, m.Start, outcomeReach) {
				continue // it is what the server makes of the value
			}
			instance := c.is(pack.Remark) || d.Spec.Facet && afterExample(ps.Text, m.Start)
			if m.Standing == pack.Denied || !instance {
				claims = append(claims, by.mention(m)...)
			}
			// One that no pattern gives as the field's may yet be taken.
			if m.Standing == pack.Stated && (!c.is(pack.Statement) || ps.unread != nil) && !d.Spec.Facet {
				claims = append(claims, also(by.mention(m))...)
			}
		}
	}
	claims = append(claims, by.figures(0, len(ps.Tokens))...)
	return append(claims, by.doubts(ps)...)
}

func also(claims []claim.Claim) []claim.Claim {
	for i := range claims {
		claims[i].Stance = claim.Also
	}
	return claims
}

func (ps *parse) grade() claim.Grade {
	if ps.unread != nil {
		return claim.Hinted
	}
	return claim.Declared
}

// speaker turns what one text says into claims.
type speaker struct {
	*place
	text   *pack.Text
	d      *pack.Dimension
	signal string
	grade  claim.Grade
}

func (by speaker) claim(stance claim.Stance, t *pack.Term, words string) claim.Claim {
	c := claim.Claim{Stance: stance, Grade: by.grade, Evidence: claim.Evidence{Signal: by.signal, Detail: words}}
	if t != nil {
		c.Convention, c.Detail = t.Convention, words+" means "+t.Name()
	}
	if t != nil && t.Spec.Unsure {
		c.Grade = min(c.Grade, claim.Hinted)
	}
	return c
}

func (by speaker) mention(m pack.Mention) []claim.Claim {
	t, words := m.Meaning.Term, by.text.Quote(m.Start, m.End)
	if m.Meaning.Dimension != by.d || m.Standing == pack.Counted {
		return nil
	}
	if m.Standing == pack.Denied {
		return by.denial(t, words)
	}
	twins := by.twins(m)
	if !by.hinted(t) && slices.ContainsFunc(twins, by.hinted) {
		return nil
	}
	c := by.claim(claim.Is, t, words)
	if !by.offersChoice(m) {
		vague := m.Meaning.Role == pack.Implies || twins != nil && !by.hinted(t)
		c.Admits = func(other *convention.Convention) bool { return refines(by.d.Term(other.Name()), t, vague) }
	}
	return []claim.Claim{c}
}

// denial rules a convention out. "Not cents" also leaves nothing but the unit in which people speak.
func (by speaker) denial(t *pack.Term, words string) []claim.Claim {
	claims := []claim.Claim{by.claim(claim.IsNot, t, words)}
	if major := spoken(by.d); t.Spec.Minor && major != nil {
		c := by.claim(claim.Is, major, "ruling out "+words)
		c.Admits = func(other *convention.Convention) bool { return other != t.Convention }
		claims = append(claims, c)
	}
	return claims
}

// refines reports whether exact says the same as t, only more precisely. Any unit does so for a vague one.
func refines(exact, t *pack.Term, vague bool) bool {
	sameSort := t.Numeric() == exact.Numeric() && (t.Numeric() || t.Spec.Yields)
	return vague && sameSort || slices.Contains(exact.Spec.Refines, t.Name())
}

// twins returns the other conventions that the same words name, as "MB" does two.
func (by speaker) twins(m pack.Mention) (terms []*pack.Term) {
	for _, other := range by.text.Stated(by.d) {
		if other.Start == m.Start && other.Meaning.Term != m.Meaning.Term {
			terms = append(terms, other.Meaning.Term)
		}
	}
	return terms
}

// hinted reports whether words such as "1 GB = 1000 MB", here or around the field, pick a convention from its twins.
func (by speaker) hinted(t *pack.Term) bool {
	for _, c := range slices.Concat([]context{{Text: by.description}}, by.context) {
		hints := slices.DeleteFunc(slices.Collect(c.Of(by.d, pack.IsHint)), c.Denies)
		if len(hints) > 0 {
			return slices.ContainsFunc(hints, func(m pack.Match) bool { return m.Meaning.Term == t })
		}
	}
	return false
}

// offersChoice reports whether an "or" puts a mention beside another, so that neither makes the other more exact.
func (by speaker) offersChoice(m pack.Mention) bool {
	return slices.ContainsFunc(by.text.Stated(by.d), func(other pack.Mention) bool {
		from, to := min(m.End, other.End), max(m.Start, other.Start)
		between := by.text.Between(from, to)
		return slices.ContainsFunc(between, func(or pack.Match) bool {
			return or.Meaning.Cue == pack.Alternative && (!by.text.Tokens[or.Start].Bracket || by.text.Tokens[m.Start].Bracket)
		})
	})
}

// doubts says what the patterns could not account for, and whether that leaves room for other forms.
func (by speaker) doubts(ps *parse) (claims []claim.Claim) {
	by.grade = claim.Declared
	if ps.Has(pack.Open) {
		claims = append(claims, by.claim(claim.Also, nil, "it takes other forms too"))
	}
	if absolute := by.d.Term("absolute"); absolute != nil && ps.Has(pack.Unrooted) {
		claims = append(claims, by.claim(claim.IsNot, absolute, "having no leading slash"))
	}
	for _, c := range ps.unread {
		words := ps.Quote(c.from, c.to)
		doubt := by.claim(claim.Varies, nil, "no pattern reads "+words)
		// A unit in the name stands beside wording that does no more than repeat it.
		doubt.Admits = func(held *convention.Convention) bool {
			other := func(m pack.Mention) bool { return m.Meaning.Term.Name() != held.Name() }
			named := by.name.Stated(by.d)
			return named != nil && !slices.ContainsFunc(slices.Concat(named, ps.Stated(by.d)), other) && !speaksOfForm(ps.Text, c.from, c.to)
		}
		claims = append(claims, doubt)
		if by.choosesIn(c) {
			claims = append(claims, by.claim(claim.Also, nil, words))
		}
	}
	return claims
}

// choosesIn reports whether a clause has an "or", in a sentence that names a convention.
func (by speaker) choosesIn(c clause) bool {
	from, to := by.text.Sentence(c.from)
	names := func(m pack.Mention) bool { return from <= m.Start && m.Start < to }
	or := func(m pack.Match) bool { return m.Meaning.Cue == pack.Alternative }
	return slices.ContainsFunc(by.text.Between(c.from, c.to), or) && slices.ContainsFunc(by.text.Stated(by.d), names)
}

// figures reads the worked examples and the scale in Tokens[from:to].
func (by speaker) figures(from, to int) []claim.Claim {
	return append(by.worked(from, to), by.scale(from, to)...)
}
