package login

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"bulla/internal/testenv"
)

func TestFind(t *testing.T) {
	testenv.Home(t)
	const url = "http://127.0.0.1:1/"
	testenv.Write(t, ".claude.json", `{"mcpServers": {"both": {"url": "`+url+`user"}, "local": {"command": "x"}, "off": {"url": "`+url+`", "disabled": true},
	  "unset": {"url": "${NOT_SET}"}, "twin": {"url": "`+url+`twin"}}}`)
	testenv.Write(t, "shop/kept.yaml", "servers: {behind: {url: '"+url+"behind', oauth: {clientId: ours}}}")
	testenv.Write(t, "shop/.cursor/mcp.json", "{")
	testenv.Write(t, "shop/.mcp.json", `{"mcpServers": {"both": {"url": "`+url+`project"}, "twin": {"command": "x"},
	  "bulla": {"command": "bulla", "args": ["proxy", "--config", "kept.yaml"]},
	  "installed": {"command": "bulla", "args": ["run", "--name", "installed", "--url", "`+url+`installed"]}}}`)
	t.Chdir("shop")
	for target, want := range map[Target][3]string{
		{Name: "both"}: {"both", "project"},
		{Name: "both", Config: "../.claude.json"}: {"both", "user"},
		{Name: "twin"}:                   {"twin", "twin"},
		{Name: "behind"}:                 {"behind", "behind", "ours"},
		{Name: "installed"}:              {"installed", "installed"},
		{URL: url + "behind/"}:           {"behind", "behind", "ours"},
		{Name: "both", URL: url + "new"}: {"both", "new"},
	} {
		server, err := Find(target)
		require.NoError(t, err, target)
		assert.Equal(t, [3]string{want[0], url + want[1], want[2]}, [3]string{server.Name, server.URL, server.OAuth.ClientID})
	}
	for target, want := range map[Target]string{
		{Name: "local"}:                    "is a command",
		{Name: "off"}:                      "is disabled",
		{Name: "unset"}:                    "NOT_SET",
		{Name: "bot"}:                      "remote servers there: both, behind",
		{Name: "both", Config: "gone.yml"}: "gone.yml",
		{URL: "ftp://127.0.0.1"}:           "must be an http",
	} {
		_, err := Find(target)
		assert.ErrorContains(t, err, want, target)
	}
}

func TestTheBrowsersCommand(t *testing.T) {
	self, err := os.Executable()
	require.NoError(t, err)
	const page = "https://example.com/?a=1&b=$(x)"
	for browser, want := range map[string][]string{
		self:               {self, page},
		self + " --new":    {self, "--new", page},
		self + " %s --new": {self, page, "--new"},
		"no-such-browser" + string(os.PathListSeparator) + self: {self, page},
		"no-such-browser": nil,
	} {
		t.Setenv("BROWSER", browser)
		assert.Equal(t, want, browserCommand(page), browser)
	}
}
