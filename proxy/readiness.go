package proxy

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/mark3labs/mcp-go/mcp"

	"bulla/proxy/internal/wire"
)

// settle waits for the backends that are starting or whose tools are being read again, each for
// no longer than it is due. With enough, it stops as soon as that holds.
func (r *relay) settle(ctx context.Context, enough func() bool) {
	r.linger(ctx, (*backend).worthWaiting, enough)
}

// linger is settle with another measure of how much longer a backend is worth waiting for.
func (r *relay) linger(ctx context.Context, worth func(b *backend, began time.Time) time.Duration, enough func() bool) {
	r.noticeSignIns()
	for began := time.Now(); ctx.Err() == nil; {
		r.mu.Lock()
		var wait time.Duration
		for _, b := range r.backends() {
			wait = max(wait, worth(b, began))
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
	case b.link != nil:
		return min(time.Until(b.due), b.relay.timing.refresh-time.Since(began))
	}
	return min(time.Until(b.due), b.relay.timing.startup-time.Since(began))
}

// worthListing is worthWaiting for one of the client's lists. The caller holds mu.
func (b *backend) worthListing(capability string, began time.Time) time.Duration {
	r := b.relay
	switch hasTools := func(b *backend) bool { return len(b.tools) > 0 }; {
	case b.recalled != nil && (capability == "tools" || !b.recalled.offers(capability)):
		return 0
	case capability == "tools" && b.state == Starting && !slices.ContainsFunc(r.backends(), hasTools):
		return max(b.worthWaiting(began), r.timing.alone-time.Since(r.client.met)) // The list would be of no use.
	}
	return b.worthWaiting(began)
}

// serving returns the backend's link if calls can be sent on it. The caller holds mu.
func (b *backend) serving() *link {
	if b.link == nil || b.gone || b.link.spent || b.link.ctx.Err() != nil {
		return nil
	}
	select {
	case <-b.link.peer.exited:
		return nil
	default:
		return b.link
	}
}

// coming reports whether the backend is not serving, but is on its way. The caller holds mu.
func (b *backend) coming() bool {
	return !b.gone && b.serving() == nil && (b.expected || b.link != nil)
}

// patience returns how long a request waits for the backend to come.
func (b *backend) patience() time.Duration { return cmp.Or(b.Timeout, b.relay.timing.handshake) }

// await is reach, after waiting for a backend that is on its way.
func (b *backend) await(ctx context.Context) (l *link, failure []byte) {
	b.relay.await(ctx, b.patience(), func() bool { return !b.coming() })
	return b.reach()
}

// links returns the links of the Ready backends, in the configured order. With a path, it keeps
// those that offer that capability.
func (r *relay) links(capability ...string) []*link {
	var links []*link
	r.mu.Lock()
	for _, b := range r.backends() {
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
	if b.gone {
		return nil, wire.Failure(mcp.INTERNAL_ERROR, "the request was not sent to %s: %v", b.Name, errRetired)
	}
	if b.err == nil {
		return nil, wire.Failure(mcp.INTERNAL_ERROR, "%s is still starting", b.Name)
	}
	return nil, wire.Failure(mcp.INTERNAL_ERROR, "%s is not running: %s", b.Name, explain(b.err))
}
