// Package session keeps the live state of a set of servers: their composition and its fee,
// the values that they have returned, and from those the verdict on a call.
package session

import "bulla/internal/judge/gate"

// Verdict is the answer to "should this call go ahead as it is?".
type Verdict = gate.Verdict

// The verdicts.
const (
	Safe   = gate.Safe
	Advise = gate.Advise
	Refuse = gate.Refuse
)

// Kind says what is the matter with a value.
type Kind = gate.Kind

// The kinds of finding.
const (
	Mismatch    = gate.Mismatch    // wrong, and one exact conversion mends it
	Unfixable   = gate.Unfixable   // wrong, with no exact conversion, and the server would not say so
	Probable    = gate.Probable    // probably wrong, on weaker evidence, and the server would not say so
	Invalid     = gate.Invalid     // it only breaks its schema, which servers are often wider than
	Undisclosed = gate.Undisclosed // it crosses servers, and one end's convention is unknown
)

// Judgement is the verdict on one call: its Verdict, its Findings, and the Arguments with every
// Mismatch mended, or nil if there is none. It shares no memory with the call's arguments.
type Judgement = gate.Judgement

// Finding is one argument that is, or may be, in the wrong convention.
type Finding = gate.Finding

// Source is the earlier result that a value was copied from.
type Source = gate.Source
