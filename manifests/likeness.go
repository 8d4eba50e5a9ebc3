package manifests

import (
	"slices"
	"strings"

	"bulla/internal/parse/phrase"
)

// Akin reports whether the names of two fields leave it likely that they hold the same thing.
func (r *Reading) Akin(other *Reading) bool {
	// "Amount" stands for any amount, but a "duration" is seldom some other duration.
	nameless := func(r *Reading) bool {
		return r.family == "" || r.generic || r.general && r.on.Name() != durationUnit && r.on.Name() != rateScale
	}
	return nameless(r) || nameless(other) || r.Alike(other)
}

// Alike reports whether two fields are named or described in the same words.
func (r *Reading) Alike(other *Reading) bool {
	return r.family != "" && r.family == other.family || r.on.Name() == idOffset && r.measure != "" && r.measure == other.measure || r.speaksOf(other.words) || other.speaksOf(r.words)
}

// Namesake reports whether two fields have the same name of several words, but for their units.
func (r *Reading) Namesake(other *Reading) bool {
	return len(r.words) > 1 && slices.Equal(r.words, other.words)
}

// Narrower reports whether the field names a thing that the other does not, as fee does beside total,
// and sample_rate beside error_rate.
func (r *Reading) Narrower(other *Reading) bool {
	switch r.on.Name() {
	case amountUnit:
		return !r.general && !r.generic && r.family != "" && slices.Contains(other.words, "total") && !r.Alike(other)
	case rateScale:
		return len(r.words) > 1 && len(other.words) > 1 && !r.speaksOf(other.words[:len(other.words)-1]) && !other.speaksOf(r.words[:len(r.words)-1])
	}
	return false
}

func (r *Reading) speaksOf(words []string) bool {
	return slices.ContainsFunc(words, func(word string) bool {
		return len(word) > 2 && (slices.Contains(r.words, word) ||
			slices.ContainsFunc(r.prose.tokens, func(t phrase.Token) bool { return strings.TrimSuffix(t.Text, "s") == word }))
	})
}
