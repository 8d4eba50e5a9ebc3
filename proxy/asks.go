package proxy

import (
	"bytes"
	"strconv"

	"github.com/mark3labs/mcp-go/mcp"

	"bulla/proxy/internal/wire"
)

// ask is a request to the client: for roots, sampling or elicitation.
type ask struct {
	link   *link // nil if the proxy itself is asking
	method string
	params wire.Object
	origin string // the wire.Key of the backend's id for it
	call   *call  // the call that it came back from, if the backend is stateless
	reply  func(result, failure []byte)

	// Guarded by relay.mu.
	id     int64 // the client's id for it, and its progress token there
	parked bool  // it has been put to a stateless client
}

func (a *ask) key() string { return strconv.FormatInt(a.id, 10) }

// needs names the capability that each kind of ask needs.
var needs = map[string]string{"roots/list": "roots", "sampling/createMessage": "sampling", "elicitation/create": "elicitation"}

// asked handles a request from a backend.
func (l *link) asked(m *wire.Message) {
	id := bytes.Clone(m.ID)
	reply := func(result, failure []byte) { l.tell(wire.Response(id, result, failure)) }
	if m.Method == "ping" {
		reply([]byte("{}"), nil)
		return
	}
	l.backend.ask(&ask{link: l, method: m.Method, params: withoutTask(wire.ParseObject(bytes.Clone(m.Params))), origin: wire.Key(id), reply: reply})
}

// ask puts a request to the client: at once if it has a session, and else on the back of a call.
func (b *backend) ask(a *ask) {
	b.relay.mu.Lock()
	var failure []byte
	switch {
	case !b.relay.client.session && !b.mayCarry(a):
		failure = unsupported(a.method)
	case b.openAsks >= maxAsks:
		failure = wire.Failure(mcp.INTERNAL_ERROR, "%d requests to the client are unanswered, which is bulla's limit", maxAsks)
	default:
		b.openAsks++
		b.relay.sendAsk(a)
	}
	stateless := !b.relay.client.session
	b.relay.mu.Unlock()
	if failure != nil {
		a.reply(nil, failure)
	} else if stateless {
		a.link.offer()
	}
}

// sendAsk makes an ask known, and sends it to a client that has a session. The caller holds mu.
func (r *relay) sendAsk(a *ask) {
	r.lastAsk++
	a.id = r.lastAsk
	r.asks[a.key()] = a
	r.push(wire.Request(wire.Int(a.id), a.method, a.clientParams()))
}

// inputRequest returns the ask as a stateless client gets it.
func (a *ask) inputRequest() []byte {
	return wire.Object{}.WithText("method", a.method).With("params", a.params.Without("elicitationId", "task").JSON()).JSON()
}

// mayCarry reports whether a stateless client might answer an ask. During a call, the
// capabilities that came with that call will decide. The caller holds mu.
func (b *backend) mayCarry(a *ask) bool {
	h := b.relay.client.hello
	return h != nil && a.call == nil && (len(b.calls) > 0 || wire.Get(h.capabilities, needs[a.method]) != nil)
}

func unsupported(method string) []byte {
	return wire.Failure(mcp.METHOD_NOT_FOUND, "the client does not support %.100s", method)
}

// clientParams replaces the progress token, since two backends may choose the same one.
func (a *ask) clientParams() []byte {
	if meta := wire.ParseObject(a.params.Get("_meta")); meta.Get("progressToken") != nil {
		return withMeta(a.params, meta.With("progressToken", wire.Int(a.id))).JSON()
	}
	if a.params == nil {
		return nil
	}
	return a.params.JSON()
}

// takeAsk removes and returns an ask, or nil. The caller holds mu.
func (r *relay) takeAsk(key string) *ask {
	a := r.asks[key]
	delete(r.asks, key)
	if a != nil && a.link != nil {
		a.link.backend.openAsks--
	}
	return a
}

// answerAsk passes on the client's answer, and reports whether anyone had asked.
func (r *relay) answerAsk(key string, result, failure []byte) bool {
	r.mu.Lock()
	a := r.takeAsk(key)
	r.mu.Unlock()
	if a == nil {
		return false
	}
	if a.link != nil {
		a.link.backend.noteRoots(a.method, result)
	}
	a.reply(result, failure)
	return true
}

// noteRoots tells the hooks of the client's answer, if it is one to roots/list.
func (b *backend) noteRoots(method string, result []byte) {
	if method == "roots/list" && result != nil {
		b.relay.Hooks.RootsListed(b.Name, rootURIs(result))
	}
}

func rootURIs(result []byte) (uris []string) {
	for _, root := range wire.Elements(wire.Get(result, "roots")) {
		uris = append(uris, wire.Text(wire.Get(root, "uri")))
	}
	return uris
}

// askProgress passes on the client's progress on an ask.
func (r *relay) askProgress(params wire.Object) {
	r.mu.Lock()
	a := r.asks[wire.Key(params.Get("progressToken"))]
	r.mu.Unlock()
	if a == nil || a.call != nil {
		return
	}
	if token := wire.Get(a.params.Get("_meta"), "progressToken"); token != nil {
		a.link.notify("notifications/progress", params.With("progressToken", token).JSON())
	}
}

// dropAsks withdraws the asks whose answers are no longer wanted.
func (r *relay) dropAsks(unwanted func(*ask) bool) { r.cancelAsks(nil, unwanted) }

func (r *relay) cancelAsks(why wire.Object, unwanted func(*ask) bool) (dropped *ask) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for key, a := range r.asks {
		if unwanted(a) {
			dropped = r.takeAsk(key)
			r.push(wire.Request(nil, "notifications/cancelled", why.With("requestId", wire.Int(a.id)).JSON()))
		}
	}
	return dropped
}

// askCancelled handles a backend's notifications/cancelled.
func (l *link) askCancelled(params wire.Object) {
	origin := wire.Key(params.Get("requestId"))
	var idle bool
	a := l.relay.cancelAsks(params, func(a *ask) bool {
		idle = !l.relay.client.session
		return a.link == l && a.call == nil && a.origin == origin
	})
	// A stateless client can be asked for its roots only during a call. If the backend tires of
	// waiting for one, have it ask again.
	if a != nil && idle && a.method == "roots/list" {
		l.relay.after(l.relay.timing.refresh, func() { l.notify("notifications/roots/list_changed", nil) })
	}
}
