package schema

import (
	"cmp"
	"slices"
	"strings"

	"bulla/internal/parse/decimal"
	"bulla/internal/parse/jsontree"
)

// Constrained reports whether a scalar of the right type can still be refused.
func (s *Shape) Constrained() bool {
	return cmp.Or(s.Min, s.Max, s.Step) != nil || len(s.Enum)+len(s.Numbers)+len(s.Patterns)+len(s.Formats)+s.minLength+s.maxLength > 0
}

// OnlyFormat reports whether every string that the shape allows is in a format.
func (s *Shape) OnlyFormat(format string) bool {
	return !s.unformatted && len(s.Formats) > 0 && !slices.ContainsFunc(s.Formats, func(f string) bool { return f != format })
}

// Objection says why Allows refuses a scalar of the right type, in words that can follow its name.
func (s *Shape) Objection(kind jsontree.Kind, text string) string {
	if kind == jsontree.String {
		switch {
		case !s.Matches(text):
			return "does not match the pattern " + s.Patterns[0].String()
		case len(s.Formats) > 0 && !hasFormat(text, s.Formats[0]):
			return "is not in the format " + s.Formats[0]
		}
		return "is longer or shorter than the schema allows"
	}
	n, _ := decimal.Parse(text) // Allows takes any that is too long to read
	switch {
	case s.Numbers != nil:
		return "is none of " + strings.Join(s.Numbers, ", ")
	case s.Min != nil && n.Cmp(s.Min) < 0:
		return "is under the minimum of " + s.Min.RatString()
	case s.Max != nil && n.Cmp(s.Max) > 0:
		return "is over the maximum of " + s.Max.RatString()
	}
	return "is no multiple of " + s.Step.RatString()
}
