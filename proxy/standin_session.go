package proxy

import (
	"bytes"
	"strings"

	"github.com/mark3labs/mcp-go/mcp"

	"bulla/proxy/internal/wire"
)

// session is what a stand-in has overheard of the handshake.
type session struct {
	greeting     *exchange     // the client's initialize or server/discover, while it is unanswered
	greetingOver chan struct{} // closed once it is not
	opening      wire.Object   // the params of an initialize that was accepted
	initialized  bool          // the client has said so
	canAsk       bool          // in that session, the client can put a question to its user
	meta         wire.Object   // what the latest stateless request said of the client
	hungUp       bool          // the client's input has ended
	server       Backend       // without its tools
}

// meet takes note of what a request says of the client. The caller holds mu.
func (s *standIn) meet(e *exchange) {
	if e.method == "initialize" || e.method == "server/discover" {
		s.greeted(s.session.greeting)
		s.session.greeting, s.session.greetingOver = e, make(chan struct{})
	}
	if e.method == "initialize" {
		s.session.canAsk, s.session.meta = canAsk(e.params.Get("capabilities")), nil
	}
	if !e.modern {
		e.canAsk = s.session.canAsk
		return
	}
	e.canAsk = canAsk(e.meta.Get(mcp.MetaKeyClientCapabilities))
	s.session.meta = nil
	for _, key := range [...]string{mcp.MetaKeyProtocolVersion, mcp.MetaKeyClientCapabilities, mcp.MetaKeyClientInfo} {
		s.session.meta = s.session.meta.With(key, bytes.Clone(e.meta.Get(key)))
	}
	if e.method != "server/discover" {
		s.readToolsSoon()
	}
}

// greeted notes that an exchange is over, which matters if it is the handshake. The caller holds mu.
func (s *standIn) greeted(e *exchange) {
	if e != nil && s.session.greeting == e {
		s.session.greeting = nil
		close(s.session.greetingOver)
	}
}

// takeGreeting reads the answer to initialize or server/discover.
func (s *standIn) takeGreeting(e *exchange, r reply, d *delivery) {
	s.mu.Lock()
	toolless := false
	if server := &s.session.server; r.failure == nil {
		info, protocol := r.body.Get("serverInfo"), r.body.Get("protocolVersion")
		if e.method == "initialize" {
			s.session.opening = e.params
		} else {
			info, protocol = wire.Get(r.body.Get("_meta"), mcp.MetaKeyServerInfo), e.meta.Get(mcp.MetaKeyProtocolVersion)
			s.readToolsSoon()
		}
		server.Name, server.Version = wire.Text(wire.Get(info, "name")), wire.Text(wire.Get(info, "version"))
		server.Protocol, server.Instructions = wire.Text(protocol), strings.TrimSpace(wire.Text(r.body.Get("instructions")))
		toolless = wire.Get(r.body.Get("capabilities"), "tools") == nil
		s.catalog.unannounced = toolless
	} else if e.modern {
		s.session.meta = nil // The server is of the older era.
	}
	s.greeted(e)
	s.mu.Unlock()
	if toolless {
		s.report()
	}
	s.pass(e, r, d)
}

func (s *standIn) initialized() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.session.initialized = true
	s.readToolsSoon()
}

// noteMessage follows the server's requests and notifications.
func (s *standIn) noteMessage(m *wire.Message) {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch m.Method {
	case "notifications/tools/list_changed":
		s.catalog.stale = true
		s.readToolsSoon()
	case "notifications/cancelled":
		delete(s.rootsAsks, wire.Key(m.Body.Get("requestId")))
	case "roots/list":
		if len(s.rootsAsks) < maxAsks {
			s.rootsAsks[wire.Key(m.ID)] = true
		}
	}
}

// noteAnswer follows the client's answers to the server.
func (s *standIn) noteAnswer(m *wire.Message) {
	s.mu.Lock()
	asked := s.rootsAsks[wire.Key(m.ID)]
	delete(s.rootsAsks, wire.Key(m.ID))
	s.mu.Unlock()
	if asked && m.Result != nil {
		s.Hooks.RootsListed(s.Server.Name, rootURIs(m.Result))
	}
}
