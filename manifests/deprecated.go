package manifests

import (
	"cmp"
	"math/big"
	"slices"
	"strings"
	"time"

	"bulla/convention"
	"bulla/internal/judge/claim"
	"bulla/internal/judge/extract"
	"bulla/internal/judge/pack"
	"bulla/internal/parse/jsontree"
	"bulla/internal/parse/schema"
)

// Reading is a view of what the judge knows of how a field's values are written.
//
// Deprecated: Field has what a definition states, and session.Finding the evidence on a value.
type Reading struct {
	Dimension   *convention.Dimension    // nil if it is on none
	Conventions []*convention.Convention // alternatives; none if it is undisclosed
	Tier        Tier
	Certainty   Certainty
	Evidence    []Evidence

	Ignored, Open, Opaque, Binary, Rooted, Slashed, Unrooted, Qualified, Terse bool
	CurrencyBeside, ZoneBeside, Local, OnlyUTC, Midnight, Padded               bool
	AnyCase, Measurable                                                        bool

	Most               *big.Rat
	Currency, Folder   string
	Zone, LocalZone    *time.Location
	Places, LineEnding *convention.Convention
	Separator          byte
	Choices            []string

	of *extract.Reading
}

// Certainty is how a field's conventions came to be known.
//
// Deprecated: session.Finding has a Grade.
type Certainty uint8

// The degrees of certainty.
//
// Deprecated: see Certainty.
const (
	Stated Certainty = iota
	Implied
	Loose
	Guessed
)

func view(r *extract.Reading) *Reading {
	if r == nil {
		return nil
	}
	f := describe(new(Field), r)
	only := func(b claim.Belief) *convention.Convention { return cmp.Or(b.Conventions...) }
	v := &Reading{
		Conventions: r.Conventions, Tier: f.Tier, Evidence: f.Evidence, Ignored: r.Ignored, Open: r.Open, Measurable: r.Measurable(),
		Opaque: r.Has(pack.Opaque), Binary: r.Has(pack.Binary), Slashed: r.Says(pack.Slashed), Unrooted: r.Has(pack.Unrooted),
		Local: r.Has(pack.Local), Midnight: r.Has(pack.Midnight), AnyCase: r.Has(pack.AnyCase),
		Most: r.Most, Currency: r.Currency, CurrencyBeside: r.CurrencyBeside, Folder: r.Folder, Separator: r.Separator, Choices: r.Choices,
		Zone: r.Zone.Location, LocalZone: r.Zone.Local, ZoneBeside: r.Zone.Beside, OnlyUTC: r.Zone.OnlyUTC,
		Places: only(r.Places), Padded: r.Padded, LineEnding: only(r.LineEnding), of: r,
		Certainty: map[claim.Grade]Certainty{claim.Contextual: Implied, claim.Hinted: Loose}[r.Grade],
	}
	if r.RestsOn("example") {
		v.Certainty = Guessed
	}
	if r.On != nil {
		v.Dimension, v.Terse = r.On.Dimension, r.Silent()
	}
	return v
}

// placed reports whether the view is of a field on some dimension.
func (r *Reading) placed() bool { return r.of != nil && r.of.On != nil }

func (r *Reading) likeness(other *Reading) extract.Likeness {
	if !r.placed() || !other.placed() {
		return extract.Compatible
	}
	return r.of.Likeness(other.of)
}

// Convention names the alternatives, joined by "|".
func (r *Reading) Convention() string { return claim.Belief{Conventions: r.Conventions}.Name() }

// Field returns the field that a value read as r stands in.
func (r *Reading) Field(n jsontree.Node, result bool) *Field {
	return describe(&Field{Path: cmp.Or(n.Member().Field(), "*"), Result: result}, r.of)
}

// Measure says what the field measures, where its dimension has several such things.
func (r *Reading) Measure() string {
	if !r.placed() {
		return ""
	}
	return r.of.Measure()
}

// Akin reports whether the names of two fields leave it likely that they hold the same thing.
func (r *Reading) Akin(other *Reading) bool { return r.likeness(other) >= extract.Compatible }

// Alike reports whether two fields are named or described in the same words.
func (r *Reading) Alike(other *Reading) bool { return r.likeness(other) == extract.Alike }

// Namesake reports whether two fields are alike, and have the same path.
func (r *Reading) Namesake(other *Reading) bool {
	return r.Alike(other) && r.of.Path() == other.of.Path()
}

