// Package readback finds out in which convention a server stores an argument. A value that is
// written and the same record read back make a cycle, and whatever the trip has done to the value
// measures the field. It makes no calls of its own.
package readback

import (
	"bytes"
	"slices"
	"sync"
	"time"

	"bulla/internal/judge/extract"
	"bulla/internal/judge/lesson"
)

// The limits of what is remembered of one server, and of what is searched.
const (
	maxValues   = 256 // that were written
	maxCalls    = 100 // after which a write is forgotten
	lifetime    = 30 * time.Minute
	maxWrite    = 64 << 10 // bytes of arguments, and of their own result
	maxRead     = 256 << 10
	maxNodes    = 10_000
	maxFields   = 1024 // of which something has been seen
	maxSiblings = 64
)

// Ledger remembers the latest writes to each server, and learns from what comes back of them.
// It is safe for concurrent use, and keeps none of the bytes that it is given.
type Ledger struct {
	lessons *lesson.Store
	now     func() time.Time
	servers sync.Map // name -> *server
}

// server is the part of the ledger for one, whose results teach nothing of any other.
type server struct {
	mu     sync.Mutex
	values []*value // oldest first
	calls  int
	fields map[field]*history

	awaiting sync.Mutex // guards what follows, and is never held for long
	until    time.Time  // some value awaits its read-back before then
	latest   *extract.Tool
	run      int // calls in a row of that tool, since a result last showed anything
}

// A run of so many calls is a script's, and only a sample of the rest is watched.
const (
	longRun = 256
	sample  = 1000
)

// New returns a ledger that keeps what it learns in a store.
func New(lessons *lesson.Store, now func() time.Time) *Ledger {
	return &Ledger{lessons: lessons, now: now}
}

// Awaits reports whether the result of a call may teach something, and so is to be shown to Observe.
// It is asked once for each call.
func (l *Ledger) Awaits(tool *extract.Tool, arguments []byte) bool {
	found, ok := l.servers.Load(tool.Server.Name)
	if !ok {
		return writes(tool, arguments)
	}
	s := found.(*server)
	s.awaiting.Lock()
	defer s.awaiting.Unlock()
	if tool != s.latest {
		s.latest, s.run = tool, 0
	}
	if s.run++; s.run > longRun && s.run%sample != 0 {
		return false
	}
	return writes(tool, arguments) || !s.until.IsZero() && l.now().Before(s.until)
}

func writes(tool *extract.Tool, arguments []byte) bool {
	t := tool.Learning()
	return len(arguments) <= maxWrite && (t.Measures || t.Writes && bytes.ContainsRune(arguments, '%'))
}

// Observe takes a call that worked, with the arguments as the server got them, and returns what its
// result showed of each field. Before counts the results that the agent had seen when it made the call.
func (l *Ledger) Observe(tool *extract.Tool, arguments, result []byte, before uint64) (reports []Report) {
	found, ok := l.servers.Load(tool.Server.Name)
	if !ok {
		found, _ = l.servers.LoadOrStore(tool.Server.Name, &server{fields: map[field]*history{}})
	}
	s := found.(*server)
	s.mu.Lock()
	defer s.mu.Unlock()
	defer s.tidy(l.now())
	s.calls++

	var own *write
	if writes(tool, arguments) && len(result) <= maxWrite {
		own = &write{tool: tool, before: before, call: s.calls, at: l.now()}
		s.values = append(s.values, own.read(arguments)...)
	}
	if len(result) > maxRead {
		return nil
	}
	var a *answer
	for _, v := range slices.Backward(s.values) {
		if !v.mayBeIn(own, arguments, result) {
			continue
		}
		if a == nil {
			a = readAnswer(tool, arguments, result, own)
		}
		if e, ok := a.measure(v); ok {
			reports = l.learn(s, v, e, reports)
			s.endRun()
		}
	}
	return reports
}

func (s *server) endRun() {
	s.awaiting.Lock()
	defer s.awaiting.Unlock()
	s.run = 0
}

// tidy forgets old writes.
func (s *server) tidy(now time.Time) {
	s.values = slices.Delete(s.values, 0, max(len(s.values)-maxValues, 0))
	s.values = slices.DeleteFunc(s.values, func(v *value) bool { return s.calls-v.call >= maxCalls || now.Sub(v.at) > lifetime })
	var until time.Time
	for _, v := range s.values {
		if v.open && v.identified() {
			until = v.at.Add(lifetime)
		}
	}
	s.awaiting.Lock()
	defer s.awaiting.Unlock()
	s.until = until
}
