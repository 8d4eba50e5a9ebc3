package transcript

import (
	"cmp"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"bulla/internal/client/config"
)

// codexCall is a call with its answer, as an event or an item has it.
type codexCall struct {
	Type      string         `json:"type"`
	ID        string         `json:"id"`
	Server    string         `json:"server"`
	Tool      string         `json:"tool"`
	Arguments jsontext.Value `json:"arguments"`
	Status    string         `json:"status"`
	Result    *codexResult   `json:"result"`
	Error     struct {
		Message jsontext.Value `json:"message"`
	} `json:"error"`
}

// codexResult is a CallToolResult. Releases differ in the case of its keys.
type codexResult struct {
	Content    jsontext.Value `json:"content"`
	Structured jsontext.Value `json:"structuredContent,case:ignore"`
	IsError    bool           `json:"isError,case:ignore"`
}

// codexPayload has the keys of all the payloads that are read.
type codexPayload struct {
	Cwd    string `json:"cwd"`
	CallID string `json:"call_id"`

	Namespace string         `json:"namespace"`
	Name      string         `json:"name"`
	Arguments string         `json:"arguments"`
	Output    jsontext.Value `json:"output"`

	Invocation codexCall `json:"invocation"`
	Result     struct {
		Ok  *codexResult   `json:"Ok"`
		Err jsontext.Value `json:"Err"`
	} `json:"result"`
	Item jsontext.Value `json:"item"`
}

// codex reads a line's payload. Codex records one call up to three times, and the model's own
// function call serves only where no event gives the server's whole result.
func (r *Reader) codex(lineType string, payload jsontext.Value, at time.Time) ([]Step, error) {
	kind := cmp.Or(typeOf(payload), lineType)
	read := map[string]func(codexPayload, time.Time) ([]Step, error){
		"session_meta": r.context, "turn_context": r.context,
		"function_call": r.functionCall, "function_call_output": r.functionOutput,
		"mcp_tool_call_end": r.callEnd, "item_completed": r.item,
	}[kind]
	if read == nil {
		return nil, nil
	}
	var p codexPayload
	if err := json.Unmarshal(payload, &p, lenient); err != nil {
		return nil, err
	}
	return read(p, at)
}

func typeOf(object jsontext.Value) string {
	var typed struct {
		Type string `json:"type"`
	}
	_ = json.Unmarshal(object, &typed, lenient) // anything else has no type
	return typed.Type
}

func (r *Reader) context(p codexPayload, _ time.Time) ([]Step, error) {
	r.folder = cmp.Or(r.folder, p.Cwd)
	return nil, nil
}

func (r *Reader) functionCall(p codexPayload, at time.Time) ([]Step, error) {
	name := p.Name
	if strings.HasPrefix(p.Namespace, mcpPrefix) {
		name = strings.TrimSuffix(p.Namespace, "__") + "__" + strings.TrimPrefix(name, "__")
	}
	if name = strings.TrimPrefix(name, mcpPrefix); strings.Contains(name, "__") {
		r.pending[p.CallID] = Step{ID: p.CallID, Time: at, Name: name, Arguments: jsontext.Value(p.Arguments)}
	}
	return nil, nil
}

func (r *Reader) functionOutput(p codexPayload, at time.Time) ([]Step, error) {
	call, ok := r.pending[p.CallID]
	if !ok {
		return nil, nil
	}
	var text string
	if json.Unmarshal(p.Output, &text, lenient) == nil && isBlocks(text) {
		p.Output = jsontext.Value(text)
	}
	return r.pair(call, result{Content: p.Output}, at), nil
}

// isBlocks reports whether a text is the JSON of a result's content.
func isBlocks(text string) bool {
	var blocks []jsontext.Value
	return json.Unmarshal([]byte(text), &blocks, lenient) == nil && len(blocks) > 0 && typeOf(blocks[0]) == "text"
}

func (r *Reader) callEnd(p codexPayload, at time.Time) ([]Step, error) {
	call := p.Invocation
	call.ID, call.Result, call.Error.Message = p.CallID, p.Result.Ok, p.Result.Err
	return r.ended(call, at), nil
}

func (r *Reader) item(p codexPayload, at time.Time) ([]Step, error) {
	if typeOf(p.Item) != "McpToolCall" {
		return nil, nil
	}
	var call codexCall
	if err := json.Unmarshal(p.Item, &call, lenient); err != nil {
		return nil, err
	}
	return r.ended(call, at), nil
}

func (r *Reader) ended(call codexCall, at time.Time) []Step {
	if call.ID != "" && call.ID == r.lastEnded {
		return nil
	}
	r.lastEnded = call.ID
	answer := result{Content: call.Error.Message, IsError: true}
	if got := call.Result; got != nil {
		answer = result{got.Content, got.Structured, got.IsError || call.Status == "failed"}
	}
	return r.pair(Step{ID: call.ID, Time: at, Name: call.Server + "__" + call.Tool, Arguments: call.Arguments}, answer, at)
}

func (r *Reader) pair(call Step, answer result, at time.Time) []Step {
	delete(r.pending, call.ID)
	call.Client, call.Folder = config.Codex, r.folder
	return []Step{call, {ID: call.ID, Time: at, Client: config.Codex, Folder: r.folder, Result: answer.encode()}}
}
