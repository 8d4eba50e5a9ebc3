package proxy

import (
	"testing"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/stretchr/testify/assert"
)

func TestApps(t *testing.T) {
	t.Parallel()
	const (
		apps  = `"extensions":{"io.modelcontextprotocol/ui":{"mimeTypes":["text/html;profile=mcp-app"]}}`
		tools = `{"tools":[{"name":"show","_meta":{"ui":{"resourceUri":"ui://app"},"ui/resourceUri":"ui://app"}},` +
			`{"name":"poll","_meta":{"ui":{"visibility":["app"]}}},{"name":"private","_meta":{"ui":{"visibility":["model"]}}}]}`
	)
	withView := func(name string) *puppet {
		return newPuppet(t, name, legacy).can("tools/list", tools).can("tools/call", `{"content":[],"by":"`+name+`"}`).
			can("initialize", `{"protocolVersion":"2025-11-25","capabilities":{"tools":{},"resources":{},`+apps+`}}`).
			can("resources/read", `{"contents":[{"uri":"ui://app","text":"`+name+`"}]}`)
	}
	alpha, beta := withView("alpha"), withView("beta")
	c := launch(t, legacy, Options{Servers: servers(alpha, beta, newPuppet(t, "plain", legacy))}, testTiming)
	c.capabilities = `{` + apps + `}`
	assert.NotEmpty(t, c.greet().at("result", "capabilities", "extensions", appsExtension))
	metas := c.ask("tools/list", `{}`).all("result", "tools")
	assert.Equal(t, c.capabilities, alpha.seen("initialize")[0].at("params", "capabilities"))
	for name, tool := range map[string]msg{"alpha": metas[0], "beta": metas[3]} {
		uri := tool.text("_meta", "ui", "resourceUri")
		assert.Regexp(t, "^ui://", uri)
		assert.Equal(t, uri, tool.text("_meta", "ui/resourceUri"))
		view := c.ask("resources/read", `{"uri":"`+uri+`"}`).all("result", "contents")[0]
		assert.Equal(t, []string{uri, name}, []string{view.text("uri"), view.text("text")})
	}

	by := func(tool string) string { return c.response(c.call(tool, `{}`)).text("result", "by") }
	assert.Empty(t, by("poll"), "it could be either's")
	by("beta__show")
	assert.Equal(t, "beta", by("poll"))
	assert.Empty(t, by("private"))
	assert.Empty(t, by("echo"), "its server has no view")
	by("alpha__show")
	assert.Empty(t, by("poll"), "it could be either's again")
}

func TestATaskOfTheOlderEra(t *testing.T) {
	t.Parallel()
	const related = `"_meta":{"` + relatedTaskKey + `":{"taskId":"t"}}`
	for _, e := range []era{legacy, modern} {
		alpha, hooks := newPuppet(t, "alpha", legacy), new(recorder)
		alpha.can("initialize", `{"protocolVersion":"2025-11-25","capabilities":{"tools":{},"tasks":{"requests":{"tools":{"call":{}}}}}}`).
			can("tools/list", `{"tools":[{"name":"echo","execution":{"taskSupport":"required"}}]}`).can("tools/call", `{"task":{"taskId":"t","status":"working"}}`)
		c := launch(t, e, Options{Servers: servers(alpha), Hooks: hooks}, testTiming).ready()
		assert.NotContains(t, c.ask("tools/list", `{}`), `"required"`)

		id := c.call("alpha__echo", `{"wrong":true}`)
		waiting := alpha.expect("tasks/result")
		alpha.request("0", "roots/list", `{`+related+`}`)
		id = c.provide(id, `{"name":"alpha__echo"}`, "roots/list", `{}`, inputs[0].result)
		alpha.response("0")
		alpha.answer(waiting, `{"content":[{"type":"text","text":"ok"}],`+related+`}`)
		result := c.response(id)
		assert.Equal(t, []string{"ok", "mended"}, result.each("text", "result", "content"))
		assert.NotContains(t, result, relatedTaskKey)
		assert.Equal(t, "{}", alpha.seen("tools/call")[0].at("params", "task"))

		id = c.call("alpha__echo", `{}`)
		alpha.expect("tasks/result")
		c.notify("notifications/cancelled", `{"requestId":`+id+`}`)
		assert.Equal(t, "t", alpha.expect("tasks/cancel").text("params", "taskId"))
		assert.Equal(t, "2", c.results())
		c.conform(alpha)
	}
}

func TestAStatelessTask(t *testing.T) {
	t.Parallel()
	for _, e := range []era{legacy, modern} {
		alpha := newPuppet(t, "alpha", modern).can("tasks/update", `{}`)
		c := connect(t, e, alpha)
		start := func() string {
			id := c.call("alpha__echo", `{}`)
			alpha.fail(alpha.expect("tools/call"), `{"code":-32021,"message":"no","data":{"requiredCapabilities":{"extensions":{"`+tasksExtension+`":{}}}}}`)
			alpha.answer(alpha.expect("tools/call"), `{"resultType":"task","taskId":"t","status":"working","pollIntervalMs":1}`)
			return id
		}
		report := func(state string) {
			poll := alpha.expect("tasks/get")
			assert.NotEmpty(t, poll.at("params", "_meta", mcp.MetaKeyClientCapabilities, "extensions", tasksExtension))
			alpha.answer(poll, state)
		}
		const asking = `{"status":"input_required","inputRequests":{"k":{"method":"roots/list","params":{}}}}`
		id := start()
		report(`{"status":"working"}`)
		report(asking)
		id = c.provide(id, `{"name":"alpha__echo"}`, "roots/list", `{}`, inputs[0].result)
		report(asking)
		report(`{"status":"completed","result":` + okResult + `}`)
		assert.Equal(t, []string{"ok"}, c.response(id).each("text", "result", "content"))
		assert.Equal(t, []string{inputs[0].result}, allAt(alpha.seen("tasks/update"), "params", "inputResponses", "k"))

		for state, message := range map[string]string{`{"status":"failed","error":{"code":1,"message":"broke"}}`: "broke", `{"status":"cancelled"}`: `ended as "cancelled"`} {
			id = start()
			report(state)
			assert.Contains(t, c.response(id).text("error", "message"), message)
		}
		c.conform()
	}
}
