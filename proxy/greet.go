package proxy

import (
	"bytes"
	"context"
	"slices"
	"time"

	"github.com/mark3labs/mcp-go/mcp"

	"bulla/proxy/internal/wire"
)

// hello is how the client introduced itself, and so how the proxy introduces itself to backends.
type hello struct {
	modern       bool
	version      string // to ask for in initialize; empty for the latest
	capabilities []byte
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
	// A client may probe with few capabilities and then initialize with more. Backends must know.
	first := r.client.hello == nil
	renew := !first && !bytes.Equal(r.client.hello.capabilities, h.capabilities)
	r.client.hello = h
	for _, b := range r.backends {
		if renew && b.state != Failed || first && b.state == Starting {
			b.due = time.Now().Add(r.timing.startup)
		}
		if renew {
			signal(b.renew)
		}
	}
	r.wake()
}

// bridged keeps those of a client's capabilities that work through the proxy.
func bridged(capabilities []byte) []byte {
	var kept wire.Object
	for _, name := range []string{"roots", "sampling", "elicitation"} {
		kept = kept.With(name, wire.Get(capabilities, name))
	}
	return kept.JSON()
}

func (r *relay) identity() []byte {
	return wire.Object{}.WithText("name", "bulla").WithText("version", r.Version).JSON()
}

// greet answers initialize and server/discover.
func (r *relay) greet(ctx context.Context, q *request) (result, failure []byte) {
	r.await(ctx, r.timing.greeting, func() bool {
		return !slices.ContainsFunc(r.backends, func(b *backend) bool { return b.state == Starting && b.greeting == nil })
	})
	r.mu.Lock()
	defer r.mu.Unlock()
	o := wire.Object{}.With("supportedVersions", supportedVersions())
	if !q.modern {
		o = wire.Object{}.WithText("protocolVersion", r.client.hello.version).With("serverInfo", r.identity())
	}
	o = o.With("capabilities", r.capabilities())
	for _, b := range r.backends {
		b.late = b.greeting == nil
	}
	clear(r.listings)
	if text := r.instructions(); text != "" {
		o = o.WithText("instructions", text)
	}
	return o.JSON(), nil
}

// capabilities returns what the backends can do between them. One that has not been heard from
// might do anything, and the client cannot be told later. The caller holds mu.
func (r *relay) capabilities() []byte {
	offered := func(path ...string) bool {
		return slices.ContainsFunc(r.backends, func(b *backend) bool { return b.greeting == nil || b.greeting.offers(path...) })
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
	return o.JSON()
}

func supportedVersions() []byte {
	var versions [][]byte
	for _, version := range mcp.ValidProtocolVersions {
		versions = append(versions, wire.Quote(version))
	}
	return wire.Array(versions...)
}

func unsupportedVersion(requested string) []byte {
	data := wire.Object{}.With("supported", supportedVersions()).WithText("requested", requested)
	return wire.ParseObject(wire.Failure(mcp.UNSUPPORTED_PROTOCOL_VERSION, "Unsupported protocol version")).With("data", data.JSON()).JSON()
}
