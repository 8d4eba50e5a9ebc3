package proxy

import (
	"context"
	"crypto/rand"
	"sync"
	"time"

	"github.com/mark3labs/mcp-go/mcp"

	"bulla/proxy/internal/wire"
)

// In the stateless era a server cannot send requests. It answers input_required, and the client
// retries with the input. This file joins that to the older way. However many rounds it takes,
// a call stays one call to the hooks.

// needsInput handles input_required from a stateless backend.
func (c *call) needsInput(a answer) {
	c.obtain(a.body, func(responses []byte) {
		c.round(c.params.With("inputResponses", responses).With("requestState", a.body.Get("requestState")), nil)
	})
}

// obtain gets the client's responses to the inputRequests of a result, and goes on with them.
func (c *call) obtain(result wire.Object, goOn func(responses []byte)) {
	requests := wire.ParseObject(result.Get("inputRequests"))
	c.relay.mu.Lock()
	c.id = 0
	c.rounds++
	q, rounds := c.q, c.rounds
	if c.done {
		c.relay.mu.Unlock()
		return
	}
	if q != nil && q.modern {
		// The client gets a state of the proxy's own, by which the retry is known for this call.
		c.park(result, &parking{resume: func(q *request) {
			responses := q.params.Get("inputResponses")
			for _, m := range requests {
				c.backend.noteRoots(wire.Text(wire.Get(m.Value, "method")), wire.Get(responses, string(m.Name)))
			}
			goOn(responses)
		}})
		c.relay.mu.Unlock()
		return
	}
	c.relay.mu.Unlock()
	switch {
	case rounds > maxRounds:
		c.abort(nil, wire.Failure(mcp.INTERNAL_ERROR, "%s still wants input after %d round trips, which is the limit", c.backend.Name, maxRounds))
	case len(requests) == 0:
		c.relay.after(time.Duration(rounds)*10*time.Millisecond, func() { goOn(nil) })
	default:
		c.gather(requests, goOn)
	}
}

// gather turns a stateless backend's input requests into real ones.
func (c *call) gather(requests wire.Object, retry func(responses []byte)) {
	var mu sync.Mutex
	var responses wire.Object
	for _, m := range requests {
		method, params := wire.Text(wire.Get(m.Value, "method")), wire.ParseObject(wire.Get(m.Value, "params"))
		if wire.Text(params.Get("mode")) == "url" && params.Get("elicitationId") == nil {
			params = params.WithText("elicitationId", rand.Text()) // The older era requires one.
		}
		c.backend.ask(&ask{link: c.link, call: c, method: method, params: params, reply: func(result, failure []byte) {
			if failure != nil {
				c.abort(nil, wire.Failure(mcp.INTERNAL_ERROR, "%s needs %.100s, which failed: %v", c.backend.Name, method, rpcError(failure)))
				return
			}
			mu.Lock()
			defer mu.Unlock()
			if responses = responses.With(string(m.Name), result); len(responses) == len(requests) {
				retry(responses.JSON())
			}
		}})
	}
}

// parking is a request that a stateless client is expected to retry.
type parking struct {
	first   *request
	call    *call  // nil if nothing was forwarded yet
	asks    []*ask // what it carries from a backend of the older era
	resume  func(retry *request)
	abandon func() // if set, it is called when the client does not come back
	expiry  *time.Timer
}

// park answers the call's request with input_required. The caller holds mu.
func (c *call) park(result wire.Object, p *parking) {
	if p.first, p.call = c.q, c; c.relay.park(result, p) {
		c.q = nil
	}
}

func (r *relay) park(result wire.Object, p *parking) bool {
	if !r.claim(p.first) {
		return false
	}
	state := rand.Text()
	r.parked[state] = p
	p.expiry = r.after(r.timing.parked, func() { r.expire(state) })
	if p.asks != nil {
		var requests wire.Object
		for _, a := range p.asks {
			a.parked = true
			requests = requests.With(a.key(), a.inputRequest())
		}
		result = result.With("inputRequests", requests.JSON())
	}
	result = result.WithText("resultType", "input_required").WithText("requestState", state)
	r.send(p.first, r.modernResult(p.first.method, result).JSON(), nil)
	r.wake()
	return true
}

