package proxy

import (
	"bytes"
	"fmt"
	"strconv"

	"bulla/internal/output/terminal"
	"bulla/proxy/internal/remote"
	"bulla/proxy/internal/wire"
)

// waiter is told the answer to a request, once.
type waiter interface{ answered(answer, *delivery) }

type waiterFunc func(answer, *delivery)

func (f waiterFunc) answered(a answer, d *delivery) { f(a, d) }

// answer is a response. From a link's reader, its bytes are lent until the delivery is flushed.
type answer struct {
	result, failure []byte
	body            wire.Object // the members of result, lent for the call only
	lost            bool        // the failure is the proxy's own
	unsent          bool        // what is more, the request never ran, and the link is ending
}

func (a answer) clone() answer {
	a.result, a.failure = bytes.Clone(a.result), bytes.Clone(a.failure)
	a.body = wire.ParseObject(a.result)
	return a
}

// readFate takes note of a failure that the connection to a remote server gave in its place.
func (a *answer) readFate(from *Server) {
	if a.failure != nil && from.URL != "" {
		fate := remote.FateOf(a.failure)
		a.lost, a.unsent = a.lost || fate != "", fate == remote.Unsent
	}
}

type answerChan chan answer

func (c answerChan) answered(a answer, _ *delivery) { c <- a.clone() }

// rpcError is a JSON-RPC error object.
type rpcError []byte

func (e rpcError) Error() string {
	return terminal.Line(fmt.Sprintf("%.500s (error %d)", wire.Text(wire.Get(e, "message")), e.code()))
}

func (e rpcError) code() int {
	code, _ := strconv.Atoi(string(wire.Get(e, "code"))) // Anything else is no known code.
	return code
}
