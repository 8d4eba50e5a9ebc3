package schema

import (
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"bulla/internal/parse/jsontree"
)

// Extras is what a schema says of the keys that it does not name.
type Extras int8

// The answers, from the narrowest.
const (
	Closed   Extras = iota - 1 // there may be none
	Unstated                   // they are valid, though nothing invites them
	Open                       // they are welcome
	Mapped                     // they are data, as in a map
)

func (s *Shape) readKeys(n jsontree.Node) {
	if d := n.Get("default"); d.Valid() {
		s.defaultJSON = d.Raw()
	}
	if required := n.Get("required"); required.Valid() && required.Kind() == jsontree.Array {
		s.Required = slices.Compact(slices.Sorted(slices.Values(scalars(required))))
	}
	has := func(keyword string) bool { return n.Get(keyword).Valid() }
	switch others := n.Get("additionalProperties"); {
	case others.Len() > 0, has("patternProperties"):
		s.Extras = Mapped
	case others.Valid() && others.Raw() == "false":
		s.Extras = Closed
	case others.Valid(), slices.ContainsFunc([]string{"if", "dependencies", "dependentSchemas"}, has):
		s.Extras = Open
	}
}

func (s *Shape) bothKeys(b *Shape) {
	s.Required = slices.Compact(slices.Sorted(slices.Values(slices.Concat(s.Required, b.Required))))
	if s.Extras == Unstated {
		s.Extras = b.Extras
	} else if b.Extras != Unstated {
		s.Extras = max(s.Extras, b.Extras)
	}
}

func (s *Shape) eitherKeys(b *Shape) {
	switch {
	case !s.Types.Has(Object):
		s.Required, s.Extras = b.Required, b.Extras
	case b.Types.Has(Object):
		s.Required = slices.DeleteFunc(s.Required, func(key string) bool { return !b.Requires(key) })
		if s.Extras = max(s.Extras, b.Extras); (s.Properties == nil) != (b.Properties == nil) {
			s.Extras = max(s.Extras, Open)
		}
	}
}

// Requires reports whether an object must have a key.
func (s *Shape) Requires(key string) bool {
	_, found := slices.BinarySearch(s.Required, key)
	return found
}

// Declares reports whether the schema names a key.
func (s *Shape) Declares(key string) bool { return s.Properties[key] != nil || s.Requires(key) }

// IsDefault reports whether a value, of any type, is the one that the schema gives as its default.
func (s *Shape) IsDefault(n jsontree.Node) bool {
	if s.defaultJSON == "" || jsontree.KindOf(s.defaultJSON) != n.Kind() {
		return false
	}
	given, own := jsontext.Value(n.Raw()), jsontext.Value(s.defaultJSON)
	return given.Canonicalize() == nil && own.Canonicalize() == nil && string(given) == string(own)
}
