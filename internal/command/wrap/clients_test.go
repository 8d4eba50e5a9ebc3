package wrap

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"bulla/internal/client/config"
)

func TestTheEntryTakesOverAlwaysLoadAndTheLongestTimeout(t *testing.T) {
	for servers, want := range map[string]clientOptions{
		`"a": {"command": "x"}`: {},
		`"a": {"command": "x", "timeout": 5000}, "b": {"command": "y", "timeout": 600000, "alwaysLoad": true}`: {true, 600000},
		`"a": {"command": "x", "timeout": 5000}, "b": {"command": "y"}`:                                        {false, 100_000_000},
	} {
		scratch(t)
		path := write(t, ".mcp.json", `{"mcpServers": {`+servers+`}}`)
		wrap(t, path)
		var got clientOptions
		require.NoError(t, firstList(t, path).entry.Decode(&got))
		assert.Equal(t, want, got)
		assert.Contains(t, wrap(t, path), "Nothing to change.")
	}
}

func TestClaudeDesktopAndClaudeCodeGetEntriesOfTheirOwn(t *testing.T) {
	scratch(t)
	const servers = `{"mcpServers": {"a": {"command": "x"}}}`
	code, desktop := write(t, ".mcp.json", servers), write(t, config.UserFile(config.ClaudeDesktop), servers)
	assert.NotContains(t, wrap(t, code), "WARNING")
	assert.Contains(t, wrap(t, desktop), "WARNING: the client starts more than one proxy")
	assert.Equal(t, "bulla", firstList(t, code).entry.Name)
	assert.Equal(t, "bulla-desktop", firstList(t, desktop).entry.Name)
}

func TestATrackedFileGetsAWarning(t *testing.T) {
	scratch(t)
	path := write(t, ".mcp.json", sample)
	if err := exec.Command("git", "init").Run(); err != nil {
		t.Skip("needs git")
	}
	require.NoError(t, exec.Command("git", "add", path).Run())
	assert.Contains(t, wrap(t, path), "WARNING: git tracks this file")
}

func TestGeminisFileGoesOnWorking(t *testing.T) {
	home, project := scratch(t)
	write(t, filepath.Join(home, ".gemini", "mcp-server-enablement.json"), `{"off": {"enabled": false}}`)
	path := write(t, ".gemini/settings.json", `{"mcp": {"excluded": ["barred"]}, "mcpServers": {
	  "near": {"command": "x", "args": ["$REGION"], "timeout": 5000},
	  "far": {"httpUrl": "http://127.0.0.1:9/sse", "headers": {"Authorization": "Bearer $TOKEN"}},
	  "trusted": {"command": "x", "trust": true}, "barred": {"command": "x"}, "Off": {"command": "x"}}}`)
	wrap(t, path)
	assert.Equal(t, []string{"near", "far"}, firstList(t, path).behind())
	servers := launch(t, path, strings.NewReplacer("$REGION", "east", "$TOKEN", "t"))
	assert.Equal(t, []any{"east", project, 5 * time.Second}, []any{servers[0].Args[0], servers[0].Dir, servers[0].Timeout})
	assert.Equal(t, []any{"Bearer t", false}, []any{servers[1].Headers["Authorization"], servers[1].SSE})

	path = write(t, filepath.Join(home, ".gemini", "settings.json"), `{"mcp": {"allowed": ["a"]}, "mcpServers": {"a": {"command": "x"}}}`)
	assert.Contains(t, wrap(t, path), "lists the only servers allowed")
}

func TestAnotherDialectIsLeftToInstall(t *testing.T) {
	scratch(t)
	for name, text := range map[string]string{
		".codex/config.toml": "[mcp_servers.a]\ncommand = 'x'",
		".zed/settings.json": `{"context_servers": {"a": {"command": "x"}}}`,
	} {
		_, err := Wrap(t.Context(), write(t, name, text), options)
		assert.ErrorContains(t, err, "bulla install can")
	}
	assert.Empty(t, Candidates())
}
