package proxy

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"github.com/mark3labs/mcp-go/mcp"

	"bulla/proxy/internal/wire"
)

// link is one connection to a backend. A restart makes a new one.
type link struct {
	relay    *relay
	backend  *backend
	peer     peer
	toPeer   *wire.Writer
	ctx      context.Context // done once nothing more will be answered
	read     chan struct{}   // closed when the reader has returned
	greeted  atomic.Pointer[greeting]
	lastID   atomic.Int64
	watchers sync.Map // subscriptions/listen requests by id, each a chan of its events

	renew    chan struct{} // it is to be replaced, so that the backend learns the client's capabilities
	surveyed atomic.Bool   // its resources are known, and have not changed since

	// These belong to the supervisor.
	launched time.Time
	probed   bool // it was sent server/discover
	slow     bool // to start

	// Guarded by relay.mu.
	told  []byte // the client's capabilities, as the backend has them
	spent bool   // it takes no more calls

	// These belong to the reader.
	message  wire.Message
	delivery delivery
	junk     int

	pendingMu sync.Mutex
	pending   map[int64]waiter // nil once the link is closed
}

// lastWords is how long to go on reading from a peer that has exited. Its last answers may still
// be in the pipe, and the pipe may never end, since a descendant can hold it open.
const lastWords = 200 * time.Millisecond

func newLink(b *backend, p peer) *link {
	ctx, end := context.WithCancel(context.Background())
	l := &link{relay: b.relay, backend: b, peer: p, toPeer: wire.NewWriter(p.stdin), ctx: ctx, read: make(chan struct{}),
		renew: make(chan struct{}, 1), launched: time.Now(), pending: map[int64]waiter{}, delivery: delivery{outlet: &b.relay.outlet, mayWait: true}}
	go func() {
		defer close(l.read)
		defer end()
		_ = wire.ReadLines(p.stdout, maxMessage, l) // However it ends, the peer's exit says more.
	}()
	go func() {
		select {
		case <-p.exited:
		case <-l.toPeer.Failed():
		case <-ctx.Done():
		}
		sleep(ctx, lastWords)
		end()
	}()
	return l
}

func (l *link) greeting() *greeting { return l.greeted.Load() }

// stop ends the peer, and returns why the link ended: cause, or else how the peer did.
func (l *link) stop(cause error) *BackendError {
	err := l.peer.stop()
	l.toPeer.Close()
	if cause != nil {
		err.Err = cause
	}
	return err
}

// close fails the requests in flight. None is sent again, since it may have had its effect.
func (l *link) close(cause *BackendError) {
	select {
	case <-l.read:
	case <-time.After(lastWords):
	}
	l.peer.stdout.Close()
	l.pendingMu.Lock()
	pending := l.pending
	l.pending = nil
	l.pendingMu.Unlock()
	failure := wire.Failure(mcp.INTERNAL_ERROR, "%s stopped before it answered, and the request was not sent again: %s",
		l.backend.Name, explain(cause))
	d := l.relay.newDelivery()
	for _, w := range pending {
		w.answered(answer{failure: failure, lost: true}, &d)
	}
	d.flush()
	<-l.read
	l.relay.mu.Lock()
	between := slices.Collect(maps.Keys(l.backend.calls)) // Those between two rounds are pending nowhere.
	l.relay.mu.Unlock()
	for _, c := range between {
		c.finish(answer{failure: failure, lost: true}, &d)
	}
	d.flush()
	l.relay.dropAsks(func(a *ask) bool { return a.link == l })
}

var (
	errClosed     = errors.New("its connection has closed")
	errNotReading = fmt.Errorf("it has left %d MB of input unread", maxBacklog>>20)
)

// request sends a request under an id from lastID.
func (l *link) request(id int64, method string, params []byte, w waiter, batch *wire.Batch) error {
	if l.toPeer.Backlog() > maxBacklog {
		return errNotReading
	}
	l.pendingMu.Lock()
	if l.pending == nil {
		l.pendingMu.Unlock()
		return errClosed
	}
	l.pending[id] = w
	l.pendingMu.Unlock()
	var digits [20]byte
	batch.Send(l.toPeer, wire.Request(strconv.AppendInt(digits[:0], id, 10), method, params))
	return nil
}

