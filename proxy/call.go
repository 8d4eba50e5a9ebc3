package proxy

import (
	"errors"
	"sync/atomic"
	"time"

	"github.com/mark3labs/mcp-go/mcp"

	"bulla/proxy/internal/wire"
)

const codeTimeout = -32001 // as the official SDKs have it

// call is a client's request that a backend is to answer. Across the eras it can span several
// requests on either side: see rounds.go.
type call struct {
	relay   *relay
	backend *backend
	link    *link
	method  string
	params  wire.Object // in the backend's names, but in the client's era
	tool    steering
	aliased bool        // the client named the resource by its alias
	resent  bool        // it takes the place of a call that never reached the backend
	asTask  atomic.Bool // the backend may make a task of it

	// Guarded by relay.mu.
	q      *request // nil while it is parked
	latest *request // the last that it had
	task   *task    // if it has become one
	id     int64    // of the request in flight to the backend, or 0
	token  []byte   // the progress token that the backend has
	rounds int
	kept   *answer // what the backend answered while it was parked
	timer  *time.Timer
	done   bool
}

func (l *link) newCall(params wire.Object) *call {
	return &call{relay: l.relay, backend: l.backend, link: l, params: params}
}

// forward sends a client's request on.
func (c *call) forward(q *request, batch *wire.Batch) {
	c.method = q.method
	c.relay.mu.Lock()
	live, crowded := c.relay.live(q), len(c.backend.calls) >= maxInFlight
	c.q, c.latest, q.call, c.backend.calls[c] = q, q, c, struct{}{}
	if c.backend.Timeout > 0 {
		c.timer = c.relay.after(c.backend.Timeout, func() {
			c.abort(wire.Object{}.WithText("reason", "timeout"),
				wire.Failure(codeTimeout, "%s did not answer within its configured timeout of %v", c.backend.Name, c.backend.Timeout))
		})
	}
	c.relay.mu.Unlock()
	switch {
	case !live:
		c.abort(nil, nil)
	case crowded:
		c.abort(nil, wire.Failure(mcp.INTERNAL_ERROR, "%s already has %d calls in flight, which is the limit", c.backend.Name, maxInFlight))
	default:
		c.round(c.params, batch)
	}
}

// round sends the call to the backend, for the first time or with the input that it wanted.
func (c *call) round(params wire.Object, batch *wire.Batch) { c.send(c.method, params, c, batch) }

// send makes the call's next request.
func (c *call) send(method string, params wire.Object, w waiter, batch *wire.Batch) {
	id := c.link.lastID.Add(1)
	c.relay.mu.Lock()
	if c.done {
		c.relay.mu.Unlock()
		return
	}
	if c.id = id; c.task == nil {
		c.token = c.latest.meta.Get("progressToken")
	}
	params = c.link.translate(c.latest, params)
	spent, first := c.link.spent, c.rounds == 0 && c.task == nil
	c.relay.mu.Unlock()
	if c.asTask.Load() && c.link.greeting().modern {
		params = withTasks(params)
	}
	err := errClosed
	if !spent {
		err = c.link.request(id, method, params.JSON(), w, batch)
	}
	if err != nil {
		c.finishNow(answer{lost: true, unsent: first && errors.Is(err, errClosed),
			failure: wire.Failure(mcp.INTERNAL_ERROR, "the request was not sent to %s: %v", c.backend.Name, err)})
		return
	}
	if batch == nil { // Off the client's reader, a cancellation may have overtaken the request.
		c.relay.mu.Lock()
		cancelled := c.done
		c.relay.mu.Unlock()
		if cancelled {
			c.link.withdraw(id, nil)
		}
	}
}

// answered takes the backend's answer to a round.
func (c *call) answered(a answer, d *delivery) {
	switch modern := c.link.greeting().modern; {
	case a.failure != nil && modern && wantsTask(a.failure) && !c.asTask.Swap(true):
		c.round(c.params, nil)
	case a.failure != nil && c.needsVisits(a):
	case c.asTask.Load() && c.becomesTask(a):
	case modern && wire.Text(a.body.Get("resultType")) == "input_required":
		c.needsInput(a.clone())
	default:
		if failure := c.link.checkComplete(a.body); failure != nil {
			a = answer{failure: failure, lost: true}
		}
		c.finish(a, d)
	}
}

// finishNow is finish for those who have no delivery under way.
func (c *call) finishNow(a answer) {
	d := c.relay.newDelivery()
	c.finish(a, &d)
	d.flush()
}

// finish ends the call with an answer. If the call is parked, the answer waits for the retry.
func (c *call) finish(a answer, d *delivery) {
	c.relay.mu.Lock()
	q := c.q
	if c.id = 0; q == nil && !c.done && c.kept == nil {
		kept := a.clone()
		c.kept = &kept
	}
	if q == nil || !c.end() {
		c.relay.mu.Unlock()
		return
	}
	if a.unsent && !c.resent {
		c.link.spent = true
		c.relay.mu.Unlock()
		c.relay.spawn(func() { c.resend(q) })
		return
	}
	if c.relay.reviewer != nil && c.tool.wantsReview(a) {
		c.relay.mu.Unlock()
		if c.review(q, a) {
			return
		}
		c.relay.mu.Lock()
	}
	live := c.relay.claim(q)
	c.relay.answering++
	c.relay.mu.Unlock()
	if live {
		result, failure := c.present(q, a)
		d.answer(q, result, failure)
	}
	c.relay.answerSent()
	if c.tool.Tool != "" {
		d.record(c.tool.Call, c.tool.outcome(a))
	}
}

// end marks the call as over, and reports whether it was not yet. The caller holds mu.
func (c *call) end() bool {
	if c.done {
		return false
	}
	c.done = true
	delete(c.backend.calls, c)
	if c.timer != nil {
		c.timer.Stop()
	}
	if c.backend.keepInformed(); c.backend.gone {
		c.relay.wake()
	}
	return true
}

// abort gives up on the backend, and tells it why. With a failure, the client is told that;
// without one, the client has itself given up.
func (c *call) abort(why wire.Object, failure []byte) {
	c.relay.mu.Lock()
	id, task := c.id, c.task
	ended := failure == nil && c.end()
	c.relay.mu.Unlock()
	if c.link.withdraw(id, why); task != nil {
		task.cancel()
	}
	d := c.relay.newDelivery()
	if failure != nil {
		c.finish(answer{failure: failure, lost: true}, &d)
	} else if ended && c.tool.Tool != "" {
		d.record(c.tool.Call, c.tool.outcome(answer{}))
	}
	d.flush()
	if c.link.greeting().modern {
		c.relay.dropAsks(func(a *ask) bool { return a.call == c })
	}
}

// progress passes on a backend's progress, if it is on a call that this backend is serving.
func (l *link) progress(m *wire.Message) {
	key := wire.Key(m.Body.Get("progressToken"))
	l.relay.mu.Lock()
	defer l.relay.mu.Unlock()
	for c := range l.backend.calls {
		if c.q == nil || c.token == nil || wire.Key(c.token) != key {
			continue
		}
		// A retry can carry another token than the one the backend was given.
		if token := c.q.meta.Get("progressToken"); token != nil {
			l.relay.out.Queue(wire.Request(nil, m.Method, m.Body.With("progressToken", token).JSON()))
		}
		return
	}
}
