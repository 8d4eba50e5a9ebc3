package group

import (
	"context"
	"time"

	"github.com/go-json-experiment/json/jsontext"

	"bulla/prompts"
	"bulla/proxy"
)

// Local returns the meta-tools, with instructions that fit servers under their own names.
func (m *Member) Local() proxy.Local {
	local := m.Policy.Local()
	local.Instructions = prompts.GroupInstructions()
	return local
}

// PromptText lays out the group's servers.
func (m *Member) PromptText() string {
	m.asking.Lock()
	defer m.asking.Unlock()
	m.callRoll()
	m.catchUp()
	return m.Policy.PromptText()
}

// CallLocal answers a meta-tool for the group. A call is judged by the member that would forward
// it, with that one's rules and working folder.
func (m *Member) CallLocal(tool string, arguments jsontext.Value) jsontext.Value {
	m.asking.Lock()
	defer m.asking.Unlock()
	m.callRoll()
	m.catchUp()
	if result := m.consult(m.Subject(arguments), tool, arguments); result != nil {
		return result
	}
	return m.Policy.CallLocal(tool, arguments)
}

// callRoll finds out which members are still there, and has the policy hear their latest verdicts.
func (m *Member) callRoll() {
	m.mu.Lock()
	m.findPeers()
	var calls []chan struct{}
	for _, p := range m.peers {
		if !p.reachable() || p.rolling {
			continue
		}
		at := p.address
		p.rolling, calls = true, append(calls, m.spawn(func() {
			reply, err := request(m.ctx, at, message{Ask: askVerdicts})
			m.VerdictsElsewhere(reply.Data)
			m.mu.Lock()
			defer m.mu.Unlock()
			if p.rolling = false; err != nil {
				p.failed(at, err)
			}
		}))
	}
	m.mu.Unlock()
	awaitAll(calls, time.Now().Add(m.timing.moment))
}

// consult puts a meta-tool to the member that has a server. It returns nil if none answers in time.
func (m *Member) consult(serverName, tool string, arguments []byte) []byte {
	var owner *peer
	var at address
	m.mu.Lock()
	for _, p := range m.peers {
		if p.server == nil || p.server.Name != serverName || p.rolling {
			continue
		}
		if owner == nil || p.server.Stamp > owner.server.Stamp {
			owner, at = p, p.address
		}
	}
	m.mu.Unlock()
	if owner == nil {
		return nil
	}
	ctx, cancel := context.WithTimeout(m.ctx, 4*m.timing.moment) // It may have to wait for another in turn.
	defer cancel()
	reply, _ := request(ctx, at, message{Ask: askTool, Tool: tool, Data: arguments})
	return reply.Data
}
