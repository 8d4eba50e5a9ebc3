package proxy

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/mark3labs/mcp-go/mcp"

	"bulla/proxy/internal/wire"
)

// change is a kind of list change.
type change struct{ list, method, filterKey string }

var (
	toolsChanged     = change{"tools", "notifications/tools/list_changed", "toolsListChanged"}
	promptsChanged   = change{"prompts", "notifications/prompts/list_changed", "promptsListChanged"}
	resourcesChanged = change{"resources", "notifications/resources/list_changed", "resourcesListChanged"}
	changes          = []change{toolsChanged, promptsChanged, resourcesChanged}
)

// notified handles a notification from a backend.
func (l *link) notified(m *wire.Message) {
	switch m.Method {
	case "notifications/progress":
		l.progress(m)
	case "notifications/cancelled":
		if !l.watchEvent(m.Body.Get("requestId"), false) {
			l.askCancelled(m.Body)
		}
	case "notifications/subscriptions/acknowledged":
		l.watchEvent(wire.Get(m.Body.Get("_meta"), mcp.MetaKeySubscriptionID), true)
	case "notifications/message":
		l.logged(m)
	case "notifications/resources/updated":
		l.updated(m)
	case toolsChanged.method:
		l.backend.toolsAreStale()
	default:
		if m.Method == resourcesChanged.method {
			l.surveyed.Store(false)
		}
		l.relay.mu.Lock()
		defer l.relay.mu.Unlock()
		if i := slices.IndexFunc(changes, func(c change) bool { return c.method == m.Method }); i >= 0 {
			l.relay.announce(changes[i])
		} else if strings.HasPrefix(m.Method, "notifications/") && !strings.HasPrefix(m.Method, "notifications/tasks/") {
			l.relay.push(wire.Request(nil, m.Method, m.Params))
		}
	}
}

// toolsAreStale has the supervisor read the tools again. The client hears of it after that.
func (b *backend) toolsAreStale() {
	b.relay.mu.Lock()
	defer b.relay.mu.Unlock()
	b.markStale()
}

// markStale is toolsAreStale for a caller that holds mu.
func (b *backend) markStale() {
	if due := time.Now().Add(b.relay.timing.refresh); b.state == Ready && due.After(b.due) {
		b.due = due
	}
	signal(b.stale)
}

// announce tells the client that a list has changed. The caller holds mu.
func (r *relay) announce(c change) {
	if r.client.listed || c != toolsChanged && r.client.greeted {
		r.push(wire.Request(nil, c.method, nil))
	}
	for q, f := range r.listeners {
		if wire.IsTrue(f.kinds.Get(c.filterKey)) {
			r.out.Send(tagged(q, c.method, nil))
		}
	}
}

// announceOthers tells the client that the backend's prompts and resources came or went.
// The caller holds mu.
func (b *backend) announceOthers() {
	for _, c := range []change{promptsChanged, resourcesChanged} {
		if b.relay.client.listed && b.greeting != nil && b.greeting.offers(c.list) {
			b.relay.announce(c)
		}
	}
}

// filter is what a stateless client listens for.
type filter struct {
	kinds wire.Object
	uris  []string
}

func tagged(listener *request, method string, params wire.Object) wire.Frame {
	meta := wire.ParseObject(params.Get("_meta")).With(mcp.MetaKeySubscriptionID, listener.id)
	return wire.Request(nil, method, withMeta(params, meta).JSON())
}

// listen serves subscriptions/listen until the client cancels it.
func (r *relay) listen(ctx context.Context, q *request) (result, failure []byte) {
	wanted, f := wire.ParseObject(q.params.Get("notifications")), new(filter)
	for _, c := range changes {
		if wire.IsTrue(wanted.Get(c.filterKey)) {
			f.kinds = f.kinds.With(c.filterKey, []byte("true"))
		}
	}
	var granted [][]byte
	for _, uri := range wire.Elements(wanted.Get("resourceSubscriptions")) {
		if release, failure := r.watch(ctx, wire.Text(uri)); failure == nil {
			defer release()
			f.uris, granted = append(f.uris, wire.Text(uri)), append(granted, uri)
		}
	}
	if granted != nil {
		f.kinds = f.kinds.With("resourceSubscriptions", wire.Array(granted...))
	}
	r.update(func() {
		if r.live(q) {
			r.listeners[q] = f
			r.out.Send(tagged(q, "notifications/subscriptions/acknowledged", wire.Object{}.With("notifications", f.kinds.JSON())))
		}
	})
	<-ctx.Done()
	return nil, nil
}

// endListeners closes each subscription in good order.
func (r *relay) endListeners() {
	r.mu.Lock()
	listeners := r.listeners
	r.listeners = map[*request]*filter{}
	r.mu.Unlock()
	for q := range listeners {
		r.reply(q, withMeta(nil, wire.Object{}.With(mcp.MetaKeySubscriptionID, q.id)).JSON(), nil)
	}
}
