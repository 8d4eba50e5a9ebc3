package extract

import (
	"cmp"
	"slices"

	"bulla/internal/judge/pack"
	"bulla/internal/parse/phrase"
)

// Likeness is how far the names of two fields on one dimension show that they hold the same thing.
type Likeness uint8

// The degrees of likeness.
const (
	Different  Likeness = iota // a line and a page, a mass and a length
	Unlike                     // a timeout and a latency
	Compatible                 // an amount and a fee
	Alike                      // they are named or described in the same words
)

// Likeness compares two fields.
func (r *Reading) Likeness(other *Reading) Likeness {
	sameFamily := r.noun.Family != "" && r.noun.Family == other.noun.Family
	switch {
	case differ(r.Measure(), other.Measure()):
		return Different
	case r.qualifiedApart(other):
		return Compatible
	case r.speaksOf(other.words), other.speaksOf(r.words), sameFamily:
		return Alike
	case r.nameless(), other.nameless():
		return Compatible
	}
	return Unlike
}

// qualifiedApart reports whether two names share only their last word, as error_rate and sample_rate do.
func (r *Reading) qualifiedApart(other *Reading) bool {
	mine, theirs := len(r.words)-1, len(other.words)-1
	return min(mine, theirs) > 0 && r.words[mine] == other.words[theirs] && !r.speaksOf(other.words[:theirs]) && !other.speaksOf(r.words[:mine])
}

// nameless reports whether the field could hold anything on its dimension. "Amount" stands for
// any amount, but a "duration" is seldom some other duration.
func (r *Reading) nameless() bool {
	if r.noun.Family == "" || r.place.generic() {
		return true
	}
	for m := range r.place.name.Of(r.On, pack.IsGeneral) {
		if m.End-m.Start == len(stem(r.place.name)) {
			return !r.On.Is(pack.Durations) && !r.On.Is(pack.Rates)
		}
	}
	return false
}

func (r *Reading) speaksOf(words []string) bool {
	return slices.ContainsFunc(words, func(word string) bool {
		described := slices.ContainsFunc(r.place.description.Tokens, func(t phrase.Token) bool { return singular(t.Text) == word })
		return len(word) > 2 && (described || slices.Contains(r.words, word))
	})
}

// Measure says what the field measures, where its dimension has several such things.
func (r *Reading) Measure() string {
	if len(r.Conventions) > 0 && r.On.Spec.Measures != nil {
		return cmp.Or(r.Conventions[0].Measure(), r.noun.Measure)
	}
	return r.noun.Measure
}
