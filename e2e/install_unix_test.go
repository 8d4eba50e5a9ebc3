//go:build unix

package e2e

import (
	"bufio"
	"encoding/json"
	"io"
	"maps"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/kballard/go-shellquote"
	"github.com/mark3labs/mcp-go/server"
	"github.com/pelletier/go-toml/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"bulla/internal/testenv"
	"bulla/internal/testenv/hosted"
)

// inShop starts a line in the project, where no policy or keychain of this machine is in reach.
const inShop = `cd shop && export BULLA_TOKEN_STORE=file BULLA_CLAUDE_POLICY="$HOME/policy.json" BULLA_CODEX_POLICY="$HOME/policy.toml" ` +
	`GEMINI_CLI_SYSTEM_SETTINGS_PATH="$HOME/policy.json" BACKEND=ledger && `

// shell runs a line that must succeed, and returns its output with each run of spaces as one.
func (d *desk) shell(line string) string {
	d.t.Helper()
	e := d.start(inShop + line + " 2>&1")
	out, _ := io.ReadAll(e.out)
	require.Equal(d.t, "exit status 0", e.close(), "%s\n%s", line, out)
	return strings.Join(strings.Fields(string(out)), " ")
}

// claudeCode launches each server as Claude Code would: a local entry outranks the project's, and
// that the user's. The shell fills in the variables.
func (d *desk) claudeCode() map[string]*entry {
	type list struct {
		McpServers map[string]struct {
			Command string
			Args    []string
			Env     map[string]string
		}
	}
	var project list
	var user struct {
		list
		Projects map[string]list
	}
	require.NoError(d.t, json.Unmarshal([]byte(readText(d.t, d.home, ".claude.json")), &user))
	require.NoError(d.t, json.Unmarshal([]byte(readText(d.t, d.home, "shop", ".mcp.json")), &project))
	maps.Copy(user.McpServers, project.McpServers)
	maps.Copy(user.McpServers, user.Projects[filepath.Join(d.home, "shop")].McpServers)
	launched := map[string]*entry{}
	for name, server := range user.McpServers {
		line := inShop + "exec env"
		for variable, value := range server.Env {
			line += " " + shellquote.Join(variable+"="+value)
		}
		for _, word := range append([]string{server.Command}, server.Args...) {
			line += " " + strconv.Quote(word)
		}
		launched[name] = d.connect(line)
	}
	return launched
}

func toolNames(t *testing.T, servers map[string]*entry) (names []string) {
	for name, server := range servers {
		var reply struct {
			Result struct{ Tools []struct{ Name string } }
		}
		require.NoError(t, json.Unmarshal([]byte(server.ask("tools/list", "{}")), &reply))
		for _, tool := range reply.Result.Tools {
			names = append(names, "mcp__"+name+"__"+tool.Name)
		}
	}
	slices.Sort(names)
	return names
}

