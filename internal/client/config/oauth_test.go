package config

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"bulla/proxy"
)

func TestTheOAuthKey(t *testing.T) {
	home := scratch(t)
	t.Setenv("CLIENT_SECRET", "dummy")
	read := func(oauth string) *Config {
		c, err := Read(write(t, "s.json", `{"mcpServers": {"far": {"url": "http://127.0.0.1:1/mcp", "oauth": `+oauth+`}}}`))
		require.NoError(t, err)
		return c
	}
	for text, want := range map[string]proxy.OAuth{
		`{"clientId": "c", "clientSecret": "${CLIENT_SECRET}", "callbackPort": 8080}`: {ClientID: "c", ClientSecret: "dummy", CallbackPort: 8080},
		`{"clientMetadataUrl": "https://example.com/c.json", "scopes": ["a", "b"]}`:   {ClientMetadataURL: "https://example.com/c.json", Scopes: []string{"a", "b"}},
		`{"scopes": "a  b", "enabled": true}`:                                         {Scopes: []string{"a", "b"}},
		`false`:                                                                       {},
		`null`:                                                                        {},
	} {
		c := read(text)
		require.Len(t, c.Servers, 1, text)
		assert.Equal(t, want, c.Servers[0].OAuth)
		assert.Equal(t, filepath.Join(home, "s.json"), c.Servers[0].Source)
	}
	for text, want := range map[string]string{
		`"c"`:                       `"oauth" must be an object`,
		`{"clientId": []}`:          `"oauth.clientId" must be text`,
		`{"clientSecret": "dummy"}`: `needs a "clientId"`,
		`{"callbackPort": 70000}`:   `must be a port`,
		`{"scopes": {}}`:            `"oauth.scopes" must be a list`,
		`{"clientMetadataUrl": "http://example.com/c.json"}`: `must be an https:// address`,
	} {
		c := read(text)
		require.Len(t, c.Faults, 1, text)
		assert.ErrorContains(t, c.Faults[0].Err, want)
		assert.NotContains(t, c.Faults[0].Err.Error(), "dummy")
	}
	c, err := Read(write(t, "s.yaml", "servers:\n  far:\n    url: http://127.0.0.1:1/mcp\n    oauth: {clientID: c}\n"))
	require.NoError(t, err)
	assert.Equal(t, []string{`s.yaml:4:13: server "far": the key "oauth.clientID" is ignored`}, c.Warnings)
}
