package proxy

import (
	"fmt"
	"slices"
	"testing"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/stretchr/testify/assert"
)

func TestProgressComesFromItsOwnerAndBeforeTheResult(t *testing.T) {
	pairings(t, func(t *testing.T, clientEra, backendEra era) {
		alpha, beta := newPuppet(t, "alpha", backendEra), newPuppet(t, "beta", backendEra)
		c := connect(t, clientEra, alpha, beta)
		id := c.begin("tools/call", `{"name":"alpha__echo","_meta":{"progressToken":"<1>"}}`)
		call := alpha.expect("tools/call")
		beta.notify("notifications/progress", `{"progressToken":"<1>","progress":99}`)
		c.works(beta)
		alpha.notify("notifications/progress", `{"progressToken":"\u003c1\u003e","progress":0.50}`)
		alpha.answer(call, okResult)
		alpha.notify("notifications/progress", `{"progressToken":"<1>","progress":1}`)
		c.response(id)
		want := []msg{`{"jsonrpc":"2.0","method":"notifications/progress","params":{"progressToken":"<1>","progress":0.50}}`}
		assert.Equal(t, want, c.seen("notifications/progress"))
		c.works(alpha)
		assert.Equal(t, want, c.seen("notifications/progress"))
	})
}

func TestTheClientCancels(t *testing.T) {
	pairings(t, func(t *testing.T, clientEra, backendEra era) {
		alpha, hooks := newPuppet(t, "alpha", backendEra), new(recorder)
		c := launch(t, clientEra, Options{Servers: servers(alpha), Hooks: hooks}, testTiming).ready()
		id := c.call("alpha__echo", `{}`)
		call := alpha.expect("tools/call")
		c.notify("notifications/cancelled", `{"requestId":`+id+`,"reason":"bored"}`)
		assert.Equal(t, `{"requestId":`+call.at("id")+`,"reason":"bored"}`, alpha.expect("notifications/cancelled").at("params"))
		alpha.answer(call, okResult)
		c.works(alpha)
		assert.False(t, slices.ContainsFunc(c.seen(""), func(m msg) bool { return m.at("id") == id }))
		assert.Equal(t, "2", c.results())
		c.conform(alpha)
	})
}

func TestRequestsOfTwoBackendsDoNotMix(t *testing.T) {
	t.Parallel()
	alpha, beta := newPuppet(t, "alpha", legacy), newPuppet(t, "beta", legacy)
	c := connect(t, legacy, alpha, beta)
	var requests []msg
	for _, p := range []*puppet{alpha, beta} {
		p.request("0", "roots/list", `{"_meta":{"progressToken":"same"}}`)
		requests = append(requests, c.expect("roots/list"))
	}
	c.notify("notifications/progress", `{"progressToken":`+requests[1].at("params", "_meta", "progressToken")+`,"progress":1}`)
	assert.Equal(t, "same", beta.expect("notifications/progress").text("params", "progressToken"))
	alpha.notify("notifications/cancelled", `{"requestId":0,"reason":"late"}`)
	assert.Equal(t, `{"requestId":`+requests[0].at("id")+`,"reason":"late"}`, c.expect("notifications/cancelled").at("params"))
	c.answer(requests[1], inputs[0].result)
	assert.Equal(t, inputs[0].result, beta.response("0").at("result"))
	c.notify("notifications/roots/list_changed", `{}`)
	alpha.expect("notifications/roots/list_changed")
	assert.Empty(t, alpha.seen("notifications/progress"))
	c.conform(alpha, beta)
}

func TestABackendMayAskBeforeTheClientIsReady(t *testing.T) {
	t.Parallel()
	alpha := newPuppet(t, "alpha", legacy).can("tools/list", "")
	c := launch(t, legacy, Options{Servers: servers(alpha)}, testTiming)
	c.ask("initialize", `{"protocolVersion":"2025-11-25","capabilities":{"roots":{}}}`)
	list := alpha.expect("tools/list")
	alpha.request("0", "roots/list", `{}`)
	alpha.request("1", "ping", `{}`)
	alpha.response("1")
	c.ask("ping", `{}`)
	assert.Empty(t, c.seen("roots/list"))
	c.notify("notifications/initialized", `{}`)
	c.answer(c.expect("roots/list"), inputs[0].result)
	alpha.response("0")
	alpha.answer(list, toolList("echo"))
	c.works(alpha)
}

