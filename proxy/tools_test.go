package proxy

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

func TestCallsKeepTheirBytes(t *testing.T) {
	t.Parallel()
	const (
		definition = `{"name":"%s","x-own":[1, 2],"inputSchema":{ "type": "object" },"_meta":{"a/b":0.10}}`
		rest       = `"arguments":{"z": 9007199254740993, "a":[0.10,1e400,"00713","\u003c` + "\xff" + `"]},"_meta":{"a/b":1},"x-own":true}`
		result     = `{ "content": [{"type":"text","text":"\ud800","x":1}], "structuredContent":{"n":-9223372036854775807}, "x":1.0 }`
	)
	alpha := newPuppet(t, "alpha", legacy).can("tools/list", `{"tools":[`+fmt.Sprintf(definition, "echo")+`]}`)
	c := connect(t, legacy, alpha)
	assert.Equal(t, "["+fmt.Sprintf(definition, "alpha__echo")+"]", c.ask("tools/list", `{}`).at("result", "tools"))
	id := c.begin("tools/call", `{"name":"alpha__echo",`+rest)
	call := alpha.expect("tools/call")
	assert.Equal(t, `{"name":"echo",`+rest, call.at("params"))
	alpha.answer(call, result)
	assert.Equal(t, result, c.response(id).at("result"))
}

func TestCallsRunAtOnceUnderAnyID(t *testing.T) {
	t.Parallel()
	alpha := newPuppet(t, "alpha", legacy)
	c := connect(t, legacy, alpha)
	ids := []string{`0`, `"0"`, `-1`, `9007199254740993`, `"\u00e9"`, `""`}
	var calls []msg
	for _, id := range ids {
		c.request(id, "tools/call", `{"name":"alpha__echo","arguments":{"id":`+id+`}}`)
		calls = append(calls, alpha.expect("tools/call"))
	}
	c.request(`"é"`, "ping", `{}`)
	assert.Contains(t, c.response(`"é"`).text("error", "message"), "still in flight")
	for i, call := range slices.Backward(calls) {
		alpha.answer(call, call.at("params", "arguments"))
		assert.Equal(t, ids[i], c.response(ids[i]).at("result", "id"))
	}
}

func TestLargeMessagesComeThroughWhole(t *testing.T) {
	t.Parallel()
	alpha := newPuppet(t, "alpha", legacy)
	c := connect(t, legacy, alpha)
	big := `{"text":"` + strings.Repeat(`{\"a\":1}`, 300_000) + `"}`
	id := c.call("alpha__echo", big)
	call := alpha.expect("tools/call")
	assert.True(t, big == call.at("params", "arguments"))
	alpha.answer(call, big)
	assert.True(t, big == c.response(id).at("result"))
}

func TestBatch(t *testing.T) {
	t.Parallel()
	alpha := newPuppet(t, "alpha", legacy)
	c := connect(t, legacy, alpha)
	c.send(`[{"jsonrpc":"2.0","id":1,"method":"ping"},{"jsonrpc":"2.0","method":"notifications/x"},` +
		`{"jsonrpc":"2.0","id":2,"method":"tools/call","params":{"name":"alpha__echo"}}]`)
	alpha.send(`[{"jsonrpc":"2.0","id":` + alpha.expect("tools/call").at("id") + `,"result":{"content":[]}}]`)
	assert.Equal(t, msg(`[{"jsonrpc":"2.0","id":1,"result":{}},{"jsonrpc":"2.0","id":2,"result":{"content":[]}}]`),
		c.take("the batch", func(m msg) bool { return m[0] == '[' }))
}

func TestEveryPageOfToolsIsRead(t *testing.T) {
	t.Parallel()
	alpha := newPuppet(t, "alpha", legacy).can("tools/list", "")
	c := launch(t, legacy, Options{Servers: servers(alpha)}, testTiming)
	c.greet()
	cursor := ""
	for i, next := range []string{"one", "two", "one"} { // The last goes round again.
		request := alpha.expect("tools/list")
		assert.Equal(t, cursor, request.text("params", "cursor"))
		alpha.answer(request, strings.TrimSuffix(toolList(fmt.Sprint("t", i), "same"), "}")+`,"nextCursor":"`+next+`"}`)
		cursor = next
	}
	assert.Equal(t, []string{"alpha__t0", "alpha__same", "alpha__t1", "alpha__t2"}, c.tools())
}

