package proxy

import (
	"context"
	"math"

	"bulla/proxy/internal/wire"
)

// postponed is a tool call whose decision has to wait. It is the User that the hooks may ask meanwhile.
type postponed struct {
	relay  *relay
	canAsk bool
	ctx    context.Context // ends when the call is cancelled or decided
	stop   context.CancelFunc

	q *request // guarded by relay.mu; nil while a stateless client is away with a question
}

// postpone waits for a decision on a goroutine of its own, and then does as it says.
func (c *call) postpone(q *request, decision Decision) {
	r := c.relay
	r.work(q, func(ctx context.Context, q *request) (result, failure []byte) {
		p := &postponed{relay: r, canAsk: c.tool.CanAsk, q: q}
		p.ctx, p.stop = context.WithCancel(ctx)
		defer p.stop()
		decision, decided := decideLater(p.ctx, decision, p)
		if q = p.request(p.ctx); !decided || q == nil {
			return nil, nil
		}
		if decision.Result == nil { // The backend may have been restarted since.
			c.link, failure = c.backend.await(p.ctx)
		}
		p.stop()
		if failure != nil {
			r.reply(q, nil, failure)
		} else {
			c.obey(q, decision, nil)
		}
		return nil, nil
	})
}

// request returns the client's request for the call, once it has one, or nil if ctx ends first.
func (p *postponed) request(ctx context.Context) (q *request) {
	p.relay.await(ctx, math.MaxInt64, func() bool {
		q = p.q
		return q != nil
	})
	return q
}

// Choose implements User.
func (p *postponed) Choose(ctx context.Context, text string, choices []string) (int, error) {
	if !p.canAsk || len(choices) == 0 {
		return 0, errCannotAsk
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(p.ctx, cancel)()
	asked, answered := question{text, choices}, make(answerChan, 1)
	a := &ask{method: questionMethod, params: asked.params(), reply: func(result, failure []byte) {
		answered <- answer{result: result, failure: failure}
	}}
	defer p.relay.dropAsks(func(other *ask) bool { return other == a })
	p.relay.await(ctx, math.MaxInt64, func() bool { return p.put(a) })
	select {
	case reply := <-answered:
		return asked.chosen(reply)
	case <-ctx.Done():
		return 0, ctx.Err()
	}
}

// put sends a question to the client, and reports whether it could yet. The caller holds mu.
func (p *postponed) put(a *ask) bool {
	r := p.relay
	if p.q == nil || p.ctx.Err() != nil {
		return false
	}
	if !p.q.modern {
		r.sendAsk(a)
		return true
	}
	const key = "bulla"
	requests := wire.Object{}.With(key, a.inputRequest())
	parked := r.park(wire.Object{}.With("inputRequests", requests.JSON()), &parking{first: p.q, abandon: p.stop, resume: func(q *request) {
		r.update(func() { p.q, q.stop = q, p.stop })
		a.reply(wire.Get(q.params.Get("inputResponses"), key), nil)
	}})
	if parked {
		p.q = nil
	}
	return parked
}
