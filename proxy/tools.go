package proxy

import (
	"context"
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
	to := r.routes[name]
	if to.backend != nil && r.held[to.backend] == nil {
		l = to.backend.serving()
	}
	r.mu.Unlock()
	if l != nil {
		r.judge(q, l, to.name, batch)
	} else {
		r.hold(q, name)
	}
}

// hold serves a call that has to wait: its tool is local or not yet known, or its backend is not
// running. Calls that wait for the same backend go on in the order they came.
func (r *relay) hold(q *request, name string) {
	began, done := time.Now(), make(chan struct{})
	r.mu.Lock()
	to, known := r.routes[name]
	b := to.backend
	if !known {
		b = r.namedIn(name)
	}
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
			to := r.routes[name]
			return to.backend != nil && to.backend.serving() != nil || b != nil && b.worthWaiting(began) <= 0
		})
		if before != nil {
			<-before
		}
		return r.callHeld(ctx, q, name, b)
	})
	if !started {
		release()
	}
}

func (r *relay) callHeld(ctx context.Context, q *request, name string, named *backend) (result, failure []byte) {
	r.mu.Lock()
	to, known := r.routes[name]
	r.mu.Unlock()
	switch {
	case ctx.Err() != nil:
		return nil, nil
	case known && to.backend == nil:
		r.gate.wait()
		return wire.OneLine(r.Hooks.CallLocal(name, q.arguments.object)), nil
	case known:
		named = to.backend
	}
	if named != nil {
		l, failure := named.reach()
		if failure != nil {
			return nil, failure
		}
		if known {
			r.judge(q, l, to.name, nil)
			return nil, nil
		}
	}
	return nil, unknownTool(name, r.toolNames())
}

// judge puts a call to the hooks, and does as they decide.
func (r *relay) judge(q *request, l *link, tool string, batch *wire.Batch) {
	if q.twins || q.arguments.twins {
		if failure := checkTwins(l.backend.inputSchema(tool), q.arguments.object); failure != nil {
			r.reply(q, nil, failure)
			return
		}
	}
	if q.modern && r.prime(q, l) {
		return
	}
	// Tasks are not advertised, and the protocol has such a server run the call as usual.
	c := l.newCall(q.params.WithText("name", tool).Without("task"))
	c.tool.Call = Call{Server: l.backend.Name, Tool: tool, Arguments: q.arguments.object, Quoted: q.arguments.quoted, CanAsk: q.canAsk}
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
