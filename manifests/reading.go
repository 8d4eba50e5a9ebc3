package manifests

import (
	"cmp"
	"math/big"
	"slices"
	"strings"
	"time"

	"bulla/convention"
	"bulla/internal/parse/phrase"
)

// Reading is all that is known of how a field's values are written.
type Reading struct {
	Dimension   *convention.Dimension    // nil if it is on none
	Conventions []*convention.Convention // alternatives; none if it is undisclosed
	Tier        Tier
	Certainty   Certainty
	Evidence    []Evidence

	Ignored   bool // a rule switched it off
	Open      bool // it also takes values in no known convention
	Opaque    bool // it holds a key, a digest or the like
	Binary    bool // it holds a digest, an image or other bytes that no encoding of text gives
	Rooted    bool // its paths start at the top of a project
	Slashed   bool // they are written from the top of a repository, after a slash
	Unrooted  bool // it must not begin with a slash
	Qualified bool // its name ends in a word that may be a unit unknown to the pack
	Terse     bool // its description is too short to hold a convention that was missed

	Most *big.Rat // the largest value that its description allows

	CurrencyBeside bool // the currency is given in a value of its own
	Currency       string
	Zone           *time.Location // of times without an offset
	LocalZone      *time.Location // of such a time where the field demands an offset
	ZoneBeside     bool           // the zone is given in a value of its own
	Local          bool           // it says that it is local to some place, without naming the zone
	OnlyUTC        bool
	Midnight       bool // a date stands for the start of that day

	Places     *convention.Convention // the most decimal places
	Padded     bool                   // and the fewest
	LineEnding *convention.Convention

	Separator byte   // the one that paths must use, or 0
	Folder    string // what relative paths start from, if it is written out

	Choices    []string // the members of an enum that only the description gives
	AnyCase    bool
	Measurable bool // it is not named as ids and versions are

	on        *dimension
	measure   string
	family    string
	general   bool
	words     []string // of its name
	ruled     bool     // siblings give way to a rule
	ownZone   bool     // and to a zone given for this very field
	overruled bool     // the operator has said what its description would
	generic   bool     // its own name is one such as "value"
	historic  bool     // it may be a time so early that its size misleads
	anchored  bool     // it is said to count from the epoch, and so is no span of time
	named     bool     // its name states its convention
	usersZone bool     // Zone is only the fallback that a rule gave
	prose     *passage
}

// Certainty is how a field's conventions came to be known.
type Certainty uint8

// The degrees of certainty.
const (
	Stated  Certainty = iota
	Implied           // as "Unix time" implies seconds
	Loose             // from words in passing
	Guessed           // from examples or a lower bound alone
)

// read makes the reading of a place. Assume, if set, is the dimension to read it on whatever it seems.
func (p *Pack) read(at *place, assume *dimension) *Reading {
	r := &Reading{prose: at.description, words: at.words()}
	d, found := assume, signals{}
	if d == nil {
		d, found = at.choose(p.dimensions)
	}
	if d != nil && assume == nil && d.Name() == timezone && found.name == 0 && p.dimension(dateFormat) != nil {
		d = p.dimension(dateFormat) // it is in a zone, and does not name one
	}
	p.readFacets(r, at)
	if d == nil {
		return r
	}
	head := at.head(d)
	r.Dimension, r.on, r.Tier, r.measure, r.family = d.Dimension, d, found.tier(), head.measure, head.family
	r.general = head.role != isName || slices.ContainsFunc(at.name.found, func(m match) bool {
		return m.Meaning.dimension == d && m.Meaning.role == isGeneral && m.End-m.Start == len(at.name.stem())
	})
	st := at.stateByExample(d, at.state(d))
	if r.set(st); st.guessed {
		r.Certainty = Guessed
	}
	r.generic = at.name.ending(cueGeneric) == 0
	r.named = slices.ContainsFunc(st.evidence, func(e Evidence) bool { return e.Signal == "name" })
	r.Evidence = slices.Concat(found.evidence, st.evidence)
	r.Open, r.Terse, r.Most = at.description.open(d), at.terse(d), at.description.most(d, st)
	name, last := at.label(d).head(d)
	r.Qualified = name.Meaning.role == isName && !last
	if r.Measure() == "temperature" && (at.name.has(cueDifference) || at.description.has(cueDifference)) {
		r.Conventions, r.Terse = nil, false
	}
	switch d.Name() {
	case idOffset:
		if at.exclusive() {
			r.Conventions, r.Terse = nil, false
		}
	case pathConvention:
		r.Slashed = at.slashed(d)
		// A "full path" may be one in a vault, a wiki or a tree of scenes.
		onDisk := func(s *passage) bool { return s.has(cueFiles) || s.has(cueLocal) }
		if r.Convention() == "absolute" && (r.Unrooted || r.Certainty == Implied && !onDisk(at.name) && !at.ownOrTools(onDisk)) {
			r.Conventions = nil
		}
		if inRepo := d.term(repoRelative); st.empty() && inRepo != nil && at.hosted(d) {
			r.Conventions, r.Certainty = []*convention.Convention{inRepo.Convention}, Guessed
			r.Evidence = append(r.Evidence, Evidence{"sibling", "the tool takes a hosted repository and a revision"})
		}
	case amountUnit:
		r.Currency = at.currency()
	case dateFormat:
		p.readZone(r, at)
		r.anchored = at.name.has(cueEpoch) || at.ownOrTools(func(s *passage) bool { return s.has(cueEpoch) })
	}
	return r
}

