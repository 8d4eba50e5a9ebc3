package proxy

import (
	"context"
	"slices"

	"github.com/mark3labs/mcp-go/mcp"

	"bulla/proxy/internal/wire"
)

func (r *relay) identity() []byte {
	return wire.Object{}.WithText("name", "bulla").WithText("version", r.Version).JSON()
}

// greet answers initialize and server/discover.
func (r *relay) greet(ctx context.Context, q *request) (result, failure []byte) {
	r.await(ctx, r.timing.greeting, func() bool {
		return !slices.ContainsFunc(r.backends(), func(b *backend) bool { return b.state == Starting && b.lastGreeting() == nil })
	})
	r.mu.Lock()
	defer r.mu.Unlock()
	o := wire.Object{}.With("supportedVersions", supportedVersions())
	if !q.modern {
		o = wire.Object{}.WithText("protocolVersion", r.client.hello.version).With("serverInfo", r.identity())
	}
	o = o.With("capabilities", r.capabilities())
	for _, b := range r.backends() {
		b.instructed, b.reported = b.instructions(), b.state == Failed
	}
	r.client.instructed = true
	if text := r.instructions(); text != "" {
		o = o.WithText("instructions", text)
	}
	return o.JSON(), nil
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
