package wrap

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/mark3labs/mcp-go/server"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"bulla/internal/client/config"
	"bulla/proxy"
)

const sample = `// For the shop.
{
  "mcpServers": {
    // its files
    "files": { "command": "a", "args": ["."] },
    "github": {
      "command": "b", // pinned
      "env": { "TOKEN": "${TOKEN}", "KEY": "literal-secret" }
    }
  },
  "theme": "dark"
}
`

func TestWrapKeepsTheRestOfTheFile(t *testing.T) {
	home, _ := scratch(t)
	t.Setenv("TOKEN", "expanded-secret")
	path := write(t, ".mcp.json", sample)
	require.NoError(t, os.Chmod(path, 0o640))
	out := wrap(t, path)

	kept := firstList(t, path).kept.path
	assert.Equal(t, `// For the shop.
{
  "mcpServers": {
    // its files
    "bulla": {
      "command": "/opt/bin/bulla",
      "args": [
        "proxy",
        "--config",
        `+strconv.Quote(kept)+`,
        "--mode",
        "advise",
        "--telemetry-out",
        "/var/log/bulla.jsonl"
      ],
      "env": {
        "BULLA_VAR_TOKEN": "${TOKEN}"
      }
    }
  },
  "theme": "dark"
}
`, read(t, path))
	assert.Contains(t, read(t, kept), sample[strings.Index(sample, `"mcpServers"`):strings.Index(sample, `"theme"`)])
	assert.NotContains(t, out, "secret")
	for name, text := range files(t, home) {
		assert.NotContains(t, text, "expanded-secret", name)
		info, err := os.Stat(name)
		require.NoError(t, err)
		assert.Equal(t, map[bool]os.FileMode{true: 0o640, false: 0o600}[name == path], info.Mode(), name)
	}

	before := files(t, home)
	assert.Contains(t, wrap(t, path), "Nothing to change.")
	assert.Equal(t, before, files(t, home))
}

func TestUnwrapRestoresEveryByte(t *testing.T) {
	for name, text := range map[string]string{
		"plain":   sample,
		"windows": "\ufeff" + strings.NewReplacer("\n", "\r\n", "  ", "\t").Replace(sample),
		"compact": `{"mcpServers":{"files":{"command":"a"},"off":{"command":"x","disabled":true},"github":{"command":"b"},}}// end`,
	} {
		t.Run(name, func(t *testing.T) {
			home, _ := scratch(t)
			t.Setenv("TOKEN", "t")
			path := write(t, ".mcp.json", text)
			wrap(t, path)
			assert.Equal(t, map[string]string{"files": "a", "github": "b"}, commands(t, path))
			if name == "windows" {
				assert.NotRegexp(t, "[^\r]\n|\n  ", read(t, path))
			}

			auto := options
			auto.Mode = "auto"
			c, err := Wrap(t.Context(), path, auto)
			require.NoError(t, err)
			apply(t, c)
			wrap(t, path)
			assert.Contains(t, define(firstList(t, path).entry).Args, "auto")

			assert.Contains(t, unwrap(t, path), "Restored byte for byte.")
			assert.Equal(t, map[string]string{path: text}, files(t, home))
			assert.Contains(t, unwrap(t, path), "This file is not wrapped.")
		})
	}
}

// launch returns the servers of a bulla that is started in the root folder with the entry's env,
// once the client has filled in what it knows.
func launch(t *testing.T, path string, client *strings.Replacer) []proxy.Server {
	l := firstList(t, path)
	for name, value := range define(l.entry).Env {
		t.Setenv(name, client.Replace(strings.Trim(string(value), `"`)))
	}
	t.Chdir("/")
	c, err := config.Load(l.kept.path)
	require.NoError(t, err)
	assert.NotContains(t, strings.Join(os.Environ(), " "), "BULLA_VAR_", "every server would inherit it")
	return c.Servers
}

