package proxy

import (
	"cmp"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"bulla/proxy/internal/wire"
)

func TestEachRevisionIsPassedOn(t *testing.T) {
	t.Parallel()
	for asked, agreed := range map[string]string{"2024-11-05": "2024-11-05", "2025-03-26": "2025-03-26", "2025-06-18": "2025-06-18", "1999-01-01": "2025-11-25"} {
		alpha := newPuppet(t, "alpha", legacy)
		c := launch(t, legacy, Options{Servers: servers(alpha)}, testTiming)
		m := c.ask("initialize", `{"protocolVersion":"`+asked+`","capabilities":{"roots":{"listChanged":true},"tasks":{}},"clientInfo":{"name":"x","version":"1"}}`)
		assert.Equal(t, agreed, m.text("result", "protocolVersion"))
		c.tools()
		assert.JSONEq(t, `{"protocolVersion":"`+agreed+`","capabilities":{"roots":{"listChanged":true}},"clientInfo":{"name":"x","version":"1"}}`,
			alpha.seen("initialize")[0].at("params"))
	}
}

func TestStatelessRequestsAreChecked(t *testing.T) {
	t.Parallel()
	c := launch(t, modern, Options{}, testTiming)
	c.request("1", "tools/list", `{"_meta":{"`+mcp.MetaKeyProtocolVersion+`":"2099-01-01"}}`)
	refusal := c.response("1")
	assert.Equal(t, "-32022", refusal.at("error", "code"))
	assert.Contains(t, refusal.at("error", "data", "supported"), "2026-07-28")
	c.request("2", "tools/list", `{"_meta":{"`+mcp.MetaKeyProtocolVersion+`":"2026-07-28"}}`)
	assert.Equal(t, "-32602", c.response("2").at("error", "code"))
	assert.Equal(t, "[]", c.ask("tools/list", `{}`).at("result", "tools"), "no handshake is needed")
	c.conform()
}

func TestInitializeAfterDiscover(t *testing.T) {
	t.Parallel()
	alpha := newPuppet(t, "alpha", legacy)
	c := launch(t, modern, Options{Servers: servers(alpha)}, testTiming)
	c.capabilities = `{}`
	c.greet()
	c.era, c.capabilities = legacy, `{"roots":{}}`
	c.ready().works(alpha)
	greetings := alpha.seen("initialize")
	assert.Equal(t, `{"roots":{}}`, greetings[len(greetings)-1].at("params", "capabilities"))
}

func TestProbing(t *testing.T) {
	t.Parallel()
	impatient := testTiming
	impatient.probe = time.Millisecond
	t.Run("a server that ignores it", func(t *testing.T) {
		alpha := newPuppet(t, "alpha", legacy).can("server/discover", "silence")
		launch(t, modern, Options{Servers: servers(alpha)}, impatient).ready().works(alpha)
	})
	t.Run("a server that is slow, and then refuses initialize", func(t *testing.T) {
		alpha := newPuppet(t, "alpha", modern).can("server/discover", "").can("initialize", "")
		c := launch(t, modern, Options{Servers: servers(alpha)}, impatient)
		id := c.begin("tools/list", `{}`)
		initialize := alpha.expect("initialize")
		alpha.answer(alpha.expect("server/discover"), `{"supportedVersions":["2026-07-28"],"capabilities":{"tools":{}}}`)
		alpha.fail(initialize, `{"code":-32600,"message":"stateless"}`)
		assert.Equal(t, []string{"alpha__echo"}, c.response(id).each("name", "result", "tools"))
	})
	t.Run("a server that is slow, and then ignores initialize", func(t *testing.T) {
		alpha := newPuppet(t, "alpha", modern).can("server/discover", "").can("initialize", "")
		c := launch(t, modern, Options{Servers: servers(alpha)}, impatient)
		id := c.begin("tools/list", `{}`)
		alpha.expect("initialize")
		alpha.answer(alpha.expect("server/discover"), `{"supportedVersions":["2026-07-28"],"capabilities":{"tools":{}}}`)
		assert.Equal(t, []string{"alpha__echo"}, c.response(id).each("name", "result", "tools"))
	})
	t.Run("a server that dies of it", func(t *testing.T) {
		alpha := newPuppet(t, "alpha", legacy).can("server/discover", "")
		c := launch(t, modern, Options{Servers: servers(alpha)}, testTiming)
		id := c.begin("tools/list", `{}`)
		alpha.expect("server/discover")
		alpha.crash()
		assert.Equal(t, []string{"alpha__echo"}, c.response(id).each("name", "result", "tools"))
	})
	t.Run("a server from the future", func(t *testing.T) {
		alpha := newPuppet(t, "alpha", modern).can("server/discover", "")
		c := launch(t, modern, Options{Servers: servers(alpha)}, testTiming)
		id := c.call("alpha__echo", `{}`)
		alpha.fail(alpha.expect("server/discover"), `{"code":-32022,"message":"no","data":{"supported":["2099-01-01"]}}`)
		assert.Contains(t, c.response(id).text("error", "message"), `only ["2099-01-01"]`)
		assert.Empty(t, alpha.seen("initialize"))
	})
}

