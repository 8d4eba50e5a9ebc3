package wire

import (
	"runtime/debug"
	"sync"
	"time"
)

// shrinker gives the memory of a huge message back to the system. The runtime would keep it for
// minutes, since an idle process collects no garbage.
type shrinker struct {
	mu    sync.Mutex
	timer *time.Timer
	delay time.Duration
}

var heap shrinker

// FreeSoon says that a huge message has been read by other means than ReadLines.
func FreeSoon() { heap.soon() }

// soon frees memory a second after the last call. A copy of the message may still be in use then,
// so it does so again at doubling intervals, until the runtime's own collection is due.
func (s *shrinker) soon() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.delay = time.Second; s.timer == nil {
		s.timer = time.AfterFunc(s.delay, s.run)
	} else {
		s.timer.Reset(s.delay)
	}
}

func (s *shrinker) run() {
	debug.FreeOSMemory()
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.delay *= 2; s.delay < time.Minute {
		s.timer.Reset(s.delay)
	}
}
