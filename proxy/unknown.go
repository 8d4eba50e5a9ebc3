package proxy

import (
	"strings"

	"github.com/mark3labs/mcp-go/mcp"

	"bulla/internal/nearest"
	"bulla/proxy/internal/wire"
)

// unknownTool returns the error for a call to a tool that is not among the known ones.
func unknownTool(name string, known []string) []byte {
	const shown = 3
	if len(known) == 0 {
		return wire.Failure(mcp.INVALID_PARAMS, "Unknown tool: %.200s", name)
	}
	return wire.Failure(mcp.INVALID_PARAMS, "Unknown tool: %.200s. The nearest: %s", name, strings.Join(nearest.Names(name, known, shown), ", "))
}

// toolNames returns the names of the tools as they are listed.
func (r *relay) toolNames() (names []string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, b := range r.backends() {
		for _, t := range b.tools {
			names = append(names, t.Exposed)
		}
	}
	for _, definition := range r.local.Tools {
		names = append(names, wire.Text(wire.Get(definition, "name")))
	}
	return names
}
