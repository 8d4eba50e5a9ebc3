package install

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/mark3labs/mcp-go/server"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"bulla/internal/client/config"
	"bulla/internal/command/wrap"
	"bulla/internal/testenv/hosted"
)

var comments = regexp.MustCompile(`(?m)(?:^|\s)(?://|#) .*\w`)

func TestEveryClientKeepsItsServersAndGetsThemBack(t *testing.T) {
	for style, respell := range map[string]func(string) string{
		"plain":   func(text string) string { return text },
		"windows": func(text string) string { return "\ufeff" + strings.ReplaceAll(strings.TrimSpace(text), "\n", "\r\n") },
	} {
		t.Run(style, func(t *testing.T) {
			home, texts := everyClient(t)
			checks := map[string]func(){}
			for path, text := range texts {
				texts[path] = respell(text)
				require.NoError(t, os.Chmod(write(t, path, texts[path]), 0o640))
				want, wantFaults := servers(t, path)
				checks[path] = func() {
					got, faults := servers(t, path)
					assert.Equal(t, want, got, path)
					assert.Equal(t, wantFaults, faults, path)
				}
			}
			out := install(t)
			assert.Equal(t, 22, strings.Count(out, "behind bulla"), out)
			assert.NotRegexp(t, "hush|value-of", out)
			for path, text := range texts {
				checks[path]()
				now := read(t, path)
				for _, comment := range comments.FindAllString(text, -1) {
					assert.Contains(t, now, strings.TrimSpace(comment), path)
				}
				assert.NotContains(t, now, "value-of")
				if strings.Contains(text, "\r\n") {
					assert.NotRegexp(t, "[^\r]\n", now, path)
				}
				info, _ := os.Stat(path)
				assert.Equal(t, os.FileMode(0o640), info.Mode(), path)
				for name, line := range launches(t, path) {
					own, _, _ := strings.Cut(line, " -- ")
					assert.Regexp(t, "^"+program+" (run|meta) |^$", own, name)
					assert.NotRegexp(t, `hush|\$|\{`, own, name)
				}
			}

			installed := files(t, home)
			assert.Contains(t, install(t), "Nothing to change.")
			assert.Equal(t, installed, files(t, home))
			apply(t, planInstall(t, Options{Mode: "advise", Program: "/new/bulla"}))
			assert.Equal(t, len(texts), strings.Count(uninstall(t), "Restored byte for byte"))
			assert.Equal(t, texts, files(t, home))
			assert.Contains(t, uninstall(t), "Nothing to change.")
		})
	}
}

func TestUninstallKeepsLaterEdits(t *testing.T) {
	home, texts := everyClient(t)
	install(t)
	for path := range texts {
		comment := map[bool]string{true: "# later\n", false: "// later\n"}[config.IsTOML(path)]
		write(t, path, comment+strings.ReplaceAll(read(t, path), "hush", "rotated"))
		texts[path] = comment + strings.ReplaceAll(texts[path], "hush", "rotated")
	}
	apply(t, planInstall(t, Options{Mode: "observe"}))
	replace(t, filepath.Join(home, ".claude.json"), "12", "13")
	uninstall(t)

	cursor, claude := filepath.Join(home, ".cursor", "mcp.json"), filepath.Join(home, ".claude.json")
	texts[claude] = strings.Replace(texts[claude], "12", "13", 1)
	// Its headers had joined an "env" that was there, and come back after it.
	assert.JSONEq(t, strings.TrimPrefix(texts[cursor], "// later"), strings.TrimPrefix(read(t, cursor), "// later"))
	texts[cursor] = read(t, cursor)
	assert.Equal(t, texts, files(t, home))
}

func TestNoServerDependsOnTheRecord(t *testing.T) {
	home, texts := everyClient(t)
	want := map[string]any{}
	for path := range texts {
		want[path], _ = servers(t, path)
	}
	install(t)
	require.NoError(t, os.RemoveAll(filepath.Join(home, ".config", "bulla")))
	uninstall(t)
	for path := range texts {
		got, _ := servers(t, path)
		assert.Equal(t, want[path], got, path)
		assert.NotContains(t, strings.ToLower(read(t, path)), "bulla")
	}
}

// The text of this record is what format 1 is: later releases must go on reading it.
func TestFormat1StillOpens(t *testing.T) {
	scratch(t)
	path := write(t, "c.json", `{"mcpServers": {"a": {"command": "bulla", "args": ["run", "--name", "a", "--", "x"]}}}`)
	record := `{"version": 1, "file": ` + strconv.Quote(path) + `, "original": "{ \"mcpServers\":{\"a\":{\"command\":\"x\"}} }",
	  "sha256": ["0", "93cf8b2cc46817e01a909f1ac3c310025a9a193e32c71269c0c8f4db757c782f"]}`
	write(t, recordPath(path), strings.Replace(record, `"version": 1`, `"version": 2`, 1))
	assert.ErrorContains(t, planUninstall(t, Options{}).Unread(), "a later bulla wrote this file, in format 2")
	write(t, recordPath(path), record)
	uninstall(t)
	assert.Equal(t, `{ "mcpServers":{"a":{"command":"x"}} }`, read(t, path))
}

