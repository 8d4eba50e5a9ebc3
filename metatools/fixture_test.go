package metatools

import (
	"context"
	"maps"
	"slices"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/stretchr/testify/require"

	"bulla/manifests"
	"bulla/proxy"
)

// shop has a charge in cents, and tools that take it in dollars or in no stated unit.
var shop = map[string][]string{
	"pay": {`{"name":"get_charge","inputSchema":{"type":"object","properties":{"id":{"type":"string"}}},
		"outputSchema":{"type":"object","properties":{"amount":{"type":"integer","description":"Amount in cents"}}}}`},
	"books": {
		`{"name":"record","inputSchema":{"type":"object","properties":{
			"amount":{"type":"number","description":"Amount in dollars"},"memo":{"type":"string"},"serial":{"type":"integer"},
			"lines":{"type":"array","items":{"type":"object","properties":{"amount":{"type":"number","description":"Amount in dollars"}}}},
			"receipt_path":{"type":"string","description":"Path relative to the repository root"}}}}`,
		`{"name":"accrue","inputSchema":{"type":"object","properties":{"amount":{"type":"number","description":"The amount to accrue"},
			"due":{"type":"string","format":"date-time"}}}}`,
	},
}

// Calls to shop, after pay has returned 4599.
var (
	right       = call("record", `{"amount":45.99}`)
	mismatch    = call("record", `{"amount":4599,"memo":"é"}`)
	unfixable   = call("record", `{"receipt_path":"/nowhere/in/a/clone.pdf"}`)
	undisclosed = call("accrue", `{"amount":4599}`)
)

func call(tool, arguments string) proxy.Call {
	return proxy.Call{Server: "books", Tool: tool, Arguments: jsontext.Value(arguments)}
}

func ready(t testing.TB, server string, definitions []string) proxy.Backend {
	b := proxy.Backend{Server: proxy.Server{Name: server}, State: proxy.Ready}
	for _, definition := range definitions {
		var tool struct {
			Name string `json:"name"`
		}
		require.NoError(t, json.Unmarshal([]byte(definition), &tool))
		b.Tools = append(b.Tools, proxy.Tool{Name: tool.Name, Exposed: server + "__" + tool.Name, Definition: jsontext.Value(definition)})
	}
	return b
}

// start returns a policy whose servers are ready, but for those without tools.
func start(t testing.TB, opts Options, servers map[string][]string) *Policy {
	pack, err := manifests.Load()
	opts.Pack = func() *manifests.Pack { return pack }
	require.NoError(t, err)
	for _, rule := range opts.Rules {
		require.NoError(t, pack.Check(rule))
	}
	for _, name := range slices.Sorted(maps.Keys(servers)) {
		opts.Servers = append(opts.Servers, proxy.Server{Name: name})
	}
	p := New(opts)
	for _, s := range opts.Servers {
		if tools := servers[s.Name]; tools != nil {
			p.BackendChanged(ready(t, s.Name, tools))
		}
	}
	return p
}

func startShop(t testing.TB, opts Options) *Policy {
	p := start(t, opts, shop)
	charge(p)
	return p
}

func charge(p *Policy) {
	p.AfterCall(proxy.Call{Server: "pay", Tool: "get_charge", Arguments: jsontext.Value(`{"id":"ch_1"}`)},
		proxy.Outcome{Result: jsontext.Value(`{"content":[],"structuredContent":{"amount":4599}}`)})
}

// decided waits for a decision that comes later.
func decided(d proxy.Decision) proxy.Decision {
	for d.Later != nil {
		d = d.Later(context.Background(), nil)
	}
	return d
}

// fate names what a decision does.
func fate(d proxy.Decision) string {
	switch d = decided(d); {
	case d.Result != nil:
		return "held"
	case d.Arguments != nil:
		return "mended"
	case d.Note.Text != "":
		return "noted"
	}
	return "forwarded"
}

func decode[T any](t testing.TB, text []byte) (v T) {
	t.Helper()
	require.NoError(t, json.Unmarshal(text, &v))
	return v
}

// ask calls a meta-tool, checks what holds for every reply, and returns the reply.
func ask[T any](t testing.TB, p *Policy, tool, arguments string) T {
	t.Helper()
	text := p.CallLocal("bulla__"+tool, jsontext.Value(arguments))
	result := decode[toolResult](t, text)
	require.Equal(t, string(result.Structured), result.Content[0].Text)
	_, wantError := any(*new(T)).(errorReply)
	require.Equal(t, wantError, result.IsError, result.Content[0].Text)
	if len(arguments) <= smallArguments {
		require.LessOrEqual(t, len(text), maxReply)
	}
	return decode[T](t, result.Structured)
}

func about(c proxy.Call) string {
	return string(encode(request{Server: c.Server, Tool: c.Tool, Arguments: c.Arguments}))
}