func (l *link) take(id int64) waiter {
	l.pendingMu.Lock()
	defer l.pendingMu.Unlock()
	w := l.pending[id]
	delete(l.pending, id)
	return w
}

// withdraw cancels a request, if it is still in flight.
func (l *link) withdraw(id int64, params wire.Object) {
	if l.take(id) != nil {
		l.notify("notifications/cancelled", params.With("requestId", wire.Int(id)).JSON())
	}
}

func (l *link) notify(method string, params []byte) { l.tell(wire.Request(nil, method, params)) }

// tell sends what expects no answer. It is lost on a peer that is far behind in its reading.
func (l *link) tell(f wire.Frame) {
	if l.toPeer.Backlog() <= maxMessage+2*maxBacklog {
		l.toPeer.Send(f)
	}
}

// begin sends a request of the proxy's own.
func (l *link) begin(id int64, method string, params wire.Object) answerChan {
	done := make(answerChan, 1)
	if err := l.request(id, method, params.JSON(), done, nil); err != nil {
		done <- answer{failure: wire.Failure(mcp.INTERNAL_ERROR, "%s: %v", l.backend.Name, err)}
	}
	return done
}

// fetch makes a request of the proxy's own, and returns the members of its result.
func (l *link) fetch(ctx context.Context, method string, params wire.Object) (wire.Object, error) {
	id := l.lastID.Add(1)
	body, err := l.outcome(ctx, l.begin(id, method, l.stamp(params)))
	if ctx.Err() != nil {
		l.withdraw(id, nil)
	}
	if failure := l.checkComplete(body); failure != nil {
		return nil, rpcError(failure)
	}
	return body, err
}

func (l *link) outcome(ctx context.Context, done answerChan) (wire.Object, error) {
	select {
	case a := <-done:
		if a.failure != nil {
			return nil, l.backend.masked(a.failure)
		}
		return a.body, nil
	case <-l.ctx.Done():
		return nil, errClosed
	case <-ctx.Done():
		if errors.Is(ctx.Err(), context.DeadlineExceeded) {
			return nil, ErrTimeout
		}
		return nil, ctx.Err()
	}
}

// Line handles a message from the backend.
func (l *link) Line(line []byte) { wire.EachMessage(line, l.handle) }

func (l *link) handle(line []byte) {
	m := &l.message
	defer m.Release()
	switch err := m.Parse(line); {
	case err != nil:
		l.Wrecked(wire.Salvage(line, err))
	case m.Method == "":
		l.deliver(m.ID, answer{result: m.Result, failure: m.Error, body: m.Body})
	case m.ID == nil:
		l.notified(m)
	default:
		l.asked(m)
	}
}

func (l *link) deliver(id []byte, a answer) {
	a.readFate(&l.backend.Server)
	// Some servers return a numeric id as a string.
	if n, err := strconv.ParseInt(string(bytes.Trim(id, `"`)), 10, 64); err == nil {
		if w := l.take(n); w != nil {
			w.answered(a, &l.delivery)
		}
	}
}

// Wrecked fails the request that an unreadable line belongs to, and otherwise ignores it.
func (l *link) Wrecked(w *wire.Wreck) {
	const logged = 3
	failure := wire.Failure(mcp.INTERNAL_ERROR, "bulla refused a message from %s: %v", l.backend.Name, w.Err)
	switch {
	case w.ID != nil && w.IsResponse:
		l.deliver(w.ID, answer{failure: failure, lost: true})
	case w.ID != nil && !errors.Is(w.Err, wire.ErrNotMessage):
		l.tell(wire.Response(w.ID, nil, failure))
	case l.junk < logged:
		l.junk++
		l.backend.log.Warn().Err(w.Err).Msg("ignored a line of the server's output")
	}
}

// Pause holds the backend to the client's pace.
func (l *link) Pause() {
	l.delivery.flush()
	l.relay.out.Wait(clientWindow)
}
