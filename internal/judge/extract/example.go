package extract

import (
	"slices"
	"strings"

	"bulla/convention"
	"bulla/internal/judge/claim"
	"bulla/internal/judge/pack"
	"bulla/internal/parse/decimal"
	"bulla/internal/parse/phrase"
)

// fromExamples lets the field take whatever its examples and its default are written in.
func fromExamples(p *place, _, d *pack.Dimension) (claims []claim.Claim) {
	by := speaker{p, p.description, d, "example", claim.Hinted}
	shown := examples(p.description)
	if d.Is(pack.Dates) {
		// The date in a worked example says what a number means, and is not itself to be sent.
		for _, w := range workedDates(p.description, d, 0, len(p.description.Tokens)) {
			shown = slices.DeleteFunc(shown, func(example string) bool { return strings.HasPrefix(example, w.many) })
		}
	}
	for _, example := range slices.Concat(p.shape.Examples, shown, []string{p.shape.Default}) {
		for _, t := range shownBy(d, example) {
			c := by.claim(claim.Also, t, "the example "+example)
			c.Admits = func(other *convention.Convention) bool { return other.Fits(example) && d.RecogniseSize(example) == nil }
			claims = append(claims, c)
		}
	}
	return claims
}

// exampleReach is how many words after "e.g." may be examples.
const exampleReach = 7

// examples returns the values that a description shows: literals, what is in quotes, and single words after "e.g.".
func examples(text *pack.Text) (all []string) {
	for at, t := range text.Tokens {
		cited := text.Mentioned(at) || text.After(pack.RelativeTo, at, 4) || text.Denies(pack.Match{Start: at, End: at + 1})
		if isShown(text, at) && !cited && !slices.Contains(all, t.Source) {
			all = append(all, t.Source)
		}
	}
	return all
}

func isShown(text *pack.Text, at int) bool {
	t := text.Tokens[at]
	coded := t.Bracket && strings.ContainsAny(t.Source, "-_") && t.Source != strings.ToLower(t.Source) // (pt-BR)
	return t.Kind == phrase.Literal || t.Quoted || (coded || afterExample(text, at)) && standsAlone(text, at)
}

func afterExample(text *pack.Text, at int) bool {
	return slices.ContainsFunc(text.Between(at-exampleReach, at), func(m pack.Match) bool {
		return m.Meaning.Cue == pack.Example && text.Tokens[m.Start].Sentence == text.Tokens[at].Sentence
	})
}

// standsAlone reports whether a token's chunk is an item of a list, not a word of a longer phrase.
func standsAlone(text *pack.Text, at int) bool {
	parts := func(at int) bool {
		return text.Is(pack.Example, at) || text.Is(pack.Alternative, at) || text.Is(pack.Equals, at)
	}
	edge := func(beside int) bool { return !text.SameClause(beside, at) || parts(beside) }
	from, to := text.Chunk(at)
	return edge(from-1) && edge(to) && !parts(at)
}

// shownBy returns the widest convention that an example is in, or for a date such as 03/04/2026 all that it may be.
func shownBy(d *pack.Dimension, example string) (shown []*pack.Term) {
	if sized := d.RecogniseSize(example); sized != nil {
		return []*pack.Term{d.Term(sized[0].Name())}
	}
	if major := spoken(d); major != nil && isPrice(example) {
		return []*pack.Term{major}
	}
	// Any word is a relative path, so one counts only if it has a slash.
	if example == "" || d.Is(pack.Paths) && (len(example) < 2 || !strings.ContainsAny(example, `/\`)) {
		return nil
	}
	for _, t := range d.Terms {
		if (t.Spec.Sample != "" || t.Spec.Layouts != nil) && t.Fits(example) && t.Reads(example) {
			shown = append(shown, t)
		}
	}
	if dayFirstOrMonth := d.Is(pack.Dates) && strings.ContainsAny(example[:min(len(example), 4)], "/.-"); dayFirstOrMonth {
		return shown
	}
	return shown[:min(len(shown), 1)]
}

// isPrice reports whether a number has two decimal places.
func isPrice(number string) bool {
	_, fraction, _ := strings.Cut(number, ".")
	return decimal.Is(number) && len(fraction) == 2
}

// spoken returns the convention in which people give a number that has no unit, or nil.
func spoken(d *pack.Dimension) *pack.Term {
	if i := slices.IndexFunc(d.Terms, func(t *pack.Term) bool { return t.Spec.Spoken }); i >= 0 {
		return d.Terms[i]
	}
	return nil
}