func TestInstallKeepsNamesAndMendsAcrossScopes(t *testing.T) {
	t.Parallel()
	memory := filepath.Join(testenv.NodeModules(t), ".bin", "mcp-server-memory")
	for _, project := range []string{"untracked", "tracked"} {
		t.Run(project, func(t *testing.T) {
			d := newDesk(t)
			originals := map[string]string{
				"shop/.mcp.json": `{"mcpServers": {"payments": {"command": "bulla", "args": ["demo", "--backend", "payments"]}}}`,
				".claude.json": `{"mcpServers": {"ledger": {"command": "bulla", "args": ["demo", "--backend", "${BACKEND}"]}},
  "projects": {` + strconv.Quote(filepath.Join(d.home, "shop")) + `: {
    "enabledMcpjsonServers": ["payments"], "mcpServers": {"memory": {"command": ` + strconv.Quote(memory) + `}}}}}`,
			}
			for name, text := range originals {
				testenv.Write(t, filepath.Join(d.home, name), text)
			}
			if project == "tracked" {
				d.shell("git init -q && git add .mcp.json")
			}
			direct := d.claudeCode()
			want := toolNames(t, direct)
			direct["payments"].call("get_charge", `{"id":"ch_1"}`)
			assert.Contains(t, direct["ledger"].call("record_income", income), "Booked $4599.00")

			d.shell("bulla install --dry-run")
			assert.NoDirExists(t, filepath.Join(d.home, ".config"))
			assert.Equal(t, 3, strings.Count(d.shell("bulla install"), "behind bulla"))
			assert.Equal(t, project == "tracked", readText(t, d.home, "shop", ".mcp.json") == originals["shop/.mcp.json"])
			behind := d.claudeCode()
			own := toolNames(t, map[string]*entry{"bulla": behind["bulla"]})
			assert.Len(t, own, 5)
			assert.Equal(t, append(own, want...), toolNames(t, behind))
			behind["payments"].call("get_charge", `{"id":"ch_1"}`)
			mends(behind["ledger"])

			status := regexp.MustCompile(`behind bulla payments auto .*behind bulla ledger auto .*behind bulla memory auto ` +
				`Running for .* ledger pid \d+, auto.* memory pid \d+, auto, 9 tools payments .* Last done .* mended .*record_income`)
			for end := time.Now().Add(30 * time.Second); !status.MatchString(d.shell("bulla status")); {
				require.True(t, time.Now().Before(end), d.shell("bulla status"))
			}
			checked := d.shell("bulla doctor")
			for _, line := range []string{"ok payments", "ok ledger", "ok memory 9 tools", "ok bulla serves bulla's own tools"} {
				assert.Contains(t, checked, line)
			}
			assert.Contains(t, d.shell("bulla audit ~/.claude.json"), map[string]string{"untracked": "2 servers", "tracked": "3 servers"}[project])

			d.shell("bulla uninstall")
			for name, text := range originals {
				assert.Equal(t, text, readText(t, d.home, name))
			}
		})
	}
}

func TestInstallAndWrapTakeInAServerOnceSignedIn(t *testing.T) {
	t.Parallel()
	d, remote := newDesk(t), hosted.New(t, hosted.Sessions)
	testenv.Write(t, filepath.Join(d.home, ".claude.json"), `{"mcpServers": {}}`)
	testenv.Write(t, filepath.Join(d.home, ".claude", "settings.json"), `{"enabledMcpjsonServers": ["far"]}`)
	testenv.Write(t, filepath.Join(d.home, "shop", ".mcp.json"), `{"mcpServers": {"far": {"type": "http", "url": "`+remote.URL+`"}}}`)
	command := regexp.MustCompile(`stays far:? it signs in with OAuth; to take it in, first run: (bulla login far --config \S+)`)
	require.Regexp(t, command, d.shell("bulla wrap"))
	advice := command.FindStringSubmatch(d.shell("bulla install"))
	require.NotNil(t, advice)

	login := d.start(inShop + "exec " + advice[1] + " --no-browser")
	for lines := bufio.NewScanner(login.out); lines.Scan(); {
		if page := regexp.MustCompile(`http://\S+client_id=\S+`).FindString(lines.Text()); page != "" {
			_, err := hosted.Visit(page)
			require.NoError(t, err)
		}
	}
	require.Equal(t, "exit status 0", login.close())

	assert.Contains(t, d.shell("bulla wrap --dry-run"), "behind bulla far")
	assert.Contains(t, d.shell("bulla install"), "behind bulla far")
	assert.NotRegexp(t, `"error"|"isError":true`, d.claudeCode()["far"].call("read", "{}"))
}

