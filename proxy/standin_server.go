package proxy

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"time"

	"bulla/proxy/internal/child"
	"bulla/proxy/internal/remote"
	"bulla/proxy/internal/wire"
)

// soloServer is the server behind a stand-in.
type soloServer interface {
	exited() <-chan struct{}
	signal(os.Signal)
	hangUp() // ends its input
	// stop ends it, passes on its last words, and returns how it exited if it is a process.
	stop() *os.ProcessState
}

func (s *standIn) start() (soloServer, error) {
	if s.Server.URL != "" {
		return s.startRemote(), nil
	}
	p, err := startProcess(s.Server, child.Command{StderrFile: s.Stderr})
	if err != nil {
		return nil, err
	}
	s.toServer.Store(wire.NewWriter(p.Stdin))
	return &soloProcess{standIn: s, process: p, read: s.read(p.Stdout)}, nil
}

// read relays a server's output, and returns a channel that is closed at its end.
func (s *standIn) read(stdout io.Reader) <-chan struct{} {
	done := make(chan struct{})
	s.tasks.Go(func() {
		defer close(done)
		_ = wire.ReadLines(stdout, maxMessage, s.newServerReader()) // However it ends, the server's exit says more.
	})
	return done
}

type soloProcess struct {
	*standIn
	process *child.Process
	read    <-chan struct{}
}

func (p *soloProcess) exited() <-chan struct{} { return p.process.Exited() }
func (p *soloProcess) signal(sig os.Signal)    { p.process.Signal(sig) }
func (p *soloProcess) hangUp()                 { p.process.HangUp() }

func (p *soloProcess) stop() *os.ProcessState {
	p.process.Stop()
	p.toServer.Load().Close()
	awaitAtMost(p.timing.refresh, p.read) // A daemon that it started may hold the pipe open.
	p.process.Stdout.Close()
	return p.process.State()
}

func awaitAtMost(limit time.Duration, done <-chan struct{}) {
	select {
	case <-done:
	case <-time.After(limit):
	}
}

// soloRemote is a remote server. A client would mend a lost connection to it, but takes the exit of
// a process as final. So the stand-in connects again with the next message, and repeats the handshake.
type soloRemote struct {
	*standIn
	end  context.CancelFunc
	done chan struct{}
}

func (s *standIn) startRemote() soloServer {
	ctx, end := context.WithCancel(s.ctx)
	r := &soloRemote{standIn: s, end: end, done: make(chan struct{})}
	messages, sink := io.Pipe()
	s.toServer.Store(wire.NewWriter(sink))
	go func() {
		defer close(r.done)
		for {
			cause := r.carry(ctx, messages)
			if ctx.Err() != nil {
				return
			}
			s.Log.Warn().Err(cause).Msg("the connection to the server has ended")
			messages, sink = io.Pipe()
			s.loseSent(cause, wire.NewWriter(sink))
		}
	}()
	return r
}

func (r *soloRemote) exited() <-chan struct{} { return r.done }
func (r *soloRemote) signal(os.Signal)        {}
func (r *soloRemote) hangUp()                 { r.end() }

func (r *soloRemote) stop() *os.ProcessState {
	r.end()
	<-r.done
	return nil
}

// carry waits for a message, and then carries messages for as long as one connection lasts.
func (r *soloRemote) carry(ctx context.Context, messages io.ReadCloser) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	context.AfterFunc(ctx, func() { messages.Close() })
	waiting := bufio.NewReader(messages)
	if _, err := waiting.Peek(1); err != nil {
		return err
	}
	p, err := dial(r.Server, remote.Config{Schema: r.inputSchema, Lobby: true, Log: r.Log})
	if err != nil {
		return err
	}
	read, refusal := r.read(p.stdout), make(chan error, 1)
	go func() {
		err := r.greetAgain(ctx, p.stdin)
		if err == nil {
			_, _ = io.Copy(p.stdin, waiting) // It ends with the connection.
		}
		refusal <- err
	}()
	select {
	case <-p.exited:
	case <-ctx.Done():
	case err = <-refusal:
	}
	cause := p.stop()
	if awaitAtMost(lastWords, read); err != nil {
		return err
	}
	return cause
}

// greetAgain opens a session as the client once did, unless it never did or is doing so now.
func (r *soloRemote) greetAgain(ctx context.Context, stdin io.Writer) error {
	r.mu.Lock()
	opening := r.session.opening
	needed := opening != nil && r.session.greeting == nil
	if needed { // It may be another server now.
		r.catalog.stale = true
	}
	r.mu.Unlock()
	if !needed {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, r.timing.handshake)
	defer cancel()
	w := wire.NewWriter(stdin)
	a, err := r.ask(ctx, w, "initialize", opening)
	if a.failure != nil {
		err = rpcError(a.failure)
	}
	if err != nil {
		return fmt.Errorf("a new session could not be opened: %w", err)
	}
	w.Send(wire.Request(nil, "notifications/initialized", nil))
	w.Wait(0)
	return nil
}
