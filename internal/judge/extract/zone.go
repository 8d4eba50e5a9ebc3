package extract

import (
	"cmp"
	"slices"
	"time"

	"bulla/convention"
	"bulla/internal/judge/claim"
	"bulla/internal/judge/pack"
)

// Zone is where a field's times are, when they carry no offset. The zero value is not knowing.
type Zone struct {
	*time.Location
	Grade    claim.Grade
	Evidence []claim.Evidence

	Local   *time.Location // of such a time where the field demands an offset, which "UTC" does not settle
	Beside  bool           // it is given in a value of its own
	OnlyUTC bool           // the field's own words rule out any other offset

	users bool // it is only the user's, which anything else outranks
}

// Name returns the zone's, or "".
func (z Zone) Name() string {
	if z.Location == nil {
		return ""
	}
	return z.String()
}

func (p *place) zone(dates *pack.Dimension) Zone {
	zones := p.pack.Dimension(pack.Zones)
	if zones == nil {
		return Zone{}
	}
	users := zoneOf(p.usersZone(zones))
	users.users, users.Local = true, users.Location
	claims := slices.Concat(p.ruledFacet(zones), p.claims(dates, zones))
	z := zoneOf(claims)
	if z.Location == nil {
		return users
	}
	if z.Local = z.Location; z.Location == time.UTC && z.Grade < claim.Ruled {
		z.Local = users.Location
	}
	own := slices.Contains([]string{"description", "name"}, z.Evidence[0].Signal)
	offsets := p.description.Has(pack.AnyOffset) || slices.ContainsFunc(slices.Concat(p.shape.Examples, examples(p.description)), hasOffset)
	z.OnlyUTC = z.Location == time.UTC && own && !offsets
	return z
}

// zoneOf weighs the claims that name a zone, and not how zones are spelled.
func zoneOf(claims []claim.Claim) Zone {
	b := claim.Weigh(slices.DeleteFunc(claims, func(c claim.Claim) bool { return c.Convention != nil && location(c.Convention.Name()) == nil }))
	if len(b.Conventions) != 1 || b.Open {
		return Zone{}
	}
	return Zone{Location: location(b.Name()), Grade: b.Grade, Evidence: b.Evidence}
}

func location(name string) *time.Location {
	zone, _ := convention.Zone(name) // nil if it names none
	return zone
}

func hasOffset(example string) bool {
	t, err := time.Parse(time.RFC3339, example)
	_, offset := t.Zone()
	return err == nil && offset != 0
}

// beside returns the zone of a time that has one named in a value next to it. Where words give
// another, neither is trusted, unless they are the field's own.
func (z Zone) beside(key, name string) Zone {
	given := Zone{Location: location(name), Grade: claim.Proven, Beside: true, Evidence: []claim.Evidence{{Signal: "sibling", Detail: key + " gives the time zone"}}}
	given.Local = given.Location
	switch {
	case z.users, cmp.Or(z.Name(), given.Name()) == given.Name():
		return given
	case z.Grade >= claim.Declared:
		return z
	}
	return Zone{Beside: true}
}
