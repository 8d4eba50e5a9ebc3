package proxy

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"bulla/proxy/internal/wire"
)

// toolCall is a call that a stand-in has put to the hooks. It can span several of the client's
// requests: see standin_rounds.go.
type toolCall struct {
	*standIn
	steering
	first     *exchange
	rewritten bool        // its arguments are no longer the client's
	ended     atomic.Bool // AfterCall was called, or is not to be
	asking    sync.Mutex  // a stateless client takes one question at a time

	// Guarded by standIn.mu.
	forwarded bool
	deciding  context.Context // lasts while it waits for a decision
	stop      context.CancelFunc
	current   *exchange     // while it waits for one; nil if the client is away with a question
	back      chan struct{} // closed when the client is back
	response  []byte        // what the client came back with
	rootsKeys []string      // under which the server's input_required asks for roots
	expiry    *time.Timer   // while it is kept
}

// callTool handles tools/call. Once the tools are known, that takes no other goroutine.
func (s *standIn) callTool(e *exchange, batch *wire.Batch) {
	var malformed []byte
	if e.arguments, malformed = readArguments(e.params); malformed != nil || checkCall(e.params) != nil {
		s.forward(e, nil, batch) // The server's own error says what is wrong with it.
		return
	}
	if e.modern && s.resume(e, batch) {
		return
	}
	if !s.hold(e) {
		s.judge(e, batch)
	}
}

// hold reports whether a call has to wait for the tools to be read, and if so sees to it that
// it goes on then, after those that came before.
func (s *standIn) hold(e *exchange) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	before, reading := s.lastHeld, s.readTools()
	if before == nil && reading == nil {
		return false
	}
	done := make(chan struct{})
	s.lastHeld = done
	return s.spawn(func() {
		defer close(done)
		if before != nil {
			<-before
		}
		if reading != nil {
			<-reading
		}
		s.judge(e, nil)
		s.mu.Lock()
		defer s.mu.Unlock()
		if s.lastHeld == done {
			s.lastHeld = nil
		}
	})
}

// judge puts a call to the hooks, and does as they decide.
func (s *standIn) judge(e *exchange, batch *wire.Batch) {
	c := &toolCall{standIn: s, first: e}
	c.Call = Call{Server: s.Server.Name, Tool: wire.Text(e.params.Get("name")), Arguments: e.arguments.object, Quoted: e.arguments.quoted, CanAsk: e.canAsk}
	s.mu.Lock()
	over, unlisted := e.over || s.closing, s.catalog.byName != nil && s.catalog.byName[c.Tool] == nil
	if !unlisted {
		e.call, e.take = c, c.takeAnswer
	}
	s.mu.Unlock()
	if over {
		return
	}
	if unlisted { // There is nothing to judge it by, and the server has its own words for that.
		s.forward(e, nil, batch)
		return
	}
	if e.twins || e.arguments.twins {
		if failure := checkTwins(s.inputSchema(c.Tool), c.Arguments); failure != nil {
			s.answerInstead(e, nil, failure)
			return
		}
	}
	s.gate.wait()
	if decision := s.Hooks.BeforeCall(c.Call); decision.Later != nil {
		c.postpone(e, decision)
	} else {
		c.obey(e, decision, batch)
	}
}

func (c *toolCall) obey(e *exchange, decision Decision, batch *wire.Batch) {
	if decision.Result != nil {
		c.answerInstead(e, wire.OneLine(decision.Result), nil)
		return
	}
	params := e.params
	if e != c.first { // The client is back from a question, which the server knows nothing of.
		params = params.With("inputResponses", c.first.params.Get("inputResponses")).With("requestState", c.first.params.Get("requestState"))
	}
	params, c.rewritten = c.follow(decision, params), decision.Arguments != nil
	if e == c.first && !c.rewritten {
		params = nil
	}
	c.forward(e, params, batch)
}

// postpone waits for a decision on a goroutine of its own, and then does as it says.
func (c *toolCall) postpone(e *exchange, decision Decision) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if e.over {
		return
	}
	ctx, stop := context.WithCancel(c.ctx)
	c.deciding, c.stop, c.current = ctx, stop, e
	c.spawn(func() {
		defer stop()
		decision, decided := decideLater(ctx, decision, c)
		if e := c.present(ctx); decided && e != nil {
			c.obey(e, decision, nil)
		}
	})
}

// takeAnswer takes the server's answer to one of the call's requests.
func (c *toolCall) takeAnswer(e *exchange, r reply, d *delivery) {
	if c.continues(e, r) {
		c.pass(e, r, d)
		return
	}
	if c.reviewer != nil && c.wantsReview(r.answer) {
		c.mu.Lock()
		c.retried = c.retried || c.closing
		c.mu.Unlock()
		if retry := c.reviewed(c.reviewer, r.answer, e.params.Without("inputResponses", "requestState")); retry != nil {
			c.rewritten = true
			if c.forward(e, retry, nil) {
				return
			}
		}
	}
	c.finish(r.answer, d, func() { c.pass(e, c.disclose(r), d) })
}

// finish has the client sent the call's last answer, and the hooks told of it if they were not yet.
func (c *toolCall) finish(a answer, d *delivery, send func()) {
	first := c.ended.CompareAndSwap(false, true)
	if first && c.Answering != nil {
		c.Answering(c.Call, c.outcome(a))
	}
	if send(); first {
		d.record(c.Call, c.outcome(a))
	}
}

// disclose returns an answer with the note in it.
func (c *toolCall) disclose(r reply) reply {
	note := c.note
	switch {
	case !note.says() || r.lost && r.line != nil:
		return r
	case r.failure != nil:
		return r.with(nil, note.inFailure(r.failure))
	case !wire.IsObject(r.result):
		return r
	case !c.takesNote(c.Tool):
		note.JSON = nil
	}
	return r.with(note.inResult(r.body).JSON(), nil)
}

// abandon ends a call that the client has given up.
func (c *toolCall) abandon() {
	c.mu.Lock()
	forwarded, stop := c.forwarded, c.stop
	c.mu.Unlock()
	if stop != nil {
		stop()
	}
	if forwarded && c.ended.CompareAndSwap(false, true) {
		c.Hooks.AfterCall(c.Call, c.outcome(answer{}))
	}
}
