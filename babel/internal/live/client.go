// Package live runs the paper's two pipelines on real server processes, directly and through bulla.
package live

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/mark3labs/mcp-go/client"
	"github.com/mark3labs/mcp-go/mcp"
)

// proxyName is bulla's name among the servers, and the prefix of its own tools.
const proxyName = "bulla"

// Notes counts what bulla told the client.
type Notes struct {
	Mended      int `json:"mended"`      // values converted
	Undisclosed int `json:"undisclosed"` // values passed on with a note that a convention is unknown
	Held        int `json:"held"`        // calls answered with an error, which the client then sent again
}

func (n *Notes) add(other Notes) {
	n.Mended += other.Mended
	n.Undisclosed += other.Undisclosed
	n.Held += other.Held
}

// session is a plain client: it makes the calls that it is told to, and acts on no note.
// After one call fails it makes no more, and err says why.
type session struct {
	clients map[string]*client.Client // by server; bulla's is under proxyName
	notes   Notes
	err     error
}

// await returns once bulla lists the tools of every server. It answers before that if one is slow to start.
func (s *session) await(ctx context.Context, servers map[string]process) {
	var listed []mcp.Tool
	for name := range servers {
		for !slices.ContainsFunc(listed, func(t mcp.Tool) bool { return strings.HasPrefix(t.Name, name+"__") }) {
			if listed != nil {
				time.Sleep(time.Second)
			}
			list, err := s.clients[proxyName].ListTools(ctx, mcp.ListToolsRequest{})
			if err != nil {
				s.err = fmt.Errorf("waiting for bulla to list the tools of %s: %w", name, err)
				return
			}
			listed = list.Tools
		}
	}
}

// call returns a tool's structured result.
func call[Result any](ctx context.Context, s *session, server, tool string, arguments any) (result Result) {
	if s.err != nil {
		return result
	}
	structured, err := s.send(ctx, server, tool, arguments)
	if err == nil {
		err = json.Unmarshal(structured, &result)
	}
	if err != nil {
		s.err = fmt.Errorf("%s of %s: %w", tool, server, err)
	}
	return result
}

func (s *session) send(ctx context.Context, server, tool string, arguments any) (json.RawMessage, error) {
	var request mcp.CallToolRequest
	request.Params.Name, request.Params.Arguments = tool, arguments
	to, proxied := s.clients[proxyName]
	if proxied {
		request.Params.Name = server + "__" + tool
	} else {
		to = s.clients[server]
	}
	result, err := to.CallTool(ctx, request)
	if err == nil && result.IsError && proxied {
		// A call that bulla holds goes through when it is sent again. A server's own error comes again.
		s.notes.Held++
		result, err = to.CallTool(ctx, request)
	}
	if err != nil {
		return nil, err
	}
	if result.IsError {
		var said []string
		for _, content := range result.Content {
			said = append(said, mcp.GetTextFromContent(content))
		}
		return nil, fmt.Errorf("it answered: %s", strings.Join(said, " "))
	}
	return result.RawStructuredContent, s.count(ctx, result.RawStructuredContent)
}

// count takes in the note on a result, if it has one.
func (s *session) count(ctx context.Context, structured json.RawMessage) error {
	var result struct {
		Note *struct {
			Action   string `json:"action"`
			Verdict  string `json:"verdict"`
			Findings []struct {
				Kind string `json:"kind"`
			} `json:"findings"`
		} `json:"_bulla"`
	}
	if err := json.Unmarshal(structured, &result); err != nil || result.Note == nil {
		return err
	}
	for _, f := range result.Note.Findings {
		switch {
		case f.Kind == "mismatch" && result.Note.Action == "mended":
			s.notes.Mended++
		case f.Kind == "undisclosed":
			s.notes.Undisclosed++
		}
	}
	if result.Note.Verdict == "" {
		return s.judged(ctx)
	}
	return nil
}

// judged fails if bulla let the last call by unchecked, since a figure must not depend on the machine's load.
func (s *session) judged(ctx context.Context) error {
	type why struct {
		Unchecked string `json:"unchecked"`
	}
	if cause := call[why](ctx, s, proxyName, "why", struct{}{}).Unchecked; cause != "" {
		return fmt.Errorf("bulla did not check the call: %s", cause)
	}
	return s.err
}
