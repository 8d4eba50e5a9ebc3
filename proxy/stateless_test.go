package proxy

import (
	"testing"
	"time"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/stretchr/testify/assert"
)

const discovery = `{"supportedVersions":["2026-07-28"],"capabilities":{"tools":{}}}`

func TestRemovedMethodsAreRefused(t *testing.T) {
	t.Parallel()
	c := connect(t, modern)
	for _, method := range removedMethods {
		assert.Equal(t, "-32601", c.ask(method, `{"level":"info","uri":"a:b"}`).at("error", "code"), method)
	}
}

func TestLaterCapabilitiesReachTheBackends(t *testing.T) {
	t.Parallel()
	older, stateless := newPuppet(t, "older", legacy), newPuppet(t, "stateless", modern)
	c := launch(t, modern, Options{Servers: servers(older, stateless)}, testTiming)
	c.capabilities = `{"roots":{}}`
	busy := c.ready().call("older__echo", `{}`)
	call := older.expect("tools/call")
	c.capabilities = `{"elicitation":{}}`
	c.tools()
	older.answer(call, okResult)
	assert.NotEmpty(t, c.response(busy).at("result"), "a call in flight is not given up for it")
	c.works(older)
	c.capabilities = `{}`
	c.works(older)
	const both = `{"roots":{},"elicitation":{}}`
	assert.Equal(t, []string{`{"roots":{}}`, both}, allAt(older.seen("initialize"), "params", "capabilities"))
	assert.Equal(t, []string{`{"roots":{}}`, both}, allAt(stateless.seen("tools/list"), "params", "_meta", mcp.MetaKeyClientCapabilities))
	assert.Len(t, stateless.seen("server/discover"), 1)
}

func allAt(messages []msg, path ...string) (values []string) {
	for _, m := range messages {
		values = append(values, m.at(path...))
	}
	return values
}

func TestMergedCapabilities(t *testing.T) {
	for _, c := range [][3]string{
		{`{"roots":{"listChanged":true}}`, `{"roots":{}}`, `{"roots":{"listChanged":true}}`},
		{`{"sampling":{}}`, `{"sampling":{"tools":{}},"roots":{}}`, `{"sampling":{"tools":{}},"roots":{}}`},
		{`{"elicitation":{}}`, `{"elicitation":{"url":{}}}`, `{"elicitation":{"url":{},"form":{}}}`},
	} {
		assert.Equal(t, c[2], string(merged([]byte(c[0]), []byte(c[1]))))
	}
}

func TestARefusedRevisionDoesNotLeadToInitialize(t *testing.T) {
	t.Parallel()
	const refusal = `{"code":-32022,"message":"no","data":{"supported":["2026-07-28","2025-11-25"]}}`
	for _, relents := range []bool{true, false} {
		alpha := newPuppet(t, "alpha", modern).can("server/discover", "").can("tools/call", okResult)
		c := launch(t, modern, Options{Servers: servers(alpha)}, testTiming)
		id := c.call("alpha__echo", `{}`)
		if alpha.fail(alpha.expect("server/discover"), refusal); relents {
			alpha.answer(alpha.expect("server/discover"), discovery)
		} else {
			alpha.fail(alpha.expect("server/discover"), refusal)
		}
		assert.Equal(t, relents, c.response(id).at("result") != "")
		assert.Empty(t, alpha.seen("initialize"))
	}
}

func TestABackendOfAnUnknownRevisionIsRefused(t *testing.T) {
	t.Parallel()
	_, err := Inspect(t.Context(), newPuppet(t, "alpha", legacy).can("initialize", `{"protocolVersion":"1999-01-01","capabilities":{}}`).Server)
	assert.ErrorContains(t, err, `no protocol revision that bulla knows, only "1999-01-01"`)
}

