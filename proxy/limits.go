package proxy

import "time"

// Sizes and counts. Past one, the message at fault gets an error and all else carries on.
const (
	maxMessage      = 128 << 20
	maxSchemaDepth  = 200
	maxPages        = 10_000
	maxInFlight     = 4096 // calls to one backend, and requests that the proxy itself is working on
	maxAsks         = 256  // unanswered requests from one backend to the client
	maxRounds       = 100  // round trips of one call to a stateless backend
	maxName         = 50
	maxInstructions = 2000
	maxResources    = 100_000 // listed URIs whose owner is remembered
	maxLinks        = 20_000  // URIs in results whose owner is remembered

	// A peer with this much unread is sent no more calls; a client is not read from either.
	maxBacklog = 16 << 20
	// Backends are not read from while the client has this much unread.
	clientWindow = 256 << 10
	// A result of this size is written straight from the buffer it was read into.
	largeResult = 32 << 10
	// So is a result of the proxy's own of this size, and its memory is then given back.
	largeList = 1 << 20
)

// timing holds the waits, so that tests can shorten them.
type timing struct {
	greeting  time.Duration // the client's handshake waits for backends
	quick     time.Duration // they wait for one whose tools are remembered, if it took no longer last time
	startup   time.Duration // lists wait for a backend that is starting
	alone     time.Duration // the list of tools waits, while no backend has any
	refresh   time.Duration // they wait for a list that is known to have changed
	probe     time.Duration // server/discover is given to answer before initialize is tried too
	silence   time.Duration // initialize is given to answer before server/discover is tried too
	handshake time.Duration // a backend is given to start
	listing   time.Duration // a backend is given for a list, or another request of the proxy's own
	unasked   time.Duration // a stand-in leaves it to the client to list the tools
	parked    time.Duration // a call is kept for the client's retry
	drain     time.Duration // calls in flight are given to finish once the client's input ends
	backoff   time.Duration // before the first restart; it doubles up to patience
	patience  time.Duration
	stable    time.Duration // of uptime, after which the backoff starts over
}

var defaultTiming = timing{
	greeting: 3 * time.Second, quick: time.Second, startup: 10 * time.Second, alone: 25 * time.Second,
	refresh: 2 * time.Second, probe: 2 * time.Second,
	silence: 8 * time.Second, handshake: 2 * time.Minute, listing: 10 * time.Second, parked: 15 * time.Minute, drain: 3 * time.Second,
	backoff: 250 * time.Millisecond, patience: 5 * time.Minute, stable: 10 * time.Second, unasked: time.Second,
}
