package engine

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"sync"
	"time"

	"bulla/internal/judge/gate"
	"bulla/internal/judge/world"
	"bulla/internal/parse/pathname"
)

const (
	// Deadline is how long judging one call may take.
	Deadline = 2 * time.Second
	// maxWaiting bounds the looks at a disk that are under way, as each that hangs keeps a thread.
	maxWaiting = 256
)

var (
	errDeadline = fmt.Errorf("judging it took over %v", Deadline)
	errHung     = errors.New("a folder that it needs does not answer")
)

// watch knows which looks at the disk are under way. A call that needs a path at which one has
// hung fails at once, and so never waits a second time.
type watch struct {
	mu      sync.Mutex
	waiting map[*look]struct{}
}

type look struct {
	path  string
	since time.Time
}

// run gives judge a disk that refuses to wait once ctx or the deadline has ended. It does not wait for judge then either.
func (w *watch) run(ctx context.Context, disk world.Disk, judge func(world.Disk) (gate.Judgement, error)) (gate.Judgement, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, Deadline, errDeadline)
	defer cancel()
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	var (
		j     gate.Judgement
		err   error
		fault = make(chan any, 1)
	)
	go func() {
		defer func() { fault <- recover() }()
		j, err = judge(watchedDisk{w, disk, ctx, fail})
	}()
	select {
	case cause := <-fault:
		if cause != nil {
			panic(cause)
		}
	case <-ctx.Done():
	}
	// What a disk could not tell must not pass for a file that is not there.
	if ctx.Err() != nil {
		return gate.Judgement{}, context.Cause(ctx)
	}
	return j, err
}

func (w *watch) begin(l *look) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	for other := range w.waiting {
		if _, below := pathname.Under(l.path, other.path); below && l.since.Sub(other.since) >= Deadline/2 {
			return false
		}
	}
	if w.waiting == nil {
		w.waiting = map[*look]struct{}{}
	}
	if len(w.waiting) == maxWaiting {
		return false
	}
	w.waiting[l] = struct{}{}
	return true
}

func (w *watch) end(l *look) {
	w.mu.Lock()
	defer w.mu.Unlock()
	delete(w.waiting, l)
}

type watchedDisk struct {
	watch *watch
	disk  world.Disk
	ctx   context.Context
	fail  context.CancelCauseFunc
}

func watched[T any](d watchedDisk, path string, ask func() (T, error)) (none T, err error) {
	l := &look{path, time.Now()}
	if d.ctx.Err() != nil || !d.watch.begin(l) {
		d.fail(errHung)
		return none, errHung
	}
	defer d.watch.end(l)
	return ask()
}

func (d watchedDisk) Lstat(path string) (fs.FileMode, error) {
	return watched(d, path, func() (fs.FileMode, error) { return d.disk.Lstat(path) })
}

func (d watchedDisk) Readlink(path string) (string, error) {
	return watched(d, path, func() (string, error) { return d.disk.Readlink(path) })
}

func (d watchedDisk) ReadDir(path string, most int) ([]fs.DirEntry, error) {
	return watched(d, path, func() ([]fs.DirEntry, error) { return d.disk.ReadDir(path, most) })
}

func (d watchedDisk) ReadFile(path string, most int) ([]byte, error) {
	return watched(d, path, func() ([]byte, error) { return d.disk.ReadFile(path, most) })
}

// noDisk finds out whether a call needs the disk, without touching it.
type noDisk struct{ asked bool }

func (d *noDisk) refuse() error {
	d.asked = true
	return ErrNotAtOnce
}

func (d *noDisk) Lstat(string) (fs.FileMode, error)          { return 0, d.refuse() }
func (d *noDisk) Readlink(string) (string, error)            { return "", d.refuse() }
func (d *noDisk) ReadDir(string, int) ([]fs.DirEntry, error) { return nil, d.refuse() }
func (d *noDisk) ReadFile(string, int) ([]byte, error)       { return nil, d.refuse() }
