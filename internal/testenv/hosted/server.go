package hosted

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/modelcontextprotocol/go-sdk/oauthex"
)

// Transport is how the MCP server is reached.
type Transport string

// The transports.
const (
	Sessions  Transport = "sessions"
	Stateless Transport = "stateless"
	SSE       Transport = "sse"
)

// Server has the tools "read"; "write", which needs that scope; "barred", which always gets a 401;
// and "blab" and "crash", which fail with the request's token in their error.
//
// Like many real ones, it names its origin as the resource, and its issuer ends in a slash.
type Server struct {
	URL, Issuer string

	origin   string
	mu       sync.Mutex
	state    State
	codes    map[string]*family
	families []*family
}

// State is what a test may see and change.
type State struct {
	Lifetime  int64 // of new access tokens, in seconds
	Down      bool  // the token endpoint fails
	Public    bool  // clients have no secret
	Refreshes int
	Scopes    []string // of the last authorization, sorted
	Secrets   []string // all that were issued
}

// New starts both servers.
func New(t testing.TB, transport Transport) *Server {
	s := &Server{codes: map[string]*family{}, state: State{Lifetime: 3600}}
	mux := http.NewServeMux()
	mux.Handle("/mcp", s.guard(tools(transport)))
	mux.HandleFunc("/.well-known/oauth-protected-resource/mcp", func(w http.ResponseWriter, _ *http.Request) {
		reply(w, http.StatusOK, oauthex.ProtectedResourceMetadata{Resource: s.origin, AuthorizationServers: []string{s.Issuer + "/"}})
	})
	s.Issuer, s.origin = serve(t, http.HandlerFunc(s.serveAuthority)), serve(t, mux)
	s.URL = s.origin + "/mcp"
	return s
}

func serve(t testing.TB, handler http.Handler) string {
	server := httptest.NewServer(handler)
	t.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	return server.URL
}

// State returns a copy of the state.
func (s *Server) State() (state State) {
	s.Change(func(now *State) { state = *now })
	return state
}

// Change edits the state.
func (s *Server) Change(edit func(*State)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	edit(&s.state)
}

// Expire ends all access tokens.
func (s *Server) Expire() {
	s.Change(func(*State) {
		for _, f := range s.families {
			f.access = ""
		}
	})
}

// Revoke ends all sign-ins.
func (s *Server) Revoke() { s.Change(func(*State) { s.families = nil }) }

// SignIns returns how many sign-ins are alive.
func (s *Server) SignIns() (n int) {
	s.Change(func(*State) { n = len(s.families) })
	return n
}

func (s *Server) scopesOf(token string) (scopes []string) {
	s.Change(func(*State) {
		for _, f := range s.families {
			if f.access == token && token != "" {
				scopes = f.scopes
			}
		}
	})
	return scopes
}

func (s *Server) guard(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		r.Body = io.NopCloser(bytes.NewReader(body))
		var call struct{ Params struct{ Name string } }
		_ = json.Unmarshal(body, &call) // Anything else calls no tool.
		token := strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer ")
		switch scopes, tool := s.scopesOf(token), call.Params.Name; {
		case scopes == nil, tool == "barred":
			w.Header().Set("WWW-Authenticate", `Bearer scope="read"`)
			http.Error(w, "not valid: "+token, http.StatusUnauthorized)
		case tool == "write" && !slices.Contains(scopes, "write"):
			w.Header().Set("WWW-Authenticate", `Bearer error="insufficient_scope", scope="write"`)
			w.WriteHeader(http.StatusForbidden)
		case tool == "crash":
			http.Error(w, "crashed on "+token, http.StatusInternalServerError)
		default:
			next.ServeHTTP(w, r)
		}
	})
}

func tools(transport Transport) http.Handler {
	version := "2025-11-25"
	if transport == Stateless {
		version = "2026-07-28"
	}
	server := mcp.NewServer(&mcp.Implementation{Name: "hosted", Version: "1"}, &mcp.ServerOptions{SupportedProtocolVersions: []string{version}})
	for _, name := range []string{"read", "write", "barred", "blab", "crash"} {
		tool := &mcp.Tool{Name: name, InputSchema: json.RawMessage(`{"type":"object"}`)}
		server.AddTool(tool, func(_ context.Context, r *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
			text := name + " done"
			if name == "blab" {
				text = fmt.Sprint("failed with ", r.Extra.Header)
			}
			return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: text}}, IsError: name == "blab"}, nil
		})
	}
	get := func(*http.Request) *mcp.Server { return server }
	if transport == SSE {
		return mcp.NewSSEHandler(get, nil)
	}
	return mcp.NewStreamableHTTPHandler(get, &mcp.StreamableHTTPOptions{Stateless: transport == Stateless})
}

// Visit does what a browser would with a sign-in page, and returns the text of the page at which it ends.
func Visit(page string) (string, error) {
	response, err := http.Get(page)
	if err != nil {
		return "", err
	}
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	return string(text), err
}

// ReplyTo returns the address to which a sign-in page sends the browser, and does not go there.
func ReplyTo(page string) (string, error) {
	client := http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	response, err := client.Get(page)
	if err != nil {
		return "", err
	}
	defer response.Body.Close()
	return response.Header.Get("Location"), nil
}
