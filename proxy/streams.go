package proxy

import (
	"context"
	"time"

	"bulla/proxy/internal/wire"
)

// watchLists has a stateless backend report changes to its lists.
func (l *link) watchLists(ctx context.Context) {
	var kinds wire.Object
	for _, c := range changes {
		if g := l.greeting(); g.modern && g.offers(c.list, "listChanged") {
			kinds = kinds.With(c.filterKey, []byte("true"))
		}
	}
	if kinds == nil {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, l.relay.timing.refresh)
	defer cancel()
	if _, err := l.stream(ctx, kinds); err != nil {
		l.backend.log.Warn().Err(err).Msg("the server may not report changes to its lists")
	}
}

// stream opens subscriptions/listen on a stateless backend, and waits until it is acknowledged.
// If the backend ends the stream, it is opened again, until stop is called or the link ends.
func (l *link) stream(ctx context.Context, kinds wire.Object) (stop func(), err error) {
	life, stop := context.WithCancel(l.ctx)
	opened := make(answerChan, 1)
	go func() {
		params := l.stamp(wire.Object{}.With("notifications", kinds.JSON()))
		for first, delay := true, time.Second; ; delay = min(2*delay, time.Minute) {
			end := l.listenOnce(life, params, func() {
				if first {
					opened <- answer{}
				} else {
					l.backend.toolsAreStale() // A change may have been missed.
				}
				first, delay = false, time.Second
			})
			if first && end.failure != nil {
				opened <- end
				return
			}
			if !sleep(life, delay) {
				return
			}
		}
	}()
	_, err = l.outcome(ctx, opened)
	return stop, err
}

func (l *link) listenOnce(ctx context.Context, params wire.Object, acknowledged func()) answer {
	id, events := l.lastID.Add(1), make(chan bool, 2)
	key := wire.Key(wire.Int(id))
	l.watchers.Store(key, events)
	defer l.watchers.Delete(key)
	ended := l.begin(id, "subscriptions/listen", params)
	for {
		select {
		case open := <-events:
			if !open {
				l.take(id)
				return answer{}
			}
			acknowledged()
		case a := <-ended:
			return a
		case <-ctx.Done():
			l.withdraw(id, nil)
			return answer{}
		}
	}
}

// watchEvent tells a stream that it was acknowledged or ended, and reports whether there is one.
func (l *link) watchEvent(id []byte, open bool) bool {
	events, ok := l.watchers.Load(wire.Key(id))
	if ok {
		select {
		case events.(chan bool) <- open:
		default:
		}
	}
	return ok
}