func TestARemoteServerOfCodexGetsTheSameHeaders(t *testing.T) {
	t.Parallel()
	var headers atomic.Pointer[http.Header]
	tools := server.NewStreamableHTTPServer(server.NewMCPServer("far", "1", server.WithToolCapabilities(false)))
	remote := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		headers.Store(new(r.Header.Clone()))
		tools.ServeHTTP(w, r)
	}))
	t.Cleanup(remote.Close)
	d := newDesk(t)
	path := testenv.Write(t, filepath.Join(d.home, "shop", ".codex", "config.toml"), `[mcp_servers.far]
url = "`+remote.URL+`"
bearer_token_env_var = "TOKEN"
http_headers = { X-Key = "k" }
env_http_headers = { X-Team = "TEAM", X-Absent = "UNSET" }
`)
	d.shell("bulla install")
	var installed struct {
		Servers map[string]struct {
			Command string
			Args    []string
			Env     map[string]string
			Passed  []string `toml:"env_vars"`
		} `toml:"mcp_servers"`
	}
	require.NoError(t, toml.Unmarshal([]byte(readText(t, path)), &installed))
	far, words := installed.Servers["far"], []string{"env", "TOKEN=t", "TEAM=a"}
	assert.Subset(t, far.Passed, []string{"TOKEN", "TEAM", "UNSET"})
	for name, value := range far.Env {
		words = append(words, name+"="+value)
	}
	d.connect(inShop+"exec "+shellquote.Join(slices.Concat(words, []string{far.Command}, far.Args)...)).ask("tools/list", "{}")
	got := *headers.Load()
	assert.Equal(t, []string{"Bearer t", "k", "a"}, []string{got.Get("Authorization"), got.Get("X-Key"), got.Get("X-Team")})
	assert.NotContains(t, got, "X-Absent")
}

// together runs commands at once, and each must succeed.
func (d *desk) together(commands ...string) {
	var running []*entry
	for _, command := range commands {
		running = append(running, d.start(inShop+"exec bulla "+command+" >/dev/null"))
	}
	for _, e := range running {
		require.Equal(d.t, "exit status 0", e.close())
	}
}

func TestInstallKilledAtRandomLosesNoServer(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	originals, installed := testenv.Clients(t, d.home), map[string]string{}
	maps.DeleteFunc(originals, func(path, _ string) bool { // Four files are as good as twelve, and quicker.
		return !regexp.MustCompile(`/\.(claude|codex|gemini|vscode)`).MatchString(path) && os.Remove(path) == nil
	})
	d.together("install")
	for path := range originals {
		installed[path] = readText(t, path)
	}
	// changed checks that each file is whole, and returns how many have bulla in them.
	changed := func() (n int) {
		for path, original := range originals {
			if text := readText(t, path); text != original {
				require.Equal(t, installed[path], text)
				n++
			}
		}
		return n
	}
	random, midway := rand.New(rand.NewPCG(1, 1)), 0
	for kill := range 200 {
		before, command, rival := changed(), "install", "uninstall"
		if before > random.IntN(len(originals)) {
			command, rival = rival, command
		}
		victim := d.start(inShop + "exec bulla " + command + " >/dev/null")
		// Most of a run is spent on planning, so most kills wait until a file has been written.
		for end := time.Now().Add(time.Minute); kill%4 != 0 && changed() == before; time.Sleep(time.Millisecond) {
			require.True(t, time.Now().Before(end), "%s wrote nothing", command)
		}
		var beside *entry
		if kill%10 == 0 {
			beside = d.start(inShop + "exec bulla " + rival + " >/dev/null")
		}
		time.Sleep(time.Duration(random.IntN(8000)) * time.Microsecond)
		victim.signal(syscall.SIGKILL)
		if victim.close() == "signal: killed" && changed() != before {
			midway++
		}
		if beside != nil {
			require.Equal(t, "exit status 0", beside.close())
		}
	}
	t.Logf("%d of 200 kills came after a file had been written, and before the end", midway)
	for range 5 {
		d.together("install", "uninstall")
		assert.Zero(t, changed()%len(originals), "the two were not kept apart")
	}
	d.together("uninstall")
	assert.Zero(t, changed())
	left, err := exec.Command("find", d.home, "-name", "*.bulla-new", "-o", "-path", "*/installed/*").Output()
	require.NoError(t, err)
	assert.Empty(t, string(left))
}

func TestWrapBesideUnwrapLosesNoServer(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	const original = `{"mcpServers": {"a": {"command": "x"}}}`
	path := testenv.Write(t, filepath.Join(d.home, "shop", ".mcp.json"), original)
	for range 10 {
		d.together("wrap .mcp.json", "unwrap .mcp.json", "unwrap .mcp.json")
		d.together("unwrap .mcp.json")
		text, err := os.ReadFile(path)
		require.NoError(t, err)
		require.Equal(t, original, string(text))
	}
}
