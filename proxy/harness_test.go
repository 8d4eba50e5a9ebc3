package proxy

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/rs/zerolog"
	"github.com/stretchr/testify/require"

	"bulla/proxy/internal/wire"
)

// patience is how long a test waits for what must happen. It is never reached on a pass.
const patience = 30 * time.Second

// testTiming waits long for what should come, and briefly between attempts.
var testTiming = timing{greeting: patience, quick: patience, startup: patience, refresh: patience, probe: patience, silence: patience, handshake: patience,
	listing: patience, parked: patience, drain: 50 * time.Millisecond, backoff: time.Millisecond, patience: time.Second}

type era bool

const (
	legacy era = false
	modern era = true
)

func (e era) String() string { return map[era]string{legacy: "legacy", modern: "modern"}[e] }

// pairings runs a test for each era of client and of backend.
func pairings(t *testing.T, test func(t *testing.T, client, backend era)) {
	for _, client := range []era{legacy, modern} {
		for _, backend := range []era{legacy, modern} {
			t.Run(fmt.Sprint(client, " client, ", backend, " backend"), func(t *testing.T) {
				t.Parallel()
				test(t, client, backend)
			})
		}
	}
}

// msg is a message or any other JSON.
type msg string

func (m msg) at(path ...string) string   { return string(wire.Get([]byte(m), path...)) }
func (m msg) text(path ...string) string { return wire.Text(wire.Get([]byte(m), path...)) }

// each returns one string member of every element of an array.
func (m msg) each(member string, path ...string) (values []string) {
	for _, element := range wire.Elements([]byte(m.at(path...))) {
		values = append(values, msg(element).text(member))
	}
	return values
}

// party is the test's end of a connection with the proxy.
type party struct {
	t   *testing.T
	era era

	mu      sync.Mutex
	out     io.WriteCloser
	inbox   []msg // not yet taken
	got     []msg
	methods map[string]string // of the requests sent, by id
	reading sync.RWMutex      // lock it to stop reading
}

func (p *party) read(in io.Reader, answered func(msg) bool) {
	lines := bufio.NewReader(in)
	for {
		line, err := lines.ReadString('\n')
		if err != nil {
			return
		}
		m := msg(strings.TrimSuffix(line, "\n"))
		p.reading.RLock()
		taken := answered(m)
		p.reading.RUnlock()
		p.mu.Lock()
		if p.got = append(p.got, m); !taken {
			p.inbox = append(p.inbox, m)
		}
		p.mu.Unlock()
	}
}

func (p *party) send(line string) {
	p.mu.Lock()
	out := p.out
	p.mu.Unlock()
	_, _ = io.WriteString(out, line+"\n") // What the proxy fails to get, the test fails to see answered.
}

func (p *party) notify(method, params string) {
	p.send(`{"jsonrpc":"2.0","method":"` + method + `","params":` + params + `}`)
}

func (p *party) request(id, method, params string) {
	p.mu.Lock()
	p.methods[id] = method
	p.mu.Unlock()
	p.send(`{"jsonrpc":"2.0","id":` + id + `,"method":"` + method + `","params":` + params + `}`)
}

// answer puts the id last, as the TypeScript SDK does.
func (p *party) answer(request msg, result string) {
	if p.era == modern && msg(result).at("resultType") == "" {
		result = string(wire.ParseObject([]byte(result)).WithText("resultType", "complete").JSON())
	}
	p.send(`{"result":` + result + `,"jsonrpc":"2.0","id":` + request.at("id") + `}`)
}

func (p *party) fail(request msg, failure string) {
	p.send(`{"jsonrpc":"2.0","id":` + request.at("id") + `,"error":` + failure + `}`)
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for end := time.Now().Add(patience); !holds(); time.Sleep(time.Millisecond) {
		require.False(t, time.Now().After(end), "gave up waiting for %s", what)
	}
}

func (p *party) take(what string, matches func(msg) bool) (m msg) {
	p.t.Helper()
	eventually(p.t, what, func() bool {
		p.mu.Lock()
		defer p.mu.Unlock()
		i := slices.IndexFunc(p.inbox, matches)
		if i >= 0 {
			m = p.inbox[i]
			p.inbox = slices.Delete(p.inbox, i, i+1)
		}
		return i >= 0
	})
	return m
}

// expect takes the first request or notification with this method.
func (p *party) expect(method string) msg {
	p.t.Helper()
	return p.take(method, func(m msg) bool { return m.text("method") == method })
}

