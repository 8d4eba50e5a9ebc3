package signin

import (
	"bufio"
	"context"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"bulla/internal/testenv"
	"bulla/internal/testenv/hosted"
)

const (
	older     = "2025-11-25"
	stateless = "2026-07-28"
)

// world is a user whose config names one server, "far". When its test ends, nothing that bulla has
// shown may hold a secret.
type world struct {
	*user
	t      *testing.T
	server *hosted.Server
}

func newWorld(t *testing.T, transport hosted.Transport) world {
	t.Parallel()
	w := world{&user{bulla: testenv.Bulla(t), home: t.TempDir()}, t, hosted.New(t, transport)}
	testenv.Write(t, w.config(), `{"mcpServers": {"far": {"url": "`+w.server.URL+`"}}}`)
	t.Cleanup(func() {
		for _, secret := range w.server.State().Secrets {
			assert.NotContains(t, w.seen.String(), secret)
		}
		if t.Failed() {
			t.Log(&w.seen)
		}
	})
	return w
}

func (w world) succeeds(args ...string) string {
	output, err := w.run(args...)
	require.NoError(w.t, err, output)
	return output
}

// obey runs the command that a text names.
func (w world) obey(text string) {
	w.t.Helper()
	match := regexp.MustCompile("`bulla (login far .*?)`").FindStringSubmatch(text)
	require.NotNil(w.t, match, text)
	assert.Contains(w.t, w.succeeds(strings.Fields(match[1])...), "Signed in to far, which has 5 tools")
}

// relay is a way to put bulla in front of the server.
type relay struct{ command, prefix string }

var (
	merged  = relay{"proxy", "far__"}
	standIn = relay{"run", ""}
)

func (w world) launch(r relay, version string, opts *mcp.ClientOptions) agent {
	args := []string{"proxy", "--config", w.config()}
	if r == standIn {
		args = []string{"run", "--name", "far", "--url", w.server.URL}
	}
	a, err := w.connect(version, opts, args...)
	require.NoError(w.t, err)
	w.t.Cleanup(func() { a.Close() })
	return a
}

// pairings runs a test for each relay, transport and era of client that can meet.
func pairings(t *testing.T, test func(w world, r relay, version string)) {
	t.Parallel()
	for _, p := range []struct {
		relay
		transport hosted.Transport
		version   string
	}{
		{merged, hosted.Sessions, older}, {merged, hosted.Sessions, stateless}, {merged, hosted.SSE, older},
		{merged, hosted.Stateless, older}, {merged, hosted.Stateless, stateless},
		{standIn, hosted.Sessions, older}, {standIn, hosted.SSE, older}, {standIn, hosted.Stateless, stateless},
	} {
		t.Run(fmt.Sprint(p.command, " ", p.transport, " ", p.version), func(t *testing.T) { test(newWorld(t, p.transport), p.relay, p.version) })
	}
}

func TestTheLifeOfASignIn(t *testing.T) {
	pairings(t, func(w world, r relay, version string) {
		t := w.t
		w.succeeds("login", "far")
		a := w.launch(r, version, nil)
		works := func() { t.Helper(); require.Equal(t, "read done", a.call(r.prefix+"read")) }
		works()

		w.server.Expire()
		works()
		assert.Equal(t, 1, w.server.State().Refreshes)

		assert.Regexp(t, "even with a fresh token.*bulla login far", a.call(r.prefix+"barred"))
		assert.Contains(t, a.call(r.prefix+"crash"), "crashed on [hidden]")
		works()

		refusal := a.call(r.prefix + "write")
		assert.Contains(t, refusal, "wider scope (write)")
		works()
		w.obey(refusal)
		assert.Equal(t, []string{"read", "write"}, w.server.State().Scopes)
		assert.Equal(t, "write done", a.call(r.prefix+"write"))

		w.server.Revoke()
		refusal = a.call(r.prefix + "read")
		assert.Contains(t, refusal, "expired or was revoked")
		w.obey(refusal)
		works()

		assert.Contains(t, w.succeeds("logout", "far"), "removed and revoked")
		assert.Zero(t, w.server.SignIns())
		assert.Contains(t, a.call(r.prefix+"read"), "bulla login far")
	})
}

func TestTheToolsArriveWithTheFirstSignIn(t *testing.T) {
	pairings(t, func(w world, r relay, version string) {
		changed := make(chan struct{}, 16)
		a := w.launch(r, version, &mcp.ClientOptions{ToolListChangedHandler: func(context.Context, *mcp.ToolListChangedRequest) { changed <- struct{}{} }})
		assert.NotContains(w.t, a.tools(), r.prefix+"read")
		w.obey(a.call(r.prefix + "read"))
		if r == standIn && version == stateless { // The client has fallen back on an era that this server lacks.
			assert.Equal(w.t, "read done", w.launch(r, version, nil).call("read"))
			return
		}
		assert.Equal(w.t, "read done", a.call(r.prefix+"read"))
		select {
		case <-changed:
		case <-time.After(time.Minute):
			w.t.Error("the client was not told of the tools")
		}
		assert.Contains(w.t, a.tools(), r.prefix+"read")
	})
}

// asking returns the options of a client whose user gives these answers to URL elicitations.
func asking(t *testing.T, answers ...string) *mcp.ClientOptions {
	var visits sync.WaitGroup
	t.Cleanup(visits.Wait)
	return &mcp.ClientOptions{
		Capabilities: &mcp.ClientCapabilities{Elicitation: &mcp.ElicitationCapabilities{URL: &mcp.URLElicitationCapabilities{}}},
		ElicitationHandler: func(_ context.Context, r *mcp.ElicitRequest) (*mcp.ElicitResult, error) {
			action := answers[0]
			if answers = answers[1:]; action == "accept" {
				visits.Go(func() {
					_, err := hosted.Visit(r.Params.URL)
					assert.NoError(t, err)
				})
			}
			return &mcp.ElicitResult{Action: action}, nil
		},
	}
}

