package proxy

import (
	"io"
	"slices"
	"sync"

	"bulla/proxy/internal/wire"
)

// gate orders the hooks. A result enters before the client can see it, and leaves after its
// AfterCall. A call waits for those that entered before it, so a stream of results cannot starve it.
type gate struct {
	mu     sync.Mutex
	passed sync.Cond
	last   uint64
	inside []uint64 // tickets, oldest first
}

func (g *gate) enter() (ticket uint64) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.last++
	g.inside = append(g.inside, g.last)
	return g.last
}

func (g *gate) leave(ticket uint64) {
	g.mu.Lock()
	i := slices.Index(g.inside, ticket)
	g.inside = slices.Delete(g.inside, i, i+1)
	g.mu.Unlock()
	g.passed.Broadcast()
}

func (g *gate) wait() {
	g.mu.Lock()
	defer g.mu.Unlock()
	for last := g.last; len(g.inside) > 0 && g.inside[0] <= last; {
		g.passed.Wait()
	}
}

// outlet is the way from the servers to the client, and on to the hooks.
type outlet struct {
	out   *wire.Writer
	gate  gate
	hooks Hooks
}

func (o *outlet) connect(out io.Writer, hooks Hooks) {
	o.out, o.hooks, o.gate.passed.L = wire.NewWriter(out), hooks, &o.gate.mu
}

func (o *outlet) newDelivery() delivery { return delivery{outlet: o} }

// delivery sends the results that were read together in one write, and then runs their AfterCalls.
// It never waits for the client while it is inside the gate.
type delivery struct {
	*outlet
	mayWait bool // it belongs to a backend's reader, which the client's pace may hold back
	ticket  uint64
	calls   []Call
	ends    []Outcome
}

func (d *delivery) enter() {
	if d.ticket == 0 {
		d.ticket = d.gate.enter()
	}
}

// answer sends the answer to a request that has been claimed.
func (d *delivery) answer(q *request, result, failure []byte) {
	d.send(q, wire.Response(q.id, result, failure))
}

func (d *delivery) send(q *request, f wire.Frame) {
	switch {
	case q.group != nil:
		d.enter()
		q.group.add(f.JSON())
	case d.mayWait && len(f.Body) >= largeResult:
		d.flush()
		d.out.Stream(f, d.enter)
	default:
		d.enter()
		d.out.Queue(f)
	}
}

func (d *delivery) record(c Call, o Outcome) {
	d.calls, d.ends = append(d.calls, c), append(d.ends, o)
}

func (d *delivery) flush() {
	d.out.Flush()
	for i, c := range d.calls {
		d.hooks.AfterCall(c, d.ends[i])
	}
	clear(d.calls)
	clear(d.ends)
	d.calls, d.ends = d.calls[:0], d.ends[:0]
	if d.ticket != 0 {
		d.gate.leave(d.ticket)
		d.ticket = 0
	}
}
