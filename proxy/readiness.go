package proxy

import (
	"bytes"
	"context"
	"slices"
	"time"

	"github.com/mark3labs/mcp-go/mcp"

	"bulla/proxy/internal/wire"
)

// settle waits for the backends that are starting or whose tools are being read again, each for
// no longer than it is due. With enough, it stops as soon as that holds.
func (r *relay) settle(ctx context.Context, enough func() bool) {
	r.noticeSignIns()
	for began := time.Now(); ctx.Err() == nil; {
		r.mu.Lock()
		var wait time.Duration
		for _, b := range r.backends {
			wait = max(wait, b.worthWaiting(began))
		}
		if r.client.session && !r.client.greeted {
			wait = r.timing.startup // Answers keep their order for a client that does not wait.
		}
		done, changed := wait <= 0 || enough != nil && enough(), r.changed
		r.mu.Unlock()
		if done {
			return
		}
		select {
		case <-changed:
		case <-time.After(wait):
		case <-ctx.Done():
		}
	}
}

// worthWaiting returns how much longer one who began to wait then should wait for the backend.
// The caller holds mu.
func (b *backend) worthWaiting(began time.Time) time.Duration {
	switch {
	case b.link != nil && b.serving() == nil: // Its supervisor has yet to notice.
		return b.relay.timing.startup - time.Since(began)
	case b.link != nil && bytes.Equal(b.greeting.hello.capabilities, b.relay.client.hello.capabilities):
		return min(time.Until(b.due), b.relay.timing.refresh-time.Since(began))
	}
	return min(time.Until(b.due), b.relay.timing.startup-time.Since(began))
}

// serving returns the backend's link if calls can be sent on it. The caller holds mu.
func (b *backend) serving() *link {
	if b.link == nil || b.link.ctx.Err() != nil {
		return nil
	}
	return b.link
}

// links returns the links of the Ready backends, in the configured order. With a path, it keeps
// those that offer that capability.
func (r *relay) links(capability ...string) []*link {
	var links []*link
	r.mu.Lock()
	for _, b := range r.backends {
		links = append(links, b.serving())
	}
	r.mu.Unlock()
	return slices.DeleteFunc(links, func(l *link) bool {
		return l == nil || len(capability) > 0 && !l.greeting().offers(capability...)
	})
}

// reach returns the backend's link, or the error to give for a request that needs it.
func (b *backend) reach() (l *link, failure []byte) {
	b.relay.mu.Lock()
	defer b.relay.mu.Unlock()
	if l = b.serving(); l != nil {
		return l, nil
	}
	if b.err == nil {
		return nil, wire.Failure(mcp.INTERNAL_ERROR, "%s is still starting", b.Name)
	}
	return nil, wire.Failure(mcp.INTERNAL_ERROR, "%s is not running: %s", b.Name, explain(b.err))
}
