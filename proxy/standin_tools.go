package proxy

import (
	"bytes"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/mark3labs/mcp-go/mcp"

	"bulla/proxy/internal/schema"
	"bulla/proxy/internal/wire"
)

// soloCatalog is what a stand-in knows of its server's tools. It reads them from the answer to the
// client's own tools/list, and asks only if that does not come, or comes in pages.
type soloCatalog struct {
	tools       []Tool
	byName      map[string][]byte // their definitions; nil until a list was read
	stale       bool              // they are to be read before the next call
	unannounced bool              // the server declared no tools, so only a call is reason to ask
	planned     bool              // they will soon be read
	reading     chan struct{}     // closed when the reading in progress is over
	widened     map[string]bool   // the tools whose outputSchema the client was given wider
}

// takeList reads a page of tools on its way to the client.
func (s *standIn) takeList(e *exchange, r reply, d *delivery) {
	if !wire.IsArray(r.body.Get("tools")) {
		s.pass(e, r, d)
		return
	}
	definitions := wire.Elements(bytes.Clone(r.body.Get("tools")))
	switch first, last := wire.Text(e.params.Get("cursor")) == "", wire.Text(r.body.Get("nextCursor")) == ""; {
	case first && last:
		s.mu.Lock()
		s.catalog.stale = false
		s.mu.Unlock()
		s.setTools(definitions, r.body)
	case first:
		s.mu.Lock()
		s.catalog.stale = true
		s.readToolsSoon()
		s.mu.Unlock()
	}
	if s.Notes && s.widen(definitions) {
		r = r.with(r.body.With("tools", wire.Array(definitions...)).JSON(), nil)
	}
	s.pass(e, r, d)
}

// widen makes room for a note in each outputSchema that has none, and reports whether there was one.
func (s *standIn) widen(definitions [][]byte) (changed bool) {
	for i, definition := range definitions {
		o := wire.ParseObject(definition)
		output := o.Get("outputSchema")
		if wider, ok := schema.Open(output, noteKey); ok && !bytes.Equal(wider, output) {
			definitions[i], changed = o.With("outputSchema", wider).JSON(), true
			s.mu.Lock()
			if s.catalog.widened == nil {
				s.catalog.widened = map[string]bool{}
			}
			s.catalog.widened[wire.Text(o.Get("name"))] = true
			s.mu.Unlock()
		}
	}
	return changed
}

// takesNote reports whether the client will accept a note in a tool's structuredContent. It may
// have the tool's outputSchema from elsewhere than this relay.
func (s *standIn) takesNote(tool string) bool {
	s.mu.Lock()
	definition, widened := s.catalog.byName[tool], s.catalog.widened[tool]
	s.mu.Unlock()
	output := wire.Get(definition, "outputSchema")
	wider, ok := schema.Open(output, noteKey)
	return definition != nil && ok && (widened || bytes.Equal(wider, output))
}

func (s *standIn) inputSchema(tool string) []byte {
	s.mu.Lock()
	definition := s.catalog.byName[tool]
	s.mu.Unlock()
	return wire.Get(definition, "inputSchema")
}

// setTools takes the whole list, and its last page for what that says of a stateless server.
func (s *standIn) setTools(definitions [][]byte, lastPage wire.Object) {
	var tools []Tool
	byName := map[string][]byte{}
	for _, definition := range definitions {
		name := wire.Text(wire.Get(definition, "name"))
		if name != "" && byName[name] == nil && wire.Depth(definition) <= maxSchemaDepth {
			byName[name] = definition
			tools = append(tools, Tool{Name: name, Exposed: name, Definition: definition})
		}
	}
	s.mu.Lock()
	same := s.catalog.byName != nil &&
		slices.EqualFunc(tools, s.catalog.tools, func(a, b Tool) bool { return bytes.Equal(a.Definition, b.Definition) })
	s.catalog.tools, s.catalog.byName = tools, byName
	if info := wire.Get(lastPage.Get("_meta"), mcp.MetaKeyServerInfo); info != nil {
		s.session.server.Name, s.session.server.Version = wire.Text(wire.Get(info, "name")), wire.Text(wire.Get(info, "version"))
	}
	s.mu.Unlock()
	if !same {
		s.report()
	}
}

// report tells the hooks of the server as it is now.
func (s *standIn) report() {
	s.telling.Lock()
	defer s.telling.Unlock()
	s.mu.Lock()
	b := s.session.server
	b.Server, b.State, b.Tools = s.Server, Ready, s.catalog.tools
	s.mu.Unlock()
	s.Hooks.BackendChanged(b)
}

// readToolsSoon reads the tools, unless the client does in the next moment. The caller holds mu.
func (s *standIn) readToolsSoon() {
	c := &s.catalog
	if !c.stale || c.planned {
		return
	}
	c.planned = s.spawn(func() {
		due := sleep(s.ctx, s.timing.unasked)
		s.mu.Lock()
		defer s.mu.Unlock()
		if c.planned = false; due && !c.unannounced && (s.session.initialized || s.session.meta != nil) {
			s.readTools()
		}
	})
}

// readTools starts to read the tools if they are stale. It returns a channel that is closed when the
// reading in progress is over, or nil if there is none. The caller holds mu.
func (s *standIn) readTools() <-chan struct{} {
	c := &s.catalog
	if c.reading != nil || !c.stale {
		return c.reading
	}
	done, patience, greetingOver := make(chan struct{}), s.timing.refresh, s.session.greetingOver
	if c.byName == nil {
		patience = s.timing.listing
	}
	started := s.spawn(func() {
		defer close(done)
		if greetingOver != nil {
			awaitClosed(s.ctx, greetingOver)
		}
		s.fetchTools(patience)
		s.mu.Lock()
		defer s.mu.Unlock()
		c.reading = nil
		s.readToolsSoon()
	})
	if started {
		c.reading, c.stale = done, false
	}
	return c.reading
}

func (s *standIn) fetchTools(patience time.Duration) {
	ctx, cancel := context.WithTimeout(s.ctx, patience)
	defer cancel()
	var lastPage wire.Object
	definitions, err := readPages("tools/list", "tools", s.Log, func(params wire.Object) (wire.Object, error) {
		s.mu.Lock()
		params = withMeta(params, s.session.meta)
		s.mu.Unlock()
		a, err := s.ask(ctx, s.toServer.Load(), "tools/list", params)
		if lastPage = a.body; a.failure != nil {
			err = s.Server.masked(a.failure)
		}
		return a.body, err
	})
	if failure, _ := errors.AsType[rpcError](err); err == nil || failure.code() == mcp.METHOD_NOT_FOUND {
		s.setTools(definitions, lastPage)
	} else if s.ctx.Err() == nil {
		s.Log.Warn().Err(err).Msg("the server's tools could not be read")
	}
}

func awaitClosed(ctx context.Context, c <-chan struct{}) {
	select {
	case <-c:
	case <-ctx.Done():
	}
}
