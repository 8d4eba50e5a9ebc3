// Package claim weighs what is said of one field into a belief about its convention. It does no I/O.
package claim

import "bulla/convention"

// Grade is how far a claim can be trusted.
type Grade uint8

// The grades, weakest first.
const (
	None       Grade = iota
	Hinted           // a mention that matches no pattern, or an example
	Contextual       // the prose of the tool or the server
	Declared         // the field's name, or its own description in a named pattern
	Proven           // the schema, a unit beside it, the value's own form, two read-backs that agree
	Ruled            // the operator's rule, or a profile
)

func (g Grade) String() string {
	return [...]string{"none", "hinted", "contextual", "declared", "proven", "ruled"}[g]
}

// Stance is what a claim says of its convention.
type Stance uint8

// The stances.
const (
	Is     Stance = iota
	IsNot         // "not in cents"
	Also          // it takes this convention too or, if none is named, others that are not known
	Varies        // something that may bear on it could not be accounted for
)

// Claim is one thing that one extractor has found.
type Claim struct {
	Stance     Stance
	Convention *convention.Convention
	Grade      Grade
	Evidence
	// Admits, if set, reports whether the claim also holds of a field in another convention,
	// as "ISO 8601" does of one in YYYY-MM-DD.
	Admits func(*convention.Convention) bool
}

// Evidence is one reason for a reading.
type Evidence struct {
	// Signal is rule, profile, read-back, sibling, schema, description, name, example, tool, server, error or value.
	Signal string `json:"signal"`
	Detail string `json:"detail"`
}

// names reports whether the claim is of this convention. Coined ones are equal only by name.
func (c Claim) names(other *convention.Convention) bool {
	return c.Convention != nil && c.Convention.Name() == other.Name()
}

// holdsOf reports whether the claim is true of a field in this convention.
func (c Claim) holdsOf(other *convention.Convention) bool {
	return c.names(other) || c.Admits != nil && c.Admits(other)
}