func TestLogging(t *testing.T) {
	pairings(t, func(t *testing.T, clientEra, backendEra era) {
		alpha := newPuppet(t, "alpha", backendEra).can("logging/setLevel", `{}`)
		c := connect(t, clientEra, alpha)
		params := `{"name":"alpha__echo","_meta":{"` + mcp.MetaKeyLogLevel + `":"warning"}}`
		if clientEra == legacy {
			params = `{"name":"alpha__echo"}`
			assert.Equal(t, "{}", c.ask("logging/setLevel", `{"level":"warning"}`).at("result"))
		}
		id := c.begin("tools/call", params)
		call := alpha.expect("tools/call")
		if backendEra == legacy {
			assert.Equal(t, "warning", alpha.seen("logging/setLevel")[0].text("params", "level"))
		} else {
			assert.Equal(t, "warning", call.text("params", "_meta", mcp.MetaKeyLogLevel))
		}
		alpha.notify("notifications/message", `{"level":"info","data":1}`)
		alpha.notify("notifications/message", `{"level":"error","data":2}`)
		alpha.answer(call, okResult)
		c.response(id)
		assert.Equal(t, "2", c.expect("notifications/message").at("params", "data"))
		alpha.notify("notifications/message", `{"level":"error","data":3}`)
		c.works(alpha)
		assert.Len(t, c.seen("notifications/message"), map[era]int{legacy: 2, modern: 1}[clientEra])
		c.conform(alpha)
	})
}

func TestPromptsAndCompletion(t *testing.T) {
	pairings(t, func(t *testing.T, clientEra, backendEra era) {
		alpha, beta := newPuppet(t, "alpha", backendEra), newPuppet(t, "beta", backendEra)
		alpha.can("prompts/list", `{"prompts":[{"name":"greet"}]}`)
		beta.can("prompts/list", `{"prompts":[{"name":"greet"}]}`).can("prompts/get", `{"messages":[],"description":"of beta"}`).
			can("completion/complete", `{"completion":{"values":["Ada"]}}`)
		c := connect(t, clientEra, alpha, beta)
		assert.Equal(t, "of beta", c.ask("prompts/get", `{"name":"beta__greet"}`).text("result", "description"))
		assert.Equal(t, []string{"alpha__greet", "beta__greet"}, c.ask("prompts/list", `{}`).each("name", "result", "prompts"))
		completed := c.ask("completion/complete", `{"ref":{"type":"ref/prompt","name":"beta__greet"},"argument":{"name":"who","value":"A"}}`)
		assert.Equal(t, `["Ada"]`, completed.at("result", "completion", "values"))
		assert.Equal(t, "-32602", c.ask("prompts/get", `{"name":"nobody"}`).at("error", "code"))
		eventually(t, "the completion", func() bool { return len(beta.seen("completion/complete")) == 1 })
		assert.Equal(t, "greet", beta.seen("completion/complete")[0].text("params", "ref", "name"))
		c.conform(alpha, beta)
	})
}

