package proxy

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// sdkServer is a server on the official Go SDK, which speaks only the given revisions.
func sdkServer(versions ...string) *sdk.Server {
	s := sdk.NewServer(&sdk.Implementation{Name: "sdk", Version: "1"}, &sdk.ServerOptions{SupportedProtocolVersions: versions})
	say := func(text string) *sdk.CallToolResult {
		return &sdk.CallToolResult{Content: []sdk.Content{&sdk.TextContent{Text: text}}}
	}
	schema := json.RawMessage(`{"type":"object","properties":{"right":{"type":"boolean","x-mcp-header":"Right"}}}`)
	s.AddTool(&sdk.Tool{Name: "echo", InputSchema: schema}, func(ctx context.Context, r *sdk.CallToolRequest) (*sdk.CallToolResult, error) {
		if token := r.Params.GetProgressToken(); token != nil {
			_ = r.Session.NotifyProgress(ctx, &sdk.ProgressNotificationParams{ProgressToken: token, Progress: 1})
		}
		return say(string(r.Params.Arguments)), nil
	})
	s.AddTool(&sdk.Tool{Name: "confirm", InputSchema: schema}, func(_ context.Context, r *sdk.CallToolRequest) (*sdk.CallToolResult, error) {
		if answer, ok := r.Params.InputResponses["sure"].(*sdk.ElicitResult); ok {
			return say(answer.Action + " " + r.Params.RequestState), nil
		}
		question := &sdk.ElicitParams{Message: "Sure?", RequestedSchema: json.RawMessage(`{"type":"object","properties":{}}`)}
		return &sdk.CallToolResult{InputRequests: sdk.InputRequestMap{"sure": question}, RequestState: "kept"}, nil
	})
	return s
}

func host(t *testing.T, handler http.Handler) *httptest.Server {
	server := httptest.NewServer(handler)
	t.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	return server
}

const token = "dummy-token-123"

var authorization = map[string]string{"Authorization": "Bearer " + token}

func guarded(t *testing.T, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		assert.Equal(t, "Bearer "+token, r.Header.Get("Authorization"), r.Method)
		next.ServeHTTP(w, r)
	})
}

func streamable(s *sdk.Server, stateless bool) http.Handler {
	return sdk.NewStreamableHTTPHandler(func(*http.Request) *sdk.Server { return s },
		&sdk.StreamableHTTPOptions{Stateless: stateless, PropagateRequestCancellation: stateless})
}

func TestRemoteBackends(t *testing.T) {
	t.Parallel()
	for _, kind := range []string{"streamable", "stateless", "sse", "sse unannounced"} {
		for _, e := range []era{legacy, modern} {
			t.Run(fmt.Sprint(kind, ", ", e, " client"), func(t *testing.T) {
				t.Parallel()
				s := sdkServer(map[bool]string{false: "2025-11-25", true: "2026-07-28"}[kind == "stateless"])
				entered, cancelled := make(chan struct{}), make(chan struct{})
				handler := streamable(s, kind == "stateless")
				if strings.HasPrefix(kind, "sse") {
					handler = sdk.NewSSEHandler(func(*http.Request) *sdk.Server { return s }, nil)
				}
				remote := Server{Name: "far", URL: host(t, guarded(t, handler)).URL, SSE: kind == "sse", Headers: authorization}
				c := launch(t, e, Options{Servers: []Server{remote}, Hooks: new(recorder)}, testTiming).ready()

				const exact = `{"z":9007199254740993,"a":0.10}`
				echoed := c.ask("tools/call", `{"name":"far__echo","arguments":`+exact+`,"_meta":{"progressToken":7}}`)
				assert.Equal(t, []string{exact}, echoed.each("text", "result", "content"), echoed)
				assert.Len(t, c.seen("notifications/progress"), 1)

				// The stateless server checks Mcp-Param-Right against the mended argument.
				assert.Equal(t, []string{`{"right":true}`, "mended"}, c.response(c.call("far__echo", `{"wrong":true}`)).each("text", "result", "content"))

				id := c.provide(c.call("far__confirm", `{}`), `{"name":"far__confirm"}`, "elicitation/create",
					`{"mode":"form","message":"Sure?","requestedSchema":{"type":"object","properties":{}}}`, `{"action":"accept","content":{}}`)
				assert.Equal(t, []string{"accept kept"}, c.response(id).each("text", "result", "content"))

				s.AddTool(&sdk.Tool{Name: "wait", InputSchema: json.RawMessage(`{"type":"object"}`)}, func(ctx context.Context, _ *sdk.CallToolRequest) (*sdk.CallToolResult, error) {
					close(entered)
					<-ctx.Done()
					close(cancelled)
					return nil, ctx.Err()
				})
				eventually(t, "the new tool", func() bool { return len(c.tools()) == 4 })
				id = c.call("far__wait", `{}`)
				<-entered
				c.notify("notifications/cancelled", `{"requestId":`+id+`}`)
				<-cancelled
			})
		}
	}
}

