package proxy

import (
	"context"
	"errors"
	"math"
	"time"
)

// opening is a way to begin the handshake.
type opening int

const (
	asTheClient   opening = iota // in the client's era, and then in the other
	discoverFirst                // for a stateless server that accepts initialize and then refuses all else
	patient                      // as the client, for a stateless server that is slow and would take initialize too
	noDiscover                   // for an older server that exits or hangs on server/discover
)

// start launches the backend, shakes hands and reads its tools. If the way of opening may be what
// failed, it tries another too, and keeps to that if it works.
func (b *backend) start() (*link, []tool, *BackendError) {
	l, tools, failure, better := b.attempt(b.way)
	if better == b.way || b.ctx.Err() != nil {
		return l, tools, failure
	}
	l, tools, again, _ := b.attempt(better)
	if again != nil {
		return nil, nil, failure
	}
	b.way = better
	return l, tools, nil
}

// attempt also returns the way to try next, which is the same if no other would fare better.
func (b *backend) attempt(way opening) (l *link, tools []tool, failure *BackendError, better opening) {
	p, err := b.launch()
	if err != nil {
		return nil, nil, &BackendError{Err: err}, way
	}
	l = newLink(b, p)
	if tools, err = b.open(l, way); err == nil {
		return l, tools, nil, way
	}
	_, refused := errors.AsType[rpcError](err)
	died, greeted, hung := l.ctx.Err() != nil, l.greeting() != nil, errors.Is(err, ErrTimeout)
	switch {
	case errors.Is(err, errOpenedOlder):
		way = patient
	case l.probed && !greeted && (hung || died && b.URL == ""):
		way = noDiscover
	case !l.probed && !died && (greeted && refused || !greeted && hung):
		way = discoverFirst
	}
	if died {
		err = nil
	}
	failure = l.stop(err)
	l.close(failure)
	return nil, nil, failure, way
}

func (b *backend) open(l *link, way opening) ([]tool, error) {
	ctx, cancel := context.WithCancel(b.ctx)
	defer cancel()
	defer context.AfterFunc(l.ctx, cancel)()
	var h *hello
	b.relay.await(ctx, math.MaxInt64, func() bool {
		h = b.relay.client.hello
		return h != nil
	})
	if h == nil {
		return nil, errClosed
	}
	ctx, cancel = context.WithTimeout(ctx, b.relay.timing.handshake)
	defer cancel()
	if way == asTheClient && b.wasStateless {
		way = patient
	}
	g, err := l.shakeHands(ctx, h, way)
	if err != nil {
		return nil, err
	}
	l.greeted.Store(g)
	b.relay.update(func() { b.greeting, b.level, l.told = g, -1, h.capabilities })
	l.watchLists(ctx)
	tools, err := l.readTools(ctx)
	l.slow = time.Since(l.launched) > b.relay.timing.quick
	return tools, err
}
