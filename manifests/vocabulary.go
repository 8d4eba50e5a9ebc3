package manifests

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	lru "github.com/hashicorp/golang-lru/v2"

	"bulla/convention"
	"bulla/internal/parse/phrase"
	"bulla/internal/parse/schema"
)

// Pack is a vocabulary: dimensions, their conventions, the words that state them, and server profiles.
// It is safe for concurrent use.
type Pack struct {
	dimensions []*dimension
	book       phrase.Book[meaning]
	synonyms   map[string]int // folded member -> its group
	profiles   []profile
	skip       []string

	names      *lru.Cache[string, *passage]
	undeclared *lru.Cache[readingKey, *Reading]
}

// cacheSize bounds what is remembered of names and fields that no schema declares.
const cacheSize = 8192

type dimension struct {
	*convention.Dimension
	spec  dimensionSpec
	types schema.Types
	terms []*term
}

// term is a convention with its vocabulary.
type term struct {
	*convention.Convention
	spec conventionSpec
}

// meaning is what a phrase stands for.
type meaning struct {
	role      role
	dimension *dimension
	term      *term
	family    string // of a name
	measure   string // of a name
	cue       cue
	currency  string
}

type role uint8

const (
	isCue role = iota
	isCurrency
	isName
	isWeakName
	isKeyword
	isWord
	isGeneral
	isHint
	isLookalike
	// The roles below state a convention, the strongest last.
	implies
	symbol
	unit
	says
)

// The dimensions that the reader treats as more than data.
const (
	pathConvention = "path_convention"
	idOffset       = "id_offset"
	amountUnit     = "amount_unit"
	durationUnit   = "duration_unit"
	rateScale      = "rate_scale"
	dateFormat     = "date_format"
	timezone       = "timezone"
	precision      = "precision"
	lineEnding     = "line_ending"
)

func compile(file packFile) (*Pack, error) {
	p := &Pack{synonyms: map[string]int{}, profiles: file.Profiles, skip: file.Skip}
	p.names, _ = lru.New[string, *passage](cacheSize) // fails only for a size below 1
	p.undeclared, _ = lru.New[readingKey, *Reading](cacheSize)
	var errs []error
	learn := func(phrases []string, m meaning) {
		for _, text := range phrases {
			m.family = text
			errs = append(errs, p.book.Add(text, m))
		}
	}
	for _, spec := range file.Dimensions {
		d, err := newDimension(spec)
		if err != nil {
			return nil, err
		}
		p.dimensions = append(p.dimensions, d)
		d.teach(learn)
	}
	for _, c := range slices.Sorted(maps.Keys(file.Cues)) {
		learn(file.Cues[c], meaning{role: isCue, cue: c})
	}
	for _, code := range slices.Sorted(maps.Keys(file.Currencies)) {
		learn(file.Currencies[code], meaning{role: isCurrency, currency: code})
	}
	for group, words := range file.Synonyms {
		for _, word := range words {
			p.synonyms[phrase.Fold(word)] = group + 1
		}
	}
	for _, what := range file.Skip {
		if what != "arrays" && what != "results" {
			errs = append(errs, fmt.Errorf("skip takes arrays and results, not %q", what))
		}
	}
	for _, pr := range p.profiles {
		errs = append(errs, pr.check(p))
	}
	return p, errors.Join(errs...)
}

func newDimension(spec dimensionSpec) (*dimension, error) {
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
	d := &dimension{Dimension: base, spec: spec}
	for _, name := range spec.Types {
		if schema.TypeNamed(name) == 0 {
			return nil, fmt.Errorf("%s: %q is no JSON type", spec.Name, name)
		}
		d.types |= schema.TypeNamed(name)
	}
	d.types = cmp.Or(d.types, schema.Any)
	for _, c := range spec.Conventions {
		made, _ := base.Convention(c.Name) // it was just made
		d.terms = append(d.terms, &term{made, c})
	}
	return d, nil
}

func (d *dimension) teach(learn func([]string, meaning)) {
	of := func(r role) meaning { return meaning{role: r, dimension: d} }
	learn(d.spec.Names, of(isName))
	for _, measure := range slices.Sorted(maps.Keys(d.spec.Measures)) {
		learn(d.spec.Measures[measure], meaning{role: isName, dimension: d, measure: measure})
	}
	learn(d.spec.WeakNames, of(isWeakName))
	learn(d.spec.Keywords, of(isKeyword))
	learn(d.spec.Words, of(isWord))
	learn(d.spec.General, of(isGeneral))
	learn(d.spec.Lookalikes, of(isLookalike))
	for _, t := range d.terms {
		of := func(r role) meaning { return meaning{role: r, dimension: d, term: t} }
		learn(t.spec.Says, of(says))
		learn(t.spec.Implies, of(implies))
		learn(t.spec.Units, of(unit))
		learn(t.spec.Hints, of(isHint))
		if t.Numeric() || d.spec.Labelled {
			learn(t.spec.Symbols, of(symbol))
		}
	}
}

// term returns the convention with this name, which may be a coined one, or nil.
func (d *dimension) term(name string) *term {
	for _, t := range d.terms {
		if t.Name() == name {
			return t
		}
	}
	if c, err := d.Convention(name); err == nil {
		return &term{Convention: c}
	}
	return nil
}

func (p *Pack) dimension(name string) *dimension {
	for _, d := range p.dimensions {
		if d.Name() == name {
			return d
		}
	}
	return nil
}

// Dimension returns the dimension with this name.
func (p *Pack) Dimension(name string) (*convention.Dimension, error) {
	if d := p.dimension(name); d != nil {
		return d.Dimension, nil
	}
	return nil, fmt.Errorf("there is no dimension %q; there are %s", name, strings.Join(p.Dimensions(), ", "))
}

// Dimensions returns the names of all.
func (p *Pack) Dimensions() []string {
	names := make([]string, len(p.dimensions))
	for i, d := range p.dimensions {
		names[i] = d.Name()
	}
	return names
}
