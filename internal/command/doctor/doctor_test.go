package doctor

import (
	"bytes"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"bulla/internal/command/install"
	"bulla/internal/command/wrap"
	"bulla/internal/testenv"
	"bulla/proxy"
)

// TestMain lets the test binary stand in for a server.
func TestMain(m *testing.M) {
	if len(os.Args) == 2 && os.Args[1] == "serve" {
		s := server.NewMCPServer("till", "1.2")
		s.AddTool(mcp.NewTool("pay", mcp.WithNumber("amount")), nil)
		_ = server.ServeStdio(s)
		return
	}
	os.Exit(m.Run())
}

// setUp writes files into an empty home folder. In them, GOOD is a server that works, and GUARDED
// the URL of one that wants OAuth.
func setUp(t *testing.T, files map[string]string) {
	testenv.Home(t)
	guarded := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusUnauthorized) }))
	t.Cleanup(guarded.Close)
	fill := strings.NewReplacer("GOOD", `{"command": `+strconv.Quote(os.Args[0])+`, "args": ["serve"]}`, "GUARDED", guarded.URL)
	for name, text := range files {
		testenv.Write(t, name, fill.Replace(text))
	}
}

// check returns the report with each run of spaces as one, and whether all is well.
func check(t *testing.T, path string, opts Options) (string, bool) {
	t.Helper()
	report, err := Check(t.Context(), path, opts)
	require.NoError(t, err)
	var out strings.Builder
	report.Print(&out)
	return strings.Join(strings.Fields(out.String()), " "), report.Err() == nil
}

var patient = Options{Timeout: time.Minute}

func TestEachFaultIsNamedWithItsRemedy(t *testing.T) {
	setUp(t, map[string]string{"c.yaml": `servers:
  good: GOOD
  absent: {command: no-such-program}
  unset: {command: "x ${NO_SUCH_VARIABLE}"}
  lost: {command: sh, cwd: nowhere}
  dies: {command: sh, args: [-c, 'printf "no \033[31mtoken\n" >&2; exit 3']}
  guarded: {url: "GUARDED"}
  inert: {command: ./c.yaml}
  off: {command: x, disabled: true}
rules:
  - {argument: amount, dimension: amount_unit, convention: florins}
`})
	out, well := check(t, "c.yaml", patient)
	assert.False(t, well)
	for _, want := range []string{
		`ok good 1 tool, from till 1\.2`,
		`FAIL absent .*not found.* Install no-such-program, or give the full path`,
		`FAIL unset c\.yaml:4:20: server "unset": the variable NO_SUCH_VARIABLE is not set`,
		`FAIL lost working directory: .*nowhere.* Make that folder`,
		`FAIL inert .* Make it executable`,
		`FAIL dies .*3.* \| no .*token Check its`,
		`FAIL guarded .*OAuth.* token`,
		`skip off disabled`,
		`FAIL rules c\.yaml:11:5: rule: .*florins`,
	} {
		assert.Regexp(t, want, out)
	}
	assert.NotContains(t, out, "\x1b")
}

func TestASilentServerTimesOutWithProgress(t *testing.T) {
	setUp(t, map[string]string{"c.yaml": "servers: {mute: {command: sleep 600}}"})
	var screen bytes.Buffer
	out, well := check(t, "c.yaml", Options{Timeout: 300 * time.Millisecond, Progress: &screen})
	assert.False(t, well)
	assert.Regexp(t, `FAIL mute no answer in time.* try --timeout`, out)
	assert.Regexp(t, `^\r0 of 1, \d+s: waiting for mute.*\r +\r$`, screen.String())
}

func TestARuleThatMatchesNothingIsAWarning(t *testing.T) {
	setUp(t, map[string]string{"c.yaml": "servers: {good: GOOD}\nrules:\n- {argument: amount, ignore: true}\n- {argument: amuont, ignore: true}"})
	out, well := check(t, "c.yaml", patient)
	assert.True(t, well)
	assert.Regexp(t, `1\.2 warn rules c\.yaml:4:3: this rule matches no field`, out)
}