func TestHopByHopMeta(t *testing.T) {
	pairings(t, func(t *testing.T, clientEra, backendEra era) {
		alpha := newPuppet(t, "alpha", backendEra)
		c := connect(t, clientEra, alpha)
		id := c.begin("tools/call", `{"name":"alpha__echo","_meta":{"traceparent":"t"}}`)
		call := alpha.expect("tools/call")
		assert.Equal(t, "t", call.text("params", "_meta", "traceparent"))
		assert.Equal(t, backendEra == modern, strings.Contains(string(call), "io.modelcontextprotocol/"))
		alpha.answer(call, `{"content":[],"_meta":{"a/b":1}}`)
		result := c.response(id)
		assert.Equal(t, "1", result.at("result", "_meta", "a/b"))
		assert.Equal(t, clientEra == modern, result.text("result", "resultType") == "complete")
		c.conform(alpha)
	})
}

func TestAResultThatOnlyTheNewEraAllows(t *testing.T) {
	t.Parallel()
	alpha := newPuppet(t, "alpha", modern)
	c := connect(t, legacy, alpha)
	id := c.call("alpha__echo", `{}`)
	alpha.answer(alpha.expect("tools/call"), `{"content":[],"structuredContent":[1,2]}`)
	assert.Equal(t, `{"content":[{"type":"text","text":"[1,2]"}]}`, c.response(id).at("result"))
}

var inputs = []struct{ method, params, result string }{
	{"roots/list", `{}`, `{"roots":[{"uri":"file:///work"}]}`},
	{"sampling/createMessage", `{"messages":[],"maxTokens":9007199254740993}`, `{"role":"assistant","model":"m","content":{"type":"text","text":"hi"}}`},
	{"elicitation/create", `{"message":"Sure?","requestedSchema":{"type":"object","properties":{}}}`, `{"action":"accept"}`},
}

// TestInputDuringACall has one call ask for each kind of input in turn.
func TestInputDuringACall(t *testing.T) {
	pairings(t, func(t *testing.T, clientEra, backendEra era) {
		alpha, hooks := newPuppet(t, "alpha", backendEra), new(recorder)
		c := launch(t, clientEra, Options{Servers: servers(alpha), Hooks: hooks}, testTiming).ready()
		id := c.call("alpha__echo", `{"wrong":true}`)
		call := alpha.expect("tools/call")
		for i, input := range inputs {
			state := fmt.Sprintf(`"st\u0061te %d"`, i)
			if backendEra == legacy {
				alpha.request(fmt.Sprint(i), input.method, input.params)
			} else {
				alpha.answer(call, `{"resultType":"input_required","requestState":`+state+
					`,"inputRequests":{"k":{"method":"`+input.method+`","params":`+input.params+`}}}`)
			}
			id = c.provide(id, `{"name":"alpha__echo","arguments":{"wrong":true}}`, input.method, input.params, input.result)
			if backendEra == legacy {
				assert.Equal(t, input.result, alpha.response(fmt.Sprint(i)).at("result"))
				continue
			}
			retry := alpha.expect("tools/call")
			assert.NotEqual(t, call.at("id"), retry.at("id"))
			assert.Equal(t, state, retry.at("params", "requestState"))
			assert.Equal(t, input.result, retry.at("params", "inputResponses", "k"))
			assert.Equal(t, `{"right":true}`, retry.at("params", "arguments"))
			call = retry
		}
		alpha.answer(call, okResult)
		assert.Equal(t, []string{"ok", "mended"}, c.response(id).each("text", "result", "content"))
		assert.Equal(t, "1", c.results())
		assert.Equal(t, []string{`before alpha echo {"wrong":true}`, "roots alpha [file:///work]", `after {"right":true} memo false [ok]`},
			hooks.events("before", "roots", "after"))
		c.conform(alpha)
	})
}

