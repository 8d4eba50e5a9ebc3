// Package remote makes an HTTP server look like a stdio one: a stream of lines each way.
// mcp-go does the sessions, streams and resumption of both HTTP transports.
package remote

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"log/slog"
	"math"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/mark3labs/mcp-go/client/transport"
	"github.com/mark3labs/mcp-go/mcp"
	"github.com/rs/zerolog"

	"bulla/internal/signin"
	"bulla/proxy/internal/wire"
)

// Config says what to connect to.
type Config struct {
	Name       string // for errors
	URL        string
	SSE        bool
	Headers    map[string]string
	OAuth      signin.Settings
	Source     string // the config that names the server, if one does
	Lobby      bool   // play a server that is not signed in to, in place of ending
	Log        zerolog.Logger
	MaxMessage int
	Schema     func(tool string) []byte // a tool's input schema, for its x-mcp-header arguments
}

// ErrUnauthorized is why a connection ends if its opening is refused. The error is a *signin.Refusal.
var ErrUnauthorized = signin.ErrNeeded

type response = transport.JSONRPCResponse

// notifyTimeout bounds a notification, since the messages after it wait for it.
const notifyTimeout = 10 * time.Second

// Conn is a connection. It ends by itself when the server refuses its opening or forgets its session.
type Conn struct {
	Stdin  io.WriteCloser
	Stdout io.ReadCloser

	config  Config
	site    *site
	out     *io.PipeWriter
	ctx     context.Context
	end     context.CancelCauseFunc
	workers sync.WaitGroup
	listed  atomic.Bool // the server has listed its tools

	invitations invitations
	lobby       lobby

	mu           sync.Mutex
	via          transport.HTTPConnection
	modern       bool
	expired      error  // why the session is over, if it is
	capabilities []byte // the client's, from initialize
	requests     map[string]context.CancelFunc
}

// Dial starts to connect.
func Dial(config Config) (*Conn, error) {
	c := &Conn{config: config, requests: map[string]context.CancelFunc{}}
	var err error
	if c.site, err = newSite(config, c.emit); err != nil {
		return nil, err
	}
	var in *io.PipeReader
	in, c.Stdin = io.Pipe()
	c.Stdout, c.out = io.Pipe()
	c.ctx, c.end = context.WithCancelCause(context.Background())
	c.workers.Go(func() {
		err := c.connect(config.SSE)
		if config.Lobby && errors.Is(err, ErrUnauthorized) {
			err = c.connect(false) // It turns to SSE by itself, once that is let in.
		}
		if err != nil {
			c.end(err)
			return
		}
		_ = wire.ReadLines(in, 2*config.MaxMessage, sender{c}) // It ends when Stdin is closed.
	})
	return c, nil
}

// Exited is closed when the connection has ended.
func (c *Conn) Exited() <-chan struct{} { return c.ctx.Done() }

// Stop ends the connection, and returns why it had ended, if it had.
func (c *Conn) Stop() error {
	cause := context.Cause(c.ctx)
	c.end(nil)
	c.Stdin.Close()
	c.out.Close()
	c.workers.Wait()
	if c.via != nil {
		c.via.Close()
	}
	c.site.base.CloseIdleConnections()
	c.site.account.Settle()
	if refusal, ok := errors.AsType[*signin.Refusal](cause); ok {
		return refusal
	} else if cause == nil {
		return nil
	}
	return errors.New(c.site.describe(cause))
}

// connect keeps the transport that it has, unless the new one starts.
func (c *Conn) connect(sse bool) error {
	via, err := c.newTransport(sse)
	if err != nil {
		return err
	}
	if err := via.Start(c.ctx); err != nil {
		via.Close()
		return err
	}
	c.mu.Lock()
	previous := c.via
	c.via = via
	c.mu.Unlock()
	if previous != nil {
		previous.Close()
	}
	return nil
}

func (c *Conn) newTransport(sse bool) (transport.HTTPConnection, error) {
	client, limit := &http.Client{Transport: c.site}, int64(c.config.MaxMessage)
	silent := slog.New(slog.DiscardHandler) // Its errors quote the URL, which may hold a key.
	if !sse {
		//nolint:staticcheck // The GET stream is deprecated with the older era, whose servers still need it.
		return transport.NewStreamableHTTP(c.config.URL, transport.WithHTTPBasicClient(client), transport.WithHTTPLogger(silent),
			transport.WithHTTPMaxMessageBytes(limit), transport.WithContinuousListening(),
			transport.WithContinuousListeningBackoff(time.Second, time.Minute))
	}
	via, err := transport.NewSSE(c.config.URL, transport.WithHTTPClient(client), transport.WithSSELogger(silent),
		transport.WithMaxMessageBytes(limit), transport.WithResponseTimeout(math.MaxInt64))
	if err != nil {
		return nil, err
	}
	via.SetConnectionLostHandler(func(err error) {
		if !tooLarge(err) {
			err = errors.New("the event stream ended")
		}
		c.end(err)
	})
	return via, nil
}

func (c *Conn) transport() (via transport.HTTPConnection, modern bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.via, c.modern
}

func (c *Conn) emit(message []byte) {
	_, _ = c.out.Write(append(wire.OneLine(message), '\n')) // It fails only after Stop.
}

// sender sends each line that is written to Stdin.
type sender struct{ *Conn }

func (sender) Wrecked(*wire.Wreck) {}
func (sender) Pause()              {}

func (c sender) Line(line []byte) {
	line = bytes.Clone(line)
	m := new(wire.Message)
	if m.Parse(line) != nil {
		return
	}
	if m.Method == "" || m.ID == nil {
		c.tell(line, m)
		return
	}
	ctx, cancel := context.WithCancel(c.ctx)
	c.mu.Lock()
	c.requests[wire.Key(m.ID)] = cancel
	c.mu.Unlock()
	c.workers.Go(func() {
		defer c.abandon(m.ID)
		result, failure := c.ask(tracked(withBody(ctx, line)), m)
		if ctx.Err() == nil {
			c.emit(wire.Response(m.ID, result, failure).JSON())
		}
	})
}

