// Package errand does work on the disk for callers that must not hang with it.
package errand

import (
	"sync"
	"time"

	"golang.org/x/time/rate"
)

// The limit of Poll. No agent calls so often, and a script that does would spend half of each call
// on files that have not changed.
const (
	perSecond = 50
	burst     = 1000
)

// Errand is work that one goroutine does, in rounds, for all who ask. It is safe for concurrent use.
type Errand struct {
	work     func()
	patience time.Duration
	polls    *rate.Limiter

	mu      sync.Mutex
	running bool
	began   time.Time     // the latest round
	next    chan struct{} // closed after the round that has yet to begin; nil if nobody has asked for one
}

// New returns an errand. Once a round has outlasted patience, nobody waits until it has ended.
func New(patience time.Duration, work func()) *Errand {
	return &Errand{work: work, patience: patience, polls: rate.NewLimiter(perSecond, burst)}
}

// Poll is Await, but in a flood of polls most go by the last round, which is at most 20 ms old.
func (e *Errand) Poll() {
	if e.polls.Allow() {
		e.Await()
	}
}

// Await has the work begin afresh, and waits for it.
func (e *Errand) Await() {
	e.mu.Lock()
	if e.next == nil {
		e.next = make(chan struct{})
	}
	if !e.running {
		e.running, e.began = true, time.Now()
		go e.run()
	}
	done, left := e.next, e.patience-time.Since(e.began)
	e.mu.Unlock()
	select {
	case <-done:
	case <-time.After(left):
	}
}

func (e *Errand) run() {
	for done := e.begin(nil); done != nil; done = e.begin(done) {
		e.work()
	}
}

// begin ends a round, and returns the channel of the next one, or nil if nobody has asked for that.
func (e *Errand) begin(ended chan struct{}) (next chan struct{}) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if ended != nil {
		close(ended)
	}
	next, e.next = e.next, nil
	if e.running = next != nil; e.running {
		e.began = time.Now()
	}
	return next
}
