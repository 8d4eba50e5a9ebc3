package proxy

import (
	"context"
	"io"
)

// Inspect starts a server, reads all its tools and stops it. The deadline of ctx bounds the wait.
// An error is a *BackendError.
func Inspect(ctx context.Context, s Server) (Backend, error) {
	r, _ := newRelay(ctx, io.Discard, Options{Servers: []Server{s}}, defaultTiming) // One name cannot clash.
	r.client.hello = &hello{capabilities: []byte("{}"), info: r.identity()}
	r.closed = true
	defer r.backends()[0].stop(nil)
	l, tools, err := r.backends()[0].start()
	if err != nil {
		return Backend{Server: s, State: Failed, Err: err}, err
	}
	l.close(l.stop(nil))
	return r.backends()[0].report(l, tools), nil
}
