package proxy

import (
	"bytes"
	"context"

	"github.com/mark3labs/mcp-go/mcp"

	"bulla/proxy/internal/wire"
)

// This file keeps the contract of Hooks for one call, whichever relay carries it.

// steering is what the hooks have said of a tool call so far. Its zero value is for a request that
// is no tool call.
type steering struct {
	Call
	note    Note
	memo    any
	review  bool // the Reviewer is to see the answer, even if it is no failure
	retried bool
}

// follow takes a decision to forward the call, and returns its params as they are to be sent.
func (s *steering) follow(d Decision, params wire.Object) wire.Object {
	s.note, s.memo, s.review = d.Note, d.Memo, d.Review
	if d.Arguments == nil {
		return params
	}
	return s.rewrite(d.Arguments, params)
}

func (s *steering) rewrite(arguments []byte, params wire.Object) wire.Object {
	s.Arguments, s.Quoted = bytes.Clone(wire.OneLine(arguments)), false
	return params.With("arguments", s.Arguments)
}

// wantsReview reports whether a Reviewer is to see an answer.
func (s *steering) wantsReview(a answer) bool {
	return s.Tool != "" && (s.review || a.failure != nil || wire.IsTrue(a.body.Get("isError")))
}

// reviewed shows an answer to the reviewer. If the call is to be sent again, it returns the params.
func (s *steering) reviewed(by Reviewer, a answer, params wire.Object) (retry wire.Object) {
	review := by.Review(s.Call, s.outcome(a))
	if review.Note.says() {
		s.note = review.Note
	}
	if review.Memo != nil {
		s.memo = review.Memo
	}
	if review.Retry == nil || s.retried || a.lost {
		return nil
	}
	s.retried, s.review = true, true
	return s.rewrite(review.Retry, params)
}

func (s *steering) outcome(a answer) Outcome {
	return Outcome{Result: a.result, Error: a.failure, Memo: s.memo, Lost: a.lost, Note: s.note}
}

// decideLater waits for a decision that was put off, and reports whether it came before ctx ended.
// A Later that does not heed its context is left behind.
func decideLater(ctx context.Context, d Decision, user User) (Decision, bool) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	for d.Later != nil {
		decided := make(chan Decision, 1)
		go func(later func(context.Context, User) Decision) { decided <- later(ctx, user) }(d.Later)
		select {
		case d = <-decided:
		case <-ctx.Done():
			return Decision{}, false
		}
	}
	return d, ctx.Err() == nil
}

func (n Note) says() bool { return n.Text != "" || n.JSON != nil }

// inResult returns a CallToolResult with the note in it.
func (n Note) inResult(result wire.Object) wire.Object {
	if n.Text != "" {
		result = withText(result, n.Text)
	}
	if structured := result.Get("structuredContent"); n.JSON != nil && wire.IsObject(structured) {
		result = result.With("structuredContent", wire.ParseObject(structured).With(noteKey, wire.OneLine(n.JSON)).JSON())
	}
	return result
}

// inFailure returns a JSON-RPC error with the note in it.
func (n Note) inFailure(failure []byte) []byte {
	if !wire.IsObject(failure) { // Some servers send a bare string, which clients would drop.
		failure = wire.Failure(mcp.INTERNAL_ERROR, "%s", failure)
	}
	if n.Text == "" {
		return failure
	}
	o := wire.ParseObject(failure)
	return o.WithText("message", wire.Text(o.Get("message"))+"\n\n"+n.Text).JSON()
}
