package proxy

import (
	"context"
	"strings"
	"time"

	"bulla/proxy/internal/wire"
)

// callTool handles tools/call. With its backend running, that takes no other goroutine.
func (r *relay) callTool(q *request, batch *wire.Batch) {
	failure := checkCall(q.params)
	if failure == nil {
		q.arguments, failure = readArguments(q.params)
	}
	if failure != nil {
		r.reply(q, nil, failure)
		return
	}
	name := wire.Text(q.params.Get("name"))
	r.mu.Lock()
	var l *link
	to, _ := r.route(name)
	if to.backend != nil && r.held[to.backend] == nil {
		l = to.backend.serving()
	}
	r.mu.Unlock()
	if l != nil {
		r.judge(q, l, to.tool, batch)
	} else {
		r.hold(q, name)
	}
}

// hold serves a call that has to wait: its tool is local or not yet known, or its backend is not
// running. Calls that wait for the same backend go on in the order they came.
func (r *relay) hold(q *request, name string) {
	began, done := time.Now(), make(chan struct{})
	r.mu.Lock()
	b, known := r.destination(name)
	before := r.held[b]
	if b != nil && (known || b.serving() == nil) && r.working < maxInFlight {
		r.held[b] = done
	}
	r.mu.Unlock()
	release := func() {
		r.mu.Lock()
		defer r.mu.Unlock()
		if close(done); r.held[b] == done {
			delete(r.held, b)
		}
	}
	started := r.work(q, func(ctx context.Context, q *request) (result, failure []byte) {
		defer release()
		r.settle(ctx, func() bool {
			b, known := r.destination(name)
			return b != nil && (b.coming() || known && b.serving() != nil || b.worthWaiting(began) <= 0)
		})
		r.awaitDestination(ctx, name)
		if before != nil {
			<-before
		}
		return r.callHeld(ctx, q, name)
	})
	if !started {
		release()
	}
}

// destination returns the backend that has a tool, or else the one that its name points to, or nil.
// The caller holds mu.
func (r *relay) destination(name string) (b *backend, known bool) {
	if to, known := r.route(name); known {
		return to.backend, true
	}
	return r.namedIn(name), false
}

// awaitDestination waits for a tool's backend, if that is on its way. An update may replace it meanwhile.
func (r *relay) awaitDestination(ctx context.Context, name string) {
	r.mu.Lock()
	b, _ := r.destination(name)
	r.mu.Unlock()
	if b != nil {
		r.await(ctx, b.patience(), func() bool {
			b, _ := r.destination(name)
			return b == nil || !b.coming()
		})
	}
}

func (r *relay) callHeld(ctx context.Context, q *request, name string) (result, failure []byte) {
	r.mu.Lock()
	to, known := r.route(name)
	named, _ := r.destination(name)
	failures := r.failures(true)
	r.mu.Unlock()
	switch {
	case ctx.Err() != nil:
		return nil, nil
	case known && to.backend == nil:
		r.gate.wait()
		return wire.OneLine(r.Hooks.CallLocal(name, q.arguments.object)), nil
	}
	if named != nil {
		l, failure := named.reach()
		if failure != nil {
			return nil, failure
		}
		if known {
			r.judge(q, l, to.tool, nil)
			return nil, nil
		}
	}
	return nil, Note{Text: strings.TrimSpace(failures)}.inFailure(unknownTool(name, r.toolNames()))
}

// judge puts a call to the hooks, and does as they decide.
func (r *relay) judge(q *request, l *link, t *tool, batch *wire.Batch) {
	if q.twins || q.arguments.twins {
		if failure := checkTwins(wire.Get(t.Definition, "inputSchema"), q.arguments.object); failure != nil {
			r.reply(q, nil, failure)
			return
		}
	}
	if q.modern && r.prime(q, l) {
		return
	}
	// Tasks are not advertised, and the protocol has such a server run the call as usual.
	c := l.newCall(q.params.With("name", t.spelled).Without("task"))
	if t.needsTask {
		c.params = c.params.With("task", []byte("{}"))
		c.asTask.Store(true)
	}
	if t.hasView {
		l.backend.shown.Store(true)
	}
	c.tool.Call = Call{Server: l.backend.Name, Tool: t.Name, Arguments: q.arguments.object, Quoted: q.arguments.quoted, CanAsk: q.canAsk}
	r.gate.wait()
	if decision := r.Hooks.BeforeCall(c.tool.Call); decision.Later != nil {
		c.postpone(q, decision)
	} else {
		c.obey(q, decision, batch)
	}
}

func (c *call) obey(q *request, decision Decision, batch *wire.Batch) {
	if decision.Result != nil {
		c.relay.reply(q, wire.OneLine(decision.Result), nil)
		return
	}
	c.params = c.tool.follow(decision, c.params)
	c.forward(q, batch)
}
