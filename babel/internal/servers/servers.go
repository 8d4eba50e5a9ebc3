// Package servers holds the MCP servers of the two live pipelines. Each works in the conventions
// of one cluster, trusts what it is sent, and does its own arithmetic: none of it is bulla's.
package servers

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
)

// Options are those of the invoice servers.
type Options struct {
	Wording  Wording
	Inbox    bool // the parser takes an invoice's number, so that its text never passes the client
	ReadBack ReadBack
}

// Serve runs one server on standard input and output.
func Serve(name, cluster string, o Options) error {
	tools, err := toolsOf(name, cluster, o)
	if err != nil {
		return err
	}
	s := server.NewMCPServer(name, "1.0.0")
	s.AddTools(tools...)
	return server.ServeStdio(s)
}

func toolsOf(name, cluster string, o Options) ([]server.ServerTool, error) {
	if books, ok := InvoiceClusters[cluster]; ok {
		switch name {
		case "parser":
			return books.parser(o.Wording.Parser, o.Inbox), nil
		case "settlement":
			return books.settlement(o.Wording.Settlement, o.ReadBack), nil
		}
	}
	if office, ok := CalendarClusters[cluster]; ok {
		switch name {
		case "calendar":
			return office.calendar(), nil
		case "escalation":
			return office.escalation(), nil
		case "router":
			return office.router(), nil
		}
	}
	return nil, fmt.Errorf("no server %q in cluster %q: parser and settlement take V to Z; calendar, escalation and router take A to D", name, cluster)
}

// schema is as much of JSON Schema as these servers use.
type schema struct {
	Type        string     `json:"type"`
	Description string     `json:"description,omitempty"`
	Enum        []string   `json:"enum,omitempty"`
	Minimum     *int       `json:"minimum,omitempty"`
	Maximum     *int       `json:"maximum,omitempty"`
	Items       *schema    `json:"items,omitempty"`
	Properties  properties `json:"properties,omitempty"`
}

type properties map[string]schema

func text(description string) schema   { return schema{Type: "string", Description: description} }
func number(description string) schema { return schema{Type: "number", Description: description} }
func list(item schema) schema          { return schema{Type: "array", Items: &item} }
func object(p properties) schema       { return schema{Type: "object", Properties: p} }

func tool[In, Out any](name, description string, in, out properties, handle func(In) (Out, error)) server.ServerTool {
	// A schema holds only strings and integers, so it always encodes.
	input, _ := json.Marshal(object(in))
	output, _ := json.Marshal(object(out))
	definition := mcp.NewToolWithRawSchema(name, description, input)
	definition.RawOutputSchema = output
	return server.ServerTool{
		Tool: definition,
		Handler: mcp.NewStructuredToolHandler(func(_ context.Context, _ mcp.CallToolRequest, arguments In) (Out, error) {
			return handle(arguments)
		}),
	}
}