// Narrower reports whether the field names a thing that the other does not.
func (r *Reading) Narrower(other *Reading) bool { return r.likeness(other) == extract.Unlike }

// Bare reports whether the field has no description to speak of.
func (r *Reading) Bare() bool { return r.of == nil || r.of.Bare() }

// Ruled reports whether a rule or a profile gave the conventions.
func (r *Reading) Ruled() bool { return r.of != nil && r.of.Grade == claim.Ruled }

// Offers reports whether the field's own words give this value.
func (r *Reading) Offers(text string) bool { return r.of != nil && r.of.Offers(text) }

// Customary reports whether people often choose this number for such a field.
func (r *Reading) Customary(number string) bool {
	return r.placed() && slices.Contains(r.of.On.Spec.Customary, number)
}

// Sentinel reports whether a number is a signal, such as -1 for "no limit", and not a quantity.
func (r *Reading) Sentinel(number string) bool { return r.placed() && r.of.Sentinel(number) }

// SizeMisleads reports whether a number's size says nothing of its unit in this field.
func (r *Reading) SizeMisleads(number string) bool { return r.placed() && r.of.SizeMisleads(number) }

// Sketchy reports whether a time's layout leaves open whether it may have an offset.
func (r *Reading) Sketchy() bool { return r.Zone == nil && strings.Contains(r.Convention(), "DDTHH") }

// Usual reports whether a field that says nothing can be expected to take this convention.
func (r *Reading) Usual(c *convention.Convention) bool { return r.placed() && r.of.On.Usual(c) }

// Basis says why a value in a result is read on some dimension.
//
// Deprecated: it served only package session.
type Basis uint8

// The bases, best first.
//
// Deprecated: see Basis.
const (
	Natural = Basis(extract.Natural)
	Blank   = Basis(extract.Blank)
	Foreign = Basis(extract.Foreign)
)

// Input returns the shape of the tool's arguments.
//
// Deprecated: it served only package session.
func (t *Tool) Input() *schema.Shape { return t.reader.Input() }

// ReadArgument returns the reading of one value among a call's arguments, given its shape.
//
// Deprecated: it served only package session.
func (t *Tool) ReadArgument(n jsontree.Node, shape *schema.Shape) *Reading {
	return view(t.reader.ReadArgument(n, shape))
}

// ReadResult reads one value in a result on the dimension of want. It returns nil if a rule says otherwise.
//
// Deprecated: it served only package session.
func (t *Tool) ReadResult(n jsontree.Node, want *Reading) (*Reading, Basis) {
	r, basis := t.reader.ReadResultOn(n, want.of.On)
	return view(r), Basis(basis)
}

// WithUnit returns the reading of a value that carries its unit, or nil if the unit is none of its dimension.
//
// Deprecated: it served only package session.
func (t *Tool) WithUnit(r *Reading, unit string) *Reading { return view(r.of.WithUnit(unit)) }

// Member returns the members of an enum that mean the same as text.
//
// Deprecated: it served only package session.
func (p *Pack) Member(text string, members []string) []string {
	return p.vocabulary.Member(text, members)
}

// Key is the set of parts that a key can play in a call or a result.
//
// Deprecated: it served only package session.
type Key uint8

// The parts.
//
// Deprecated: see Key.
const (
	CommonKey Key = 1 << iota
	LabelKey
	TitleKey
	FolderKey
	OwnerKey
	RepoKey
	ProjectKey
	CountKey
)

var keyCues = map[pack.Cue]Key{
	pack.CommonKey: CommonKey, pack.UnitKey: CommonKey, pack.CurrencyKey: CommonKey, pack.ZoneKey: CommonKey,
	pack.LabelKey: LabelKey, pack.TitleKey: TitleKey, pack.FolderKey: FolderKey, pack.OwnerKey: OwnerKey,
	pack.RepoKey: RepoKey, pack.ProjectKey: ProjectKey, pack.CountKey: CountKey,
}

// Plays reports whether a key can play one of the parts.
//
// Deprecated: it served only package session.
func (p *Pack) Plays(key string, parts Key) bool {
	for cue, part := range keyCues {
		if part&parts != 0 && p.vocabulary.Plays(key, cue) {
			return true
		}
	}
	return false
}
