package proxy

import "cmp"

// A call is sent again for two reasons only: it never reached the backend, or a Reviewer asks for it.
// To the client and to the hooks it stays one call.

// again returns a call to take the place of one that has ended.
func (c *call) again(l *link) *call {
	again := l.newCall(c.params)
	again.tool, again.aliased = c.tool, c.aliased
	again.asTask.Store(c.asTask.Load())
	return again
}

// resend sends a call that never ran once more, when the backend is back.
func (c *call) resend(q *request) {
	l, failure := c.backend.await(c.relay.ctx)
	again := c.again(cmp.Or(l, c.link))
	if again.resent = true; failure == nil {
		again.forward(q, nil)
	} else {
		again.q = q
		again.finishNow(answer{failure: failure, lost: true})
	}
}

// review shows the reviewer the answer that ended the call, and reports whether another call has
// taken its place. A request that was cancelled meanwhile is not sent again.
func (c *call) review(q *request, a answer) (retried bool) {
	again := c.again(c.link)
	again.params = again.tool.reviewed(c.relay.reviewer, a, c.params)
	c.tool.note, c.tool.memo = again.tool.note, again.tool.memo
	c.relay.mu.Lock()
	retried = again.params != nil && c.relay.live(q)
	c.relay.mu.Unlock()
	if retried {
		again.forward(q, nil)
	}
	return retried
}