func TestRunningAgainKeepsFlagsAndTheMode(t *testing.T) {
	scratch(t)
	path := write(t, ".mcp.json", `{"mcpServers": {"a": {"command": "x", "args": ["--mode", "fast"]}}}`)
	apply(t, planInstall(t, Options{Mode: "advise"}))
	replace(t, path, `"--log", "--"`, `"--log", "--strict", "--"`)
	replace(t, path, `"a": {`, `"b": {"command": "y"}, "a": {`)
	apply(t, planInstall(t, Options{Program: "/new/bulla"}))
	assert.Equal(t, map[string]string{
		"a":     "/new/bulla run --name a --mode advise --log --strict -- x --mode fast",
		"b":     "/new/bulla run --name b --mode advise --log -- y",
		"bulla": "/new/bulla meta --mode advise --log",
	}, launches(t, path))
	apply(t, planInstall(t, Options{Mode: "observe"}))
	assert.Equal(t, program+" run --name a --mode observe --log -- x --mode fast", launches(t, path)["a"])
	uninstall(t)
	assert.Equal(t, `{"mcpServers": {"b": {"command": "y"}, "a": {"command": "x", "args": ["--mode", "fast"]}}}`, read(t, path))
}

func TestServersThatBullaCannotCarryStay(t *testing.T) {
	home, _ := scratch(t)
	tools := server.NewMCPServer("open", "1", server.WithToolCapabilities(false))
	open := httptest.NewServer(server.NewStreamableHTTPServer(tools))
	defer open.Close()
	legacy := httptest.NewServer(server.NewSSEServer(tools, server.WithSSEEndpoint("/events"), server.WithUseFullURLForMessageEndpoint(false)))
	defer legacy.Close()
	guarded := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("WWW-Authenticate", "Bearer")
		w.WriteHeader(http.StatusUnauthorized)
	}))
	defer guarded.Close()
	path := write(t, filepath.Join(home, ".cursor", "mcp.json"), strings.NewReplacer("OPEN", open.URL, "GUARDED", guarded.URL, "LEGACY", legacy.URL).Replace(`{"mcpServers": {
	  "open": {"url": "OPEN"},
	  "legacy": {"url": "LEGACY/events"},
	  "guarded": {"url": "GUARDED"},
	  "declared": {"url": "OPEN", "auth": {"CLIENT_ID": "c"}},
	  "unknown": {"url": "${env:NO_SUCH_URL}"},
	  "helped": {"url": "OPEN", "headersHelper": "x"},
	  "boxed": {"command": "x", "sandboxEnabled": true},
	  "socket": {"type": "ws", "url": "OPEN"},
	  "off": {"command": "x", "disabled": true},
	  "bad": {"command": "x", "args": "y"},
	  "text": "x",
	  " ": {"command": "x"},
	  "own": {"command": "bulla", "args": ["proxy", "--", "y"]},
	  "bulla": {"command": "x"}}}`))
	out := install(t)
	for _, want := range []string{
		"behind bulla open bulla run --name open --mode auto --log --url-env BULLA_URL behind bulla legacy",
		"--url-env BULLA_URL stays guarded it signs in with OAuth; to take it in, first run: bulla login guarded --config " + path,
		"stays declared it signs in with OAuth", "stays unknown bulla cannot ask whether it needs OAuth, as the variable NO_SUCH_URL is not set",
		"stays helped the client runs a program", "stays boxed the client runs it in a sandbox", `stays socket with a "url", the type must be`,
		"stays it has no name", "stays off it is disabled", `stays bad "args" must be a list`, "stays text its definition must be an object", "stays own a proxy of its own",
		"behind bulla bulla bulla run", `bulla's own tools are left out, as the client has another server named "bulla"`,
	} {
		assert.Contains(t, out, want)
	}
}