// provide answers a request for input during a call, and returns the id that the call now has.
func (c *client) provide(id, call, method, params, result string) string {
	if c.era == legacy {
		request := c.expect(method)
		assert.JSONEq(c.t, params, cmp.Or(request.at("params"), "{}"))
		c.answer(request, result)
		return id
	}
	parked := c.response(id)
	requests := wire.ParseObject([]byte(parked.at("result", "inputRequests")))
	require.Len(c.t, requests, 1, parked)
	assert.Equal(c.t, `{"method":"`+method+`","params":`+params+`}`, string(requests[0].Value))
	return c.begin("tools/call", retryOf(call, parked, `{"`+string(requests[0].Name)+`":`+result+`}`))
}

func retryOf(call string, parked msg, responses string) string {
	return strings.TrimSuffix(call, "}") + `,"requestState":` + parked.at("result", "requestState") + `,"inputResponses":` + responses + `}`
}

func TestParkedCalls(t *testing.T) {
	t.Parallel()
	const call = `{"name":"alpha__echo"}`
	park := func(t *testing.T, waits timing) (c *client, alpha *puppet, sent, parked msg) {
		alpha = newPuppet(t, "alpha", legacy)
		c = launch(t, modern, Options{Servers: servers(alpha)}, waits).ready()
		id := c.begin("tools/call", call)
		sent = alpha.expect("tools/call")
		alpha.request("0", "roots/list", `{}`)
		return c, alpha, sent, c.response(id)
	}
	t.Run("a result waits for the retry, which works once", func(t *testing.T) {
		c, alpha, sent, parked := park(t, testTiming)
		alpha.answer(sent, okResult)
		c.works(alpha)
		assert.Contains(t, c.ask("tools/call", retryOf(`{"name":"alpha__other"}`, parked, `{}`)).text("error", "message"), "another request")
		assert.Equal(t, []string{"ok"}, c.ask("tools/call", retryOf(call, parked, `{}`)).each("text", "result", "content"))
		assert.Equal(t, "-32602", c.ask("tools/call", retryOf(call, parked, `{}`)).at("error", "code"))
	})
	t.Run("missing input is asked for again", func(t *testing.T) {
		c, _, _, parked := park(t, testTiming)
		assert.Equal(t, parked.at("result", "inputRequests"), c.ask("tools/call", retryOf(call, parked, `{}`)).at("result", "inputRequests"))
	})
	t.Run("a crash is told on the retry", func(t *testing.T) {
		c, alpha, _, parked := park(t, testTiming)
		alpha.crash()
		eventually(t, "the restart", func() bool { return len(alpha.seen("initialize")) == 2 })
		assert.Contains(t, c.ask("tools/call", retryOf(call, parked, `{}`)).text("error", "message"), "stopped before it answered")
	})
	t.Run("it expires", func(t *testing.T) {
		waits := testTiming
		waits.parked = time.Millisecond
		c, alpha, sent, parked := park(t, waits)
		assert.Contains(t, alpha.response("0").text("error", "message"), "did not come back")
		assert.Equal(t, sent.at("id"), alpha.expect("notifications/cancelled").at("params", "requestId"))
		assert.Contains(t, c.ask("tools/call", retryOf(call, parked, `{}`)).text("error", "message"), "expired")
	})
}

func TestRootsAskedWhileIdleComeBeforeTheNextCall(t *testing.T) {
	t.Parallel()
	alpha, hooks := newPuppet(t, "alpha", legacy), new(recorder)
	c := launch(t, modern, Options{Servers: servers(alpha), Hooks: hooks}, testTiming).ready()
	alpha.request("0", "roots/list", `{}`)
	alpha.request("1", "ping", `{}`)
	alpha.response("1")
	roots := inputs[0]
	id := c.provide(c.call("alpha__echo", `{}`), `{"name":"alpha__echo"}`, roots.method, roots.params, roots.result)
	assert.Equal(t, roots.result, alpha.response("0").at("result"))
	alpha.answer(alpha.expect("tools/call"), okResult)
	assert.Equal(t, []string{"ok"}, c.response(id).each("text", "result", "content"))
	assert.Equal(t, []string{"roots alpha [file:///work]", "before alpha echo {}"}, hooks.events("roots", "before"))
	c.conform(alpha)
}

