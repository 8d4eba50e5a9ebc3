package wrap

import (
	"cmp"
	"os"
	"strconv"

	"bulla/internal/client/config"
)

// clientOptions are the keys of a server that the client reads, and that the bulla entry must now have.
type clientOptions struct {
	AlwaysLoad bool
	Timeout    float64
}

// carryOptions gives the entry what any of the servers behind it asks of the client. bulla applies
// each server's own timeout, so the client's must be the longest.
func (w *wrapper) carryOptions(l *list) {
	var own, all clientOptions
	_ = l.entry.Decode(&own) // a key of the wrong type reads as absent
	longest := own.Timeout
	for _, m := range l.kept.servers().Members {
		var server clientOptions
		_ = m.Decode(&server)
		all.AlwaysLoad, all.Timeout = all.AlwaysLoad || server.AlwaysLoad, max(all.Timeout, server.Timeout)
		longest = max(longest, cmp.Or(server.Timeout, defaultTimeout(w.file.Client)))
	}
	e := l.Child(l.entry.Name)
	if all.Timeout > 0 {
		e.Set("timeout", longest)
	}
	if all.AlwaysLoad && !own.AlwaysLoad {
		e.Set("alwaysLoad", true)
		w.note(`A server has "alwaysLoad", so the client now loads the tools of all servers behind %q at the start.`, l.entry.Name)
	}
}

// defaultTimeout returns the milliseconds that a client gives a call, or zero if that is unknown.
func defaultTimeout(client config.Client) float64 {
	set, _ := strconv.ParseUint(os.Getenv("MCP_TOOL_TIMEOUT"), 10, 32)
	return map[config.Client]float64{config.ClaudeCode: cmp.Or(float64(set), 100_000_000), config.Gemini: 600_000}[client]
}
