package extract

import (
	"slices"

	"bulla/internal/judge/claim"
	"bulla/internal/judge/pack"
)

// Reading is all that is known of how a field's values are written. It is never changed once it is made.
type Reading struct {
	On      *pack.Dimension // nil if it is on none
	Tier    Tier
	Signals []claim.Evidence // why it is on that dimension
	Ignored bool             // a rule switched it off

	claim.Belief
	Facets

	place  *place
	noun   pack.Meaning
	words  []string
	claims []claim.Claim
}

// extractor makes claims about a field on the dimension d. Host is the dimension that the
// field itself is on, which is another where d is a facet, such as the zone of a time.
type extractor func(p *place, host, d *pack.Dimension) []claim.Claim

// The extractors of what a field says, which also help to find its dimension, and of what else bears on it.
var (
	saying  = []extractor{fromDescription, fromName, fromSchema, fromProse}
	showing = []extractor{fromPattern, fromExamples, fromRepository, fromCaveats, fromSetter}
)

func (p *place) claims(host, d *pack.Dimension) []claim.Claim {
	return append(p.extract(saying, host, d), p.extract(showing, host, d)...)
}

func (p *place) extract(extractors []extractor, host, d *pack.Dimension) (all []claim.Claim) {
	for _, extract := range extractors {
		all = append(all, extract(p, host, d)...)
	}
	// A weight is not in meters, whatever its description says of lengths.
	measure := p.noun(d).Measure
	return slices.DeleteFunc(all, func(c claim.Claim) bool {
		return c.Convention != nil && differ(c.Convention.Measure(), measure)
	})
}

// differ reports whether two measures are both known, and not the same.
func differ(a, b string) bool { return a != "" && b != "" && a != b }

// read makes the reading of a place. Assume, if set, is the dimension to read it on whatever it seems.
func (p *place) read(assume *pack.Dimension) *Reading {
	r := &Reading{On: assume, place: p, words: p.words()}
	rule, ruled := p.rule()
	switch {
	case ruled && rule.Ignore:
		return &Reading{Ignored: true, Signals: []claim.Evidence{{Signal: rule.signal, Detail: rule.source + " switches it off"}}, place: p}
	case ruled:
		r.On, r.Tier = p.pack.Dimension(rule.Dimension), Declared
		r.claims = rule.claims(r.On)
	case assume != nil:
		r.Tier, r.claims = Unknown, p.claims(assume, assume)
	default:
		var found signals
		if r.On, found = p.locate(); r.On != nil {
			r.Tier, r.Signals, r.claims = found.tier(), found.evidence(), p.claims(r.On, r.On)
		}
	}
	if r.On != nil {
		r.noun = p.noun(r.On)
	}
	r.Belief = claim.Weigh(r.claims)
	r.Facets = p.facets(r)
	return r
}

// With returns the reading that further claims make of this one.
func (r *Reading) With(claims ...claim.Claim) *Reading {
	if len(claims) == 0 {
		return r
	}
	next := *r
	next.claims = slices.Concat(r.claims, claims)
	next.Belief = claim.Weigh(next.claims)
	return &next
}

// Corrected returns the reading once the server's error has said what it wants of the field. Those
// words count as a description does, and make a convention that was only suspected a declared one.
func (r *Reading) Corrected(wanted string) *Reading {
	if r.On == nil || wanted == "" {
		return r
	}
	told := *r.place
	told.description = told.pack.Prose(wanted)
	claims := fromDescription(&told, r.On, r.On)
	for i, c := range claims {
		if claims[i].Signal = "error"; c.Stance == claim.Is && r.Find(c.Convention.Name()) != nil {
			claims[i].Grade = claim.Declared
		}
	}
	return r.With(claims...)
}

// moveTo returns the reading on a dimension that only a value beside the field shows.
func (r *Reading) moveTo(d *pack.Dimension) *Reading {
	if r.On == d {
		return r
	}
	moved := *r.place.read(d)
	moved.Tier = Inferred
	return &moved
}

// Path says where the field stands, such as files[].path.
func (r *Reading) Path() string { return r.place.path }

// Has reports whether the field's name or description has a cue.
func (r *Reading) Has(c pack.Cue) bool { return r.place.has(c) }

// Says reports whether the field's description, or its tool's, has a cue.
func (r *Reading) Says(c pack.Cue) bool { return r.place.says(c) }

// Measurable reports whether the field is not named as ids and versions are.
func (r *Reading) Measurable() bool { return measures(r.place.name) }