func TestVariablesAndPathsResolveAsTheClientWould(t *testing.T) {
	const text = `{"mcpServers": {"s": {"command": "./run", "args": ["${env:A}", "${B}", "${B:-b}", "${UNSET:-d}", "${UNSET}", "${env:UNSET}", "${workspaceFolder}"]}}}`
	for _, c := range []struct {
		file   string
		client *strings.Replacer
		dir    string
		want   string
	}{
		{".mcp.json", strings.NewReplacer(), "PROJECT", "1 2 2 d ${UNSET}  PROJECT"},
		{".mcp.json", strings.NewReplacer("${B}", "3", "${B:-b}", "3"), "PROJECT", "1 3 3 d ${UNSET}  PROJECT"},
		{".cursor/mcp.json", strings.NewReplacer(), "PROJECT", "1 ${B} ${B:-b} ${UNSET:-d} ${UNSET}  PROJECT"},
		{"../.cursor/mcp.json", strings.NewReplacer("${env:UNSET}", "hidden", "${workspaceFolder}", "/open"), "", "1 ${B} ${B:-b} ${UNSET:-d} ${UNSET} hidden /open"},
		{"claude_desktop_config.json", strings.NewReplacer(), "", "${env:A} ${B} ${B:-b} ${UNSET:-d} ${UNSET} ${env:UNSET} ${workspaceFolder}"},
	} {
		t.Run(c.file, func(t *testing.T) {
			_, project := scratch(t)
			t.Setenv("A", "1")
			t.Setenv("B", "2")
			path := write(t, c.file, text)
			wrap(t, path)
			s := launch(t, path, c.client)[0]
			assert.Equal(t, strings.ReplaceAll(c.want, "PROJECT", project), strings.Join(s.Args, " "))
			assert.Equal(t, strings.ReplaceAll(c.dir, "PROJECT", project), s.Dir)
			assert.Equal(t, map[bool]string{true: "./run", false: filepath.Join(project, "run")}[c.dir == ""], s.Command)
		})
	}
}

func TestServersThatBullaCannotCarryStay(t *testing.T) {
	home, _ := scratch(t)
	open := httptest.NewServer(server.NewStreamableHTTPServer(server.NewMCPServer("open", "1", server.WithToolCapabilities(false))))
	defer open.Close()
	guarded := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("WWW-Authenticate", "Bearer")
		w.WriteHeader(http.StatusUnauthorized)
	}))
	defer guarded.Close()
	write(t, ".claude/settings.local.json", `{"disabledMcpjsonServers": ["rejected"]}`)
	write(t, filepath.Join(home, "policy.json"), `{"deniedMcpServers": [{"serverCommand": ["x", "bad"]}]}`)
	path := write(t, ".mcp.json", strings.NewReplacer("OPEN", open.URL, "GUARDED", guarded.URL).Replace(`{"mcpServers": {
	  "open": {"type": "http", "url": "OPEN"},
	  "keyed": {"url": "GUARDED", "headers": {"Authorization": "Bearer ${KEY}"}},
	  "guarded": {"url": "GUARDED"},
	  "declared": {"url": "OPEN", "oauth": {"clientId": "c"}},
	  "asks": {"command": "x", "env": {"K": "${input:key}"}},
	  "boxed": {"command": "x", "sandboxEnabled": true},
	  "socket": {"type": "ws", "url": "OPEN"},
	  "off": {"command": "x", "disabled": true},
	  "rejected": {"command": "x"},
	  "banned": {"command": "x", "args": ["bad"]},
	  "a.b": {"command": "x", "disabledTools": []},
	  "a_b": {"command": "x"},
	  "own": {"command": "bulla", "args": ["proxy", "--", "y"]},
	  "bulla": {"command": "x"}}}`))
	out := wrap(t, path)
	l := firstList(t, path)
	assert.Equal(t, []string{"open", "keyed", "a.b"}, l.behind())
	assert.Equal(t, "bulla-project", l.entry.Name)
	for name, reason := range map[string]string{
		"guarded": "it signs in with OAuth", "declared": "it signs in with OAuth", "asks": "only the client can fill in ${input:key}",
		"boxed": "the client runs it in a sandbox", "socket": `with a "url", the type must be`, "off": "it is disabled",
		"rejected": "you have rejected it, in", "banned": "it is denied in", "a_b": `another server is behind bulla as "a.b"`,
		"own": "it launches bulla already", "bulla": "that name is taken",
	} {
		assert.Contains(t, out, name+": "+reason)
		assert.NotNil(t, l.Get(name), name)
	}
}

