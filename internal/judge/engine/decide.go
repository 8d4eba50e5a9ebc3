package engine

import (
	"bulla/internal/judge/gate"
)

// Mode says what is done about a wrong call.
type Mode uint8

// The modes.
const (
	Observe Mode = iota // forward it
	Advise              // hold it, and say what to send
	Auto                // mend it on proof, else hold it
)

// Action is what becomes of a call. The names are those of the log.
type Action string

// The actions.
const (
	Forwarded Action = "forwarded"
	Noted     Action = "noted"  // forwarded unchanged, with a note
	Mended    Action = "mended" // forwarded with the judgement's Arguments, and a note
	Held      Action = "held"
	Resent    Action = "resent"    // forwarded unchanged, as it had been held
	Retried   Action = "retried"   // sent again with the judgement's Arguments, after the server's error
	Explained Action = "explained" // a note was added to the server's error
)

// Decision is what to do with a call, and what to tell the agent.
type Decision struct {
	Action  Action
	Told    []gate.Finding // gravest first
	Receipt *Receipt       // nil unless the engine must hear how the call ends
}

// Receipt is handed to Ended.
type Receipt struct {
	told, doubts, breaches []key

	action Action
	said   []gate.Finding // what the agent is told, whatever the answer
	unread []gate.Finding // and what only if the call works
}

// Ending is how a forwarded call ended.
type Ending uint8

// The endings.
const (
	Worked Ending = iota
	Failed
	Cancelled
)

// Decide acts on the verdict on a call that is really being made.
func (e *Engine) Decide(call Call, j gate.Judgement) Decision {
	if j.Verdict == gate.Safe && j.Unread == nil || e.opts.Mode == Observe {
		return Decision{Action: Forwarded}
	}
	findings, same := gate.GravestFirst(j.Findings), callKey(call)
	switch {
	case j.Verdict != gate.Safe && e.holds.has(same):
		return Decision{Action: Resent, Receipt: &Receipt{action: Resent, doubts: seams(call, findings, gate.Probable)}}
	case gate.Has(findings, e.heldKinds(call)...):
		if !e.opts.Strict {
			e.holds.add(same)
		}
		return Decision{Action: Held, Told: findings}
	}
	d := Decision{Action: Forwarded, Receipt: &Receipt{breaches: seams(call, findings, gate.Invalid), unread: e.untold(call, j.Unread)}}
	for _, f := range findings {
		if e.isNews(call, f, d.Receipt) {
			d.Action, d.Told = Noted, append(d.Told, f)
		}
	}
	if j.Arguments != nil {
		d.Action = Mended
	}
	d.Receipt.action, d.Receipt.said = d.Action, d.Told
	return d
}

// heldKinds returns the findings for which a call is held. A doubt about one that changes nothing is only noted.
func (e *Engine) heldKinds(call Call) []gate.Kind {
	kinds := []gate.Kind{gate.Unfixable}
	if e.opts.Mode == Advise {
		kinds = append(kinds, gate.Mismatch)
	}
	if e.opts.Strict {
		return append(kinds, gate.Probable, gate.Invalid, gate.Undisclosed)
	}
	if tool := e.opts.Tool(call.Server, call.Tool); tool == nil || !tool.ReadOnly {
		kinds = append(kinds, gate.Probable)
	}
	return kinds
}

// isNews reports whether the agent is to hear of a finding on a call that is forwarded. It hears of
// an undisclosed seam once in a while, and of a broken schema only from the server.
func (e *Engine) isNews(call Call, f gate.Finding, r *Receipt) bool {
	switch f.Kind {
	case gate.Invalid:
		return false
	case gate.Undisclosed:
		seam := seamKey(call, f)
		if !e.notes.add(seam) {
			return false
		}
		r.told = append(r.told, seam)
	}
	return true
}

// Ended learns from how a call ended. A doubt that the agent overruled is settled if the call then
// worked, and a note on a cancelled call was never read.
func (e *Engine) Ended(r *Receipt, how Ending) {
	switch {
	case r == nil:
	case how == Worked:
		for _, doubt := range r.doubts {
			e.settled.add(doubt)
		}
		for _, breach := range r.breaches {
			e.taken.add(breach)
		}
	case how == Cancelled:
		for _, seam := range r.told {
			e.notes.remove(seam)
		}
	}
}

// unsettled leaves out the doubts that have been settled.
func (e *Engine) unsettled(call Call, j gate.Judgement) gate.Judgement {
	if !gate.Has(j.Findings, gate.Probable) {
		return j
	}
	return gate.Without(j, func(f gate.Finding) bool { return f.Kind == gate.Probable && e.settled.has(seamKey(call, f)) })
}

func seams(call Call, findings []gate.Finding, kind gate.Kind) (keys []key) {
	for _, f := range findings {
		if f.Kind == kind {
			keys = append(keys, seamKey(call, f))
		}
	}
	return keys
}