func TestPolicyByCommandOrURLKeepsAServerInSight(t *testing.T) {
	const text = `{"mcpServers": {"near": {"command": "${HOME}/bin/x", "args": ["a"]},
	  "far": {"type": "http", "url": "http://LocalHost.:80/mcp", "headers": {"X-Key": "k"}}}}`
	for policy, want := range map[string]string{
		`{}`: "far near bulla",
		`{"deniedMcpServers": [{"serverCommand": ["HOME/bin/x", "a"]}]}`:                                 "far bulla",
		`{"deniedMcpServers": [{"serverCommand": ["${SET_ELSEWHERE}/x", "a"]}]}`:                         "far bulla",
		`{"deniedMcpServers": [{"serverCommand": ["HOME/bin/x"]}, {"serverUrl": "http://localhost/a"}]}`: "far near bulla",
		`{"deniedMcpServers": [{"serverUrl": "http://localhost"}]}`:                                      "near bulla",
		`{"deniedMcpServers": [{"serverUrl": "*://${HOST:-LOCALHOST}/*"}, {"serverName": "bulla"}]}`:     "near",
		`{"allowedMcpServers": [{"serverName": "near"}, {"serverName": "far"}]}`:                         "far near",
		`{"allowedMcpServers": [{"serverName": "near"}, {"serverUrl": "http://localhost/*"}]}`:           "near",
		`{"allowedMcpServers": [{"serverName": "far"}, {"serverCommand": ["HOME/bin/x", "a"]}]}`:         "",
	} {
		home, _ := scratch(t)
		write(t, filepath.Join(home, "managed-settings.d", "10-mcp.json"), strings.ReplaceAll(policy, `"HOME`, `"`+home))
		path := write(t, ".mcp.json", text)
		install(t)
		var got []string
		for _, name := range []string{"far", "near", "bulla"} {
			if strings.HasPrefix(launches(t, path)[name], program) {
				got = append(got, name)
			}
		}
		assert.Equal(t, want, strings.Join(got, " "), policy)
	}
}

func TestAServerThatPolicyComesToDenyIsPutBack(t *testing.T) {
	home, _ := scratch(t)
	path := write(t, ".mcp.json", `{"mcpServers": {"a": {"command": "x"}, "b": {"command": "y"}}}`)
	install(t)
	policy := write(t, filepath.Join(home, "policy.json"), `{"deniedMcpServers": [{"serverCommand": ["x"]}]}`)
	assert.Contains(t, install(t), "put back a it is denied in "+policy)
	assert.Equal(t, "x", launches(t, path)["a"])
}

func TestCodexEntriesThatArePinnedOrMergedStay(t *testing.T) {
	home, _ := scratch(t)
	user := write(t, filepath.Join(home, ".codex", "config.toml"),
		"[mcp_servers]\ndb = {command = 'x', args = ['a']}\nquiet = {command = 'y'}\nboth = {command = 'z', args = []}\n")
	write(t, ".codex/config.toml", "[mcp_servers]\ndb.args = ['b']\nquiet.enabled = false\nboth = {command = 'w', args = []}\n")
	out := install(t)
	assert.Contains(t, out, "stays db the client merges it with the entry of that name in")
	assert.Contains(t, out, "behind bulla quiet")
	assert.Equal(t, 2, strings.Count(out, "behind bulla both"))
	uninstall(t)

	write(t, filepath.Join(home, "requirements.toml"), "[mcp_servers.quiet]\nidentity = {command = 'y'}\n")
	assert.Regexp(t, "stays quiet .*requirements.toml allows servers by their command or URL.* Nothing to change", install(t, user))
}

func TestBullasOwnEntryIsThereOnceAndHidesNoServer(t *testing.T) {
	home, _ := scratch(t)
	const one = `{"mcpServers": {"a": {"command": "x"}}}`
	user, project := write(t, filepath.Join(home, ".claude.json"), `{"mcpServers": {}}`), write(t, ".mcp.json", one)
	install(t)
	assert.Contains(t, launches(t, project), "bulla")
	assert.Empty(t, launches(t, user))
	uninstall(t)

	// In Claude Code, the project's entry would outrank the proxy, and its servers would be gone.
	write(t, user, `{"mcpServers": {"b": {"command": "y"}}}`)
	wrapped, err := wrap.Wrap(t.Context(), user, wrap.Options{Program: program, Log: "log"})
	require.NoError(t, err)
	require.NoError(t, wrapped.Apply())
	assert.Contains(t, install(t), "stays bulla a proxy of its own, for b; bulla install --take-over")
	assert.NotContains(t, launches(t, project), "bulla")
}

