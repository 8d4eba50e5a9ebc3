package signin

import (
	"context"
	"crypto/subtle"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"sync/atomic"
	"time"
)

// callback is the loopback address to which the authorization server sends the browser back.
type callback struct {
	address string
	server  *http.Server
	state   atomic.Pointer[string]
	replies chan url.Values // gets the first with the right state

	closed  chan struct{}
	outcome error // set before closed is
}

var (
	errNoReply = errors.New("that is not the address at which the sign-in ended: it has no code")
	// ErrWrongState says that a reply is forged, or belongs to an earlier attempt.
	ErrWrongState = errors.New("the reply has the wrong state, so it does not belong to this sign-in")
)

// listen takes a free port if port is 0.
func listen(port int) (*callback, error) {
	listener, err := net.Listen("tcp", net.JoinHostPort("127.0.0.1", strconv.Itoa(port)))
	if err != nil {
		return nil, fmt.Errorf("cannot listen for the browser: %w", err)
	}
	c := &callback{address: "http://" + listener.Addr().String() + "/callback", replies: make(chan url.Values, 1), closed: make(chan struct{})}
	if port != 0 { // Claude Code has it so, and the same registration should serve both.
		c.address = fmt.Sprintf("http://localhost:%d/callback", port)
	}
	mux := http.NewServeMux()
	mux.Handle("GET /callback", c)
	c.server = &http.Server{Handler: mux, ReadHeaderTimeout: requestTimeout}
	go func() { _ = c.server.Serve(listener) }() // It ends with close.
	return c, nil
}

func (c *callback) expect(state string) { c.state.Store(&state) }

// take accepts the first reply that has the right state. Any page can send others, so they end nothing.
func (c *callback) take(reply url.Values) error {
	if !reply.Has("code") && !reply.Has("error") {
		return errNoReply
	}
	if state := c.state.Load(); state == nil || subtle.ConstantTimeCompare([]byte(reply.Get("state")), []byte(*state)) == 0 {
		return ErrWrongState
	}
	select {
	case c.replies <- reply:
	default:
	}
	return nil
}

func (c *callback) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	err := c.take(r.URL.Query())
	if err == nil {
		<-c.closed
		err = c.outcome
	}
	if err != nil {
		http.Error(w, "bulla is not signed in: "+err.Error(), http.StatusBadRequest)
		return
	}
	fmt.Fprintln(w, "bulla is signed in. You can close this page.")
}

// close tells the browser how the attempt ended, and stops listening.
func (c *callback) close(outcome error) {
	c.outcome = outcome
	close(c.closed)
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	_ = c.server.Shutdown(ctx) // A browser may hold a connection that it never uses.
	c.server.Close()
}
