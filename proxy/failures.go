package proxy

import (
	"slices"
	"strconv"

	"github.com/mark3labs/mcp-go/mcp"

	"bulla/proxy/internal/wire"
)

// The stateless era keeps this range of error codes for those that it defines.
const firstReserved, lastReserved = -32099, -32020

// inEra returns a failure with a code that the request's era allows.
func (q *request) inEra(failure []byte) []byte {
	if !q.modern || failure == nil {
		return failure
	}
	o := wire.ParseObject(failure)
	switch code := rpcError(failure).code(); code {
	case mcp.RESOURCE_NOT_FOUND:
		return o.With("code", wire.Int(mcp.INVALID_PARAMS)).JSON()
	case mcp.URL_ELICITATION_REQUIRED: // The client could not be asked, so its agent gets the addresses.
		message := wire.Text(o.Get("message"))
		for _, visit := range visits(failure) {
			message += "\n" + wire.Text(wire.Get(visit, "message")) + " " + wire.Text(wire.Get(visit, "url"))
		}
		return o.With("code", wire.Int(mcp.INTERNAL_ERROR)).WithText("message", message).JSON()
	case mcp.HEADER_MISMATCH, mcp.MISSING_REQUIRED_CLIENT_CAPABILITY, mcp.UNSUPPORTED_PROTOCOL_VERSION:
	default:
		if firstReserved <= code && code <= lastReserved {
			return o.With("code", wire.Int(mcp.INTERNAL_ERROR)).JSON()
		}
	}
	return failure
}

// visits returns the pages that an error of the older era wants the user to visit first.
func visits(failure []byte) [][]byte {
	if rpcError(failure).code() != mcp.URL_ELICITATION_REQUIRED {
		return nil
	}
	return wire.Elements(wire.Get(failure, "data", "elicitations"))
}

// needsVisits reports whether a failure wants pages visited that a stateless client can offer its
// user. If so it asks for that, and then sends the call again.
func (c *call) needsVisits(a answer) bool {
	var requests wire.Object
	for i, visit := range visits(a.failure) {
		request := ask{method: questionMethod, params: wire.ParseObject(visit)}
		requests = requests.With(strconv.Itoa(i), request.inputRequest())
	}
	if requests == nil {
		return false
	}
	c.relay.mu.Lock()
	q := c.q
	c.relay.mu.Unlock()
	if q == nil || !q.modern || !q.canPark() || wire.Get(q.meta.Get(mcp.MetaKeyClientCapabilities), "elicitation", "url") == nil {
		return false
	}
	refusal := a.clone()
	c.obtain(wire.Object{}.With("inputRequests", requests.JSON()), func(responses []byte) {
		declined := func(m wire.Member) bool { return wire.Text(wire.Get(responses, string(m.Name), "action")) != "accept" }
		if slices.ContainsFunc(requests, declined) {
			c.finishNow(refusal)
		} else {
			c.round(c.params, nil)
		}
	})
	return true
}

// checkComplete returns a failure for a stateless backend's result that is of a kind nobody asked for.
func (l *link) checkComplete(result wire.Object) (failure []byte) {
	kind := result.Get("resultType")
	if kind == nil || wire.Text(kind) == "complete" || !l.greeting().modern {
		return nil
	}
	return wire.Failure(mcp.INTERNAL_ERROR, "%s answered with a resultType that is not known here: %.100s", l.backend.Name, kind)
}
