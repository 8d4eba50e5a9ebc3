package proxy

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"bulla/proxy/internal/wire"
)

func TestACrashFailsItsCallsAndNothingElse(t *testing.T) {
	t.Parallel()
	alpha, beta, hooks := newPuppet(t, "alpha", legacy).can("logging/setLevel", `{}`), newPuppet(t, "beta", legacy).can("logging/setLevel", `{}`), new(recorder)
	c := launch(t, legacy, Options{Servers: servers(alpha, beta), Hooks: hooks}, testTiming).ready()
	c.ask("logging/setLevel", `{"level":"error"}`)
	doomed, spared := c.call("alpha__echo", `{}`), c.call("beta__echo", `{}`)
	alpha.expect("tools/call")
	alpha.request("0", "roots/list", `{}`)
	asked := c.expect("roots/list")
	alpha.crash()
	assert.Regexp(t, `(?s)alpha stopped before it answered.*exit status 3.*token is`, c.response(doomed).text("error", "message"))
	assert.Equal(t, asked.at("id"), c.expect("notifications/cancelled").at("params", "requestId"))
	beta.answer(beta.expect("tools/call"), okResult)
	assert.NotEmpty(t, c.response(spared).at("result"))

	c.works(alpha)
	assert.Len(t, alpha.seen("tools/call"), 2, "the call was not replayed")
	assert.Equal(t, []string{"alpha starting []", "alpha ready [alpha__echo]", "alpha crashed []", "alpha ready [alpha__echo]"}, hooks.events("alpha"))
	eventually(t, "the log level to be restored", func() bool { return len(alpha.seen("logging/setLevel")) == 2 })
	assert.Len(t, beta.seen("initialize"), 1)
}

func TestBackendsThatDoNotStart(t *testing.T) {
	t.Parallel()
	alpha := newPuppet(t, "alpha", legacy)
	waits := testTiming
	waits.backoff = time.Hour
	c := launch(t, legacy, Options{Servers: []Server{
		{Name: "missing", Command: "no-such-command"}, role("failing", "fail", "no API key", "\x1b[2Jbye"), alpha.Server,
	}}, waits)
	assert.Equal(t, "These servers failed to start, and have no tools until they do: missing (command not found: no-such-command), "+
		"failing (the server exited (exit status 7)).", c.greet().text("result", "instructions"))
	assert.Equal(t, []string{"alpha__echo"}, c.tools())
	assert.Equal(t, []string{""}, c.ask("tools/list", `{}`).each("description", "result", "tools"), "they are named once")
	assert.Contains(t, c.response(c.call("other", `{}`)).text("error", "message"), "missing (command not found")
	assert.Equal(t, "missing is not running: command not found: no-such-command", c.response(c.call("missing__x", `{}`)).text("error", "message"))
	assert.Equal(t, "failing is not running: the server exited (exit status 7); its last lines on stderr:\nno API key\n\\x1b[2Jbye",
		c.response(c.call("failing__x", `{}`)).text("error", "message"))
	c.logs(`"server":"failing".*no API key`)
	c.works(alpha)
}

func TestALatecomerHoldsNothingUp(t *testing.T) {
	t.Parallel()
	slow := newPuppet(t, "slow", legacy).can("initialize", "")
	waits := testTiming
	waits.greeting, waits.startup = time.Millisecond, 20*time.Millisecond
	c := launch(t, legacy, Options{Servers: servers(slow)}, waits)
	assert.NotEmpty(t, c.greet().at("result", "capabilities", "resources"), "it may turn out to have some")
	assert.Empty(t, c.tools())
	id := c.call("slow__echo", `{}`)
	assert.Empty(t, c.tools())
	slow.answer(slow.expect("initialize"), `{"protocolVersion":"2025-11-25","capabilities":`+allCapabilities+`}`)
	c.expect("notifications/tools/list_changed")
	c.expect("notifications/resources/list_changed")
	slow.answer(slow.expect("tools/call"), okResult)
	assert.NotEmpty(t, c.response(id).at("result"), "a call waits for its server")
}

func TestALateFailureIsNamedWithTheTools(t *testing.T) {
	t.Parallel()
	doomed, waits := newPuppet(t, "doomed", legacy).can("initialize", ""), testTiming
	waits.greeting, waits.startup, waits.backoff = 0, 0, time.Hour
	c := launch(t, legacy, Options{Servers: servers(doomed), Hooks: new(recorder)}, waits).ready()
	doomed.expect("initialize")
	doomed.crash()
	c.expect("notifications/tools/list_changed")
	assert.Contains(t, c.ask("tools/list", `{}`).each("description", "result", "tools")[0], "doomed (the server exited")
}

func TestACallWaitsForItsServerNoLongerThanItsTimeout(t *testing.T) {
	t.Parallel()
	slow, waits := newPuppet(t, "slow", legacy).can("initialize", "silence"), testTiming
	slow.Timeout, waits.greeting = time.Millisecond, 0
	c := launch(t, legacy, Options{Servers: servers(slow)}, waits)
	c.greet()
	assert.Equal(t, "slow is still starting", c.response(c.call("slow__echo", `{}`)).text("error", "message"))
}