func TestInputThatTheClientCannotGive(t *testing.T) {
	t.Parallel()
	t.Run("to an older backend", func(t *testing.T) {
		alpha := newPuppet(t, "alpha", legacy)
		c := connect(t, modern, alpha)
		c.capabilities = `{}`
		c.call("alpha__echo", `{}`)
		alpha.expect("tools/call")
		alpha.request("0", "elicitation/create", inputs[2].params)
		assert.Equal(t, "-32601", alpha.response("0").at("error", "code"))
	})
	t.Run("to a stateless backend", func(t *testing.T) {
		alpha := newPuppet(t, "alpha", modern)
		c := connect(t, legacy, alpha)
		id := c.call("alpha__echo", `{}`)
		alpha.answer(alpha.expect("tools/call"), `{"resultType":"input_required","inputRequests":{"a":{"method":"roots/list"},`+
			`"b":{"method":"elicitation/create","params":{"mode":"url","message":"Sign in","url":"http://127.0.0.1/"}}}}`)
		other := c.expect("elicitation/create")
		c.fail(c.expect("roots/list"), `{"code":-1,"message":"declined"}`)
		assert.Contains(t, c.response(id).text("error", "message"), "alpha needs roots/list, which failed: declined")
		assert.Equal(t, other.at("id"), c.expect("notifications/cancelled").at("params", "requestId"))
		c.conform(alpha)
	})
	t.Run("because the backend has crashed", func(t *testing.T) {
		alpha := newPuppet(t, "alpha", modern)
		c := connect(t, legacy, alpha)
		id := c.call("alpha__echo", `{}`)
		alpha.answer(alpha.expect("tools/call"), `{"resultType":"input_required","inputRequests":{"a":{"method":"roots/list"}}}`)
		c.expect("roots/list")
		alpha.crash()
		assert.Contains(t, c.response(id).text("error", "message"), "stopped before it answered")
	})
	t.Run("without end", func(t *testing.T) {
		alpha := newPuppet(t, "alpha", modern).can("tools/call", `{"resultType":"input_required","inputRequests":{"a":{"method":"roots/list"}}}`)
		c := connect(t, legacy, alpha)
		id := c.call("alpha__echo", `{}`)
		for range maxRounds {
			c.answer(c.expect("roots/list"), inputs[0].result)
		}
		assert.Contains(t, c.response(id).text("error", "message"), "100 round trips")
	})
}

func TestAServerThatIsSilentOnInitialize(t *testing.T) {
	t.Parallel()
	const accepted = `{"protocolVersion":"2025-11-25","capabilities":{"tools":{}}}`
	open := func(t *testing.T, alpha *puppet, probe time.Duration) (c *client, initialize msg) {
		waits := testTiming
		waits.greeting, waits.silence, waits.probe, waits.handshake = 0, time.Millisecond, probe, time.Hour
		c = launch(t, legacy, Options{Servers: servers(alpha.can("initialize", ""))}, waits)
		c.greet()
		return c, alpha.expect("initialize")
	}
	t.Run("because it is stateless", func(t *testing.T) {
		alpha := newPuppet(t, "alpha", modern)
		c, _ := open(t, alpha, patience)
		c.works(alpha)
	})
	t.Run("because it is slow", func(t *testing.T) {
		alpha := newPuppet(t, "alpha", legacy).can("server/discover", "")
		c, initialize := open(t, alpha, patience)
		probe := alpha.expect("server/discover")
		alpha.answer(initialize, accepted)
		alpha.fail(probe, `{"code":-32601,"message":"Method not found"}`)
		c.works(alpha)
		assert.Len(t, alpha.seen("initialize"), 1)
	})
	for name, dies := range map[string]bool{"and then hangs on the probe": false, "and then dies of the probe": true} {
		t.Run(name, func(t *testing.T) {
			alpha := newPuppet(t, "alpha", legacy).can("server/discover", "")
			c, initialize := open(t, alpha, map[bool]time.Duration{false: time.Millisecond, true: patience}[dies])
			alpha.expect("server/discover")
			if alpha.answer(initialize, accepted); dies {
				alpha.crash()
			}
			alpha.answer(alpha.expect("initialize"), accepted)
			c.works(alpha)
			assert.Len(t, alpha.seen("server/discover"), 1)
		})
	}
}
