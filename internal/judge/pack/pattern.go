package pack

import (
	"errors"
	"fmt"
	"slices"

	"bulla/internal/parse/phrase"
)

// Pattern is one way in which clauses of a description, or a name, can be understood.
type Pattern struct {
	Name  string   `yaml:"name"`
	In    Site     `yaml:"in"`
	Is    Purpose  `yaml:"is"`
	Forms []string `yaml:"forms"`
	// It reads some clause of each example, which is understood whole. No counter-example declares anything.
	// Each is a field's name, a colon and its description.
	Examples        []string `yaml:"examples"`
	CounterExamples []string `yaml:"counter_examples"`
}

// Site is where a pattern applies.
type Site string

// The sites.
const (
	Anywhere Site = ""        // any clause of a description
	Opening  Site = "opening" // its first, but for remarks
	InName   Site = "name"
	InProse  Site = "prose" // the first clause of a sentence in a tool's description
)

// Purpose is what the clauses that match a pattern do.
type Purpose string

// The purposes.
const (
	Statement Purpose = ""        // the conventions in it are the field's
	Subject   Purpose = "subject" // it says what the field holds
	Remark    Purpose = "remark"  // it leaves the convention as it is
)

// The classes that the reader marks, beside the cues.
const (
	ClassUnit     = "unit"     // a convention of the field's dimension, a zone or a currency
	ClassMeasure  = "measure"  // one of those that is a unit of numbers
	ClassLayout   = "layout"   // one that is written out, as YYYY-MM-DD is, or is relative to something
	ClassDenied   = "denied"   // one that is denied
	ClassQuantity = "quantity" // a number with a unit
	ClassNumber   = "number"
	ClassValue    = "value" // a number, a literal or something in quotes
	ClassDate     = "date"  // a literal that is an ISO date, for a field of dates
	ClassName     = "name"  // what fields of the dimension are called
	ClassSelf     = "self"  // what this field is called
	ClassWord     = "word"  // any other word that is not of grammar or of form
	ClassNoun     = "noun"  // one of those that is no participle
	ClassAny      = "any"   // a word, or one of grammar but "in", "as" and "or"
)

var classes = []string{
	ClassUnit, ClassMeasure, ClassLayout, ClassDenied, ClassQuantity, ClassNumber, ClassValue, ClassDate, ClassName, ClassSelf, ClassWord, ClassNoun, ClassAny,
}

// rule keeps a pattern's name apart from those of terms.
func (pt *Pattern) rule() string { return "pattern " + pt.Name }

func (p *Pack) learnPatterns(f file) error {
	for name, forms := range f.Terms {
		for _, form := range forms {
			p.grammar.Add(name, form)
		}
	}
	marked := func(class string) bool { return slices.Contains(classes, class) || f.Cues[Cue(class)] != nil }
	var errs []error
	for _, pt := range p.Patterns {
		for _, form := range pt.Forms {
			p.grammar.Add(pt.rule(), form)
		}
		errs = append(errs, pt.check(), p.grammar.Check(pt.rule(), marked))
	}
	return errors.Join(errs...)
}

func (pt *Pattern) check() error {
	switch {
	case pt.Name == "" || min(len(pt.Forms), len(pt.Examples), len(pt.CounterExamples)) == 0:
		return fmt.Errorf("pattern %q needs a name, forms, examples and counter_examples", pt.Name)
	case !slices.Contains([]Site{Anywhere, Opening, InName, InProse}, pt.In):
		return fmt.Errorf("pattern %q: in takes opening, name or prose, not %q", pt.Name, pt.In)
	case !slices.Contains([]Purpose{Statement, Subject, Remark}, pt.Is):
		return fmt.Errorf("pattern %q: is takes subject or remark, not %q", pt.Name, pt.Is)
	}
	return nil
}

// Longest returns the pattern of these sites that reads furthest from a token, and where it ends.
// Of equals the first wins. If none matches, it returns nil and the end of that clause.
func (p *Pack) Longest(s *phrase.Sentence, from int, sites ...Site) (best *Pattern, end int) {
	for _, pt := range p.Patterns {
		if !slices.Contains(sites, pt.In) {
			continue
		}
		if to := p.grammar.Reads(pt.rule(), s, from); to > end {
			best, end = pt, to
		}
	}
	return best, max(end, s.ClauseEnd(from))
}
