package proxy

import (
	"bytes"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/mark3labs/mcp-go/mcp"

	"bulla/proxy/internal/wire"
)

// clientState is what is known of the client.
type clientState struct {
	hello       *hello    // nil until its first request
	met         time.Time // when that came
	declared    []byte    // the capabilities in its last stateless request
	instructed  bool      // its handshake was answered
	session     bool      // it sent initialize, and so takes requests and untagged notifications
	canAsk      bool      // in that session, it can put a question to its user
	greeted     bool      // initialize was answered
	initialized bool
	early       []wire.Frame // kept until it is both of those
	listed      bool         // it may hold a list, so changes concern it
	logLevel    string
	draining    bool // its input has ended
}

// clientReader handles what the client sends.
type clientReader struct {
	*relay
	message wire.Message
	batch   wire.Batch

	busy    sync.Mutex // held while a line is handled
	stopped bool
}

// stop runs last once no line is being handled. Later lines are ignored.
func (c *clientReader) stop(last func()) {
	c.busy.Lock()
	defer c.busy.Unlock()
	c.stopped = true
	last()
}

func (c *clientReader) Line(line []byte) {
	if c.out.Backlog() > maxBacklog {
		c.batch.Flush()
		c.out.Wait(maxBacklog)
	}
	c.busy.Lock()
	defer c.busy.Unlock()
	if c.stopped {
		return
	}
	eachOfBatch(bytes.Clone(line), c.out, c.handle) // A request outlives the read buffer.
}

func (c *clientReader) Pause() { c.batch.Flush() }

func (c *clientReader) Wrecked(w *wire.Wreck) { c.refuse(w, nil) }

func (c *clientReader) refuse(w *wire.Wreck, g *group) {
	code := mcp.INVALID_REQUEST
	if errors.Is(w.Err, wire.ErrSyntax) {
		code = mcp.PARSE_ERROR
	}
	failure := wire.Failure(code, "bulla refused the client's message: %v", w.Err)
	if w.IsResponse && c.answerAsk(wire.Key(w.ID), nil, failure) {
		return
	}
	q := &request{id: w.ID, group: g}
	if w.IsResponse {
		q.id = nil // Its id is not the client's own.
	}
	g.expect()
	c.send(q, nil, failure)
}

func (c *clientReader) handle(line []byte, g *group) {
	m := &c.message
	defer m.Release()
	switch err := m.ParseUnique(line); {
	case err != nil:
		c.refuse(wire.Salvage(line, err), g)
	case m.Method == "":
		c.answerAsk(wire.Key(m.ID), m.Result, m.Error)
	case m.ID == nil:
		c.notified(m)
	default:
		q := &request{id: m.ID, key: wire.Key(m.ID), method: m.Method, params: slices.Clone(m.Body), twins: m.HasTwins(), group: g}
		g.expect()
		if failure := c.admit(q); failure != nil {
			c.send(q, nil, failure)
		} else {
			c.dispatch(q, &c.batch)
		}
	}
}

func (r *relay) dispatch(q *request, batch *wire.Batch) {
	if state := q.params.Get("requestState"); state != nil && q.modern && q.canPark() {
		r.resume(q, wire.Text(state))
		return
	}
	if q.method == "tools/call" {
		r.callTool(q, batch)
	} else if q.method == "ping" {
		r.reply(q, []byte("{}"), nil)
	} else if handle := r.handler(q); handle != nil {
		r.work(q, handle)
	} else {
		r.reply(q, nil, wire.Failure(mcp.METHOD_NOT_FOUND, "Method not found: %.100s", q.method))
	}
}

// handler returns what serves a request that may have to wait, or nil.
func (r *relay) handler(q *request) handler {
	switch q.method {
	case "initialize", "server/discover":
		return r.greet
	case "tools/list":
		return r.listTools
	case "prompts/list":
		return r.listPrompts
	case "prompts/get":
		return r.getPrompt
	case "resources/list", "resources/templates/list":
		return r.listResources
	case "resources/read":
		return r.readResource
	case "resources/subscribe", "resources/unsubscribe":
		return r.subscribe
	case "completion/complete":
		return r.complete
	case "logging/setLevel":
		return r.setLevel
	case "subscriptions/listen":
		if q.modern {
			return r.listen
		}
	}
	return nil
}

func (r *relay) notified(m *wire.Message) {
	switch m.Method {
	case "notifications/initialized":
		r.update(func() {
			r.client.initialized = true
			r.sendEarly()
		})
	case "notifications/cancelled":
		r.cancel(m.Body)
	case "notifications/progress":
		r.askProgress(m.Body)
	case "notifications/roots/list_changed":
		for _, l := range r.links() {
			if !l.greeting().modern {
				l.notify(m.Method, m.Params)
			}
		}
	}
}

// push sends a message that only a client with a session takes, once it is ready for it.
// The caller holds mu.
func (r *relay) push(f wire.Frame) {
	switch c := &r.client; {
	case !c.session:
	case c.greeted && c.initialized:
		r.out.Send(f)
	case len(c.early) < maxAsks*max(1, len(r.backends())) && len(f.Body) < clientWindow:
		c.early = append(c.early, wire.Frame{Head: f.Head, Body: bytes.Clone(f.Body)})
	}
}

func (r *relay) sendEarly() {
	early := r.client.early
	r.client.early = nil
	for _, f := range early {
		r.push(f)
	}
}
