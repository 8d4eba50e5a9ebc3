// Package pack is the judge's vocabulary: dimensions and their words, the patterns in which a
// description declares a convention, the profiles of known servers, and the operator's rules.
package pack

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	lru "github.com/hashicorp/golang-lru/v2"

	"bulla/internal/parse/phrase"
)

// cachedNames bounds the names whose reading is remembered.
const cachedNames = 8192

// Pack is one or more pack files, ready for use. It is safe for concurrent use.
type Pack struct {
	Dimensions []*Dimension
	Patterns   []*Pattern
	// SkipArrays and SkipResults keep the items of arrays, and output schemas, from being searched for fields.
	SkipArrays, SkipResults bool

	book     phrase.Book[Meaning]
	grammar  phrase.Grammar
	synonyms map[string]int // folded member -> its group
	profiles []Profile
	names    *lru.Cache[string, *Text]
}

// Meaning is what a phrase stands for.
type Meaning struct {
	Role      Role
	Dimension *Dimension
	Term      *Term
	Family    string // of a name
	Measure   string // of a name
	Cue       Cue
	Currency  string
}

// Role is the list of a pack that a phrase is in.
type Role uint8

// The roles. Those from Implies on name a convention, the strongest last.
const (
	IsCue Role = iota
	IsCurrency
	IsName
	IsWeakName
	IsKeyword
	IsWord
	IsGeneral
	IsHint
	IsLookalike
	Implies
	Symbol
	Unit
	Says
)

func compile(f file) (*Pack, error) {
	p := &Pack{
		Patterns: f.Patterns, SkipArrays: slices.Contains(f.Skip, "arrays"), SkipResults: slices.Contains(f.Skip, "results"),
		synonyms: map[string]int{}, profiles: f.Profiles,
	}
	p.names, _ = lru.New[string, *Text](cachedNames) // fails only for a size below 1
	var errs []error
	learn := func(phrases []string, m Meaning) {
		for _, text := range phrases {
			m.Family = text
			errs = append(errs, p.book.Add(text, m))
		}
	}
	for _, spec := range f.Dimensions {
		d, err := newDimension(spec)
		if err != nil {
			return nil, err
		}
		p.Dimensions = append(p.Dimensions, d)
		d.teach(learn)
	}
	for _, c := range slices.Sorted(maps.Keys(f.Cues)) {
		learn(f.Cues[c], Meaning{Role: IsCue, Cue: c})
	}
	for _, code := range slices.Sorted(maps.Keys(f.Currencies)) {
		learn(f.Currencies[code], Meaning{Role: IsCurrency, Currency: code})
	}
	for group, words := range f.Synonyms {
		for _, word := range words {
			p.synonyms[phrase.Fold(word)] = group + 1
		}
	}
	return p, errors.Join(errors.Join(errs...), p.learnPatterns(f), p.check(f))
}

// check finds names that stand for nothing.
func (p *Pack) check(f file) error {
	var errs []error
	for _, what := range f.Skip {
		if what != "arrays" && what != "results" {
			errs = append(errs, fmt.Errorf("skip takes arrays and results, not %q", what))
		}
	}
	for _, d := range p.Dimensions {
		for _, kin := range d.Spec.Kin {
			if _, err := p.Find(kin); err != nil {
				errs = append(errs, fmt.Errorf("the kin of %s: %w", d.Name(), err))
			}
		}
	}
	for _, pr := range p.profiles {
		errs = append(errs, pr.check(p))
	}
	return errors.Join(errs...)
}

// Dimension returns the one with this name, or nil.
func (p *Pack) Dimension(name string) *Dimension {
	for _, d := range p.Dimensions {
		if d.Name() == name {
			return d
		}
	}
	return nil
}

// Find is Dimension with an error that lists those there are.
func (p *Pack) Find(name string) (*Dimension, error) {
	if d := p.Dimension(name); d != nil {
		return d, nil
	}
	return nil, fmt.Errorf("there is no dimension %q; there are %s", name, strings.Join(p.Names(), ", "))
}

// Names lists the dimensions.
func (p *Pack) Names() []string {
	names := make([]string, len(p.Dimensions))
	for i, d := range p.Dimensions {
		names[i] = d.Name()
	}
	return names
}
