package proxy

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"io"
	"os"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"github.com/rs/zerolog"

	"bulla/proxy/internal/wire"
)

// StandInOptions configures StandIn.
type StandInOptions struct {
	Server Server // its Include, Exclude and Timeout are left to the client, and not read
	Hooks  Hooks  // nil for a plain relay; Local, CallLocal and PromptText are not called
	// Answering, if set, is called just before the client can see an answer that AfterCall will get.
	Answering func(Call, Outcome)
	Notes     bool             // widen each outputSchema that would not allow a Note
	Log       zerolog.Logger   // the zero value is silent; its writer must not block
	Stderr    *os.File         // becomes the server's own stderr; may be nil
	Signals   <-chan os.Signal // the first is passed to the server, and ends the relay; may be nil
}

// standIn relays between a client and one server, which see each other as they are. It follows
// what they say, and steps in only on tool calls.
//
// One goroutine reads each side, and handles a message from start to end.
type standIn struct {
	StandInOptions
	outlet
	timing   timing
	reviewer Reviewer // Hooks, if it is one
	ctx      context.Context
	tasks    sync.WaitGroup
	toServer atomic.Pointer[wire.Writer] // each connection to a remote server has its own
	idPrefix string                      // of the ids that are the relay's own
	lastID   atomic.Int64
	answered chan struct{} // signalled when an exchange is over
	telling  sync.Mutex    // keeps the calls to BackendChanged in order

	// mu guards the rest, and the fields so marked in exchange and toolCall.
	// It is never held during a hook or a wait.
	mu        sync.Mutex
	closing   bool                  // the server is sent nothing more
	open      map[string]*exchange  // unanswered, by the wire.Key of the client's id
	sent      map[string]*exchange  // those that the server has, by the key of its id for them
	own       map[string]answerChan // the relay's own requests to either side
	kept      map[string]*toolCall  // calls that the client is expected to come back for
	rootsAsks map[string]bool       // the server's unanswered requests for roots
	session   session
	catalog   soloCatalog
	lastHeld  chan struct{} // closed when the last call that waits for the tools has gone on
}

// StandIn relays between a client and one server, under the server's own name. Whatever is no tool
// call passes as it is. It returns when the server has exited, and ends it if in ends, ctx is done
// or a signal comes. The state says how it exited, and is nil for a remote server.
// What Serve says of pipes holds here too.
func StandIn(ctx context.Context, in io.Reader, out io.Writer, opts StandInOptions) (*os.ProcessState, error) {
	return runStandIn(ctx, in, out, opts, defaultTiming)
}

func runStandIn(ctx context.Context, in io.Reader, out io.Writer, opts StandInOptions, t timing) (*os.ProcessState, error) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	in, out, restore := quicken(ctx, in, out)
	defer restore()
	s := newStandIn(ctx, out, opts, t)
	s.Hooks.BackendChanged(Backend{Server: s.Server, State: Starting})
	server, err := s.start()
	if err != nil {
		return nil, err
	}
	reader, hungUp := &soloClientReader{standIn: s}, make(chan struct{})
	go func() {
		defer close(hungUp)
		_ = wire.ReadLines(in, maxMessage, reader) // However it ends, the client is gone.
	}()
	if s.await(server, hungUp, nil) {
		s.drain(server)
	}
	reader.stop()
	s.stopSending()
	state := server.stop()
	flush(ctx, s.out, t.refresh)
	stop()
	s.out.Close()
	s.tasks.Wait()
	s.giveUp()
	return state, nil
}

func newStandIn(ctx context.Context, out io.Writer, opts StandInOptions, t timing) *standIn {
	opts.Hooks = cmp.Or[Hooks](opts.Hooks, noHooks{})
	s := &standIn{
		StandInOptions: opts, timing: t, ctx: ctx, idPrefix: "bulla-" + rand.Text()[:8] + "-", answered: make(chan struct{}, 1),
		open: map[string]*exchange{}, sent: map[string]*exchange{}, own: map[string]answerChan{},
		kept: map[string]*toolCall{}, rootsAsks: map[string]bool{}, catalog: soloCatalog{stale: true},
	}
	s.connect(out, opts.Hooks)
	s.reviewer, _ = opts.Hooks.(Reviewer)
	return s
}

