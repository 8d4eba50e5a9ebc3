package e2e

import (
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// These tests hold the built-in profiles to the servers that they describe.

// newRepository makes the world's clone a real one, with a commit on each side of 10:02:11 UTC on 29 May 2026.
func newRepository(t *testing.T) *world {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("needs git")
	}
	w := newWorld(t)
	w.env = append(w.env, "TZ=UTC", "GIT_CONFIG_NOSYSTEM=1", "MCP_LOG_LEVEL=error", "LOGS_DIR="+filepath.Join(w.home, "logs"))
	w.write(t, ".gitconfig", "[user]\nname = n\nemail = n@example.invalid\n")
	require.NoError(t, os.RemoveAll(filepath.Join(w.shop, ".git")))
	out, err := w.command("sh", "-ec", `git init -q -b main
		git remote add origin git@github.com:acme/shop.git
		git add .
		GIT_COMMITTER_DATE=2026-05-29T10:02:10Z git commit -qm earlier
		echo 'RATE = 8' > src/tax.py
		GIT_COMMITTER_DATE=2026-05-29T10:02:12Z git commit --date 2026-05-29T10:02:12Z -qam later`).CombinedOutput()
	require.NoError(t, err, string(out))
	return w
}

// alone connects to one server through bulla in auto.
func (w *world) alone(t *testing.T, program string) *client {
	c := w.connect(t, "", "bulla", "run", "--name", "server", "--mode", "auto", "--", w.program(program))
	c.tools()
	return c
}

func (w *world) program(name string) string {
	return filepath.Join(w.home, "node_modules", ".bin", name)
}

// untouched makes a call that must work as it is written, and returns its text.
func (c *client) untouched(tool string, arguments object) string {
	c.t.Helper()
	r := c.call(tool, arguments)
	assert.False(c.t, r.IsError, r.text())
	assert.Empty(c.t, string(r.Structured.Note))
	assert.NotContains(c.t, r.text(), "bulla")
	return r.text()
}

func TestGitTakesMoreThanItsSchemaSays(t *testing.T) {
	t.Parallel()
	w := newRepository(t)
	c := w.alone(t, "git-mcp-server")
	tax := filepath.Join(w.shop, "src", "tax.py")

	for _, since := range []string{"2026-05-29 10:02:11", "2026-05-29T10:02:11", "2026-05-29T12:02:11+02:00", "Fri, 29 May 2026 10:02:11 +0000"} {
		log := c.untouched("git_log", object{"path": w.shop, "since": since, "filePath": tax})
		assert.Contains(t, log, "later", since)
		assert.NotContains(t, log, "earlier", since)
	}
	assert.Contains(t, c.untouched("git_log", object{"path": w.shop}), "1780048932")
	assert.Regexp(t, `"lineNumber": ?1\b`, c.untouched("git_blame", object{"path": w.shop, "filePath": tax}))
	c.untouched("git_add", object{"path": w.shop, "paths": []string{w.write(t, "shop/src/vat.py", "")}})
	assert.Contains(t, c.untouched("git_status", object{"path": w.shop}), `"src/vat.py"`)

	// Only git_show wants a path from the repository's root.
	shown := c.call("git_show", object{"path": w.shop, "object": "HEAD", "filePath": tax})
	assert.Contains(t, shown.text(), "RATE = 8")
	assert.Contains(t, string(shown.Structured.Note), "src/tax.py")
}

func TestGitStatusInASubfolderIsRelativeToThatFolder(t *testing.T) {
	t.Parallel()
	w := newRepository(t)
	c := w.alone(t, "git-mcp-server")
	src := filepath.Join(w.shop, "src")
	w.write(t, "shop/src/tax.py", "RATE = 9\n")

	status := c.untouched("git_status", object{"path": src})
	assert.Contains(t, status, `"tax.py"`)
	assert.NotContains(t, status, "src/tax.py")
	c.untouched("git_add", object{"path": src, "paths": []string{"tax.py"}})
	staged, err := w.command("git", "diff", "--cached", "--name-only").Output()
	require.NoError(t, err)
	assert.Equal(t, "src/tax.py\n", string(staged))
}

func TestTodoistTakesNoSeconds(t *testing.T) {
	t.Parallel()
	added := make(chan string, 8)
	api := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		task, _ := io.ReadAll(r.Body)
		added <- string(task)
		http.Error(w, "the request is all that matters", http.StatusBadRequest)
	}))
	t.Cleanup(api.Close)
	w := newWorld(t)
	w.env = append(w.env, "TODOIST_API_KEY=dummy-token", "TODOIST_BASE_URL="+api.URL)
	lasting := func(duration string) object {
		return object{"tasks": []object{{"content": "Check the tax rate", "duration": duration}}}
	}

	bare := w.connect(t, "", w.program("todoist-mcp"))
	assert.Contains(t, bare.call("add-tasks", lasting("5400s")).text(), "Invalid duration format")
	assert.Empty(t, added)

	c := w.alone(t, "todoist-mcp")
	for duration, mended := range map[string]bool{"1h30m": false, "90m": false, "1.5h": false, "1h 30m": false, "5400s": true, "90 minutes": true, "PT1H30M": true} {
		answer := c.call("add-tasks", lasting(duration)).text()
		if assert.Len(t, added, 1, answer) {
			assert.Contains(t, <-added, `"duration":90`, duration)
		}
		assert.Equal(t, mended, strings.Contains(answer, "→"), answer)
	}
}
