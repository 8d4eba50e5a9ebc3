package proxy

import (
	"sync"

	"bulla/proxy/internal/wire"
)

// group gathers the answers to a JSON-RPC batch, which the 2025-03-26 revision allows.
type group struct {
	out     *wire.Writer
	mu      sync.Mutex
	due     int
	answers [][]byte
}

// eachOfBatch handles the messages of a client's line. If that is a batch, they share a group.
func eachOfBatch(line []byte, out *wire.Writer, handle func(message []byte, g *group)) {
	messages := wire.Split(line)
	if len(messages) == 0 {
		handle(line, nil)
		return
	}
	g := &group{out: out}
	g.expect()
	for _, message := range messages {
		handle(message, g)
	}
	g.add(nil)
}

// expect counts one more answer to come. A nil group expects nothing.
func (g *group) expect() {
	if g != nil {
		g.mu.Lock()
		defer g.mu.Unlock()
		g.due++
	}
}

// add takes an expected answer, or nil if it will not come.
func (g *group) add(answer []byte) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if answer != nil {
		g.answers = append(g.answers, answer)
	}
	if g.due--; g.due == 0 && len(g.answers) > 0 {
		g.out.SendLine(wire.Array(g.answers...))
	}
}
