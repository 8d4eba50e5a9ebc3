package extract

import (
	"cmp"
	"math/big"
	"slices"
	"strings"

	"bulla/internal/judge/claim"
	"bulla/internal/judge/pack"
	"bulla/internal/parse/phrase"
	"bulla/internal/parse/schema"
)

// Facets are what may qualify a field's convention.
type Facets struct {
	Currency       string
	CurrencyBeside bool // it is given in a value of its own
	Zone           Zone

	Places     claim.Belief // the most decimal places
	Padded     bool         // and the fewest
	LineEnding claim.Belief

	Separator byte        // the one that paths must use, or 0
	Folder    string      // what relative paths start from, if it is written out
	Most      *big.Rat    // the largest value that its description allows
	Choices   []string    // the members of an enum that only the description gives
	Wording   claim.Grade // of those four
}

func (p *place) facets(r *Reading) Facets {
	f := Facets{Choices: p.choices()}
	if d := p.pack.Dimension(pack.LineEndings); d != nil && p.types.Has(schema.String) {
		f.LineEnding = p.lineEnding(r.On, d)
	}
	if d := p.pack.Dimension(pack.Precision); d != nil {
		f.Places, f.Padded = p.places(r.On, d)
	}
	if r.On == nil {
		return f
	}
	ps := p.parse(p.description, r.On, pack.Opening)
	f.Wording, f.Most = ps.grade(), ps.most(r.Belief)
	switch r.On.Name() {
	case pack.Amounts:
		f.Currency = p.currency(ps)
	case pack.Dates:
		f.Zone = p.zone(r.On)
	case pack.Paths:
		f.Separator, f.Folder = p.separator(), p.folder()
	}
	return f
}

func (p *place) lineEnding(host, d *pack.Dimension) claim.Belief {
	claims := p.ruledFacet(d)
	chooses := func(s sibling) bool { return s.name.EndsIn(pack.EndingKey) }
	said := p.description.Stated(d) != nil || p.nameSignal(d).strength > 0
	if said && !p.says(pack.Outcome) && p.name.Stated(d) == nil && !slices.ContainsFunc(p.siblings, chooses) {
		claims = append(claims, p.claims(host, d)...)
	}
	return claim.Weigh(claims)
}

func (p *place) places(host, d *pack.Dimension) (b claim.Belief, padded bool) {
	claims, text := p.ruledFacet(d), p.description
	padded = true
	for _, m := range text.Found {
		if m.Meaning.Cue != pack.Places || p.types&^schema.Null == schema.Integer {
			continue
		}
		if t := d.Term(text.Word(m.Start) + "dp"); t != nil {
			by := speaker{p, text, d, "description", p.parse(text, host, pack.Opening).grade()}
			claims, padded = append(claims, by.claim(claim.Is, t, text.Quote(m.Start, m.End))), !text.Has(pack.AtMost)
		}
	}
	return claim.Weigh(claims), padded
}

// choices returns the single words that follow "one of" to the end of their sentence.
func (p *place) choices() (items []string) {
	text := p.description
	i := slices.IndexFunc(text.Found, func(m pack.Match) bool { return m.Meaning.Cue == pack.Choices })
	if i < 0 || text.Has(pack.AnyCase) {
		return nil
	}
	_, end := text.Sentence(text.Found[i].Start)
	for at := text.Found[i].End; at < end; at++ {
		if t := text.Tokens[at]; !text.Is(pack.Alternative, at) && t.Bracket == text.Tokens[text.Found[i].End].Bracket {
			items = append(items, strings.FieldsFunc(t.Source, func(r rune) bool { return strings.ContainsRune(`|,/'"`, r) })...)
		}
	}
	return slices.Compact(items)
}

func (p *place) separator() byte {
	forward, backward := p.description.Has(pack.Forward), p.description.Has(pack.Backward)
	switch {
	case forward == backward, p.description.Has(pack.Open):
		return 0
	case forward:
		return '/'
	}
	return '\\'
}

func (p *place) folder() string {
	for at, t := range p.description.Tokens {
		if t.Kind == phrase.Literal && t.Source[0] == '/' && p.description.After(pack.RelativeTo, at, 4) {
			return t.Source
		}
	}
	return ""
}

// most returns the limit in "at most 30", unless it is in another unit than the field's. The top of its range is one too.
func (ps *parse) most(b claim.Belief) *big.Rat {
	if len(b.Conventions) != 1 || !b.Conventions[0].Numeric() {
		return nil
	}
	own := ps.host.Term(b.Name())
	if _, high := span(ps.Text, 0, len(ps.Tokens)); slices.Contains(own.Spec.Range, formatted(high)) {
		return high
	}
	for _, m := range ps.Found {
		if m.Meaning.Cue == pack.AtMost && (!ps.SameClause(m.End, m.End+1) || unitOf(ps.Text, m.End, ps.host).Term == own) {
			return number(ps.Text, m.End)
		}
	}
	return nil
}

// currency returns the one that the nearest text fixes. A text that names two fixes none.
func (p *place) currency(ps *parse) string {
	var declared []pack.Mention
	for _, c := range ps.clauses {
		if c.is(pack.Statement) {
			declared = append(declared, ps.mentionsIn(c.from, c.to)...)
		}
	}
	code := cmp.Or(soleCurrency(p.name.Mentions), soleCurrency(declared), soleCurrency(p.parent.Mentions))
	for _, c := range p.context {
		code = cmp.Or(code, soleCurrency(slices.DeleteFunc(slices.Clone(c.Mentions), func(m pack.Mention) bool {
			return !c.After(pack.Introduces, m.Start, 1) || otherSide(c.Text, m.Start, p.result)
		})))
	}
	return code
}

func soleCurrency(mentions []pack.Mention) (code string) {
	for _, m := range mentions {
		if m.Meaning.Role != pack.IsCurrency || m.Standing != pack.Stated {
			continue
		}
		if differ(code, m.Meaning.Currency) {
			return ""
		}
		code = m.Meaning.Currency
	}
	return code
}
