package transcript

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"bulla/internal/client/config"
)

const mcpPrefix = "mcp__"

type claudeLine struct {
	Cwd     string         `json:"cwd"`
	Message jsontext.Value `json:"message"`
	// Whole is the result before it was cut for the model.
	Whole jsontext.Value `json:"toolUseResult"`
	Meta  struct {
		Structured jsontext.Value `json:"structuredContent"`
	} `json:"mcpMeta"`
}

type claudeBlock struct {
	Type      string         `json:"type"`
	ID        string         `json:"id"`
	Name      string         `json:"name"`
	Input     jsontext.Value `json:"input"`
	ToolUseID string         `json:"tool_use_id"`
	Content   jsontext.Value `json:"content"`
	IsError   bool           `json:"is_error"`
}

// refusal matches the errors with which Claude Code answers a call that it did not send.
var refusal = regexp.MustCompile(`^"(<tool_use_error>|The user doesn't want|Permission (to|for) |Claude requested permission|\[Request interrupted)`)

func (r *Reader) claude(l claudeLine, at time.Time) ([]Step, error) {
	// Later lines follow the shell's cd, which the servers do not.
	r.folder = cmp.Or(r.folder, l.Cwd)
	var message struct {
		Content jsontext.Value `json:"content"`
	}
	if json.Unmarshal(l.Message, &message, lenient) != nil || message.Content.Kind() != '[' {
		return nil, nil //nolint:nilerr // many kinds of line have no message, or one of plain text
	}
	var blocks []claudeBlock
	if err := json.Unmarshal(message.Content, &blocks, lenient); err != nil {
		return nil, err
	}
	blocks = slices.DeleteFunc(blocks, func(b claudeBlock) bool { return b.Type != "tool_use" && b.Type != "tool_result" })
	var steps []Step
	for _, b := range blocks {
		step := Step{ID: cmp.Or(b.ToolUseID, b.ID), Time: at, Client: config.ClaudeCode, Folder: r.folder}
		_, called := r.pending[step.ID]
		name, isMCP := strings.CutPrefix(b.Name, mcpPrefix)
		switch {
		case isMCP && !called:
			step.Name, step.Arguments = name, b.Input
			r.pending[step.ID] = Step{}
		case called && b.Type == "tool_result":
			step.Result = l.result(b, len(blocks) == 1)
			delete(r.pending, step.ID)
		default:
			continue
		}
		steps = append(steps, step)
	}
	return steps, nil
}

// result uses what the line says beside a block only if that block is alone on it.
func (l claudeLine) result(b claudeBlock, alone bool) jsontext.Value {
	if b.IsError && refusal.Match(b.Content) {
		return nil
	}
	answer := result{Content: b.Content, IsError: b.IsError}
	if alone {
		if answer.Structured = l.Meta.Structured; l.Whole.Kind() == '[' {
			answer.Content = l.Whole
		}
	}
	return answer.encode()
}
