package metatools

import (
	"errors"
	"fmt"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/mark3labs/mcp-go/mcp"
)

// request holds the arguments of any meta-tool.
type request struct {
	Server       string         `json:"server"`
	Tool         string         `json:"tool"`
	Arguments    jsontext.Value `json:"arguments"`
	FilterByTool string         `json:"filter_by_tool"`
	Cursor       string         `json:"cursor"`
	About        string         `json:"about"`
}

type metaTool struct {
	name, description string
	parameters        []mcp.ToolOption
	answer            func(*Policy, request) (jsontext.Value, error)
}

var pendingCall = []mcp.ToolOption{
	mcp.WithString("server", mcp.Required(), mcp.Description("The server's name, which stands before two underscores in the tool's full name.")),
	mcp.WithString("tool", mcp.Required(), mcp.Description("The part after them: the tool's own name.")),
	mcp.WithObject("arguments", mcp.Required(), mcp.AdditionalProperties(true), mcp.Description("The arguments that you mean to send.")),
}

var metaTools = []metaTool{
	{
		name: "bulla__fee",
		description: "Count the hidden conventions among the running servers (the coherence fee), by dimension, " +
			"and name any server that is not running. The fee does not say whether a call will fail.",
		answer: (*Policy).fee,
	},
	{
		name:        "bulla__blind_spots",
		description: "List the conventions on which servers are known to disagree, the fields that state none, and then all pairs of fields that share one.",
		parameters: []mcp.ToolOption{
			mcp.WithString("filter_by_tool", mcp.Description("Keep only the pairs with an end in this tool, named as server__tool.")),
			mcp.WithString("cursor", mcp.Description("The next_cursor of the page before.")),
		},
		answer: (*Policy).blindSpots,
	},
	{
		name: "bulla__should_proceed",
		description: "Check a call without making it. safe: send it. advise: send bridged_arguments instead. " +
			"refuse: a value is wrong and cannot be converted, or its convention is unknown.",
		parameters: pendingCall,
		answer:     (*Policy).shouldProceed,
	},
	{
		name: "bulla__bridge",
		description: "Say how to put a call right, without making it: the values to convert, " +
			"and the rules for bulla's config that would state an unknown convention.",
		parameters: pendingCall,
		answer:     (*Policy).bridge,
	},
	{
		name:        "bulla__why",
		description: "Give the evidence for the last verdict on a call, or for the fee.",
		parameters:  []mcp.ToolOption{mcp.WithString("about", mcp.Description(`"verdict" (the default) or "fee".`))},
		answer:      (*Policy).why,
	},
}

func definitions() []jsontext.Value {
	var all []jsontext.Value
	for _, t := range metaTools {
		options := append([]mcp.ToolOption{
			mcp.WithDescription(t.description),
			mcp.WithReadOnlyHintAnnotation(true),
			mcp.WithDestructiveHintAnnotation(false),
			mcp.WithIdempotentHintAnnotation(true),
			mcp.WithOpenWorldHintAnnotation(false),
		}, t.parameters...)
		all = append(all, encode(mcp.NewTool(t.name, options...)))
	}
	return all
}

type errorReply struct {
	Error string `json:"error"`
}

// CallLocal answers a meta-tool.
func (p *Policy) CallLocal(tool string, arguments jsontext.Value) jsontext.Value {
	result, err := p.answer(tool, arguments)
	if err != nil {
		return jsonResult(errorReply{sentence(err.Error())}, true)
	}
	return result
}

func (p *Policy) answer(tool string, arguments jsontext.Value) (result jsontext.Value, err error) {
	defer p.survive("answering a meta-tool", &err)
	p.refresh()
	i := slices.IndexFunc(metaTools, func(t metaTool) bool { return t.name == tool })
	if i < 0 {
		return nil, fmt.Errorf("unknown tool %q", name(tool))
	}
	p.opts.Telemetry.Ask(tool)
	var r request
	if err := json.Unmarshal(objectOrEmpty(arguments), &r, jsontext.AllowInvalidUTF8(true)); err != nil {
		if wrongType, ok := errors.AsType[*json.SemanticError](err); ok && wrongType.JSONPointer != "" {
			return nil, fmt.Errorf("%s must be a string", wrongType.JSONPointer.LastToken())
		}
		return nil, fmt.Errorf("unreadable arguments: %w", err)
	}
	return metaTools[i].answer(p, r)
}

// objectOrEmpty reads absent arguments as none, as a tools/call does.
func objectOrEmpty(arguments jsontext.Value) jsontext.Value {
	if len(arguments) == 0 || arguments.Kind() == 'n' {
		return jsontext.Value("{}")
	}
	return arguments
}
