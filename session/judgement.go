// Package session keeps the live state of a set of servers: their composition and its fee,
// the values that they have returned, and from those the verdict on a call.
package session

import "bulla/internal/judge/engine"

// The parts of a judgement.
type (
	Verdict   = engine.Verdict
	Kind      = engine.Kind
	Judgement = engine.Judgement
	Finding   = engine.Finding
	Source    = engine.Source
)

// The verdicts, and the kinds of finding.
const (
	Safe   = engine.Safe
	Advise = engine.Advise
	Refuse = engine.Refuse

	Mismatch    = engine.Mismatch
	Unfixable   = engine.Unfixable
	Undisclosed = engine.Undisclosed
)
