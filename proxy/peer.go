package proxy

import (
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strings"

	"bulla/internal/output/terminal"
	"bulla/internal/signin"
	"bulla/proxy/internal/child"
	"bulla/proxy/internal/remote"
)

// peer is a running backend, local or remote.
type peer struct {
	stdin  io.Writer
	stdout io.ReadCloser
	exited <-chan struct{}
	stop   func() *BackendError // says how it ended
}

func (b *backend) launch() (peer, error) {
	if b.URL != "" {
		return dial(b.Server, remote.Config{Schema: b.inputSchema})
	}
	p, err := startProcess(b.Server, child.Command{Stderr: b.passStderr})
	if err != nil {
		return peer{}, err
	}
	return peer{p.Stdin, p.Stdout, p.Exited(), func() *BackendError {
		status, stderr := p.Stop()
		return &BackendError{Err: fmt.Errorf("%w (%s)", errExited, status), Stderr: stderr}
	}}, nil
}

// startProcess starts a server's command, with its stderr as c says.
func startProcess(s Server, c child.Command) (*child.Process, error) {
	c.Name, c.Args, c.Env, c.Dir = s.Command, s.Args, s.Env, s.Dir
	p, err := child.Start(c)
	if errors.Is(err, exec.ErrNotFound) {
		return nil, fmt.Errorf("%w: %s", ErrNotFound, terminal.Line(s.Command))
	}
	return p, err
}

// passStderr drops lines that are not being read, so that they hold nothing up.
func (b *backend) passStderr(line string) {
	if b.relay.stderr.Backlog() < clientWindow {
		b.relay.stderr.SendLine([]byte("[" + legal(b.Name) + "] " + line))
	}
}

// dial connects to a server. It fills in what the server says of config.
func dial(s Server, config remote.Config) (peer, error) {
	config.Name, config.URL, config.SSE, config.Headers = s.Name, s.URL, s.SSE, s.Headers
	config.OAuth, config.Source, config.MaxMessage = signin.Settings(s.OAuth), s.Source, maxMessage
	c, err := remote.Dial(config)
	if err != nil {
		return peer{}, err
	}
	return peer{c.Stdin, c.Stdout, c.Exited(), func() *BackendError {
		switch err := c.Stop(); {
		case errors.Is(err, remote.ErrUnauthorized):
			return &BackendError{Err: err}
		case err != nil:
			return &BackendError{Err: errors.New(terminal.Line(err.Error()))}
		}
		return &BackendError{Err: errClosed}
	}}, nil
}

// explain returns the cause of a failure, with the last of what the server said.
func explain(e *BackendError) string {
	const shown = 5
	if len(e.Stderr) == 0 {
		return e.Error()
	}
	return e.Error() + "; its last lines on stderr:\n" + strings.Join(e.Stderr[max(0, len(e.Stderr)-shown):], "\n")
}

var errExited = errors.New("the server exited")

// AdoptOrphans lets a program end the daemons that its backends start, which have left both their
// parent and their process group. Call it before Serve or Inspect, and end after them. Meanwhile
// the program must start no process of its own. It has an effect only on Linux.
func AdoptOrphans() (end func()) { return child.AdoptOrphans() }
