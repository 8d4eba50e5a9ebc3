package pack

import (
	"cmp"
	"slices"
)

// add lays another pack over p. A dimension or convention that both name gains the other's vocabulary.
func (p *file) add(other file) {
	switch {
	case !other.Alone:
	case other.Cues != nil && other.Patterns == nil:
		// Cues declare nothing without patterns, which packs of the first release could not have.
		*p = file{Cues: p.Cues, Terms: p.Terms, Patterns: p.Patterns}
	default:
		*p = file{}
	}
	p.Skip, p.Synonyms = append(p.Skip, other.Skip...), append(p.Synonyms, other.Synonyms...)
	p.Cues, p.Currencies = joinLists(p.Cues, other.Cues), joinLists(p.Currencies, other.Currencies)
	p.Profiles = slices.Concat(other.Profiles, p.Profiles)
	p.Terms, p.Patterns = joinLists(p.Terms, other.Terms), append(p.Patterns, other.Patterns...)
	for _, d := range other.Dimensions {
		if i := slices.IndexFunc(p.Dimensions, func(have DimensionSpec) bool { return have.Name == d.Name }); i >= 0 {
			p.Dimensions[i].add(d)
		} else {
			p.Dimensions = append(p.Dimensions, d)
		}
	}
}

func (d *DimensionSpec) add(other DimensionSpec) {
	d.Measures = joinLists(d.Measures, other.Measures)
	for list, more := range map[*[]string][]string{
		&d.Types: other.Types, &d.Kin: other.Kin, &d.Names: other.Names, &d.WeakNames: other.WeakNames,
		&d.Keywords: other.Keywords, &d.Words: other.Words, &d.General: other.General,
		&d.Lookalikes: other.Lookalikes, &d.Members: other.Members, &d.Customary: other.Customary, &d.Signals: other.Signals,
	} {
		*list = append(*list, more...)
	}
	for format, name := range other.Formats {
		if d.Formats == nil {
			d.Formats = map[string]string{}
		}
		d.Formats[format] = name
	}
	for _, c := range other.Conventions {
		i := slices.IndexFunc(d.Conventions, func(have ConventionSpec) bool { return have.Name == c.Name })
		// One that redefines its arithmetic is kept as a twin, for NewDimension to refuse.
		if i < 0 || cmp.Or(c.Scale, c.Offset, c.Form) != "" || c.Layouts != nil {
			d.Conventions = append(d.Conventions, c)
			continue
		}
		have := &d.Conventions[i]
		have.Says, have.Implies = append(have.Says, c.Says...), append(have.Implies, c.Implies...)
		have.Units, have.Hints = append(have.Units, c.Units...), append(have.Hints, c.Hints...)
		have.Symbols, have.Refines = append(have.Symbols, c.Symbols...), append(have.Refines, c.Refines...)
	}
}

func joinLists[K comparable](a, b map[K][]string) map[K][]string {
	if a == nil {
		a = map[K][]string{}
	}
	for key, list := range b {
		a[key] = append(a[key], list...)
	}
	return a
}