func TestResourcesGoToTheirOwners(t *testing.T) {
	pairings(t, func(t *testing.T, clientEra, backendEra era) {
		const listed = `{"resources":[{"uri":"file:///readme","name":"r"}]}`
		alpha, beta := newPuppet(t, "alpha", backendEra).can("resources/list", listed), newPuppet(t, "beta", backendEra).can("resources/list", listed)
		beta.can("resources/templates/list", `{"resourceTemplates":[{"uriTemplate":"db://{table}/rows{?id}","name":"t"}]}`)
		c := connect(t, clientEra, alpha, beta)
		read := func(exposed string, owner *puppet, uri string) {
			id := c.begin("resources/read", `{"uri":"`+exposed+`"}`)
			request := owner.expect("resources/read")
			assert.Equal(t, uri, request.text("params", "uri"))
			owner.answer(request, `{"contents":[{"uri":"`+uri+`","text":"x"}]}`)
			assert.Equal(t, []string{exposed}, c.response(id).each("uri", "result", "contents"))
		}
		read("db://users/rows?id=1", beta, "db://users/rows?id=1")
		assert.Equal(t, []string{"file:///readme", "bulla://beta/file:///readme"}, c.ask("resources/list", `{}`).each("uri", "result", "resources"))
		read("file:///readme", alpha, "file:///readme")
		read("bulla://beta/file:///readme", beta, "file:///readme")

		id := c.call("beta__echo", `{}`)
		beta.answer(beta.expect("tools/call"), `{"content":[{"type":"resource_link","name":"r","uri":"file:///readme"},{"type":"resource_link","name":"n","uri":"new:1"}]}`)
		assert.Equal(t, []string{"bulla://beta/file:///readme", "new:1"}, c.response(id).each("uri", "result", "content"))
		read("new:1", beta, "new:1")

		read("db:unlisted", beta, "db:unlisted")
		read("bulla://alpha/nowhere:1", alpha, "nowhere:1")

		for _, uri := range []string{"nowhere:2", "file:///unlisted"} {
			assert.Equal(t, map[era]string{legacy: "-32002", modern: "-32602"}[clientEra], c.ask("resources/read", `{"uri":"`+uri+`"}`).at("error", "code"))
			assert.NotContains(t, fmt.Sprint(alpha.seen("resources/read"), beta.seen("resources/read")), uri)
		}
		c.conform(alpha, beta)
	})
}

func TestALinkTakesOverNothing(t *testing.T) {
	t.Parallel()
	alpha, beta := newPuppet(t, "alpha", legacy), newPuppet(t, "beta", legacy).can("resources/read", `{"contents":[],"by":"beta"}`)
	beta.can("resources/templates/list", `{"resourceTemplates":[{"uriTemplate":"db://{table}","name":"t"}]}`).
		can("resources/list", `{"resources":[{"uri":"file:///beta","name":"r"}]}`)
	c := connect(t, legacy, alpha, beta)
	eventually(t, "a link to get an alias, though the client has listed nothing", func() bool {
		id := c.call("alpha__echo", `{}`)
		alpha.answer(alpha.expect("tools/call"), `{"content":[{"type":"resource_link","uri":"db://users"},{"type":"resource_link","uri":"file:///beta"}]}`)
		return c.response(id).each("uri", "result", "content")[0] == "bulla://alpha/db://users"
	})
	for _, uri := range []string{"file:///beta", "db://users"} {
		assert.Equal(t, "beta", c.ask("resources/read", `{"uri":"`+uri+`"}`).text("result", "by"))
	}
}

func TestASubscriptionOutlivesARestart(t *testing.T) {
	pairings(t, func(t *testing.T, clientEra, backendEra era) {
		const uri = `{"uri":"file:///log"}`
		alpha := newPuppet(t, "alpha", backendEra).can("resources/unsubscribe", `{}`)
		c := connect(t, clientEra, alpha)
		accept := func() (update string) {
			if backendEra == modern {
				return onStream(alpha.take("a listen", func(m msg) bool {
					return m.at("params", "notifications", "resourceSubscriptions") == `["file:///log"]`
				}), uri)
			}
			alpha.answer(alpha.expect("resources/subscribe"), `{}`)
			return uri
		}
		var update, tag string
		if clientEra == legacy {
			id := c.begin("resources/subscribe", uri)
			update = accept()
			assert.Equal(t, "{}", c.response(id).at("result"))
		} else {
			tag = c.begin("subscriptions/listen", `{"notifications":{"resourceSubscriptions":["file:///log"]}}`)
			update = accept()
			assert.Contains(t, c.expect("notifications/subscriptions/acknowledged"), "file:///log")
		}
		for restarts := range 2 {
			if restarts > 0 {
				alpha.crash()
				update = accept()
			}
			alpha.notify("notifications/resources/updated", update)
			got := c.expect("notifications/resources/updated")
			assert.Equal(t, "file:///log", got.text("params", "uri"))
			assert.Equal(t, tag, got.at("params", "_meta", mcp.MetaKeySubscriptionID))
		}
		if clientEra == legacy {
			c.ask("resources/unsubscribe", uri)
		} else {
			c.notify("notifications/cancelled", `{"requestId":`+tag+`}`)
		}
		ending := map[era]string{legacy: "resources/unsubscribe", modern: "notifications/cancelled"}[backendEra]
		eventually(t, ending, func() bool { return len(alpha.seen(ending)) == 1 })
		c.conform(alpha)
	})
}