func TestCallsThatMeetAForgottenSessionAreSentAgain(t *testing.T) {
	t.Parallel()
	s, hooks := sdkServer("2025-11-25"), new(recorder)
	c := launch(t, legacy, Options{Servers: []Server{{Name: "far", URL: host(t, streamable(s, false)).URL}}, Hooks: hooks}, testTiming).ready()
	for session := range s.Sessions() {
		require.NoError(t, session.Close())
	}
	for _, id := range []string{c.call("far__echo", `{"wrong":true}`), c.call("far__echo", `{"wrong":true}`)} {
		m := c.response(id)
		assert.Equal(t, []string{`{"right":true}`, "mended"}, m.each("text", "result", "content"), m)
	}
	assert.Equal(t, "2", c.results())
	assert.Len(t, hooks.events("before"), 2)
}

func TestACallIsNotSentAgainOnceItWasAccepted(t *testing.T) {
	t.Parallel()
	var calls atomic.Int32
	next, hooks := streamable(sdkServer("2025-11-25"), false), new(steerer)
	url := host(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		switch r.Body = io.NopCloser(bytes.NewReader(body)); {
		case bytes.Contains(body, []byte("tools/call")):
			calls.Add(1)
			w.Header().Set("Content-Type", "text/event-stream")
			fmt.Fprint(w, "id: 1\nretry: 1\ndata: \n\n")
		case r.Header.Get("Last-Event-ID") == "1":
			http.NotFound(w, r)
		default:
			next.ServeHTTP(w, r)
		}
	})).URL
	c := launch(t, legacy, Options{Servers: []Server{{Name: "far", URL: url}}, Hooks: hooks}, testTiming).ready()
	assert.Contains(t, c.response(c.call("far__echo", `{}`)).text("error", "message"), "not sent again")
	assert.Equal(t, []string{"review {} <nil> lost=true"}, hooks.events("review"))
	assert.EqualValues(t, 1, calls.Load())
}

func TestAStatelessServerIsHeldToItsHeaders(t *testing.T) {
	t.Parallel()
	var greetings atomic.Int32
	url := host(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		w.Header().Set("Content-Type", "application/json")
		outcome := `"result":{"tools":[{"name":"good","inputSchema":{"properties":{"x-mcp-header":{"type":"string","x-mcp-header":"A"}}}},` +
			`{"name":"spaced","inputSchema":{"properties":{"a":{"type":"string","x-mcp-header":"A B"}}}},` +
			`{"name":"nested","inputSchema":{"properties":{"a":{"items":{"type":"string","x-mcp-header":"A"}}}}}]}`
		switch msg(body).text("method") {
		case "server/discover":
			greetings.Add(1)
			outcome = `"result":{"supportedVersions":["2026-07-28"],"capabilities":{"tools":{},"resources":{}}}`
		case "resources/read":
			w.WriteHeader(http.StatusNotFound)
			outcome = `"error":{"code":-32601,"message":"no such method"}`
		}
		fmt.Fprintf(w, `{"jsonrpc":"2.0","id":%s,%s}`, msg(body).at("id"), outcome)
	})).URL
	c := launch(t, modern, Options{Servers: []Server{{Name: "far", URL: url}}}, testTiming).ready()
	assert.Equal(t, "-32601", c.ask("resources/read", `{"uri":"a:b"}`).at("error", "code"))
	assert.Equal(t, []string{"far__good"}, c.tools())
	assert.EqualValues(t, 1, greetings.Load(), "a 404 for a method ends nothing")
	c.logs(`"tool":"nested".*headers are invalid`)
}

