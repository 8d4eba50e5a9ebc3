package gate

import (
	"cmp"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"bulla/internal/judge/check"
	"bulla/internal/judge/claim"
	"bulla/internal/judge/pack"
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
	Unfixable   Kind = "unfixable"   // wrong, with no exact conversion, and the server would not say so
	Probable    Kind = "probable"    // probably wrong, on weaker evidence, and the server would not say so
	Mismatch    Kind = "mismatch"    // wrong, and one exact conversion mends it
	Invalid     Kind = "invalid"     // it only breaks its schema, which servers are often wider than
	Undisclosed Kind = "undisclosed" // it crosses servers, and one end's convention is unknown
	Unread      Kind = "unread"      // its key is not declared, so the server may ignore it
)

// gravity orders the kinds.
var gravity = []Kind{Unfixable, Probable, Mismatch, Invalid, Undisclosed, Unread, latent}

// Judgement is the verdict on one call. It shares no memory with the call's arguments.
type Judgement struct {
	// Verdict is Refuse if any finding is Unfixable or Probable, else Advise if any is a Mismatch,
	// else Refuse if there is any finding, else Safe.
	Verdict  Verdict
	Findings []Finding
	// Arguments has every Mismatch mended and all other bytes kept. It is nil if there is none.
	Arguments jsontext.Value
	// Otherwise also has every Probable value as it would be on the other reading. It is nil if there is none.
	Otherwise jsontext.Value
	// Latent are doubts that count for nothing unless the server rejects the call.
	Latent []Finding
	// Unread are the keys that the schema does not declare. They bear on the verdict only where it
	// forbids them, and are then among the Findings too.
	Unread []Finding
}

// Finding is one argument that is, or may be, in the wrong convention.
type Finding struct {
	Kind      Kind
	Check     string // the name of the check that proposed it
	Field     string // where it stands in the arguments, such as files[1].path
	Dimension string
	From, To  string         // the conventions held and wanted; empty where unknown
	Value     jsontext.Value // as it was sent; it may be a secret or a whole file
	Mended    jsontext.Value // for a Mismatch
	Otherwise jsontext.Value // for another kind: what it would be on the other reading, if that is known
	Renamed   string         // for a Mismatch in its key: the key that it gets
	Dropped   bool           // for a Mismatch that is mended by leaving it out
	Missing   bool           // it is a required key that is not there, and so has no Value
	Blamed    bool           // the server's error rejects it
	Reason    string         // one sentence for the agent; it may quote values
	Source    *Source        // nil if the value's own form was the proof

	Held, Wanted []claim.Evidence // how each end's convention is known
	Grade        string           // of the weaker end
	// Rules would settle an Undisclosed finding. Each has a placeholder for its convention.
	Rules []pack.Rule
	// Currency is that of such a finding's source, if it is known.
	Currency string
}

// Source is the earlier result that a value was copied from.
type Source struct {
	Server string `json:"server"`
	Tool   string `json:"tool"`
	Field  string `json:"field"`
	Call   uint64 `json:"call"` // counted from 1 over the results recorded
}

func newFinding(pr *check.Proposal, kind Kind) Finding {
	f := Finding{
		Kind: kind, Check: pr.Check, Field: strings.Clone(pr.Path()), Dimension: pr.Dimension, From: pr.Held.Name, To: pr.Wanted.Name,
		Blamed: pr.Blamed, Missing: pr.Missing != "", Held: pr.Held.Evidence, Wanted: pr.Wanted.Evidence, Rules: pr.Rules,
		Grade: min(pr.Held.Grade, pr.Wanted.Grade).String(),
	}
	f.Reason = cmp.Or(f.Field, "the call") + " " + pr.Reason
	if !f.Missing {
		f.Value = jsontext.Value(pr.Node.Raw())
	}
	switch {
	case pr.Widens:
		f.Reason += ", and mending it would reach outside the server's folders and the project"
	case kind == Mismatch && pr.Fix == "":
		f.Renamed, f.Dropped = pr.Rename, pr.Drop
	case kind == Mismatch:
		f.Mended = jsontext.Value(pr.Fix)
	case pr.Fix != "":
		f.Otherwise = jsontext.Value(pr.Fix)
	}
	if o := pr.Source; o != nil {
		f.Source = &Source{Server: o.Tool.Server.Name, Tool: o.Tool.Name, Field: o.Field(), Call: o.Call}
	}
	if kind == Undisclosed && pr.Rules != nil {
		f.Currency = strings.Clone(pr.Source.Reading.Currency)
	}
	return f
}

// Has reports whether any finding is of one of the kinds.
func Has(findings []Finding, kinds ...Kind) bool {
	return slices.ContainsFunc(findings, func(f Finding) bool { return slices.Contains(kinds, f.Kind) })
}

// GravestFirst orders findings so that a list cut short still shows what decided the verdict.
func GravestFirst(findings []Finding) []Finding {
	return slices.SortedStableFunc(slices.Values(findings), func(a, b Finding) int {
		return slices.Index(gravity, a.Kind) - slices.Index(gravity, b.Kind)
	})
}

// Then returns the judgement of a call that was mended by first, and then judged again as next.
func Then(first, next Judgement) Judgement {
	mends := slices.DeleteFunc(slices.Clone(first.Findings), func(f Finding) bool { return f.Kind != Mismatch })
	if next.Findings = append(mends, next.Findings...); next.Arguments == nil {
		next.Arguments = first.Arguments
	}
	return next.settled()
}

// Without returns the judgement less the findings that have been settled. None may be a Mismatch.
func Without(j Judgement, settled func(Finding) bool) Judgement {
	j.Findings = slices.DeleteFunc(slices.Clone(j.Findings), settled)
	return j.settled()
}

func (j Judgement) settled() Judgement {
	switch {
	case len(j.Findings) == 0:
		j.Verdict = Safe
	case Has(j.Findings, Mismatch) && !Has(j.Findings, Unfixable, Probable):
		j.Verdict = Advise
	default:
		j.Verdict = Refuse
	}
	return j
}