// await waits for an event or a timeout. It returns false if the relay must end first.
func (s *standIn) await(server soloServer, event <-chan struct{}, timeout <-chan time.Time) bool {
	select {
	case <-event:
		return true
	case <-timeout:
		return true
	case sig := <-s.Signals:
		server.signal(sig)
	case <-server.exited():
	case <-s.out.Failed():
	case <-s.ctx.Done():
	}
	return false
}

// ownTime, with the first wait of child.Stop, makes the 2 s that clients give a server to end unasked.
const ownTime = 1300 * time.Millisecond

// drain lets the client have the answers to what it sent before its input ended, and then lets
// the server end in its own time.
func (s *standIn) drain(server soloServer) {
	limit := s.timing.drain
	s.mu.Lock()
	if s.session.hungUp = true; s.session.greeting != nil {
		limit += s.timing.startup
	}
	s.mu.Unlock()
	for end := time.Now().Add(limit); s.owesAnswers() && time.Now().Before(end); {
		if !s.await(server, s.answered, time.After(time.Until(end))) {
			return
		}
	}
	s.stopSending()
	flush(s.ctx, s.toServer.Load(), lastWords)
	server.hangUp()
	s.await(server, nil, time.After(ownTime))
}

func (s *standIn) owesAnswers() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, e := range s.open {
		if e.method != "subscriptions/listen" {
			return true
		}
	}
	return false
}

func (s *standIn) stopSending() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.closing = true
}

// giveUp tells the hooks of the calls that will now never be answered.
func (s *standIn) giveUp() {
	s.loseSent(errExited, nil)
	s.mu.Lock()
	kept := s.kept
	s.kept = map[string]*toolCall{}
	s.mu.Unlock()
	for _, c := range kept {
		c.expiry.Stop()
		c.abandon()
	}
}

// spawn runs a task that StandIn will wait for, and reports whether it was not too late for one.
// The task must heed s.ctx. The caller holds mu.
func (s *standIn) spawn(task func()) bool {
	if !s.closing {
		s.tasks.Go(task)
	}
	return !s.closing
}

// newID returns an id that neither side will use.
func (s *standIn) newID() []byte {
	return wire.Quote(s.idPrefix + strconv.FormatInt(s.lastID.Add(1), 10))
}

func (s *standIn) isOwn(id []byte) bool {
	return wire.IsString(id) && bytes.HasPrefix(id[1:], []byte(s.idPrefix))
}

// ask sends a request of the relay's own, to either side, and waits for the answer.
func (s *standIn) ask(ctx context.Context, to *wire.Writer, method string, params wire.Object) (answer, error) {
	id, done := s.newID(), make(answerChan, 1)
	s.mu.Lock()
	s.own[wire.Key(id)] = done
	s.mu.Unlock()
	to.Send(wire.Request(id, method, params.JSON()))
	select {
	case a := <-done:
		return a, nil
	case <-to.Failed():
	case <-ctx.Done():
		to.Send(wire.Request(nil, "notifications/cancelled", wire.Object{}.With("requestId", id).JSON()))
	}
	s.takeOwn(id, answer{})
	return answer{}, cmp.Or(ctx.Err(), errClosed)
}

// takeOwn takes an answer, however late, if its id is one of the relay's own.
func (s *standIn) takeOwn(id []byte, a answer) bool {
	if !s.isOwn(id) {
		return false
	}
	s.mu.Lock()
	done := s.own[wire.Key(id)]
	delete(s.own, wire.Key(id))
	s.mu.Unlock()
	if done != nil {
		done <- a.clone()
	}
	return true
}