func (r *Reading) set(st statement) {
	r.Conventions, r.Certainty = nil, Stated
	for _, t := range st.terms {
		r.Conventions = append(r.Conventions, t.Convention)
	}
	if st.implied && !st.empty() {
		r.Certainty = Implied
	}
	if st.loose && !st.empty() {
		r.Certainty = Loose
	}
}

// Convention names the alternatives, joined by "|".
func (r *Reading) Convention() string {
	names := make([]string, len(r.Conventions))
	for i, c := range r.Conventions {
		names[i] = c.Name()
	}
	return strings.Join(names, "|")
}

// Measure says what the field measures, where that keeps it from being a copy of others on its dimension.
func (r *Reading) Measure() string {
	if len(r.Conventions) > 0 && r.on.spec.Measures != nil {
		return cmp.Or(r.Conventions[0].Measure(), r.measure)
	}
	return r.measure
}

// Customary reports whether people often choose this number for such a field.
func (r *Reading) Customary(number string) bool { return slices.Contains(r.on.spec.Customary, number) }

// SizeMisleads reports whether a number's size says nothing of its unit in this field. A birth may lie
// far back, and a round number for an "expiry in milliseconds" may be 30 days.
func (r *Reading) SizeMisleads(number string) bool {
	const roundDigits = 5
	return r.historic || r.on.Name() == dateFormat && !r.anchored && !r.ruled && len(strings.TrimRight(number, "0")) <= roundDigits
}

// Offers reports whether the description itself gives this value, as "or 'all'" and "use auto" do.
func (r *Reading) Offers(text string) bool {
	for at, t := range r.prose.tokens {
		if t.Source == text && !r.overruled && !r.prose.denied(at, at+1) && (t.Kind != phrase.Number || slices.Contains(r.prose.examples, text)) {
			return true
		}
	}
	return false
}

// Sketchy reports whether a time's layout may only sketch ISO 8601, as "ISO 8601 (YYYY-MM-DDTHH:MM:SS)" does,
// and so not rule out an offset.
func (r *Reading) Sketchy() bool {
	return r.Zone == nil && strings.Contains(r.Convention(), "DDTHH") && r.prose.states(r.on, "iso8601") && !r.prose.states(r.on, "local_datetime")
}

// Bare reports whether the field has no description to speak of.
func (r *Reading) Bare() bool { return len(r.prose.tokens) <= 3 }

// Ruled reports whether a rule or a profile gave the conventions.
func (r *Reading) Ruled() bool { return r.ruled }

var extremes = []string{"2147483647", "4294967295", "9007199254740991", "9223372036854775807"}

// Sentinel reports whether a number is a signal, such as -1 for "no limit", and not a quantity.
func (r *Reading) Sentinel(number string) bool {
	return r.on.spec.Unsigned && strings.HasPrefix(number, "-") || slices.Contains(extremes, number) || slices.Contains(r.on.spec.Signals, number) ||
		r.on.spec.Coins != "ranges" && r.on.Name() != idOffset && r.prose.defines(number)
}

// Usual reports whether a field that says nothing can be expected to take this convention.
func (r *Reading) Usual(c *convention.Convention) bool {
	return slices.ContainsFunc(r.on.terms, func(t *term) bool { return t.spec.Usual && t.Convention == c })
}
