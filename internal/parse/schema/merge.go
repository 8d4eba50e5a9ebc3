package schema

import (
	"cmp"
	"math/big"
	"slices"
	"strings"
)

// both merges b into a for a value that must satisfy the two. Where each has a constraint, a's stands.
func both(a, b *Shape) *Shape {
	if a == nil || b == nil {
		return cmp.Or(a, b)
	}
	a.Types = cmp.Or(a.Types&b.Types, Any)
	a.unformatted = a.Formats == nil && b.unformatted
	if a.Enum == nil {
		a.Enum = b.Enum
	}
	if a.Numbers == nil {
		a.Numbers = b.Numbers
	}
	if a.Patterns == nil {
		a.Patterns = b.Patterns
	}
	a.Min, a.Max, a.Step = cmp.Or(a.Min, b.Min), cmp.Or(a.Max, b.Max), cmp.Or(a.Step, b.Step)
	a.minLength, a.maxLength = max(a.minLength, b.minLength), cmp.Or(a.maxLength, b.maxLength)
	a.bothKeys(b)
	return a.absorb(b, both)
}

// either merges b into a for a value that may satisfy one or the other.
func either(a, b *Shape) *Shape {
	if a == nil || b == nil {
		return cmp.Or(a, b)
	}
	switch {
	case !a.Types.Has(String):
		a.Enum, a.Patterns, a.minLength, a.maxLength, a.unformatted = b.Enum, b.Patterns, b.minLength, b.maxLength, b.unformatted
	case b.Types.Has(String):
		a.Enum, a.Patterns = union(a.Enum, b.Enum), union(a.Patterns, b.Patterns)
		a.minLength, a.maxLength = 0, 0
		a.unformatted = a.unformatted || b.unformatted || a.Formats == nil || b.Formats == nil
	}
	switch {
	case !a.Types.Has(Integer):
		a.Min, a.Max, a.Step, a.Numbers = b.Min, b.Max, b.Step, b.Numbers
	case b.Types.Has(Integer):
		a.Min, a.Max, a.Step, a.Numbers = wider(a.Min, b.Min, -1), wider(a.Max, b.Max, 1), nil, union(a.Numbers, b.Numbers)
	}
	// A branch that leaves its children undescribed allows any.
	if a.Types.Has(Array) && b.Types.Has(Array) && (a.Items == nil) != (b.Items == nil) {
		a.Items, b.Items = cmp.Or(a.Items, &Shape{Types: Any}), cmp.Or(b.Items, &Shape{Types: Any})
	}
	a.eitherKeys(b)
	if a.Types.Has(Object) && b.Types.Has(Object) {
		a.Others, b.Others = nil, nil
		if a.Properties == nil || b.Properties == nil {
			a.Properties, b.Properties = nil, nil
		}
	}
	a.Types |= b.Types
	return a.absorb(b, either)
}

// absorb takes in b's annotations, and merges its children with combine.
func (s *Shape) absorb(b *Shape, combine func(a, b *Shape) *Shape) *Shape {
	s.Title = cmp.Or(s.Title, b.Title)
	s.Description, s.Default = join(s.Description, b.Description), cmp.Or(s.Default, b.Default)
	s.defaultJSON = cmp.Or(s.defaultJSON, b.defaultJSON)
	s.Formats, s.Examples = slices.Concat(s.Formats, b.Formats), slices.Concat(s.Examples, b.Examples)
	s.Items, s.Others = combine(s.Items, b.Items), combine(s.Others, b.Others)
	if s.Properties == nil {
		s.Properties, b.Properties = b.Properties, nil
	}
	for name, p := range b.Properties {
		s.Properties[name] = combine(s.Properties[name], p)
	}
	s.listDefaults()
	return s
}

func (s *Shape) listDefaults() {
	s.Defaulted = nil
	for name, p := range s.Properties {
		if p.Default != "" {
			s.Defaulted = append(s.Defaulted, name)
		}
	}
	slices.Sort(s.Defaulted)
}

// union joins two lists of what is allowed, where nil allows everything.
func union[T any](a, b []T) []T {
	if a == nil || b == nil {
		return nil
	}
	return slices.Concat(a, b)
}

func wider(a, b *big.Rat, side int) *big.Rat {
	if a == nil || b == nil {
		return nil
	}
	if a.Cmp(b) == side {
		return a
	}
	return b
}

func join(a, b string) string {
	if a == "" || strings.Contains(a, b) {
		return cmp.Or(a, b)
	}
	return a + "\n" + b
}
