package proxy

import (
	"bytes"
	"context"
	"errors"
	"slices"

	"github.com/mark3labs/mcp-go/mcp"

	"bulla/internal/parse/wildcard"
	"bulla/proxy/internal/wire"
)

// tool is a backend's tool, ready to be listed.
type tool struct {
	Tool
	listed       wire.Object // its definition as the client gets it, which shares the bytes of the server's
	spelled      []byte      // its Name as the server wrote it
	objectOutput bool        // its outputSchema is one that the older era allows
	needsTask    bool
	hasView      bool
	forViews     bool // a view may call it
}

// route leads from an exposed name to a tool. Its zero value is for a local one.
type route struct {
	backend *backend
	tool    *tool
}

func (l *link) readTools(ctx context.Context) ([]tool, error) {
	g := l.greeting()
	if !g.offers("tools") && (g.offers("resources") || g.offers("prompts")) {
		return nil, nil
	}
	definitions, err := l.list(ctx, "tools/list", "tools")
	if failure, ok := errors.AsType[rpcError](err); ok && (!g.offers("tools") || failure.code() == mcp.METHOD_NOT_FOUND) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	l.backend.checkOnce.Do(func() { l.backend.checkPatterns(definitions) })
	return l.backend.prepare(g, definitions), nil
}

// checkPatterns warns of a slip that would hide a wanted tool, or leave an unwanted one callable.
func (b *backend) checkPatterns(definitions [][]byte) {
	if len(b.Include)+len(b.Exclude) == 0 {
		return
	}
	var tools []string
	for _, definition := range definitions {
		tools = append(tools, wire.Text(wire.Get(definition, "name")))
	}
	for _, pattern := range slices.Concat(b.Include, b.Exclude) {
		if !slices.ContainsFunc(tools, func(tool string) bool { return wildcard.Match(pattern, tool) }) {
			b.log.Warn().Str("pattern", pattern).Msg("an include or exclude matches none of the server's tools")
		}
	}
}

func sameTools(a, b []tool) bool {
	return slices.EqualFunc(a, b, func(x, y tool) bool {
		return x.Exposed == y.Exposed && x.needsTask == y.needsTask && bytes.Equal(x.Definition, y.Definition)
	})
}

// setTools replaces a backend's tools. The caller holds mu.
func (b *backend) setTools(tools []tool) {
	if !sameTools(b.tools, tools) {
		b.tools = tools
		b.relay.reroute()
		b.relay.announce(toolsChanged)
	}
}

// reroute rebuilds the routes. The caller holds mu.
func (r *relay) reroute() {
	r.routes = make(map[string]route, len(r.routes))
	for _, b := range r.backends() {
		for i, t := range b.tools {
			if t.Exposed != b.Name+separator+t.Name {
				r.routes[b.Name+separator+t.Name] = route{b, &b.tools[i]}
			}
		}
	}
	for _, b := range r.backends() {
		for i, t := range b.tools {
			r.routes[t.Exposed] = route{b, &b.tools[i]}
		}
	}
	for _, definition := range r.local.Tools {
		r.routes[wire.Text(wire.Get(definition, "name"))] = route{}
	}
}

// route finds a tool by any name that it can be called by. The caller holds mu.
func (r *relay) route(name string) (to route, known bool) {
	if to, known = r.routes[name]; known {
		return to, true
	}
	return r.bareRoute(name)
}

// listTools answers with one page: the backends in their configured order, then the local tools.
func (r *relay) listTools(ctx context.Context, q *request) (result, failure []byte) {
	if failure := r.beginList(ctx, q, "tools"); failure != nil {
		return nil, failure
	}
	var definitions []wire.Object
	r.mu.Lock()
	for _, b := range r.backends() {
		for i, t := range b.tools {
			if !q.modern && !t.objectOutput {
				t.listed = t.listed.Without("outputSchema")
			}
			if i == 0 {
				t.listed = withPostscript(t.listed, b.lateInstructions())
			}
			definitions = append(definitions, t.listed)
		}
	}
	failures := r.failures(false)
	r.mu.Unlock()
	bearer := len(definitions) // The first local tool tells of them, or else the very first.
	for _, definition := range r.local.Tools {
		definitions = append(definitions, wire.ParseObject(wire.OneLine(definition)))
	}
	if len(definitions) > 0 {
		bearer %= len(definitions)
		definitions[bearer] = withPostscript(definitions[bearer], failures)
	}
	return wire.Page("tools", definitions), nil
}

func (b *backend) inputSchema(name string) []byte {
	b.relay.mu.Lock()
	tools := b.tools
	b.relay.mu.Unlock()
	for _, t := range tools {
		if t.Name == name {
			return wire.Get(t.Definition, "inputSchema")
		}
	}
	return nil
}
