package proxy

import (
	"github.com/mark3labs/mcp-go/mcp"

	"bulla/proxy/internal/wire"
)

// exchange is a client's request to a server that has a stand-in, until it is answered.
type exchange struct {
	request
	line []byte    // as the client wrote it
	call *toolCall // if it is one that the hooks follow
	// take is given the server's answer, and passes it on.
	take func(*exchange, reply, *delivery)

	// Guarded by standIn.mu.
	sentAs   []byte      // its id at the server; nil while it is not there
	over     bool        // it was answered or cancelled
	sentWith wire.Object // the params that it was last forwarded with
	unsent   bool        // it met an expired session, and waits for the next
	resent   bool        // it has done so before
}

// reply is a server's answer.
type reply struct {
	answer
	line []byte // as the server wrote it; nil if the client cannot have it so
}

// with returns the reply with another result or failure.
func (r reply) with(result, failure []byte) reply {
	changed := reply{answer: answer{result: result, failure: failure}}
	switch {
	case r.line == nil:
	case failure != nil:
		changed.line = wire.ParseObject(r.line).With("error", failure).JSON()
	default:
		changed.line = wire.ParseObject(r.line).With("result", result).JSON()
	}
	return changed
}

// forward sends a request to the server: with these params, or if they are nil as it was written.
// It keeps the client's id, unless the server has that in use or has answered it.
func (s *standIn) forward(e *exchange, params wire.Object, batch *wire.Batch) (sent bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if e.over {
		return false
	}
	e.sentWith = params
	var changed wire.Object
	if params != nil {
		changed = wire.ParseObject(e.line).With("params", params.JSON())
	}
	key := e.key
	if s.sent[key] == nil && e.sentAs == nil {
		e.sentAs = e.id
	} else {
		if changed == nil {
			changed = wire.ParseObject(e.line)
		}
		e.sentAs = s.newID()
		key, changed = wire.Key(e.sentAs), changed.With("id", e.sentAs)
	}
	line := e.line
	if changed != nil {
		line = changed.JSON()
	}
	if s.sent[key] = e; e.call != nil {
		e.call.forwarded = true
	}
	batch.Send(s.toServer.Load(), wire.Whole(line))
	return true
}

// claim takes the sole right to end an exchange, if it is still to be had. The caller holds mu.
func (s *standIn) claim(e *exchange) bool {
	if e.over {
		return false
	}
	if e.over = true; s.open[e.key] == e {
		delete(s.open, e.key)
	}
	if s.session.hungUp {
		signal(s.answered)
	}
	return true
}

// pass gives the client the answer to its request, unless that was cancelled.
func (s *standIn) pass(e *exchange, r reply, d *delivery) {
	s.mu.Lock()
	live := s.claim(e)
	s.mu.Unlock()
	switch {
	case !live:
	case r.line == nil:
		d.answer(&e.request, r.result, r.failure)
	default:
		d.send(&e.request, wire.Whole(r.line))
	}
}

// answerInstead answers a request in the server's place.
func (s *standIn) answerInstead(e *exchange, result, failure []byte) {
	if o := wire.ParseObject(result); e.modern && o != nil && o.Get("resultType") == nil {
		result = o.WithText("resultType", "complete").JSON()
	}
	d := s.newDelivery()
	s.pass(e, reply{answer: answer{result: result, failure: failure}}, &d)
	d.flush()
}

// cancel handles the client's notifications/cancelled. The server hears of it under its own id for
// the request, and only if it has that.
func (s *standIn) cancel(params wire.Object, line []byte, batch *wire.Batch) {
	s.mu.Lock()
	e := s.open[wire.Key(params.Get("requestId"))]
	if e == nil || e.method == "initialize" {
		s.mu.Unlock()
		batch.Send(s.toServer.Load(), wire.Whole(line))
		return
	}
	s.claim(e)
	sentAs := e.sentAs
	withServer := s.sent[wire.Key(sentAs)] == e
	if withServer {
		delete(s.sent, wire.Key(sentAs))
	}
	// A call whose answer is being taken is ended by that.
	abandoned := e.call != nil && (withServer || !e.call.forwarded)
	s.greeted(e)
	s.mu.Unlock()
	if withServer {
		batch.Send(s.toServer.Load(), wire.Request(nil, "notifications/cancelled", params.With("requestId", sentAs).JSON()))
	}
	if e.group != nil {
		e.group.add(nil)
	}
	if abandoned {
		e.call.abandon()
	}
}

// loseSent fails the requests that the server has. None is sent again if it may have had its
// effect. Later ones go to next, if that is set.
func (s *standIn) loseSent(cause error, next *wire.Writer) {
	s.mu.Lock()
	var lost, unsent []*exchange
	for _, e := range s.sent {
		if e.unsent && next != nil {
			unsent, e.unsent, e.resent = append(unsent, e), false, true
		} else {
			lost = append(lost, e)
		}
	}
	if clear(s.sent); next != nil {
		s.toServer.Swap(next).Close()
	}
	s.mu.Unlock()
	for _, e := range unsent {
		s.forward(e, e.sentWith, nil)
	}
	failure := wire.Failure(mcp.INTERNAL_ERROR, "%s did not answer, and the request was not sent again: %v", s.Server.Name, cause)
	d := s.newDelivery()
	for _, e := range lost {
		e.take(e, reply{answer: answer{failure: failure, lost: true}}, &d)
	}
	d.flush()
}
