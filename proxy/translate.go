package proxy

import (
	"slices"
	"strings"

	"github.com/mark3labs/mcp-go/mcp"

	"bulla/proxy/internal/wire"
)

// noteKey is where a Note goes in structuredContent.
const noteKey = "_bulla"

// hopByHop lists the _meta keys of a stateless request that concern one connection only.
var hopByHop = []string{mcp.MetaKeyProtocolVersion, mcp.MetaKeyClientCapabilities, mcp.MetaKeyClientInfo, mcp.MetaKeyLogLevel}

// translate puts a request's params into the backend's era. The caller holds mu.
func (l *link) translate(q *request, params wire.Object) wire.Object {
	g, meta := l.greeting(), q.meta
	switch {
	case !g.modern && !q.modern:
		return params
	case !g.modern:
		l.lowerLevel(wire.Text(meta.Get(mcp.MetaKeyLogLevel)))
		params, meta = params.Without("inputResponses", "requestState"), meta.Without(hopByHop...)
	case q.modern:
		meta = meta.With(mcp.MetaKeyClientCapabilities, bridged(meta.Get(mcp.MetaKeyClientCapabilities)))
	default:
		if meta = g.meta(meta, l.relay.client.hello); l.relay.client.logLevel != "" {
			meta = meta.WithText(mcp.MetaKeyLogLevel, l.relay.client.logLevel)
		}
	}
	return withMeta(params, meta)
}

func withMeta(o, meta wire.Object) wire.Object {
	if len(meta) == 0 {
		return o.Without("_meta")
	}
	return o.With("_meta", meta.JSON())
}

// present returns a backend's answer as the client is to get it: most often, as it is.
func (c *call) present(q *request, a answer) (result, failure []byte) {
	if a.failure != nil {
		return nil, c.tool.note.inFailure(q.inEra(a.failure))
	}
	if !wire.IsObject(a.result) {
		return nil, c.tool.note.inFailure(wire.Failure(mcp.INTERNAL_ERROR, "%s answered with a result that is not an object", c.backend.Name))
	}
	body, renamed := c.claimURIs(a.body)
	if !renamed && !c.tool.note.says() && !q.modern && !c.link.greeting().modern {
		return a.result, nil
	}
	if q.modern {
		body = c.relay.modernResult(c.method, body.WithText("resultType", "complete"))
	} else if c.link.greeting().modern {
		body = legacyResult(body)
	}
	return c.tool.note.inResult(body).JSON(), nil
}

func withText(result wire.Object, text string) wire.Object {
	return result.With("content", wire.Array(append(wire.Elements(result.Get("content")), textContent(text))...))
}

func textContent(text string) []byte {
	return wire.Object{}.WithText("type", "text").WithText("text", text).JSON()
}

// modernResult adds what the stateless era requires. What the proxy lists can change at any
// moment and may be private, so nothing is to be cached unless a backend said otherwise.
func (r *relay) modernResult(method string, result wire.Object) wire.Object {
	if result.Get("resultType") == nil {
		result = result.WithText("resultType", "complete")
	}
	cacheable := strings.HasSuffix(method, "/list") || slices.Contains([]string{"resources/read", "server/discover"}, method)
	if cacheable && wire.Text(result.Get("resultType")) == "complete" && (result.Get("ttlMs") == nil || result.Get("cacheScope") == nil) {
		result = result.With("ttlMs", wire.Int(0)).WithText("cacheScope", "private")
	}
	return withMeta(result, wire.ParseObject(result.Get("_meta")).With(mcp.MetaKeyServerInfo, r.identity()))
}

// legacyResult removes what only the stateless era has. That includes structuredContent that is
// not an object, which becomes text if nothing else would be left.
func legacyResult(result wire.Object) wire.Object {
	result = result.Without("resultType", "ttlMs", "cacheScope")
	if structured := result.Get("structuredContent"); structured != nil && !wire.IsObject(structured) {
		if result = result.Without("structuredContent"); len(wire.Elements(result.Get("content"))) == 0 {
			result = withText(result, string(structured))
		}
	}
	return withMeta(result, wire.ParseObject(result.Get("_meta")).Without(mcp.MetaKeyServerInfo))
}
