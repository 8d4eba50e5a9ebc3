package remote

import (
	"bufio"
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"mime"
	"net/http"
	"net/url"
	"strings"
	"sync/atomic"

	"github.com/mark3labs/mcp-go/client/transport"
	"github.com/mark3labs/mcp-go/mcp"

	"bulla/internal/secret"
	"bulla/internal/signin"
)

// site is the RoundTripper under mcp-go. It confines requests, and so credentials, to one origin.
//
// It also carries messages around mcp-go's typed layer, which would round numbers and reorder
// keys, drop a server's requests over SSE, and give a person 30 s to answer them over HTTP.
type site struct {
	origin  string
	headers map[string]string
	mask    *secret.Mask
	limit   int
	emit    func(message []byte)
	base    *http.Transport

	ownCredentials bool // the config has an Authorization, so the account is not used
	account        *signin.Account
	login          string                     // the command that signs in
	hopeless       atomic.Pointer[freshToken] // a refreshed token that the server has yet to accept
}

func newSite(config Config, emit func([]byte)) (*site, error) {
	mask := secret.ForURL(config.URL, config.Headers)
	account, err := signin.Open(config.URL, mask)
	if err != nil {
		return nil, err
	}
	address, _ := url.Parse(config.URL) // Open has checked it.
	return &site{origin: signin.Origin(address), headers: config.Headers, mask: mask, limit: config.MaxMessage, emit: emit,
		base:           http.DefaultTransport.(*http.Transport).Clone(),
		ownCredentials: signin.Overridden(config.URL, config.Headers),
		account:        account, login: loginCommand(config)}, nil
}

type bodyKey struct{}

// withBody has the POST that is made under ctx carry these bytes.
func withBody(ctx context.Context, body []byte) context.Context {
	return context.WithValue(ctx, bodyKey{}, body)
}

func (s *site) RoundTrip(r *http.Request) (*http.Response, error) {
	if signin.Origin(r.URL) != s.origin {
		return nil, fmt.Errorf("not following a redirect to another origin, %s://%s", r.URL.Scheme, r.URL.Host)
	}
	r = r.Clone(r.Context())
	for name, value := range s.headers {
		r.Header.Set(name, value)
	}
	if body, ok := r.Context().Value(bodyKey{}).([]byte); ok && r.Method == http.MethodPost {
		setBody(r, body)
	}
	response, err := s.authorized(r)
	if err != nil {
		return nil, err
	}
	if refusesMethod(r, response) {
		response.StatusCode = http.StatusBadRequest // mcp-go takes every 404 for the end of a session.
	}
	noteAccepted(r.Context(), response.StatusCode)
	if response.StatusCode == http.StatusBadRequest && s.refusesSession(r) {
		response.Body.Close()
		return nil, errForgotten
	}
	if response.ContentLength > int64(s.limit) {
		response.Body.Close()
		return nil, transport.ErrMessageTooLarge
	}
	response.Body = &meter{ReadCloser: response.Body}
	if kind, _, _ := mime.ParseMediaType(response.Header.Get("Content-Type")); kind == "text/event-stream" {
		lines := bufio.NewScanner(response.Body)
		lines.Buffer(nil, s.limit)
		response.Body = &tap{Closer: response.Body, lines: lines, site: s}
	}
	return response, nil
}

// refusesMethod reports whether a response is how a stateless server says that it lacks a method.
func refusesMethod(r *http.Request, response *http.Response) bool {
	return response.StatusCode == http.StatusNotFound && mcp.IsModernProtocol(r.Header.Get(mcp.HeaderProtocolVersion)) &&
		strings.HasPrefix(response.Header.Get("Content-Type"), "application/json")
}

func setBody(r *http.Request, body []byte) {
	r.GetBody = func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(body)), nil }
	r.Body, r.ContentLength = io.NopCloser(bytes.NewReader(body)), int64(len(body))
}

var errForgotten = errors.New("the server has forgotten the session")

// refusesSession reports whether a POST was refused for its session, as then a ping is too. The
// protocol has 404 for that, but the reference servers answer 400 after a restart.
func (s *site) refusesSession(refused *http.Request) bool {
	if refused.Method != http.MethodPost || refused.Header.Get(transport.HeaderKeySessionID) == "" {
		return false
	}
	ping := refused.Clone(refused.Context())
	setBody(ping, fmt.Appendf(nil, `{"jsonrpc":"2.0","id":%q,"method":"ping"}`, rand.Text()))
	response, err := s.authorized(ping)
	if err != nil {
		return false
	}
	defer response.Body.Close()
	return response.StatusCode == http.StatusBadRequest
}