func TestABadRequestEndsASessionOnlyIfThatIsItsCause(t *testing.T) {
	t.Parallel()
	var latest, forgotten atomic.Value
	s := sdkServer("2025-11-25")
	t.Cleanup(func() {
		for session := range s.Sessions() {
			session.Close()
		}
	})
	next := streamable(s, false)
	url := host(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		session := r.Header.Get("Mcp-Session-Id")
		if session == forgotten.Load() || bytes.Contains(body, []byte("unwelcome")) {
			http.Error(w, `{"jsonrpc":"2.0","error":{"code":-32000,"message":"Bad Request"}}`, http.StatusBadRequest)
			return
		}
		latest.Store(session)
		r.Body = io.NopCloser(bytes.NewReader(body))
		next.ServeHTTP(w, r)
	})).URL
	c := launch(t, legacy, Options{Servers: []Server{{Name: "far", URL: url}}}, testTiming).ready()
	first := latest.Load()
	assert.Contains(t, c.response(c.call("far__echo", `{"unwelcome":1}`)).text("error", "message"), "Bad Request")
	assert.NotEmpty(t, c.response(c.call("far__echo", `{}`)).at("result"))
	require.Equal(t, first, latest.Load())

	forgotten.Store(first)
	assert.NotEmpty(t, c.response(c.call("far__echo", `{}`)).at("result"))
	assert.NotEqual(t, first, latest.Load())
}

func TestALostRequestNamesItsServer(t *testing.T) {
	t.Parallel()
	server := host(t, streamable(sdkServer("2026-07-28"), true))
	c := launch(t, modern, Options{Servers: []Server{{Name: "far", URL: server.URL}}}, testTiming).ready()
	require.NoError(t, server.Listener.Close())
	server.CloseClientConnections()
	assert.Regexp(t, "^the request to far failed, and was not sent again: .", c.response(c.call("far__echo", `{}`)).text("error", "message"))
}

func TestADroppedConnectionIsSaidInWords(t *testing.T) {
	t.Parallel()
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }))
	defer server.Close()
	c := launch(t, modern, Options{Servers: []Server{{Name: "far", URL: server.URL}}}, testTiming).ready()
	assert.Contains(t, c.response(c.call("far__echo", `{}`)).text("error", "message"), "closed the connection without an answer")
}

func TestCredentialsStayWithTheirServer(t *testing.T) {
	t.Parallel()
	var strays atomic.Int32
	elsewhere := host(t, http.HandlerFunc(func(http.ResponseWriter, *http.Request) { strays.Add(1) }))
	closed := host(t, http.NotFoundHandler())
	closed.Close()
	failing := func(status int) string {
		return host(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			http.Error(w, r.URL.String()+" "+r.Header.Get("Authorization"), status)
		})).URL
	}
	for url, reason := range map[string]string{
		host(t, http.RedirectHandler(elsewhere.URL, http.StatusTemporaryRedirect)).URL: "redirect to another origin",
		failing(http.StatusUnauthorized):                                               ErrOAuth.Error(),
		failing(http.StatusInternalServerError):                                        "500",
		failing(http.StatusForbidden):                                                  "",
		closed.URL:                                                                     "refused",
		"ftp://127.0.0.1":                                                              "not a valid http",
	} {
		for _, sse := range []bool{false, true} {
			waits := testTiming
			waits.backoff = time.Hour
			remote := Server{Name: "far", URL: url + "/mcp?key=" + token + "-in-url", SSE: sse, Headers: authorization}
			c := launch(t, legacy, Options{Servers: []Server{remote}}, waits).ready()
			said := c.response(c.call("far__echo", `{}`)).text("error", "message")
			assert.Regexp(t, "^far is not running: .*"+reason, said)
			c.logs("the server failed")
			assert.NotContains(t, said+c.log.String(), token)
		}
	}
	assert.Zero(t, strays.Load())
	_, err := Inspect(t.Context(), Server{URL: failing(http.StatusUnauthorized)})
	assert.ErrorIs(t, err, ErrOAuth)
}

func TestARedirectWithinTheOriginIsFollowed(t *testing.T) {
	t.Parallel()
	mux := http.NewServeMux()
	mux.Handle("/old", http.RedirectHandler("/mcp", http.StatusTemporaryRedirect))
	mux.Handle("/mcp", guarded(t, streamable(sdkServer(), false)))
	b, err := Inspect(t.Context(), Server{URL: host(t, mux).URL + "/old", Headers: authorization})
	require.NoError(t, err)
	assert.Len(t, b.Tools, 2)
}