func (p *party) response(id string) msg {
	p.t.Helper()
	return p.take("the response to "+id, func(m msg) bool { return m.at("method") == "" && m.at("id") == id })
}

// seen returns all that has arrived with this method.
func (p *party) seen(method string) []msg {
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(p.got), func(m msg) bool { return m.text("method") != method })
}

// client drives a proxy over real pipes.
type client struct {
	party
	capabilities string
	lastID       int
	log          *lockedBuffer
	done         chan struct{}
}

type lockedBuffer struct {
	mu   sync.Mutex
	text []byte
}

func (b *lockedBuffer) Write(p []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.text = append(b.text, p...)
	return len(p), nil
}

func (b *lockedBuffer) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return string(b.text)
}

func servers(puppets ...*puppet) (all []Server) {
	for _, p := range puppets {
		all = append(all, p.Server)
	}
	return all
}

// connect starts a proxy, and returns once it has listed its tools.
func connect(t *testing.T, e era, puppets ...*puppet) *client {
	return launch(t, e, Options{Servers: servers(puppets...)}, testTiming).ready()
}

func launch(t *testing.T, e era, opts Options, waits timing) *client {
	return launchRelay(t, e, func(in, out *os.File, log io.Writer) error {
		opts.Log, opts.Stderr = zerolog.New(log), log
		return serve(context.Background(), in, out, opts, waits)
	})
}

func launchRelay(t *testing.T, e era, relay func(in, out *os.File, log io.Writer) error) *client {
	in, toProxy, err := os.Pipe()
	require.NoError(t, err)
	fromProxy, out, err := os.Pipe()
	require.NoError(t, err)
	c := &client{party: party{t: t, era: e, out: toProxy, methods: map[string]string{}}, log: new(lockedBuffer),
		capabilities: `{"roots":{},"sampling":{},"elicitation":{}}`, done: make(chan struct{})}
	go func() {
		defer close(c.done)
		if err := relay(in, out, c.log); err != nil {
			t.Error(err)
		}
		in.Close()
		out.Close()
	}()
	go c.read(fromProxy, func(msg) bool { return false })
	t.Cleanup(func() {
		toProxy.Close()
		<-c.done
		if t.Failed() {
			t.Logf("log: %.3000s", c.log)
		}
	})
	return c
}

func (c *client) logs(pattern string) {
	c.t.Helper()
	eventually(c.t, "the log to match "+pattern, func() bool { return regexp.MustCompile(pattern).MatchString(c.log.String()) })
}

func (c *client) greet() msg {
	if c.era == modern {
		return c.ask("server/discover", `{}`)
	}
	m := c.ask("initialize", `{"protocolVersion":"2025-11-25","capabilities":`+c.capabilities+`,"clientInfo":{"name":"test","version":"1"}}`)
	c.notify("notifications/initialized", `{}`)
	return m
}

func (c *client) ready() *client {
	c.greet()
	c.tools()
	return c
}

func (c *client) tools() []string { return c.ask("tools/list", `{}`).each("name", "result", "tools") }

// begin sends a request in the client's era, and returns its id.
func (c *client) begin(method, params string) string {
	c.lastID++
	id := fmt.Sprintf(`"c%d"`, c.lastID)
	if c.era == modern {
		o := wire.ParseObject([]byte(params))
		params = string(withMeta(o, wire.ParseObject(o.Get("_meta")).WithText(mcp.MetaKeyProtocolVersion, "2026-07-28").
			With(mcp.MetaKeyClientCapabilities, []byte(c.capabilities))).JSON())
	}
	c.request(id, method, params)
	return id
}

func (c *client) ask(method, params string) msg {
	c.t.Helper()
	return c.response(c.begin(method, params))
}

func (c *client) call(tool, arguments string) string {
	return c.begin("tools/call", `{"name":"`+tool+`","arguments":`+arguments+`}`)
}

const okResult = `{"content":[{"type":"text","text":"ok"}]}`

// works makes sure that a backend serves a call. Whatever was sent before has then arrived.
func (c *client) works(p *puppet) {
	c.t.Helper()
	id := c.call(p.Name+"__echo", `{"works":true}`)
	p.answer(p.take("a call", func(m msg) bool { return m.at("params", "arguments", "works") != "" }), okResult)
	require.Equal(c.t, []string{"ok"}, c.response(id).each("text", "result", "content"))
}

// all returns the elements of an array.
func (m msg) all(path ...string) (elements []msg) {
	for _, element := range wire.Elements([]byte(m.at(path...))) {
		elements = append(elements, msg(element))
	}
	return elements
}