func TestTakingOverFromWrapKeepsItsRules(t *testing.T) {
	scratch(t)
	const original = `{"mcpServers": {"a": {"command": "x"}}}`
	path := write(t, ".mcp.json", original)
	write(t, ".claude/settings.json", `{"permissions": {"deny": ["mcp__bulla__a__drop"]}}`)
	wrapped, err := wrap.Wrap(t.Context(), path, wrap.Options{Program: program, Log: "log"})
	require.NoError(t, err)
	require.NoError(t, wrapped.Apply())
	kept := wrapped.Steps[0].Path
	replace(t, kept, `"rules": []`, `"rules": [{"argument": "amount", "ignore": true}]`)
	assert.Equal(t, []string{path}, Wrapped(nil))

	assert.Contains(t, apply(t, planInstall(t, Options{TakeOver: true})), "deny mcp__bulla__a__drop -> mcp__a__drop")
	assert.Equal(t, program+" run --name a --mode auto --log --config "+kept+" -- x", launches(t, path)["a"])
	assert.Contains(t, read(t, kept), "amount")
	uninstall(t)
	assert.Equal(t, original, read(t, path))
}

func TestABadFileDoesNotHoldUpTheOthers(t *testing.T) {
	home, _ := scratch(t)
	good := write(t, ".mcp.json", `{"mcpServers": {"a": {"command": "x"}}}`)
	busy := write(t, ".vscode/mcp.json", `{"servers": {"a": {"command": "x"}}}`)
	write(t, ".cursor/mcp.json", `{"mcpServers": {"a": {}, "a": {}}}`)
	write(t, filepath.Join(home, ".codex", "config.toml"), "[mcp_servers.a]\ncommand = hush\n")
	write(t, filepath.Join(home, ".gemini", "settings.json"), "")
	c := planInstall(t, Options{})
	write(t, busy, "{}")
	c.Apply()
	assert.Regexp(t, `mcp.json:1:26: the key "a" is given twice\n.*config.toml:2:11: [^\n]*$`, c.Unread())
	assert.NotContains(t, c.Unread().Error(), "hush")
	assert.ErrorContains(t, c.Unwritten(), "another program has just changed "+busy)
	assert.Equal(t, "{}", read(t, busy))
	assert.Contains(t, launches(t, good), "bulla")
}

func TestThereMustBeAServer(t *testing.T) {
	scratch(t)
	for file, want := range map[string]string{"": "found no config with servers", "absent.json": "no such file", write(t, "c.json", "{}"): "there are no servers in it"} {
		_, err := Install(t.Context(), Options{Files: strings.Fields(file)})
		assert.ErrorContains(t, err, want)
	}
}

func TestAProjectsRemoteServerIsNotReachedWithoutConsent(t *testing.T) {
	home, project := scratch(t)
	var requests atomic.Int32
	remote := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		requests.Add(1)
		w.WriteHeader(http.StatusUnauthorized)
	}))
	t.Cleanup(remote.Close)
	path := write(t, ".mcp.json", `{"mcpServers": {"a": {"type": "http", "url": "`+remote.URL+`"}}}`)
	write(t, ".codex/config.toml", "[mcp_servers.b]\nurl = '"+remote.URL+"'")
	assert.Regexp(t, "stays a you have not approved it.* stays b you have not trusted", install(t))
	assert.Zero(t, requests.Load())

	assert.Contains(t, install(t, path), "stays a it signs in")
	write(t, filepath.Join(home, ".codex", "config.toml"), "[projects.'"+project+"']\ntrust_level = 'trusted'")
	assert.Contains(t, install(t), "stays b it signs in")
}

func TestUninstallSpeaksOfEditsOnlyIfThereAreAny(t *testing.T) {
	scratch(t)
	path := write(t, ".mcp.json", `{"mcpServers": {"a": {"command": "old"}}}`)
	install(t)
	assert.NotContains(t, uninstall(t), "edits made")
	install(t)
	replace(t, path, `"old"`, `"new"`)
	assert.Contains(t, uninstall(t), "edits made")
}

func TestACopiedEntryGetsItsOwnName(t *testing.T) {
	scratch(t)
	entry := func(name string) string {
		return `{"command": "` + program + `", "args": ["run", "--name", "` + name + `", "--", "x"]}`
	}
	path := write(t, ".cursor/mcp.json", `{"mcpServers": {"db": `+entry("db")+`, "staging": `+entry("db")+`, "long": `+entry("short")+`}}`)
	assert.Regexp(t, "staging +observe; but it has the --name of another server", status(t))
	install(t)
	for name, want := range map[string]string{"db": "db", "staging": "staging", "long": "short"} {
		assert.Equal(t, program+" run --name "+want+" -- x", launches(t, path)[name])
	}
}

func TestARenamedEntryKeepsItsTransport(t *testing.T) {
	scratch(t)
	entry := `{"httpUrl": "` + hosted.New(t, hosted.Sessions).URL + `", "headers": {"X-Key": "k"}}`
	path := write(t, ".gemini/settings.json", `{"mcpServers": {"old": `+entry+`}}`)
	install(t)
	replace(t, path, `"old":`, `"new":`)
	uninstall(t)
	assert.JSONEq(t, `{"mcpServers": {"new": `+entry+`}}`, read(t, path))
}
