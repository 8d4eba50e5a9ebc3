package pack

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"bulla/convention"
	"bulla/internal/parse/schema"
)

// The dimensions that the judge treats as more than data.
const (
	Paths       = "path_convention"
	Offsets     = "id_offset"
	Amounts     = "amount_unit"
	Durations   = "duration_unit"
	Rates       = "rate_scale"
	Dates       = "date_format"
	Zones       = "timezone"
	Precision   = "precision"
	LineEndings = "line_ending"
	Encodings   = "encoding"
	Currencies  = "currency_code"
	Coordinates = "geo_order"
	Spellings   = "enum_spelling"
	ValueTypes  = "value_type"
)

// Dimension is a dimension with its vocabulary.
type Dimension struct {
	*convention.Dimension
	Spec   DimensionSpec
	Types  schema.Types
	Terms  []*Term
	Counts bool // some of its conventions are bare numbers
}

// Term is a convention with its vocabulary.
type Term struct {
	*convention.Convention
	Spec ConventionSpec
}

func newDimension(spec DimensionSpec) (*Dimension, error) {
	if spec.Name == "" {
		return nil, errors.New("a dimension has no name")
	}
	specs := make([]convention.Spec, len(spec.Conventions))
	for i, c := range spec.Conventions {
		specs[i] = c.Spec
	}
	base, err := convention.NewDimension(spec.Name, spec.Coins, specs)
	if err != nil {
		return nil, err
	}
	d := &Dimension{Dimension: base, Spec: spec}
	for _, name := range spec.Types {
		if schema.TypeNamed(name) == 0 {
			return nil, fmt.Errorf("%s: %q is no JSON type", spec.Name, name)
		}
		d.Types |= schema.TypeNamed(name)
	}
	d.Types = cmp.Or(d.Types, schema.Any)
	for _, c := range spec.Conventions {
		made, _ := base.Convention(c.Name) // it was just made
		d.Terms = append(d.Terms, &Term{made, c})
	}
	d.Counts = slices.ContainsFunc(d.Terms, (*Term).Numeric)
	return d, nil
}

func (d *Dimension) teach(learn func([]string, Meaning)) {
	of := func(r Role) Meaning { return Meaning{Role: r, Dimension: d} }
	learn(d.Spec.Names, of(IsName))
	for _, measure := range slices.Sorted(maps.Keys(d.Spec.Measures)) {
		learn(d.Spec.Measures[measure], Meaning{Role: IsName, Dimension: d, Measure: measure})
	}
	learn(d.Spec.WeakNames, of(IsWeakName))
	learn(d.Spec.Keywords, of(IsKeyword))
	learn(d.Spec.Words, of(IsWord))
	learn(d.Spec.General, of(IsGeneral))
	learn(d.Spec.Lookalikes, of(IsLookalike))
	for _, t := range d.Terms {
		of := func(r Role) Meaning { return Meaning{Role: r, Dimension: d, Term: t} }
		learn(t.Spec.Says, of(Says))
		learn(t.Spec.Implies, of(Implies))
		learn(t.Spec.Units, of(Unit))
		learn(t.Spec.Hints, of(IsHint))
		if t.Numeric() || d.Spec.Labelled {
			learn(t.Spec.Symbols, of(Symbol))
		}
	}
}

// Is reports whether the dimension has this name. It is safe on nil.
func (d *Dimension) Is(name string) bool { return d != nil && d.Name() == name }

// Term returns the convention with this name, which may be a coined one, or nil.
func (d *Dimension) Term(name string) *Term {
	for _, t := range d.Terms {
		if t.Name() == name {
			return t
		}
	}
	if c, err := d.Convention(name); err == nil {
		return &Term{Convention: c}
	}
	return nil
}

// Scaled reports whether its conventions are ranges, such as 1..5.
func (d *Dimension) Scaled() bool { return d.Spec.Coins == "ranges" }

// Usual reports whether a field that says nothing can be expected to take this convention.
func (d *Dimension) Usual(c *convention.Convention) bool { return d.Term(c.Name()).Spec.Usual }
