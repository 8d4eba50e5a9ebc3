package proxy

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"github.com/rs/zerolog"

	"bulla/proxy/internal/wire"
)

// backend is a configured server, across its restarts.
type backend struct {
	Server
	relay   *relay
	prefix  string // of its exposed names
	log     zerolog.Logger
	stale   chan struct{}   // its tools have changed
	ctx     context.Context // ends with the relay, or by stop
	stop    context.CancelCauseFunc
	stopped chan struct{} // closed when its supervisor has returned
	shown   atomic.Bool   // the client has called one of its tools that has a view

	telling  sync.Mutex // held while the hooks are told of it
	silenced bool

	// These belong to the supervisor.
	templatesOnce sync.Once
	checkOnce     sync.Once
	way           opening // how it last opened
	wasStateless  bool    // in an earlier run

	// Guarded by relay.mu.
	state      State
	err        *BackendError
	gone       bool      // an update has taken it out
	expected   bool      // it is starting, or soon will be again, so calls wait for it
	link       *link     // nil unless it is Ready
	greeting   *greeting // the latest
	recalled   *greeting // from an earlier run, while its tools of that run are listed
	instructed string    // its instructions, as they were when the client's handshake was answered
	reported   bool      // that answer said that it had failed
	tools      []tool
	templates  []template
	schemes    map[string]bool // of the resources that it has listed
	due        time.Time       // until then, lists wait for its next change
	calls      map[*call]struct{}
	openAsks   int // how many of relay.asks are its
	level      int // the rank of the log level it was last told, or -1
	watched    map[string]*subscription
}

func newBackend(r *relay, s Server) *backend {
	b := &backend{relay: r, Server: s, prefix: legal(s.Name) + separator, log: r.Log.With().Str("server", s.Name).Logger(),
		state: Starting, expected: true, stale: make(chan struct{}, 1), stopped: make(chan struct{}),
		calls: map[*call]struct{}{}, watched: map[string]*subscription{}, schemes: map[string]bool{}}
	b.ctx, b.stop = context.WithCancelCause(r.ctx)
	return b
}

func signal(c chan struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}

var errRenewed = errors.New("the client changed its capabilities")

// supervise keeps the backend running until it is stopped.
func (b *backend) supervise() {
	defer close(b.stopped)
	b.recall()
	for delay := b.relay.timing.backoff; b.ctx.Err() == nil; {
		l, tools, failure := b.start()
		state := Failed
		if failure == nil {
			began := time.Now()
			state, failure = Crashed, l.stop(b.serve(l, tools))
			if time.Since(began) > b.relay.timing.stable {
				delay = b.relay.timing.backoff
			}
		}
		renewed := errors.Is(failure, errRenewed)
		if renewed {
			b.withdraw(Starting, nil, 0)
		} else if b.ctx.Err() == nil {
			b.withdraw(state, failure, delay)
		}
		if l != nil {
			l.close(failure)
		}
		if !renewed {
			if !b.rest(failure, delay) {
				return
			}
			delay = min(2*delay, b.relay.timing.patience)
		}
	}
}

// serve keeps the backend's tools current. It returns nil if the link ended by itself.
func (b *backend) serve(l *link, tools []tool) error {
	const pace = 20 * time.Millisecond // between readings, however often it announces a change
	b.publish(l, tools)
	b.relay.spawn(l.restore)
	b.templatesOnce.Do(func() { b.relay.spawn(l.readTemplates) })
	// Other servers are starting too, and looking for secrets in the tools would slow them.
	first := tools
	remember := sync.OnceFunc(func() { b.remember(l, first) })
	defer time.AfterFunc(10*pace, remember).Stop()
	defer remember()
	for {
		select {
		case <-b.ctx.Done():
			if cause := context.Cause(b.ctx); errors.Is(cause, errRetired) {
				return cause
			}
			return errors.New("bulla is shutting down")
		case <-l.ctx.Done():
			return nil
		case <-l.renew:
			return errRenewed
		case <-b.stale:
		}
		ctx, cancel := context.WithTimeout(b.ctx, b.relay.timing.listing)
		fresh, err := l.readTools(ctx)
		cancel()
		changed := err == nil && !sameTools(tools, fresh)
		if changed {
			tools = fresh
		} else if err != nil && l.ctx.Err() == nil && b.ctx.Err() == nil {
			b.log.Warn().Err(err).Msg("keeping the server's earlier tools")
		}
		if b.publish(l, tools); changed {
			remember()
			b.remember(l, tools)
		}
		sleep(b.ctx, pace)
	}
}

func (b *backend) report(l *link, tools []tool) Backend {
	g := l.greeting()
	report := Backend{Server: b.Server, State: Ready, Protocol: g.protocol, Instructions: g.instructions,
		Name: wire.Text(g.info.Get("name")), Version: wire.Text(g.info.Get("version"))}
	for _, t := range tools {
		report.Tools = append(report.Tools, t.Tool)
	}
	return report
}

// publish makes the backend Ready with these tools.
func (b *backend) publish(l *link, tools []tool) {
	b.relay.mu.Lock()
	arrived, changed := b.link != l, !sameTools(b.tools, tools)
	b.relay.mu.Unlock()
	if arrived || changed {
		b.tell(b.report(l, tools))
	}
	if arrived {
		b.log.Info().Int("tools", len(tools)).Str("protocol", l.greeting().protocol).Msg("ready")
	}
	b.relay.update(func() {
		b.setState(Ready, nil)
		b.link, b.expected = l, false
		if b.keepInformed(); len(b.stale) == 0 {
			b.due = time.Time{}
		}
		b.setTools(tools)
		if arrived {
			b.announceOthers()
		}
	})
}

// withdraw takes the backend out of service. After a crash its tools stay listed, and calls wait
// for it, since it will most likely be back soon.
func (b *backend) withdraw(state State, failure *BackendError, restartIn time.Duration) {
	// Only the supervisor changes state and err, so it may read them without the lock.
	if failure == nil {
		b.tell(Backend{Server: b.Server, State: state})
	} else if b.state != state || b.err.Error() != failure.Error() {
		b.tell(Backend{Server: b.Server, State: state, Err: failure})
		event := b.log.Error().Err(failure)
		if len(failure.Stderr) > 0 {
			event.Strs("stderr", failure.Stderr)
		}
		event.Msg("the server " + string(state))
	}
	b.relay.update(func() {
		if state == Failed && b.state != Failed {
			b.setTools(nil)
			b.announceOthers()
		}
		b.setState(state, failure)
		b.link, b.due, b.expected = nil, time.Time{}, state != Failed && restartIn < b.relay.timing.startup
		if b.expected {
			b.due = time.Now().Add(b.relay.timing.startup)
		}
	})
}

// setState tells the client of a failure, or of its end, since the list of tools names it.
// The caller holds mu.
func (b *backend) setState(state State, failure *BackendError) {
	if (b.state == Failed) != (state == Failed) {
		b.reported = false
		b.relay.announce(toolsChanged)
	}
	b.state, b.err, b.recalled = state, failure, nil
}
