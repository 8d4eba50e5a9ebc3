// Package schema flattens a JSON Schema into the shape of the values that it allows.
// A shape never allows less than its schema does, so a value that it rejects is surely invalid.
package schema

import (
	"math/big"
	"regexp"
	"slices"
	"strings"
	"time"

	"bulla/internal/parse/decimal"
	"bulla/internal/parse/jsontree"
)

// Types is a set of JSON types.
type Types uint8

// The JSON types. Number is a number with a fraction; the schema type "number" is Integer|Number.
const (
	Array Types = 1 << iota
	Boolean
	Integer
	Null
	Number
	Object
	String

	Any = 1<<iota - 1
)

var typeNames = []string{"array", "boolean", "integer", "null", "number", "object", "string"}

// TypeNamed returns the types that a schema's type name allows, or 0.
func TypeNamed(name string) Types {
	if name == "number" {
		return Integer | Number
	}
	if i := slices.Index(typeNames, name); i >= 0 {
		return 1 << i
	}
	return 0
}

// Has reports whether the sets share a type.
func (t Types) Has(other Types) bool { return t&other != 0 }

// Names lists the types in order, or nothing for Any.
func (t Types) Names() []string {
	var names []string
	for i, name := range typeNames {
		if t != Any && t.Has(1<<i) && (1<<i != Integer || !t.Has(Number)) {
			names = append(names, name)
		}
	}
	return names
}

// Shape is what a schema says of one place, with its references and branches merged.
type Shape struct {
	Types       Types
	Title       string
	Description string
	Formats     []string // of strings or numbers; a contentEncoding counts as one
	Default     string
	Examples    []string

	Enum     []string // the only strings allowed; nil if there are others
	Numbers  []string // the only numbers allowed, in their canonical form; likewise
	Patterns []*regexp.Regexp
	Min, Max *big.Rat // inclusive or not
	Step     *big.Rat // multipleOf

	Properties map[string]*Shape
	Defaulted  []string // the properties that have a default, in order
	Others     *Shape   // of the members that Properties does not name
	Items      *Shape
	Required   []string
	Extras     Extras

	defaultJSON          string
	minLength, maxLength int // maxLength 0 is no limit
	unformatted          bool
}

// Unknown is the shape of a place that no schema describes.
var Unknown = &Shape{Types: Any}

// Child returns the shape of n, a child of a value with this shape.
func (s *Shape) Child(n jsontree.Node) *Shape {
	child := s.Items
	if n.Parent().Kind() == jsontree.Object {
		if child = s.Properties[n.Key()]; child == nil {
			child = s.Others
		}
	}
	if child == nil {
		return Unknown
	}
	return child
}

// At returns the shape of n, given that of its root.
func (s *Shape) At(n jsontree.Node) *Shape {
	if parent := n.Parent(); parent.Valid() {
		return s.At(parent).Child(n)
	}
	return s
}

// Takes reports whether the type of a value is allowed.
func (s *Shape) Takes(kind jsontree.Kind, text string) bool {
	switch kind {
	case jsontree.Number:
		return s.Types.Has(Number) || s.Types.Has(Integer) && decimal.Whole(text)
	case jsontree.String:
		return s.Types.Has(String)
	case jsontree.Bool:
		return s.Types.Has(Boolean)
	case jsontree.Array:
		return s.Types.Has(Array)
	case jsontree.Object:
		return s.Types.Has(Object)
	}
	return s.Types.Has(Null)
}

// Allows reports whether a value's type is allowed and, for a scalar, whether it keeps every constraint.
func (s *Shape) Allows(kind jsontree.Kind, text string) bool {
	switch {
	case !s.Takes(kind, text):
		return false
	case kind == jsontree.Number:
		return s.allowsNumber(text)
	case kind == jsontree.String:
		return s.allowsString(text)
	}
	return true
}

func (s *Shape) allowsNumber(text string) bool {
	if s.Numbers != nil && !slices.Contains(s.Numbers, decimal.Canonical(text)) {
		return false
	}
	if s.Min == nil && s.Max == nil && s.Step == nil {
		return true
	}
	n, err := decimal.Parse(text)
	if err != nil {
		return true // too long to judge
	}
	return (s.Min == nil || n.Cmp(s.Min) >= 0) && (s.Max == nil || n.Cmp(s.Max) <= 0) &&
		(s.Step == nil || n.Quo(n, s.Step).IsInt())
}

func (s *Shape) allowsString(text string) bool {
	if s.Enum != nil {
		return slices.Contains(s.Enum, text)
	}
	if s.minLength > 0 || s.maxLength > 0 {
		if n := len([]rune(text)); n < s.minLength || s.maxLength > 0 && n > s.maxLength {
			return false
		}
	}
	return s.Matches(text) &&
		(s.unformatted || len(s.Formats) == 0 || slices.ContainsFunc(s.Formats, func(f string) bool { return hasFormat(text, f) }))
}

// Matches reports whether text fits the pattern of some branch.
func (s *Shape) Matches(text string) bool {
	return s.Patterns == nil || slices.ContainsFunc(s.Patterns, func(p *regexp.Regexp) bool { return p.MatchString(text) })
}

// hasFormat checks the formats that tell one convention from another, and passes the rest.
func hasFormat(text, format string) bool {
	var err error
	switch format {
	case "date":
		_, err = time.Parse(time.DateOnly, text)
	case "date-time":
		_, err = time.Parse(time.RFC3339, strings.ToUpper(strings.Replace(text, ":60", ":59", 1)))
	}
	return err == nil
}
