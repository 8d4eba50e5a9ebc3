// Package spool keeps a log from holding up the work that it logs.
package spool

import (
	"errors"
	"io"
	"sync"
	"time"
)

const (
	// batchPause lets a burst of lines gather into one write.
	batchPause = 20 * time.Millisecond
	// closeWait is how long a stuck disk or pipe may delay an exit.
	closeWait = time.Second
)

var errOverflow = errors.New("lines came faster than they could be written, and some were dropped")

// Writer never blocks or fails. One goroutine hands its lines on in batches.
// It is safe for concurrent use.
type Writer struct {
	limit            int
	wake, stop, done chan struct{}

	mu      sync.Mutex
	pending []byte
	dropped bool
}

// New returns a Writer that keeps up to limit bytes for out. The first of a run of failures goes to warn.
func New(out io.Writer, limit int, warn func(error)) *Writer {
	w := &Writer{limit: limit, wake: make(chan struct{}, 1), stop: make(chan struct{}), done: make(chan struct{})}
	go w.run(out, warn)
	return w
}

// Write queues one whole line, or drops it if the queue is full.
func (w *Writer) Write(line []byte) (int, error) {
	w.mu.Lock()
	if len(w.pending)+len(line) <= w.limit {
		w.pending = append(w.pending, line...)
	} else {
		w.dropped = true
	}
	w.mu.Unlock()
	select {
	case w.wake <- struct{}{}:
	default:
	}
	return len(line), nil
}

func (w *Writer) run(out io.Writer, warn func(error)) {
	defer close(w.done)
	var batch []byte
	for failing, last := false, false; !last; {
		select {
		case <-w.wake:
		case <-w.stop:
			last = true
		}
		var overflow error
		if batch, overflow = w.swap(batch[:0]); len(batch) == 0 {
			continue
		}
		_, err := out.Write(batch)
		if err = errors.Join(overflow, err); err != nil && !failing {
			warn(err)
		}
		failing = err != nil
		select {
		case <-time.After(batchPause):
		case <-w.stop:
		}
	}
}

// swap takes the pending lines, and leaves spare to be filled next.
func (w *Writer) swap(spare []byte) (batch []byte, err error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.dropped {
		err = errOverflow
	}
	batch, w.pending, w.dropped = w.pending, spare, false
	return batch, err
}

// Close writes what is still queued, unless that takes too long.
func (w *Writer) Close() {
	close(w.stop)
	select {
	case <-w.done:
	case <-time.After(closeWait):
	}
}