func TestASlowServerOfBothErasIsOpenedInTheClients(t *testing.T) {
	t.Parallel()
	alpha, waits := newPuppet(t, "alpha", modern).can("server/discover", "").can("initialize", ""), testTiming
	waits.probe = 500 * time.Millisecond
	c := launch(t, modern, Options{Servers: servers(alpha)}, waits)
	id := c.call("alpha__echo", `{}`)
	initialize, probe := alpha.expect("initialize"), alpha.expect("server/discover")
	alpha.can("server/discover", discovery).answer(probe, discovery)
	alpha.answer(initialize, `{"protocolVersion":"2025-11-25","capabilities":{"tools":{}}}`)
	call := alpha.expect("tools/call")
	assert.Equal(t, "2026-07-28", call.text("params", "_meta", mcp.MetaKeyProtocolVersion))
	alpha.answer(call, okResult)
	assert.NotEmpty(t, c.response(id).at("result"))
	assert.Len(t, alpha.seen("initialize"), 1)
}

func TestAnEmptyCursor(t *testing.T) {
	t.Parallel()
	const first = `{"tools":[{"name":"a"}],"nextCursor":""}`
	for second, listed := range map[string][]string{toolList("b"): {"alpha__a", "alpha__b"}, first: {"alpha__a"}, "": {"alpha__a"}} {
		alpha := newPuppet(t, "alpha", modern).can("tools/list", "")
		c := launch(t, modern, Options{Servers: servers(alpha)}, testTiming)
		id := c.begin("tools/list", `{}`)
		alpha.answer(alpha.expect("tools/list"), first)
		next := alpha.expect("tools/list")
		if assert.Equal(t, `""`, next.at("params", "cursor")); second == "" {
			alpha.fail(next, `{"code":-32602,"message":"Invalid cursor"}`)
		} else {
			alpha.answer(next, second)
		}
		assert.Equal(t, listed, c.response(id).each("name", "result", "tools"))
		assert.NotContains(t, c.log.String(), "repeated a cursor")
	}
}

func TestAnUnknownKindOfResultIsAFailure(t *testing.T) {
	t.Parallel()
	for _, e := range []era{legacy, modern} {
		alpha := newPuppet(t, "alpha", modern).can("tools/call", `{"resultType":"task","taskId":"1","content":[]}`)
		c := connect(t, e, alpha)
		assert.Contains(t, c.response(c.call("alpha__echo", `{}`)).text("error", "message"), `resultType that is not known here: "task"`)
	}
}

const visitFirst = `{"code":-32042,"message":"Connect first.","data":{"elicitations":[{"mode":"url","elicitationId":"1","url":"http://127.0.0.1/in","message":"Go"}]}}`

func TestErrorCodesOfTheOlderEra(t *testing.T) {
	t.Parallel()
	for _, e := range []era{legacy, modern} {
		alpha := newPuppet(t, "alpha", legacy)
		c := connect(t, e, alpha)
		for failure, translated := range map[string]string{
			`{"code":-32002,"message":"no"}`: "-32602", `{"code":-32050,"message":"no"}`: "-32603", `{"code":-32000,"message":"no"}`: "-32000", visitFirst: "-32603",
		} {
			id := c.call("alpha__echo", `{}`)
			alpha.fail(alpha.expect("tools/call"), failure)
			if got := c.response(id); e == legacy {
				assert.Equal(t, failure, got.at("error"))
			} else if assert.Equal(t, translated, got.at("error", "code")); failure == visitFirst {
				assert.Equal(t, "Connect first.\nGo http://127.0.0.1/in", got.text("error", "message"))
			}
		}
	}
}

func TestAPageToVisitBecomesAnInputRequest(t *testing.T) {
	t.Parallel()
	alpha := newPuppet(t, "alpha", legacy)
	c := launch(t, modern, Options{Servers: servers(alpha)}, testTiming)
	c.capabilities = `{"elicitation":{"url":{}}}`
	visit := func(action string) string {
		id := c.call("alpha__echo", `{}`)
		alpha.fail(alpha.expect("tools/call"), visitFirst)
		return c.provide(id, `{"name":"alpha__echo"}`, "elicitation/create", `{"mode":"url","url":"http://127.0.0.1/in","message":"Go"}`, `{"action":"`+action+`"}`)
	}
	assert.Equal(t, "-32603", c.response(visit("decline")).at("error", "code"))
	id := visit("accept")
	alpha.answer(alpha.expect("tools/call"), okResult)
	assert.Equal(t, []string{"ok"}, c.response(id).each("text", "result", "content"))
	c.conform(alpha)
}
