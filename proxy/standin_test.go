package proxy

import (
	"context"
	"io"
	"net/http"
	"os"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/rs/zerolog"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// standInTiming leaves it to the test to list the tools.
func standInTiming() timing {
	waits := testTiming
	waits.unasked = patience
	return waits
}

func standInFor(t *testing.T, e era, server Server, hooks Hooks, waits timing) *client {
	return launchRelay(t, e, func(in, out *os.File, log io.Writer) error {
		_, err := runStandIn(context.Background(), in, out, StandInOptions{Server: server, Hooks: hooks, Notes: true, Log: zerolog.New(log)}, waits)
		return err
	})
}

func eachEra(t *testing.T, test func(t *testing.T, e era, alpha *puppet)) {
	for _, e := range []era{legacy, modern} {
		t.Run(e.String(), func(t *testing.T) {
			t.Parallel()
			test(t, e, newPuppet(t, "alpha", e))
		})
	}
}

// passes checks that a line arrives byte for byte.
func passes(from, to *party, line string) {
	from.t.Helper()
	from.send(line)
	to.take(line, func(m msg) bool { return string(m) == line })
}

func TestAStandInPassesAllAsItIs(t *testing.T) {
	t.Parallel()
	alpha := newPuppet(t, "alpha", legacy)
	c := standInFor(t, legacy, alpha.Server, new(recorder), standInTiming()).ready()
	client, server := &c.party, &alpha.party
	passes(client, server, `{ "id": 9007199254740993, "method":"x/unknown", "extra":1.0, "jsonrpc":"2.0" }`)
	passes(server, client, `{"jsonrpc":"2.0","method":"notifications/claude/channel","params":{"a":1,"a":2}}`)
	passes(server, client, `{"id":9007199254740993,"method":"sampling/createMessage","jsonrpc":"2.0"}`)
	passes(client, server, `{"id":9007199254740993,"result":{},"jsonrpc":"2.0"}`)
	passes(server, client, `{"error":"bare", "id":9007199254740993}`)
	passes(client, server, `{"id":2,"method":"tools/call","params":{"name":"echo", "arguments":{"n":1.50},"task":{}}}`)
	passes(server, client, `{"result":{"content":[{"type":"text","text":"`+strings.Repeat("é", 1<<20)+`"}]}, "id":2}`)
	passes(client, server, `{"id":3,"method":"tools/call","params":{"name":"unlisted","arguments":{"wrong":true}}}`)
	passes(client, server, `{"id":4,"method":"tools/call","params":{"arguments":7}}`)
	passes(client, server, `{"broken`)
	passes(server, client, `Listening on stdio`)
	assert.Len(t, alpha.seen("tools/list"), 1)
	assert.Contains(t, c.response(c.call("echo", `{"a":1,"a":2}`)).text("error", "message"), "given twice")
}

func TestAStandInMendsAndHolds(t *testing.T) {
	eachEra(t, func(t *testing.T, e era, alpha *puppet) {
		hooks := new(recorder)
		c := standInFor(t, e, alpha.Server, hooks, standInTiming()).ready()
		id := c.call("echo", `{"wrong":true}`)
		call := alpha.expect("tools/call")
		assert.Equal(t, []string{id, `{"right":true}`}, []string{call.at("id"), call.at("params", "arguments")})
		alpha.answer(call, `{"content":[],"structuredContent":{}}`)
		result := c.response(id)
		assert.Equal(t, []string{"mended"}, result.each("text", "result", "content"))
		assert.Equal(t, `{"_bulla":{"n":1}}`, result.at("result", "structuredContent"))

		held := c.response(c.call("echo", `{"hold":true}`))
		assert.Equal(t, "true", held.at("result", "isError"))
		assert.Equal(t, e == modern, held.text("result", "resultType") == "complete")
		assert.Equal(t, []string{"alpha starting []", "alpha ready [echo]", `before alpha echo {"wrong":true}`,
			`after {"right":true} memo false []`, `before alpha echo {"hold":true}`}, hooks.events())
	})
}

func TestAStandInReadsToolsThatTheClientDoesNot(t *testing.T) {
	eachEra(t, func(t *testing.T, e era, alpha *puppet) {
		hooks := new(recorder)
		c := standInFor(t, e, alpha.can("tools/list", "").Server, hooks, standInTiming())
		c.greet()
		c.call("echo", `{"wrong":true}`)
		c.notify("notifications/cancelled", `{"requestId":`+c.call("echo", `{"n":1}`)+`}`)
		c.call("late", `{"n":2}`)
		c.begin("ping", `{}`)
		alpha.expect("ping")
		alpha.answer(alpha.expect("tools/list"), `{"tools":[{"name":"echo"}],"nextCursor":"2"}`)
		second := alpha.expect("tools/list")
		assert.Equal(t, "2", second.text("params", "cursor"))
		assert.Equal(t, e == modern, second.at("params", "_meta") != "")
		alpha.answer(second, toolList("late"))
		assert.Equal(t, `{"right":true}`, alpha.expect("tools/call").at("params", "arguments"))
		assert.Equal(t, `{"n":2}`, alpha.expect("tools/call").at("params", "arguments"))
		assert.Empty(t, alpha.seen("notifications/cancelled"))

		alpha.can("tools/list", toolList("new")).notify("notifications/tools/list_changed", `{}`)
		c.expect("notifications/tools/list_changed")
		c.call("new", `{"wrong":true}`)
		assert.Equal(t, `{"right":true}`, alpha.expect("tools/call").at("params", "arguments"))
		assert.Equal(t, []string{"alpha ready [echo late]", "alpha ready [new]"}, hooks.events("alpha ready"))
		assert.Len(t, c.seen(""), 1, "the client sees no answer that it did not ask for")
	})
}

func TestAStandInReportsAServerThatIsNeverCalled(t *testing.T) {
	eachEra(t, func(t *testing.T, e era, alpha *puppet) {
		hooks, waits := new(recorder), standInTiming()
		waits.unasked = time.Millisecond
		standInFor(t, e, alpha.Server, hooks, waits).greet()
		eventually(t, "the tools", func() bool { return len(hooks.events("alpha ready [echo]")) == 1 })
	})
	alpha, hooks := newPuppet(t, "alpha", legacy).can("initialize", `{"capabilities":{"prompts":{}}}`), new(recorder)
	c := standInFor(t, legacy, alpha.Server, hooks, testTiming)
	c.greet()
	assert.Equal(t, `[]`, c.ask("prompts/list", `{}`).at("result", "prompts"))
	assert.Equal(t, []string{"alpha ready []"}, hooks.events("alpha ready"))
	assert.Empty(t, alpha.seen("tools/list"))
}

func TestANoteNeverBreaksAnOutputSchema(t *testing.T) {
	t.Parallel()
	const open, closed, fixed = `{"type":"object","additionalProperties":{}}`, `{"type":"object","additionalProperties":false}`, `{"type":"object","maxProperties":0}`
	alpha := newPuppet(t, "alpha", legacy).can("tools/list",
		`{"tools":[{"name":"open","outputSchema":`+open+`},{"name":"closed","outputSchema":`+closed+`},{"name":"fixed","outputSchema":`+fixed+`}]}`)
	c := standInFor(t, legacy, alpha.Server, new(recorder), standInTiming())
	c.greet()
	noted := func() (tools []string) {
		for _, tool := range []string{"open", "closed", "fixed"} {
			id := c.call(tool, `{"wrong":true}`)
			alpha.answer(alpha.expect("tools/call"), `{"content":[],"structuredContent":{}}`)
			result := c.response(id)
			assert.Equal(t, []string{"mended"}, result.each("text", "result", "content"))
			if result.at("result", "structuredContent", noteKey) != "" {
				tools = append(tools, tool)
			}
		}
		return tools
	}
	assert.Equal(t, []string{"open"}, noted(), "the client may have the server's own list from before")
	list := c.ask("tools/list", `{}`).at("result")
	assert.Contains(t, list, open)
	assert.Contains(t, list, `"additionalProperties":false,"properties":{"_bulla":{}}`)
	assert.Contains(t, list, fixed)
	assert.Equal(t, []string{"open", "closed"}, noted())
}

func TestAStandInRetriesOnceUnderANewID(t *testing.T) {
	eachEra(t, func(t *testing.T, e era, alpha *puppet) {
		hooks := &steerer{review: func(Call, Outcome) Review { return Review{Retry: []byte(`{"n":2}`), Note: Note{Text: "again"}} }}
		c := standInFor(t, e, alpha.Server, hooks, standInTiming()).ready()
		retried := func() (id string, retry msg) {
			id = c.call("echo", `{"n":1}`)
			alpha.answer(alpha.expect("tools/call"), failedResult)
			retry = alpha.expect("tools/call")
			assert.NotEqual(t, id, retry.at("id"))
			assert.Equal(t, `{"n":2}`, retry.at("params", "arguments"))
			return id, retry
		}
		id, retry := retried()
		alpha.answer(retry, failedResult)
		assert.Equal(t, []string{"no", "again"}, c.response(id).each("text", "result", "content"))

		id, retry = retried()
		c.notify("notifications/cancelled", `{"requestId":`+id+`}`)
		assert.Equal(t, retry.at("id"), alpha.expect("notifications/cancelled").at("params", "requestId"))

		c.call("echo", `{"n":3}`)
		alpha.expect("tools/call")
		alpha.crash()
		<-c.done
		assert.Contains(t, hooks.events("review"), `review {"n":3} <nil> lost=true`)
		assert.Len(t, hooks.events("after"), 3)
	})
}

func TestAStandInAsksTheUser(t *testing.T) {
	eachEra(t, func(t *testing.T, e era, alpha *puppet) {
		hooks := asking(t.Context())
		c := standInFor(t, e, alpha.can("tools/list", toolList("alpha__echo")).Server, hooks, standInTiming()).ready()
		_, answer := c.question(c.call("alpha__echo", `{}`))
		c.works(alpha)
		id := answer(`{"action":"accept","content":{"answer":"$4,599.00"}}`)
		call := alpha.expect("tools/call")
		assert.Equal(t, `{"can":true,"chose":1,"failed":false}`, call.at("params", "arguments"))
		assert.Empty(t, call.at("params", "requestState")+call.at("params", "inputResponses"))
		alpha.answer(call, okResult)
		assert.Equal(t, []string{"ok"}, c.response(id).each("text", "result", "content"))
		assert.Len(t, hooks.events("before alpha alpha__echo {}"), 1)
		assert.Empty(t, alpha.seen(""), "the server sees no answer that it did not ask for")
	})
}

func TestAStandInTakesRoundsForOneCall(t *testing.T) {
	t.Parallel()
	alpha, hooks := newPuppet(t, "alpha", modern), new(recorder)
	c := standInFor(t, modern, alpha.Server, hooks, standInTiming()).ready()
	const wanted = `{"resultType":"input_required","requestState":"s","inputRequests":{"r":{"method":"roots/list"}}}`
	id := c.call("echo", `{"wrong":true}`)
	alpha.answer(alpha.expect("tools/call"), wanted)
	assert.Equal(t, wanted, c.response(id).at("result"))
	id = c.begin("tools/call", `{"name":"echo","arguments":{ "wrong":true},"requestState":"s","inputResponses":{"r":{"roots":[{"uri":"file:///a"}]}}}`)
	again := alpha.expect("tools/call")
	assert.Equal(t, `{"right":true}"s"`, again.at("params", "arguments")+again.at("params", "requestState"))
	alpha.answer(again, okResult)
	assert.Equal(t, []string{"ok", "mended"}, c.response(id).each("text", "result", "content"))
	eventually(t, "the result", func() bool { return len(hooks.events("after")) > 0 })
	assert.Equal(t, []string{`before alpha echo {"wrong":true}`, "roots alpha [file:///a]", `after {"right":true} memo false [ok]`},
		hooks.events("before", "roots", "after"))
}

func TestAStandInFollowsATask(t *testing.T) {
	eachEra(t, func(t *testing.T, e era, alpha *puppet) {
		hooks := new(recorder)
		c := standInFor(t, e, alpha.Server, hooks, standInTiming()).ready()
		created, method, done, path := `{"task":{"taskId":"t"}}`, "tasks/result", okResult, []string{"result", "content"}
		if e == modern {
			created, method, done, path = `{"resultType":"task","taskId":"t"}`, "tasks/get", `{"result":`+okResult+`}`, []string{"result", "result", "content"}
		}
		id := c.begin("tools/call", `{"name":"echo","arguments":{"wrong":true},"task":{}}`)
		alpha.answer(alpha.expect("tools/call"), created)
		assert.Equal(t, created, c.response(id).at("result"))
		alpha.can("tasks/get", `{"status":"working"}`)
		assert.Equal(t, "working", c.ask("tasks/get", `{"taskId":"t"}`).text("result", "status"))
		alpha.can(method, done)
		for range 2 {
			assert.Equal(t, []string{"ok", "mended"}, c.ask(method, `{"taskId":"t"}`).each("text", path...))
		}
		assert.Equal(t, []string{`after {"right":true} memo false [ok]`}, hooks.events("after"))
	})
}

func TestAStandInJudgesABatchAndOverhearsRoots(t *testing.T) {
	t.Parallel()
	alpha, hooks := newPuppet(t, "alpha", legacy).can("tools/call", okResult), new(recorder)
	c := standInFor(t, legacy, alpha.Server, hooks, standInTiming()).ready()
	alpha.request("1", "roots/list", `{}`)
	c.answer(c.expect("roots/list"), `{"roots":[{"uri":"file:///a"}]}`)
	alpha.response("1")
	assert.Equal(t, []string{"roots alpha [file:///a]"}, hooks.events("roots"))

	const call = `{"jsonrpc":"2.0","id":7,"method":"tools/call","params":{"name":"echo","arguments":`
	c.send(`[` + call + `{"hold":true}}},` + call + `{}}},` + call + `{"wrong":true}}}]`)
	answers := c.take("the batch", func(m msg) bool { return m[0] == '[' })
	assert.Equal(t, 3, strings.Count(string(answers), `"id":7`))
	assert.Equal(t, 1, strings.Count(string(answers), "mended"))
}

func TestAStandInGivesTheServersStderrAndStatus(t *testing.T) {
	t.Parallel()
	stderr, err := os.Create(t.TempDir() + "/stderr")
	require.NoError(t, err)
	defer stderr.Close()
	in, stillOpen := io.Pipe()
	defer stillOpen.Close()
	state, err := StandIn(t.Context(), in, io.Discard, StandInOptions{Server: role("alpha", "fail", "\x1b[31mbad", ""), Stderr: stderr})
	require.NoError(t, err)
	assert.Equal(t, 7, state.ExitCode())
	written, err := os.ReadFile(stderr.Name())
	require.NoError(t, err)
	assert.Equal(t, "\x1b[31mbad\n\n", string(written))
}

func TestAStandInOpensANewSessionWithARemoteServer(t *testing.T) {
	t.Parallel()
	var current atomic.Value
	restart := func() {
		server := sdkServer("2025-11-25")
		current.Store(streamable(server, false))
		t.Cleanup(func() {
			for session := range server.Sessions() {
				session.Close()
			}
		})
	}
	restart()
	site := host(t, guarded(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { current.Load().(http.Handler).ServeHTTP(w, r) })))
	c := standInFor(t, legacy, Server{Name: "far", URL: site.URL, Headers: authorization}, new(recorder), standInTiming())
	assert.Equal(t, "sdk", c.greet().text("result", "serverInfo", "name"))
	echo := func() msg { return c.response(c.call("echo", `{"wrong":true}`)) }
	assert.Equal(t, []string{`{"right":true}`, "mended"}, echo().each("text", "result", "content"))
	restart()
	assert.Equal(t, []string{`{"right":true}`, "mended"}, echo().each("text", "result", "content"))
}

func TestAStandInServesAStatelessRemoteServer(t *testing.T) {
	t.Parallel()
	site := host(t, streamable(sdkServer("2026-07-28"), true))
	c := standInFor(t, modern, Server{Name: "far", URL: site.URL}, new(recorder), standInTiming())
	assert.Equal(t, []string{`{"right":true}`, "mended"}, c.response(c.call("echo", `{"wrong":true}`)).each("text", "result", "content"))
}
