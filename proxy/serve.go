package proxy

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"bulla/proxy/internal/wire"
)

// relay is one client's session with all the backends.
//
// One goroutine reads the client and one reads each backend. Each handles a call or a result from
// start to end, and none waits for a backend. Whatever must wait gets a goroutine of its own.
type relay struct {
	Options
	outlet
	timing   timing
	local    Local
	reviewer Reviewer // Hooks, if it is one
	roster   atomic.Pointer[[]*backend]
	stderr   *wire.Writer
	listed   claims // the resource URIs and templates in lists
	linked   claims // the URIs in results
	ctx      context.Context
	tasks    sync.WaitGroup
	replying sync.Mutex // lets goroutines add to the backlog one at a time, so that it stays bounded

	// mu guards the rest, and the fields so marked in backend, request, call and ask.
	// It is never held during a hook or a wait.
	mu         sync.Mutex
	changed    chan struct{} // closed and replaced when something that can be awaited changes
	closed     bool
	client     clientState
	requests   map[string]*request        // unanswered, by wire.Key
	working    int                        // how many of them have a goroutine
	answering  int                        // requests no longer among them, whose answers are being written
	routes     map[string]route           // by exposed name, and by long name
	held       map[*backend]chan struct{} // closed when the last call that waits for a backend has gone on
	prompts    map[string]promptRoute
	asks       map[string]*ask // by the id that the client sees
	lastAsk    int64
	parked     map[string]*parking // by requestState
	listeners  map[*request]*filter
	subscribed map[string]func() // ends each resources/subscribe, by URI
}

// Serve relays between a client and the backends until in ends or ctx is done, which are not
// errors. It returns once every backend is gone. It is fastest on pipes and sockets given as
// *os.File, which are in non-blocking mode meanwhile. On any other in, a Read may outlast it.
func Serve(ctx context.Context, in io.Reader, out io.Writer, opts Options) error {
	return serve(ctx, in, out, opts, defaultTiming)
}

func serve(ctx context.Context, in io.Reader, out io.Writer, opts Options, t timing) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	in, out, restore := quicken(ctx, in, out)
	defer restore()
	r, err := newRelay(ctx, out, opts, t)
	if err != nil {
		return err
	}
	for _, b := range r.backends() {
		r.Hooks.BackendChanged(Backend{Server: b.Server, State: Starting})
	}
	for _, b := range r.backends() {
		r.spawn(b.supervise)
	}
	if r.Updates != nil {
		r.spawn(r.follow)
	}
	reader, ended := &clientReader{relay: r}, make(chan error, 1)
	go func() { ended <- wire.ReadLines(in, maxMessage, reader) }()
	select {
	case err = <-ended:
		r.drain()
	case <-r.out.Failed():
	case <-ctx.Done():
	}
	reader.stop(r.close)
	stop()
	r.tasks.Wait()
	r.gate.wait()
	flush(context.WithoutCancel(ctx), r.stderr, lastWords)
	if err != nil {
		return fmt.Errorf("reading from the client: %w", err)
	}
	return nil
}

// quicken puts the client's streams in non-blocking mode, if they are pipes, until restore is called.
func quicken(ctx context.Context, in io.Reader, out io.Writer) (_ io.Reader, _ io.Writer, restore func()) {
	var pipes []*wire.Pipe
	if pipe := wire.OpenPipe(in); pipe != nil {
		in, pipes = pipe, append(pipes, pipe)
	}
	if pipe := wire.OpenPipe(out); pipe != nil {
		context.AfterFunc(ctx, func() { pipe.Close() }) // This frees a reader whose result is not being taken.
		out, pipes = pipe, append(pipes, pipe)
	}
	return in, out, func() {
		for _, pipe := range slices.Backward(pipes) {
			pipe.Close()
		}
	}
}

func newRelay(ctx context.Context, out io.Writer, opts Options, t timing) (*relay, error) {
	opts.Version = cmp.Or(opts.Version, "unknown")
	r := &relay{
		Options: opts, timing: t, ctx: ctx, changed: make(chan struct{}),
		stderr:   wire.NewWriter(cmp.Or(opts.Stderr, io.Discard)),
		requests: map[string]*request{}, held: map[*backend]chan struct{}{}, asks: map[string]*ask{},
		parked: map[string]*parking{}, listeners: map[*request]*filter{}, subscribed: map[string]func(){},
	}
	r.listed, r.linked = newClaims(maxResources), newClaims(maxLinks)
	if r.Hooks == nil {
		r.Hooks = noHooks{}
	}
	r.connect(out, r.Hooks)
	r.local = r.Hooks.Local()
	r.reviewer, _ = r.Hooks.(Reviewer)
	if err := checkNames(opts.Servers); err != nil {
		return nil, err
	}
	var backends []*backend
	for _, s := range opts.Servers {
		backends = append(backends, newBackend(r, s))
	}
	r.roster.Store(&backends)
	r.reroute()
	return r, nil
}

// drain lets the client have the answers to what it sent before its input ended.
func (r *relay) drain() {
	answered := func() bool { return len(r.requests) == len(r.listeners) && r.answering == 0 }
	r.update(func() { r.client.draining = true })
	r.settle(r.ctx, answered)
	began := time.Now()
	r.await(r.ctx, r.timing.drain, answered)
	r.endListeners()
	r.gate.wait()
	flush(r.ctx, r.out, max(r.timing.drain-time.Since(began), r.timing.drain/10))
}

// flush waits a while for a Writer's peer to take the backlog.
func flush(ctx context.Context, w *wire.Writer, limit time.Duration) {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	defer context.AfterFunc(ctx, w.Close)()
	w.Wait(0)
}

func (r *relay) close() {
	r.mu.Lock()
	r.closed = true
	for _, p := range r.parked {
		p.expiry.Stop()
	}
	r.mu.Unlock()
	r.out.Close()
}

// spawn runs a task that Serve will wait for, unless Serve is ending. The task must heed r.ctx.
func (r *relay) spawn(task func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if !r.closed {
		r.tasks.Go(task)
	}
}

// after is time.AfterFunc for a task.
func (r *relay) after(d time.Duration, task func()) *time.Timer {
	return time.AfterFunc(d, func() { r.spawn(task) })
}

// update changes the relay's state, and wakes those who await a change.
func (r *relay) update(change func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	change()
	r.wake()
}

func (r *relay) wake() {
	close(r.changed)
	r.changed = make(chan struct{})
}

// await waits a while for a condition, which it tests with mu held.
func (r *relay) await(ctx context.Context, limit time.Duration, holds func() bool) {
	timer := time.NewTimer(limit)
	defer timer.Stop()
	for {
		r.mu.Lock()
		done, changed := holds(), r.changed
		r.mu.Unlock()
		if done {
			return
		}
		select {
		case <-changed:
		case <-timer.C:
			return
		case <-ctx.Done():
			return
		}
	}
}

// sleep reports whether d passed before ctx was done.
func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-ctx.Done():
		return false
	}
}