func TestToolsChange(t *testing.T) {
	pairings(t, func(t *testing.T, clientEra, backendEra era) {
		alpha := newPuppet(t, "alpha", backendEra)
		c := connect(t, clientEra, alpha)
		params, listener := `{}`, ""
		if clientEra == modern {
			listener = c.begin("subscriptions/listen", `{"notifications":{"toolsListChanged":true}}`)
			c.expect("notifications/subscriptions/acknowledged")
		}
		if backendEra == modern {
			params = onStream(alpha.expect("subscriptions/listen"), params)
		}
		alpha.can("tools/list", toolList("echo", "added")).notify("notifications/tools/list_changed", params)
		c.works(alpha)
		c.call("alpha__added", `{}`) // It must not matter whether the new list has been read yet.
		assert.Equal(t, "added", alpha.expect("tools/call").text("params", "name"))
		assert.Equal(t, listener, c.expect("notifications/tools/list_changed").at("params", "_meta", "io.modelcontextprotocol/subscriptionId"))
		assert.Equal(t, []string{"alpha__echo", "alpha__added"}, c.tools())
		c.conform(alpha)
	})
}

func TestIncludeAndExclude(t *testing.T) {
	t.Parallel()
	alpha := newPuppet(t, "alpha", legacy).can("tools/list", toolList("echo", "read_file", "read_secret_file", "write_file", "echo2"))
	alpha.Include, alpha.Exclude = []string{"echo", "read_*"}, []string{"*secret*", "typo"}
	hooks := new(recorder)
	c := launch(t, legacy, Options{Servers: servers(alpha), Hooks: hooks}, testTiming).ready()
	assert.Equal(t, []string{"alpha__echo", "alpha__read_file", "bulla__count"}, c.tools())
	assert.Equal(t, []string{"alpha starting []", "alpha ready [alpha__echo alpha__read_file]"}, hooks.events())
	assert.Equal(t, "Unknown tool: alpha__write_file. The nearest: alpha__read_file, alpha__echo, bulla__count", c.response(c.call("alpha__write_file", `{}`)).text("error", "message"))
	assert.Empty(t, alpha.seen("tools/call"))
	c.logs(`"pattern":"typo"`)
}

func TestOneBadToolDoesNotSpoilTheList(t *testing.T) {
	t.Parallel()
	deep := strings.Repeat(`{"not":`, maxSchemaDepth) + "{}" + strings.Repeat("}", maxSchemaDepth)
	alpha := newPuppet(t, "alpha", legacy).can("tools/list", `{"tools":[7,{"inputSchema":{}},{"name":"bare","description":null},`+
		`{"name":"slips","inputSchema":{"properties":{"a":true},"required":null},"outputSchema":{"type":"array"}},`+
		`{"name":"text","inputSchema":{"type":"string"}},{"name":"deep","inputSchema":`+deep+`}]}`)
	c := connect(t, legacy, alpha)
	assert.JSONEq(t, `[{"name":"alpha__bare","inputSchema":{"type":"object"}},`+
		`{"name":"alpha__slips","inputSchema":{"type":"object","properties":{"a":{}}}}]`, c.ask("tools/list", `{}`).at("result", "tools"))
	c.logs("nested more than 200 levels")
	c.conform()
}

func TestASlipInAnEntrySpoilsNoList(t *testing.T) {
	t.Parallel()
	const input = `"inputSchema":{"type":"object"}`
	alpha := newPuppet(t, "alpha", legacy)
	lists := []struct{ method, field, sent, want string }{
		{"tools/list", "tools",
			`{"name":"t","inputSchema":null,"description":7,"_meta":[],"annotations":{"title":null,"readOnlyHint":true,"x":null},` +
				`"icons":[{},{"src":"a:b","sizes":"48x48"}],"execution":{"taskSupport":"never"},"outputSchema":null},` +
				`{"name":"u","inputSchema":{"required":[1]},"outputSchema":{"type":"object","properties":{"a":{"$ref":"#/$defs/gone"}}}}`,
			`{"name":"alpha__t",` + input + `,"annotations":{"readOnlyHint":true,"x":null},"icons":[{"src":"a:b"}],"execution":{}},` +
				`{"name":"alpha__u",` + input + `,"outputSchema":{"type":"object"}}`},
		{"prompts/list", "prompts", `{"name":"p","description":null,"arguments":[{"name":"a","required":null},7]}`,
			`{"name":"alpha__p","arguments":[{"name":"a"}]}`},
		{"resources/list", "resources", `{"uri":"a:b","mimeType":null,"size":"1"}`, `{"uri":"a:b","name":"a:b"}`},
		{"resources/templates/list", "resourceTemplates", `{"uriTemplate":"a:{b}","name":"n","title":null}`, `{"uriTemplate":"a:{b}","name":"n"}`},
	}
	for _, list := range lists {
		alpha.can(list.method, `{"`+list.field+`":[`+list.sent+`]}`)
	}
	c := connect(t, legacy, alpha)
	for _, list := range lists {
		assert.JSONEq(t, "["+list.want+"]", c.ask(list.method, `{}`).at("result", list.field))
	}
	c.logs(`"tool":"u".*does not compile`)
	c.conform()
}