func TestALatecomersInstructionsComeWithItsFirstTool(t *testing.T) {
	t.Parallel()
	slow := newPuppet(t, "slow", legacy).can("initialize", "").
		can("tools/list", `{"tools":[{"name":"a","description":"Does a."},{"name":"b","description":"Does b."}]}`)
	waits := testTiming
	waits.greeting = 0
	c := launch(t, legacy, Options{Servers: servers(slow)}, waits)
	assert.Empty(t, c.greet().text("result", "instructions"))
	slow.answer(slow.expect("initialize"), `{"protocolVersion":"2025-11-25","capabilities":{"tools":{}},"instructions":"Call b first."}`)
	descriptions := func() []string { return c.ask("tools/list", `{}`).each("description", "result", "tools") }
	assert.Equal(t, []string{"Does a.\n\nInstructions for all tools named slow__*:\nCall b first.", "Does b."}, descriptions())

	assert.Contains(t, c.greet().text("result", "instructions"), "Call b first.")
	assert.Equal(t, []string{"Does a.", "Does b."}, descriptions(), "they are told once")
}

func TestAScriptIsAnsweredInOrderAfterItsEnd(t *testing.T) {
	t.Parallel()
	alpha := newPuppet(t, "alpha", legacy).can("tools/call", okResult)
	script := "\ufeff" + `{"jsonrpc":"2.0","id":0,"method":"initialize","params":{}}` + "\r\n\r\n"
	for i := 1; i <= 20; i++ {
		script += fmt.Sprintf(`{"jsonrpc":"2.0","id":%d,"method":"tools/call","params":{"name":"alpha__echo"}}`+"\r\n", i)
	}
	out, waits := new(lockedBuffer), testTiming
	waits.drain = patience
	require.NoError(t, serve(t.Context(), strings.NewReader(strings.TrimSpace(script)), out, Options{Servers: servers(alpha)}, waits))
	lines := strings.Fields(out.String())
	require.Len(t, lines, 21)
	for i, line := range lines {
		assert.Equal(t, fmt.Sprint(i), msg(line).at("id"))
	}
}

func TestTimeout(t *testing.T) {
	t.Parallel()
	alpha := newPuppet(t, "alpha", legacy)
	alpha.Timeout = time.Second
	c := connect(t, legacy, alpha)
	assert.Contains(t, c.response(c.call("alpha__echo", `{}`)).text("error", "message"), "configured timeout of 1s")
	assert.Equal(t, alpha.expect("tools/call").at("id"), alpha.expect("notifications/cancelled").at("params", "requestId"))
}

func TestEnvStaysWithItsBackend(t *testing.T) {
	t.Parallel()
	alpha, beta := newPuppet(t, "alpha", legacy), newPuppet(t, "beta", legacy)
	alpha.Env = map[string]string{"PUPPET_TOKEN": "dummy", "PATH": filepath.Dir(alpha.Command)}
	alpha.Command = filepath.Base(alpha.Command) // It is only on its own PATH.
	c := connect(t, legacy, alpha, beta)
	eventually(t, "their stderr", func() bool { return strings.Count(c.log.String(), "token is") == 2 })
	assert.Contains(t, c.log.String(), "[alpha] token is dummy.\n")
	assert.Contains(t, c.log.String(), "[beta] token is .\n")
}

func TestBadMessagesCostOnlyThemselves(t *testing.T) {
	t.Parallel()
	alpha := newPuppet(t, "alpha", legacy)
	c := connect(t, legacy, alpha)
	deep := strings.Repeat("[", wire.MaxDepth) + strings.Repeat("]", wire.MaxDepth)
	for line, code := range map[string]string{`{"jsonrpc":"2.0","method":`: "-32700", `hello`: "-32700", `7`: "-32600", `[]`: "-32600", `{"id":{},"method":"ping"}`: "-32600"} {
		c.send(line)
		assert.Equal(t, code, c.response("").at("error", "code"), line)
	}
	c.send(`{"jsonrpc":"2.0","method":"tools/call","params":{"name":"alpha__echo","arguments":{"a":` + deep + `}},"id":5}`)
	assert.Contains(t, c.response("5").text("error", "message"), "more than 1000 levels")
	assert.Equal(t, "-32601", c.ask("tasks/list", `{}`).at("error", "code"))

	for result, reason := range map[string]string{`{"a":NaN}`: "not valid JSON", `{"a":` + deep + `}`: "1000 levels", `null`: "not an object"} {
		id := c.call("alpha__echo", `{}`)
		call := alpha.expect("tools/call")
		alpha.send("Listening on stdio...\n{\"level\":\"info\",\"id\":" + call.at("id") + "}\n[1,2]\nsent " + `{"id":` + call.at("id") + `,"result":{}}`)
		alpha.answer(call, result)
		assert.Contains(t, c.response(id).text("error", "message"), reason)
	}
	c.works(alpha)
	c.conform()
}