func TestAWrappedConfig(t *testing.T) {
	setUp(t, map[string]string{
		"bin/bulla": "",
		".mcp.json": `{"mcpServers": {"good": GOOD, "guarded": {"url": "GUARDED"}, "asks": {"command": "x ${input:key}"}}}`,
	})
	program, _ := filepath.Abs("bin/bulla")
	require.NoError(t, os.Chmod(program, 0o700))
	change, err := wrap.Wrap(t.Context(), ".mcp.json", wrap.Options{Program: program, Log: "log"})
	require.NoError(t, err)
	require.NoError(t, change.Apply())
	out, well := check(t, ".mcp.json", patient)
	assert.True(t, well)
	assert.Regexp(t, `ok good .* skip guarded .* skip asks .* ok bulla reads servers and rules from \S+wrapped\S+$`, out)

	wrapped, err := os.ReadFile(".mcp.json")
	require.NoError(t, err)
	testenv.Write(t, ".mcp.json", `{"rules": [{"argument": "amount", "ignore": true}],`+string(wrapped[1:]))
	out, _ = check(t, ".mcp.json", patient)
	assert.Regexp(t, `warn config .mcp.json:1:11: the bulla entry does not read these rules; move them to \S+wrapped`, out)

	require.NoError(t, os.Remove(program))
	testenv.Write(t, ".claude/settings.json", `{"permissions": {"deny": ["mcp__good__pay"]}}`)
	out, well = check(t, ".mcp.json", patient)
	assert.False(t, well)
	assert.Contains(t, out, "FAIL bulla the client cannot launch "+program)
	assert.Contains(t, out, "Add mcp__bulla__good__pay beside it")
}

func TestARejectedServerIsNotStarted(t *testing.T) {
	setUp(t, map[string]string{
		".mcp.json":                   `{"mcpServers": {"good": GOOD, "refused": {"command": "no-such-program"}}}`,
		".claude/settings.local.json": `{"disabledMcpjsonServers": ["refused"]}`,
	})
	out, well := check(t, ".mcp.json", patient)
	assert.True(t, well)
	assert.Regexp(t, `ok good .* skip refused you have rejected it`, out)

	testenv.Write(t, ".claude.json", `{"mcpServers": {"refused": {"command": "bulla", "args": ["run", "--name", "refused", "--from", ".mcp.json"]}}}`)
	out, well = check(t, ".claude.json", patient)
	assert.False(t, well)
	assert.Contains(t, out, "FAIL refused you have rejected it")
	assert.NotContains(t, out, "no-such-program")
}

func TestADeniedServerIsNotStarted(t *testing.T) {
	setUp(t, map[string]string{
		".mcp.json":   `{"mcpServers": {"good": GOOD, "banned": {"command": "no-such-program"}}}`,
		"policy.json": `{"deniedMcpServers": [{"serverCommand": ["no-such-program"]}]}`,
	})
	out, well := check(t, ".mcp.json", patient)
	assert.True(t, well)
	assert.Regexp(t, `ok good .* skip banned it is denied in`, out)
}

func TestWideNamesLineUp(t *testing.T) {
	r := Report{path: "c", findings: []finding{{status: failed, subject: "東京", text: "a\nb"}, {status: ok, subject: "x", text: "c"}}}
	var out strings.Builder
	r.Print(&out)
	assert.Equal(t, "c\n  FAIL  東京  a\n              b\n  ok    x     c\n", out.String())
}

func TestAServersOwnNameStaysOnOneShortLine(t *testing.T) {
	f := describe(proxy.Server{Name: "a"}, proxy.Backend{Name: "till\nAll is well.", Version: strings.Repeat("1", 3000)})
	assert.Regexp(t, `^0 tools, from till\\nAll is well\. 1{1,120}…$`, f.text)
}

func TestAnInstalledConfig(t *testing.T) {
	setUp(t, map[string]string{
		"bin/bulla": "",
		".mcp.json": `{"mcpServers": {"good": GOOD, "guarded": {"url": "GUARDED"}, "asks": {"command": "x", "args": ["${input:key}"]}}}`,
	})
	program, _ := filepath.Abs("bin/bulla")
	require.NoError(t, os.Chmod(program, 0o700))
	change, err := install.Install(t.Context(), install.Options{Program: program})
	require.NoError(t, err)
	change.Apply()
	out, well := check(t, ".mcp.json", patient)
	assert.True(t, well)
	assert.Regexp(t, `ok good 1 tool.* skip guarded .* skip asks .* ok bulla serves bulla's own tools$`, out)

	require.NoError(t, os.Remove(program))
	testenv.Write(t, "policy.json", `{"deniedMcpServers": [{"serverCommand": [`+strconv.Quote(os.Args[0])+`, "serve"]}]}`)
	out, well = check(t, ".mcp.json", patient)
	assert.False(t, well)
	assert.Regexp(t, `skip good it is denied in .* FAIL asks the client cannot launch .* FAIL good it is denied in`, out)
}
