package proxy

import (
	"bytes"
	"slices"
	"sync"

	"github.com/mark3labs/mcp-go/mcp"

	"bulla/proxy/internal/wire"
)

// soloClientReader handles what the client sends to a stand-in.
type soloClientReader struct {
	*standIn
	message wire.Message
	batch   wire.Batch

	busy    sync.Mutex // held while a line is handled
	stopped bool
}

// stop returns once no line is being handled. Later lines are ignored.
func (c *soloClientReader) stop() {
	c.busy.Lock()
	defer c.busy.Unlock()
	c.stopped = true
}

func (c *soloClientReader) Line(line []byte) {
	for _, w := range [...]*wire.Writer{c.toServer.Load(), c.out} {
		if w.Backlog() > maxBacklog {
			c.batch.Flush()
			w.Wait(maxBacklog)
		}
	}
	c.busy.Lock()
	defer c.busy.Unlock()
	if !c.stopped {
		eachOfBatch(bytes.Clone(line), c.out, c.handle) // A request outlives the read buffer.
	}
}

func (c *soloClientReader) Pause() { c.batch.Flush() }

func (c *soloClientReader) Wrecked(w *wire.Wreck) {
	refuseWreck(w, "the client", c.out, c.toServer.Load())
}

// refuseWreck fails the request that an overlong message is, or answers.
func refuseWreck(w *wire.Wreck, sender string, back, onward *wire.Writer) {
	f := wire.Response(w.ID, nil, wire.Failure(mcp.INTERNAL_ERROR, "bulla refused a message from %s: %v", sender, w.Err))
	switch {
	case w.ID == nil:
	case w.IsResponse:
		onward.Send(f)
	default:
		back.Send(f)
	}
}

func (c *soloClientReader) handle(line []byte, g *group) {
	m := &c.message
	defer m.Release()
	ambiguity := m.ParseUnique(line)
	if ambiguity != nil && m.Parse(line) != nil {
		c.toServer.Load().SendLine(line) // What to make of it is the server's business.
		return
	}
	switch {
	case m.Method == "":
		if c.takeOwn(m.ID, answer{result: m.Result, failure: m.Error}) {
			return
		}
		c.noteAnswer(m)
	case m.ID != nil:
		c.request(m, line, g, ambiguity)
		return
	case m.Method == "notifications/cancelled":
		c.cancel(m.Body, line, &c.batch)
		return
	case m.Method == "notifications/initialized":
		defer c.initialized()
	}
	c.batch.Send(c.toServer.Load(), wire.Whole(line))
}

func (c *soloClientReader) request(m *wire.Message, line []byte, g *group, ambiguity error) {
	e := &exchange{line: line, take: c.pass,
		request: request{id: m.ID, key: wire.Key(m.ID), method: m.Method, params: slices.Clone(m.Body), twins: m.HasTwins(), group: g}}
	g.expect()
	switch crowded := c.admit(e); {
	case crowded:
		c.answerInstead(e, nil, wire.Failure(mcp.INTERNAL_ERROR, "%s already has %d requests in flight, which is bulla's limit", c.Server.Name, maxInFlight))
	case e.method != "tools/call":
		c.forward(e, nil, &c.batch)
	case ambiguity != nil:
		c.answerInstead(e, nil, wire.Failure(mcp.INVALID_REQUEST, "bulla refused the client's message: %v", ambiguity))
	default:
		c.callTool(e, &c.batch)
	}
}

// admit makes a request known, chooses what is to take its answer, and reports whether it is one too many.
func (s *standIn) admit(e *exchange) (crowded bool) {
	e.meta = wire.ParseObject(e.params.Get("_meta"))
	e.modern = e.method != "initialize" && mcp.IsModernProtocol(wire.Text(e.meta.Get(mcp.MetaKeyProtocolVersion)))
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.open[e.key] = e; max(len(s.open), len(s.sent)) > maxInFlight {
		return true
	}
	s.meet(e)
	switch e.method {
	case "initialize", "server/discover":
		e.take = s.takeGreeting
	case "tools/list":
		e.take = s.takeList
	case "tasks/get", "tasks/result":
		if c := s.kept[taskKey(e.params.Get("taskId"))]; c != nil {
			e.take = c.takeTask
		}
	}
	return false
}

// soloServerReader handles what the server sends to its stand-in.
type soloServerReader struct {
	*standIn
	message  wire.Message
	delivery delivery
}

func (s *standIn) newServerReader() *soloServerReader {
	r := &soloServerReader{standIn: s, delivery: s.newDelivery()}
	r.delivery.mayWait = true
	return r
}

func (r *soloServerReader) Line(line []byte) { wire.EachMessage(line, r.handle) }

func (r *soloServerReader) handle(line []byte) {
	m := &r.message
	defer m.Release()
	switch err := m.Parse(line); {
	case err != nil:
		r.passUnread(line, err)
		return
	case m.Method == "":
		if r.deliver(m.ID, reply{answer{result: m.Result, failure: m.Error, body: m.Body}, line}) {
			return
		}
	default:
		r.noteMessage(m)
	}
	r.out.Queue(wire.Whole(line))
}

// passUnread passes on a line that is no message to bulla. The client may yet take it for an
// answer, so the request is over, with nothing known of how it went.
func (r *soloServerReader) passUnread(line []byte, err error) {
	if w := wire.Salvage(line, err); w.IsResponse && line[len(line)-1] == '}' {
		if r.deliver(w.ID, reply{answer{failure: wire.Failure(mcp.PARSE_ERROR, "%v", err), lost: true}, line}) {
			return
		}
	}
	r.out.SendLine(line)
}

// deliver reports whether the answer was to a request that is known.
func (r *soloServerReader) deliver(id []byte, a reply) bool {
	key := wire.Key(id)
	r.mu.Lock()
	if r.sent[key] == nil && wire.IsString(id) {
		key = wire.Text(id) // Some servers return a numeric id as a string.
	}
	e := r.sent[key]
	if a.readFate(&r.Server); a.unsent && e != nil && !e.resent {
		e.unsent = true
		r.mu.Unlock()
		return true
	}
	delete(r.sent, key)
	renamed := e != nil && !bytes.Equal(e.sentAs, e.id)
	r.mu.Unlock()
	if e == nil {
		return r.takeOwn(id, a.answer)
	}
	if renamed {
		a.line = nil
	}
	e.take(e, a, &r.delivery)
	return true
}

func (r *soloServerReader) Wrecked(w *wire.Wreck) {
	failure := wire.Failure(mcp.INTERNAL_ERROR, "bulla refused a message from %s: %v", r.Server.Name, w.Err)
	if !w.IsResponse || !r.deliver(w.ID, reply{answer: answer{failure: failure, lost: true}}) {
		refuseWreck(w, r.Server.Name, r.toServer.Load(), r.out)
	}
	r.delivery.flush()
}

// Pause holds the server to the client's pace.
func (r *soloServerReader) Pause() {
	r.delivery.flush()
	r.out.Wait(clientWindow)
}