// abandon closes a request's stream, which is how the stateless era cancels it.
func (c *Conn) abandon(id []byte) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if cancel := c.requests[wire.Key(id)]; cancel != nil {
		delete(c.requests, wire.Key(id))
		cancel()
	}
	c.endIfIdle()
}

// tell sends a notification or a response.
func (c *Conn) tell(line []byte, m *wire.Message) {
	if c.takeReply(m) {
		return
	}
	if m.Method == "notifications/cancelled" {
		defer c.abandon(m.Body.Get("requestId"))
	}
	c.notify(line)
}

// notify sends what expects no answer, if there is a session to send it in.
func (c *Conn) notify(line []byte) {
	via, modern := c.transport()
	if modern || c.lobby.greeting.Load() != nil {
		return
	}
	ctx, cancel := context.WithTimeout(c.ctx, notifyTimeout)
	defer cancel()
	if err := via.SendNotification(withBody(ctx, line), mcp.JSONRPCNotification{}); endsSession(err) {
		c.expire(err)
	}
}

// transmit makes one request, over SSE if the server turns out to have only that.
func (c *Conn) transmit(ctx context.Context, m *wire.Message) (*response, error) {
	request := transport.JSONRPCRequest{Method: m.Method, Header: c.prepare(m)}
	_ = json.Unmarshal(m.ID, &request.ID) // Parse has checked it.
	via, _ := c.transport()
	answer, err := via.SendRequest(ctx, request)
	if errors.Is(err, transport.ErrLegacySSEServer) {
		if failure := c.connect(true); failure == nil {
			via, _ = c.transport()
			answer, err = via.SendRequest(ctx, request)
		} else if errors.Is(failure, ErrUnauthorized) {
			err = failure
		}
	}
	switch {
	case err != nil, answer.Error != nil:
	case m.Method == "initialize":
		via.SetProtocolVersion(wire.Text(wire.Get(answer.Result, "protocolVersion")))
	case m.Method == "tools/list":
		c.listed.Store(true)
	}
	return answer, err
}

func (c *Conn) ask(ctx context.Context, m *wire.Message) (result, failure []byte) {
	answer, err := c.sendSignedIn(ctx, m)
	switch {
	case err != nil:
		return nil, c.fail(ctx, m, err)
	case answer.Error != nil:
		return nil, c.site.maskedFailure(answer.Error)
	case answer.Result == nil:
		return nil, Lost.mark(wire.Failure(mcp.INTERNAL_ERROR, "%s answered with neither a result nor an error", c.config.Name))
	}
	return c.site.maskedResult(answer.Result), nil
}

// fail returns the failure for a request that got no answer, and ends the connection if that is of no more use.
func (c *Conn) fail(ctx context.Context, m *wire.Message, err error) []byte {
	if errors.Is(err, ErrUnauthorized) {
		if c.opening(m) && !c.config.Lobby {
			c.end(err)
		}
		return wire.Failure(mcp.INTERNAL_ERROR, "%s: %s", c.config.Name, c.site.describe(err))
	}
	if greets(m) {
		// Before a session begins, an HTTP error may only mean that the server is of the other era.
		if _, unreachable := errors.AsType[*url.Error](err); unreachable {
			c.end(err)
		}
		return wire.Failure(mcp.INTERNAL_ERROR, "%s", c.site.describe(err))
	}
	if endsSession(err) {
		if c.expire(err); !wasAccepted(ctx) {
			return Unsent.mark(wire.Failure(mcp.INTERNAL_ERROR, "the request to %s did not run: %s", c.config.Name, c.site.describe(err)))
		}
	}
	return Lost.mark(wire.Failure(mcp.INTERNAL_ERROR, "the request to %s failed, and was not sent again: %s", c.config.Name, c.site.describe(err)))
}

func greets(m *wire.Message) bool { return m.Method == "initialize" || m.Method == "server/discover" }

// opening reports whether m is one of the requests without which the connection is of no use.
func (c *Conn) opening(m *wire.Message) bool {
	return !c.listed.Load() && (greets(m) || m.Method == "tools/list")
}

func endsSession(err error) bool {
	return errors.Is(err, transport.ErrSessionTerminated) || errors.Is(err, errForgotten)
}

// prepare follows the era of the handshake, and returns the headers that mirror a stateless
// request. They come from the request as it is sent, so they agree with a mended argument.
func (c *Conn) prepare(m *wire.Message) http.Header {
	version := wire.Text(wire.Get(m.Body.Get("_meta"), mcp.MetaKeyProtocolVersion))
	if greets(m) || version != "" { // A stateless client need not begin with server/discover.
		c.mu.Lock()
		c.modern, c.capabilities = version != "", m.Body.Get("capabilities")
		c.via.SetProtocolVersion(version)
		c.mu.Unlock()
	}
	header := http.Header{}
	for name, value := range mcp.StandardHeaders(version, mcp.MCPMethod(m.Method), m.Params) {
		header.Set(name, value)
	}
	if task := wire.Text(m.Body.Get("taskId")); version != "" && strings.HasPrefix(m.Method, "tasks/") {
		header.Set(mcp.HeaderName, task)
	}
	if version != "" && m.Method == "tools/call" {
		tool := mcp.Tool{RawInputSchema: c.config.Schema(wire.Text(m.Body.Get("name")))}
		for name, value := range mcp.GenerateParamHeaders(&tool, m.Params) {
			header.Set(name, value)
		}
	}
	return header
}
