package engine

import (
	"context"
	"slices"

	"bulla/internal/judge/check"
	"bulla/internal/judge/gate"
	"bulla/internal/parse/jsontree"
	"bulla/internal/parse/rejection"
	"bulla/internal/parse/results"
)

// loop is how often one call fails in a row before the agent is told so.
const loop = 3

// Failure is the error with which a call ended.
type Failure struct {
	Text   string
	Lost   bool // it is not the server's own, so the call may or may not have run
	Remote bool // the server is on another machine
}

// Review is what becomes of a failed call. The zero Review leaves its error as it is.
type Review struct {
	Action Action // Retried or Explained
	// Judgement has the mends and the arguments of a retry, or the findings that the error lacks.
	gate.Judgement
	Earlier []gate.Finding // what the agent was to be told anyway
	Repeats int            // how often this very call has failed in a row, once that is a loop
	Receipt *Receipt       // of a retry
}

// Failed reviews a call that its server answered with an error. The call has the arguments as the
// server got them, and r may be nil.
func (e *Engine) Failed(ctx context.Context, call Call, r *Receipt, failure Failure) (review Review) {
	if r == nil {
		r = new(Receipt)
	}
	if e.opts.Mode == Observe || r.action == Retried {
		return review
	}
	j, pointed := e.rejudge(ctx, call, failure)
	review.Earlier = r.said
	// A call that was sent again after a hold is meant as it is.
	if e.opts.Mode == Auto && r.action != Resent && gate.Retries(j) {
		review.Action, review.Judgement = Retried, gate.Without(j, func(f gate.Finding) bool { return f.Kind != gate.Mismatch })
		review.Receipt = &Receipt{action: Retried, told: r.told}
		return review
	}
	review.Verdict, review.Findings = j.Verdict, doubts(j)
	if r.action != Resent {
		review.Findings = append(e.breaches(call, j, pointed), review.Findings...)
	}
	if count := e.countFailure(call); count >= loop {
		review.Repeats = count
	}
	if review.Findings != nil || review.Repeats > 0 {
		review.Action = Explained
	}
	return review
}

// rejudge judges a call in the light of its error, and reports whether that names any of the call's
// arguments. It finds nothing where they cannot be the cause.
func (e *Engine) rejudge(ctx context.Context, call Call, failure Failure) (j gate.Judgement, pointed bool) {
	arguments, err := (&jsontree.Tree{Limit: maxArguments}).Parse(call.Arguments)
	if err != nil || failure.Lost {
		return j, false
	}
	read := rejection.Read(failure.Text, arguments)
	if !read.Trouble {
		j, _ = e.judgeOn(ctx, call, check.Occasion{Thorough: true, Rejection: read, Remote: failure.Remote}) // the error then stands alone
	}
	return j, read.Pointed
}

// breaches returns the faults that the error leaves out, or gives no fix for. Servers are often wider
// than their schemas, so it trusts an error that points elsewhere, and a breach that has worked before.
func (e *Engine) breaches(call Call, j gate.Judgement, pointed bool) (told []gate.Finding) {
	// Many servers name only the first key that they miss, and none the key that was sent in its place.
	missed := slices.ContainsFunc(j.Findings, func(f gate.Finding) bool { return f.Missing && f.Blamed })
	for _, f := range j.Findings {
		unsaid := !f.Blamed && (!pointed || missed) && !e.taken.has(seamKey(call, f))
		if f.Kind == gate.Mismatch || f.Kind == gate.Invalid && (unsaid || f.Blamed && f.Otherwise != nil) {
			told = append(told, f)
		}
	}
	if missed || slices.ContainsFunc(told, func(f gate.Finding) bool { return f.Missing }) {
		told = append(told, slices.DeleteFunc(j.Unread, func(f gate.Finding) bool { return f.Kind != gate.Unread || f.Blamed })...)
	}
	return told
}

// doubts returns the other readings that the error makes worth showing.
func doubts(j gate.Judgement) (told []gate.Finding) {
	for _, f := range slices.Concat(j.Findings, j.Latent) {
		if f.Kind != gate.Invalid && f.Otherwise != nil && (f.Blamed || f.Check == check.NearMiss) {
			f.Kind = gate.Probable
			told = append(told, f)
		}
	}
	return told
}

// streak is one call that has failed so many times, with no other answer between.
type streak struct {
	call  key
	count int
}

func (e *Engine) countFailure(call Call) int {
	next := &streak{callKey(call), 1}
	if last := e.streak.Load(); last != nil && last.call == next.call {
		next.count += last.count
	}
	e.streak.Store(next)
	return next.count
}

// endStreak reads a result only if the call before it failed.
func (e *Engine) endStreak(result []byte) {
	if e.streak.Load() != nil && !results.Failed(result) {
		e.streak.Store(nil)
	}
}