func TestEntriesThatTheClientReadsTogetherDifferInName(t *testing.T) {
	home, project := scratch(t)
	shared := write(t, ".mcp.json", `{"mcpServers": {"db": {"command": "a"}}}`)
	wrap(t, shared)

	t.Chdir(home)
	other := filepath.Join(home, "other")
	original := `{"projects": {` + strconv.Quote(project) + `: {"mcpServers": {"local": {"command": "b"}}}, ` +
		strconv.Quote(other) + `: {"mcpServers": {"far": {"command": "c"}}, "disabledMcpServers": ["noisy"]}},
	  "mcpServers": {"db": {"command": "d"}, "noisy": {"command": "e"}}, "starts": 1}`
	path := write(t, ".claude.json", original)
	out := wrap(t, path)
	assert.Contains(t, out, shared+` has another server named "db"`)
	assert.Contains(t, out, "noisy: it is switched off")
	f, err := openClient(path)
	require.NoError(t, err)
	var entries []string
	for _, l := range f.lists {
		entries = append(entries, l.entry.Name+" in "+l.kept.header.Folder)
	}
	assert.Equal(t, []string{"bulla-user in ", "bulla-local in " + project, "bulla in " + other}, entries)

	edit(t, path, `"starts": 1`, `"starts": 2`)
	unwrap(t, path)
	assert.JSONEq(t, strings.Replace(original, `"starts": 1`, `"starts": 2`, 1), read(t, path))
}

func TestALinkedConfigStaysALinkAndServesEachProject(t *testing.T) {
	home, project := scratch(t)
	target := write(t, filepath.Join(home, "dotfiles", "mcp.json"), sample)
	second := filepath.Join(home, "second")
	require.NoError(t, os.Mkdir(second, 0o700))
	for _, dir := range []string{project, second} {
		require.NoError(t, os.Symlink(target, filepath.Join(dir, ".mcp.json")))
	}
	wrap(t, ".mcp.json")
	assert.Equal(t, target, config.RealPath(".mcp.json"))
	assert.Contains(t, read(t, target), `"bulla"`)

	for launchedIn, want := range map[string]string{"/": project, project: project, second: second} {
		t.Chdir(launchedIn)
		c, err := config.Load(firstList(t, target).kept.path)
		require.NoError(t, err)
		assert.Equal(t, want, c.Servers[0].Dir)
	}
	unwrap(t, target)
	assert.Equal(t, sample, read(t, filepath.Join(second, ".mcp.json")))
}

func TestACopyOfAWrappedFileLeavesTheOriginalWorking(t *testing.T) {
	home, _ := scratch(t)
	t.Setenv("TOKEN", "t")
	path := write(t, ".mcp.json", sample)
	wrap(t, path)
	for name, commands := range map[string][]func(*testing.T, string) string{"one": {unwrap}, "two": {wrap, unwrap}} {
		duplicate := write(t, filepath.Join(home, name, ".mcp.json"), read(t, path))
		for _, command := range commands {
			command(t, duplicate)
		}
		assert.Equal(t, sample, read(t, duplicate))
	}
	assert.Len(t, commands(t, path), 2)
}

func TestWrapRefusesWhatItCannotEdit(t *testing.T) {
	scratch(t)
	for text, want := range map[string]string{
		`{"mcpServers": {}}`:                    "there are no servers to wrap",
		`{"mcpServers": {"a": {}, "a": {}}}`:    `two servers are named "a"`,
		"{\n\"mcpServers\": {\"a\": {} \"b\"}}": "c.json:2:24: invalid character",
		`{"mcpServers": {"bulla": {"command": "bulla", "args": ["proxy", "--config", "/nowhere/bulla/wrapped/x.json"]}}}`: "which is gone",
	} {
		_, err := Wrap(t.Context(), write(t, "c.json", text), options)
		assert.ErrorContains(t, err, want)
	}
	_, err := Wrap(t.Context(), write(t, "c.yaml", "servers: {a: {command: x}}"), options)
	assert.ErrorContains(t, err, "bulla proxy --config")
}

func TestNoDefaultOrAddedCommandIsShown(t *testing.T) {
	scratch(t)
	path := write(t, ".mcp.json", `{"mcpServers": {"a": {"command": "x", "env": {"KEY": "${KEY:-hush}"}}}}`)
	out := wrap(t, path)
	assert.Contains(t, out, `"${KEY:-…}"`)
	assert.Contains(t, read(t, path), `"${KEY:-hush}"`)
	edit(t, path, `"advise"`, `"advise", "y --key hush"`)
	assert.NotContains(t, out+wrap(t, path), "hush")
	assert.Contains(t, unwrap(t, path), "You had added variables or commands")
}
