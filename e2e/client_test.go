// Package e2e tests the built command from outside, with the official TypeScript client in front
// and real servers behind.
package e2e

import (
	"bytes"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/stretchr/testify/require"

	"bulla/internal/testenv"
)

// object is JSON written out in a test.
type object = map[string]any

// world is a home folder with a clone of acme/shop, and a mock of GitHub.
type world struct {
	home, shop string
	github     *github
	env        []string
}

func newWorld(t *testing.T) *world {
	modules := testenv.NodeModules(t)
	home, err := filepath.EvalSymlinks(t.TempDir())
	require.NoError(t, err)
	w := &world{home: home, shop: filepath.Join(home, "shop"), github: newGitHub(t)}
	w.write(t, "shop/.git/HEAD", "ref: refs/heads/main\n")
	w.write(t, "shop/.git/config", "[remote \"origin\"]\n\turl = git@github.com:acme/shop.git\n")
	w.write(t, "shop/src/tax.py", "RATE = 7\n")
	w.write(t, "notes/todo.txt", "Check the tax rate.\n")
	// npx finds the pinned servers here, and may fetch no others.
	require.NoError(t, os.Symlink(modules, filepath.Join(home, "node_modules")))
	w.env = []string{
		"HOME=" + home,
		"PATH=" + filepath.Dir(testenv.Bulla(t)) + string(filepath.ListSeparator) + os.Getenv("PATH"),
		"BULLA_CLAUDE_POLICY=" + filepath.Join(home, "policy.json"),
		"npm_config_offline=true",
		"npm_config_update_notifier=false",
		"NODE_PATH=" + modules,
		`NODE_OPTIONS=--require "` + testdata("redirect.cjs") + `"`,
		"GITHUB_MOCK=" + w.github.url,
		"GITHUB_PERSONAL_ACCESS_TOKEN=dummy-token",
	}
	return w
}

func testdata(name string) string { return filepath.Join(testenv.Root(), "e2e", "testdata", name) }

func (w *world) write(t *testing.T, name, text string) string {
	return testenv.Write(t, filepath.Join(w.home, name), text)
}

// command runs in the clone.
func (w *world) command(name string, args ...string) *exec.Cmd {
	cmd := exec.Command(name, args...)
	cmd.Dir, cmd.Env = w.shop, w.env
	return cmd
}

func (w *world) bulla(t *testing.T, args ...string) *exec.Cmd {
	return w.command(testenv.Bulla(t), args...)
}

// client is the TypeScript client, connected to a server.
type client struct {
	t        *testing.T
	requests io.WriteCloser
	replies  *jsontext.Decoder
	cmd      *exec.Cmd
	stderr   bytes.Buffer
}

// connect has the client launch a command. root is the client's one root, or empty.
func (w *world) connect(t *testing.T, root string, command ...string) *client {
	c := &client{t: t, cmd: w.command("node", append([]string{testdata("client.cjs"), root}, command...)...)}
	c.cmd.Stderr = &c.stderr
	replies, err := c.cmd.StdoutPipe()
	require.NoError(t, err)
	c.replies = jsontext.NewDecoder(replies)
	c.requests, err = c.cmd.StdinPipe()
	require.NoError(t, err)
	require.NoError(t, c.cmd.Start())
	t.Cleanup(func() {
		if stderr := c.close(); t.Failed() {
			t.Log(stderr)
		}
	})
	return c
}

// close waits for the client and its server to end, and returns their stderr.
func (c *client) close() string {
	if c.cmd.ProcessState == nil {
		c.requests.Close()
		require.NoError(c.t, c.cmd.Wait())
	}
	return c.stderr.String()
}

type reply struct {
	Result jsontext.Value `json:"result"`
	Error  string         `json:"error"`
}

// send calls a method of the client.
func (c *client) send(method string, params object) (r reply) {
	c.t.Helper()
	require.NoError(c.t, json.MarshalEncode(jsontext.NewEncoder(c.requests), object{"method": method, "params": params}))
	require.NoError(c.t, json.UnmarshalDecode(c.replies, &r))
	return r
}

// ask is send for what must succeed, and returns the size of its result.
func (c *client) ask(method string, params object, result any) int {
	c.t.Helper()
	reply := c.send(method, params)
	require.Empty(c.t, reply.Error)
	require.NoError(c.t, json.Unmarshal(reply.Result, result))
	return len(reply.Result)
}

// tools also has the client learn the output schemas that it then validates.
func (c *client) tools() []string {
	var list struct {
		Tools []struct {
			Name string `json:"name"`
		} `json:"tools"`
	}
	c.ask("listTools", nil, &list)
	var names []string
	for _, tool := range list.Tools {
		names = append(names, tool.Name)
	}
	return names
}

// toolsOf is tools for the merged proxy, once these servers have started or failed. A call waits
// for that, even if its server turns out to have no such tool.
func (c *client) toolsOf(servers ...string) []string {
	for _, server := range servers {
		require.Regexp(c.t, "Unknown tool|is not running", c.send("callTool", object{"name": server + "__none"}).Error)
	}
	return c.tools()
}

type result struct {
	Content []struct {
		Text string `json:"text"`
	} `json:"content"`
	Structured struct {
		Content  string         `json:"content"`
		Note     jsontext.Value `json:"_bulla"`
		Verdict  string         `json:"verdict"`
		Fee      int            `json:"fee"`
		Residual int            `json:"residual_fee"`
	} `json:"structuredContent"`
	IsError bool `json:"isError"`
	size    int
}

func (c *client) call(tool string, arguments object) (r result) {
	c.t.Helper()
	r.size = c.ask("callTool", object{"name": tool, "arguments": arguments}, &r)
	return r
}

func (r result) text() string {
	var texts []string
	for _, item := range r.Content {
		texts = append(texts, item.Text)
	}
	return strings.Join(texts, "\n")
}
