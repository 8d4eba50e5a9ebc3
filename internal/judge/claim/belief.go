package claim

import (
	"slices"
	"strings"

	"bulla/convention"
)

// Belief is what the claims about one field add up to. The zero value is knowing nothing.
type Belief struct {
	Conventions []*convention.Convention // alternatives
	Grade       Grade
	Open        bool // it also takes values in no known convention
	Evidence    []Evidence
}

// Weigh lets the best grade win. That grade falls to Hinted if anything nearly as good disagrees,
// or could not be accounted for. Only another rule bears on a rule.
func Weigh(claims []Claim) Belief {
	if slices.ContainsFunc(claims, isRuled) {
		claims = keep(claims, isRuled)
	}
	leaders := best(standing(claims))
	var b Belief
	for _, c := range leaders {
		b.add(c)
		b.Grade = c.Grade
	}
	var doubts []Evidence
	if divided(leaders) {
		doubts = []Evidence{{leaders[0].Signal, "its sources disagree"}}
	}
	for _, c := range claims {
		agrees := slices.ContainsFunc(b.Conventions, c.holdsOf)
		switch {
		case agrees != (c.Stance == IsNot):
		case c.Stance == Also && c.Convention == nil:
			b.Open = true
		case c.Stance == Also:
			b.add(c)
		case c.lowers(b.Grade):
			doubts = append(doubts, c.Evidence)
		}
	}
	if len(b.Conventions) > 0 && (doubts != nil || b.Grade == None) {
		b.Grade, b.Evidence = Hinted, append(b.Evidence, doubts...)
	}
	return b
}

// lowers reports whether a claim that disagrees counts against a belief of some grade.
func (c Claim) lowers(grade Grade) bool {
	if c.Stance == Varies {
		return c.Grade >= grade
	}
	return c.Grade > Hinted && c.Grade+1 >= grade
}

func isRuled(c Claim) bool { return c.Grade == Ruled }

func keep(claims []Claim, want func(Claim) bool) []Claim {
	return slices.DeleteFunc(slices.Clone(claims), func(c Claim) bool { return !want(c) })
}

// standing returns the claims that the field is in a convention, less those that another makes more exact.
func standing(claims []Claim) []Claim {
	stated := keep(claims, func(c Claim) bool { return c.Stance == Is })
	return keep(stated, func(vague Claim) bool {
		return !slices.ContainsFunc(stated, func(exact Claim) bool {
			return exact.Grade >= min(vague.Grade, Contextual) && vague.holdsOf(exact.Convention) && !exact.holdsOf(vague.Convention)
		})
	})
}

func best(claims []Claim) []Claim {
	top := None
	for _, c := range claims {
		top = max(top, c.Grade)
	}
	return keep(claims, func(c Claim) bool { return c.Grade == top })
}

// divided reports whether one extractor names a convention that another leaves no room for.
func divided(claims []Claim) bool {
	for _, c := range claims {
		for _, other := range claims {
			shared := func(own Claim) bool { return own.Signal == other.Signal && own.holdsOf(c.Convention) }
			if !slices.ContainsFunc(claims, shared) {
				return true
			}
		}
	}
	return false
}

func (b *Belief) add(c Claim) {
	if !slices.ContainsFunc(b.Conventions, c.names) {
		b.Conventions, b.Evidence = append(b.Conventions, c.Convention), append(b.Evidence, c.Evidence)
	}
}

// Name gives the alternatives, joined by "|".
func (b Belief) Name() string {
	if len(b.Conventions) == 1 {
		return b.Conventions[0].Name()
	}
	names := make([]string, len(b.Conventions))
	for i, c := range b.Conventions {
		names[i] = c.Name()
	}
	return strings.Join(names, "|")
}

// Find returns the alternative with this name, or nil.
func (b Belief) Find(name string) *convention.Convention {
	for _, c := range b.Conventions {
		if c.Name() == name {
			return c
		}
	}
	return nil
}

// Fitting keeps the alternatives in which text is well formed.
func (b Belief) Fitting(text string) Belief {
	misfit := func(c *convention.Convention) bool { return !c.Fits(text) }
	if slices.ContainsFunc(b.Conventions, misfit) {
		b.Conventions = slices.DeleteFunc(slices.Clone(b.Conventions), misfit)
	}
	if len(b.Conventions) == 0 {
		return Belief{}
	}
	return b
}

// RestsOn reports whether the belief comes first of all from this signal.
func (b Belief) RestsOn(signal string) bool {
	return len(b.Evidence) > 0 && b.Evidence[0].Signal == signal
}
