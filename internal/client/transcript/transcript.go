// Package transcript finds the calls to MCP servers in the conversations that Claude Code and Codex
// keep on disk. Neither publishes its format, so whatever is not known here is passed over.
package transcript

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"bulla/internal/client/config"
)

// Step is a call, or the answer to an earlier one.
type Step struct {
	ID     string // joins the two
	Time   time.Time
	Client config.Client
	Folder string // where the client was started

	Name      string // server__tool, as the client spells it; empty for an answer
	Arguments jsontext.Value

	// Result is the CallToolResult. It is nil if the call never reached its server.
	Result jsontext.Value
}

// Folders returns where the clients keep conversations, whether or not they exist.
func Folders() []string {
	home, _ := os.UserHomeDir()
	claude := cmp.Or(os.Getenv("CLAUDE_CONFIG_DIR"), filepath.Join(home, ".claude"))
	codex := cmp.Or(os.Getenv("CODEX_HOME"), filepath.Join(home, ".codex"))
	return []string{filepath.Join(claude, "projects"), filepath.Join(codex, "sessions"), filepath.Join(codex, "archived_sessions")}
}

// Reader reads the lines of one conversation, in order. The zero value is ready.
type Reader struct {
	folder    string
	pending   map[string]Step // calls that have no answer yet
	lastEnded string          // the ID of the last call whose event Codex recorded
}

// line has the keys of both clients' lines.
type line struct {
	Type      string `json:"type"`
	Timestamp string `json:"timestamp"`
	claudeLine
	Payload jsontext.Value `json:"payload"`
}

var lenient = json.JoinOptions(jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))

// ErrUnknown is the error for a line that is JSON, but from neither client.
var ErrUnknown = errors.New("not a line of a conversation")

// Read returns the steps on a line, which most lines have none of.
func (r *Reader) Read(text []byte) ([]Step, error) {
	var l line
	if err := json.Unmarshal(text, &l, lenient); err != nil {
		return nil, err
	}
	if r.pending == nil {
		r.pending = map[string]Step{}
	}
	at, _ := time.Parse(time.RFC3339, l.Timestamp) // a step without one has no time
	switch {
	case l.Type == "":
		return nil, ErrUnknown
	case l.Payload != nil:
		return r.codex(l.Type, l.Payload, at)
	}
	return r.claude(l.claudeLine, at)
}

// result is a CallToolResult.
type result struct {
	Content    jsontext.Value `json:"content"`
	Structured jsontext.Value `json:"structuredContent,omitempty"`
	IsError    bool           `json:"isError,omitzero"`
}

// encode takes content that is a list of blocks, or a string for one block of text.
func (r result) encode() jsontext.Value {
	switch r.Content.Kind() {
	case '[':
	case '"':
		r.Content = jsontext.Value(`[{"type":"text","text":` + string(r.Content) + `}]`)
	default:
		r.Content = jsontext.Value(`[]`)
	}
	text, _ := json.Marshal(r, lenient) // its parts were parsed as JSON
	return text
}
