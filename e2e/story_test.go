package e2e

import (
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// proxy starts bulla in front of the filesystem and github servers, without npx, which is slow.
func (w *world) proxy(t *testing.T, root string, flags ...string) *client {
	config := w.write(t, "servers.yaml", `
servers:
  filesystem: {command: "../node_modules/.bin/mcp-server-filesystem ."}
  github: {command: "../node_modules/.bin/mcp-server-github"}
`)
	c := w.connect(t, root, append([]string{"bulla", "proxy", "--config", config}, flags...)...)
	require.Len(t, c.toolsOf("filesystem", "github"), 45)
	return c
}

func commitArguments(path string) object {
	return object{"owner": "acme", "repo": "shop", "branch": "main", "message": "Raise the rate", "content": "RATE = 8\n", "sha": "b1", "path": path}
}

func (c *client) commit(path string) result {
	c.t.Helper()
	return c.call("github__create_or_update_file", commitArguments(path))
}

func (c *client) findTax() string {
	c.t.Helper()
	return c.call("filesystem__search_files", object{"path": ".", "pattern": "**/tax.py"}).text()
}

func fileURI(path string) string { return (&url.URL{Scheme: "file", Path: path}).String() }

func TestAutoMode(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	log := filepath.Join(w.home, "calls.jsonl")
	c := w.proxy(t, "", "--mode", "auto", "--telemetry-out", log)
	tax := c.findTax()
	require.Equal(t, filepath.Join(w.shop, "src", "tax.py"), tax)

	mended := c.commit(tax)
	assert.Equal(t, []string{"put src/tax.py"}, w.github.take())
	assert.False(t, mended.IsError)
	assert.Contains(t, mended.text(), `→ "src/tax.py"`)

	right := c.commit("src/tax.py")
	assert.Equal(t, []string{"put src/tax.py"}, w.github.take())
	assert.Len(t, right.Content, 1)

	c.call("github__push_files", object{"owner": "acme", "repo": "shop", "branch": "main", "message": "m", "files": []object{
		{"path": "README.md", "content": "a"}, {"path": tax, "content": "b"}, {"path": filepath.Join(w.shop, "docs", "new.md"), "content": "c"},
	}})
	c.call("github__get_file_contents", object{"owner": "acme", "repo": "shop", "path": fileURI(tax)})
	assert.Equal(t, []string{"push README.md", "push src/tax.py", "push docs/new.md", "get src/tax.py"}, w.github.take())

	outside := filepath.Join(w.home, "notes", "todo.txt")
	held := c.commit(outside)
	assert.Empty(t, w.github.take())
	assert.True(t, held.IsError)
	assert.Contains(t, held.text(), "no clone")
	assert.False(t, c.commit(outside).IsError)
	assert.Equal(t, []string{"put " + outside}, w.github.take())

	// The filesystem server rejects a URI, and has an output schema that the client enforces.
	large := strings.Repeat("a line of 30 bytes, with é…\n", 10_000)
	read := c.call("filesystem__read_text_file", object{"path": fileURI(w.write(t, "shop/large file.txt", large))})
	require.False(t, read.IsError, read.text())
	assert.True(t, read.Structured.Content == large && read.Content[0].Text == large, "the file came through changed")
	assert.Contains(t, string(read.Structured.Note), `"from":"file_uri"`)

	c.close()
	events, err := os.ReadFile(log)
	require.NoError(t, err)
	// The project's folder is the one path that the log may hold, and only under its own key.
	project, err := json.Marshal(w.shop)
	require.NoError(t, err)
	rest := strings.ReplaceAll(string(events), `"project":`+string(project), "")
	assert.NotEqual(t, string(events), rest, "the log names no project")
	for _, value := range []string{w.home, "tax.py", "acme", "RATE", "Raise", "dummy-token"} {
		assert.NotContains(t, rest, value)
	}
	report, err := w.bulla(t, "report", log).Output()
	require.NoError(t, err)
	for _, line := range []string{"8 calls in", "Mended: 4 calls", "Held: 1 call", "Sent again: 1 call", "github__push_files files[].path"} {
		assert.Contains(t, string(report), line)
	}
}

func TestAdviseMode(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	c := w.proxy(t, "", "--mode", "advise")
	tax := c.findTax()

	held := c.commit(tax)
	assert.Empty(t, w.github.take())
	assert.True(t, held.IsError)
	assert.Contains(t, held.text(), `"path":"src/tax.py"`)
	c.commit("src/tax.py")
	c.commit(tax)
	assert.Equal(t, []string{"put src/tax.py", "put " + tax}, w.github.take())

	// A hold must pass the client's validation of a tool that has an output schema.
	assert.Contains(t, c.call("filesystem__read_text_file", object{"path": fileURI(tax)}).text(), "bulla held this call")
}

func TestObserveMode(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	c := w.proxy(t, "")
	tax := c.findTax()

	asked := c.call("bulla__should_proceed", object{"server": "github", "tool": "create_or_update_file", "arguments": commitArguments(tax)})
	assert.Equal(t, "advise", asked.Structured.Verdict)
	assert.Len(t, c.commit(tax).Content, 1)
	assert.Equal(t, []string{"put " + tax}, w.github.take())
	assert.Contains(t, c.call("bulla__why", nil).text(), `"tool":"search_files"`)

	assert.GreaterOrEqual(t, c.call("bulla__fee", nil).Structured.Fee, 22)
	spots := c.call("bulla__blind_spots", nil)
	assert.Contains(t, spots.text(), `"from_tool":"filesystem__`)
	assert.LessOrEqual(t, spots.size, 8000)

	var instructions string
	c.ask("getInstructions", nil, &instructions)
	printed, err := w.bulla(t, "proxy", "--inject-prompt").Output()
	require.NoError(t, err)
	assert.Equal(t, strings.TrimSpace(string(printed)), instructions)

	var prompt struct {
		Messages []struct {
			Content struct {
				Text string `json:"text"`
			} `json:"content"`
		} `json:"messages"`
	}
	c.ask("getPrompt", object{"name": "bulla__hidden_conventions"}, &prompt)
	require.Len(t, prompt.Messages, 1)
	assert.Regexp(t, `(?s)Server filesystem.*read_text_file.*Server github.*push_files.*hidden conventions`, prompt.Messages[0].Content.Text)
}

func TestStrictHoldsEveryTime(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	c := w.proxy(t, "", "--mode", "auto", "--strict")
	for range 3 {
		assert.True(t, c.commit(filepath.Join(w.home, "notes", "todo.txt")).IsError)
	}
	c.commit(filepath.Join(w.shop, "src", "tax.py"))
	assert.Equal(t, []string{"put src/tax.py"}, w.github.take())
}

// The filesystem server starts a relative path from the folder on its command line, which is the
// clone, unless the client's roots replace it.
func TestRepositoryPathIsMendedOnlyWhereTheServerWouldMissIt(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	for _, root := range []string{"", fileURI(w.home)} {
		c := w.proxy(t, root, "--mode", "auto")
		// The server takes the root some time after it starts.
		for deadline := time.Now().Add(30 * time.Second); root != "" && c.call("filesystem__get_file_info", object{"path": "notes"}).IsError; {
			require.True(t, time.Now().Before(deadline), "the server never took the root")
		}
		c.findTax()
		c.call("github__get_file_contents", object{"owner": "acme", "repo": "shop", "path": "src/tax.py"})
		read := c.call("filesystem__read_text_file", object{"path": "src/tax.py"})
		assert.Equal(t, "RATE = 7\n", read.Structured.Content)
		assert.Equal(t, root != "", read.Structured.Note != nil, read.text())
		c.close()
	}
}

func TestBrokenBackendLeavesTheOthersWorking(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	config := w.write(t, "servers.yaml", `
servers:
  filesystem: {command: "../node_modules/.bin/mcp-server-filesystem ."}
  broken: {command: "node -e \"console.error('no' + ' token'); process.exit(3)\""}
rules:
  - {server: filesystem, argument: colour, ignore: true}
  - {server: filesystem, argument: head, ignore: true}
  - {server: broken, argument: colour, ignore: true}
`)
	c := w.connect(t, "", "bulla", "proxy", "--config", config, "--telemetry-out", w.home)
	assert.Len(t, c.toolsOf("filesystem", "broken"), 19)
	assert.Contains(t, c.findTax(), "tax.py")
	assert.Contains(t, c.call("bulla__fee", nil).text(), `"missing_backends":[{"server":"broken"`)

	stderr := c.close()
	assert.Regexp(t, "broken.*no token", stderr)
	assert.Contains(t, stderr, "servers.yaml:6:5: this rule matches no field")
	assert.Equal(t, 1, strings.Count(stderr, "matches no field"))
	assert.Contains(t, stderr, "is a directory")
}