func TestAClientIsAskedToShowThePage(t *testing.T) {
	pairings(t, func(w world, r relay, version string) {
		w.succeeds("login", "far")
		a := w.launch(r, version, asking(w.t, "decline", "accept"))
		assert.Regexp(w.t, "declined.*bulla login far", a.call(r.prefix+"write"))
		assert.Equal(w.t, "write done", a.call(r.prefix+"write"))
	})
}

func TestAStandInOffersAToolThatSignsIn(t *testing.T) {
	w := newWorld(t, hosted.Sessions)
	a := w.launch(standIn, older, asking(t, "accept"))
	assert.Equal(t, []string{"bulla__sign_in"}, a.tools())
	assert.Contains(t, a.call("bulla__sign_in"), "is signed in to far")
	assert.Len(t, a.tools(), 5)
	assert.Contains(t, a.call("blab"), "Authorization:[Bearer [hidden]]")
}

func TestTwoProcessesShareARotatingToken(t *testing.T) {
	w := newWorld(t, hosted.Stateless)
	w.succeeds("login", "far")
	proxy, run := w.launch(merged, stateless, nil), w.launch(standIn, stateless, nil)
	const rounds = 10
	for range rounds {
		var calls sync.WaitGroup
		for range 4 {
			calls.Go(func() { assert.Equal(t, "read done", proxy.call("far__read")) })
			calls.Go(func() { assert.Equal(t, "read done", run.call("read")) })
		}
		calls.Wait()
		proxy.tools()
		w.server.Expire()
	}
	assert.Equal(t, "read done", run.call("read"))
	assert.Equal(t, rounds, w.server.State().Refreshes)
}

func TestAnOutageIsNotTakenForTheEndOfTheSignIn(t *testing.T) {
	w := newWorld(t, hosted.Stateless)
	w.succeeds("login", "far")
	a := w.launch(merged, older, nil)
	a.tools()
	w.server.Expire()
	w.server.Change(func(s *hosted.State) { s.Down = true })
	assert.Regexp(t, "could not be refreshed: .*503", a.call("far__read"))
	w.server.Change(func(s *hosted.State) { s.Down = false })
	assert.Equal(t, "read done", a.call("far__read"))
}

func TestAPastedReply(t *testing.T) {
	w := newWorld(t, hosted.Stateless)
	cmd := w.command("login", w.server.URL, "--no-browser")
	keyboard, err := cmd.StdinPipe()
	require.NoError(t, err)
	screen, err := cmd.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, cmd.Start())
	lines := bufio.NewScanner(screen)
	await := func(text string) string {
		for lines.Scan() {
			if fmt.Fprintln(&w.seen, lines.Text()); strings.Contains(lines.Text(), text) {
				return strings.TrimSpace(lines.Text())
			}
		}
		require.Fail(t, "it never printed "+text)
		return ""
	}
	reply, err := hosted.ReplyTo(await(w.server.Issuer))
	require.NoError(t, err)
	fmt.Fprintln(keyboard, "what?")
	await("it has no code")
	fmt.Fprintln(keyboard, strings.Replace(reply, "state=", "state=x", 1))
	await("wrong state")
	assert.Zero(t, w.server.SignIns())
	fmt.Fprint(keyboard, "\r\n "+reply+"\r\n")
	await("The tokens are in")
	require.NoError(t, cmd.Wait())
	assert.Equal(t, 1, w.server.SignIns())
}

func TestDoctorAndAudit(t *testing.T) {
	w := newWorld(t, hosted.Sessions)
	commands := [][]string{{"doctor", w.config()}, {"audit", w.config()}, {"audit", w.config(), "--format", "sarif"}}
	for _, command := range commands[:2] {
		output, _ := w.run(command...)
		assert.Regexp(t, `bulla\s+login\s+far`, output, command)
	}
	w.succeeds("login", "far")
	for _, command := range commands {
		w.server.Expire()
		assert.NotContains(t, w.succeeds(command...), "bulla login")
	}
	w.server.Expire()
	w.server.Change(func(s *hosted.State) { s.Down = true })
	for _, command := range commands[:2] {
		output, _ := w.run(command...)
		assert.Contains(t, output, "[hidden]", command)
	}
}

func TestLoginsThatCannotWork(t *testing.T) {
	w := newWorld(t, hosted.Sessions)
	keyed := testenv.Write(t, filepath.Join(w.home, "keyed.yaml"), "servers: {far: {url: '"+w.server.URL+"', headers: {authorization: Bearer x}}}")
	for want, args := range map[string][]string{
		"2 name one server":                   {},
		`2 no server "near"`:                  {"near"},
		"2 give the URL once":                 {w.server.URL, "--url", w.server.URL},
		"1 has credentials in its config":     {"far", "--config", keyed},
		"1 nobody signed in within 1ms":       {"far", "--no-browser", "--timeout", "1ms"},
		"1 cannot reach far: the server refu": {"far", "--url", w.server.URL + "/absent/x"},
	} {
		output, err := w.run(slices.Insert(args, 0, "login")...)
		assert.EqualError(t, err, "exit status "+want[:1], args)
		assert.Contains(t, output, want[2:])
	}
	assert.Contains(t, w.succeeds("logout", "far"), "not signed in")
}
