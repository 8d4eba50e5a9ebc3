package proxy

import (
	"bytes"
	"slices"
	"time"

	"github.com/mark3labs/mcp-go/mcp"

	"bulla/proxy/internal/wire"
)

// hello is how the client introduced itself, and so how the proxy introduces itself to backends.
// It is never changed.
type hello struct {
	modern       bool
	version      string // to ask for in initialize; empty for the latest
	capabilities []byte // of a stateless client, all that its requests have declared so far
	info         []byte
}

// meet takes note of the client's first request, or of its initialize. The caller holds mu.
func (r *relay) meet(q *request) {
	h := &hello{modern: q.modern, capabilities: q.meta.Get(mcp.MetaKeyClientCapabilities), info: q.meta.Get(mcp.MetaKeyClientInfo)}
	if q.method == "initialize" {
		h.version = mcp.NegotiateLegacyVersion(wire.Text(q.params.Get("protocolVersion")))
		h.capabilities, h.info = q.params.Get("capabilities"), q.params.Get("clientInfo")
		r.client.session, r.client.canAsk = true, canAsk(h.capabilities)
	}
	h.capabilities = bridged(h.capabilities)
	if !wire.IsObject(h.info) {
		h.info = r.identity()
	}
	if r.client.hello == nil {
		r.client.met = time.Now()
		for _, b := range r.backends() {
			if b.state == Starting {
				b.due = r.client.met.Add(r.timing.startup)
			}
		}
	}
	r.introduce(h)
}

// meetAgain takes note of what a stateless request declares for the first time. The caller holds mu.
func (r *relay) meetAgain(q *request) {
	declared := q.meta.Get(mcp.MetaKeyClientCapabilities)
	if r.client.session || bytes.Equal(declared, r.client.declared) {
		return
	}
	r.client.declared = bytes.Clone(declared)
	h := *r.client.hello
	h.capabilities = merged(h.capabilities, bridged(declared))
	r.introduce(&h)
}

func (r *relay) introduce(h *hello) {
	r.client.hello = h
	for _, b := range r.backends() {
		b.keepInformed()
	}
	r.wake()
}

// keepInformed sees to it that a backend knows the client's capabilities. A stateless one is told with
// each request. An older one has to be restarted, which waits for its calls. The caller holds mu.
func (b *backend) keepInformed() {
	l, h := b.link, b.relay.client.hello
	switch {
	case l == nil || l.spent || bytes.Equal(l.told, h.capabilities):
	case l.greeting().modern:
		l.told = h.capabilities
		b.markStale() // It may have more tools for such a client.
	case len(b.calls) == 0:
		l.spent = true
		signal(l.renew)
	}
}

// bridged keeps those of a client's capabilities that work through the proxy.
func bridged(capabilities []byte) []byte {
	var kept wire.Object
	declared := wire.ParseObject(capabilities)
	for _, name := range []string{"roots", "sampling", "elicitation"} {
		kept = kept.With(name, declared.Get(name))
	}
	if apps := wire.Get(declared.Get("extensions"), appsExtension); apps != nil {
		kept = withExtension(kept, appsExtension, apps)
	}
	return kept.JSON()
}

func withExtension(capabilities wire.Object, name string, settings []byte) wire.Object {
	return capabilities.With("extensions", wire.ParseObject(capabilities.Get("extensions")).With(name, settings).JSON())
}

// merged returns known with the capabilities, and the features of them, that only more has.
func merged(known, more []byte) []byte {
	all := wire.ParseObject(known)
	for _, m := range wire.ParseObject(more) {
		name, features := string(m.Name), wire.ParseObject(all.Get(string(m.Name)))
		lacking := slices.DeleteFunc(wire.ParseObject(m.Value), func(f wire.Member) bool { return features.Get(string(f.Name)) != nil })
		if all.Get(name) == nil {
			all = all.With(name, m.Value)
		} else if len(lacking) > 0 {
			all = all.With(name, append(features, lacking...).JSON())
		}
	}
	if (canAsk(known) || canAsk(more)) && !canAsk(all.JSON()) { // Forms go without saying only where no mode is named.
		all = all.With("elicitation", wire.ParseObject(all.Get("elicitation")).With("form", []byte("{}")).JSON())
	}
	return all.JSON()
}

// capabilities returns what the backends can do between them. One that has not been heard from
// might do anything, and the client cannot be told later. The caller holds mu.
func (r *relay) capabilities() []byte {
	offered := func(path ...string) bool {
		return slices.ContainsFunc(r.backends(), func(b *backend) bool { return b.greeting == nil || b.greeting.offers(path...) })
	}
	changing := wire.Object{}.With("listChanged", []byte("true"))
	o := wire.Object{}.With("tools", changing.JSON())
	if offered("prompts") || r.local.Prompt != "" {
		o = o.With("prompts", changing.JSON())
	}
	if offered("resources", "subscribe") {
		o = o.With("resources", changing.With("subscribe", []byte("true")).JSON())
	} else if offered("resources") {
		o = o.With("resources", changing.JSON())
	}
	for _, name := range []string{"completions", "logging"} {
		if offered(name) {
			o = o.With(name, []byte("{}"))
		}
	}
	if offered("extensions", appsExtension) {
		o = withExtension(o, appsExtension, []byte("{}"))
	}
	return o.JSON()
}
