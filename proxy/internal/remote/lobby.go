package remote

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"

	"github.com/mark3labs/mcp-go/client/transport"
	"github.com/mark3labs/mcp-go/mcp"

	"bulla/internal/signin"
	"bulla/proxy/internal/wire"
)

// A client gives up on a server whose initialize fails, and its agent never learns why. So with
// Config.Lobby, a server that refuses its opening is played by one with a single tool, which says
// how to sign in. Then the real session is opened, and the client is told that the lists have changed.
//
// The stateless era has no lobby, since only a sign-in can show whether the server is of that era.

const signInTool = "bulla__sign_in"

// lobby is the part of a Conn that concerns this.
type lobby struct {
	greeting atomic.Pointer[wire.Message] // the client's initialize, until the server has accepted it
	entering sync.Mutex                   // held while it is sent again
	watching atomic.Bool                  // for a sign-in
}

// send is transmit, by way of the lobby if there is one.
func (c *Conn) send(ctx context.Context, m *wire.Message) (*response, error) {
	if !c.config.Lobby {
		return c.transmit(ctx, m)
	}
	answer, err := c.enterAndTransmit(ctx, m)
	refusal, refused := errors.AsType[*signin.Refusal](err)
	if _, modern := c.transport(); !refused || modern || c.listed.Load() {
		return answer, err
	}
	result := c.placeholder(m, refusal)
	if result == nil {
		return nil, err
	}
	if m.Method == "initialize" {
		c.lobby.greeting.Store(m)
	}
	if c.lobby.watching.CompareAndSwap(false, true) {
		c.config.Log.Warn().Msg(refusal.Error())
		c.workers.Go(func() { c.watch(refusal) })
	}
	return &response{Result: result}, nil
}

func (c *Conn) enterAndTransmit(ctx context.Context, m *wire.Message) (*response, error) {
	if m.Method == "initialize" {
		c.lobby.greeting.Store(nil)
	} else if err := c.enter(ctx); err != nil {
		return nil, err
	}
	if m.Method != "tools/call" || wire.Text(m.Body.Get("name")) != signInTool {
		return c.transmit(ctx, m)
	}
	list := &wire.Message{ID: m.ID, Method: "tools/list"}
	if _, err := c.transmit(withMessage(ctx, list), list); err != nil {
		return nil, err
	}
	text := wire.Object{}.WithText("type", "text").WithText("text", "bulla is signed in to "+c.config.Name+", whose tools can now be used.")
	return &response{Result: wire.Object{}.With("content", wire.Array(text.JSON())).JSON()}, nil
}

// enter opens the session that the client believes it has, if that is still to do.
func (c *Conn) enter(ctx context.Context) error {
	c.lobby.entering.Lock()
	defer c.lobby.entering.Unlock()
	greeting := c.lobby.greeting.Load()
	if greeting == nil {
		return nil
	}
	answer, err := c.transmit(withMessage(ctx, greeting), greeting)
	switch {
	case errors.Is(err, transport.ErrLegacySSEServer), err == nil && answer.Error != nil:
		return errors.New("the server refuses the session that was begun before the sign-in; have the client reconnect to it")
	case err != nil:
		return err
	}
	c.lobby.greeting.Store(nil)
	c.notify(wire.Request(nil, "notifications/initialized", nil).JSON())
	for _, list := range []string{"tools", "prompts", "resources"} {
		if list == "tools" || wire.Get(answer.Result, "capabilities", list) != nil {
			c.announce(list)
		}
	}
	return nil
}

func (c *Conn) announce(list string) {
	c.emit(wire.Request(nil, "notifications/"+list+"/list_changed", nil).JSON())
}

// watch has the client list the tools again once the user has signed in.
func (c *Conn) watch(refusal *signin.Refusal) {
	if refusal.Await(c.ctx) {
		c.lobby.watching.Store(false)
		c.announce("tools")
	}
}

// placeholder returns the lobby's result for a request, or nil if only the server could give one.
func (c *Conn) placeholder(m *wire.Message, refusal *signin.Refusal) []byte {
	notice := "The tools of " + c.config.Name + " are missing, because " + refusal.Error() + ". They appear once the user has signed in."
	switch m.Method {
	case "initialize":
		version := wire.Text(m.Body.Get("protocolVersion"))
		if !mcp.IsValidProtocolVersion(version) || mcp.IsModernProtocol(version) {
			version = mcp.LATEST_LEGACY_PROTOCOL_VERSION
		}
		return wire.Object{}.WithText("protocolVersion", version).
			With("capabilities", []byte(`{"tools":{"listChanged":true},"prompts":{"listChanged":true},"resources":{"listChanged":true}}`)).
			With("serverInfo", wire.Object{}.WithText("name", c.config.Name).WithText("version", "unknown").JSON()).JSON()
	case "tools/list":
		tool := wire.Object{}.WithText("name", signInTool).WithText("description", notice+" Call this to ask for that.").
			With("inputSchema", []byte(`{"type":"object","properties":{}}`))
		return wire.Object{}.With("tools", wire.Array(tool.JSON())).JSON()
	case "prompts/list":
		return []byte(`{"prompts":[]}`)
	case "resources/list":
		return []byte(`{"resources":[]}`)
	case "resources/templates/list":
		return []byte(`{"resourceTemplates":[]}`)
	case "ping":
		return []byte("{}")
	}
	return nil
}

// withMessage has the POST that is made under ctx carry a request of the Conn's own.
func withMessage(ctx context.Context, m *wire.Message) context.Context {
	return withBody(ctx, wire.Request(m.ID, m.Method, m.Params).JSON())
}
