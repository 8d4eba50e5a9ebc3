package config

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"bulla/proxy"
)

func TestEachClientsDialect(t *testing.T) {
	const address = "http://127.0.0.1:9/sse"
	local := proxy.Server{Name: "s", Command: "x", Args: []string{"1"}, Env: map[string]string{"K": "v"}}
	remote := proxy.Server{Name: "s", URL: address, Headers: map[string]string{"Authorization": "Bearer 1"}}
	timed, sse := local, remote
	timed.Timeout, sse.SSE = 5*time.Second, true
	for _, c := range []struct {
		file, text string
		want       proxy.Server
	}{
		{".codex/config.toml", "[mcp_servers.s]\ncommand = 'x'\nargs = [1]\nenv.K = 'v'\n[[other]]\na = 1\n[[other]]\n[other.b]", local},
		{"any.toml", "mcp_servers.s = {url = '" + address + "', bearer_token_env_var = 'A', env_http_headers = {B = 'UNSET'}}", remote},
		{".gemini/settings.json", `{"mcp": {"allowed": []}, "mcpServers": {"s": {"command": "x", "args": ["$A"], "env": {"K": "v"}, "timeout": 5000}}}`, timed},
		{".gemini/settings.json", `{"mcpServers": {"s": {"httpUrl": "` + address + `", "headers": {"Authorization": "Bearer ${A}"}}}}`, remote},
		{".codeium/windsurf/mcp_config.json", `{"mcpServers": {"s": {"serverUrl": "` + address + `", "headers": {"Authorization": "Bearer ${env:A}"}}}}`, sse},
		{".zed/settings.json", `{"context_servers": {"e": {"settings": {}}, "s": {"command": "x", "args": ["1"], "env": {"K": "v"}, "timeout": 5}}}`, timed},
		{"any.json", `{"context_servers": {"s": {"command": {"path": "x", "args": ["1"], "env": {"K": "v"}}}}}`, local},
		{"opencode.json", `{"mcp": {"s": {"type": "local", "command": ["x", "{env:A}"], "environment": {"K": "v"}, "timeout": 5000}}}`, local},
		{"any.json", `{"mcp": {"timeout": {}, "servers": {"s": {"type": "remote", "url": "` + address + `", "headers": {"Authorization": "Bearer {env:A}"}}}}}`, sse},

		{"any.json", `{"servers": {"bulla": {"command": "bulla", "args": ["meta"]},
		  "s": {"command": "/opt/bulla", "args": ["run", "--name", "s", "--log", "--later", "--", "x", "${A}"], "env": {"K": "v"}}}}`, local},
		{"any.json", `{"servers": {"s": {"command": "bulla", "args": ["run", "--name", "s", "--url-env", "U", "--sse", "--header-env", "Authorization=H"],
		  "env": {"U": "` + address + `", "H": "Bearer ${A}"}}}}`, sse},
		{"any.json", `{"servers": {"s": {"command": "bulla", "args": ["run", "--name", "t", "--from", "team.json"]}}}`, local},
	} {
		scratch(t)
		t.Setenv("A", "1")
		write(t, "team.json", `{"servers": {"t": {"command": "x", "args": ["1"], "env": {"K": "v"}}}}`)
		got := servers(t, write(t, c.file, c.text))
		require.Len(t, got, 1, c.text)
		got[0].Dir = ""
		assert.Equal(t, c.want, got[0], c.text)
	}
}

func TestAnEntryThatFollowsItselfIsAFault(t *testing.T) {
	scratch(t)
	c, err := Read(write(t, "c.json", `{"servers": {"s": {"command": "bulla", "args": ["run", "--name", "s", "--from", "c.json"]}}}`))
	require.NoError(t, err)
	assert.ErrorContains(t, c.Faults[0].Err, "cannot follow another")
}
