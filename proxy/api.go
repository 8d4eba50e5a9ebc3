// Package proxy is an MCP relay. It serves many backends to one client as a single server, in
// both protocol eras, and passes on byte for byte whatever it need not change.
package proxy

import (
	"errors"
	"io"
	"time"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/rs/zerolog"

	"bulla/internal/signin"
)

// Server describes one backend: a command to run, or a URL to reach.
type Server struct {
	Name string

	Command string
	Args    []string
	Env     map[string]string // added to the proxy's own environment
	Dir     string            // empty for the proxy's own

	URL     string
	SSE     bool // the older HTTP+SSE transport, in place of Streamable HTTP
	Headers map[string]string
	OAuth   OAuth
	Source  string // the config that names a remote server, for the command that signs in to it

	// Include and Exclude match tool names as the server spells them, and * matches any text.
	// An empty Include admits every tool. Exclude wins.
	Include, Exclude []string
	Timeout          time.Duration // for each call; zero for none
}

// OAuth says how to sign in to a remote server. The zero value suits most.
type OAuth struct {
	ClientID          string   // of a client that was registered beforehand
	ClientSecret      string   // if that client has one
	ClientMetadataURL string   // of a client ID metadata document
	Scopes            []string // in place of those that the server suggests
	CallbackPort      int      // for the browser's return; zero for any
}

// Options configures Serve.
type Options struct {
	Servers []Server
	Hooks   Hooks          // nil for a plain relay
	Notes   bool           // widen each advertised outputSchema to allow a Note
	Version string         // the proxy's own, as told to both sides
	Log     zerolog.Logger // the zero value is silent; its writer must not block
	Stderr  io.Writer      // gets the backends' stderr, each line after its server's name; may be nil

	// Updates, if set, takes a whole new list of servers while Serve runs. Only those that were added,
	// removed or changed are started or stopped. A list whose names clash is logged and ignored.
	Updates <-chan []Server
	// CacheDir, if set, is a folder in which each server's tools are remembered, to be listed at
	// once while it starts the next time.
	CacheDir string
}

// Backend is the state of one server.
type Backend struct {
	Server Server
	State  State
	Err    error // why it is Failed or Crashed: a *BackendError

	// These are set only when it is Ready.
	Name, Version string // from its serverInfo
	Protocol      string // the revision agreed on
	Instructions  string
	Tools         []Tool // after Include and Exclude, in the server's order
}

// State says whether a backend is serving, and if not, why.
type State string

// The states of a backend.
const (
	Starting State = "starting"
	Ready    State = "ready"
	Failed   State = "failed"  // it did not start
	Crashed  State = "crashed" // it was ready, and is being restarted
	Removed  State = "removed" // an update has taken it out; nothing more is said of it
)

// Tool is one tool of a backend.
type Tool struct {
	Name       string         // as the server spells it
	Exposed    string         // as the client sees it
	Definition jsontext.Value // as the server sent it
}

// BackendError says why a backend is not serving. It wraps one of the errors below, if one fits.
type BackendError struct {
	Err    error
	Stderr []string // its last lines, without control characters
}

func (e *BackendError) Error() string { return e.Err.Error() }
func (e *BackendError) Unwrap() error { return e.Err }

// Causes of a BackendError.
var (
	ErrNotFound = errors.New("command not found")
	ErrTimeout  = errors.New("no answer in time")
	ErrOAuth    = signin.ErrNeeded // the error says how to sign in
)