func TestAShortenedToolAnswersToBothNames(t *testing.T) {
	t.Parallel()
	long := strings.Repeat("very.long_", 8)
	alpha := newPuppet(t, "alpha", legacy).can("tools/list", toolList(long))
	c := connect(t, legacy, alpha)
	require.Equal(t, []string{ToolName("alpha", long)}, c.tools())
	for _, name := range []string{c.tools()[0], "alpha__" + long} {
		c.call(name, `{}`)
		assert.Equal(t, long, alpha.expect("tools/call").text("params", "name"))
	}
}

func TestNamesAreLegalAndDistinct(t *testing.T) {
	t.Parallel()
	valid := regexp.MustCompile(`^[A-Za-z0-9_-]{1,50}$`)
	name := rapid.StringMatching(`(a{45})?[a_.é]{1,4}`)
	rapid.Check(t, func(rt *rapid.T) {
		var opts Options
		for _, server := range rapid.SliceOfNDistinct(name, 1, 8, legal).Draw(rt, "servers") {
			opts.Servers = append(opts.Servers, Server{Name: server})
		}
		r, err := newRelay(t.Context(), nil, opts, testTiming)
		require.NoError(rt, err)
		seen := map[string]bool{}
		for _, b := range r.backends() {
			for _, exposed := range b.expose(rapid.SliceOfDistinct(name, rapid.ID).Draw(rt, "tools")) {
				require.Regexp(rt, valid, exposed)
				require.False(rt, seen[exposed], exposed)
				seen[exposed] = true
			}
		}
	})
}

func TestAmbiguousCallsAreRefused(t *testing.T) {
	t.Parallel()
	alpha := newPuppet(t, "alpha", legacy)
	c := connect(t, legacy, alpha)
	const call = `"method":"tools/call","params":{"name":"alpha__echo",`
	for members, reason := range map[string]string{
		call + `"arguments":{"path":"a","path":"b"}}`:              `given twice: "path"`,
		call + `"arguments":{"x":[{"path":"a","p\u0061th":"b"}]}}`: `given twice: "path"`,
		call + `"arguments":{"\ud800":1,"\ud801":2}}`:              "given twice",
		call + `"arguments":{},"Arguments":{"path":"b"}}`:          "given twice",
		call + `"arguments":{},"argumentſ":{"path":"b"}}`:          "given twice",
		call + `"Arguments":{"path":"b"}}`:                         `must be spelled "arguments"`,
		call + `"arguments":{}},"PARAMS":{"name":"other"}`:         "given twice",
		call + `"arguments":{}},"method":"ping"`:                   `given twice: "method"`,
		call + `"arguments":"{\"a\":1,\"a\":2}"}`:                  "must be an object",
	} {
		c.send(`{"jsonrpc":"2.0","id":1,` + members + `}`)
		assert.Contains(t, c.response("1").text("error", "message"), reason, members)
	}
	c.send(`{"jsonrpc":"2.0",` + call + `"arguments":{}}}`) // Without an id it would pass unjudged.
	c.works(alpha)
	assert.Len(t, alpha.seen("tools/call"), 1)

	// A backend that reads in text mode would take what lies between carriage returns for a message.
	c.call("alpha__echo", "{\"x\":\r{\"id\":5}\r}")
	assert.Equal(t, `{"x": {"id":5} }`, alpha.expect("tools/call").at("params", "arguments"))
}

func TestAnArgumentInTwoSpellingsIsRefused(t *testing.T) {
	t.Parallel()
	alpha := newPuppet(t, "alpha", legacy).can("tools/call", okResult).can("tools/list", `{"tools":[{"name":"echo","inputSchema":{"type":"object",`+
		`"$defs":{"file":{"properties":{"path":{}}}},"properties":{"kind":{},"i":{},"I":{},"env":{"type":"object"},`+
		`"files":{"items":{"$ref":"#/$defs/file"}},"byName":{"additionalProperties":{"$ref":"#/$defs/file"}}}}}]}`)
	c := connect(t, legacy, alpha)
	for arguments, reason := range map[string]string{
		`{"kind":1,"Kind":2}`:                      `"kind" is given twice, once as "Kind"`,
		`{"\u212aind":1,"kind":2}`:                 `"kind" is given twice`,
		`{"files":[{},{"PATH":"b","path":"a"}]}`:   `"path" is given twice, once as "PATH"`,
		`{"byName":{"x":{"path":"a","pAth":"b"}}}`: `"path" is given twice`,
		`{"env":{"a":1,"A":2,"a":3}}`:              `given twice: "a"`,
	} {
		assert.Contains(t, c.response(c.call("alpha__echo", arguments)).text("error", "message"), reason, arguments)
	}
	assert.Empty(t, alpha.seen("tools/call"))
	for _, arguments := range []string{`{"i":1,"I":2}`, `{"env":{"http_proxy":"a","HTTP_PROXY":"a","kind":1,"KIND":2}}`} {
		assert.NotEmpty(t, c.response(c.call("alpha__echo", arguments)).at("result"), arguments)
	}
}
