package engine

import (
	"github.com/go-json-experiment/json/jsontext"

	"bulla/manifests"
)

// Verdict is the answer to "should this call go ahead as it is?".
type Verdict string

// The verdicts.
const (
	Safe   Verdict = "safe"
	Advise Verdict = "advise"
	Refuse Verdict = "refuse"
)

// Kind says what is the matter with a value.
type Kind string

// The kinds of finding.
const (
	Mismatch    Kind = "mismatch"    // wrong, and one exact conversion mends it
	Unfixable   Kind = "unfixable"   // wrong, with no exact conversion
	Undisclosed Kind = "undisclosed" // it crosses servers, and one end's convention is unknown
)

// Judgement is the verdict on one call. It shares no memory with the call's arguments.
type Judgement struct {
	// Verdict is Refuse if any finding is Unfixable, else Advise if any is a Mismatch,
	// else Refuse if any is Undisclosed, else Safe.
	Verdict  Verdict
	Findings []Finding
	// Arguments has every Mismatch mended and all other bytes kept. It is nil if there is none.
	Arguments jsontext.Value
}

// Finding is one argument that is, or may be, in the wrong convention.
type Finding struct {
	Kind      Kind
	Field     string // where it stands in the arguments, such as files[1].path
	Dimension string
	From, To  string         // the conventions held and wanted; empty where unknown
	Value     jsontext.Value // as it was sent; it may be a secret or a whole file
	Mended    jsontext.Value // for a Mismatch
	Reason    string         // one sentence for the agent; it may quote values
	Source    *Source        // nil if the value's own form was the proof

	Held, Wanted []manifests.Evidence // how each end's convention is known
	// Rules would settle an Undisclosed finding. Each has a placeholder for its convention.
	Rules []manifests.Rule
}

// Source is the earlier result that a value was copied from.
type Source struct {
	Server string `json:"server"`
	Tool   string `json:"tool"`
	Field  string `json:"field"`
	Call   uint64 `json:"call"` // counted from 1 over the results recorded
}
