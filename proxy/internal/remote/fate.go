package remote

import (
	"context"
	"net/http"
	"sync/atomic"
	"time"

	"bulla/proxy/internal/wire"
)

// Fate says what became of a request that the server did not answer. A connection puts it in the
// data of the error that it gives in the server's place.
type Fate string

// The fates of a request.
const (
	Lost   Fate = "lost"   // it may have run
	Unsent Fate = "unsent" // it did not run, and the connection is ending; it can be sent on another
)

const fateKey = "bulla/request"

// FateOf returns the fate in a JSON-RPC error, or "" if the error is the server's own.
func FateOf(failure []byte) Fate { return Fate(wire.Text(wire.Get(failure, "data", fateKey))) }

func (f Fate) mark(failure []byte) []byte {
	return wire.ParseObject(failure).With("data", wire.Object{}.WithText(fateKey, string(f)).JSON()).JSON()
}

type acceptedKey struct{}

// tracked returns a context under which it is noted whether the server has accepted a request.
// The same error can tell of a session that ended before that, and of one that ended in mid-answer.
func tracked(ctx context.Context) context.Context {
	return context.WithValue(ctx, acceptedKey{}, new(atomic.Bool))
}

func noteAccepted(ctx context.Context, status int) {
	if accepted, ok := ctx.Value(acceptedKey{}).(*atomic.Bool); ok && status < http.StatusMultipleChoices {
		accepted.Store(true)
	}
}

func wasAccepted(ctx context.Context) bool {
	accepted, ok := ctx.Value(acceptedKey{}).(*atomic.Bool)
	return !ok || accepted.Load()
}

// expire ends the connection once its requests have learned their fate, which takes a round trip.
func (c *Conn) expire(cause error) {
	const longest = 3 * time.Second
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.expired == nil {
		c.expired = cause
		time.AfterFunc(longest, func() { c.end(cause) })
	}
	c.endIfIdle()
}

// endIfIdle ends a connection that has expired and has no request left. The caller holds mu.
func (c *Conn) endIfIdle() {
	if c.expired != nil && len(c.requests) == 0 {
		c.end(c.expired)
	}
}