func TestLimitsOnWhatIsInFlight(t *testing.T) {
	t.Parallel()
	alpha, beta := newPuppet(t, "alpha", legacy).can("tools/call", "silence"), newPuppet(t, "beta", legacy)
	c := connect(t, legacy, alpha, beta)
	for range maxInFlight {
		c.call("alpha__echo", `{}`)
	}
	assert.Contains(t, c.response(c.call("alpha__echo", `{}`)).text("error", "message"), "4096 calls in flight")
	for i := range maxAsks + 1 {
		alpha.request(fmt.Sprint(i), "roots/list", `{}`)
	}
	assert.Contains(t, alpha.response(fmt.Sprint(maxAsks)).text("error", "message"), "256 requests")
	c.works(beta)
}

func TestABackendThatStopsReadingHoldsUpNoOther(t *testing.T) {
	t.Parallel()
	alpha, beta := newPuppet(t, "alpha", legacy), newPuppet(t, "beta", legacy)
	c := connect(t, legacy, alpha, beta)
	alpha.reading.Lock()
	defer alpha.reading.Unlock()
	defer alpha.crash()
	megabyte := `{"a":"` + strings.Repeat("x", 1<<20) + `"}`
	eventually(t, "a refusal", func() bool {
		c.call("alpha__echo", megabyte)
		return strings.Contains(fmt.Sprint(c.seen("")), "16 MB of input unread")
	})
	c.works(beta)
}

// flood sends log messages until stop is called, and counts their bytes.
func (p *puppet) flood() (sent *atomic.Int64, stop func()) {
	sent = new(atomic.Int64)
	ctx, stop := context.WithCancel(p.t.Context())
	params := `{"level":"info","data":"` + strings.Repeat("x", 8<<10) + `"}`
	go func() {
		for ctx.Err() == nil {
			p.notify("notifications/message", params)
			sent.Add(int64(len(params)))
		}
	}()
	return sent, stop
}

func TestAFloodIsHeldToTheClientsPace(t *testing.T) {
	t.Parallel()
	alpha, beta := newPuppet(t, "alpha", legacy), newPuppet(t, "beta", legacy)
	c := connect(t, legacy, alpha, beta)
	c.reading.Lock()
	sent, stop := alpha.flood()
	defer stop()
	for last := int64(0); last == 0 || sent.Load() != last; time.Sleep(100 * time.Millisecond) {
		last = sent.Load()
		require.Less(t, last, int64(32<<20), "more was taken than the kernel's buffers explain")
	}
	id := c.call("beta__echo", `{}`)
	beta.answer(beta.expect("tools/call"), okResult)
	c.reading.Unlock()
	assert.NotEmpty(t, c.take("the result", func(m msg) bool { return len(m) < 1000 && m.at("id") == id }).at("result"))
}

func TestServeEndsThoughTheClientIsNotReading(t *testing.T) {
	t.Parallel()
	alpha := newPuppet(t, "alpha", legacy)
	c := connect(t, legacy, alpha)
	c.call("alpha__echo", `{}`)
	call := alpha.expect("tools/call")
	c.reading.Lock()
	defer c.reading.Unlock()
	alpha.notify("notifications/message", `{"level":"info","data":"the client stops at this one"}`)
	alpha.answer(call, `{"a":"`+strings.Repeat("x", 1<<20)+`"}`)
	c.out.Close()
	<-c.done
}

func TestInspect(t *testing.T) {
	t.Parallel()
	for _, e := range []era{legacy, modern} {
		b, err := Inspect(t.Context(), newPuppet(t, "alpha", e).Server)
		require.NoError(t, err)
		assert.Equal(t, map[era]string{legacy: "2025-11-25", modern: "2026-07-28"}[e], b.Protocol)
		assert.Equal(t, []Tool{{"echo", "alpha__echo", []byte(`{"name":"echo","inputSchema":{"type":"object"}}`)}}, b.Tools)
	}
	_, err := Inspect(t.Context(), Server{Command: filepath.Join(t.TempDir(), "absent")})
	assert.ErrorIs(t, err, ErrNotFound)

	homeless := role("a", "fail")
	homeless.Dir = filepath.Join(t.TempDir(), "absent")
	_, err = Inspect(t.Context(), homeless)
	assert.ErrorContains(t, err, "working directory")
	assert.NotErrorIs(t, err, ErrNotFound)

	_, err = Inspect(t.Context(), role("a", "fail", "no API key"))
	assert.ErrorIs(t, err, errExited)
	var failure *BackendError
	require.ErrorAs(t, err, &failure)
	assert.Equal(t, []string{"no API key"}, failure.Stderr)

	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	_, err = Inspect(ctx, newPuppet(t, "mute", legacy).can("initialize", "silence").Server)
	assert.ErrorIs(t, err, ErrTimeout)
}

func TestServersWhoseNamesWouldClash(t *testing.T) {
	err := Serve(t.Context(), strings.NewReader(""), io.Discard, Options{Servers: []Server{{Name: "a.b"}, {Name: "a b"}}})
	assert.EqualError(t, err, `the servers "a.b" and "a b" would have the same tool names`)
}
