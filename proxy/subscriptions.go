package proxy

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/mark3labs/mcp-go/mcp"

	"bulla/proxy/internal/wire"
)

// subscription is the proxy's standing interest in one resource of a backend. It outlives restarts.
type subscription struct {
	exposed string // the URI as the client knows it
	users   int    // guarded by relay.mu

	mu   sync.Mutex // held while the backend is being told
	on   *link      // the link that has been told
	stop func()
}

// subscribe serves resources/subscribe and resources/unsubscribe.
func (r *relay) subscribe(ctx context.Context, q *request) (result, failure []byte) {
	uri := wire.Text(q.params.Get("uri"))
	var release func()
	if q.method == "resources/subscribe" {
		if release, failure = r.watch(ctx, uri); failure != nil {
			return nil, failure
		}
	}
	r.mu.Lock()
	earlier := r.subscribed[uri]
	if r.subscribed[uri] = release; release == nil {
		delete(r.subscribed, uri)
	}
	r.mu.Unlock()
	if earlier != nil {
		earlier()
	}
	return []byte("{}"), nil
}

// watch subscribes to a resource until release is called.
func (r *relay) watch(ctx context.Context, exposed string) (release func(), failure []byte) {
	l, uri, failure := r.locate(ctx, exposed)
	if failure != nil {
		return nil, failure
	}
	if !l.greeting().offers("resources", "subscribe") {
		return nil, wire.Failure(mcp.METHOD_NOT_FOUND, "%s does not offer subscriptions", l.backend.Name)
	}
	r.mu.Lock()
	s := l.backend.watched[uri]
	if s == nil {
		s = &subscription{exposed: exposed}
		l.backend.watched[uri] = s
	}
	s.users++
	r.mu.Unlock()
	release = func() { l.backend.unwatch(uri, s) }
	if err := l.establish(ctx, uri, s); err != nil {
		release()
		return nil, l.backend.failure(err)
	}
	return release, nil
}

// failure returns the backend's own error, or else one that names it.
func (b *backend) failure(err error) []byte {
	if failure, ok := errors.AsType[rpcError](err); ok && wire.IsObject(failure) {
		return failure
	}
	return wire.Failure(mcp.INTERNAL_ERROR, "%s: %v", b.Name, err)
}

func (b *backend) unwatch(uri string, s *subscription) {
	s.mu.Lock()
	defer s.mu.Unlock()
	b.relay.mu.Lock()
	s.users--
	last := s.users == 0
	b.relay.mu.Unlock()
	if !last {
		return
	}
	if s.on != nil {
		s.stop()
		s.on = nil
	}
	// It stays known until now, so that a new subscriber cannot overtake the unsubscription.
	b.relay.mu.Lock()
	defer b.relay.mu.Unlock()
	if s.users == 0 {
		delete(b.watched, uri)
	}
}

// establish tells the backend of a subscription, unless this link knows of it.
func (l *link) establish(ctx context.Context, uri string, s *subscription) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	l.relay.mu.Lock()
	unwanted := s.users == 0
	l.relay.mu.Unlock()
	if unwanted || s.on == l {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, l.relay.timing.listing)
	defer cancel()
	var err error
	if params := (wire.Object{}).WithText("uri", uri); l.greeting().modern {
		if s.stop, err = l.stream(ctx, wire.Object{}.With("resourceSubscriptions", wire.Array(wire.Quote(uri)))); err != nil {
			s.stop()
		}
	} else {
		_, err = l.fetch(ctx, "resources/subscribe", params)
		s.stop = func() {
			ctx, cancel := context.WithTimeout(l.relay.ctx, l.relay.timing.refresh)
			defer cancel()
			_, _ = l.fetch(ctx, "resources/unsubscribe", params) // The client can do nothing about a failure.
		}
	}
	if s.on = nil; err == nil {
		s.on = l
	}
	return err
}

// restore tells a new link what the client had told the backend before.
func (l *link) restore() {
	l.relay.mu.Lock()
	level, watched := l.relay.client.logLevel, maps.Clone(l.backend.watched)
	l.relay.mu.Unlock()
	ctx, cancel := context.WithTimeout(l.relay.ctx, l.relay.timing.listing)
	defer cancel()
	l.tellLevel(ctx, level)
	for uri, s := range watched {
		if err := l.establish(l.relay.ctx, uri, s); err != nil {
			l.backend.log.Warn().Err(err).Msg("a subscription was lost in the restart")
		}
	}
}

// updated passes on notifications/resources/updated, which may name a part of what was subscribed to.
func (l *link) updated(m *wire.Message) {
	uri := wire.Text(m.Body.Get("uri"))
	l.relay.mu.Lock()
	defer l.relay.mu.Unlock()
	var covering []string
	for watched, s := range l.backend.watched {
		if strings.HasPrefix(uri, watched) {
			covering = append(covering, s.exposed)
		}
	}
	params := withMeta(m.Body, wire.ParseObject(m.Body.Get("_meta")).Without(mcp.MetaKeySubscriptionID))
	if covering != nil {
		if owner, _ := l.relay.unalias(covering[0]); owner != nil {
			params = params.WithText("uri", l.backend.alias(uri))
		}
	}
	l.relay.push(wire.Request(nil, m.Method, params.JSON()))
	for q, f := range l.relay.listeners {
		if slices.ContainsFunc(covering, func(exposed string) bool { return slices.Contains(f.uris, exposed) }) {
			l.relay.out.Queue(tagged(q, m.Method, params))
		}
	}
}
