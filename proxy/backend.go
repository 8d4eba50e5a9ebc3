package proxy

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/rs/zerolog"

	"bulla/proxy/internal/wire"
)

// backend is a configured server, across its restarts.
type backend struct {
	Server
	relay  *relay
	prefix string // of its exposed names
	log    zerolog.Logger
	stale  chan struct{} // its tools have changed
	renew  chan struct{} // the client's capabilities have

	checkOnce sync.Once
	way       opening // how it last opened; this belongs to the supervisor

	// Guarded by relay.mu.
	state    State
	err      *BackendError
	link     *link     // nil unless it is Ready
	greeting *greeting // the latest
	late     bool      // the client's handshake was answered before its first
	tools    []tool
	due      time.Time // until then, wait for its next change
	calls    map[*call]struct{}
	openAsks int // how many of relay.asks are its
	level    int // the rank of the log level it was last told, or -1
	watched  map[string]*subscription
}

func newBackend(r *relay, s Server) *backend {
	return &backend{relay: r, Server: s, prefix: legal(s.Name) + separator, log: r.Log.With().Str("server", s.Name).Logger(), state: Starting,
		stale: make(chan struct{}, 1), renew: make(chan struct{}, 1), calls: map[*call]struct{}{}, watched: map[string]*subscription{}}
}

func signal(c chan struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}

var errRenewed = errors.New("the client changed its capabilities")

// supervise keeps the backend running until the relay ends.
func (b *backend) supervise() {
	for delay := b.relay.timing.backoff; ; {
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
		} else if b.relay.ctx.Err() == nil {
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
	for {
		select {
		case <-b.relay.ctx.Done():
			return errors.New("bulla is shutting down")
		case <-l.ctx.Done():
			return nil
		case <-b.renew:
			return errRenewed
		case <-b.stale:
		}
		ctx, cancel := context.WithTimeout(b.relay.ctx, b.relay.timing.listing)
		fresh, err := l.readTools(ctx)
		cancel()
		if err == nil {
			tools = fresh
		} else if l.ctx.Err() == nil && b.relay.ctx.Err() == nil {
			b.log.Warn().Err(err).Msg("keeping the server's earlier tools")
		}
		b.publish(l, tools)
		sleep(b.relay.ctx, pace)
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

// publish makes the backend Ready with these tools. Only the supervisor changes state, link and
// tools, so it may read them without the lock.
func (b *backend) publish(l *link, tools []tool) {
	arrived, changed := b.link != l, !sameTools(b.tools, tools)
	if arrived || changed {
		b.relay.Hooks.BackendChanged(b.report(l, tools))
	}
	if arrived {
		b.log.Info().Int("tools", len(tools)).Str("protocol", l.greeting().protocol).Msg("ready")
	}
	b.relay.update(func() {
		b.state, b.err, b.link = Ready, nil, l
		if len(b.stale) == 0 && len(b.renew) == 0 {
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
	if failure == nil {
		b.relay.Hooks.BackendChanged(Backend{Server: b.Server, State: state})
	} else if b.state != state || b.err.Error() != failure.Error() {
		b.relay.Hooks.BackendChanged(Backend{Server: b.Server, State: state, Err: failure})
		event := b.log.Error().Err(failure)
		if len(failure.Stderr) > 0 {
			event.Strs("stderr", failure.Stderr)
		}
		event.Msg("the server " + string(state))
	}
	b.relay.update(func() {
		if state == Failed && b.state != Failed && b.greeting != nil {
			b.setTools(nil)
			b.announceOthers()
		}
		b.state, b.err, b.link, b.due = state, failure, nil, time.Time{}
		if state != Failed && restartIn < b.relay.timing.startup {
			b.due = time.Now().Add(b.relay.timing.startup)
		}
	})
}
