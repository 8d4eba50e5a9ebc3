package proxy

import (
	"context"
	"slices"

	"github.com/mark3labs/mcp-go/mcp"

	"bulla/proxy/internal/wire"
)

// request is a request from the client.
type request struct {
	id     []byte
	key    string
	method string
	params wire.Object
	meta   wire.Object
	modern bool   // of the stateless era
	twins  bool   // somewhere in it, two keys differ only in case
	group  *group // the batch it came in, if any
	primed bool   // the client has just answered what its backend had asked while idle
	canAsk bool   // the client can put a question to its user

	arguments arguments // if it calls a tool

	// Guarded by relay.mu.
	call *call              // once it is forwarded
	stop context.CancelFunc // while a goroutine works on it
}

// canPark reports whether the stateless era lets the request be answered with input_required.
func (q *request) canPark() bool {
	return q.method == "tools/call" || q.method == "prompts/get" || q.method == "resources/read"
}

// removedMethods are those that only the older era has.
var removedMethods = []string{"initialize", "ping", "logging/setLevel", "resources/subscribe", "resources/unsubscribe"}

// admit checks a request and makes it known, or returns why not.
func (r *relay) admit(q *request) (failure []byte) {
	q.meta = wire.ParseObject(q.params.Get("_meta"))
	if version := q.meta.Get(mcp.MetaKeyProtocolVersion); version != nil {
		if !mcp.IsValidProtocolVersion(wire.Text(version)) {
			return unsupportedVersion(wire.Text(version))
		}
		q.modern = mcp.IsModernProtocol(wire.Text(version))
	}
	if q.modern && slices.Contains(removedMethods, q.method) {
		return wire.Failure(mcp.METHOD_NOT_FOUND, "Method not found: the stateless revision has no %s", q.method)
	}
	if q.modern && !wire.IsObject(q.meta.Get(mcp.MetaKeyClientCapabilities)) {
		return wire.Failure(mcp.INVALID_PARAMS, "_meta lacks %s", mcp.MetaKeyClientCapabilities)
	}
	q.modern = q.modern || q.method == "server/discover"
	q.canAsk = q.modern && canAsk(q.meta.Get(mcp.MetaKeyClientCapabilities))
	r.mu.Lock()
	defer r.mu.Unlock()
	if !q.modern {
		q.canAsk = r.client.canAsk
	}
	if r.requests[q.key] != nil {
		return wire.Failure(mcp.INVALID_REQUEST, "a request with the id %.100s is still in flight", q.id)
	}
	r.requests[q.key] = q
	switch {
	case q.method == "ping":
	case r.client.hello == nil, q.method == "initialize":
		r.meet(q)
	case q.modern:
		r.meetAgain(q)
	case r.client.greeted && !r.client.initialized:
		r.client.initialized = true // It carries on without having said so.
		r.sendEarly()
	}
	return nil
}

// live reports whether a request still wants an answer. The caller holds mu.
func (r *relay) live(q *request) bool { return r.requests[q.key] == q }

// claim takes the sole right to answer a request, if it is still to be had. The caller holds mu.
func (r *relay) claim(q *request) bool {
	if !r.live(q) {
		return false
	}
	delete(r.requests, q.key)
	return true
}

func (r *relay) answerSent() {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.answering--; r.client.draining {
		r.wake()
	}
}

// reply answers a request in the proxy's own name, unless it was cancelled.
func (r *relay) reply(q *request, result, failure []byte) {
	if failure == nil && q.modern {
		result = r.modernResult(q.method, wire.ParseObject(result)).JSON()
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.claim(q) {
		r.send(q, result, failure)
	}
	if q.method == "initialize" {
		r.client.greeted = true
		r.sendEarly()
	}
	if r.client.draining || q.method == "initialize" {
		r.wake()
	}
}

// replyLarge is reply at the client's pace, which spares a copy. It then frees what the result took.
func (r *relay) replyLarge(q *request, result []byte) {
	if q.modern {
		result = r.modernResult(q.method, wire.ParseObject(result)).JSON()
	}
	r.mu.Lock()
	live := r.claim(q)
	r.answering++
	r.mu.Unlock()
	if live {
		d := delivery{outlet: &r.outlet, mayWait: true}
		d.answer(q, result, nil)
		d.flush()
	}
	r.answerSent()
	wire.FreeSoon()
}

func (r *relay) send(q *request, result, failure []byte) {
	if f := wire.Response(q.id, result, q.inEra(failure)); q.group != nil {
		q.group.add(f.JSON())
	} else {
		r.out.Send(f)
	}
}

// handler serves a request, and may wait until ctx is done. It returns neither a result nor a
// failure if it has passed the request on.
type handler func(ctx context.Context, q *request) (result, failure []byte)

// work serves a request on a goroutine of its own, and reports whether there was room for one.
func (r *relay) work(q *request, handle handler) bool {
	r.mu.Lock()
	if r.working >= maxInFlight || r.closed || !r.live(q) {
		r.mu.Unlock()
		r.reply(q, nil, wire.Failure(mcp.INTERNAL_ERROR, "bulla is already working on %d requests, which is its limit", maxInFlight))
		return false
	}
	defer r.mu.Unlock()
	ctx, stop := context.WithCancel(r.ctx)
	q.stop = stop
	r.working++
	r.tasks.Go(func() {
		defer stop()
		if result, failure := handle(ctx, q); result != nil || failure != nil {
			r.replying.Lock()
			r.out.Wait(maxBacklog)
			if len(result) < largeList {
				r.reply(q, result, failure)
			} else {
				r.replyLarge(q, result)
			}
			r.replying.Unlock()
		}
		r.mu.Lock()
		defer r.mu.Unlock()
		r.working--
	})
	return true
}

// cancel handles the client's notifications/cancelled.
func (r *relay) cancel(params wire.Object) {
	r.mu.Lock()
	q := r.requests[wire.Key(params.Get("requestId"))]
	if q == nil || q.method == "initialize" {
		r.mu.Unlock()
		return
	}
	r.claim(q)
	delete(r.listeners, q)
	c, stop := q.call, q.stop
	r.mu.Unlock()
	if stop != nil {
		stop()
	}
	if c != nil {
		c.abort(params, nil)
	}
	if q.group != nil {
		q.group.add(nil)
	}
}