// waiting returns the link's asks that the client has not been shown, split by whether it
// declared with this request that it can answer them. The caller holds mu.
func (l *link) waiting(q *request) (able, unable []*ask) {
	if l.backend.openAsks == 0 || l.relay.client.session {
		return nil, nil
	}
	for _, a := range l.relay.asks {
		if a.link != l || a.parked {
			continue
		}
		if wire.Get(q.meta.Get(mcp.MetaKeyClientCapabilities), needs[a.method]) != nil {
			able = append(able, a)
		} else {
			unable = append(unable, a)
		}
	}
	return able, unable
}

// offer parks a call to carry the link's asks to a stateless client. Nothing says which call
// they are for, so the newest carries them. With no call in flight they wait for the next.
func (l *link) offer() {
	l.relay.mu.Lock()
	var carrier *call
	for c := range l.backend.calls {
		if c.link == l && c.canCarry() && (carrier == nil || c.id > carrier.id) {
			carrier = c
		}
	}
	var able, unable []*ask
	if carrier != nil {
		able, unable = l.waiting(carrier.q)
	}
	if able != nil {
		carrier.park(nil, &parking{asks: able, resume: func(*request) { l.offer() }})
	}
	l.relay.mu.Unlock()
	for _, a := range unable {
		l.relay.answerAsk(a.key(), nil, unsupported(a.method))
	}
}

// canCarry reports whether the call can be parked while its backend goes on with it.
// The caller holds mu.
func (c *call) canCarry() bool {
	return c.id != 0 && !c.link.greeting().modern && c.q != nil && c.q.modern && c.q.canPark()
}

// prime parks a call before it is judged, if its backend asked something while idle. That is
// nearly always for roots, and the call's meaning depends on them.
func (r *relay) prime(q *request, l *link) bool {
	// Nothing tells when a backend has acted on the answer.
	const pause = 100 * time.Millisecond
	r.mu.Lock()
	defer r.mu.Unlock()
	able, _ := l.waiting(q)
	if able == nil || q.primed || len(l.backend.calls) > 0 {
		return false
	}
	return r.park(nil, &parking{first: q, asks: able, resume: func(q *request) {
		q.primed, q.params = true, q.params.Without("inputResponses", "requestState")
		r.work(q, func(ctx context.Context, q *request) (result, failure []byte) {
			if sleep(ctx, pause) {
				r.callTool(q, nil)
			}
			return nil, nil
		})
	}})
}

// resume handles the retry of a parked request.
func (r *relay) resume(q *request, state string) {
	r.mu.Lock()
	p := r.parked[state]
	if p == nil || !sameSubject(p.first, q) {
		r.mu.Unlock()
		r.reply(q, nil, wire.Failure(mcp.INVALID_PARAMS, "the requestState is unknown, expired or from another request: send the request afresh"))
		return
	}
	delete(r.parked, state)
	p.expiry.Stop()
	var kept *answer
	if c := p.call; c != nil {
		c.q, c.latest, q.call, kept = q, q, c, c.kept
	}
	r.mu.Unlock()
	responses := wire.ParseObject(q.params.Get("inputResponses"))
	for _, a := range p.asks {
		if response := responses.Get(a.key()); response != nil {
			r.answerAsk(a.key(), response, nil)
		} else {
			r.update(func() { a.parked = false })
		}
	}
	if kept == nil {
		p.resume(q)
		return
	}
	d := r.newDelivery()
	p.call.finish(*kept, &d)
	d.flush()
}

func sameSubject(a, b *request) bool {
	same := func(name string) bool { return wire.Text(a.params.Get(name)) == wire.Text(b.params.Get(name)) }
	return a.method == b.method && same("name") && same("uri")
}

func (r *relay) expire(state string) {
	r.mu.Lock()
	p := r.parked[state]
	delete(r.parked, state)
	r.mu.Unlock()
	if p == nil {
		return
	}
	for _, a := range p.asks {
		r.answerAsk(a.key(), nil, wire.Failure(codeTimeout, "the client did not come back with an answer"))
	}
	if p.abandon != nil {
		p.abandon()
	}
	if p.call != nil {
		p.call.abort(wire.Object{}.WithText("reason", "the client did not come back"), nil)
	}
}
